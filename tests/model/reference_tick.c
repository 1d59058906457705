/* The reference model's tick, and the stages of a turn. */
#include "reference_world.h"

#ifndef TWO_DIMENSIONAL
pm_status ref_gravity(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    const int32_t gravity = subpixels_of(self->def->gravity);
    const int32_t given = subpixels_of(self->def->fall_speed);
    const int32_t fall_speed = given ? given : PM_MAX_SPEED * SUBPIXELS;
    if (gravity && !ref_blocked(world, mob, PM_DOWN)) {
        self->vel.on[AXIS_Z] = greatest(self->vel.on[AXIS_Z] - gravity, -fall_speed);
    }
    return PM_OK;
}

pm_status ref_jump(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    const int32_t speed = subpixels_of(self->def->jump_speed);
    if (!speed || !ref_blocked(world, mob, PM_DOWN)) return PM_ERR_STATE;
    self->vel.on[AXIS_Z] = speed;
    ref_count(world, FEAT_JUMPED, true);
    return PM_OK;
}

static bool is_jumping(const pm_world *world, const ref_mob *mob) {
    return mob->def->gravity > 0 &&
           (mob->vel.on[AXIS_Z] > 0 || !ref_blocked(world, mob->handle, PM_DOWN));
}
#endif

pm_status ref_action(pm_world *world, pm_mob mob) {
    const ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    if (!self->def->action) return PM_OK;
    WITH_FLAGS(if (self->def->tracks_contacts) ref_set_flags(world, mob);)
    self->def->action(world, &(pm_mob_event){mob});
    return PM_OK;
}

pm_dir ref_facing_along(triple vec) {
    const int32_t x = vec.on[AXIS_X], y = vec.on[AXIS_Y];
    pm_dir facing = 0;
    if (5 * abs(x) >= 2 * abs(y)) facing |= x > 0 ? PM_EAST : PM_WEST;
    if (5 * abs(y) >= 2 * abs(x)) facing |= y > 0 ? PM_SOUTH : PM_NORTH;
    return facing;
}

pm_status ref_set_state(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    const bool moving = self->vel.on[AXIS_X] || self->vel.on[AXIS_Y];
    if (moving && !self->was_ever_steered) self->facing = ref_facing_along(self->vel);
    self->state = moving ? PM_MOVING : PM_STANDING;
    WITH_HEIGHT(if (is_jumping(world, self)) self->state = PM_JUMPING;)
    return PM_OK;
}

void ref_default_movement(pm_world *world, const pm_mob_event *event) {
    WITH_HEIGHT(ref_gravity(world, event->self);)
    ref_action(world, event->self);
    ref_slow_down(world, event->self);
    ref_accelerate(world, event->self);
    ref_set_state(world, event->self);
    ref_advance(world, event->self);
}

pm_status ref_wake(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    self->flags_due = self->def->tracks_contacts;
    return PM_OK;
}

static void take_turn(pm_world *world, pm_mob mob) {
    pm_mob_hook *movement = ref_find(world, mob)->def->movement;
    ref_keep_stepping(world, mob);
    if (!ref_alive(world, mob)) return;
    (movement ? movement : ref_default_movement)(world, &(pm_mob_event){mob});
    WITH_FLAGS(if (ref_find(world, mob)->flags_due) ref_set_flags(world, mob);)
}

pm_status ref_tick(pm_world *world) {
    world->stats.turns = 0;
    world->ticking = true;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) world->mobs[slot].newborn = false;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        if (!world->mobs[slot].alive || world->mobs[slot].newborn) continue;
        world->stats.turns++;
        take_turn(world, world->mobs[slot].handle);
    }
    world->ticking = false;
    ref_forget_carriers(world);
    world->stats.tick++;
    return PM_OK;
}
