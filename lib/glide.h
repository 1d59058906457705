/* Fast path: pm_pixel_move inside a quiet room, with x and y side by side in one vector.
 *
 * It equals move_mob because it does the same sums. It needs no check of the floats: one that is
 * too large or not a number ends outside the room, and is left to the plain path to refuse. */
#ifndef PM_LIB_GLIDE_H
#define PM_LIB_GLIDE_H

#include "state.h"
#include "vector.h"

/* False, having changed nothing, if the box would leave its room. */
#if defined(__SSE2__) && !defined(PM_PORTABLE)

PM_HOT __m128i load_pair(const int32_t pair[2]) {
    return _mm_loadl_epi64((const __m128i *)pair);
}

PM_HOT bool glide(mob_body *body, float x, float y, bool *moved) {
    const __m128 scaled_move = _mm_mul_ps(_mm_setr_ps(x, y, x, y), _mm_set1_ps(2.0F * FIXED_ONE));
    const __m128i halves = _mm_cvttps_epi32(scaled_move);
    const __m128i away = _mm_add_epi32(_mm_srai_epi32(halves, 31), _mm_set1_epi32(1));
    const __m128i move = _mm_srai_epi32(_mm_add_epi32(halves, away), 1);

    int32_t carries;
    memcpy(&carries, body->carry, sizeof carries);
    const __m128i narrow = _mm_set1_epi32(carries);
    const __m128i sum = _mm_add_epi32(move, _mm_srai_epi32(_mm_unpacklo_epi16(narrow, narrow), 16));
    const __m128i half = _mm_sub_epi32(_mm_set1_epi32(FIXED_HALF - 1), _mm_srai_epi32(sum, 31));
    const __m128i pixels = _mm_srai_epi32(_mm_add_epi32(sum, half), FIXED_SHIFT);

    /* The box as lo and hi - 1, which are in the room if they are below just its hi. */
    const __m128i pos = _mm_add_epi32(load_pair(body->pos), pixels);
    const __m128i last =
        _mm_add_epi32(pos, _mm_add_epi32(load_pair(body->size), _mm_set1_epi32(-1)));
    const __m128i below = _mm_cmplt_epi32(_mm_unpacklo_epi64(pos, last), load_vector(&body->room));
    if (_mm_movemask_epi8(below) != 0xff00) return false;

    const __m128i carry = _mm_sub_epi32(sum, _mm_slli_epi32(pixels, FIXED_SHIFT));
    carries = _mm_cvtsi128_si32(_mm_packs_epi32(carry, carry));
    memcpy(body->carry, &carries, sizeof carries);
    _mm_storel_epi64((__m128i *)body->pos, pos);
    *moved = _mm_cvtsi128_si32(_mm_packs_epi32(pixels, pixels)) != 0;
    return true;
}

#else

PM_HOT bool glide(const mob_body *body, float x, float y, const bool *moved) {
    (void)body, (void)x, (void)y, (void)moved;
    return false;
}

#endif

#endif
