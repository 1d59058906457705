/* What a launched mob (MOB_SHOT) has beyond a plain one. */
#ifndef PM_CORE_SHOTS_H
#define PM_CORE_SHOTS_H

#include "kinds.h"
#include "memory.h"
#include "slots.h"

enum { TURN_SHIFT = 20 };

typedef struct {
    uint64_t last_turn; /* the tick; UINT64_MAX: it has no lifetime */
    pm_mob target;
    pm_mob struck_by;     /* a dense mob whose move went through it since its last turn */
    int32_t cos, sin;     /* of its turn rate, in 1 / 2^TURN_SHIFT */
    int16_t remainder[2]; /* of its velocity after homing, below the last bit */
    uint32_t next_spare;
    bool homes, only_target, lingers;
    bool used; /* if it lingers: it has flown or hit, so while at rest it is not struck */
} shot;

PM_HOT shot *shot_of(const pm_world *world, uint32_t slot) {
    return (shot *)world->shots.items + record_in(world, slot)->shot;
}

/* Notes a tick, odd and modulo 2^32, before which the shot's turns are those of any mob. Until
 * then nothing has to load its state. */
PM_HOT void note_flight(pm_world *world, uint32_t slot, const shot *state) {
    const uint64_t soon = world->tick + (1U << 30),
                   end = state->last_turn < soon ? state->last_turn : soon;
    const bool busy = state->struck_by.slot | state->homes | state->lingers | state->only_target |
                      (end <= world->tick);
    record_in(world, slot)->flies_until = busy ? 0 : ((uint32_t)end - 1) | 1;
}

PM_HOT bool only_flies(const pm_world *world, uint32_t slot) {
    const uint32_t until = record_in(world, slot)->flies_until;
    return (until & 1) && until - (uint32_t)world->tick - 1 <= INT32_MAX;
}

/* Is `other` a mob that this one passes through for being its owner, or not its target? */
PM_HOT bool spares(const pm_world *world, uint32_t slot, uint32_t other) {
    const pm_mob owner = record_in(world, slot)->owner;
    if (owner.slot == other && is_alive(world, owner)) return true;
    if (!(body_in(world, slot)->bits & MOB_SHOT) || only_flies(world, slot) ||
        !shot_of(world, slot)->only_target)
        return false;
    const pm_mob target = shot_of(world, slot)->target;
    return target.slot != other || !is_alive(world, target);
}

/* By types and roles alone: must the move of `mover` look out for `met`, as a shot to run into? */
PM_HOT bool may_strike(const pm_world *world, const mob_body *mover, const mob_body *met) {
    return (met->bits & MOB_SHOT) && (mover->bits & MOB_DENSE) &&
           def_of(world, met)->response == PM_HALT && !passes_through(world, met, mover);
}

/* Does a shot that is at rest still need turns? */
PM_HOT bool shot_is_busy(const pm_world *world, uint32_t slot) {
    if (!(body_in(world, slot)->bits & MOB_SHOT)) return false;
    const shot *state = shot_of(world, slot);
    return state->struck_by.slot || state->last_turn != UINT64_MAX;
}

/* Writes the state of a shot that is about to be spawned, and gives its place. False when out of
 * memory. Once the mob is there, claim_shot must follow. */
PM_HOT bool draft_shot(pm_world *world, shot state, uint32_t *place) {
    if (!world->spare_shot && !list_reserve(world, &world->shots, sizeof(shot), 1)) return false;
    *place = world->spare_shot ? world->spare_shot - 1 : world->shots.count;
    shot *kept = (shot *)world->shots.items + *place;
    state.next_spare = world->spare_shot ? kept->next_spare : 0;
    *kept = state;
    return true;
}

PM_HOT void claim_shot(pm_world *world, uint32_t slot) {
    world->shots.count += !world->spare_shot;
    world->spare_shot = shot_of(world, slot)->next_spare;
    note_flight(world, slot, shot_of(world, slot));
}

static inline void free_shot(pm_world *world, uint32_t slot) {
    shot_of(world, slot)->next_spare = world->spare_shot;
    world->spare_shot = record_in(world, slot)->shot + 1;
}

#endif
