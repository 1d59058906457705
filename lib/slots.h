/* Where mobs are kept, and the handles that name them. */
#ifndef PM_LIB_SLOTS_H
#define PM_LIB_SLOTS_H

#include "state.h"

PM_HOT mob_body *body_in(const pm_world *world, uint32_t slot) {
    return world->mobs.bodies + slot;
}

PM_HOT mob_record *record_in(const pm_world *world, uint32_t slot) {
    return world->mobs.records + slot;
}

PM_HOT pm_mob handle_in(const pm_world *world, uint32_t slot) {
    return (pm_mob){slot, body_in(world, slot)->generation};
}

PM_HOT bool is_alive(const pm_world *world, pm_mob mob) {
    if (PM_RARELY(!world || mob.slot >= world->mobs.capacity)) return false;
    const mob_body *body = body_in(world, mob.slot);
    return body->generation == mob.generation && (body->bits & MOB_ALIVE);
}

PM_COLD void pm__refuse_handle(pm_world *world, const char *name, pm_mob mob);

PM_HOT bool check_alive(pm_world *world, const char *name, pm_mob mob) {
    if (is_alive(world, mob)) return true;
    pm__refuse_handle(world, name, mob);
    return false;
}

PM_HOT void stir(pm_world *world, uint32_t slot) {
    world->mobs.agendas[slot >> AGENDA_SHIFT].stirring |= bit_in_word(slot >> 6);
}

void pm__end_sleep(pm_world *world, uint32_t slot);

/* Gives the mob its next turn. A newborn is woken when the tick ends. */
PM_HOT void wake(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (body->bits & MOB_AWAKE) return;
    if (body->bits & MOB_ASLEEP) pm__end_sleep(world, slot);
    body->bits |= MOB_AWAKE;
    world->mobs.awake_count++;
    bitset_add(&world->mobs.awake, slot);
    stir(world, slot);
}

PM_HOT void rest(pm_world *world, uint32_t slot) {
    body_in(world, slot)->bits &= ~(uint32_t)MOB_AWAKE;
    bitset_remove(&world->mobs.awake, slot);
    world->mobs.awake_count--;
}

/* The lowest free slot, growing the table if there is none; 0 on failure. It is not taken yet. */
uint32_t pm__free_slot(pm_world *world);

/* Grows the table until it has that slot. */
bool pm__reserve_slots(pm_world *world, uint32_t last);

/* The highest slot that has ever held a mob, or 0. */
uint32_t pm__last_used_slot(const pm_world *world);

/* Empties every set of slots, the vacant ones too, and leaves the bodies and records. */
void pm__clear_slots(pm_world *world);

/* Counts the body that was written there as a mob, with its first turn to come. */
void pm__take_slot(pm_world *world, uint32_t slot);
void pm__release_slot(pm_world *world, uint32_t slot);

#endif
