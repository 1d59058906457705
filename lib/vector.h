/* The comparisons of bytes that are done many at a time, each for SSE2 or NEON and as portable C
 * with equal results. */
#ifndef PM_LIB_VECTOR_H
#define PM_LIB_VECTOR_H

#include "quad.h"

#if PM_VECTORS

typedef int16_t shorts __attribute__((vector_size(16)));
typedef uint8_t octets __attribute__((vector_size(16)));

/* Narrowing keeps each number within its new range. */
/* clang-format off */
#ifdef __SSE2__
PM_HOT shorts narrow_ints(ints a, ints b) { return (shorts)_mm_packs_epi32((__m128i)a, (__m128i)b); }
PM_HOT octets narrow_masks(shorts a, shorts b) { return (octets)_mm_packs_epi16((__m128i)a, (__m128i)b); }
PM_HOT octets narrow_shorts(shorts a, shorts b) { return (octets)_mm_packus_epi16((__m128i)a, (__m128i)b); }
PM_HOT octets excess_of(octets a, octets b) { return (octets)_mm_subs_epu8((__m128i)a, (__m128i)b); }
PM_HOT uint32_t bits_of_mask(octets mask) { return (uint32_t)_mm_movemask_epi8((__m128i)mask); }
#else
PM_HOT shorts narrow_ints(ints a, ints b) { return vqmovn_high_s32(vqmovn_s32(a), b); }
PM_HOT octets narrow_masks(shorts a, shorts b) { return vuzp1q_u8((octets)a, (octets)b); }
PM_HOT octets narrow_shorts(shorts a, shorts b) { return vqmovun_high_s16(vqmovun_s16(a), b); }
PM_HOT octets excess_of(octets a, octets b) { return vqsubq_u8(a, b); }
PM_HOT uint32_t bits_of_mask(octets mask) {
    const uint8x16_t bits = mask & (octets){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif
/* clang-format on */

PM_HOT octets load_octets(const void *from) {
    octets bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

PM_HOT uint64_t equal_bytes(const uint8_t bytes[64], uint8_t value) {
    uint64_t mask = 0;
    EACH_OF(i, 4) {
        const octets equal = (octets)(load_octets(bytes + 16 * (size_t)i) == value);
        mask |= (uint64_t)bits_of_mask(equal) << 16 * i;
    }
    return mask;
}

PM_HOT uint32_t zero_lanes(const uint32_t lanes[8]) {
    const shorts both =
        narrow_ints((ints)load_octets(lanes) == 0, (ints)load_octets(lanes + 4) == 0);
    return bits_of_mask(narrow_masks(both, (shorts){0}));
}

/* 16 bits of ones for each of the 8 lanes that is at least `least`. */
PM_HOT shorts lanes_at_least(const uint32_t lanes[8], ints least) {
    return narrow_ints((ints)excess_of((octets)least, load_octets(lanes)) == 0,
                       (ints)excess_of((octets)least, load_octets(lanes + 4)) == 0);
}

PM_HOT uint32_t lanes_in_block(const uint32_t *const cells[4], ints least, int32_t step) {
    const ints steps = negated(all_ints(step), high_lanes());
    const ints across = steps & (ints){-1, 0, -1, 0}, down = steps - across;
    const ints first = least - 1, below = first + down;
    const octets clamped =
        narrow_shorts(narrow_ints(first, first + across), narrow_ints(below, below + across));
    const ints all = (ints)~excess_of(~clamped, (octets){0} + 1);
    const octets upper = narrow_masks(lanes_at_least(cells[0], all_ints(all[0])),
                                      lanes_at_least(cells[1], all_ints(all[1])));
    const octets lower = narrow_masks(lanes_at_least(cells[2], all_ints(all[2])),
                                      lanes_at_least(cells[3], all_ints(all[3])));
    return bits_of_mask(upper) | bits_of_mask(lower) << 16;
}

PM_HOT uint32_t packed_bytes(ints lanes) {
    const shorts narrow = narrow_ints(lanes, lanes);
    return (uint32_t)((ints)narrow_shorts(narrow, narrow))[0];
}

#else

/* A bit for each byte that equals `value`. */
PM_HOT uint64_t equal_bytes(const uint8_t bytes[64], uint8_t value) {
    uint64_t mask = 0;
    for (uint32_t i = 0; i < 64; i++) mask |= (uint64_t)(bytes[i] == value) << i;
    return mask;
}

/* A bit for each lane that is 0. */
PM_HOT uint32_t zero_lanes(const uint32_t lanes[8]) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < 8; i++) mask |= (uint32_t)(lanes[i] == 0) << i;
    return mask;
}

/* For 2 by 2 cells of 8 lanes: a bit for each lane whose four bytes are each at least `least`, kept
 * within 1 to 255. For the right cells `step` is added to least[0] and taken from least[2]; for the
 * lower ones, the same with 1 and 3. */
PM_HOT uint32_t lanes_in_block(const uint32_t *const cells[4], ints least, int32_t step) {
    uint32_t mask = 0;
    for (int32_t cell = 0; cell < 4; cell++) {
        const int32_t right = cell % 2 * step, lower = cell / 2 * step;
        const ints bytes = plus(least, ints_of(right, lower, -right, -lower));
        for (int32_t lane = 0; lane < 8; lane++) {
            uint32_t all = cells[cell][lane] != 0;
            for (int i = 0; all && i < 4; i++)
                all =
                    (int32_t)(cells[cell][lane] >> 8 * i & 0xff) >= clamp32(LANE(bytes, i), 1, 255);
            mask |= all << (8 * cell + lane);
        }
    }
    return mask;
}

/* Each lane as a byte, kept within 0 to 255, with the first lowest. */
PM_HOT uint32_t packed_bytes(ints lanes) {
    uint32_t packed = 0;
    EACH_OF(i, 4) packed |= (uint32_t)clamp32(LANE(lanes, i), 0, 255) << 8 * i;
    return packed;
}

#endif

#endif
