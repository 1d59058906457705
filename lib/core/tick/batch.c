#include "batch.h"

#include "../space/index.h"
#include "../store/machine.h"
#include "forecast.h"

#ifdef PM_AVX2

/* Returns `slot` if no batch would pay. */
PM_HOT uint32_t take_batches(pm_world *world, uint32_t slot) {
    if (!awake_lanes(world, slot)) return slot;
    const uint32_t bits = body_in(world, slot)->bits;
    if (!runs_tuned(world) || (bits & bits_against_order(world))) return slot;
    if (world->index.dense || world->hears_bumps || world->interpolates ||
        (bits & BITS_AGAINST_ANY_ORDER))
        return pm__take_in_order(world, slot);
    return pm__take_in_any_order(world, slot);
}

#else

PM_HOT uint32_t take_batches(pm_world *world, uint32_t slot) {
    (void)world;
    return slot;
}

#endif

uint32_t pm__take_plain_turns(pm_world *world, uint32_t slot) {
    const uint32_t next = take_batches(world, slot);
    if (next != slot) return next;
    pm__take_plain_turn(world, slot);
    return slot + 1;
}
