/* The reference model's pixel walk: the steps of a move, one by one, with no hook but can_bump. */
#include "reference_step.h"

/* Halves go toward zero. */
triple ref_whole_pixels(const ref_mob *mob, triple move) {
    triple pixels;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int32_t sum = mob->carry.on[axis] + move.on[axis];
        pixels.on[axis] = ref_sign(sum) * ((abs(sum) + (SUBPIXELS / 2) - 1) / SUBPIXELS);
    }
    return pixels;
}

/* The k-th of n steps is at time (2k - 1) / 2n; the fractions are compared crosswise. */
static bool steps_sooner(const ref_walk *path, triple pixels, int a, int b) {
    return ((2 * path->taken.on[a]) + 1) * abs(pixels.on[b]) <
           ((2 * path->taken.on[b]) + 1) * abs(pixels.on[a]);
}

/* 0 when no axis has a step left. */
static pm_dir next_step(const ref_walk *path, triple pixels) {
    pm_dir next = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const pm_dir dir = ref_dir_along(axis, pixels.on[axis]);
        if (path->taken.on[axis] == abs(pixels.on[axis]) || (path->blocked & dir)) continue;
        if (!next || steps_sooner(path, pixels, axis, ref_axis_of(next))) next = dir;
    }
    return next;
}

static bool take_step(pm_world *world, ref_mob *mob, pm_dir dir, bool nudged) {
    world->stuck_rider = NULL;
    if (ref_halts_inside(world, mob, dir)) return false;
    return (nudged && ref_axis_of(dir) != AXIS_Z ? ref_nudged_step : ref_step)(world, mob, dir);
}

static void note_bumps(pm_world *world, const ref_mob *mob, pm_dir dir, ref_walk *path) {
    const ref_blockers bumped = ref_bumped_by(world, mob, dir);
    for (size_t i = 0; i < bumped.count; i++) {
        const pm_bump_event bump = {mob->handle, bumped.items[i].atom, dir,
                                    to_pos(mob->box.at, mob->box.level), to_vec(mob->vel)};
        APPEND(path->bumps, bump);
    }
    free(bumped.items);
}

ref_walk ref_walk_line(pm_world *world, ref_mob *mob, triple pixels, bool nudged) {
    ref_walk path = {0};
    world->mover_rises = pixels.on[AXIS_Z] > 0;
    if (nudged) ref_turn_at_start(world, mob, pixels);
    for (pm_dir dir = next_step(&path, pixels); dir; dir = next_step(&path, pixels)) {
        if (take_step(world, mob, dir, nudged)) {
            path.taken.on[ref_axis_of(dir)]++;
            continue;
        }
        note_bumps(world, mob, dir, &path);
        path.blocked |= dir;
        if (mob->def->response == PM_HALT) break;
    }
    return path;
}

/* All that the nudge can do to a move that it does not have to rescue. */
static uint64_t turns_into_gaps(const pm_world *world) {
    return world->feats.of[FEAT_TURNED_INTO_GAP] + world->feats.of[FEAT_TURNED_AT_START];
}

ref_walk ref_walk_steered(pm_world *world, ref_mob *mob, triple pixels) {
    const ref_nudging nudging = ref_nudging_of(world, mob, pixels);
    const uint64_t turns = turns_into_gaps(world);
    const ref_walk path = ref_walk_line(world, mob, pixels, nudging != NOT_NUDGED);
    if (nudging == NUDGED_OR_NOT && turns_into_gaps(world) != turns) world->undecided = true;
    return path;
}

ref_walk ref_try_line(pm_world *world, ref_mob *mob, triple pixels, triple *end) {
    ref_memento before = ref_remember(world);
    const ref_walk path = ref_walk_line(world, mob, pixels, false);
    *end = mob->box.at;
    ref_keep_if(world, false, &before);
    world->overlaps.count = 0;
    return path;
}
