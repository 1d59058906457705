/* One pixel of a move in the reference model, with the mobs that it carries and pushes. */
#include "reference_world.h"

enum { LONGEST_CHAIN = 64 };

typedef struct {
    pm_world *world;
    int axis;
    int32_t sign;
    pm_dir dir;
    const ref_mob *stuck; /* the rider that last stopped a lift */
} stride;

typedef struct {
    uint32_t *items;
    size_t count;
} slots;

typedef struct {
    triple at;
    ref_haul haul;
} whereabouts;

static whereabouts *remember(const pm_world *world) {
    whereabouts *copy = must_have(calloc(world->last_slot + 1, sizeof *copy));
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        copy[slot] = (whereabouts){world->mobs[slot].box.at, world->mobs[slot].haul};
    }
    return copy;
}

static void take_back(pm_world *world, const whereabouts *copy) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        world->mobs[slot].box.at = copy[slot].at;
        world->mobs[slot].haul = copy[slot].haul;
    }
}

static bool rides(const pm_world *world, const ref_mob *rider, const ref_mob *platform) {
    if (!rider->alive || !ref_is_on_top(&rider->box, &platform->box)) return false;
    if (!rider->def->tracks_contacts && !HEIGHT_OR_ZERO(rider->def->gravity > 0)) return false;
    const ref_atoms ground = ref_blockers(world, rider, &rider->box, PM_DOWN, false);
    bool found = false;
    for (size_t i = 0; i < ground.count; i++) {
        if (ref_same(ground.items[i].mob, platform->handle)) found = true;
    }
    free(ground.items);
    return found;
}

static slots riders_of(const pm_world *world, const ref_mob *platform) {
    slots riders = {0};
    for (uint32_t slot = 1; platform->dense && slot <= world->last_slot; slot++) {
        if (rides(world, &world->mobs[slot], platform)) APPEND(riders, slot);
    }
    return riders;
}

/* What blocks the step, but for the mob's own riders. */
static ref_atoms in_the_way(const stride *step, const ref_mob *mob, bool hits_overlaps) {
    ref_atoms all = ref_blockers(step->world, mob, &mob->box, step->dir, hits_overlaps);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const ref_mob *other = ref_find(step->world, all.items[i].mob);
        if (!rides(step->world, other, mob)) all.items[kept++] = all.items[i];
    }
    all.count = kept;
    return all;
}

static size_t count_in_the_way(const stride *step, const ref_mob *mob, bool hits_overlaps) {
    const ref_atoms blockers = in_the_way(step, mob, hits_overlaps);
    free(blockers.items);
    return blockers.count;
}

static bool has_stepped(const stride *step, const ref_mob *mob) {
    return mob->haul.last_step == step->world->steps;
}

/* A lift must raise whatever it has run into. Otherwise a rider keeps to one platform. */
static bool should_carry(const stride *step, const ref_mob *platform, const ref_mob *rider) {
    if (step->dir == PM_UP) return ref_overlap(&platform->box, &rider->box);
    const pm_mob carrier = rider->haul.carriers[step->axis];
    return !has_stepped(step, rider) && (!carrier.slot || ref_same(carrier, platform->handle));
}

static bool step_with_riders(stride *step, ref_mob *mob, int depth);

/* One rider may be in the way of another, so all are tried until none moves. Those that were
 * carried become slot 0. */
static void carry(stride *step, const ref_mob *platform, slots riders, int depth) {
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < riders.count; i++) {
            ref_mob *rider = &step->world->mobs[riders.items[i]];
            if (!rider->alive || !should_carry(step, platform, rider)) continue;
            if (!step_with_riders(step, rider, depth + 1)) continue;
            rider->haul.carriers[step->axis] = platform->handle;
            riders.items[i] = 0;
            again = true;
        }
    }
}

static bool crushes(stride *step, const ref_mob *platform, slots riders) {
    for (size_t i = 0; i < riders.count; i++) {
        const ref_mob *rider = &step->world->mobs[riders.items[i]];
        if (!rider->alive || !ref_overlap(&platform->box, &rider->box)) continue;
        step->stuck = rider;
        return true;
    }
    return false;
}

static bool step_with_riders(stride *step, ref_mob *mob, int depth) {
    if (depth > LONGEST_CHAIN || count_in_the_way(step, mob, false)) return false;
    const slots riders = riders_of(step->world, mob);
    whereabouts *before = riders.count ? remember(step->world) : NULL;
    mob->box.at.on[step->axis] += step->sign;
    mob->haul.last_step = step->world->steps;
    carry(step, mob, riders, depth);
    const bool stepped = !before || !crushes(step, mob, riders);
    if (!stepped) take_back(step->world, before);
    free(before);
    free(riders.items);
    return stepped;
}

/* A pushed mob pushes what its pusher would, as well as what it would itself. */
static bool push_and_step(stride *step, ref_mob *mob, uint32_t groups, int depth) {
    groups |= mob->def->pushes;
    if (!groups || step->axis == AXIS_Z || depth > LONGEST_CHAIN) {
        return step_with_riders(step, mob, depth);
    }
    const ref_atoms ahead = in_the_way(step, mob, false);
    whereabouts *before = ahead.count ? remember(step->world) : NULL;
    mob->haul.last_step = step->world->steps;
    for (size_t i = 0; i < ahead.count; i++) {
        ref_mob *load = ref_find(step->world, ahead.items[i].mob);
        if (!load->alive || !(load->def->groups & groups) || has_stepped(step, load)) continue;
        if (!push_and_step(step, load, groups, depth + 1)) break;
        load->haul.pushed = true;
    }
    const bool stepped = step_with_riders(step, mob, depth);
    if (!stepped && before) take_back(step->world, before);
    free(before);
    free(ahead.items);
    return stepped;
}

static bool would_give_way(stride *step, pm_atom blocker, uint32_t groups) {
    ref_mob *load = ref_find(step->world, blocker.mob);
    if (!load->alive || !(load->def->groups & groups)) return false;
    whereabouts *before = remember(step->world);
    step->world->steps++;
    const bool gave = push_and_step(step, load, groups, 1);
    take_back(step->world, before);
    free(before);
    return gave;
}

/* A load that could have moved is not bumped, unless that would leave nothing to bump. */
static void excuse_loads(stride *step, const ref_mob *pusher, ref_atoms *blockers) {
    size_t kept = 0;
    for (size_t i = 0; i < blockers->count; i++) {
        const pm_atom blocker = blockers->items[i];
        if (!would_give_way(step, blocker, pusher->def->pushes)) blockers->items[kept++] = blocker;
    }
    if (kept) blockers->count = kept;
}

ref_atoms ref_step(pm_world *world, ref_mob *mob, int axis, int32_t sign) {
    stride step = {world, axis, sign, ref_dir_along(axis, sign), NULL};
    const bool halts = mob->def->response == PM_HALT;
    const bool hit =
        halts && count_in_the_way(&step, mob, true) > count_in_the_way(&step, mob, false);
    world->steps++;
    if (!hit && push_and_step(&step, mob, 0, 0)) return (ref_atoms){0};
    ref_atoms blockers = in_the_way(&step, mob, halts);
    if (axis != AXIS_Z) excuse_loads(&step, mob, &blockers);
    if (step.stuck) {
        const pm_atom rider = {
            .kind = PM_ATOM_MOB, .mob = step.stuck->handle, .type = step.stuck->type};
        APPEND(blockers, rider);
        world->feats.lifts_blocked++;
    }
    return blockers;
}
