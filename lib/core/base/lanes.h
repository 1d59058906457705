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

/* 16 bits for each lane, which are 0 just if its point is in range. */
PM_HOT __m128i excess_in(const word_lanes *points, int4 least, int4 span) {
    const __m128i *lanes = (const void *)points->lanes;
    const __m128i from = _mm_shuffle_epi32(_mm_shufflelo_epi16((__m128i)least, 8), 0);
    const __m128i most = _mm_shuffle_epi32(_mm_shufflelo_epi16((__m128i)span, 8), 0);
    return _mm_packs_epi32(_mm_subs_epu16(_mm_sub_epi16(lanes[0], from), most),
                           _mm_subs_epu16(_mm_sub_epi16(lanes[1], from), most));
}

PM_HOT uint32_t points_within(const word_lanes *first, const word_lanes *second, int4 least,
                              int4 span) {
    const __m128i both =
        _mm_packs_epi16(excess_in(first, least, span), excess_in(second, least, span));
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(both, _mm_setzero_si128()));
}

PM_HOT uint32_t ranges_holding(const int8_t lo[BYTE_LANES], const int8_t hi[BYTE_LANES],
                               int32_t value) {
    const __m128i values = _mm_set1_epi8((char)value);
    return (uint32_t)_mm_movemask_epi8(_mm_andnot_si128(_mm_cmpgt_epi8(load_vector(lo), values),
                                                        _mm_cmpgt_epi8(load_vector(hi), values)));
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

/* The ranges [lo, hi) that hold a value, which fits a byte. */
PM_HOT uint32_t ranges_holding(const int8_t lo[BYTE_LANES], const int8_t hi[BYTE_LANES],
                               int32_t value) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < BYTE_LANES; i++)
        found |= (uint32_t)((lo[i] <= value) & (value < hi[i])) << i;
    return found;
}

#endif

PM_HOT uint32_t zero_lanes(const word_lanes *words) {
    return points_within(words, words, all_lanes(0), all_lanes(0)) & 0xff;
}

#endif
