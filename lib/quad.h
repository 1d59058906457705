/* Four numbers worked on at once. Most hold x and y twice over, or a rect as it lies in memory:
 *
 *     lane     0      1      2      3
 *            lo.x   lo.y   hi.x   hi.y
 *
 * The compiler's vector types give SSE2 and NEON from one source. Elsewhere, and with
 * -DPM_PORTABLE, each operation is a loop. A comparison gives all ones in the lanes where it holds.
 */
#ifndef PM_LIB_QUAD_H
#define PM_LIB_QUAD_H

#include "geometry.h"

#if !defined(PM_PORTABLE) && (defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 9)) &&       \
    (defined(__SSE2__) || (defined(__aarch64__) && !defined(__AARCH64EB__)))
#define PM_VECTORS 1
#ifdef __SSE2__
#include <emmintrin.h>
#else
#include <arm_neon.h>
#endif

typedef int32_t ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

#define LANE(quad, i) (quad)[i]
#define LANEWISE(type, a, op, b) (type)((a)op(b)) /* NOLINT(bugprone-macro-parentheses) */
#define COMPARED(a, op, b) LANEWISE(ints, a, op, b)
#define CONVERTED(type, from) __builtin_convertvector(from, type)
#define QUAD_OF(type, a, b, c, d) ((type){a, b, c, d})
#ifdef __clang__
#define SHUFFLED(type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLED(type, a, b, ...) __builtin_shuffle(a, b, (ints){__VA_ARGS__})
#endif

#else
#define PM_VECTORS 0

typedef struct {
    int32_t lanes[4];
} ints;
typedef struct {
    float lanes[4];
} floats;

#define LANE(quad, i) (quad).lanes[i]
#define QUAD_OF(type, a, b, c, d) ((type){{a, b, c, d}})
#define LANEWISE(type, a, op, b)                                                                   \
    QUAD_OF(type, LANE(a, 0) op LANE(b, 0), LANE(a, 1) op LANE(b, 1), LANE(a, 2) op LANE(b, 2),    \
            LANE(a, 3) op LANE(b, 3))
