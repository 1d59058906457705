#include "dmm_tokens.h"

#include "words.h"

static bool comes_next(const dmm_scanner *scanner, const char *text) {
    return *scanner->next == *text && strncmp(scanner->next, text, strlen(text)) == 0;
}

static void advance(dmm_scanner *scanner) {
    if (*scanner->next) scanner->line += *scanner->next++ == '\n';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_in_word(char c) {
    return is_letter(c) || is_digit(c) || (c && strchr("_/.+-#", c));
}

static bool at_comment(const dmm_scanner *scanner) {
    return comes_next(scanner, "//") || comes_next(scanner, "/*");
}

/* Block comments nest. False if this one has no end. */
static bool skip_block_comment(dmm_scanner *scanner) {
    size_t depth = 0;
    do {
        if (!*scanner->next) return false;
        if (comes_next(scanner, "/*")) {
            depth++, scanner->next += 2;
        } else if (comes_next(scanner, "*/")) {
            depth--, scanner->next += 2;
        } else {
            advance(scanner);
        }
    } while (depth);
    return true;
}

/* Stops at a token, or at the start of a comment that has no end. */
static void skip_to_token(dmm_scanner *scanner) {
    for (;;) {
        dmm_scanner after = *scanner;
        if (is_blank(*scanner->next)) {
            advance(scanner);
        } else if (comes_next(scanner, "//")) {
            scanner->next += strcspn(scanner->next, "\n");
        } else if (comes_next(scanner, "/*") && skip_block_comment(&after)) {
            *scanner = after;
        } else {
            return;
        }
    }
}

typedef struct {
    const char *open, *close;
    dmm_token_kind kind;
    bool has_escapes, spans_lines;
} quoting;

static const quoting *quoting_at(const dmm_scanner *scanner) {
    static const quoting quotings[] = {{"\"", "\"", DMM_STRING, true, false},
                                       {"{\"", "\"}", DMM_STRING, true, true},
                                       {"@\"", "\"", DMM_STRING, false, false},
                                       {"@{\"", "\"}", DMM_STRING, false, true},
                                       {"'", "'", DMM_RESOURCE, true, false}};
    for (size_t i = 0; i < sizeof quotings / sizeof *quotings; i++) {
        if (comes_next(scanner, quotings[i].open)) return &quotings[i];
    }
    return NULL;
}

static void scan_quoted(dmm_scanner *scanner, const quoting *quotes, dmm_token *token) {
    scanner->next += strlen(quotes->open);
    token->inside = scanner->next;
    token->kind = DMM_UNCLOSED;
    while (!comes_next(scanner, quotes->close)) {
        if (!*scanner->next || (*scanner->next == '\n' && !quotes->spans_lines)) return;
        if (quotes->has_escapes && *scanner->next == '\\') scanner->next++;
        advance(scanner);
    }
    token->kind = quotes->kind;
    token->inside_end = scanner->next;
    scanner->next += strlen(quotes->close);
}

dmm_token pm__dmm_next_token(dmm_scanner *scanner) {
    skip_to_token(scanner);
    const char *start = scanner->next;
    dmm_token token = {DMM_END, start, start, start, start, scanner->line};
    if (!*start) return token;

    const quoting *quotes = quoting_at(scanner);
    if (quotes) {
        scan_quoted(scanner, quotes, &token);
    } else if (at_comment(scanner)) {
        token.kind = DMM_UNCLOSED;
    } else if (is_in_word(*start)) {
        token.kind = DMM_WORD;
        while (is_in_word(*scanner->next) && !at_comment(scanner)) scanner->next++;
    } else {
        token.kind = DMM_MARK;
        scanner->next += character_length(start);
    }
    token.end = scanner->next;
    return token;
}

/* What follows a backslash stands for this, or for zero if it is a text macro. */
static char escaped(const char *text) {
    if (*text == 'n') return '\n';
    if (*text == 't' && text[1] != 'h') return '\t'; /* not \th or \the */
    return is_letter(*text) || *text == '.' ? '\0' : *text;
}

void pm__dmm_unescape(const dmm_token *token, char *out) {
    const bool has_escapes = token->kind == DMM_STRING && *token->start != '@';
    for (const char *in = token->inside; in < token->inside_end;) {
        const bool escapes = has_escapes && *in == '\\';
        if (escapes && in[1] == '\n') { /* the string goes on in the next line */
            in += 2 + strspn(in + 2, " \t");
        } else if (escapes && escaped(in + 1)) {
            *out++ = escaped(in + 1);
            in += 2;
        } else {
            *out++ = *in++;
        }
    }
    *out = '\0';
}
