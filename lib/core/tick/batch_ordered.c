/* Fast path: the turns of eight plain mobs are worked out together, with no branch, as far as
 * knowing which come near nothing. Then in their order those are moved, and the rest take an
 * ordinary turn.
 *
 * It equals taking the turns one by one because a forecast does the same sums, and because a plain
 * turn keeps its mob in its swept box, and changes no other unless a hook edits the world. Mobs
 * whose swept boxes overlap take ordinary turns, and after an edit the forecast is made again. */
#include "../store/shots.h"
#include "batch_order.h"

#ifdef PM_AVX2

/* ---- Planning ---- */

/* Negative where only_flies is false. */
PM_AVX2 PM_HOT int8 busy_shots(const pm_world *world, uint32_t first) {
    int8 words[4];
    read_items(&record_in(world, first)->flies_until, sizeof(mob_record), words);
    return ~with_bit(words[0], 1) | (int8)((numbers8)words[0] - ((uint32_t)world->tick + 1));
}

PM_AVX2 PM_HOT void plan_batch(const pm_world *world, const wide_map *map, int8 within_cell,
                               uint32_t first, ordered_batch *batch) {
    mob_body *bodies[BATCH];
    forecast next;
    look_ahead_from(map, body_in(world, first), bodies, &next);
    read_words(bodies, WORD_OF(level), &next.bodies);
    const int8 dense = with_bit(next.bits, MOB_DENSE), launched = with_bit(next.bits, MOB_SHOT);
    const uint32_t shots = signs8(launched & ~dense);
    int8 held = next.unusual | ((words_at(map->walls, next.row) & next.mask) > 0);
    if (signs8(launched)) held |= launched & (dense | busy_shots(world, first));
    batch->stops = signs8((next.bits & (int32_t)bits_against_order(world)) > 0);
    batch->held = 0;
    finish_batch(world, &next, held, within_cell, first, shots, batch);
}

/* ---- Taking the turns ---- */

/* False if it may have changed more than its own mob. A shot's own end is one edit. */
PM_HOT bool take_unplanned_turn(pm_world *world, uint32_t slot) {
    const uint32_t edits = world->edits, sleepers = world->sleep.count;
    pm__take_plain_turn(world, slot);
    return world->edits - edits == !(body_in(world, slot)->bits & MOB_ALIVE) &&
           world->sleep.count == sleepers;
}

uint32_t pm__take_in_order(pm_world *world, uint32_t slot) {
    const wide_map map = widened_map(world);
    const int8 within_cell = within_wide_cell(world);
    for (uint32_t todo; slot < world->mobs.capacity && (todo = awake_lanes(world, slot)) != 0;) {
        const uint32_t first = slot & ~(BATCH - 1U);
        ordered_batch batch;
        plan_batch(world, &map, within_cell, first, &batch);
        const uint32_t stops = todo & batch.stops;
        for (todo &= ~stops & (stops - 1);; todo &= todo - 1) {
            const uint32_t held = todo & batch.held, clear = todo & ~held & (held - 1);
            take_planned_turns(world, &batch, first, clear);
            if (!held) break;
            todo &= ~clear;
            if (!take_unplanned_turn(world, first + lowest_bit(held)))
                return first + lowest_bit(held) + 1;
        }
        slot = first + lowest_bit(stops | 1U << BATCH);
        if (stops) break;
    }
    return slot;
}

#endif
