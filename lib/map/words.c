#include "words.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool pm__same_word(const char *a, const char *b) {
    a = skip_blanks(a), b = skip_blanks(b);
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return !*skip_blanks(a) && !*skip_blanks(b);
}

size_t pm__find_word(const char *word, const char *const *words) {
    for (size_t i = 0; words[i]; i++) {
        if (pm__same_word(word, words[i])) return i + 1;
    }
    return 0;
}

bool pm__parse_number(const char *text, double *number) {
    text = skip_blanks(text);
    const size_t length = strspn(text, "0123456789+-.eE");
    char digits[64], *end = NULL;
    if (!length || length >= sizeof digits || *skip_blanks(text + length)) return false;
    memcpy(digits, text, length);
    digits[length] = '\0';
    double value = strtod(digits, &end);
    if (*end) { /* The game's locale may have another decimal point. */
        char *point = strchr(digits, '.');
        if (point) *point = *localeconv()->decimal_point;
        value = strtod(digits, &end);
    }
    if (*end || !isfinite(value)) return false;
    *number = value;
    return true;
}

bool pm__parse_flag(const char *text, bool *flag) {
    static const char *const words[] = {"true", "false", "yes", "no", NULL};
    const size_t word = pm__find_word(text, words);
    double number = (double)(word % 2);
    if (!word && !pm__parse_number(text, &number)) return false;
    *flag = number != 0;
    return true;
}

static bool continues_character(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

/* Text from a file may hold line breaks, and a limit on its length may have cut a character. */
static void make_one_clean_line(char *text) {
    char *out = text;
    for (const char *in = text; *in;) {
        const unsigned char lead = (unsigned char)*in;
        const size_t wanted = character_length(in);
        size_t length = 1;
        while (length < wanted && continues_character(in[length])) length++;
        if (lead < ' ') {
            *out++ = ' ';
        } else if (length == wanted && !continues_character(*in)) {
            memmove(out, in, length);
            out += length;
        }
        in += length;
    }
    *out = '\0';
}

void pm__describe(pm_error *error, const char *file, uint32_t line, const char *format,
                  va_list arguments) {
    enum { LEAST_OF_PATH = 48 };
    char cause[sizeof error->message - LEAST_OF_PATH - 16], place[16] = "";
    vsnprintf(cause, sizeof cause, format, arguments);
    if (line) snprintf(place, sizeof place, ":%" PRIu32, line);
    const size_t room = sizeof error->message - strlen(cause) - strlen(place) - sizeof "...: ";
    const size_t cut = strlen(file) > room ? strlen(file) - room : 0;
    if (snprintf(error->message, sizeof error->message, "%s%s%s: %s", cut ? "..." : "", file + cut,
                 place, cause) < 0) {
        error->message[0] = '\0';
    }
    make_one_clean_line(error->message);
}
