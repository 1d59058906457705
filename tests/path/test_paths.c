/* pm_move_to and pm_move_towards, by example. */
#include "../support/arithmetic.h"
#include "../support/journeys.h"

TEST(a_one_tile_box_gets_through_a_one_tile_door) {
    for (int32_t start = 0; start < 32; start++) {
        pm_world *world = open_map(TWO_ROOMS);
        assert_journey(world, spawn_new(world, traveller_def(32), start, 31 - start), 6, 0);
        close_world(world);
    }
}

TEST(a_larger_box_takes_the_wider_door) {
    pm_world *world = open_map("...#.../......./...#.../......./.......");
    const pm_mob mob = spawn_new(world, traveller_def(33), 0, 0);
    assert_journey(world, mob, 5, 1);
    set_tile(world, fixture_of(world)->wall, 3, 4);
    assert_int_equal(pm_move_to(world, mob, tile_at(1, 1)), PM_ERR_NO_PATH);
    close_world(world);
}

TEST(a_diagonal_cuts_no_corner) {
    pm_world *world = open_map(".#./...");
    const pm_mob mob = spawn_new(world, traveller_def(2), 15, 15);
    assert_ok(pm_move_to(world, mob, tile_at(2, 0)));
    const pm_pos want[] = {pm_at(15, 47), pm_at(79, 47), pm_at(79, 15)};
    pm_pos path[4] = {0};
    assert_int_equal(pm_get_path(world, mob, NULL, 0), 3);
    assert_int_equal(pm_get_path(world, mob, path, 1), 3);
    assert_int_equal(path[1].x, 0);
    assert_int_equal(pm_get_path(world, mob, path, 4), 3);
    assert_memory_equal(path, want, sizeof want);
    run_ticks(world, 12);
    assert_int_equal(pm_get_path(world, mob, path, 4), 2);
    close_world(world);
}

TEST(it_speeds_up_and_slows_down_by_its_own_rates) {
    pm_world *world = open_map("....");
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(3, 0)));
    for (int32_t tick = 1; tick <= 8; tick++) {
        run_ticks(world, 1);
        assert_int_equal((int32_t)(pm_get_vel(world, mob).x + 0.01F), least(tick, 5));
    }
    assert_int_equal(pm_get_facing(world, mob), PM_EAST);
    for (float speed = pm_get_vel(world, mob).x; pm_has_destination(world, mob);) {
        run_ticks(world, 1);
        assert_true(pm_get_vel(world, mob).x > speed - 1.5F);
        speed = pm_get_vel(world, mob).x;
    }
    assert_at(world, mob, 96, 0);
    assert_int_equal(run_ticks(world, 3), 0);
    close_world(world);
}

static bool all_but_turfs(const pm_world *world, const pm_bump_event *event) {
    (void)world;
    return event->other.kind != PM_ATOM_TURF;
}

TEST(a_path_passes_what_the_mob_does) {
    pm_world *world = open_map(".#./.#.");
    pm_mob_def ghost = traveller_def(16), chooser = traveller_def(16);
    ghost.ignores = PM_GROUP_TURF;
    chooser.can_bump = all_but_turfs;
    assert_journey(world, spawn_new(world, ghost, 8, 8), 2, 0);
    assert_journey(world, spawn_new(world, chooser, 8, 40), 1, 1);
    close_world(world);
}

TEST(only_mobs_at_rest_are_obstacles) {
    pm_world *world = open_map(TWO_ROOMS);
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    const pm_mob guard = spawn_new(world, traveller_def(32), 96, 64);
    assert_int_equal(pm_move_to(world, mob, tile_at(6, 0)), PM_ERR_NO_PATH);
    give_vel(world, guard, 1, 0);
    assert_ok(pm_move_to(world, mob, tile_at(6, 0)));
    assert_ok(pm_stop(world, guard));
    assert_ok(pm_move_to(world, guard, tile_at(6, 4)));
    assert_ok(pm_move_to(world, mob, tile_at(6, 0)));
    close_world(world);
}

