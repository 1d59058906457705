/* A set of slots that finds its next member without reading the empty stretches: each bit of a
 * higher tier says that a word of the tier below is not zero. */
#ifndef PM_CORE_BITSET_H
#define PM_CORE_BITSET_H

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
    const uint64_t others = set->tier[0][index >> 6];
    set->tier[0][index >> 6] = others | bit_in_word(index);
    if (others) return;
    set->tier[1][index >> 12] |= bit_in_word(index >> 6);
    set->tier[2][index >> 18] |= bit_in_word(index >> 12);
}

PM_HOT void bitset_remove(bitset *set, uint32_t index) {
    if ((set->tier[0][index >> 6] &= ~bit_in_word(index)) != 0) return;
    if ((set->tier[1][index >> 12] &= ~bit_in_word(index >> 6)) != 0) return;
    set->tier[2][index >> 18] &= ~bit_in_word(index >> 12);
}

/* The words that a set of this capacity needs. */
PM_PRIVATE size_t pm__bitset_words(uint32_t capacity);

/* Moves the set into zeroed words that hold a capacity at least as large. */
PM_PRIVATE void pm__bitset_move(bitset *set, uint64_t *words, uint32_t capacity);

/* The least member that is at least `from`, or BITSET_END. */
PM_PRIVATE uint32_t pm__bitset_next(const bitset *set, uint32_t from);

/* The least member, or BITSET_END. */
PM_HOT uint32_t bitset_first(const bitset *set) {
    if (PM_RARELY(!set->capacity || !set->tier[2][0])) return pm__bitset_next(set, 0);
    uint32_t index = lowest_bit(set->tier[2][0]);
    index = index << 6 | lowest_bit(set->tier[1][index]);
    return index << 6 | lowest_bit(set->tier[0][index]);
}

/* pm__bitset_next, for a hot loop. `from` is at most the capacity, which is not 0. */
PM_HOT uint32_t bitset_next(const bitset *set, uint32_t from) {
    const uint64_t rest = set->tier[0][from >> 6] >> (from & 63);
    if (rest & 1) return from;
    if (rest) return from + lowest_bit(rest);
    const uint32_t word = (from >> 6) + 1;
    const uint64_t words = set->tier[1][word >> 6] >> (word & 63);
    if (!words) return pm__bitset_next(set, from);
    return (word + lowest_bit(words)) << 6 | lowest_bit(set->tier[0][word + lowest_bit(words)]);
}

#endif
