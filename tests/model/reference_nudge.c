/* The corner nudge in the reference model. */
#include "reference_step.h"

pm_dir ref_steered_along(const ref_mob *mob, int axis) {
    return ref_dir_along(axis, mob->tilt.on[axis]);
}

/* Steering is straight if its part along the axis is over twice its part across. */
int32_t ref_sideways_reach(const ref_mob *mob, int axis) {
    return abs(mob->tilt.on[axis]) > 2 * abs(mob->tilt.on[!axis]) ? mob->def->corner_nudge : 0;
}

static bool is_pressing(const pm_world *world, const ref_mob *mob, int axis) {
    const pm_dir steered = ref_steered_along(mob, axis);
    return steered && !ref_is_open(world, mob, mob->box, steered);
}

/* A mob that slides along a wall tries a whole pixel into it, however gently it is steered. */
triple ref_press_on(pm_world *world, const ref_mob *mob, triple move) {
    const triple pixels = ref_whole_pixels(mob, move);
    for (int axis = 0; axis < AXIS_Z; axis++) {
        if (pixels.on[axis] || !pixels.on[!axis] || !is_pressing(world, mob, axis)) continue;
        move.on[axis] = (ref_sign(mob->tilt.on[axis]) * SUBPIXELS) - mob->carry.on[axis];
        ref_count(world, FEAT_PRESSED_ON, true);
    }
    return move;
}

/* A mob that starts level with a gap of just its own width turns in before it slides past. */
void ref_turn_at_start(pm_world *world, ref_mob *mob, triple pixels) {
    const int along = abs(pixels.on[AXIS_X]) > abs(pixels.on[AXIS_Y]) ? AXIS_X : AXIS_Y;
    const pm_dir inward = ref_steered_along(mob, !along);
    if (!inward || !pixels.on[along] || !ref_is_open(world, mob, mob->box, inward)) return;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const pm_dir aside = ref_dir_along(along, sign);
        if (!ref_is_open(world, mob, mob->box, aside)) return;
        if (ref_is_open(world, mob, ref_stepped(mob->box, aside), inward)) return;
    }
    ref_count(world, FEAT_TURNED_AT_START, ref_step(world, mob, inward));
}

/* How many pixels aside the way ahead opens; INT32_MAX if not within reach. */
static int32_t distance_to_opening(const pm_world *world, const ref_mob *mob, pm_dir ahead,
                                   pm_dir aside) {
    ref_box box = mob->box;
    for (int32_t distance = 1; distance <= ref_sideways_reach(mob, ref_axis_of(ahead));
         distance++) {
        if (!ref_is_open(world, mob, box, aside)) break;
        box = ref_stepped(box, aside);
        if (ref_is_open(world, mob, box, ahead)) return distance;
    }
    return INT32_MAX;
}

/* Of two openings as near as each other, it takes the west or north one. */
static bool step_aside(pm_world *world, ref_mob *mob, pm_dir ahead) {
    const int axis = ref_axis_of(ahead);
    if (ahead != ref_steered_along(mob, axis)) return false;
    const pm_dir back = ref_dir_along(!axis, -1);
    const int32_t to_back = distance_to_opening(world, mob, ahead, back);
    const int32_t to_forth = distance_to_opening(world, mob, ahead, ref_opposite(back));
    if (least(to_back, to_forth) == INT32_MAX) return false;

    const ref_blockers corner = ref_blockers_of(world, mob, mob->box, ahead);
    const bool is_mob = corner.count && corner.items[0].atom.kind == PM_ATOM_MOB;
    free(corner.items);
    const bool stepped = ref_step(world, mob, to_forth < to_back ? ref_opposite(back) : back);
    ref_count(world, is_mob ? FEAT_NUDGED_ROUND_MOB : FEAT_NUDGED_ROUND_TURF, stepped);
    return stepped;
}

bool ref_nudged_step(pm_world *world, ref_mob *mob, pm_dir dir) {
    const int across = !ref_axis_of(dir);
    const bool was_pressing = is_pressing(world, mob, across);
    if (!ref_step(world, mob, dir)) return step_aside(world, mob, dir);
    if (was_pressing && !is_pressing(world, mob, across))
        ref_count(world, FEAT_TURNED_INTO_GAP,
                  ref_step(world, mob, ref_steered_along(mob, across)));
    return true;
}
