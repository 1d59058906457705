#include "bitset.h"

#include <string.h>

/* With a spare word, so that a search may start just past the end. */
static uint32_t tier_words(uint32_t capacity, int tier) {
    return (capacity >> (6 * (tier + 1))) + 2;
}

size_t pm__bitset_words(uint32_t capacity) {
    size_t words = 0;
    for (int tier = 0; tier < BITSET_TIERS; tier++) words += tier_words(capacity, tier);
    return words;
}

void pm__bitset_move(bitset *set, uint64_t *words, uint32_t capacity) {
    for (int tier = 0; tier < BITSET_TIERS; tier++) {
        if (set->capacity) {
            memcpy(words, set->tier[tier], tier_words(set->capacity, tier) * sizeof *words);
        }
        set->tier[tier] = words;
        words += tier_words(capacity, tier);
    }
    set->capacity = capacity;
}

static uint64_t bits_from(const uint64_t *words, uint32_t index) {
    return words[index >> 6] & ~(bit_in_word(index) - 1);
}

uint32_t pm__bitset_next(const bitset *set, uint32_t from) {
    if (from >= set->capacity) return BITSET_END;
    int tier = 0;
    uint64_t bits;
    while ((bits = bits_from(set->tier[tier], from)) == 0) {
        if (tier + 1 < BITSET_TIERS) {
            from = (from >> 6) + 1;
            tier++;
        } else {
            from = (from | 63) + 1;
            if (from > set->capacity >> (6 * tier)) return BITSET_END;
        }
    }
    from = (from & ~63U) + lowest_bit(bits);
    while (tier-- > 0) from = (from << 6) + lowest_bit(set->tier[tier][from]);
    return from;
}
