/* A hash table from pieces of text to numbers, in a reader's scratch memory. */
#ifndef PM_MAP_LOOKUP_H
#define PM_MAP_LOOKUP_H

#include "reader.h"

/* All zero: empty. */
typedef struct {
    struct lookup_entry *entries;
    size_t capacity, count;
} text_lookup;

/* The number for that text, or zero. */
uint32_t pm__look_up(const text_lookup *lookup, const char *text, size_t length);

/* The text is not copied and must not be there yet. The number is not zero. */
bool pm__add_to_lookup(map_reader *reader, text_lookup *lookup, const char *text, size_t length,
                       uint32_t number);

#endif
