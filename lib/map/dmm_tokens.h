/* Splits the text of a .dmm into tokens. It allocates nothing: a token is a piece of the text. */
#ifndef PM_MAP_DMM_TOKENS_H
#define PM_MAP_DMM_TOKENS_H

#include <stdint.h>

typedef enum {
    DMM_END,
    DMM_WORD,     /* a path, a name or a number */
    DMM_STRING,   /* "..." or {"..."}, either of them raw after an @ */
    DMM_RESOURCE, /* '...' */
    DMM_MARK,     /* any other one character */
    DMM_UNCLOSED  /* a string, resource or comment with no end */
} dmm_token_kind;

typedef struct {
    dmm_token_kind kind;
    const char *start, *end;         /* all of it */
    const char *inside, *inside_end; /* without its quotes */
    uint32_t line;                   /* where it starts, from 1 */
} dmm_token;

/* Over a map_text. */
typedef struct {
    const char *next;
    uint32_t line;
} dmm_scanner;

/* The next token after any white space and comments. */
dmm_token pm__dmm_next_token(dmm_scanner *scanner);

/* Writes what a string or resource stands for, which is never longer than its inside, and a zero
 * byte. Text macros such as \improper are kept as they are written. */
void pm__dmm_unescape(const dmm_token *token, char *out);

#endif
