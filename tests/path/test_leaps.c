/* Paths that jump, by example. */
#include "../support/reload.h"
#include "leap_examples.h"

#include <string.h>

#ifndef TWO_DIMENSIONAL

static void tick_until_in_air(pm_world *world, pm_mob mob) {
    for (int t = 0; t < 400 && pm_on_ground(world, mob); t++) run_ticks(world, 1);
    run_ticks(world, 5);
    assert_false(pm_on_ground(world, mob));
}

TEST(on_a_floor_it_only_runs) {
    pm_world *world = open_platforms(HALL);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 3);
    assert_ok(pm_move_to(world, mob, tile_at(15, 3)));
    assert_int_equal(pm_get_path(world, mob, NULL, 0), 1);
    assert_in_range(walk_out(world, mob, 500), 120, 130);
    assert_at(world, mob, 15 * 16 + 3, 50);
    run_until_idle(world, 3);
    close_world(world);
}

TEST(it_leaps_a_gap_both_ways_and_lists_the_take_off_and_the_landing) {
    pm_world *world = open_platforms(GAP);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
    pm_pos path[4];
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    assert_int_equal(pm_get_path(world, mob, path, 4), 3);
    assert_true(path[0].x < 4 * 16 && path[1].x + 10 > 7 * 16 && path[1].y == path[0].y);
    assert_runs_to(world, mob, 11, 4);
    assert_runs_to(world, mob, 0, 4);
    close_world(world);
}

TEST(it_backs_up_for_a_run_at_a_gap) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.accel = 0.0625F, def.air_slip = 1;
    const pm_mob mob = spawn_new(world, def, 63, 66);
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    int32_t least_x = 63;
    for (int t = 0; t < 500 && pm_has_destination(world, mob); t++)
        run_ticks(world, 1), least_x = least(least_x, pm_get_pos(world, mob).x);
    assert_arrived_in(world, mob, 11, 4);
    assert_true(least_x < 40);
    close_world(world);
}

TEST(it_climbs_and_drops_where_it_cannot_jump) {
    pm_world *world = open_platforms("......|-----H|.....H|.....H|.....H|######");
    pm_mob_def def = leaper_def();
    def.jump_speed = 0;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    assert_runs_to(world, mob, 5, 2);
    assert_int_equal(pm_get_state(world, mob), PM_CLIMBING);
    assert_runs_to(world, mob, 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(0, 4)));
    assert_true(walk_out(world, mob, 500) < 30);
    assert_at(world, mob, 3, 66);
    close_world(world);
}

TEST(it_steps_from_the_middle_of_a_ladder_with_no_hop) {
    pm_world *world = open_platforms(".H...|.H...|.H---|.H...|.H...|#####");
    pm_mob_def def = leaper_def();
    def.jump_speed = 0, def.pwidth = 36, def.climb_speed = 3;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    assert_ok(pm_move_to(world, mob, tile_at(3, 1)));
    for (int t = 0; t < 100; t++) run_ticks(world, 1), assert_true(feet_of(world, mob) >= 32);
    assert_arrived_in(world, mob, 3, 1);
    close_world(world);
}

TEST(a_goal_in_the_air_is_the_surface_under_it) {
    pm_world *world = open_platforms(GAP);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(9, 0)));
    run_until_all_end(world, 500);
    assert_arrived_in(world, mob, 9, 4);
    close_world(world);
}

TEST(a_refusal_names_its_cause_and_keeps_the_old_destination) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.jump_speed = 2;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    assert_ok(pm_move_to(world, mob, tile_at(2, 4)));
    assert_refusal(world, pm_move_to(world, mob, tile_at(11, 4)), PM_ERR_NO_PATH, "drop or jump");
    assert_refusal(world, pm_move_to(world, mob, tile_at(1, 5)), PM_ERR_NO_PATH, "dense turf");
    assert_refusal(world, pm_move_group(world, &mob, 1, tile_at(1, 4)), PM_ERR_STATE,
                   "mobs[0] has gravity");
    assert_ok(pm_set_path_budget(world, 2));
    assert_refusal(world, pm_move_to(world, mob, tile_at(5, 9)), PM_ERR_NO_PATH, "budget of 2");
    run_until_all_end(world, 100);
    assert_arrived_in(world, mob, 2, 4);
    close_world(world);
}

