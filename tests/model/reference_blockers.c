/* What blocks a plain one-pixel step in the reference model: one that neither climbs nor pushes. */
#include "reference_world.h"

typedef struct {
    const pm_world *world;
    const ref_mob *mob;
    ref_solid before, after;
    pm_dir dir;
    bool from_inside; /* look for what the box is already in, rather than what it runs into */
} step;

static bool meets(const step *taken, const ref_solid *solid) {
    if (taken->from_inside) return ref_is_inside(&taken->before.box, solid);
    return ref_solids_overlap(&taken->after, solid) && !ref_solids_overlap(&taken->before, solid);
}

static bool passes_through(const step *taken, pm_atom other, uint32_t groups) {
    const ref_mob *mob = taken->mob;
    const ref_box *from = &taken->before.box;
    if (groups & mob->def->ignores) return true;
    if (other.kind == PM_ATOM_MOB && ref_same(other.mob, mob->owner)) return true;
    const pm_bump_event event = {mob->handle, other, taken->dir, to_pos(from->at, from->level),
                                 to_vec(mob->vel)};
    return mob->def->can_bump && !mob->def->can_bump(taken->world, &event);
}

static ref_blocker blocker_of(const step *taken, pm_atom atom, const ref_solid *solid) {
    const ref_box *before = &taken->before.box;
    const int32_t feet = before->at.on[AXIS_Z];
    ref_blocker blocker = {.atom = atom, .rise = ref_top_under(solid, &taken->after.box) - feet};
    blocker.apparent_rise = blocker.rise;
    if (solid->ramp) {
        blocker.leads_up = solid->high_side == taken->dir && feet >= ref_top_under(solid, before);
        blocker.steepness = (solid->ramp + ref_slope_length(solid) - 1) / ref_slope_length(solid);
    }
    return blocker;
}

/* Nothing passes through a turf's part below height 0, or sinks further into it. */
static bool meets_bedrock(const step *taken, const ref_solid *column) {
    if (taken->from_inside) return taken->before.box.at.on[AXIS_Z] < 0 && meets(taken, column);
    if (taken->after.box.at.on[AXIS_Z] >= 0) return false;
    return taken->dir == PM_DOWN ? ref_is_inside(&taken->after.box, column) : meets(taken, column);
}

/* Is that side of the tile barred, and is the box's front right at it? */
static bool meets_side(const step *taken, const ref_box *tile, pm_dir side, pm_dir barred) {
    const int axis = ref_axis_of(taken->dir);
    return (side & barred) && !taken->from_inside &&
           ref_side(&taken->before.box, taken->dir) == ref_side(tile, side) &&
           ref_overlap_on(&taken->before.box, tile, !axis);
}

static void add_turf(const step *taken, pm_atom turf, ref_blockers *found) {
    const pm_turf_def *def = &taken->world->turf_defs[turf.turf.id];
    const ref_solid column = ref_column(taken->world, turf.tile);
    const bool bedrock = meets_bedrock(taken, &column);
    const bool solid = bedrock || meets(taken, &column);
    const bool no_entry = meets_side(taken, &column.box, ref_opposite(taken->dir), def->no_entry);
    const bool no_exit = meets_side(taken, &column.box, taken->dir, def->no_exit);
    if (!solid && !no_entry && !no_exit) return;
    const bool passes = passes_through(taken, turf, def->groups);
    if (passes && !bedrock) return;

    ref_blocker blocker = {turf, REF_ENDLESS, REF_ENDLESS, .no_entry = no_entry,
                           .no_exit = no_exit};
    if (solid) blocker = blocker_of(taken, turf, &column);
    if (bedrock) blocker.apparent_rise = least(blocker.rise, -taken->before.box.at.on[AXIS_Z]);
    if (passes) blocker.rise = blocker.apparent_rise;
    APPEND(*found, blocker);
}

static void add_turfs(const step *taken, ref_blockers *found) {
    const pm_world_def *def = &taken->world->def;
    const ref_box *before = &taken->before.box;
    const triple side = {{def->tile_width, def->tile_height, 1}};
    const triple tiles = {{def->width, def->height, 1}};
    triple first;
    triple last;
    for (int axis = 0; axis < AXIS_Z; axis++) {
        const int32_t low = before->at.on[axis] - 1;
        const int32_t high = before->at.on[axis] + before->size.on[axis];
        first.on[axis] = greatest(low, 0) / side.on[axis];
        last.on[axis] = least(high / side.on[axis], tiles.on[axis] - 1);
    }
    for (int32_t y = first.on[AXIS_Y]; y <= last.on[AXIS_Y]; y++) {
        for (int32_t x = first.on[AXIS_X]; x <= last.on[AXIS_X]; x++)
            add_turf(taken, ref_turf_at(taken->world, (pm_tile){x, y, before->level}), found);
    }
}

static void add_mobs(const step *taken, ref_blockers *found) {
    const ref_box *box = taken->from_inside ? &taken->before.box : &taken->after.box;
    for (uint32_t slot = 1; slot <= taken->world->last_slot; slot++) {
        const ref_mob *other = &taken->world->mobs[slot];
        if (!other->dense || !ref_overlap(box, &other->box)) continue;
        if (!other->alive || other == taken->mob) continue;
        const ref_solid solid = ref_solid_of(other, other->box);
        const pm_atom atom = ref_atom_of(other);
        if (meets(taken, &solid) && !passes_through(taken, atom, other->def->groups))
            APPEND(*found, blocker_of(taken, atom, &solid));
    }
}

static ref_blockers search(const pm_world *world, const ref_mob *mob, ref_box from, pm_dir dir,
                           bool from_inside) {
    const step taken = {
        world, mob,        ref_solid_of(mob, from), ref_solid_of(mob, ref_stepped(from, dir)),
        dir,   from_inside};
    ref_blockers found = {0};
    if (!from_inside && !ref_on_map(world, &taken.after.box)) {
        const ref_blocker edge = {
            .atom.kind = PM_ATOM_EDGE, .rise = REF_ENDLESS, .apparent_rise = REF_ENDLESS};
        APPEND(found, edge);
        /* A box meets things with its front alone, but a ramp with its slope too. */
        if (!taken.after.ramp || from.size.on[ref_axis_of(dir)] == 1) return found;
    }
    add_turfs(&taken, &found);
    add_mobs(&taken, &found);
    return found;
}

ref_blockers ref_blockers_of(const pm_world *world, const ref_mob *mob, ref_box from, pm_dir dir) {
    return search(world, mob, from, dir, false);
}

ref_blockers ref_overlapped_by(const pm_world *world, const ref_mob *mob, pm_dir dir) {
    return search(world, mob, mob->box, dir, true);
}

bool ref_is_free(const pm_world *world, const ref_mob *mob, ref_box from, pm_dir dir) {
    const ref_blockers found = ref_blockers_of(world, mob, from, dir);
    free(found.items);
    return !found.count;
}