#define COMPARED(a, op, b) minus(all_ints(0), LANEWISE(ints, a, op, b))
#define LANE_AS_ints int32_t
#define LANE_AS_floats float
#define CONVERTED(type, from)                                                                      \
    QUAD_OF(type, (LANE_AS_##type)LANE(from, 0), (LANE_AS_##type)LANE(from, 1),                    \
            (LANE_AS_##type)LANE(from, 2), (LANE_AS_##type)LANE(from, 3))
#define PICKED(a, b, i) LANE((i) < 4 ? (a) : (b), (i) % 4)
#define SHUFFLED(type, a, b, i, j, k, l)                                                           \
    QUAD_OF(type, PICKED(a, b, i), PICKED(a, b, j), PICKED(a, b, k), PICKED(a, b, l))

#endif

/* clang-format off */
PM_HOT ints ints_of(int32_t a, int32_t b, int32_t c, int32_t d) { return QUAD_OF(ints, a, b, c, d); }
PM_HOT ints all_ints(int32_t value) { return ints_of(value, value, value, value); }
PM_HOT ints plus(ints a, ints b) { return LANEWISE(ints, a, +, b); }
PM_HOT ints minus(ints a, ints b) { return LANEWISE(ints, a, -, b); }
PM_HOT ints masked(ints a, ints mask) { return LANEWISE(ints, a, &, mask); }
PM_HOT ints flipped(ints a, ints mask) { return LANEWISE(ints, a, ^, mask); }
PM_HOT ints is_less(ints a, ints b) { return COMPARED(a, <, b); }
PM_HOT ints is_same(ints a, ints b) { return COMPARED(a, ==, b); }
PM_HOT ints axes_swapped(ints a) { return SHUFFLED(ints, a, a, 1, 0, 3, 2); }
PM_HOT ints halves_swapped(ints a) { return SHUFFLED(ints, a, a, 2, 3, 0, 1); }
PM_HOT ints low_twice(ints a) { return SHUFFLED(ints, a, a, 0, 1, 0, 1); }

PM_HOT floats floats_of(float a, float b, float c, float d) { return QUAD_OF(floats, a, b, c, d); }
PM_HOT floats all_floats(float value) { return floats_of(value, value, value, value); }
PM_HOT floats f_plus(floats a, floats b) { return LANEWISE(floats, a, +, b); }
PM_HOT floats f_minus(floats a, floats b) { return LANEWISE(floats, a, -, b); }
PM_HOT floats f_times(floats a, floats b) { return LANEWISE(floats, a, *, b); }
PM_HOT floats f_over(floats a, floats b) { return LANEWISE(floats, a, /, b); }
PM_HOT floats f_scaled(floats a, float by) { return f_times(a, all_floats(by)); }
PM_HOT ints f_is_less(floats a, floats b) { return COMPARED(a, <, b); }
PM_HOT floats f_axes_swapped(floats a) { return SHUFFLED(floats, a, a, 1, 0, 3, 2); }
PM_HOT floats f_halves_swapped(floats a) { return SHUFFLED(floats, a, a, 2, 3, 0, 1); }

PM_HOT floats to_floats(ints a) { return CONVERTED(floats, a); }
PM_HOT ints to_ints(floats a) { return CONVERTED(ints, a); } /* toward zero */
/* clang-format on */

/* ---- What the vector types have no operator for ---- */

#if PM_VECTORS

PM_HOT ints shifted_down(ints a, int32_t bits) {
    return a >> bits;
}

PM_HOT floats f_masked(floats a, ints mask) {
    return (floats)((ints)a & mask);
}

/* clang-format off */
#ifdef __SSE2__
PM_HOT floats f_least(floats a, floats b) { return _mm_min_ps(a, b); }
PM_HOT floats f_most(floats a, floats b) { return _mm_max_ps(a, b); }
PM_HOT uint32_t signs_of(ints a) { return (uint32_t)_mm_movemask_ps((floats)a); }
PM_HOT ints small_product(ints a, ints b) { return (ints)_mm_madd_epi16((__m128i)a, (__m128i)b); }
#else
PM_HOT floats f_least(floats a, floats b) { return vminq_f32(a, b); }
PM_HOT floats f_most(floats a, floats b) { return vmaxq_f32(a, b); }
PM_HOT uint32_t signs_of(ints a) { return (uint32_t)vaddvq_s32(a >> 31 & (ints){1, 2, 4, 8}); }
PM_HOT ints small_product(ints a, ints b) { return a * b; }
#endif
/* clang-format on */

PM_HOT floats f_size(floats a) {
    return f_masked(a, all_ints(INT32_MAX));
}

PM_HOT ints load_pair(const int32_t pair[2]) {
    typedef int64_t pairs __attribute__((vector_size(16)));
    int64_t both;
    memcpy(&both, pair, sizeof both);
    return (ints)(pairs){both, both};
}

PM_HOT ints load_short_pair(const int16_t pair[2]) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
#ifdef __SSE2__
    const __m128i narrow = _mm_set1_epi32(both);
    return (ints)_mm_unpacklo_epi16(narrow, narrow) >> 16;
#else
    return vmovl_s16(vreinterpret_s16_s32(vdup_n_s32(both)));
#endif
}

PM_HOT void store_short_pair(int16_t pair[2], ints a) {
#ifdef __SSE2__
    const int32_t both = _mm_cvtsi128_si32(_mm_packs_epi32((__m128i)a, (__m128i)a));
#else
    const int32_t both = vget_lane_s32(vreinterpret_s32_s16(vmovn_s32(a)), 0);
#endif
    memcpy(pair, &both, sizeof both);
}

#else

PM_HOT ints shifted_down(ints a, int32_t bits) {
    EACH_OF(i, 4) a.lanes[i] >>= bits;
    return a;
}

PM_HOT floats f_masked(floats a, ints mask) {
    EACH_OF(i, 4) a.lanes[i] = mask.lanes[i] ? a.lanes[i] : 0;
    return a;
}

PM_HOT floats f_least(floats a, floats b) {
    EACH_OF(i, 4) a.lanes[i] = a.lanes[i] < b.lanes[i] ? a.lanes[i] : b.lanes[i];
    return a;
}

PM_HOT floats f_most(floats a, floats b) {
    EACH_OF(i, 4) a.lanes[i] = a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i];
    return a;
}

/* For numbers from 0 to 32767. */
PM_HOT ints small_product(ints a, ints b) {
    return LANEWISE(ints, a, *, b);
}

/* A bit for each lane that is negative. */
PM_HOT uint32_t signs_of(ints a) {
    uint32_t signs = 0;
    EACH_OF(i, 4) signs |= (uint32_t)(a.lanes[i] < 0) << i;
    return signs;
}

PM_HOT floats f_size(floats a) {
    return f_most(a, f_scaled(a, -1));
}

/* Each gives the pair twice over. */
PM_HOT ints load_pair(const int32_t pair[2]) {
    return ints_of(pair[X], pair[Y], pair[X], pair[Y]);
}

PM_HOT ints load_short_pair(const int16_t pair[2]) {
    return ints_of(pair[X], pair[Y], pair[X], pair[Y]);
}

PM_HOT void store_short_pair(int16_t pair[2], ints a) {
    EACH_FLAT_AXIS(i) pair[i] = (int16_t)a.lanes[i];
}

#endif

/* ---- Built on those ---- */

PM_HOT void store_pair(int32_t pair[2], ints a) {
    memcpy(pair, &a, 2 * sizeof *pair);
}

PM_HOT ints load_rect(const rect *area) {
    ints sides;
    memcpy(&sides, area, sizeof sides);
    return sides;
}

PM_HOT rect to_rect(ints sides) {
    rect area;
    memcpy(&area, &sides, sizeof area);
    return area;
}

PM_HOT ints high_lanes(void) {
    return ints_of(0, 0, -1, -1);
}

PM_HOT ints is_negative(ints a) {
    return shifted_down(a, 31);
}

PM_HOT ints cleared(ints a, ints mask) {
    return masked(a, flipped(mask, all_ints(-1)));
}

PM_HOT ints negated(ints a, ints mask) {
    return minus(flipped(a, mask), mask);
}

PM_HOT ints chosen(ints mask, ints yes, ints no) {
    return flipped(no, masked(flipped(yes, no), mask));
}

/* whole_pixels, and the carry that it leaves. */
PM_HOT ints whole_pixels_of(ints sum) {
    return shifted_down(minus(plus(sum, all_ints(FIXED_HALF - 1)), is_negative(sum)), FIXED_SHIFT);
}

PM_HOT ints carry_of(ints sum) {
    const ints half = minus(all_ints(FIXED_HALF - 1), is_negative(sum));
    return minus(masked(plus(sum, half), all_ints(FIXED_ONE - 1)), half);
}

/* ---- Rectangles ---- */

PM_HOT ints sides_at(ints pos, ints size) {
    return plus(pos, masked(size, high_lanes()));
}

/* Its first and its last pixel. */
PM_HOT ints corners_of(ints sides) {
    return plus(sides, high_lanes());
}

PM_HOT ints sides_swept(ints sides, ints by) {
    return plus(sides, masked(by, flipped(is_negative(by), high_lanes())));
}

PM_HOT ints sides_within(ints a, ints b) {
    return chosen(flipped(is_less(a, b), high_lanes()), b, a);
}

/* The pixels from a box to another that is east, south, west and north of it; all negative if they
 * overlap. */
PM_HOT ints gaps_between(ints box, ints other) {
    return negated(minus(other, halves_swapped(box)), high_lanes());
}

PM_HOT bool sides_hold(ints outer, ints inner) {
    return signs_of(minus(corners_of(inner), outer)) == 12;
}

PM_HOT bool sides_overlap(ints a, ints b) {
    return signs_of(minus(corners_of(a), halves_swapped(b))) == 3;
}

#endif
