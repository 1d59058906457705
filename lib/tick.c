#include "calls.h"
#include "contacts.h"
#include "error.h"
#include "flight.h"
#include "height.h"
#include "move.h"
#include "steering.h"
#include "vector.h"

/* ---- The stages ---- */

PM_HOT void set_state(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    body->bits = posed_bits(body);
    show_jumping(world, slot);
}

PM_HOT void act(pm_world *world, pm_mob mob, pm_mob_hook *action) {
    set_flags_if(world, mob.slot, MOB_TRACKS);
    call_mob_hook(world, action, mob);
}

/* A hook cannot start a mob coasting, so it is enough that the mob is not coasting at the start. */
PM_HOT void default_movement(pm_world *world, pm_mob mob, const mob_kind *kind) {
    apply_gravity(world, mob.slot);
    if (kind->def.action) {
        act(world, mob, kind->def.action);
        if (!is_alive(world, mob)) return;
    }
    const mob_body *body = body_in(world, mob.slot);
    if (kind->speeds.decel) pm__slow_down(world, mob.slot);
    if (body->bits & MOB_STEERED) pm__accelerate(world, mob.slot);
    set_state(world, mob.slot);
    if (status_of(move_mob(world, mob.slot, body->vel))) world->tick_starved = true;
}

void pm_default_movement(pm_world *world, const pm_mob_event *event) {
    if (!may_run_hooks(world) || !pm__check_given(world, "event", event)) return;
    const pm_mob mob = event->self;
    if (!check_alive(world, "mob", mob)) return;
    wake(world, mob.slot);
    default_movement(world, mob, mob_kind_of(world, stop_coasting(world, mob.slot)->type));
}

pm_status pm_action(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    pm_mob_hook *action = def_of(world, body_in(world, mob.slot))->action;
    if (action) act(world, mob, action);
    return PM_OK;
}

pm_status pm_set_state(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    set_state(world, mob.slot);
    return PM_OK;
}

pm_status pm_wake(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    make_flags_due(world, mob.slot);
    wake(world, mob.slot);
    return PM_OK;
}

/* ---- The turn ---- */

/* For a mob with no mind: decides whether its next turns can be skipped or taken in a batch. */
PM_HOT void plan_next_turn(pm_world *world, uint32_t slot, const mob_kind *kind) {
    mob_body *body = body_in(world, slot);
    if ((body->bits & MOB_STEERED) || z_of(body->vel)) return;
    if (body->vel[X] | body->vel[Y]) {
        if ((body->bits & MOB_QUIET) && !kind->speeds.decel && !has_side_flags(world, slot)) {
            start_coasting(world, slot, body, room_margin(body));
        }
    } else if (!(body->bits & MOB_STATE) && !may_fall(world, slot) &&
               !((body->bits & MOB_TRACKS) && pm__has_stepping_hook(world, slot))) {
        rest(world, slot);
    }
}

static PM_APART void take_turn(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    const pm_mob mob = {slot, body->generation};
    const mob_kind *kind = mob_kind_of(world, body->type);
    world->cursor = slot + 1;
    world->turns++;
    world->nested_calls = 0;
    if ((body->bits & MOB_TRACKS) && world->hooked_kinds && record_in(world, slot)->contacts) {
        pm__tell_stepping(world, mob);
        if (!is_alive(world, mob)) return;
    }
    if (kind->def.movement) {
        call_mob_hook(world, kind->def.movement, mob);
    } else {
        default_movement(world, mob, kind);
    }
    if (!is_alive(world, mob)) return;
    set_flags_if(world, slot, MOB_FLAGS_DUE);
    if (!kind->minded) plan_next_turn(world, slot, kind);
}

/* ---- The tick ---- */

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
    PM_PREFETCH(&record_in(world, slot)->fenced_by);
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
        if (!(mobs->coasting[word] >> bit & 1) || !pm__fly_on(world, slot)) take_turn(world, slot);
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
        body_in(world, slot)->bits &= ~(uint32_t)MOB_AWAKE;
        wake(world, slot);
    }
}

pm_status pm_tick(pm_world *world) {
    if (!world || !pm__check_outside_hooks(world, "pm_tick")) return failure(world);
    world->ticking = true;
    world->tick_starved = false;
    world->turns = world->coasters;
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
