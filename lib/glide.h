/* Fast path: pm_pixel_move inside a quiet room, with x and y side by side in one vector.
 *
 * It equals move_mob because it does the same sums. With SSE2 it needs no check of the floats: one
 * that is too large or not a number ends outside the room, and is left to the plain path to refuse.
 */
#ifndef PM_LIB_GLIDE_H
#define PM_LIB_GLIDE_H

#include "quad.h"
#include "state.h"

/* False, having changed nothing, if the box would leave its room. */
PM_HOT bool glide(mob_body *body, float x, float y, bool *moved) {
#if !PM_VECTORS || !defined(__SSE2__)
    if (!is_speed(x) || !is_speed(y)) return false;
#endif
    const floats scaled_move = f_scaled(floats_of(x, y, x, y), 2.0F * FIXED_ONE);
    const ints halves = to_ints(scaled_move);
    const ints move = shifted_down(plus(plus(halves, all_ints(1)), is_negative(halves)), 1);
    const ints sum = plus(move, load_short_pair(body->carry)), pixels = whole_pixels_of(sum);
    const ints pos = plus(load_pair(body->pos), pixels);
    if (!sides_hold(load_rect(&body->room), sides_at(pos, load_pair(body->size)))) return false;
    store_short_pair(body->carry, carry_of(sum));
    store_pair(body->pos, pos);
    *moved = signs_of(is_same(pixels, all_ints(0))) != 15;
    return true;
}

#endif
