/* Playing, loading and restoring, with the world validated after each tick and each call. The sagas
 * cannot do that themselves: they also run where there is no cmocka. */
#ifndef TESTS_SAVE_CHECKED_H
#define TESTS_SAVE_CHECKED_H

#include "../support/fixture.h"
#include "../support/saga.h"

/* Gives what saga_play does. */
static inline uint64_t checked_play(pm_world *world, int32_t ticks) {
    uint64_t digest = 0;
    for (int32_t i = 0; i < ticks; i++) {
        run_ticks(world, 1);
        digest = saga_digest(digest, world);
    }
    return digest;
}

/* A refusal too must leave a valid world. */
static inline pm_status checked_load(pm_world *world, const void *bytes, size_t size) {
    const pm_status status = pm_load(world, bytes, size);
    assert_valid(world);
    return status;
}

static inline pm_status checked_restore(pm_world *world, const pm_snapshot *snapshot) {
    const pm_status status = pm_snapshot_restore(world, snapshot);
    assert_valid(world);
    return status;
}

#endif
