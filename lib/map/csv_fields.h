/* Splits CSV into rows and fields, and finds its separator. */
#ifndef PM_MAP_CSV_FIELDS_H
#define PM_MAP_CSV_FIELDS_H

#include "words.h"

typedef enum { CSV_FINE, CSV_UNCLOSED, CSV_AFTER_QUOTE, CSV_TOO_LONG } csv_fault;

typedef struct {
    const char *next;
    char separator; /* a space stands for any run of blanks */
    uint32_t line;
    bool in_row;
    csv_fault fault;             /* the first in this row */
    char field[PM_MAX_NAME + 1]; /* without quotes, or blanks at its ends */
} csv_cursor;

/* A cursor before the first row, with the separator that a `sep=` line gives, or else the one that
 * most lines have. */
csv_cursor pm__start_csv(const char *text);

/* Goes to the next line that is not blank. False at the end of the text. */
bool pm__next_csv_row(csv_cursor *at);

/* False at the end of the row. */
bool pm__next_csv_field(csv_cursor *at);

#endif