TEST(a_stuck_mob_plans_again_or_gives_up) {
    pm_world *world = open_map("...../.###./.....");
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(4, 0)));
    set_tile(world, fixture_of(world)->wall, 2, 0);
    walk_out(world, mob, 500);
    assert_int_equal(count_in_log(world, "arrived;"), 1);
    assert_at(world, mob, 128, 0);
    assert_ok(pm_move_to(world, mob, tile_at(0, 0)));
    set_tile(world, fixture_of(world)->wall, 2, 2);
    walk_out(world, mob, 500);
    assert_int_equal(count_in_log(world, "gave up;"), 1);
    assert_ok(pm_last_error(world)->status);
    close_world(world);
}

TEST(one_that_a_conveyor_keeps_throwing_back_gives_up) {
    pm_world *world = open_map(".....");
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(4, 0)));
    put_turf(world, (pm_turf_def){.conveyor_x = -9}, 2, 0);
    walk_out(world, mob, 1000);
    assert_log(world, "gave up;");
    close_world(world);
}

TEST(mobs_that_meet_head_on_get_past) {
    pm_world *world = open_map("......./......./.......");
    const pm_mob a = spawn_new(world, traveller_def(32), 0, 32);
    const pm_mob b = spawn_new(world, traveller_def(32), 192, 32);
    assert_ok(pm_move_to(world, a, tile_at(5, 1)));
    assert_ok(pm_move_to(world, b, tile_at(1, 1)));
    run_ticks(world, 200);
    assert_int_equal(count_in_log(world, "arrived;"), 2);
    assert_true(centre_is_in(world, a, tile_at(5, 1)) && centre_is_in(world, b, tile_at(1, 1)));
    close_world(world);
}

TEST(steering_and_knocks_win_and_then_it_goes_on) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(6, 0)));
    assert_ok(pm_move(world, mob, PM_SOUTH));
    run_ticks(world, 1);
    assert_at(world, mob, 0, 1);
    give_vel(world, mob, 0, 12);
    run_ticks(world, 2);
    assert_at(world, mob, 0, 22);
    walk_out(world, mob, 200);
    assert_log(world, "arrived;");
    assert_true(centre_is_in(world, mob, tile_at(6, 0)));
    close_world(world);
}

TEST(stopping_and_destroying_call_no_hook) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(6, 0)));
    run_ticks(world, 3);
    assert_ok(pm_stop(world, mob));
    run_ticks(world, 3);
    assert_at(world, mob, 6, 0);
    assert_false(pm_has_destination(world, mob));
    assert_ok(pm_move_to(world, mob, tile_at(6, 0)));
    assert_ok(pm_destroy(world, mob));
    assert_false(pm_has_destination(world, spawn_new(world, traveller_def(32), 0, 0)));
    run_ticks(world, 3);
    assert_log(world, "");
    close_world(world);
}

static void patrol(pm_world *world, const pm_mob_event *event) {
    const int32_t laps = ++fixture_of(world)->count;
    assert_ok(laps == 20 ? pm_destroy(world, event->self)
                         : pm_move_to(world, event->self, tile_at(laps % 2 * 6, 0)));
}

TEST(a_patrol_by_hooks_allocates_nothing_once_steady) {
    pm_world *world = open_map(TWO_ROOMS);
    pm_mob_def def = traveller_def(20);
    def.arrived = patrol;
    const pm_mob mob = spawn_new(world, def, 0, 0);
    assert_ok(pm_move_to(world, mob, tile_at(0, 0)));
    run_ticks(world, 400);
    const size_t requests = fixture_of(world)->heap.requests;
    run_ticks(world, 400);
    assert_int_equal(fixture_of(world)->heap.requests, requests);
    walk_out(world, mob, 2000);
    assert_int_equal(fixture_of(world)->count, 20);
    close_world(world);
}

static void send_again(pm_world *world, const pm_mob_event *event) {
    if (!count_in_log(world, "arrived;")) assert_ok(pm_move_to(world, event->self, tile_at(3, 1)));
}

TEST(a_slow_mob_that_is_sent_anew_in_every_turn_gets_there) {
    pm_world *world = open_map("..../....");
    pm_mob_def def = traveller_def(20);
    def.move_speed = 0.4F;
    def.accel = 0.01F;
    def.action = send_again;
    WITH_HEIGHT(put_turf(world, (pm_turf_def){.pdepth = 30}, 3, 1);)
    const pm_mob mob = spawn_new(world, def, 0, 0);
    run_ticks(world, 350);
    assert_log(world, "arrived;");
    assert_true(centre_is_in(world, mob, tile_at(3, 1)));
    close_world(world);
}

