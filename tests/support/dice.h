/* What seeded tests share that play one game in two ways: its random numbers, and its trace. */
#ifndef TESTS_SUPPORT_DICE_H
#define TESTS_SUPPORT_DICE_H

#include <stdint.h>

/* From `low` to `high`, both included. */
static inline int32_t roll_between(uint64_t *random, int32_t low, int32_t high) {
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return low + (int32_t)((*random >> 33) % (uint32_t)(high - low + 1));
}

static inline void add_to_trace(uint64_t *trace, int64_t value) {
    *trace = (*trace + (uint64_t)value) * UINT64_C(0x9E3779B97F4A7C15);
    *trace ^= *trace >> 29;
}

#endif
