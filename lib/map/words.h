/* Words, numbers and messages, the same in every locale. */
#ifndef PM_MAP_WORDS_H
#define PM_MAP_WORDS_H

#include <pixelmove/map.h>
#include <stdarg.h>

#ifdef __GNUC__
#define PM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PM_PRINTF(at)
#endif

static inline bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline const char *skip_blanks(const char *text) {
    while (is_blank(*text)) text++;
    return text;
}

/* The bytes in the first character of a text that is valid UTF-8. */
static inline size_t character_length(const char *text) {
    const unsigned char lead = (unsigned char)*text;
    return 1u + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
}

/* Are they equal but for ASCII letter case and blanks at the ends? */
bool pm__same_word(const char *a, const char *b);

/* `words` ends with null. Returns 1 + the index of the same word, or zero. */
size_t pm__find_word(const char *word, const char *const *words);

/* Is all of the text, but for blanks at its ends, one finite decimal number? */
bool pm__parse_number(const char *text, double *number);

/* Is it true, false, yes, no, or a number, which is true unless it is zero? */
bool pm__parse_flag(const char *text, bool *flag);

/* Writes "file:line: cause", without the line if it is zero. A long path loses its start. */
void pm__describe(pm_error *error, const char *file, uint32_t line, const char *format,
                  va_list arguments);

#endif
