/* The validator finds each fact that is spoiled. No other test reads the core's private state. */
#include "../../lib/core/store/state.h"
#include "../support/fixture.h"

#include <string.h>

enum { CRATE = 1, GHOST, WALKER, VACANT };

static pm_world *open_sound_world(void) {
    pm_world *world = open_map("......../......../...o..../........");
    spawn_new(world, crate_def(8), 10, 10);
    spawn_new(world, box_def(8, 8), 40, 10);
    spawn_new(world, pm_walker(), 96, 64);
    assert_ok(pm_destroy(world, spawn_new(world, crate_def(8), 0, 0)));
    run_ticks(world, 3);
    return world;
}

static void check_fault(const pm_world *world, const char *words, int line) {
    const char *fault = fault_in(world);
    if (!strstr(fault, words)) fail_msg("line %d: \"%s\" lacks \"%s\"", line, fault, words);
}

/* Flips bits of a field, expects a fault with those words, and flips them back. */
#define assert_found(field, bits, words)                                                           \
    ((field) ^= (bits), check_fault(world, words, __LINE__), (field) ^= (bits), assert_valid(world))

TEST(a_spoiled_mob_is_found) {
    pm_world *world = open_sound_world();
    mob_body *bodies = world->mobs.bodies;
    assert_found(bodies[CRATE].pos[X], 1, "old corner");
    assert_found(bodies[GHOST].cell, 1, "filed where");
    assert_found(bodies[CRATE].size[X], 256, "wider than its grid");
    assert_found(bodies[CRATE].carry[Y], 4096, "carry");
    assert_found(bodies[GHOST].bits, MOB_ALIVE, "dead mob");
    assert_found(bodies[GHOST].bits, MOB_AWAKE, "awake");
    assert_found(bodies[GHOST].bits, MOB_HEARS, "traits");
    assert_found(bodies[GHOST].bits, MOB_ROUTED, "route");
    assert_found(bodies[VACANT].bits, MOB_DENSE, "empty slot");
    assert_found(world->mobs.records[GHOST].owner.slot, CRATE, "owner");
#ifndef TWO_DIMENSIONAL
    const uint32_t bits = bodies[WALKER].bits;
    bodies[WALKER].bits |= MOB_GROUND_KNOWN | MOB_GROUNDED;
    assert_found(bodies[WALKER].bits, MOB_GROUNDED, "ground");
    bodies[WALKER].bits = bits;
#endif
    close_world(world);
}

TEST(a_spoiled_set_is_found) {
    pm_world *world = open_sound_world();
    mob_table *mobs = &world->mobs;
    assert_found(mobs->alive.tier[0][0], 1U << VACANT, "living");
    assert_found(mobs->vacant.tier[0][0], 1U << GHOST, "vacant");
    assert_found(mobs->awake.tier[0][0], 1U << GHOST, "awake");
    assert_found(mobs->beating.tier[0][0], 1U << GHOST, "heartbeats");
    assert_found(mobs->dozing.tier[0][0], 1U << GHOST, "dozing");
    assert_found(world->index.in_use, 1, "grids in use");
    close_world(world);
}

TEST(a_spoiled_count_is_found) {
    pm_world *world = open_sound_world();
    assert_found(world->mobs.count, 4, "lost a mob");
    assert_found(world->mobs.awake_count, 1, "count of mobs");
    assert_found(world->sleep.count, 1, "count of mobs");
    assert_found(world->index.dense, 1, "count of mobs");
    assert_found(world->index.floors, 1, "count of floors");
    assert_found(world->index.grids[world->mobs.bodies[CRATE].grid].mobs, 8, "grid's counts");
    assert_found(world->open_slots, 1, "in the open");
    assert_found(world->bumps.count, 1, "scratch list");
    close_world(world);
}

TEST(a_turf_that_changes_behind_the_maps_back_is_found) {
    pm_world *world = open_sound_world();
    assert_found(world->map.turfs[0], (uint16_t)fixture_of(world)->wall.id, "tile's bit");
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spoiled_mob_is_found),
        cmocka_unit_test(a_spoiled_set_is_found),
        cmocka_unit_test(a_spoiled_count_is_found),
        cmocka_unit_test(a_turf_that_changes_behind_the_maps_back_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
