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

PM_HOT uint32_t zero_lanes_of(__m128i low, __m128i high) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i both = _mm_packs_epi32(_mm_cmpeq_epi32(low, zero), _mm_cmpeq_epi32(high, zero));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(both, zero));
}

PM_HOT uint64_t equal_bytes(const uint8_t bytes[64], uint8_t value) {
    const __m128i all = _mm_set1_epi8((char)value);
    return equal_bytes_of_16(bytes, all) | equal_bytes_of_16(bytes + 16, all) << 16 |
           equal_bytes_of_16(bytes + 32, all) << 32 | equal_bytes_of_16(bytes + 48, all) << 48;
}

PM_HOT uint32_t zero_lanes(const uint32_t lanes[8]) {
    return zero_lanes_of(load_vector(lanes), load_vector(lanes + 4));
}

PM_HOT uint32_t lanes_at_least(const uint32_t lanes[8], uint32_t least) {
    const __m128i all = _mm_set1_epi32((int32_t)least);
    return zero_lanes_of(_mm_subs_epu8(all, load_vector(lanes)),
                         _mm_subs_epu8(all, load_vector(lanes + 4)));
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

/* A bit for each lane whose four bytes are each at least the same byte of `least`. */
PM_HOT uint32_t lanes_at_least(const uint32_t lanes[8], uint32_t least) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t all = 1;
        for (uint32_t byte = 0xff; byte; byte <<= 8) all &= (lanes[i] & byte) >= (least & byte);
        mask |= all << i;
    }
    return mask;
}

#endif

#endif
