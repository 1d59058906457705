/* The reference model's mobs: making, reading, changing and finding them. */
#include "reference_world.h"

pm_mob ref_spawn(pm_world *world, pm_mob_type type, pm_pos pos) {
    const pm_mob_def *def = &world->mob_defs[type.id];
    const int32_t depth = HEIGHT_OR_ZERO(def->pdepth);
    const triple size = {{def->pwidth ? def->pwidth : world->def.tile_width,
                          def->pheight ? def->pheight : world->def.tile_height,
                          depth ? depth : world->def.tile_width}};
    const ref_box box = {from_pos(pos), size, pos.level};
    if (!ref_on_map(world, &box)) return (pm_mob){0};

    uint32_t slot = 1;
    while (world->mobs[slot].alive) slot++;
    if (slot > world->last_slot) world->last_slot = slot;
    ref_mob *mob = &world->mobs[slot];
    const pm_mob handle = {slot, mob->handle.generation + 1};
    *mob = (ref_mob){.alive = true,
                     .dense = def->dense,
                     .newborn = true,
                     .box = box,
                     .handle = handle,
                     .type = type,
                     .def = def,
                     .facing = PM_SOUTH};
    world->stats.mobs++;
    ref_disturb(mob);
    ref_disturb_visitors(world, mob);
    ref_settle(world);
    return handle;
}

pm_status ref_destroy(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    ref_disturb_visitors(world, self);
    const pm_destroyed_event event = {mob, self->type, ref_get_box(world, mob), NULL};
    pm_destroyed_hook *destroyed = self->def->destroyed;
    self->alive = false;
    world->stats.mobs--;
    ref_end_contacts(world, mob);
    ref_count(world, FEAT_TOLD_DESTROYED, destroyed != NULL);
    if (destroyed) destroyed(world, &event);
    return PM_OK;
}

bool ref_alive(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->alive;
}

pm_mob ref_next(const pm_world *world, pm_mob after) {
    for (uint32_t slot = after.slot + 1; slot <= world->last_slot; slot++) {
        if (world->mobs[slot].alive) return world->mobs[slot].handle;
    }
    return (pm_mob){0};
}

pm_mob_type ref_get_type(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->type;
}

pm_pos ref_get_pos(const pm_world *world, pm_mob mob) {
    const ref_box *box = &ref_find(world, mob)->box;
    return to_pos(box->at, box->level);
}

pm_box ref_get_box(const pm_world *world, pm_mob mob) {
    return (pm_box){ref_get_pos(world, mob), to_size(ref_find(world, mob)->box.size)};
}

pm_vec ref_get_vel(const pm_world *world, pm_mob mob) {
    return to_vec(ref_find(world, mob)->vel);
}

pm_placement ref_get_placement(const pm_world *world, pm_mob mob) {
    return (pm_placement){ref_get_pos(world, mob), ref_get_vel(world, mob),
                          to_vec(ref_find(world, mob)->carry)};
}

bool ref_is_dense(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->dense;
}

pm_mob ref_get_owner(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->owner;
}

pm_state ref_get_state(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->state;
}

pm_dir ref_get_facing(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->facing;
}

pm_status ref_set_vel(pm_world *world, pm_mob mob, pm_vec vel) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    if (!ref_within_speed_limit(from_vec(vel))) return PM_ERR_RANGE;
    self->vel = from_vec(vel);
    return PM_OK;
}

pm_status ref_set_size(pm_world *world, pm_mob mob, pm_size size) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    ref_box box = self->box;
    box.size = from_size(size);
    if (!box.size.on[AXIS_Z]) box.size.on[AXIS_Z] = self->box.size.on[AXIS_Z];
    if (!ref_on_map(world, &box)) return PM_ERR_RANGE;
    ref_reshape(world, self, box);
    return PM_OK;
}

pm_status ref_set_dense(pm_world *world, pm_mob mob, bool dense) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return PM_ERR_STALE;
    if (self->dense == dense) return PM_OK;
    ref_disturb_visitors(world, self);
    self->dense = dense;
    ref_disturb_visitors(world, self);
    ref_settle(world);
    return PM_OK;
}

pm_status ref_set_owner(pm_world *world, pm_mob mob, pm_mob owner) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive || (owner.slot && !ref_alive(world, owner))) return PM_ERR_STALE;
    if (ref_same(self->owner, owner)) return PM_OK;
    self->owner = owner;
    ref_disturb(self);
    ref_settle(world);
    return PM_OK;
}

size_t ref_find_mobs(const pm_world *world, pm_box box, uint32_t groups, pm_mob *found,
                     size_t capacity) {
    const ref_box region = {from_pos(box.pos), from_size(box.size), box.pos.level};
    size_t count = 0;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        const ref_mob *mob = &world->mobs[slot];
        if (!mob->alive || !(mob->def->groups & groups)) continue;
        if (!ref_footprints_overlap(&mob->box, &region)) continue;
        if (region.size.on[AXIS_Z] && !ref_overlap_on(&mob->box, &region, AXIS_Z)) continue;
        if (count < capacity) found[count] = mob->handle;
        count++;
    }
    return count;
}
