/* Ramps on turfs and on mobs, bridges, pits and steps. */
#include "../support/terrain.h"

/* With no height, or with nothing to climb, ground is flat in every build. */
SCENE(flat_ground_is_crossed_with_no_bump, "....") {
    const pm_mob mob = spawn_new(world, crate_def(8), 0, 4);
    move_by(world, mob, 100, 0);
    assert_at(world, mob, 100, 4);
    assert_log(world, "");
}

#ifndef TWO_DIMENSIONAL
/* Floor, a ramp up, a top, a ramp down and floor, in columns 0 to 4. */
static void put_hill(pm_world *world, int32_t rise) {
    put_slope(world, 0, rise, PM_EAST, 1, 0);
    put_column(world, rise, 2, 0);
    put_slope(world, 0, rise, PM_WEST, 3, 0);
}

static int32_t hill_under(int32_t x, int32_t side, int32_t rise) {
    const int32_t up = x + side - 32, down = 128 - x;
    const int32_t along = up < down ? up : down;
    if (along < 0) return 0;
    return along > 32 ? rise : rise * along / 32;
}

static void cross_hill(pm_world *world, int32_t side, int32_t rise, int32_t speed) {
    const pm_mob mob = spawn_new(world, cube_def(side), 0, 0);
    give_vel(world, mob, (float)speed, 0);
    for (int32_t x = speed; x < 128 + speed; x += speed) {
        run_ticks(world, 1);
        assert_xyz(world, mob, x, 0, hill_under(x, side, rise));
        assert_true(pm_on_ground(world, mob));
        assert_int_equal(pm_get_state(world, mob), PM_MOVING);
    }
    assert_log(world, "");
    assert_ok(pm_destroy(world, mob));
}

SCENE(a_ramp_that_starts_in_a_pit_is_no_ground_at_height_0, "...") {
    put_slope(world, -16, 32, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(4), 32, 0);
    run_ticks(world, 20);
    assert_xyz(world, mob, 32, 0, -12);
}

SCENE(a_hill_is_followed_at_any_speed_size_and_slope, ".........") {
    const int32_t rises[] = {1, 7, 16, 32, 45, 200}, speeds[] = {1, 3, 5, 13, 32, 50, 130};
    for (size_t r = 0; r < COUNT_OF(rises); r++) {
        put_hill(world, rises[r]);
        for (size_t s = 0; s < COUNT_OF(speeds); s++) {
            cross_hill(world, 1, rises[r], speeds[s]);
            cross_hill(world, 12, rises[r], speeds[s]);
            cross_hill(world, 32, rises[r], speeds[s]);
        }
    }
}

SCENE(ramps_join_end_to_end_and_side_by_side, "..../....") {
    for (int32_t row = 0; row < 2; row++) {
        put_slope(world, 0, 16, PM_EAST, 1, row);
        put_slope(world, 16, 16, PM_EAST, 2, row);
    }
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 0);
    move_by(world, mob, 80, 50);
    assert_xyz(world, mob, 80, 50, 28);
    move_by(world, mob, 0, -40);
    assert_xyz(world, mob, 80, 10, 28);
    move_by(world, mob, -70, 30);
    assert_xyz(world, mob, 10, 40, 0);
    assert_log(world, "");
}

SCENE(the_sides_and_the_high_end_are_walls, ".../...") {
    put_slope(world, 0, 16, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 80, 4);
    move_by(world, mob, -40, 0);
    assert_xyz(world, mob, 64, 4, 0);
    place_at(world, mob, 44, 40);
    move_by(world, mob, 0, -20);
    assert_xyz(world, mob, 44, 32, 0);
    assert_log(world, "1 W t1,0; 1 N t1,0;");
}

SCENE(a_raised_low_end_is_a_wall, "...") {
    put_slope(world, 4, 16, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 0);
    move_by(world, mob, 50, 0);
    assert_xyz(world, mob, 24, 0, 0);
    assert_log(world, "1 E t1,0;");
}

