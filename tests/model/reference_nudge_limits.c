/* Which steered moves get the corner nudge at all. The manual says that all do, and for a step that
 * is blocked that makes no difference. But turning into a gap costs no step, and a move that would
 * not have been blocked turns only if something else about it is out of the ordinary. Replays of
 * games depend on that, so the model spells it out.
 *
 * One case is left open, and a scenario ends where it would matter: a long move need not notice a
 * ramp that is far from its line. */
#include "reference_step.h"

enum { LONGEST_SHORT_MOVE = 32 };

#ifdef NO_FLAGS
enum { AREA_MARGIN = 32 };
#else
enum { AREA_MARGIN = 31 };
#endif

/* All that the box could cover on the way. */
static ref_box swept(ref_box box, triple pixels) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        box.at.on[axis] += least(pixels.on[axis], 0);
        box.size.on[axis] += abs(pixels.on[axis]);
    }
    return box;
}

/* Is any mob over its way, at a height that its top, its slope or its deck passes? */
static bool may_meet_riders(const pm_world *world, const ref_mob *mob, triple pixels) {
    if (!mob->dense && !mob->def->floor) return false;
    const ref_box way = swept(mob->box, pixels);
    const int32_t top =
        ref_side(&mob->box, mob->dense ? PM_UP : PM_DOWN) + greatest(pixels.on[AXIS_Z], 0);
    const int32_t slope = ref_solid_of(mob, mob->box).ramp;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        const ref_mob *other = &world->mobs[slot];
        if (!other->alive || other == mob || !ref_heeds_ground(other)) continue;
        const int32_t under_top = top - other->box.at.on[AXIS_Z];
        if (under_top >= 0 && under_top <= abs(pixels.on[AXIS_Z]) + slope &&
            !(other->def->ignores & mob->def->groups) && ref_footprints_overlap(&way, &other->box))
            return true;
    }
    return false;
}

static bool is_turf_ramp_in(const pm_world *world, const ref_mob *mob, const ref_box *way) {
    for (int32_t y = 0; y < world->def.height; y++) {
        for (int32_t x = 0; x < world->def.width; x++) {
            const pm_tile tile = {x, y, way->level};
            const ref_solid column = ref_column(world, tile);
            const uint32_t groups = world->turf_defs[ref_turf_at(world, tile).turf.id].groups;
            if (column.ramp && ref_overlap(way, &column.box) &&
                (way->at.on[AXIS_Z] < 0 || !(groups & mob->def->ignores)))
                return true;
        }
    }
    return false;
}

static bool heeds(const ref_mob *mob, const ref_mob *other) {
    return other->alive && other->dense && !(other->def->groups & mob->def->ignores) &&
           !ref_same(other->handle, mob->owner);
}

/* In its way, or right under it. */
static bool may_meet_ramp(const pm_world *world, const ref_mob *mob, triple pixels) {
    const ref_box way = swept(swept(mob->box, pixels), (triple){{0, 0, -1}});
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        const ref_mob *other = &world->mobs[slot];
        if (other != mob && heeds(mob, other) && ref_solid_of(other, other->box).ramp &&
            ref_overlap(&way, &other->box))
            return true;
    }
    return is_turf_ramp_in(world, mob, &way);
}

/* The move as it would go with no nudge and no pushing. */
static ref_walk try_plainly(pm_world *world, ref_mob *mob, triple pixels, triple *end) {
    const pm_mob_def *own = mob->def;
    pm_mob_def gentle = *own;
    gentle.pushes = 0;
    mob->def = &gentle;
    const ref_walk path = ref_try_line(world, mob, pixels, end);
    mob->def = own;
    return path;
}

static bool meets_load(const pm_world *world, const ref_mob *mob, const ref_walk *path) {
    for (size_t i = 0; i < path->bumps.count; i++) {
        const ref_mob *other = ref_find(world, path->bumps.items[i].other.mob);
        if (other->alive && (other->def->groups & mob->def->pushes)) return true;
    }
    return false;
}

/* Is it blocked the way it is steered, by something that it could slide or be eased past? Not if
 * the strip of its front that all those places share is blocked too. */
static bool is_stopped_by_corner(const pm_world *world, const ref_mob *mob, int axis,
                                 pm_dir blocked, triple end) {
    const pm_dir ahead = ref_steered_along(mob, axis);
    if (!(blocked & ahead)) return false;
    const int32_t slid = end.on[!axis] - mob->box.at.on[!axis];
    const int32_t reach = ref_sideways_reach(mob, axis);
    ref_box strip = mob->box;
    strip.at.on[axis] = end.on[axis];
    strip.at.on[!axis] += greatest(slid, 0) + reach;
    strip.size.on[!axis] -= abs(slid) + (2 * reach);
    return strip.size.on[!axis] <= 0 || ref_is_open(world, mob, strip, ahead);
}

