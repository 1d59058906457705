/* Pushing, alone and in chains. */
#include "../support/terrain.h"

SCENE(a_load_keeps_pace_at_any_speed_with_no_bump, "................") {
    const float speeds[] = {0.25f, 1, 2.5f, 7, 45};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        const pm_mob load = spawn_new(world, load_def(8), 8, 2);
        const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
        give_vel(world, pusher, speeds[i], 0);
        for (int32_t tick = 0; tick < 8; tick++) {
            run_ticks(world, 1);
            assert_at(world, load, scene_pos(world, pusher).x + 8, 2);
        }
        assert_at(world, pusher, 8 * speeds[i], 0);
        assert_vel(world, pusher, speeds[i], 0);
        assert_vel(world, load, 0, 0);
        assert_log(world, "");
        assert_ok(pm_destroy(world, load));
        assert_ok(pm_destroy(world, pusher));
    }
}

SCENE(a_chain_closes_its_gaps_and_stops_at_a_wall, "...#") {
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob far = spawn_new(world, load_def(8), 50, 8);
    const pm_mob near = spawn_new(world, load_def(8), 20, 4);
    give_vel(world, pusher, 200, 0);
    run_ticks(world, 1);
    assert_at(world, pusher, 72, 0);
    assert_at(world, near, 80, 4);
    assert_at(world, far, 88, 8);
    assert_vel(world, pusher, 0, 0);
    assert_log(world, "1 E m3;");
}

SCENE(two_loads_abreast_move_together_or_not_at_all, "..#/...") {
    const pm_mob pusher = spawn_new(world, pusher_def(24), 0, 20);
    const pm_mob clear = spawn_new(world, load_def(8), 24, 36);
    const pm_mob caught = spawn_new(world, load_def(8), 24, 20);
    move_by(world, pusher, 60, 0);
    assert_at(world, pusher, 32, 20);
    assert_at(world, clear, 56, 36);
    assert_at(world, caught, 56, 20);
    assert_log(world, "1 E m3;");
}

SCENE(a_load_reached_by_two_ways_moves_once, "....") {
    const pm_mob pusher = spawn_new(world, pusher_def(24), 0, 0);
    spawn_new(world, load_def(8), 24, 0);
    spawn_new(world, load_def(8), 24, 16);
    const pm_mob last = spawn_new(world, load_def(24), 32, 0);
    move_by(world, pusher, 10, 0);
    assert_at(world, last, 42, 0);
}

SCENE(a_blocked_pusher_moves_no_load, ".#/..") {
    const pm_mob pusher = spawn_new(world, pusher_def(16), 16, 24);
    const pm_mob load = spawn_new(world, load_def(8), 32, 32);
    move_by(world, pusher, 5, 0);
    assert_at(world, pusher, 16, 24);
    assert_at(world, load, 32, 32);
    assert_log(world, "1 E t1,0;");
}

SCENE(only_dense_mobs_of_the_named_groups_are_pushed, "...") {
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob open = spawn_new(world, load_def(8), 10, 0);
    const pm_mob other = spawn_new(world, crate_def(8), 40, 0);
    assert_ok(pm_set_dense(world, open, false));
    move_by(world, pusher, 60, 0);
    assert_at(world, open, 10, 0);
    assert_at(world, other, 40, 0);
    assert_log(world, "1 E m3;");
}

SCENE(what_is_passed_through_is_not_pushed, "...") {
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob owner = spawn_new(world, load_def(8), 10, 0);
    assert_ok(pm_set_owner(world, pusher, owner));
    move_by(world, pusher, 60, 0);
    assert_at(world, pusher, 60, 0);
    assert_at(world, owner, 10, 0);
}

SCENE(a_load_pushes_its_own_groups_too, "...") {
    pm_mob_def plough = load_def(8);
    plough.pushes = PM_GROUP_MOB;
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    spawn_new(world, plough, 8, 0);
    const pm_mob snow = spawn_new(world, crate_def(8), 16, 0);
    move_by(world, pusher, 30, 0);
    assert_at(world, snow, 46, 0);
}