TEST(near_settles_for_the_nearest_place) {
    pm_world *world = open_platforms("...#..|...#..|######");
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 1);
    assert_ok(pm_move_near(world, mob, tile_at(5, 1), 0));
    run_until_all_end(world, 200);
    assert_endings(world, mob, 1, 0);
    assert_at(world, mob, 38, 18);
    close_world(world);
}

TEST(it_jumps_over_a_costly_floor) {
    pm_world *world = open_platforms("........|........|........|........|###xx###");
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 3);
    assert_ok(pm_move_to(world, mob, tile_at(7, 3)));
    for (int t = 0; t < 200; t++) {
        run_ticks(world, 1);
        const int32_t column = pm_tile_of(world, mob).x;
        assert_false(pm_on_ground(world, mob) && (column == 3 || column == 4));
    }
    assert_arrived_in(world, mob, 7, 3);
    close_world(world);
}

TEST(orders_in_mid_leap_wait_for_the_landing) {
    for (int order = 0; order < 3; order++) {
        pm_world *world = open_platforms(GAP);
        const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
        const pm_mob other = spawn_runner(world, leaper_def(), 11, 4);
        assert_ok(pm_move_to(world, mob, tile_at(9, 4)));
        tick_until_in_air(world, mob);
        if (order == 1) assert_ok(pm_pursue(world, mob, other));
        for (int t = 0; t < 150; t++) {
            if (order == 0) assert_ok(pm_move_to(world, mob, tile_at(t % 2, 4)));
            if (order == 2) assert_ok(pm_move_to_mob(world, mob, other));
            assert_true(reload(world));
            run_ticks(world, 1);
            assert_true(feet_of(world, mob) <= 80);
        }
        assert_true(order ? !gap_between(world, mob, other) : pm_tile_of(world, mob).x < 2);
        close_world(world);
    }
}

TEST(stopped_in_mid_leap_it_falls) {
    pm_world *world = open_platforms(GAP);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
    assert_ok(pm_move_to(world, mob, tile_at(9, 4)));
    tick_until_in_air(world, mob);
    const float rise = pm_get_vel(world, mob).y;
    assert_ok(pm_stop(world, mob));
    assert_vel(world, mob, 0, rise);
    run_until_idle(world, 100);
    assert_endings(world, mob, 0, 0);
    close_world(world);
}

TEST(it_leaps_a_hole_that_opens_on_its_way_and_gives_up_at_a_new_wall) {
    pm_world *world = open_platforms(GAP);
    const pm_turf_type wall = fixture_of(world)->wall;
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
    for (int32_t column = 4; column < 7; column++) set_tile(world, wall, column, 5);
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    run_ticks(world, 5);
    for (int32_t column = 4; column < 7; column++) set_tile(world, (pm_turf_type){0}, column, 5);
    for (int t = 0; t < 200; t++) run_ticks(world, 1), assert_true(feet_of(world, mob) <= 80);
    assert_arrived_in(world, mob, 11, 4);
    assert_ok(pm_move_to(world, mob, tile_at(0, 4)));
    for (int32_t row = 0; row < 5; row++) set_tile(world, wall, 8, row);
    run_until_all_end(world, 200);
    assert_endings(world, mob, 1, 1);
    close_world(world);
}

TEST(it_uses_a_crate_as_a_step_only_while_that_is_there) {
    pm_world *world = open_platforms("......|......|....##|....##|....##|....##|######");
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 5);
    assert_int_equal(pm_move_to(world, mob, tile_at(5, 1)), PM_ERR_NO_PATH);
    const pm_mob crate = spawn_new(world, (pm_mob_def){.dense = true, .pheight = 32}, 32, 64);
    assert_runs_to(world, mob, 5, 1);
    assert_runs_to(world, mob, 0, 5);
    assert_ok(pm_destroy(world, crate));
    assert_int_equal(pm_move_to(world, mob, tile_at(5, 1)), PM_ERR_NO_PATH);
    close_world(world);
}

