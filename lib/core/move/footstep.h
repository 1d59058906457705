/* One step of a mob that carries, pushes or climbs. A step that fails leaves all as it was. */
#ifndef PM_CORE_FOOTSTEP_H
#define PM_CORE_FOOTSTEP_H

#include "../store/kinds.h"
#include "../store/upright.h"
#include "journal.h"
#include "shove.h"

/* Nothing pushes along z, nor up or down in side view if it has gravity. */
PM_HOT uint32_t pushes_along(const pm_world *world, const mob_body *body, int axis) {
    const bool upright = is_upright(is_side_view(world), axis);
    if (is_side_view(world) && world->rehearsal) return 0;
    return upright && (axis == Z || (body->bits & MOB_FALLS)) ? 0 : def_of(world, body)->pushes;
}

/* A plain step, with the mob's riders. `depth` counts the mobs that are moving it. */
PM_PRIVATE bool pm__step_with_riders(pixel_walk *steps, uint32_t slot, int axis, int32_t sign,
                                     uint32_t carrier, int32_t depth);

/* A step in x or y that follows the ground, unless it is up or down, and pushes the mobs in
 * `pushes`. */
PM_PRIVATE bool pm__walk_step(pixel_walk *steps, uint32_t slot, int axis, int32_t sign,
                              uint32_t pushes, int32_t depth);

/* Can a mob that is pushed or lifted ever slip aside? */
PM_HOT bool may_wriggle(const pm_world *world) {
    return HAS_HEIGHT && PM_RARELY(world->side_view | world->has_squishes);
}

/* For a mob that is stuck in the way of a step that takes another's box to `coming`. Takes it
 * across, by its corner nudge at most, to where it is out of the way or can go on. */
PM_PRIVATE bool pm__wriggle(pixel_walk *steps, uint32_t slot, const extent *coming, int axis,
                            int32_t sign, int32_t depth);

/* The same as pm__walk_step as a round of its own, where it is all plain: see shove.c. Nothing
 * changes unless it is done and `moves`, and that is final: it is not on the trail. No other step
 * may be under way. */
PM_PRIVATE shove_result pm__shove(pixel_walk *steps, uint32_t slot, int axis, int32_t sign,
                                  uint32_t pushes, bool moves);

/* A step in x or y of the mover itself, as a round of its own. */
PM_HOT bool walk_a_round(pixel_walk *steps, uint32_t slot, int axis, int32_t sign) {
    const shove_result shoved = pm__shove(steps, slot, axis, sign, 0, true);
    return shoved == SHOVE_UNSURE ? pm__walk_step(steps, slot, axis, sign, 0, 0)
                                  : shoved == SHOVE_DONE;
}

/* The same for a plain step up, or with a `sign` of -1 down. */
PM_HOT bool rise_a_round(pixel_walk *steps, uint32_t slot, int32_t sign, int32_t depth) {
    const bool side = is_side_view(steps->world);
    steps->round[upright_axis(side)]++;
    return pm__step_with_riders(steps, slot, upright_axis(side), sign * up_sign(side), 0, depth);
}

#endif
