/* Prints a table in Markdown as its figures come, ready for docs/speed.md. */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include <stddef.h>

#define TABLE_FORMAT __attribute__((format(printf, 2, 3)))

enum { TABLE_MAX_COLUMNS = 12, TABLE_NAME_SIZE = 48 };

typedef struct {
    double speed; /* zero: none yet */
    char row[TABLE_NAME_SIZE];
} table_record;

typedef struct {
    size_t rows, cells; /* the cells so far in this row, its name included */
    char row[TABLE_NAME_SIZE];
    table_record worst[TABLE_MAX_COLUMNS], best[TABLE_MAX_COLUMNS];
} table;

/* A table whose first row is these headings. table_cell adds more. */
#define TABLE_START(...) table_start((const char *const[]){__VA_ARGS__, NULL})
table table_start(const char *const *headings);

/* Starts a row with its name. */
TABLE_FORMAT void table_row(table *out, const char *format, ...);

TABLE_FORMAT void table_cell(table *out, const char *format, ...);

/* A cell of how many times as fast something is and, unless that is zero, of its time. A speed of
 * zero was not measured. */
void table_speed(table *out, double speed, double nanoseconds);

/* Ends with the worst and the best of each column, if the table compares speeds. */
void table_end(table *out);

#endif
