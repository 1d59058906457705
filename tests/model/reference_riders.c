/* A plain step in the reference model, with the mobs that ride on the one that takes it. */
#include "reference_step.h"

typedef struct {
    uint32_t *items;
    size_t count;
} slots;

ref_memento ref_remember(const pm_world *world) {
    const ref_memento copy = {must_have(calloc(world->last_slot + 1, sizeof *copy.mobs)),
                              world->feats};
    for (uint32_t slot = 1; slot <= world->last_slot; slot++)
        copy.mobs[slot] = (ref_whereabouts){world->mobs[slot].box.at, world->mobs[slot].haul};
    return copy;
}

bool ref_keep_if(pm_world *world, bool keep, ref_memento *copy) {
    for (uint32_t slot = 1; !keep && slot <= world->last_slot; slot++) {
        world->mobs[slot].box.at = copy->mobs[slot].at;
        world->mobs[slot].haul = copy->mobs[slot].haul;
    }
    if (!keep) world->feats = copy->feats;
    free(copy->mobs);
    return keep;
}

bool ref_rides(const pm_world *world, const ref_mob *rider, const ref_mob *platform) {
    if (!ref_rests_on(rider, platform) || !ref_heeds_ground(rider)) return false;
    const ref_blockers ground = ref_underfoot(world, rider);
    bool found = false;
    for (size_t i = 0; i < ground.count; i++) {
        if (ref_same(ground.items[i].atom.mob, platform->handle)) found = true;
    }
    free(ground.items);
    return found;
}

/* A raft carries only in x and y. */
static bool takes_along(const pm_world *world, const ref_mob *platform, const ref_mob *rider,
                        pm_dir dir) {
    return (platform->dense || ref_axis_of(dir) != AXIS_Z) && ref_rides(world, rider, platform);
}

static bool only_riders_block(const pm_world *world, const ref_mob *mob, pm_dir dir) {
    const ref_blockers ahead = ref_blockers_of(world, mob, mob->box, dir);
    bool only = true;
    for (size_t i = 0; i < ahead.count; i++) {
        if (!takes_along(world, mob, ref_find(world, ahead.items[i].atom.mob), dir)) only = false;
    }
    free(ahead.items);
    return only;
}

static bool presses(const ref_mob *platform, const ref_mob *rider) {
    const ref_solid lower = ref_solid_of(platform, platform->box);
    const ref_solid upper = ref_solid_of(rider, rider->box);
    return platform->dense && ref_solids_overlap(&lower, &upper);
}

/* A lift must raise whatever it has run into. Otherwise a rider keeps to one platform. */
static bool should_carry(pm_world *world, const ref_mob *platform, const ref_mob *rider,
                         pm_dir dir) {
    if (dir == PM_UP) return presses(platform, rider);
    if (ref_has_stepped(world, rider, dir)) return false;
    const pm_mob carrier = rider->haul.carriers[ref_axis_of(dir)];
    const bool taken = carrier.slot && !ref_same(carrier, platform->handle);
    ref_count(world, FEAT_RIDER_KEPT_TO_ONE_PLATFORM, taken);
    return !taken;
}

/* One rider may be in the way of another, so all are tried until none moves. Those that were
 * carried become slot 0. */
static void carry(pm_world *world, const ref_mob *platform, slots riders, pm_dir dir, int depth) {
    const int axis = ref_axis_of(dir);
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < riders.count; i++) {
            ref_mob *rider = &world->mobs[riders.items[i]];
            if (!rider->alive || !should_carry(world, platform, rider, dir)) continue;
            if (!ref_step_with_riders(world, rider, dir, depth + 1)) {
                ref_count(world, FEAT_RIDER_LEFT_BEHIND, true);
                continue;
            }
            ref_count(world, FEAT_CARRIED_BY_RAFT, !platform->dense);
            ref_count(world, FEAT_CARRIED_SIDEWAYS, platform->dense && axis != AXIS_Z);
            ref_count(world, FEAT_CARRIED_UP, dir == PM_UP);
            ref_count(world, FEAT_CARRIED_DOWN, dir == PM_DOWN);
            ref_count(world, FEAT_CARRIED_AT_SECOND_HAND, depth > 0);
            rider->haul.carrying[axis] = platform->handle;
            riders.items[i] = 0;
            again = true;
        }
    }
}

static bool crushes(pm_world *world, const ref_mob *platform, slots riders) {
    for (size_t i = 0; i < riders.count; i++) {
        const ref_mob *rider = &world->mobs[riders.items[i]];
        if (!rider->alive || !presses(platform, rider)) continue;
        world->stuck_rider = rider;
        return true;
    }
    return false;
}

static void shift(const pm_world *world, ref_mob *mob, pm_dir dir) {
    mob->box = ref_stepped(mob->box, dir);
    ref_mark_stepped(world, mob, dir);
}

bool ref_step_with_riders(pm_world *world, ref_mob *mob, pm_dir dir, int depth) {
    if (depth > LONGEST_CHAIN || !only_riders_block(world, mob, dir)) return false;
    slots riders = {0};
    for (uint32_t slot = 1; (mob->dense || mob->def->floor) && slot <= world->last_slot; slot++) {
        if (takes_along(world, mob, &world->mobs[slot], dir)) APPEND(riders, slot);
    }
    if (!riders.count) {
        shift(world, mob, dir);
        return true;
    }
    ref_memento before = ref_remember(world);
    shift(world, mob, dir);
    carry(world, mob, riders, dir, depth);
    const bool stepped = ref_keep_if(world, !crushes(world, mob, riders), &before);
    free(riders.items);
    return stepped;
}