TEST(it_goes_round_mud_and_obeys_one_way_sides) {
    pm_world *world = open_map(".../...");
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    put_turf(world, (pm_turf_def){.drag = 0.9F}, 1, 0);
    assert_in_range(assert_journey(world, mob, 2, 0), 20, 45);
    put_turf(world, (pm_turf_def){.no_entry = PM_EAST}, 1, 1);
    assert_in_range(assert_journey(world, mob, 0, 0), 60, 100);
    close_world(world);
}

TEST(towards_a_tile_goes_straight_and_may_give_up) {
    pm_world *world = open_map(TWO_ROOMS);
    const pm_mob mob = spawn_new(world, traveller_def(16), 0, 0);
    assert_ok(pm_move_towards(world, mob, tile_at(2, 4)));
    assert_int_equal(pm_get_path(world, mob, NULL, 0), 1);
    walk_out(world, mob, 100);
    assert_at(world, mob, 72, 136);
    assert_log(world, "arrived;");
    assert_ok(pm_move_towards(world, mob, tile_at(5, 4)));
    walk_out(world, mob, 100);
    assert_at(world, mob, 80, 136);
    assert_int_equal(count_in_log(world, "gave up;"), 1);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(a_walker_jumps_36_pixels_and_no_more) {
    pm_world *world = open_map("....");
    const pm_mob mob = spawn_new(world, traveller_def(32), 0, 0);
    put_turf(world, (pm_turf_def){.pdepth = 36}, 1, 0);
    put_turf(world, (pm_turf_def){.pdepth = 37}, 3, 0);
    assert_journey(world, mob, 1, 0);
    assert_int_equal(pm_get_pos(world, mob).z, 36);
    assert_journey(world, mob, 2, 0);
    assert_int_equal(pm_get_pos(world, mob).z, 0);
    assert_int_equal(pm_move_to(world, mob, tile_at(3, 0)), PM_ERR_NO_PATH);
    close_world(world);
}

TEST(one_that_cannot_jump_takes_the_ramp_or_the_stairs) {
    pm_world *world = open_map(".../...");
    pm_mob_def def = traveller_def(20);
    def.jump_speed = 0;
    def.step_height = 8;
    const pm_mob mob = spawn_new(world, def, 70, 38);
    put_turf(world, (pm_turf_def){.pdepth = 16}, 2, 0);
    assert_int_equal(pm_move_to(world, mob, tile_at(2, 0)), PM_ERR_NO_PATH);
    const pm_turf_def ways_up[] = {{.ramp = 16, .ramp_dir = PM_EAST}, {.pdepth = 8}};
    for (size_t i = 0; i < COUNT_OF(ways_up); i++) {
        put_turf(world, ways_up[i], 1, 0);
        assert_journey(world, mob, 2, 0);
        assert_int_equal(pm_get_pos(world, mob).z, 16);
        assert_journey(world, mob, 2, 1);
    }
    close_world(world);
}

TEST(a_height_chooses_between_a_bridge_and_the_ground_under_it) {
    pm_world *world = open_map(".../...");
    pm_mob_def def = traveller_def(16);
    def.pdepth = 20;
    def.jump_speed = 0;
    const pm_mob mob = spawn_new(world, def, 72, 40);
    put_turf(world, (pm_turf_def){.ramp = 24, .ramp_dir = PM_EAST}, 1, 0);
    const pm_mob_def deck = {.pdepth = 4, .dense = true};
    pm_spawn(world, pm_add_mob_type(world, &deck), (pm_pos){.x = 64, .z = 20});
    const int32_t asked[] = {24, 0, 21, 3}, reached[] = {24, 0, 24, 0};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        assert_ok(pm_move_to_height(world, mob, tile_at(2, 0), asked[i]));
        run_ticks(world, 2);
        assert_ok(pm_set_pos(world, mob, pm_at(3, 44))); /* so that it plans again */
        walk_out(world, mob, 500);
        assert_log(world, "arrived;");
        assert_true(centre_is_in(world, mob, tile_at(2, 0)));
        assert_int_equal(pm_get_pos(world, mob).z, reached[i]);
    }
    assert_int_equal(pm_move_to_height(world, mob, tile_at(2, 0), 45), PM_ERR_NO_PATH);
    assert_int_equal(pm_move_to_height(world, mob, tile_at(2, 0), INT32_MIN), PM_ERR_RANGE);
    assert_int_equal(pm_move_to_height(NULL, mob, tile_at(2, 0), 0), PM_ERR_ARGUMENT);
    close_world(world);
}

