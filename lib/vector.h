/* The comparisons that are done many at a time, each as SSE2 and as portable C with equal results.
 * -DPM_PORTABLE chooses the portable ones. */
#ifndef PM_LIB_VECTOR_H
#define PM_LIB_VECTOR_H

#include "compiler.h"

#if defined(__SSE2__) && !defined(PM_PORTABLE)
#include <emmintrin.h>

PM_HOT __m128i load_vector(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

PM_HOT uint64_t equal_bytes_of_16(const uint8_t *bytes, __m128i value) {
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(load_vector(bytes), value));
}

PM_HOT uint64_t equal_bytes(const uint8_t bytes[64], uint8_t value) {
    const __m128i all = _mm_set1_epi8((char)value);
    return equal_bytes_of_16(bytes, all) | equal_bytes_of_16(bytes + 16, all) << 16 |
           equal_bytes_of_16(bytes + 32, all) << 32 | equal_bytes_of_16(bytes + 48, all) << 48;
}

PM_HOT uint32_t zero_lanes(const uint32_t lanes[8]) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i both = _mm_packs_epi32(_mm_cmpeq_epi32(load_vector(lanes), zero),
                                         _mm_cmpeq_epi32(load_vector(lanes + 4), zero));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(both, zero));
}

/* 16 bits of ones for each of the 8 lanes that is at least `least`. */
PM_HOT __m128i lanes_at_least(const uint32_t lanes[8], __m128i least) {
    const __m128i zero = _mm_setzero_si128();
    return _mm_packs_epi32(_mm_cmpeq_epi32(_mm_subs_epu8(least, load_vector(lanes)), zero),
                           _mm_cmpeq_epi32(_mm_subs_epu8(least, load_vector(lanes + 4)), zero));
}

PM_HOT uint32_t lanes_in_block(const uint32_t *const cells[4], const int32_t least[4],
                               int32_t step) {
    const __m128i wide = _mm_setr_epi32(least[0], least[1], least[2], least[3]);
    const __m128i steps = _mm_set1_epi16((int16_t)step);
    const __m128i upper =
        _mm_adds_epi16(_mm_packs_epi32(wide, wide),
                       _mm_mullo_epi16(steps, _mm_setr_epi16(0, 0, 0, 0, 1, 0, -1, 0)));
    const __m128i lower =
        _mm_adds_epi16(upper, _mm_mullo_epi16(steps, _mm_setr_epi16(0, 1, 0, -1, 0, 1, 0, -1)));
    const __m128i all = _mm_max_epu8(_mm_packus_epi16(upper, lower), _mm_set1_epi8(1));
    const __m128i first = _mm_packs_epi16(lanes_at_least(cells[0], _mm_shuffle_epi32(all, 0x00)),
                                          lanes_at_least(cells[1], _mm_shuffle_epi32(all, 0x55)));
    const __m128i second = _mm_packs_epi16(lanes_at_least(cells[2], _mm_shuffle_epi32(all, 0xaa)),
                                           lanes_at_least(cells[3], _mm_shuffle_epi32(all, 0xff)));
    return (uint32_t)_mm_movemask_epi8(first) | (uint32_t)_mm_movemask_epi8(second) << 16;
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
PM_HOT uint32_t lanes_in_block(const uint32_t *const cells[4], const int32_t least[4],
                               int32_t step) {
    uint32_t mask = 0;
    for (int32_t cell = 0; cell < 4; cell++) {
        const int32_t right = cell % 2 * step, lower = cell / 2 * step;
        const int32_t bytes[4] = {least[0] + right, least[1] + lower, least[2] - right,
                                  least[3] - lower};
        for (int32_t lane = 0; lane < 8; lane++) {
            uint32_t all = 1;
            for (int i = 0; i < 4; i++) {
                const int32_t byte = (int32_t)(cells[cell][lane] >> 8 * i & 0xff);
                all &= byte > 0 && (byte >= bytes[i] || byte == 0xff);
            }
            mask |= all << (8 * cell + lane);
        }
    }
    return mask;
}

#endif

#endif