TEST(it_does_not_leap_for_a_platform_that_has_gone) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.jump_speed = 3;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    const pm_mob platform = spawn_new(world, (pm_mob_def){.dense = true}, 80, 80);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){1, .gravity = 0.3125F, .jump_speed = 3}));
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    run_ticks(world, 5);
    assert_ok(pm_destroy(world, platform));
    run_until_all_end(world, 300);
    assert_endings(world, mob, 0, 1);
    assert_int_equal(feet_of(world, mob), 80);
    close_world(world);
}

TEST(a_refusal_is_remembered_only_for_that_mob_in_that_place) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.jump_speed = 2;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    for (int32_t column = 9; column < 12; column++)
        assert_int_equal(pm_move_to(world, mob, tile_at(column, 4)), PM_ERR_NO_PATH);
    assert_ok(pm_move_to(world, mob, tile_at(5, 9)));
    place_at(world, mob, 130, 66);
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    place_at(world, mob, 3, 66);
    assert_int_equal(pm_move_to(world, mob, tile_at(11, 4)), PM_ERR_NO_PATH);
    pm_speeds speeds = pm_get_speeds(world, mob);
    speeds.jump_speed = 6;
    assert_ok(pm_set_speeds(world, mob, speeds));
    assert_runs_to(world, mob, 11, 4);
    close_world(world);
}

static bool bumps_unless_open(const pm_world *world, const pm_bump_event *event) {
    return !fixture_of(world)->count || event->other.tile.y == 2;
}

TEST(can_bump_is_asked_anew_for_each_path) {
    pm_world *world = open_platforms("..#..|..#..|#####");
    pm_mob_def def = leaper_def();
    def.can_bump = bumps_unless_open;
    const pm_mob mob = spawn_runner(world, def, 0, 1);
    assert_int_equal(pm_move_to(world, mob, tile_at(4, 1)), PM_ERR_NO_PATH);
    fixture_of(world)->count = 1;
    assert_runs_to(world, mob, 4, 1);
    close_world(world);
}

static bool never_jumps(const pm_world *world, const pm_mob_event *event) {
    (void)world, (void)event;
    return false;
}

TEST(it_gives_up_where_can_jump_refuses) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.can_jump = never_jumps;
    const pm_mob mob = spawn_runner(world, def, 0, 4);
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    run_until_all_end(world, 2000);
    assert_endings(world, mob, 0, 1);
    assert_int_equal(feet_of(world, mob), 80);
    close_world(world);
}

TEST(it_goes_on_when_it_gains_or_loses_gravity) {
    pm_world *world = open_platforms(GAP);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
    const pm_speeds heavy = pm_get_speeds(world, mob);
    pm_speeds light = heavy;
    light.gravity = 0;
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    tick_until_in_air(world, mob);
    assert_ok(pm_set_speeds(world, mob, light));
    run_until_all_end(world, 500);
    assert_ok(pm_move_to(world, mob, tile_at(0, 4)));
    run_ticks(world, 4);
    assert_ok(pm_set_speeds(world, mob, heavy));
    run_until_all_end(world, 500);
    assert_endings(world, mob, 2, 0);
    assert_true(centre_is_in(world, mob, tile_at(0, 4)));
    close_world(world);
}

TEST(heading_straight_it_runs_off_ledges_and_gives_up_at_walls) {
    pm_world *world = open_platforms("......|##....|######");
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 0);
    assert_ok(pm_move_towards(world, mob, tile_at(5, 0)));
    run_until_all_end(world, 100);
    assert_arrived_in(world, mob, 5, 1);
    assert_ok(pm_move_towards(world, mob, tile_at(0, 0)));
    run_until_all_end(world, 100);
    assert_endings(world, mob, 1, 1);
    const pm_mob other = spawn_runner(world, leaper_def(), 5, 1);
    assert_ok(pm_move_towards_mob(world, mob, other));
    run_until_all_end(world, 100);
    assert_endings(world, mob, 2, 1);
    close_world(world);
}

/* ---- Budgets ---- */

