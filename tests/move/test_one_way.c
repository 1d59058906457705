/* Sides of a turf that block one way. */
#include "../support/terrain.h"

static void put_sides(pm_world *world, pm_dir no_entry, pm_dir no_exit, int32_t column,
                      int32_t row) {
    const pm_turf_def def = {.no_entry = turned_dir(world, no_entry),
                             .no_exit = turned_dir(world, no_exit),
                             .groups = PM_GROUP(1)};
    put_turf(world, def, column, row);
}

SCENE(no_entry_blocks_coming_in_by_that_side_only, ".../.../...") {
    put_sides(world, PM_WEST, 0, 1, 1);
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 40);
    move_by(world, mob, 80, 0);
    assert_at(world, mob, 24, 40);
    assert_true(pm_blocked(world, mob, turned_dir(world, PM_EAST)));
    assert_log(world, "1 E t1,1;");
    place_at(world, mob, 80, 40);
    move_by(world, mob, -80, 0);
    assert_at(world, mob, 0, 40);
    place_at(world, mob, 40, 0);
    move_by(world, mob, 0, 80);
    move_by(world, mob, 0, -80);
    assert_log(world, "");
}

SCENE(no_exit_stops_the_leading_edge, "...") {
    put_sides(world, 0, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, box_def(8, 8), 80, 0);
    move_by(world, mob, -80, 0);
    assert_log(world, "");
    move_by(world, mob, 80, 0);
    assert_at(world, mob, 56, 0);
    assert_log(world, "1 E t1,0;");
}

SCENE(a_box_astride_a_side_goes_either_way, "...") {
    put_sides(world, PM_EAST, PM_EAST, 1, 0);
    const pm_mob mob = spawn_new(world, box_def(8, 8), 57, 0);
    move_by(world, mob, 6, 0);
    move_by(world, mob, -6, 0);
    assert_at(world, mob, 57, 0);
    assert_log(world, "");
}

SCENE(a_fence_holds_any_size_at_any_speed_from_both_sides, "....../......") {
    put_sides(world, PM_EAST, PM_EAST, 2, 0);
    const int32_t sides[] = {1, 8, 32, 50};
    const float speeds[] = {1, 7, 100, PM_MAX_SPEED};
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(speeds); i++) {
        const int32_t side = sides[i / COUNT_OF(speeds)];
        const pm_mob left = spawn_new(world, box_def(side, side), 0, 0);
        const pm_mob right = spawn_new(world, box_def(side, side), 140, 0);
        give_vel(world, left, speeds[i % COUNT_OF(speeds)], 0);
        give_vel(world, right, -speeds[i % COUNT_OF(speeds)], 0);
        assert_int_equal(run_ticks(world, 100), 0);
        assert_at(world, left, 96 - side, 0);
        assert_at(world, right, 96, 0);
    }
}

SCENE(a_blocked_mob_slides_along_the_side, "../..") {
    put_sides(world, PM_WEST, 0, 1, 0);
    put_sides(world, PM_WEST, 0, 1, 1);
    const pm_mob mob = spawn_new(world, box_def(8, 8), 24, 28);
    move_by(world, mob, 20, 10);
    assert_at(world, mob, 24, 38);
    assert_int_equal(count_in_log(world, "1 E t1,0;"), 1);
    assert_int_equal(count_in_log(world, "1 E t1,1;"), 1);
}

SCENE(a_ball_bounces_between_two_sides, "....") {
    put_sides(world, 0, PM_WEST, 1, 0);
    put_sides(world, PM_WEST, 0, 3, 0);
    const pm_mob_def def = {.pwidth = 8, .pheight = 8, .response = PM_BOUNCE};
    const pm_mob ball = spawn_new(world, def, 32, 0);
    give_vel(world, ball, 10, 0);
    run_ticks(world, 12 * 5 + 7);
    assert_at(world, ball, 78, 0);
    assert_vel(world, ball, -10, 0);
}

static bool refuses(const pm_world *world, const pm_bump_event *event) {
    return !pm_alive(world, event->self);
}

SCENE(ignores_and_can_bump_open_a_side, "...") {
    put_sides(world, PM_WEST, PM_EAST, 1, 0);
    const pm_mob bird = spawn_new(world, (pm_mob_def){.ignores = PM_GROUP(1)}, 0, 0);
    const pm_mob ghost = spawn_new(world, (pm_mob_def){.can_bump = refuses}, 0, 0);
    move_by(world, bird, 64, 0);
    move_by(world, ghost, 64, 0);
    assert_at(world, bird, 64, 0);
    assert_at(world, ghost, 64, 0);
}

SCENE(a_side_put_in_front_of_a_moving_mob_stops_it, "......") {
    const pm_mob mob = spawn_new(world, (pm_mob_def){.pwidth = 8, .pheight = 8}, 0, 0);
    give_vel(world, mob, 2, 0);
    run_ticks(world, 20);
    put_sides(world, 0, PM_EAST, 1, 0);
    run_ticks(world, 20);
    assert_at(world, mob, 56, 0);
}

SCENE(a_side_stops_a_pushed_load, "...") {
    put_sides(world, PM_WEST, 0, 2, 0);
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob load = spawn_new(world, load_def(8), 8, 0);
    move_by(world, pusher, 70, 0);
    assert_at(world, load, 56, 0);
    assert_log(world, "1 E m2;");
}

#ifndef TWO_DIMENSIONAL
SCENE(a_side_blocks_at_any_height_and_is_no_step, "..") {
    put_sides(world, PM_WEST, 0, 1, 0);
    pm_mob_def def = cube_def(8);
    def.step_height = 16;
    const pm_mob low = spawn_new(world, def, 0, 0);
    const pm_mob high = spawn_raised(world, def, 0, 0, 5000);
    move_by(world, low, 40, 0);
    move_by(world, high, 40, 0);
    assert_xyz(world, low, 24, 0, 0);
    assert_xyz(world, high, 24, 0, 5000);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_entry_blocks_coming_in_by_that_side_only),
        cmocka_unit_test(no_exit_stops_the_leading_edge),
        cmocka_unit_test(a_box_astride_a_side_goes_either_way),
        cmocka_unit_test(a_fence_holds_any_size_at_any_speed_from_both_sides),
        cmocka_unit_test(a_blocked_mob_slides_along_the_side),
        cmocka_unit_test(a_ball_bounces_between_two_sides),
        cmocka_unit_test(ignores_and_can_bump_open_a_side),
        cmocka_unit_test(a_side_put_in_front_of_a_moving_mob_stops_it),
        cmocka_unit_test(a_side_stops_a_pushed_load),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_side_blocks_at_any_height_and_is_no_step),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
