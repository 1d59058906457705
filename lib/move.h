/* pixel_move. The part that most moves end in is inline, for the tick and for pm_pixel_move. */
#ifndef PM_LIB_MOVE_H
#define PM_LIB_MOVE_H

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
    make_flags_due(world, slot);
    return OUTCOME_MOVED;
}

PM_HOT void respond(mob_body *body, pm_response response, pm_dir blocked) {
    const bool halts = response == PM_HALT;
    const int32_t factor = response == PM_BOUNCE ? -1 : response == PM_KEEP;
    EACH_AXIS(a) {
        const int32_t sign = sign_of_dir(blocked, a);
        body->carry[a] = (int16_t)either(sign || halts, 0, body->carry[a]);
        body->vel[a] *= either(sign * body->vel[a] > 0 || halts, factor, 1);
    }
}

/* hit_wall, for a mob that can take it with no hook. */
PM_HOT pm_dir hit_plain_wall(const pm_world *world, uint32_t slot, int32_t pixels[AXES]) {
    const mob_body *body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    if (!(body->bits & MOB_QUIET) || def->bump || def->can_bump || def->response == PM_HALT)
        return 0;
    return hit_wall(world, slot, pixels);
}

PM_HOT move_outcome finish_wall_hit(pm_world *world, uint32_t slot, const stride *next,
                                    pm_dir blocked) {
    mob_body *body = body_in(world, slot);
    const move_outcome outcome = take_stride(world, slot, body, next);
    respond(body, def_of(world, body)->response, blocked);
    return outcome | blocked;
}

/* For a move of at least a pixel that needs a search. It may run hooks. */
move_outcome pm__move_searching(pm_world *world, uint32_t slot, fixed x, fixed y, fixed z);

/* The mob must not be coasting. */
PM_HOT move_outcome move_mob(pm_world *world, uint32_t slot, const fixed move[AXES]) {
    mob_body *body = body_in(world, slot);
    const stride next = stride_of(body, move);
    const bool unhindered =
        (body->bits & MOB_QUIET) && !z_of(next.pixels) && stays_in_room(body, next.pixels);
    if (unhindered || !any_pixels(next.pixels)) return take_stride(world, slot, body, &next);
    return pm__move_searching(world, slot, move[X], move[Y], z_of(move));
}

#endif
