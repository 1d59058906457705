/* Four integers worked on at once: an x and a y with two spare lanes, or a rect as it lies in
 * memory.
 *
 *     lane     0      1      2      3
 *            lo.x   lo.y   hi.x   hi.y
 *
 * The compiler's vector types give SSE2 and NEON from one source. Elsewhere each is four numbers.
 */
#ifndef PM_CORE_INT4_H
#define PM_CORE_INT4_H

#include "geometry.h"

#if defined(PM_SSE2) || defined(PM_NEON)
typedef int32_t int4 __attribute__((vector_size(16)));
#define INT4(a, b, c, d) ((int4){a, b, c, d})
#define LANE(vector, i) (vector)[i]
#define LANEWISE(a, op, b) ((a)op(b)) /* NOLINT(bugprone-macro-parentheses) */
#define SHIFTED(a, bits) ((a) >> (bits))
#else
typedef struct {
    int32_t lanes[4];
} int4;
#define INT4(a, b, c, d) ((int4){{a, b, c, d}})
#define LANE(vector, i) (vector).lanes[i]
#define LANEWISE(a, op, b)                                                                         \
    INT4(LANE(a, 0) op LANE(b, 0), LANE(a, 1) op LANE(b, 1), LANE(a, 2) op LANE(b, 2),             \
         LANE(a, 3) op LANE(b, 3))
#define SHIFTED(a, bits) LANEWISE(a, >>, all_lanes(bits))
#endif

/* clang-format off */
PM_HOT int4 all_lanes(int32_t value) { return INT4(value, value, value, value); }
PM_HOT int4 plus(int4 a, int4 b) { return LANEWISE(a, +, b); }
PM_HOT int4 minus(int4 a, int4 b) { return LANEWISE(a, -, b); }
PM_HOT int4 masked(int4 a, int4 mask) { return LANEWISE(a, &, mask); }
PM_HOT int4 merged(int4 a, int4 b) { return LANEWISE(a, |, b); }
PM_HOT int4 flipped(int4 a, int4 mask) { return LANEWISE(a, ^, mask); }
PM_HOT int4 cleared(int4 a, int4 mask) { return masked(a, flipped(mask, all_lanes(-1))); }
PM_HOT int4 shifted_down(int4 a, int32_t bits) { return SHIFTED(a, bits); }
PM_HOT int4 is_negative(int4 a) { return shifted_down(a, 31); } /* all ones, or 0 */
PM_HOT int4 negated(int4 a, int4 mask) { return minus(flipped(a, mask), mask); }
/* clang-format on */

PM_HOT int4 load_rect(const rect *area) {
    int4 sides;
    memcpy(&sides, area, sizeof sides);
    return sides;
}

PM_HOT rect to_rect(int4 sides) {
    rect area;
    memcpy(&area, &sides, sizeof area);
    return area;
}

PM_HOT void store_pair(int32_t pair[2], int4 a) {
    memcpy(pair, &a, sizeof(int32_t[2]));
}

#ifdef PM_SSE2

/* clang-format off */
PM_HOT int4 load_pair(const int32_t pair[2]) { return (int4)_mm_loadl_epi64((const __m128i *)(const void *)pair); }
PM_HOT int4 both_pairs(int4 a, int4 b) { return (int4)_mm_unpacklo_epi64((__m128i)a, (__m128i)b); }
PM_HOT int4 halves_swapped(int4 a) { return (int4)_mm_shuffle_epi32((__m128i)a, 0x4e); }
PM_HOT uint32_t signs_of(int4 a) { return (uint32_t)_mm_movemask_ps((__m128)a); }
PM_HOT int4 shifted_down_by(int4 a, int32_t bits) { return (int4)_mm_sra_epi32((__m128i)a, _mm_cvtsi32_si128(bits)); }
/* clang-format on */

PM_HOT int4 load_short_pair(const int16_t pair[2]) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    const __m128i narrow = _mm_cvtsi32_si128(both);
    return (int4)_mm_unpacklo_epi16(narrow, narrow) >> 16;
}

PM_HOT void store_short_pair(int16_t pair[2], int4 a) {
    const int32_t both = _mm_cvtsi128_si32(_mm_packs_epi32((__m128i)a, (__m128i)a));
    memcpy(pair, &both, sizeof both);
}

PM_HOT uint32_t bytes_within(int4 a, uint8_t most) {
    const __m128i narrow = _mm_packs_epi32((__m128i)a, (__m128i)a);
    return (uint32_t)_mm_cvtsi128_si32(
        _mm_min_epu8(_mm_packus_epi16(narrow, narrow), _mm_set1_epi8((char)most)));
}

#else