SCENE(a_ceiling_stops_the_climb, "...") {
    put_slope(world, 0, 32, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 0);
    spawn_raised(world, slab_def(32, 4), 32, 0, 20);
    assert_int_equal(move_by(world, mob, 60, 0).blocked, turned_dir(world, PM_EAST));
    assert_xyz(world, mob, 36, 0, 12);
    assert_true(pm_blocked(world, mob, turned_dir(world, PM_EAST)));
}

SCENE(a_slope_that_can_be_climbed_does_not_count_as_blocking, "...") {
    put_slope(world, 0, 32, PM_EAST, 1, 0);
    const pm_mob mob = spawn_raised(world, cube_def(8), 34, 4, 10);
    assert_false(pm_blocked(world, mob, turned_dir(world, PM_EAST)));
    assert_true(pm_blocked(world, mob, PM_DOWN));
}

SCENE(a_slope_that_can_be_climbed_sets_no_side_flag, "...") {
    put_slope(world, 0, 32, PM_EAST, 1, 0);
    const pm_mob mob = spawn_raised(world, cube_def(8), 34, 4, 10);
    assert_true(pm_on_ground(world, mob));
#ifndef NO_FLAGS
    const pm_flags flags = pm_set_flags(world, mob);
    assert_int_equal(flags.on_left | flags.on_right | flags.on_top | flags.on_bottom, 0);
    assert_int_equal(flags.on_ground, PM_TOUCHING);
#endif
}

SCENE(what_stops_a_climb_is_bumped_and_the_slope_is_not, "...") {
    put_slope(world, 0, 32, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 0);
    spawn_raised(world, slab_def(8, 60), 50, 0, 0);
    move_by(world, mob, 60, 0);
    assert_xyz(world, mob, 42, 0, 18);
    assert_log(world, "1 E m2;");
}

SCENE(a_fall_ends_on_the_highest_point_under_the_box, "...") {
    put_slope(world, 0, 10, PM_EAST, 1, 0);
    const pm_mob mob = spawn_raised(world, cube_def(8), 39, 0, 50);
    assert_int_equal(run_ticks(world, 20), 0);
    assert_xyz(world, mob, 39, 0, 4);
    assert_log(world, "1 D t1,0;");
}

SCENE(a_mob_in_the_air_climbs_but_is_not_pulled_down, ".....") {
    put_hill(world, 16);
    const pm_mob mob = spawn_raised(world, slab_def(8, 8), 0, 0, 5);
    move_by(world, mob, 44, 0);
    assert_xyz(world, mob, 44, 0, 10);
    const pm_mob jumper = spawn_raised(world, cube_def(8), 90, 16, 17);
    move_by(world, jumper, 30, 0);
    assert_xyz(world, jumper, 120, 16, 17);
    assert_log(world, "");
}

SCENE(a_jump_leaves_a_ramp_going_down, ".....") {
    put_hill(world, 32);
    pm_mob_def def = cube_def(8);
    def.jump_speed = 8;
    const pm_mob mob = spawn_raised(world, def, 100, 0, 28);
    give_vel(world, mob, 20, 0);
    assert_ok(pm_jump(world, mob));
    run_ticks(world, 1);
    assert_xyz(world, mob, 120, 0, 36);
}

SCENE(the_high_end_is_a_drop, "....") {
    put_slope(world, 0, 16, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 0);
    move_by(world, mob, 70, 0);
    assert_xyz(world, mob, 70, 0, 16);
    run_ticks(world, 10);
    assert_xyz(world, mob, 70, 0, 0);
}

static pm_mob_def wedge_def(void) {
    pm_mob_def def = slab_def(20, 10);
    def.ramp = 10;
    def.ramp_dir = PM_EAST;
    return def;
}

