/* A step in x or y in the reference model: up what can be climbed, into what can be pushed, and
 * down to the ground again. */
#include "reference_step.h"

/* What the ground lets a step do. */
typedef struct {
    int32_t step_height, drop;
    bool on_ramp;
} footing;

/* What a step must get over. */
typedef struct {
    int32_t rise;
    bool too_high;
    ref_feat feat;
} climb;

static footing footing_of(const pm_world *world, const ref_mob *mob) {
    const ref_blockers ground = ref_blockers_of(world, mob, mob->box, PM_DOWN);
    footing feet = {.step_height = ground.count ? HEIGHT_OR_ZERO(mob->def->step_height) : 0};
    for (size_t i = 0; i < ground.count; i++)
        feet.drop = greatest(feet.drop, ground.items[i].steepness);
    feet.on_ramp = feet.drop > 0;
    if (ref_heeds_ground(mob)) feet.drop = greatest(feet.drop, feet.step_height);
    free(ground.items);
    return feet;
}

/* Null unless the blocker is one. A mob's slope is climbed rather than pushed. */
static ref_mob *as_load(const pm_world *world, const ref_blocker *blocker, uint32_t pushes) {
    ref_mob *mob = ref_find(world, blocker->atom.mob);
    return mob->alive && (mob->def->groups & pushes) && !blocker->leads_up ? mob : NULL;
}

static climb climb_ahead(const pm_world *world, const ref_mob *mob, pm_dir dir, uint32_t pushes,
                         int32_t step_height) {
    const ref_blockers ahead = ref_blockers_of(world, mob, mob->box, dir);
    climb way = {.feat = FEAT_UP_A_STEP};
    for (size_t i = 0; i < ahead.count; i++) {
        const ref_blocker *blocker = &ahead.items[i];
        if (as_load(world, blocker, pushes)) continue;
        way.rise = greatest(way.rise, blocker->rise);
        if (blocker->leads_up) {
            way.feat = blocker->atom.mob.slot ? FEAT_UP_A_MOB_RAMP : FEAT_UP_A_TURF_RAMP;
        } else if (blocker->rise > step_height) {
            way.too_high = true;
        }
    }
    free(ahead.items);
    return way;
}

static bool step_vertically(pm_world *world, ref_mob *mob, pm_dir dir, int depth) {
    ref_begin_step(world, dir);
    return ref_step_with_riders(world, mob, dir, depth);
}

/* A pushed mob pushes what its pusher would, as well as what it would itself. */
static void push_loads(pm_world *world, const ref_mob *mob, pm_dir dir, uint32_t pushes,
                       int depth) {
    const ref_blockers ahead = ref_blockers_of(world, mob, mob->box, dir);
    for (size_t i = 0; i < ahead.count; i++) {
        ref_mob *load = as_load(world, &ahead.items[i], pushes);
        if (!load || ref_has_stepped(world, load, dir)) continue;
        if (!ref_walk_step(world, load, dir, pushes, depth + 1)) break;
        ref_count(world, depth ? FEAT_PUSHED_SEVERAL : FEAT_PUSHED, true);
    }
    free(ahead.items);
}

/* Ground that is further down than the drop is left to gravity. */
static void keep_to_ground(pm_world *world, ref_mob *mob, footing feet, int depth) {
    ref_memento before = ref_remember(world);
    int32_t dropped = 0;
    while (dropped < feet.drop && step_vertically(world, mob, PM_DOWN, depth)) dropped++;
    ref_count(world, feet.on_ramp ? FEAT_DOWN_A_RAMP : FEAT_DOWN_A_STEP, dropped > 0);
    ref_keep_if(world, dropped < feet.drop || !ref_is_free(world, mob, mob->box, PM_DOWN), &before);
}

static bool climb_push_and_step(pm_world *world, ref_mob *mob, pm_dir dir, uint32_t pushes,
                                int32_t rise, int depth) {
    if (!rise && !pushes) return ref_step_with_riders(world, mob, dir, depth);
    ref_memento before = ref_remember(world);
    ref_mark_stepped(world, mob, dir); /* so that what it pushes does not carry it too */
    while (rise > 0 && step_vertically(world, mob, PM_UP, depth)) rise--;
    if (!rise) push_loads(world, mob, dir, pushes, depth);
    return ref_keep_if(world, !rise && ref_step_with_riders(world, mob, dir, depth), &before);
}

bool ref_walk_step(pm_world *world, ref_mob *mob, pm_dir dir, uint32_t pushes, int depth) {
    pushes |= mob->def->pushes;
    const bool rising = depth == 0 && world->mover_rises;
    const footing feet = rising || !HEIGHT_OR_ZERO(1) ? (footing){0} : footing_of(world, mob);
    const climb way = climb_ahead(world, mob, dir, pushes, feet.step_height);
    if (way.too_high || depth > LONGEST_CHAIN) return false;

    if (!climb_push_and_step(world, mob, dir, pushes, way.rise, depth)) {
        ref_count(world, FEAT_NO_HEADROOM, way.rise && !ref_is_free(world, mob, mob->box, PM_UP));
        return false;
    }
    ref_count(world, way.feat, way.rise > 0);
    ref_count(world, FEAT_LOAD_CLIMBED, way.rise > 0 && depth > 0);
    if (feet.drop && !way.rise) keep_to_ground(world, mob, feet, depth);
    return true;
}

static void confirm_carriers(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_haul *haul = &world->mobs[slot].haul;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            if (haul->carrying[axis].slot) haul->carriers[axis] = haul->carrying[axis];
            haul->carrying[axis] = (pm_mob){0};
        }
    }
}

bool ref_step(pm_world *world, ref_mob *mover, pm_dir dir) {
    ref_begin_step(world, dir);
    const bool stepped = ref_axis_of(dir) == AXIS_Z ? ref_step_with_riders(world, mover, dir, 0)
                                                    : ref_walk_step(world, mover, dir, 0, 0);
    if (!stepped) return false;
    confirm_carriers(world);
    ref_note_overlaps(world);
    return true;
}