/* clang-format off */
PM_HOT int4 load_pair(const int32_t pair[2]) { return INT4(pair[X], pair[Y], 0, 0); }
PM_HOT int4 load_short_pair(const int16_t pair[2]) { return INT4(pair[X], pair[Y], 0, 0); }
PM_HOT int4 shifted_down_by(int4 a, int32_t bits) { return shifted_down(a, bits); }
PM_HOT int4 both_pairs(int4 a, int4 b) { return INT4(LANE(a, 0), LANE(a, 1), LANE(b, 0), LANE(b, 1)); }
PM_HOT int4 halves_swapped(int4 a) { return INT4(LANE(a, 2), LANE(a, 3), LANE(a, 0), LANE(a, 1)); }
/* clang-format on */

/* A bit for each lane that is negative. */
PM_HOT uint32_t signs_of(int4 a) {
#ifdef PM_NEON
    return (uint32_t)vaddvq_s32(a >> 31 & (int4){1, 2, 4, 8});
#else
    uint32_t signs = 0;
    EACH_OF(i, 4) signs |= (uint32_t)(LANE(a, i) < 0) << i;
    return signs;
#endif
}

PM_HOT void store_short_pair(int16_t pair[2], int4 a) {
    EACH_FLAT_AXIS(i) pair[i] = (int16_t)LANE(a, i);
}

/* Each lane kept within 0 to `most`, the first lowest. */
PM_HOT uint32_t bytes_within(int4 a, uint8_t most) {
    uint32_t bytes = 0;
    EACH_OF(i, 4) bytes |= (uint32_t)clamp32(LANE(a, i), 0, most) << 8 * i;
    return bytes;
}

#endif

/* ---- Moves and rects ---- */

/* The first two lanes as one word, the first lowest. */
PM_HOT uint64_t pair_bits(int4 a) {
#if defined(PM_SSE2) || defined(PM_NEON)
    typedef uint64_t words __attribute__((vector_size(16)));
    return ((words)a)[0];
#else
    return (uint32_t)LANE(a, X) | (uint64_t)(uint32_t)LANE(a, Y) << 32;
#endif
}

/* to_fixed for x and y. One that is no speed gives a move of more than half PM_MAX_SPEED. */
PM_HOT int4 to_fixed_pair(pm_vec vec) {
#ifdef PM_SSE2
    double both;
    memcpy(&both, &vec, sizeof both);
    const int4 halves = (int4)_mm_cvttps_epi32((__m128)_mm_set_sd(both) *
                                               (__m128){2.0F * FIXED_ONE, 2.0F * FIXED_ONE, 0, 0});
    return (halves - (halves > 0)) >> 1;
#else
    return is_speed(vec.x) && is_speed(vec.y) ? INT4(to_fixed(vec.x), to_fixed(vec.y), 0, 0)
                                              : INT4(FIXED_MAX_SPEED, 0, 0, 0);
#endif
}

/* whole_pixels, and what it leaves over. */
PM_HOT int4 whole_pixels_of(int4 sum) {
    /* Not all_lanes, which GCC builds for AVX2 in three instructions rather than load it. */
    const int4 rounded = plus(sum, INT4(FIXED_HALF - 1, FIXED_HALF - 1, 0, 0));
    return shifted_down(minus(rounded, is_negative(sum)), FIXED_SHIFT);
}

PM_HOT int4 carry_of(int4 sum, int4 pixels) {
    return minus(sum, LANEWISE(pixels, *, all_lanes(FIXED_ONE)));
}

/* The rect that a box covers on its way by `pixels`. */
PM_HOT int4 swept_sides(int4 pos, int4 size, int4 pixels) {
    const int4 twice = both_pairs(pixels, pixels),
               outward = flipped(is_negative(twice), INT4(0, 0, -1, -1));
    return plus(both_pairs(pos, plus(pos, size)), masked(twice, outward));
}

/* The same from one corner to another, which is shorter in a PM_TUNED function. */
PM_HOT int4 sides_between(int4 from, int4 to, int4 size) {
    int4 least, most;
    for (int i = 0; i < 4; i++) LANE(least, i) = min32(LANE(from, i), LANE(to, i));
    for (int i = 0; i < 4; i++) LANE(most, i) = max32(LANE(from, i), LANE(to, i));
    return both_pairs(least, plus(most, size));
}

PM_HOT int4 sides_grown(int4 sides, int32_t margin) {
    return plus(sides, INT4(-margin, -margin, margin, margin));
}

/* The least rect that holds both. */
PM_HOT int4 sides_round(int4 a, int4 b) {
    const int4 more = minus(b, a);
    return plus(a, masked(more, flipped(is_negative(more), INT4(0, 0, -1, -1))));
}

/* Are two pixels in the rect, if the first is the lesser on both axes? */
PM_HOT bool holds_corners(int4 outer, int4 corners) {
    return signs_of(minus(corners, outer)) == 12;
}

PM_HOT bool sides_hold(int4 outer, int4 inner) {
    return !signs_of(negated(minus(inner, outer), INT4(0, 0, -1, -1)));
}

#endif
