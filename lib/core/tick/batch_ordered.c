/* Fast path: the turns of eight plain mobs are worked out together, with no branch, as far as
 * knowing which come near nothing. Then in their order those are moved, and the rest take an
 * ordinary turn.
 *
 * It equals taking the turns one by one because a forecast does the same sums, and because a plain
 * turn keeps its mob in its swept box, and changes no other unless a hook edits the world. Mobs
 * whose swept boxes overlap take ordinary turns, and after an edit the forecast is made again. */
#include "../store/shots.h"
#include "batch_hits.h"

#ifdef PM_AVX2

/* ---- Planning ---- */

/* Negative where only_flies is false. */
PM_AVX2 PM_HOT int8 busy_shots(const pm_world *world, uint32_t first) {
    int8 words[4];
    read_items(&record_in(world, first)->flies_until, sizeof(mob_record), words);
    return ~with_bit(words[0], 1) | (int8)((numbers8)words[0] - ((uint32_t)world->tick + 1));
}

PM_AVX2 PM_HOT void plan_batch(const pm_world *world, const wide_map *map, int8 within_cell,
                               uint32_t first, ordered_batch *batch, shots_ahead *ahead) {
    mob_body *bodies[BATCH];
    forecast next;
    look_ahead_from(map, body_in(world, first), bodies, &next);
    read_words(bodies, WORD_OF(level), &next.bodies);
    const int8 dense = with_bit(next.bits, MOB_DENSE), launched = with_bit(next.bits, MOB_SHOT);
    const int8 walls = words_at(map->walls, next.row) & next.mask;
    int8 held = next.unusual;
    ahead->mobs.shots = ahead->mobs.near = 0;
    if (signs8(launched)) {
        held |= launched & (dense | busy_shots(world, first));
        EACH_FLAT_AXIS(a) ahead->first_tile[a].all = next.first_tile[a];
        ahead->walls.all = walls;
        ahead->mobs.first_slot = first, ahead->mobs.shots = signs8(launched & ~held);
        memset(ahead->mobs.counts, 0, sizeof ahead->mobs.counts);
    }
    const uint32_t by_walls = signs8(walls > 0);
    batch->stops = signs8((next.bits & (int32_t)bits_against_order(world)) > 0);
    batch->held = 0;
    finish_batch(world, &next, held, within_cell, &ahead->mobs, batch);
    ahead->lanes = ahead->mobs.shots & (by_walls | ahead->mobs.near) & ~batch->held;
    batch->held |= by_walls | ahead->lanes;
}

/* ---- Taking the turns ---- */

/* Returns 0, or ends after a turn that may have changed more than its own mob and returns the next
 * lane. */
PM_AVX2 PM_HOT uint32_t take_lanes(pm_world *world, ordered_batch *batch, const shots_ahead *ahead,
                                   uint32_t first, uint32_t todo) {
    for (;;) {
        const uint32_t held = todo & batch->held, clear = todo & ~held & (held - 1);
        take_planned_turns(world, batch, first, clear);
        if (!held) return 0;
        todo &= ~clear;
        const uint32_t lane = lowest_bit(held), edits = world->edits, sleepers = world->sleep.count;
        const shot_fate fate =
            ahead->lanes >> lane & 1 ? try_hit(world, batch, ahead, first, lane) : SHOT_NEEDS_TURN;
        if (fate == SHOT_FLIES_ON) {
            batch->held ^= 1U << lane;
            continue;
        }
        if (fate == SHOT_NEEDS_TURN) pm__take_plain_turn(world, first + lane);
        /* A shot's own end is one edit. */
        if (world->edits - edits != !(body_in(world, first + lane)->bits & MOB_ALIVE) ||
            world->sleep.count != sleepers)
            return lane + 1;
        todo &= todo - 1;
    }
}

uint32_t pm__take_in_order(pm_world *world, uint32_t slot) {
    const wide_map map = widened_map(world);
    const int8 within_cell = within_wide_cell(world);
    for (uint32_t todo; slot < world->mobs.capacity && (todo = awake_lanes(world, slot)) != 0;) {
        const uint32_t first = slot & ~(BATCH - 1U);
        ordered_batch batch;
        shots_ahead ahead;
        plan_batch(world, &map, within_cell, first, &batch, &ahead);
        const uint32_t stops = todo & batch.stops;
        const uint32_t cut_short =
            take_lanes(world, &batch, &ahead, first, todo & ~stops & (stops - 1));
        if (cut_short) return first + cut_short;
        slot = first + lowest_bit(stops | 1U << BATCH);
        if (stops) break;
    }
    return slot;
}

#endif
