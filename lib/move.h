/* pixel_move. The part that most moves end in is inline, for the tick and for pm_pixel_move. */
#ifndef PM_LIB_MOVE_H
#define PM_LIB_MOVE_H

#include "bumps.h"
#include "room.h"
#include "touching.h"
#include "wall_hit.h"

/* A pm_move_result that fits one register: the blocked directions, and these. */
typedef uint32_t move_outcome;
enum { OUTCOME_BLOCKED = 63, OUTCOME_MOVED = 64, OUTCOME_STATUS_SHIFT = 8 };

PM_HOT move_outcome failed_outcome(pm_status status) {
    return (move_outcome)status << OUTCOME_STATUS_SHIFT;
}

PM_HOT pm_status status_of(move_outcome outcome) {
    return (pm_status)(outcome >> OUTCOME_STATUS_SHIFT);
}

/* Where the layout allows, its first two fields are written as one word. Compilers write them apart
 * and then load both at once, which stalls for longer than the move took. */
PM_HOT pm_move_result move_result(pm_status status, bool moved, pm_dir blocked) {
    pm_move_result result = {status, moved, blocked};
#if defined(__x86_64__)
    const uint64_t both = (uint64_t)moved << 32 | status;
    if (offsetof(pm_move_result, moved) == 4) memcpy(&result, &both, sizeof both);
#endif
    return result;
}

PM_HOT pm_move_result result_of(move_outcome outcome) {
    return move_result(status_of(outcome), outcome & OUTCOME_MOVED, outcome & OUTCOME_BLOCKED);
}

/* A move added to a mob's carry. */
typedef struct {
    int32_t pixels[AXES];
    fixed carry[AXES];
} stride;

PM_HOT stride stride_of(const mob_body *body, const fixed move[AXES]) {
    stride next;
    EACH_AXIS(a) {
        const fixed sum = body->carry[a] + move[a];
        next.pixels[a] = whole_pixels(sum);
        next.carry[a] = sum - next.pixels[a] * FIXED_ONE;
    }
    return next;
}

PM_HOT bool any_pixels(const int32_t pixels[AXES]) {
    return (pixels[X] | pixels[Y] | z_of(pixels)) != 0;
}

/* For a stride that goes nowhere, or stays in a quiet room. */
PM_HOT move_outcome take_stride(pm_world *world, uint32_t slot, mob_body *body,
                                const stride *next) {
    EACH_AXIS(a) body->carry[a] = (int16_t)next->carry[a];
    if (!any_pixels(next->pixels)) return 0;
    EACH_FLAT_AXIS(a) body->pos[a] += next->pixels[a];
    note_quiet_move(world, slot);
    note_motion(world, slot, next->pixels);
    return OUTCOME_MOVED;
}

PM_HOT move_outcome finish_wall_hit(pm_world *world, uint32_t slot, const stride *next,
                                    pm_dir blocked) {
    mob_body *body = body_in(world, slot);
    const move_outcome outcome = take_stride(world, slot, body, next);
    respond(body, def_of(world, body)->response, blocked);
    return outcome | blocked;
}

/* For a move that has a z, or needs a search. It may run hooks. */
move_outcome pm__move_searching(pm_world *world, uint32_t slot, fixed x, fixed y, fixed z,
                                bool nudged);

/* The mob must not be coasting. */
PM_HOT move_outcome move_mob(pm_world *world, uint32_t slot, const fixed move[AXES], bool nudged) {
    mob_body *body = body_in(world, slot);
    const ints sum = plus(load_short_pair(body->carry), load_pair(move)),
               pixels = whole_pixels_of(sum);
    const ints box = plus(sides_of(body), pixels);
    const bool stays = signs_of(is_same(pixels, all_ints(0))) == 15;
    if (!z_of(move) &&
        (stays || ((body->bits & MOB_QUIET) && sides_hold(load_rect(&body->room), box)))) {
        store_short_pair(body->carry, carry_of(sum));
        if (stays) return 0;
        store_pair(body->pos, box);
        note_quiet_move(world, slot);
        note_motion(world, slot, (int32_t[AXES]){LANE(pixels, X), LANE(pixels, Y)});
        return OUTCOME_MOVED;
    }
    return pm__move_searching(world, slot, move[X], move[Y], z_of(move), nudged);
}

#endif
