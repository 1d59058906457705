/* Finds the mobs that need a turn. */
#include "alarms.h"
#include "calls.h"
#include "error.h"
#include "flight.h"
#include "index.h"
#include "sleep.h"
#include "turn.h"
#include "vector.h"

/* Fast path: one vector comparison finds which of 64 mobs have come to the end of their coast. The
 * others have had their turn as soon as the cursor passes them. */
PM_HOT uint64_t due_in_word(const pm_world *world, uint32_t word) {
    const mob_table *mobs = &world->mobs;
    return equal_bytes(mobs->due + (size_t)word * 64, (uint8_t)world->tick) & mobs->coasting[word];
}

/* Starts loading what the due mobs will read, so that their cache misses overlap. */
PM_HOT void prefetch_bodies(const pm_world *world, uint32_t word, uint64_t due) {
    for (; due; due &= due - 1) PM_PREFETCH(body_in(world, word * 64 + lowest_bit(due)));
}

PM_HOT void prefetch_surroundings(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    if (!world->index.dense) return;
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const uint32_t beside = body->room.lo[X] >> (grid->shift - 1) & 1 ? 1 : UINT32_MAX;
    const uint32_t under = body->room.lo[Y] >> (grid->shift - 1) & 1 ? grid->pitch : -grid->pitch;
    EACH_OF(i, 4) {
        const uint32_t cell =
            (body->home + (i & 1 ? beside : 0) + (i & 2 ? under : 0)) & grid->mask;
        PM_PREFETCH(grid->cells + (cell < grid->size ? cell : 0));
    }
    PM_PREFETCH(&record_in(world, slot)->hint);
}

/* A turn can wake or stop any mob, so the words are read again after each. */
PM_HOT void take_turns(pm_world *world, uint32_t word, uint64_t due) {
    const mob_table *mobs = &world->mobs;
    uint64_t to_come = UINT64_MAX, waiting;
    while ((waiting = mobs->awake.tier[0][word] & (due | ~mobs->coasting[word]) & to_come) != 0) {
        const uint32_t bit = lowest_bit(waiting), slot = word * 64 + bit;
        to_come = ~UINT64_C(1) << bit;
        if (waiting & to_come)
            prefetch_surroundings(world, word * 64 + lowest_bit(waiting & to_come));
        if (!(mobs->coasting[word] >> bit & 1) || !pm__fly_on(world, slot))
            pm__take_turn(world, slot);
    }
    if (!(mobs->awake.tier[0][word] & ~mobs->coasting[word])) {
        mobs->agendas[word >> 6].stirring &= ~bit_in_word(word);
    }
}

PM_HOT uint64_t words_to_visit(const pm_world *world, uint32_t group) {
    const agenda *plan = &world->mobs.agendas[group];
    return plan->stirring | plan->due[(uint8_t)world->tick];
}

/* The same for 64 words, looking one word ahead. No coast can come to end in this tick. */
static void take_turns_in_words(pm_world *world, uint32_t group) {
    uint64_t to_come = UINT64_MAX, waiting, due_ahead = 0;
    uint32_t ahead = BITSET_END;
    while ((waiting = words_to_visit(world, group) & to_come) != 0) {
        const uint32_t word = group * 64 + lowest_bit(waiting);
        const uint64_t due = word == ahead ? due_ahead : due_in_word(world, word);
        to_come = ~UINT64_C(1) << (word & 63);
        if (waiting & to_come) {
            ahead = group * 64 + lowest_bit(waiting & to_come);
            due_ahead = due_in_word(world, ahead);
            prefetch_bodies(world, ahead, due_ahead);
        }
        take_turns(world, word, due);
    }
    world->mobs.agendas[group].due[(uint8_t)world->tick] = 0;
}

static void wake_newborn(pm_world *world) {
    bitset *newborn = &world->mobs.newborn;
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
    for (uint32_t slot = 0; (slot = pm__bitset_next(&world->mobs.awake, slot)) != BITSET_END;) {
        take_turns_in_words(world, slot >> AGENDA_SHIFT);
        slot = ((slot >> AGENDA_SHIFT) + 1) << AGENDA_SHIFT;
    }
    world->ticking = false;
    world->cursor = 0;
    world->tick++;
    world->last_turns = world->turns;
    wake_newborn(world);
    if (!world->tick_starved) return PM_OK;
    return pm__fail(world, PM_ERR_MEMORY, "out of memory: the tick skipped a mob's move");
}
