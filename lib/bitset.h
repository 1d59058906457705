/* A set of slots that finds its next member without reading the empty stretches: each bit of a
 * higher tier says that a word of the tier below is not zero. */
#ifndef PM_LIB_BITSET_H
#define PM_LIB_BITSET_H

#include "compiler.h"

#include <stddef.h>

enum { BITSET_TIERS = 3 };
#define BITSET_END UINT32_MAX

typedef struct {
    uint64_t *tier[BITSET_TIERS];
    uint32_t capacity;
} bitset;

PM_HOT uint64_t bit_in_word(uint32_t index) {
    return UINT64_C(1) << (index & 63);
}

PM_HOT void bitset_add(bitset *set, uint32_t index) {
    set->tier[0][index >> 6] |= bit_in_word(index);
    set->tier[1][index >> 12] |= bit_in_word(index >> 6);
    set->tier[2][index >> 18] |= bit_in_word(index >> 12);
}

PM_HOT void bitset_remove(bitset *set, uint32_t index) {
    if ((set->tier[0][index >> 6] &= ~bit_in_word(index)) != 0) return;
    if ((set->tier[1][index >> 12] &= ~bit_in_word(index >> 6)) != 0) return;
    set->tier[2][index >> 18] &= ~bit_in_word(index >> 12);
}

/* The words that a set of this capacity needs. */
size_t pm__bitset_words(uint32_t capacity);

/* Moves the set into zeroed words that hold a capacity at least as large. */
void pm__bitset_move(bitset *set, uint64_t *words, uint32_t capacity);

/* The least member that is at least `from`, or BITSET_END. */
uint32_t pm__bitset_next(const bitset *set, uint32_t from);

#endif