TEST(a_pursuers_first_search_is_spread_over_ticks_and_its_fellows_share_it) {
    pm_world *world =
        open_platforms("...........#|...........#|...........#|...........#|"
                       ".#########.#|...........#|.........--#|...........#|############");
    pm_mob_def def = leaper_def();
    def.dense = false;
    const pm_mob player = spawn_runner(world, leaper_def(), 2, 3);
    const pm_mob_type type = pm_add_mob_type(world, &def);
    pm_mob pack[30];
    for (size_t i = 0; i < COUNT_OF(pack); i++) {
        pack[i] = pm_spawn(world, type, standing_in(world, &def, (int32_t)i % 3 + 1, 7));
        assert_ok(pm_pursue(world, pack[i], player));
    }
    int32_t first = 0, last = 0;
    for (int32_t tick = 1; tick < 100 && !last; tick++) {
        size_t planned = 0;
        run_ticks(world, 1);
        for (size_t i = 0; i < COUNT_OF(pack); i++)
            planned += pm_get_path(world, pack[i], NULL, 0) > 1;
        if (planned && !first) first = tick;
        if (planned == COUNT_OF(pack)) last = tick;
    }
    assert_in_range(first, 3, 30);
    assert_in_range(last, first, first + 10);
    run_ticks(world, 400);
    for (size_t i = 0; i < COUNT_OF(pack); i++)
        assert_int_equal(gap_between(world, pack[i], player), 0);
    close_world(world);
}

TEST(it_survives_running_out_of_memory_at_any_point) {
    for (size_t request = 1, refusals = 1; refusals; request++) {
        pm_world *world = open_platforms(GAP);
        counting_heap *heap = &fixture_of(world)->heap;
        const pm_mob player = spawn_runner(world, leaper_def(), 0, 4);
        const pm_mob hunter = spawn_runner(world, leaper_def(), 11, 4);
        heap->fail_at = heap->requests + request;
        if (pm_pursue_within(world, hunter, player, 30))
            assert_ok(pm_pursue_within(world, hunter, player, 30));
        for (int t = 0; t < 150; t++) {
            const pm_status status = pm_tick(world);
            assert_true(status == PM_OK || status == PM_ERR_MEMORY);
        }
        assert_true(gap_between(world, hunter, player) <= 30);
        assert_ok(pm_stop(world, hunter));
        const pm_status status = pm_move_near(world, hunter, tile_at(11, 4), 0);
        assert_true(status == PM_OK ||
                    (status == PM_ERR_MEMORY && !pm_has_destination(world, hunter)));
        refusals = heap->refusals;
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_floor_it_only_runs),
        cmocka_unit_test(it_leaps_a_gap_both_ways_and_lists_the_take_off_and_the_landing),
        cmocka_unit_test(it_backs_up_for_a_run_at_a_gap),
        cmocka_unit_test(it_climbs_and_drops_where_it_cannot_jump),
        cmocka_unit_test(it_steps_from_the_middle_of_a_ladder_with_no_hop),
        cmocka_unit_test(a_goal_in_the_air_is_the_surface_under_it),
        cmocka_unit_test(a_refusal_names_its_cause_and_keeps_the_old_destination),
        cmocka_unit_test(near_settles_for_the_nearest_place),
        cmocka_unit_test(it_jumps_over_a_costly_floor),
        cmocka_unit_test(orders_in_mid_leap_wait_for_the_landing),
        cmocka_unit_test(stopped_in_mid_leap_it_falls),
        cmocka_unit_test(it_leaps_a_hole_that_opens_on_its_way_and_gives_up_at_a_new_wall),
        cmocka_unit_test(it_uses_a_crate_as_a_step_only_while_that_is_there),
        cmocka_unit_test(it_does_not_leap_for_a_platform_that_has_gone),
        cmocka_unit_test(a_refusal_is_remembered_only_for_that_mob_in_that_place),
        cmocka_unit_test(can_bump_is_asked_anew_for_each_path),
        cmocka_unit_test(it_gives_up_where_can_jump_refuses),
        cmocka_unit_test(it_goes_on_when_it_gains_or_loses_gravity),
        cmocka_unit_test(heading_straight_it_runs_off_ledges_and_gives_up_at_walls),
        cmocka_unit_test(a_pursuers_first_search_is_spread_over_ticks_and_its_fellows_share_it),
        cmocka_unit_test(it_survives_running_out_of_memory_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    return 0; /* a flat build has no side view */
}

#endif
