/* Seeded random numbers that are the same on every platform, as those of rand are not. */
#ifndef SCENES_RANDOM_H
#define SCENES_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* any seed will do */
} random_source;

/* From 0 to limit - 1. This is SplitMix64, scaled. */
static inline uint32_t random_below(random_source *source, uint32_t limit) {
    source->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = source->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((((bits ^ (bits >> 31)) >> 32) * limit) >> 32);
}

#endif
