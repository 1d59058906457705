/* Finds the mobs that need a turn. */
#include "agenda.h"
#include "alarms.h"
#include "calls.h"
#include "coast_end.h"
#include "error.h"
#include "sleep.h"
#include "turn.h"

/* Drafts the turns from that due mob on, and starts loading those after them. */
PM_HOT void draft_from(const pm_world *world, const due_mobs *due, uint32_t first,
                       turn_draft drafts[DRAFTS]) {
    prefetch_due(world, due, first + DRAFTS, DRAFTS);
    pm__draft_turns(world, due->base, due->offsets + first,
                    (uint32_t)min32((int32_t)(due->count - first), DRAFTS), drafts);
}

/* For mobs in a row that stir, from `slot` to before `end` or the next word. Returns where it got.
 */
static PM_APART uint32_t take_stirring_turns(pm_world *world, uint32_t slot, uint32_t end) {
    const mob_table *mobs = &world->mobs;
    const uint32_t word = slot >> 6;
    end = (uint32_t)min32((int32_t)end, (int32_t)(slot | 63) + 1);
    do {
        if (!PM_RARELY(body_in(world, slot)->bits & MOB_COASTING) ||
            !pm__coast_on(world, slot, NULL))
            pm__take_turn(world, slot);
    } while (++slot < end &&
             ((mobs->awake.tier[0][word] & ~mobs->coasting[word]) >> (slot & 63) & 1));
    return slot;
}

/* A turn can wake or stop any mob, so the next that stirs is looked for after each. */
PM_HOT void take_turns_in_group(pm_world *world, uint32_t group, const due_mobs *due) {
    turn_draft drafts[DRAFTS];
    for (uint32_t from = 0, taken = 0;;) {
        const uint32_t stirring = next_stirring(&world->mobs, group, from);
        const bool is_due = due->offsets[taken] <= stirring;
        const uint32_t offset = is_due ? due->offsets[taken] : stirring, slot = due->base + offset;
        if (offset == GROUP_SLOTS) break;
        if (!is_due) {
            from = take_stirring_turns(world, slot, due->base + due->offsets[taken]) - due->base;
            continue;
        }
        from = offset + 1;
        if (taken % DRAFTS == 0) draft_from(world, due, taken, drafts);
        turn_draft *draft = &drafts[taken++ % DRAFTS];
        if (body_in(world, slot)->bits & MOB_COASTING ? !pm__coast_on(world, slot, draft)
                                                      : offset == stirring)
            pm__take_turn(world, slot);
    }
    world->mobs.agendas[group].due[(uint8_t)world->tick] = 0;
}

PM_HOT void look_at_group(const pm_world *world, uint32_t group, due_mobs *due) {
    find_due_mobs(world, group, due);
    prefetch_due(world, due, 0, DRAFTS);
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
            look_at_group(world, group, &lists[current]);
        } else {
            continue;
        }
        found = waiting & to_come ? top_word * 64 + lowest_bit(waiting & to_come) : BITSET_END;
        if (found != BITSET_END && !has_business(world, found)) found = BITSET_END;
        if (found != BITSET_END) look_at_group(world, found, &lists[current ^ 1]);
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