SCENE(a_mob_is_a_ramp_within_its_box, ".../...") {
    const pm_mob mob = spawn_new(world, cube_def(8), 0, 4);
    spawn_raised(world, wedge_def(), 30, 0, 0);
    move_by(world, mob, 33, 0);
    assert_xyz(world, mob, 33, 4, 5);
    assert_true(pm_on_ground(world, mob));
    move_by(world, mob, 12, 0);
    assert_xyz(world, mob, 45, 4, 10);
    move_by(world, mob, -40, 0);
    assert_xyz(world, mob, 5, 4, 0);
    assert_log(world, "");
    place_at(world, mob, 70, 4);
    move_by(world, mob, -40, 0);
    assert_xyz(world, mob, 50, 4, 0);
    place_at(world, mob, 36, 40);
    move_by(world, mob, 0, -40);
    assert_xyz(world, mob, 36, 20, 0);
    assert_log(world, "1 W m2; 1 N m2;");
}

SCENE(the_thin_end_of_a_raised_ramp_holds_a_mob_up, "...") {
    const pm_mob mob = spawn_raised(world, cube_def(8), 23, 4, 40);
    spawn_raised(world, wedge_def(), 30, 0, 20);
    assert_int_equal(run_ticks(world, 20), 0);
    assert_xyz(world, mob, 23, 4, 20);
    assert_log(world, "1 D m2;");
}

SCENE(a_moving_ramp_carries_what_is_on_its_slope, ".../...") {
    const pm_mob mob = spawn_raised(world, cube_def(8), 32, 4, 5);
    const pm_mob wedge = spawn_raised(world, wedge_def(), 30, 0, 0);
    move_by(world, wedge, -12, 9);
    move_up(world, wedge, 7);
    assert_xyz(world, mob, 20, 13, 12);
    move_by(world, wedge, 30, 0);
    assert_xyz(world, mob, 50, 13, 12);
    assert_log(world, "");
}

SCENE(a_ramp_that_is_ignored_is_not_climbed, "....") {
    put_slope(world, 0, 16, PM_EAST, 1, 0);
    spawn_raised(world, wedge_def(), 70, 0, 0);
    pm_mob_def def = cube_def(8);
    def.ignores = PM_ALL_GROUPS;
    const pm_mob ghost = spawn_new(world, def, 0, 0);
    move_by(world, ghost, 80, 0);
    assert_xyz(world, ghost, 80, 0, 0);
}

SCENE(a_bridge_is_walked_over_and_under, "...../.....") {
    put_slope(world, 0, 24, PM_EAST, 1, 0);
    put_slope(world, 0, 24, PM_WEST, 3, 0);
    spawn_raised(world, slab_def(32, 4), 64, 0, 20);
    const pm_mob over = spawn_new(world, cube_def(8), 0, 8);
    const pm_mob under = spawn_new(world, cube_def(20), 70, 40);
    move_by(world, over, 76, 0);
    move_by(world, under, 0, -40);
    assert_xyz(world, over, 76, 8, 24);
    assert_xyz(world, under, 70, 0, 0);
    move_by(world, over, 60, 0);
    assert_xyz(world, over, 136, 8, 0);
    assert_log(world, "");
    assert_int_equal(move_up(world, under, 5).blocked, PM_UP);
}

SCENE(a_pit_takes_a_box_that_is_wholly_over_it_and_a_ramp_leads_out, "....") {
    put_column(world, -16, 1, 0);
    put_slope(world, -16, 16, PM_EAST, 2, 0);
    const pm_mob mob = spawn_new(world, cube_def(8), 31, 0);
    run_ticks(world, 10);
    assert_xyz(world, mob, 31, 0, 0);
    move_by(world, mob, 1, 0);
    run_ticks(world, 10);
    move_by(world, mob, -5, 0);
    assert_xyz(world, mob, 32, 0, -16);
    move_by(world, mob, 70, 0);
    assert_xyz(world, mob, 102, 0, 0);
    assert_log(world, "1 D t1,0; 1 W t0,0;");
}

static pm_mob_def climber_def(void) {
    pm_mob_def def = cube_def(8);
    def.step_height = 6;
    return def;
}

SCENE(stairs_are_walked_up_and_down_to_step_height, ".....") {
    put_column(world, 6, 1, 0);
    put_column(world, 12, 2, 0);
    put_column(world, 19, 3, 0);
    const pm_mob mob = spawn_new(world, climber_def(), 0, 0);
    move_by(world, mob, 120, 0);
    assert_xyz(world, mob, 88, 0, 12);
    move_by(world, mob, -88, 0);
    assert_xyz(world, mob, 0, 0, 0);
    assert_log(world, "1 E t3,0;");
    const pm_mob high = spawn_raised(world, climber_def(), 100, 0, 19);
    move_by(world, high, -20, 0);
    assert_xyz(world, high, 80, 0, 19);
}

