/* Taking tokens, and the values of var overrides. */
#include "dmm_parser.h"

dmm_token pm__dmm_take(dmm_parser *parser) {
    const dmm_token taken = parser->token;
    parser->last_end = taken.end;
    parser->token = pm__dmm_next_token(&parser->scanner);
    return taken;
}

static bool is_one_of(const dmm_token *token, const char *marks) {
    return token->kind == DMM_MARK && strchr(marks, *token->start);
}

bool pm__dmm_accept(dmm_parser *parser, char mark) {
    if (parser->token.kind != DMM_MARK || *parser->token.start != mark) return false;
    pm__dmm_take(parser);
    return true;
}

static const char *name_of_unclosed(const dmm_token *token) {
    if (*token->start == '/') return "comment";
    if (*token->start == '\'') return "file name";
    return *token->start == '{' ? "{\" block" : "string";
}

bool pm__dmm_unexpected(dmm_parser *parser, const char *wanted) {
    const dmm_token *token = &parser->token;
    map_reader *reader = parser->reader;
    if (token->kind == DMM_UNCLOSED) {
        return pm__map_fail(reader, PM_ERR_FORMAT, token->line,
                            "the %s that starts here has no end", name_of_unclosed(token));
    }
    if (token->kind == DMM_END) {
        return pm__map_fail(reader, PM_ERR_FORMAT, token->line, "expected %s, but the file ends",
                            wanted);
    }
    if (strncmp(token->start, "<<<<<<<", 7) == 0)
        return pm__map_fail(reader, PM_ERR_FORMAT, token->line, "it has a merge conflict");
    const int length = (int)(token->end - token->start);
    return pm__map_fail(reader, PM_ERR_FORMAT, token->line, "expected %s, but found `%.*s`", wanted,
                        length < 40 ? length : 40, token->start);
}

static bool may_nest(dmm_parser *parser, int depth) {
    return depth < PM_MAP_MAX_NESTING ||
           pm__map_fail(parser->reader, PM_ERR_RANGE, parser->token.line,
                        "a value is nested past the limit of %d", PM_MAP_MAX_NESTING);
}

/* Passes one token, or a pair of brackets with all that is between them. */
static bool skip_term(dmm_parser *parser, int depth) {
    static const char openers[] = "([{", closers[] = ")]}";
    const dmm_token *next = &parser->token;
    if (next->kind == DMM_END || next->kind == DMM_UNCLOSED || is_one_of(next, closers))
        return pm__dmm_unexpected(parser, "the rest of a value");
    if (!is_one_of(next, openers)) return pm__dmm_take(parser), true;
    if (!may_nest(parser, depth)) return false;
    const char closer = closers[strchr(openers, *pm__dmm_take(parser).start) - openers];
    while (!pm__dmm_accept(parser, closer)) {
        if (!skip_term(parser, depth + 1)) return false;
    }
    return true;
}

static bool at_end_of_value(const dmm_parser *parser) {
    return is_one_of(&parser->token, ",;=)}");
}

static bool is_word(const dmm_token *token, const char *word) {
    return (size_t)(token->end - token->start) == strlen(word) &&
           memcmp(token->start, word, strlen(word)) == 0;
}

static bool read_value(dmm_parser *parser, pm_map_property *value, int depth);

static bool read_members(dmm_parser *parser, pm_map_properties *members, int depth) {
    if (!may_nest(parser, depth)) return false;
    while (!pm__dmm_accept(parser, ')')) {
        pm_map_property *member = pm__add_property(parser->reader, members);
        if (!member || !read_value(parser, member, depth + 1)) return false;
        if (pm__dmm_accept(parser, '=')) {
            *member = (pm_map_property){.name = member->text};
            if (!read_value(parser, member, depth + 1)) return false;
        }
        if (!pm__dmm_accept(parser, ',') && !is_one_of(&parser->token, ")"))
            return pm__dmm_unexpected(parser, "`,` or `)` in a list");
    }
    return true;
}

/* For a value that is this one token, and has its text. */
static void interpret(const dmm_token *token, pm_map_property *value, char *text) {
    if (token->kind == DMM_STRING || token->kind == DMM_RESOURCE) {
        value->kind = token->kind == DMM_STRING ? PM_MAP_STRING : PM_MAP_FILE;
        pm__dmm_unescape(token, text);
    } else if (pm__parse_number(text, &value->number)) {
        value->kind = PM_MAP_NUMBER;
    } else if (is_word(token, "TRUE") || is_word(token, "FALSE")) {
        value->kind = PM_MAP_BOOL;
        value->number = *text == 'T';
        value->text = *text == 'T' ? "true" : "false";
    } else if (is_word(token, "null")) {
        value->kind = PM_MAP_NULL;
    } else if (*text == '/') {
        value->kind = PM_MAP_TYPE_PATH;
    }
}

/* What is not a single token or a list is kept as a string, as it was written. */
static bool read_value(dmm_parser *parser, pm_map_property *value, int depth) {
    map_reader *reader = parser->reader;
    const dmm_token first = parser->token;
    if (at_end_of_value(parser)) return pm__dmm_unexpected(parser, "a value");
    if (!skip_term(parser, depth)) return false;
    if (is_word(&first, "list") && pm__dmm_accept(parser, '(')) {
        if (!read_members(parser, &value->members, depth)) return false;
        value->kind = PM_MAP_LIST;
    }
    while (!at_end_of_value(parser)) {
        *value = (pm_map_property){.name = value->name};
        if (!skip_term(parser, depth)) return false;
    }
    const size_t length = value->kind == PM_MAP_LIST ? 0 : (size_t)(parser->last_end - first.start);
    char *text = pm__map_copy(reader, &reader->kept, first.start, length);
    if (!text) return false;
    value->text = text;
    if (parser->last_end == first.end) interpret(&first, value, text);
    return true;
}

bool pm__dmm_read_vars(dmm_parser *parser, pm_map_properties *vars) {
    map_reader *reader = parser->reader;
    if (!pm__dmm_accept(parser, '{')) return true;
    while (!pm__dmm_accept(parser, '}')) {
        if (pm__dmm_accept(parser, ';')) continue;
        if (parser->token.kind != DMM_WORD)
            return pm__dmm_unexpected(parser, "a var's name or `}`");
        const dmm_token name = pm__dmm_take(parser);
        if (!pm__dmm_accept(parser, '=')) return pm__dmm_unexpected(parser, "`=` after a var");
        pm_map_property *var = pm__add_property(reader, vars);
        if (!var) return false;
        var->name =
            pm__map_copy(reader, &reader->kept, name.start, (size_t)(name.end - name.start));
        if (!var->name || !read_value(parser, var, 0)) return false;
        if (!is_one_of(&parser->token, ";}"))
            return pm__dmm_unexpected(parser, "`;` or `}` after a value");
    }
    return true;
}