static bool never(const pm_world *world, const pm_mob_event *event) {
    (void)world, (void)event;
    return false;
}

TEST(one_that_may_not_jump_gives_up) {
    pm_world *world = open_map("..");
    pm_mob_def def = traveller_def(32);
    def.can_jump = never;
    const pm_mob mob = spawn_new(world, def, 0, 0);
    put_turf(world, (pm_turf_def){.pdepth = 10}, 1, 0);
    assert_ok(pm_move_to(world, mob, tile_at(1, 0)));
    walk_out(world, mob, 500);
    assert_log(world, "gave up;");
    assert_ok(pm_last_error(world)->status);
    close_world(world);
}
#endif

static void walk_by_stages(pm_world *world, const pm_mob_event *event) {
    assert_ok(pm_follow_path(world, event->self));
    assert_ok(pm_slow_down(world, event->self));
    assert_ok(pm_accelerate(world, event->self));
    assert_ok(pm_set_state(world, event->self));
    assert_ok(pm_advance(world, event->self).status);
}

TEST(a_movement_hook_follows_a_path_by_the_public_stages) {
    pm_world *world = open_map(TWO_ROOMS);
    pm_mob_def def = traveller_def(32);
    def.dense = false;
    const pm_mob usual = spawn_new(world, def, 0, 0);
    def.movement = walk_by_stages;
    const pm_mob staged = spawn_new(world, def, 0, 0);
    assert_ok(pm_move_to(world, usual, tile_at(6, 0)));
    assert_ok(pm_move_to(world, staged, tile_at(6, 0)));
    for (int32_t tick = 0; tick < 200; tick++) {
        run_ticks(world, 1);
        assert_at(world, staged, pm_get_pos(world, usual).x, pm_get_pos(world, usual).y);
    }
    assert_at(world, staged, 192, 0);
    assert_false(pm_has_destination(world, staged));
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_tile_box_gets_through_a_one_tile_door),
        cmocka_unit_test(a_larger_box_takes_the_wider_door),
        cmocka_unit_test(a_diagonal_cuts_no_corner),
        cmocka_unit_test(a_movement_hook_follows_a_path_by_the_public_stages),
        cmocka_unit_test(it_speeds_up_and_slows_down_by_its_own_rates),
        cmocka_unit_test(a_path_passes_what_the_mob_does),
        cmocka_unit_test(only_mobs_at_rest_are_obstacles),
        cmocka_unit_test(a_stuck_mob_plans_again_or_gives_up),
        cmocka_unit_test(one_that_a_conveyor_keeps_throwing_back_gives_up),
        cmocka_unit_test(mobs_that_meet_head_on_get_past),
        cmocka_unit_test(steering_and_knocks_win_and_then_it_goes_on),
        cmocka_unit_test(stopping_and_destroying_call_no_hook),
        cmocka_unit_test(a_patrol_by_hooks_allocates_nothing_once_steady),
        cmocka_unit_test(a_slow_mob_that_is_sent_anew_in_every_turn_gets_there),
        cmocka_unit_test(it_goes_round_mud_and_obeys_one_way_sides),
        cmocka_unit_test(towards_a_tile_goes_straight_and_may_give_up),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_walker_jumps_36_pixels_and_no_more),
        cmocka_unit_test(one_that_cannot_jump_takes_the_ramp_or_the_stairs),
        cmocka_unit_test(a_height_chooses_between_a_bridge_and_the_ground_under_it),
        cmocka_unit_test(one_that_may_not_jump_gives_up),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