static bool is_blocked_so_as_to_nudge(pm_world *world, ref_mob *mob, triple pixels) {
    triple end;
    const ref_walk plain = try_plainly(world, mob, pixels, &end);
    const bool nudged = meets_load(world, mob, &plain) ||
                        is_stopped_by_corner(world, mob, AXIS_X, plain.blocked, end) ||
                        is_stopped_by_corner(world, mob, AXIS_Y, plain.blocked, end);
    free(plain.bumps.items);
    return nudged;
}

/* By their boxes, whatever can_bump would say. */
static bool is_mob_in(const pm_world *world, const ref_mob *mob, const ref_box *way) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        const ref_mob *other = &world->mobs[slot];
        if (other != mob && heeds(mob, other) && ref_overlap(way, &other->box)) return true;
    }
    return false;
}

/* Likewise. A barred way in counts all over its tile, and a way out just beyond its side. */
static bool is_turf_in(const pm_world *world, const ref_mob *mob, const ref_box *way,
                       pm_tile tile) {
    const pm_turf_def *def = &world->turf_defs[ref_turf_at(world, tile).turf.id];
    const ref_box column = ref_column(world, tile).box;
    const bool heeded = !(def->groups & mob->def->ignores);
    if (ref_overlap(way, &column) && (heeded || way->at.on[AXIS_Z] < 0)) return true;
    for (pm_dir side = PM_NORTH; heeded && side <= PM_WEST; side <<= 1) {
        const int axis = ref_axis_of(side);
        ref_box beyond = column;
        beyond.at.on[axis] += side & PM_SOUTHEAST ? column.size.on[axis] : -1;
        beyond.size.on[axis] = 1;
        if ((def->no_exit & side) && ref_footprints_overlap(way, &beyond)) return true;
    }
    return heeded && def->no_entry && ref_footprints_overlap(way, &column);
}

static bool is_zoned(const pm_world *world, const ref_mob *mob) {
    uint32_t sensed = 0;
    for (uint32_t id = 1; id <= world->last_area; id++) {
        const pm_area_def *def = &world->area_defs[id];
        if (def->entered || def->exited) sensed |= def->senses;
    }
    return sensed & mob->def->groups;
}

static bool is_bare_ground(const pm_world *world, pm_tile tile, int32_t z) {
    const pm_turf_def *def = &world->turf_defs[ref_turf_at(world, tile).turf.id];
    const ref_solid column = ref_column(world, tile);
    return column.box.at.on[AXIS_Z] + column.box.size.on[AXIS_Z] == z && !def->stepped_on &&
           !def->stepping_on && !def->stepped_off && !def->entered && !def->exited &&
           def->slip == 0 && def->drag == 0 && def->conveyor_x == 0 && def->conveyor_y == 0;
}

/* Does it meet nothing, over bare ground and well inside one area, as far as it heeds those? */
static bool is_uneventful(const pm_world *world, const ref_mob *mob, triple pixels) {
    const ref_box way = swept(mob->box, pixels);
    if (pixels.on[AXIS_Z] || !ref_on_map(world, &way) || is_mob_in(world, mob, &way) ||
        may_meet_ramp(world, mob, pixels))
        return false;
    const ref_box around = swept(swept(way, (triple){{AREA_MARGIN, AREA_MARGIN}}),
                                 (triple){{-AREA_MARGIN, -AREA_MARGIN}});
    const uint32_t area = ref_area_at(world, ref_centre_tile(world, &mob->box)).area.id;
    for (int32_t y = 0; y < world->def.height; y++) {
        for (int32_t x = 0; x < world->def.width; x++) {
            const pm_tile tile = {x, y, way.level};
            const ref_solid column = ref_column(world, tile);
            if (is_turf_in(world, mob, &way, tile)) return false;
            if (is_zoned(world, mob) && ref_footprints_overlap(&around, &column.box) &&
                ref_area_at(world, tile).area.id != area)
                return false;
            if (!ref_footprints_overlap(&way, &column.box)) continue;
            if (ref_heeds_ground(mob) && !is_bare_ground(world, tile, way.at.on[AXIS_Z]))
                return false;
        }
    }
    return true;
}

ref_nudging ref_nudging_of(pm_world *world, ref_mob *mob, triple pixels) {
    if (may_meet_riders(world, mob, pixels)) return NUDGED;
    if (HEIGHT_OR_ZERO(mob->def->step_height || mob->def->ramp))
        return is_uneventful(world, mob, pixels) ? NOT_NUDGED : NUDGED;
    if (!may_meet_ramp(world, mob, pixels))
        return is_blocked_so_as_to_nudge(world, mob, pixels) ? NUDGED : NOT_NUDGED;
    const int32_t longest =
        greatest(greatest(abs(pixels.on[AXIS_X]), abs(pixels.on[AXIS_Y])), abs(pixels.on[AXIS_Z]));
    return longest > LONGEST_SHORT_MOVE ? NUDGED_OR_NOT : NUDGED;
}
