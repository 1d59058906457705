/* pm_move_to_mob and pm_move_towards_mob, by example. */
#include "../support/journeys.h"

TEST(towards_a_mob_follows_it_until_they_touch) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, traveller_def(16), 0, 0);
    const pm_mob prey = spawn_new(world, (pm_mob_def){.pwidth = 16, .pheight = 16}, 200, 0);
    give_vel(world, prey, 0, 2);
    assert_ok(pm_move_towards_mob(world, mob, prey));
    walk_out(world, mob, 100);
    assert_log(world, "arrived;");
    assert_in_range(pm_get_pos(world, prey).x - pm_get_pos(world, mob).x, 0, 16);
    assert_in_range(pm_get_pos(world, prey).y - pm_get_pos(world, mob).y, 0, 18);
    place_at(world, prey, 900, 900);
    assert_ok(pm_move_towards_mob(world, mob, prey));
    assert_ok(pm_destroy(world, prey));
    run_ticks(world, 1);
    assert_log(world, "gave up;");
    close_world(world);
}

static void assert_caught(pm_world *world, pm_mob mob, pm_mob prey) {
    walk_out(world, mob, 500);
    assert_int_equal(count_in_log(world, "arrived;"), 1);
    assert_int_equal(pm_gap(world, mob, prey, PM_CHEBYSHEV), 0);
    clear_log(world);
}

TEST(a_chaser_of_any_size_reaches_a_resting_mob_in_any_corner) {
    for (int32_t side = 4; side <= 64; side += 6) {
        for (int32_t corner = 0; corner < 4; corner++) {
            pm_world *world = open_map("..#.../..#.../....../......");
            const pm_mob mob = spawn_new(world, traveller_def(side), 0, 0);
            const pm_mob prey =
                spawn_new(world, crate_def(4), 96 + corner % 2 * 92, corner / 2 * 124);
            assert_ok(pm_move_to_mob(world, mob, prey));
            assert_caught(world, mob, prey);
            close_world(world);
        }
    }
}

TEST(a_chase_follows_its_target_and_outlasts_being_thrown_back) {
    pm_world *world = open_map(TWO_ROOMS);
    const pm_mob mob = spawn_new(world, traveller_def(8), 0, 0);
    const pm_mob prey = spawn_new(world, crate_def(2), 0, 150);
    assert_ok(pm_move_to_mob(world, mob, prey));
    run_ticks(world, 10);
    place_at(world, prey, 222, 0);
    for (int32_t i = 0; pm_gap(world, mob, prey, PM_CHEBYSHEV) > 6; i++) {
        assert_true(i < 200);
        run_ticks(world, 1);
    }
    place_at(world, mob, 0, 0);
    assert_caught(world, mob, prey);

    place_at(world, prey, 0, 0);
    assert_ok(pm_move_to_mob(world, mob, prey));
    assert_journey(world, mob, 5, 4); /* a new destination ends the chase */
    close_world(world);
}

TEST(a_chase_waits_for_the_memory_to_plan_again) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, traveller_def(8), 12, 12);
    const pm_mob prey = spawn_new(world, crate_def(8), 44, 12);
    assert_ok(pm_move_to_mob(world, mob, prey));
    place_at(world, prey, 1400, 900);
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + 1;
    assert_int_equal(pm_tick(world), PM_ERR_MEMORY);
    assert_caught(world, mob, prey);
    close_world(world);
}

TEST(a_chase_ends_when_its_target_is_out_of_reach_or_gone) {
    pm_world *world = open_map("....#./....#.");
    const pm_mob mob = spawn_new(world, traveller_def(8), 0, 0);
    const pm_mob prey = spawn_new(world, crate_def(8), 100, 0);
    assert_ok(pm_move_to_mob(world, mob, prey));
    place_at(world, prey, 170, 0);
    run_ticks(world, 1);
    assert_log(world, "gave up;");
    assert_ok(pm_last_error(world)->status);
    assert_int_equal(pm_move_to_mob(world, mob, prey), PM_ERR_NO_PATH);
    assert_int_equal(pm_move_to_mob(world, mob, mob), PM_ERR_ARGUMENT);

    place_at(world, prey, 100, 0);
    assert_ok(pm_move_to_mob(world, mob, prey));
    assert_ok(pm_destroy(world, prey));
    run_ticks(world, 1);
    assert_log(world, "gave up;");
    assert_int_equal(pm_move_to_mob(world, mob, prey), PM_ERR_STALE);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towards_a_mob_follows_it_until_they_touch),
        cmocka_unit_test(a_chaser_of_any_size_reaches_a_resting_mob_in_any_corner),
        cmocka_unit_test(a_chase_follows_its_target_and_outlasts_being_thrown_back),
        cmocka_unit_test(a_chase_waits_for_the_memory_to_plan_again),
        cmocka_unit_test(a_chase_ends_when_its_target_is_out_of_reach_or_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
