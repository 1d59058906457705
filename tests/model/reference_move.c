/* The reference model's pixel walk, and its set_pos. */
#include "reference_world.h"

#include <string.h>

typedef struct {
    triple whole; /* pixels to go, signed */
    triple taken; /* steps so far */
    pm_dir blocked;
    struct {
        pm_bump_event *items;
        size_t count;
    } bumps;
} walk;

/* Halves go toward zero. */
static int32_t nearest_pixel(int32_t subpixels) {
    const int32_t pixels = (abs(subpixels) + (SUBPIXELS / 2) - 1) / SUBPIXELS;
    return subpixels < 0 ? -pixels : pixels;
}

/* The k-th of n steps is at time (2k - 1) / 2n; the fractions are compared crosswise. */
static bool steps_sooner(const walk *path, int a, int b) {
    return ((2 * path->taken.on[a]) + 1) * abs(path->whole.on[b]) <
           ((2 * path->taken.on[b]) + 1) * abs(path->whole.on[a]);
}

/* AXIS_COUNT when no axis has a step left. */
static int next_axis(const walk *path) {
    int next = AXIS_COUNT;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (path->taken.on[axis] == abs(path->whole.on[axis])) continue;
        if (path->blocked & ref_dir_along(axis, path->whole.on[axis])) continue;
        if (next == AXIS_COUNT || steps_sooner(path, axis, next)) next = axis;
    }
    return next;
}

static void try_step(pm_world *world, ref_mob *mob, walk *path, int axis) {
    const pm_dir dir = ref_dir_along(axis, path->whole.on[axis]);
    const ref_atoms blockers = ref_step(world, mob, axis, path->whole.on[axis] > 0 ? 1 : -1);
    for (size_t i = 0; i < blockers.count; i++) {
        const pm_bump_event bump = {mob->handle, blockers.items[i], dir,
                                    to_pos(mob->box.at, mob->box.level), to_vec(mob->vel)};
        APPEND(path->bumps, bump);
    }
    free(blockers.items);
    if (blockers.count) {
        path->blocked |= dir;
    } else {
        path->taken.on[axis]++;
    }
}

static void respond(ref_mob *mob, const walk *path) {
    if (path->blocked && mob->def->response == PM_HALT) mob->vel = mob->carry = (triple){{0}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (path->blocked & ref_dir_along(axis, path->whole.on[axis])) mob->carry.on[axis] = 0;
        int32_t *speed = &mob->vel.on[axis];
        if (!(path->blocked & ref_dir_along(axis, *speed))) continue;
        if (mob->def->response == PM_SLIDE) *speed = 0;
        if (mob->def->response == PM_BOUNCE) *speed = -*speed;
    }
}

static bool still_there(const pm_world *world, pm_atom atom) {
    if (atom.kind == PM_ATOM_MOB) return ref_alive(world, atom.mob);
    if (atom.kind == PM_ATOM_TURF) return ref_turf_at(world, atom.tile).turf.id == atom.turf.id;
    return true;
}

static void tell_bumps(pm_world *world, const walk *path, uint32_t placements) {
    for (size_t i = 0; i < path->bumps.count; i++) {
        const pm_bump_event *bump = &path->bumps.items[i];
        const ref_mob *mob = ref_find(world, bump->self);
        if (!mob->alive || mob->placements != placements || !mob->def->bump) return;
        if (still_there(world, bump->other)) mob->def->bump(world, bump);
    }
}

void ref_forget_carriers(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++)
        world->mobs[slot].haul = (ref_haul){0};
}

static void mark_starts(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        world->mobs[slot].start = world->mobs[slot].box.at;
        world->mobs[slot].haul.pushed = false;
    }
}

static bool has_moved(const ref_mob *mob) {
    return memcmp(&mob->start, &mob->box.at, sizeof mob->start) != 0;
}

static void count_feats(pm_world *world, const ref_mob *mover) {
    uint32_t pushed = 0;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        const ref_mob *mob = &world->mobs[slot];
        if (mob == mover || !has_moved(mob)) continue;
        const int32_t rise = mob->box.at.on[AXIS_Z] - mob->start.on[AXIS_Z];
        pushed += mob->haul.pushed;
        world->feats.carried_sideways += !rise && !mob->haul.pushed;
        world->feats.carried_up += rise > 0;
        world->feats.carried_down += rise < 0;
    }
    world->feats.pushed += pushed > 0;
    world->feats.pushed_several += pushed > 1;
}

/* Only the end of the move counts, for every mob that it took along. */
static void commit(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        if (!has_moved(mob)) continue;
        ref_mob before = *mob;
        before.box.at = mob->start;
        ref_disturb_riders(world, &before);
        ref_disturb_riders(world, mob);
        ref_disturb(mob);
    }
    if (!world->ticking) ref_forget_carriers(world);
    ref_settle(world);
}

pm_move_result ref_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    ref_mob *self = ref_find(world, mob);
    const triple amount = from_vec(move);
    if (!self->alive) return (pm_move_result){.status = PM_ERR_STALE};
    if (!ref_within_speed_limit(amount)) return (pm_move_result){.status = PM_ERR_RANGE};

    walk path = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int32_t sum = self->carry.on[axis] + amount.on[axis];
        path.whole.on[axis] = nearest_pixel(sum);
        self->carry.on[axis] = sum - (path.whole.on[axis] * SUBPIXELS);
    }
    if (next_axis(&path) == AXIS_COUNT) return (pm_move_result){.status = PM_OK};
    mark_starts(world);
    for (int axis = next_axis(&path); axis != AXIS_COUNT; axis = next_axis(&path)) {
        try_step(world, self, &path, axis);
        if (path.blocked && self->def->response == PM_HALT) break;
    }
    const bool moved = has_moved(self);
    const uint32_t placements = self->placements;
    respond(self, &path);
    count_feats(world, self);
    commit(world);
    tell_bumps(world, &path, placements);
    free(path.bumps.items);
    return (pm_move_result){PM_OK, moved, path.blocked};
}

pm_status ref_set_pos(pm_world *world, pm_mob mob, pm_pos pos) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    const ref_box box = {from_pos(pos), self->box.size, pos.level};
    if (!ref_on_map(world, &box)) return PM_ERR_RANGE;
    self->carry = (triple){{0}};
    if (memcmp(&box, &self->box, sizeof box) != 0) self->placements++;
    ref_reshape(world, self, box);
    return PM_OK;
}
