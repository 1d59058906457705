/* A refused destination, or a plan with no memory, loses nothing. */
#include "../support/journeys.h"

#include <string.h>

static void assert_refused(pm_world *world, pm_status status, pm_status want, const char *text) {
    assert_int_equal(status, want);
    assert_non_null(strstr(pm_last_error(world)->message, text));
}

TEST(a_failed_call_keeps_the_old_destination) {
    pm_world *world = open_world((pm_world_def){.width = 30, .height = 30, .levels = 2});
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0), none = {0};
    const pm_mob crate = spawn_new(world, crate_def(8), 900, 0);
    const pm_tile upstairs = {1, 1, 1};
    set_tile(world, fixture_of(world)->wall, 5, 5);
    assert_ok(pm_move_to(world, mob, tile_at(2, 0)));
    assert_refused(world, pm_move_to(world, mob, tile_at(5, 5)), PM_ERR_NO_PATH, "wall");
    assert_refused(world, pm_move_to(world, mob, upstairs), PM_ERR_NO_PATH, "level");
    assert_refused(world, pm_move_towards(world, mob, upstairs), PM_ERR_NO_PATH, "level");
    assert_refused(world, pm_move_to(world, mob, tile_at(30, 0)), PM_ERR_RANGE, "tile");
    assert_refused(world, pm_move_towards(world, mob, tile_at(0, -1)), PM_ERR_RANGE, "tile");
    assert_refused(world, pm_move_to(world, crate, tile_at(1, 1)), PM_ERR_STATE, "move_speed");
    assert_refused(world, pm_move_towards_mob(world, mob, none), PM_ERR_STALE, "target");
    assert_refused(world, pm_move_towards_mob(world, mob, mob), PM_ERR_ARGUMENT, "itself");
    assert_refused(world, pm_stop(world, none), PM_ERR_STALE, "mob");
    assert_refused(world, pm_set_path_budget(world, 0), PM_ERR_RANGE, "nodes");
    assert_int_equal(pm_move_to(NULL, mob, upstairs), PM_ERR_ARGUMENT);
    assert_int_equal(pm_get_path_budget(world), PM_DEFAULT_PATH_BUDGET);
    assert_ok(pm_set_path_budget(world, 10));
    assert_refused(world, pm_move_to(world, mob, tile_at(11, 0)), PM_ERR_NO_PATH, "budget");
    walk_out(world, mob, 100);
    assert_at(world, mob, 64, 0);
    assert_ok(pm_move_to(world, mob, tile_at(12, 0)));
    close_world(world);
}

/* Returns whether the request was reached. */
static bool journey_with_refused_request(size_t request, bool routed) {
    pm_world *world = open_world((pm_world_def){.width = 40, .height = 40});
    for (int32_t i = 0; i < 39 * 10; i++) {
        set_tile(world, fixture_of(world)->wall, i / 39 * 4 + 2, i % 39 + i / 39 % 2);
    }
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    if (routed) assert_ok(pm_move_to(world, mob, tile_at(0, 2)));
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + request;
    const pm_status status = pm_move_to(world, mob, tile_at(39, 0));
    const bool refused = heap->refusals > 0;
    heap->fail_at = 0;
    assert_int_equal(status, refused ? PM_ERR_MEMORY : PM_OK);
    walk_out(world, mob, 5000);
    assert_true(centre_is_in(world, mob, refused ? tile_at(0, 2 * routed) : tile_at(39, 0)));
    close_world(world);
    return refused;
}

TEST(out_of_memory_changes_nothing) {
    for (int routed = 0; routed < 2; routed++) {
        size_t request = 1;
        while (journey_with_refused_request(request, routed)) request++;
        assert_true(request > 5);
    }
}

TEST(a_second_plan_waits_for_memory) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(1, 0)));
    place_at(world, mob, 3000, 0);
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + 1;
    assert_int_equal(pm_tick(world), PM_ERR_MEMORY);
    walk_out(world, mob, 1000);
    assert_log(world, "arrived;");
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_keeps_the_old_destination),
        cmocka_unit_test(out_of_memory_changes_nothing),
        cmocka_unit_test(a_second_plan_waits_for_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
