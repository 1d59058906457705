#include "csv_fields.h"

/* Tabs may pad values that have another separator, so they win only if more lines have them. */
static char commonest_separator(const char *text) {
    static const char separators[] = ",;|\t";
    size_t lines[sizeof separators] = {0}, counts[sizeof separators] = {0}, best = 0, rows = 0;
    unsigned in_line = 0;
    bool quoted = false, has_text = false;
    for (; *text; text++) {
        const char *separator = quoted ? NULL : strchr(separators, *text);
        if (separator && (*text != '\t' || !is_blank(text[1]))) {
            const size_t which = (size_t)(separator - separators);
            counts[which]++;
            lines[which] += !(in_line >> which & 1);
            in_line |= 1u << which;
        }
        if (!has_text && !is_blank(*text)) rows++, has_text = true;
        if (*text == '"') quoted = !quoted;
        if (*text == '\n') in_line = 0, quoted = has_text = false;
    }
    for (size_t i = 1; separators[i]; i++) {
        const bool wins_tie = separators[i] != '\t' && counts[i] > counts[best];
        if (lines[i] > lines[best] || (lines[i] == lines[best] && wins_tie)) best = i;
    }
    /* What only a title holds does not separate rows of blank-separated values. */
    return lines[best] > 1 || (lines[best] && rows < 3) ? separators[best] : ' ';
}

csv_cursor pm__start_csv(const char *text) {
    if (strncmp(text, "sep=", 4) == 0 && text[4] && text[4] != '\n' && text[5] == '\n')
        return (csv_cursor){.next = text + 6, .separator = text[4], .line = 2};
    return (csv_cursor){.next = text, .separator = commonest_separator(text), .line = 1};
}

bool pm__next_csv_row(csv_cursor *at) {
    if (at->in_row) at->next += strcspn(at->next, "\n");
    const char *row = at->next;
    for (; is_blank(*at->next) && (*at->next != '\t' || at->separator != '\t'); at->next++) {
        if (*at->next == '\n') at->line++, row = at->next + 1;
    }
    at->in_row = *at->next;
    at->fault = CSV_FINE;
    if (at->in_row) at->next = row;
    return at->in_row;
}

static bool at_line_end(const csv_cursor *at) {
    return !*at->next || *at->next == '\n';
}

static bool at_field_end(const csv_cursor *at) {
    return at_line_end(at) || *at->next == at->separator ||
           (at->separator == ' ' && is_blank(*at->next));
}

static bool at_no_break_space(const csv_cursor *at) {
    return at->next[0] == '\xC2' && at->next[1] == '\xA0';
}

static void skip_padding(csv_cursor *at) {
    while (at_no_break_space(at) || (is_blank(*at->next) && !at_line_end(at) &&
                                     (at->separator == ' ' || *at->next != at->separator))) {
        at->next += character_length(at->next);
    }
}

static void note_fault(csv_cursor *at, csv_fault fault) {
    if (!at->fault) at->fault = fault;
}

/* Spreadsheets in some locales write U+2212 for a minus, and some keyboards full-width digits. */
static char as_part_of_number(const char *text) {
    if (strncmp(text, "\xE2\x88\x92", 3) == 0 || strncmp(text, "\xEF\xBC\x8D", 3) == 0) return '-';
    const int digit = strncmp(text, "\xEF\xBC", 2) == 0 ? (unsigned char)text[2] - 0x90 : -1;
    return digit >= 0 && digit <= 9 ? "0123456789"[digit] : '\0';
}

/* Copies one character, or none if it would be a blank at the start. */
static void take_character(csv_cursor *at, size_t *length) {
    const bool blank = is_blank(*at->next) || at_no_break_space(at);
    const size_t size = character_length(at->next);
    if (*length + size > PM_MAX_NAME) {
        if (!blank) note_fault(at, CSV_TOO_LONG);
    } else if (size > 1 && as_part_of_number(at->next)) {
        at->field[(*length)++] = as_part_of_number(at->next);
    } else if (!blank) {
        memcpy(at->field + *length, at->next, size);
        *length += size;
    } else if (*length) {
        at->field[(*length)++] = ' ';
    }
    at->next += size;
}

static void take_quoted(csv_cursor *at, size_t *length) {
    for (at->next++; *at->next != '"' || at->next[1] == '"'; take_character(at, length)) {
        if (at_line_end(at)) {
            note_fault(at, CSV_UNCLOSED);
            return;
        }
        at->next += *at->next == '"';
    }
    at->next++;
    if (at->separator != ' ') skip_padding(at);
    if (!at_field_end(at)) note_fault(at, CSV_AFTER_QUOTE);
}

bool pm__next_csv_field(csv_cursor *at) {
    if (!at->in_row) return false;
    size_t length = 0;
    skip_padding(at);
    if (*at->next == '"') take_quoted(at, &length);
    while (!at_field_end(at)) take_character(at, &length);
    while (length && at->field[length - 1] == ' ') length--;
    at->field[length] = '\0';
    if (at->separator == ' ') skip_padding(at);
    at->in_row = !at_line_end(at);
    at->next += at->in_row && at->separator != ' ';
    return true;
}
