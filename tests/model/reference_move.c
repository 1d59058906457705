/* The reference model's moves, from the carry to the hooks, and its set_pos. */
#include "reference_step.h"

#include <string.h>

static void respond(ref_mob *mob, triple pixels, pm_dir blocked) {
    if (blocked && mob->def->response == PM_HALT) mob->vel = mob->carry = (triple){{0}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (blocked & ref_dir_along(axis, pixels.on[axis])) mob->carry.on[axis] = 0;
        int32_t *speed = &mob->vel.on[axis];
        if (!(blocked & ref_dir_along(axis, *speed))) continue;
        if (mob->def->response == PM_SLIDE) *speed = 0;
        if (mob->def->response == PM_BOUNCE) *speed = -*speed;
    }
}

static void tell_bumps(pm_world *world, const ref_walk *path, uint32_t placements) {
    for (size_t i = 0; i < path->bumps.count; i++) {
        const ref_mob *mob = ref_find(world, path->bumps.items[i].self);
        if (!mob->alive || mob->placements != placements) return;
        ref_tell_bump(world, &path->bumps.items[i]);
    }
}

void ref_forget_carriers(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++)
        world->mobs[slot].haul = (ref_haul){0};
}

static bool has_moved(const ref_mob *mob) {
    return memcmp(&mob->start, &mob->box.at, sizeof mob->start) != 0;
}

/* Only the end of the move counts, for every mob that it took along. */
static void commit(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        if (!has_moved(mob)) continue;
        ref_mob before = *mob;
        before.box.at = mob->start;
        ref_disturb_visitors(world, &before);
        ref_disturb_visitors(world, mob);
        ref_disturb(mob);
    }
    if (!world->ticking) ref_forget_carriers(world);
    ref_settle(world);
}

pm_move_result ref_move_by(pm_world *world, ref_mob *mob, triple move, bool steered) {
    if (steered) move = ref_press_on(world, mob, move);
    const triple pixels = ref_whole_pixels(mob, move);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        mob->carry.on[axis] += move.on[axis] - (pixels.on[axis] * SUBPIXELS);
    if (!pixels.on[AXIS_X] && !pixels.on[AXIS_Y] && !pixels.on[AXIS_Z])
        return (pm_move_result){.status = PM_OK};

    for (uint32_t slot = 1; slot <= world->last_slot; slot++)
        world->mobs[slot].start = world->mobs[slot].box.at;
    const ref_walk path =
        steered ? ref_walk_steered(world, mob, pixels) : ref_walk_line(world, mob, pixels, false);
    const bool moved = has_moved(mob);
    const uint32_t placements = mob->placements;
    respond(mob, pixels, path.blocked);
    commit(world);
    tell_bumps(world, &path, placements);
    free(path.bumps.items);
    return (pm_move_result){PM_OK, moved, path.blocked};
}

pm_move_result ref_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return (pm_move_result){.status = PM_ERR_STALE};
    if (!ref_within_speed_limit(from_vec(move))) return (pm_move_result){.status = PM_ERR_RANGE};
    return ref_move_by(world, self, from_vec(move), false);
}

/* The model names no rules. */
pm_trial ref_try_move(pm_world *world, pm_mob mob, pm_vec move, pm_block *blocks, size_t capacity) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return (pm_trial){.status = PM_ERR_STALE};
    if (!ref_within_speed_limit(from_vec(move))) return (pm_trial){.status = PM_ERR_RANGE};
    triple end;
    const ref_walk path = ref_try_line(world, self, ref_whole_pixels(self, from_vec(move)), &end);
    for (size_t i = 0; i < path.bumps.count && i < capacity; i++) {
        const pm_bump_event *bump = &path.bumps.items[i];
        blocks[i] = (pm_block){.other = bump->other, .dir = bump->dir, .at = bump->at};
    }
    free(path.bumps.items);
    ref_count(world, FEAT_TRIAL_BLOCKED, path.blocked != 0);
    return (pm_trial){PM_OK, to_pos(end, self->box.level), path.blocked, path.bumps.count};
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
