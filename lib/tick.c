/* Finds the mobs that need a turn. */
#include "agenda.h"
#include "alarms.h"
#include "calls.h"
#include "error.h"
#include "flight.h"
#include "sleep.h"
#include "turn.h"

/* A turn can wake or stop any mob, so the words are read again after each. */
PM_HOT void take_turns(pm_world *world, uint32_t word, due_mobs *coasters) {
    const mob_table *mobs = &world->mobs;
    const uint64_t due = due_in_word(coasters, word & 63);
    uint64_t to_come = UINT64_MAX, waiting;
    while ((waiting = mobs->awake.tier[0][word] & (due | ~mobs->coasting[word]) & to_come) != 0) {
        const uint32_t bit = lowest_bit(waiting), slot = word * 64 + bit;
        to_come = ~UINT64_C(1) << bit;
        if (due >> bit & 1) look_ahead(world, coasters);
        if (!(mobs->coasting[word] >> bit & 1) || !pm__fly_on(world, slot))
            pm__take_turn(world, slot);
    }
    if (!(mobs->awake.tier[0][word] & ~mobs->coasting[word]))
        mobs->agendas[word >> 6].stirring &= ~bit_in_word(word);
}

/* The same for a group of 64 words. */
PM_HOT void take_turns_in_group(pm_world *world, uint32_t group, due_mobs *coasters) {
    uint64_t to_come = UINT64_MAX, waiting;
    start_looking_ahead(world, coasters);
    while ((waiting = (world->mobs.agendas[group].stirring | coasters->words) & to_come) != 0) {
        to_come = ~UINT64_C(1) << lowest_bit(waiting);
        take_turns(world, group * 64 + lowest_bit(waiting), coasters);
    }
    world->mobs.agendas[group].due[(uint8_t)world->tick] = 0;
}

PM_HOT bool has_business(const pm_world *world, uint32_t group) {
    const agenda *plan = &world->mobs.agendas[group];
    return plan->stirring | plan->due[(uint8_t)world->tick];
}

/* And for 64 groups. The next one's due mobs are found early, so that they load meanwhile. */
static PM_APART void take_turns_in_groups(pm_world *world, uint32_t top_word) {
    due_mobs lists[2];
    uint32_t found = BITSET_END, current = 0; /* the group that the other list is for */
    uint64_t to_come = UINT64_MAX, waiting;
    while ((waiting = world->mobs.awake.tier[2][top_word] & to_come) != 0) {
        const uint32_t group = top_word * 64 + lowest_bit(waiting);
        to_come = ~UINT64_C(1) << lowest_bit(waiting);
        if (found != BITSET_END && group == found) {
            current ^= 1;
        } else if (has_business(world, group)) {
            find_due_mobs(world, group, &lists[current]);
        } else {
            continue;
        }
        found = waiting & to_come ? top_word * 64 + lowest_bit(waiting & to_come) : BITSET_END;
        if (found != BITSET_END && !has_business(world, found)) found = BITSET_END;
        if (found != BITSET_END) find_due_mobs(world, found, &lists[current ^ 1]);
        take_turns_in_group(world, group, &lists[current]);
    }
}

static void wake_newborn(pm_world *world) {
    bitset *newborn = &world->mobs.newborn;
    world->mobs.has_newborn = false;
    for (uint32_t slot = 0; (slot = pm__bitset_next(newborn, slot)) != BITSET_END;) {
        bitset_remove(newborn, slot);
        bitset_add(&world->mobs.awake, slot);
        stir(world, slot);
    }
}

pm_status pm_tick(pm_world *world) {
    if (!world || !pm__check_outside_hooks(world, "pm_tick")) return failure(world);
    world->ticking = true;
    world->tick_starved = false;
    world->turns = world->coasters;
    if (world->alarms.count) pm__ring_alarms(world);
    if (world->sleep.count) pm__wake_sleepers(world);
    for (uint32_t word = 0; word << (AGENDA_SHIFT + 6) < world->mobs.capacity; word++)
        take_turns_in_groups(world, word);
    world->ticking = false;
    world->cursor = 0;
    world->tick++;
    world->last_turns = world->turns;
    if (world->mobs.has_newborn) wake_newborn(world);
    if (!world->tick_starved) return PM_OK;
    return pm__fail(world, PM_ERR_MEMORY, "out of memory: the tick skipped a mob's move");
}
