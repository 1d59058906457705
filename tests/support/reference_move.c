/* The reference model's pixel walk, and its set_pos. */
#include "reference_world.h"

#include <string.h>

typedef struct {
    ref_box box;
    triple whole; /* pixels to go, signed */
    triple taken; /* steps so far */
    pm_dir blocked;
    struct {
        pm_bump_event *items;
        size_t count;
    } bumps;
} walk;

static pm_dir dir_along(int axis, int32_t amount) {
    static const pm_dir dirs[AXIS_COUNT][2] = {
        {PM_WEST, PM_EAST}, {PM_NORTH, PM_SOUTH}, {PM_DOWN, PM_UP}};
    return amount ? dirs[axis][amount > 0] : 0;
}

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
        if (path->blocked & dir_along(axis, path->whole.on[axis])) continue;
        if (next == AXIS_COUNT || steps_sooner(path, axis, next)) next = axis;
    }
    return next;
}

static void try_step(const pm_world *world, const ref_mob *mob, walk *path, int axis) {
    const pm_dir dir = dir_along(axis, path->whole.on[axis]);
    const ref_atoms blockers =
        ref_blockers(world, mob, &path->box, dir, mob->def->response == PM_HALT);
    for (size_t i = 0; i < blockers.count; i++) {
        const pm_bump_event bump = {mob->handle, blockers.items[i], dir,
                                    to_pos(path->box.at, path->box.level), to_vec(mob->vel)};
        APPEND(path->bumps, bump);
    }
    free(blockers.items);
    if (blockers.count) {
        path->blocked |= dir;
    } else {
        path->box.at.on[axis] += path->whole.on[axis] > 0 ? 1 : -1;
        path->taken.on[axis]++;
    }
}

static void respond(ref_mob *mob, const walk *path) {
    if (path->blocked && mob->def->response == PM_HALT) mob->vel = mob->carry = (triple){{0}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (path->blocked & dir_along(axis, path->whole.on[axis])) mob->carry.on[axis] = 0;
        int32_t *speed = &mob->vel.on[axis];
        if (!(path->blocked & dir_along(axis, *speed))) continue;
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

pm_move_result ref_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    ref_mob *self = ref_find(world, mob);
    const triple amount = from_vec(move);
    if (!self->alive) return (pm_move_result){.status = PM_ERR_STALE};
    if (!ref_within_speed_limit(amount)) return (pm_move_result){.status = PM_ERR_RANGE};

    walk path = {.box = self->box};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int32_t sum = self->carry.on[axis] + amount.on[axis];
        path.whole.on[axis] = nearest_pixel(sum);
        self->carry.on[axis] = sum - (path.whole.on[axis] * SUBPIXELS);
    }
    for (int axis = next_axis(&path); axis != AXIS_COUNT; axis = next_axis(&path)) {
        try_step(world, self, &path, axis);
        if (path.blocked && self->def->response == PM_HALT) break;
    }
    const bool moved = memcmp(&path.box, &self->box, sizeof path.box) != 0;
    const uint32_t placements = self->placements;
    respond(self, &path);
    ref_reshape(world, self, path.box);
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
