/* Where mobs are kept, and the handles that name them. */
#ifndef PM_CORE_SLOTS_H
#define PM_CORE_SLOTS_H

#include "state.h"

PM_HOT mob_body *body_in(const pm_world *world, uint32_t slot) {
    return world->mobs.bodies + slot;
}

PM_HOT mob_record *record_in(const pm_world *world, uint32_t slot) {
    return world->mobs.records + slot;
}

PM_HOT extent box_of(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    return extent_at(body->pos, body->size);
}

PM_HOT rect footprint_of(const mob_body *body) {
    const extent box = extent_at(body->pos, body->size);
    return footprint(&box);
}

PM_HOT int4 sides_of(const mob_body *body) {
    return both_pairs(load_pair(body->pos), plus(load_pair(body->pos), load_pair(body->size)));
}

PM_HOT int32_t top_of(const mob_body *body) {
    return z_of(body->pos) + z_of(body->size);
}

/* Two roles, so that a walker need not look through a crowd on the floor for who is on its head. */
PM_HOT uint32_t stander_role(int32_t z) {
    return z == 0 ? MOB_STANDS_LOW : MOB_STANDS_HIGH;
}

/* The role that the body has where it is now, if it cares what it stands on. */
PM_HOT uint32_t standing_role(const mob_body *body) {
    return body->bits & (MOB_TRACKS | MOB_FALLS) ? stander_role(z_of(body->pos)) : 0;
}

/* For a change to anything that could block a mob. */
PM_HOT void forget_nearby(pm_world *world) {
    world->nearby.slot = 0;
}

PM_HOT pm_mob handle_in(const pm_world *world, uint32_t slot) {
    return (pm_mob){slot, body_in(world, slot)->generation};
}

/* For a handle that has been alive. */
PM_HOT bool is_still_alive(const pm_world *world, pm_mob mob) {
    const mob_body *body = body_in(world, mob.slot);
    return !PM_RARELY(body->generation != mob.generation) && !PM_RARELY(!(body->bits & MOB_ALIVE));
}

PM_HOT bool is_alive(const pm_world *world, pm_mob mob) {
    return !PM_RARELY(!world || mob.slot >= world->mobs.capacity) && is_still_alive(world, mob);
}

PM_PRIVATE PM_COLD void pm__refuse_handle(pm_world *world, const char *name, pm_mob mob);

PM_HOT bool check_alive(pm_world *world, const char *name, pm_mob mob) {
    if (is_alive(world, mob)) return true;
    pm__refuse_handle(world, name, mob);
    return false;
}

PM_PRIVATE void pm__end_sleep(pm_world *world, uint32_t slot);

/* Gives the mob its next turn. A newborn is woken when the tick ends. */
PM_HOT void wake(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!PM_RARELY(!(body->bits & MOB_AWAKE))) return;
    if (body->bits & MOB_ASLEEP) pm__end_sleep(world, slot);
    body->bits |= MOB_AWAKE;
    world->mobs.awake_count++;
    bitset_add(&world->mobs.awake, slot);
}

/* For a mob that something else has touched or moved. A crowd hears only of mobs that are awake. */
PM_HOT void disturb(pm_world *world, uint32_t slot) {
    if (PM_RARELY(body_in(world, slot)->bits & (MOB_ASLEEP | MOB_IN_CROWD))) wake(world, slot);
}

/* The end of the mob's next turn must set its flags. */
PM_HOT void make_flags_due(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!(body->bits & (HAS_FLAGS ? MOB_TRACKS : 0))) return;
    body->bits |= MOB_FLAGS_DUE;
    wake(world, slot);
}

PM_HOT void rest(pm_world *world, uint32_t slot) {
    body_in(world, slot)->bits &= ~(uint32_t)MOB_AWAKE;
    bitset_remove(&world->mobs.awake, slot);
    world->mobs.awake_count--;
}

/* The lowest free slot, growing the table if there is none; 0 on failure. It is not taken yet. */
PM_PRIVATE_HOT uint32_t pm__free_slot(pm_world *world);

/* Grows the table until it has that slot. */
PM_PRIVATE bool pm__reserve_slots(pm_world *world, uint32_t last);

/* The highest slot that has ever held a mob, or 0. */
PM_PRIVATE uint32_t pm__last_used_slot(const pm_world *world);

/* Empties every set of slots, the vacant ones too, and leaves the bodies and records. */
PM_PRIVATE void pm__clear_slots(pm_world *world);

/* Counts the body that was written there as a mob, with its first turn to come. */
PM_PRIVATE_HOT void pm__take_slot(pm_world *world, uint32_t slot);
PM_PRIVATE_HOT void pm__release_slot(pm_world *world, uint32_t slot);

#endif