SCENE(a_mob_with_no_hooks_keeps_to_stairs_and_slopes_as_it_drifts, "......") {
    put_column(world, 22, 0, 0);
    put_column(world, 16, 1, 0);
    put_slope(world, 0, 16, PM_WEST, 2, 0);
    put_column(world, -6, 4, 0);
    pm_mob_def def = climber_def();
    def.bump = NULL;
    const pm_mob mob = spawn_raised(world, def, 0, 0, 22);
    give_vel(world, mob, 3, 0);
    for (int32_t tick = 0; tick < 60; tick++) {
        run_ticks(world, 1);
        assert_true(pm_on_ground(world, mob));
    }
    assert_xyz(world, mob, 180, 0, 0);
}

SCENE(a_step_needs_ground_and_headroom, "..") {
    put_column(world, 6, 1, 0);
    const pm_mob airborne = spawn_raised(world, climber_def(), 0, 20, 1);
    move_by(world, airborne, 40, 0);
    assert_xyz(world, airborne, 24, 20, 1);
    const pm_mob stooping = spawn_new(world, climber_def(), 0, 0);
    spawn_raised(world, slab_def(16, 4), 32, 0, 13);
    move_by(world, stooping, 40, 0);
    assert_xyz(world, stooping, 24, 0, 0);
}

SCENE(a_low_mob_is_a_step, "...") {
    const pm_mob mob = spawn_new(world, climber_def(), 0, 0);
    spawn_new(world, slab_def(16, 5), 20, 0);
    move_by(world, mob, 22, 0);
    assert_xyz(world, mob, 22, 0, 5);
    move_by(world, mob, 22, 0);
    assert_xyz(world, mob, 44, 0, 0);
    assert_log(world, "");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_is_crossed_with_no_bump),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_hill_is_followed_at_any_speed_size_and_slope),
        cmocka_unit_test(a_ramp_that_starts_in_a_pit_is_no_ground_at_height_0),
        cmocka_unit_test(ramps_join_end_to_end_and_side_by_side),
        cmocka_unit_test(the_sides_and_the_high_end_are_walls),
        cmocka_unit_test(a_raised_low_end_is_a_wall),
        cmocka_unit_test(a_ceiling_stops_the_climb),
        cmocka_unit_test(a_slope_that_can_be_climbed_does_not_count_as_blocking),
        cmocka_unit_test(a_slope_that_can_be_climbed_sets_no_side_flag),
        cmocka_unit_test(what_stops_a_climb_is_bumped_and_the_slope_is_not),
        cmocka_unit_test(a_fall_ends_on_the_highest_point_under_the_box),
        cmocka_unit_test(a_mob_in_the_air_climbs_but_is_not_pulled_down),
        cmocka_unit_test(a_jump_leaves_a_ramp_going_down),
        cmocka_unit_test(the_high_end_is_a_drop),
        cmocka_unit_test(a_mob_is_a_ramp_within_its_box),
        cmocka_unit_test(the_thin_end_of_a_raised_ramp_holds_a_mob_up),
        cmocka_unit_test(a_moving_ramp_carries_what_is_on_its_slope),
        cmocka_unit_test(a_ramp_that_is_ignored_is_not_climbed),
        cmocka_unit_test(a_bridge_is_walked_over_and_under),
        cmocka_unit_test(a_pit_takes_a_box_that_is_wholly_over_it_and_a_ramp_leads_out),
        cmocka_unit_test(stairs_are_walked_up_and_down_to_step_height),
        cmocka_unit_test(a_mob_with_no_hooks_keeps_to_stairs_and_slopes_as_it_drifts),
        cmocka_unit_test(a_step_needs_ground_and_headroom),
        cmocka_unit_test(a_low_mob_is_a_step),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
