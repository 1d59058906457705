/* Comparisons of many small numbers at once, for SSE2, NEON and plain C, with equal results. Each
 * gives a bit for each lane, the first lowest. */
#ifndef PM_CORE_LANES_H
#define PM_CORE_LANES_H

#include "int4.h"

enum { WORD_LANES = 8, BYTE_LANES = 16 };

typedef struct {
    _Alignas(16) uint32_t lanes[WORD_LANES];
} word_lanes;

/* The low 16 bits of an x and a y, in one word. */
PM_HOT uint32_t packed_point(int32_t x, int32_t y) {
    return (uint32_t)(uint16_t)x | (uint32_t)y << 16;
}

#if defined(PM_SSE2)

PM_HOT __m128i load_vector(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

PM_HOT __m128i load_aligned(const void *from) {
    return _mm_load_si128((const __m128i *)from);
}

/* 16 bits for each lane, which are 0 just if its point is in range. */
PM_HOT __m128i excess_in(const word_lanes *points, int4 least, int4 span) {
    const __m128i from = _mm_shuffle_epi32(_mm_shufflelo_epi16((__m128i)least, 8), 0);
    const __m128i most = _mm_shuffle_epi32(_mm_shufflelo_epi16((__m128i)span, 8), 0);
    return _mm_packs_epi32(
        _mm_subs_epu16(_mm_sub_epi16(load_aligned(points->lanes), from), most),
        _mm_subs_epu16(_mm_sub_epi16(load_aligned(points->lanes + 4), from), most));
}

PM_HOT uint32_t zeros_in(__m128i low, __m128i high) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_cmpeq_epi8(_mm_packs_epi16(low, high), _mm_setzero_si128()));
}

PM_HOT uint32_t points_within(const word_lanes *first, const word_lanes *second, int4 least,
                              int4 span) {
    return zeros_in(excess_in(first, least, span), excess_in(second, least, span));
}

PM_HOT uint32_t zero_lanes(const word_lanes *words) {
    return zeros_in(_mm_packs_epi32(load_aligned(words->lanes), load_aligned(words->lanes + 4)),
                    _mm_set1_epi16(1));
}

PM_HOT uint32_t ranges_holding(const int8_t lo[BYTE_LANES], const int8_t hi[BYTE_LANES],
                               int32_t value) {
    const __m128i values = _mm_set1_epi8((char)value);
    return (uint32_t)_mm_movemask_epi8(_mm_andnot_si128(_mm_cmpgt_epi8(load_vector(lo), values),
                                                        _mm_cmpgt_epi8(load_vector(hi), values)));
}

PM_HOT bool ranges_meeting(const int8_t lo[2][BYTE_LANES], const int8_t hi[2][BYTE_LANES],
                           int4 ends) {
    const __m128i shorts = _mm_packs_epi32((__m128i)ends, (__m128i)ends),
                  bytes = _mm_packs_epi16(shorts, shorts);
    const __m128i pairs = _mm_unpacklo_epi8(bytes, bytes), fours = _mm_unpacklo_epi16(pairs, pairs);
    const __m128i after = _mm_cmpgt_epi8(load_vector(lo[X]), _mm_shuffle_epi32(fours, 0xaa)) |
                          _mm_cmpgt_epi8(load_vector(lo[Y]), _mm_shuffle_epi32(fours, 0xff));
    const __m128i reaching = _mm_cmpgt_epi8(load_vector(hi[X]), _mm_shuffle_epi32(fours, 0)) &
                             _mm_cmpgt_epi8(load_vector(hi[Y]), _mm_shuffle_epi32(fours, 0x55));
    return _mm_movemask_epi8(_mm_andnot_si128(after, reaching));
}

#elif defined(PM_NEON)

PM_HOT uint32_t bits_of(uint8x8_t mask) {
    return vaddv_u8(vand_u8(mask, vcreate_u8(UINT64_C(0x8040201008040201))));
}

PM_HOT uint32_t lanes_within(const word_lanes *points, int4 least, int4 span) {
    const uint16x8x2_t both = vld2q_u16((const uint16_t *)(const void *)points->lanes);
    const uint16x8_t x = vsubq_u16(both.val[X], vdupq_n_u16((uint16_t)least[X]));
    const uint16x8_t y = vsubq_u16(both.val[Y], vdupq_n_u16((uint16_t)least[Y]));
    return bits_of(vmovn_u16(vandq_u16(vcleq_u16(x, vdupq_n_u16((uint16_t)span[X])),
                                       vcleq_u16(y, vdupq_n_u16((uint16_t)span[Y])))));
}

PM_HOT uint32_t points_within(const word_lanes *first, const word_lanes *second, int4 least,
                              int4 span) {
    return lanes_within(first, least, span) | lanes_within(second, least, span) << WORD_LANES;
}

PM_HOT uint32_t zero_lanes(const word_lanes *words) {
    return lanes_within(words, all_lanes(0), all_lanes(0));
}

PM_HOT uint32_t ranges_holding(const int8_t lo[BYTE_LANES], const int8_t hi[BYTE_LANES],
                               int32_t value) {
    const int8x16_t values = vdupq_n_s8((int8_t)value);
    const uint8x16_t held =
        vandq_u8(vcleq_s8(vld1q_s8(lo), values), vcgtq_s8(vld1q_s8(hi), values));
    return bits_of(vget_low_u8(held)) | bits_of(vget_high_u8(held)) << 8;
}

#else

/* The packed points, of 16 lanes in all, that are from `least` to `least` + `span` on both axes,
 * modulo 2^16. */
PM_HOT uint32_t points_within(const word_lanes *first, const word_lanes *second, int4 least,
                              int4 span) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < 2 * WORD_LANES; i++) {
        const uint32_t point = (i < WORD_LANES ? first : second)->lanes[i % WORD_LANES];
        const bool across = (uint16_t)((uint16_t)point - LANE(least, X)) <= LANE(span, X);
        const bool down = (uint16_t)((uint16_t)(point >> 16) - LANE(least, Y)) <= LANE(span, Y);
        found |= (uint32_t)(across & down) << i;
    }
    return found;
}

PM_HOT uint32_t zero_lanes(const word_lanes *words) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < WORD_LANES; i++) found |= (uint32_t)(words->lanes[i] == 0) << i;
    return found;
}

/* The ranges [lo, hi) that hold a value, which fits a byte. */
PM_HOT uint32_t ranges_holding(const int8_t lo[BYTE_LANES], const int8_t hi[BYTE_LANES],
                               int32_t value) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < BYTE_LANES; i++)
        found |= (uint32_t)((lo[i] <= value) & (value < hi[i])) << i;
    return found;
}

#endif

#ifndef PM_SSE2

/* Does any lane's pair of ranges meet the rect `ends`, whose `hi` is included? */
PM_HOT bool ranges_meeting(const int8_t lo[2][BYTE_LANES], const int8_t hi[2][BYTE_LANES],
                           int4 ends) {
    int any = 0;
    for (uint32_t i = 0; i < BYTE_LANES; i++) {
        any |= (lo[X][i] <= LANE(ends, 2)) & (lo[Y][i] <= LANE(ends, 3)) &
               (hi[X][i] > LANE(ends, 0)) & (hi[Y][i] > LANE(ends, 1));
    }
    return any;
}

#endif

#endif