SCENE(a_load_keeps_its_velocity_and_carry, ".../...") {
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob load = spawn_new(world, load_def(8), 8, 0);
    move_by(world, load, 0.5f, 0);
    give_vel(world, load, -2, 3);
    move_by(world, pusher, 10, 0);
    assert_vel(world, load, -2, 3);
    move_by(world, load, 0.25f, 0);
    assert_at(world, load, 19, 0);
}

SCENE(a_diagonal_push_moves_the_load_only_by_the_side_that_touches, ".../...") {
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob load = spawn_new(world, load_def(32), 8, 0);
    move_by(world, pusher, 10, 10);
    assert_at(world, pusher, 10, 10);
    assert_at(world, load, 18, 0);
}

SCENE(a_pushed_load_steps_on_what_it_arrives_at, ".o.") {
    pm_mob_def def = load_def(8);
    def.tracks_contacts = true;
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    spawn_new(world, def, 8, 0);
    move_by(world, pusher, 30, 0);
    assert_log(world, "2 on t1,0;");
    move_by(world, pusher, 30, 0);
    assert_log(world, "2 off t1,0 #1;");
}

SCENE(a_chain_past_the_limit_blocks, "......") {
    const pm_mob pusher = spawn_new(world, pusher_def(2), 0, 0);
    for (int32_t i = 1; i < 64; i++) spawn_new(world, load_def(2), 2 * i, 0);
    assert_int_equal(move_by(world, pusher, 2, 0).blocked, 0);
    for (int32_t i = 65; i < 70; i++) spawn_new(world, load_def(2), 2 * i, 0);
    move_by(world, pusher, 2, 0);
    assert_at(world, pusher, 2, 0);
    assert_log(world, "1 E m2;");
}

#ifndef TWO_DIMENSIONAL
SCENE(a_load_goes_up_a_ramp_with_its_rider, "....") {
    put_slope(world, 0, 16, PM_EAST, 1, 0);
    put_column(world, 16, 2, 0);
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob load = spawn_new(world, load_def(8), 8, 0);
    const pm_mob rider = spawn_raised(world, cube_def(8), 8, 0, 32);
    move_by(world, pusher, 40, 0);
    assert_xyz(world, pusher, 40, 0, 8);
    assert_xyz(world, load, 48, 0, 12);
    assert_xyz(world, rider, 48, 0, 44);
    assert_log(world, "");
}

SCENE(a_load_pushed_over_a_pit_falls_in, "...") {
    put_column(world, -40, 1, 0);
    pm_mob_def def = load_def(8);
    def.gravity = 1;
    const pm_mob load = spawn_new(world, def, 8, 0);
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    assert_int_equal(run_ticks(world, 3), 0);
    move_by(world, pusher, 24, 0);
    run_ticks(world, 12);
    assert_xyz(world, load, 32, 0, -40);
}

SCENE(nothing_is_pushed_along_z, ".") {
    const pm_mob pusher = spawn_raised(world, pusher_def(8), 0, 0, 100);
    const pm_mob load = spawn_raised(world, load_def(8), 0, 0, 50);
    move_up(world, pusher, -40);
    assert_xyz(world, load, 0, 0, 50);
    assert_log(world, "1 D m2;");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_keeps_pace_at_any_speed_with_no_bump),
        cmocka_unit_test(a_chain_closes_its_gaps_and_stops_at_a_wall),
        cmocka_unit_test(two_loads_abreast_move_together_or_not_at_all),
        cmocka_unit_test(a_load_reached_by_two_ways_moves_once),
        cmocka_unit_test(a_blocked_pusher_moves_no_load),
        cmocka_unit_test(only_dense_mobs_of_the_named_groups_are_pushed),
        cmocka_unit_test(what_is_passed_through_is_not_pushed),
        cmocka_unit_test(a_load_pushes_its_own_groups_too),
        cmocka_unit_test(a_load_keeps_its_velocity_and_carry),
        cmocka_unit_test(a_diagonal_push_moves_the_load_only_by_the_side_that_touches),
        cmocka_unit_test(a_pushed_load_steps_on_what_it_arrives_at),
        cmocka_unit_test(a_chain_past_the_limit_blocks),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_load_goes_up_a_ramp_with_its_rider),
        cmocka_unit_test(a_load_pushed_over_a_pit_falls_in),
        cmocka_unit_test(nothing_is_pushed_along_z),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
