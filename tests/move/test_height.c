/* Columns, gravity, jumping and standing on mobs; and a mob's footing where there is no height. */
#include "../support/fixture.h"

TEST(a_walker_on_the_floor_is_left_there) {
    pm_world *world = open_map("o");
    pm_mob_def def = pm_walker();
    def.bump = log_bump;
    spawn_new(world, def, 0, 0);
    assert_int_equal(run_ticks(world, 5), 0);
    assert_log(world, "1 on t0,0;");
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
#define assert_z(world, mob, want) assert_int_equal(pm_get_pos(world, mob).z, want)

static pm_mob spawn_high(pm_world *world, pm_mob_def def, int32_t x, int32_t z) {
    const pm_mob mob = pm_spawn(world, pm_add_mob_type(world, &def), (pm_pos){.x = x, .z = z});
    assert_true(pm_alive(world, mob));
    return mob;
}

static pm_dir rise(pm_world *world, pm_mob mob, float z) {
    const pm_move_result result = pm_pixel_move(world, mob, (pm_vec){.z = z});
    assert_ok(result.status);
    return result.blocked;
}

static pm_mob_def faller_def(void) {
    pm_mob_def def = box_def(8, 8);
    def.gravity = 1;
    return def;
}

TEST(every_turf_is_a_column_and_a_plain_wall_has_no_top) {
    pm_world *world = open_map("...#");
    put_turf(world, (pm_turf_def){.pdepth = 10}, 1, 0);
    put_turf(world, (pm_turf_def){.pdepth = 20, .dense = true}, 2, 0);
    const int32_t reach[][2] = {{9, 24}, {10, 56}, {19, 56}, {20, 88}, {PM_MAX_EXTENT - 32, 88}};
    for (size_t i = 0; i < COUNT_OF(reach); i++) {
        const pm_mob mob = spawn_high(world, box_def(8, 8), 0, reach[i][0]);
        move_by(world, mob, 200, 0);
        assert_at(world, mob, reach[i][1], 0);
    }
    close_world(world);
}

TEST(a_fall_gains_speed_up_to_the_limit_and_bumps_each_floor_once) {
    pm_world *world = open_map("..");
    pm_mob_def def = faller_def();
    def.fall_speed = 3;
    const pm_mob mob = spawn_high(world, def, 28, 14);
    const int32_t heights[] = {13, 11, 8, 5, 2, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        run_ticks(world, 1);
        assert_z(world, mob, heights[i]);
    }
    assert_log(world, "1 D t0,0; 1 D t1,0;");
    assert_true(pm_get_vel(world, mob).z == 0);
    close_world(world);
}

TEST(a_computed_speed_saturates) {
    pm_world *world = open_map(".");
    pm_mob_def def = faller_def();
    def.gravity = 3000;
    const pm_mob mob = spawn_high(world, def, 0, 100000);
    run_ticks(world, 3);
    assert_z(world, mob, 100000 - 3000 - 4096 - 4096);
    close_world(world);
}

TEST(a_pit_has_a_bottom_and_sides_even_for_a_ghost) {
    pm_world *world = open_map("..");
    put_turf(world, (pm_turf_def){.pdepth = -40}, 0, 0);
    pm_mob_def def = faller_def();
    for (int32_t ghost = 0; ghost < 2; ghost++) {
        def.ignores = ghost ? PM_ALL_GROUPS : 0;
        const pm_mob mob = spawn_high(world, def, 0, 0);
        run_ticks(world, 20);
        assert_z(world, mob, -40);
        move_by(world, mob, 100, 0);
        assert_at(world, mob, 24, 0);
    }
    close_world(world);
}

static bool refuse_all(const pm_world *world, const pm_bump_event *event) {
    assert_true(pm_alive(world, event->self));
    assert_true(event->at.z > 0); /* the part below 0 is not open to question */
    return false;
}

TEST(a_turf_passed_through_keeps_its_part_below_zero) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.pdepth = 10}, 0, 0);
    const pm_mob_def ghosts[] = {{.ignores = PM_GROUP_TURF}, {.can_bump = refuse_all}};
    for (size_t i = 0; i < COUNT_OF(ghosts); i++) {
        const pm_mob mob = spawn_high(world, ghosts[i], 0, 30);
        assert_int_equal(rise(world, mob, -4096), PM_DOWN);
        assert_z(world, mob, 0);
    }
    close_world(world);
}

TEST(a_mob_inside_a_turf_sinks_no_lower_than_zero) {
    pm_world *world = open_map("#");
    const pm_mob above = spawn_high(world, faller_def(), 0, 30);
    const pm_mob below = spawn_high(world, faller_def(), 0, -5);
    run_ticks(world, 20);
    assert_z(world, above, 0);
    assert_z(world, below, -5);
    assert_int_equal(rise(world, below, 8), 0);
    assert_z(world, below, 3);
    close_world(world);
}

TEST(the_edge_bounds_z) {
    pm_world *world = open_map(".");
    const pm_mob mob = spawn_high(world, box_def(8, 8), 0, PM_MAX_EXTENT - 100);
    assert_int_equal(rise(world, mob, 4096), PM_UP);
    assert_z(world, mob, PM_MAX_EXTENT - 32);
    assert_ok(pm_set_pos(world, mob, (pm_pos){.z = -PM_MAX_EXTENT}));
    assert_int_equal(rise(world, mob, -1), PM_DOWN);
    assert_log(world, "1 U edge; 1 D edge;");
    close_world(world);
}

TEST(on_a_tie_z_steps_last) {
    pm_world *world = open_map("./.");
    put_turf(world, (pm_turf_def){.pdepth = 10}, 0, 1);
    const pm_mob mob = spawn_high(world, box_def(32, 32), 0, 10);
    assert_int_equal(pm_pixel_move(world, mob, (pm_vec){.y = 3, .z = -3}).blocked, PM_DOWN);
    assert_at(world, mob, 0, 3);
    close_world(world);
}

TEST(a_mob_passes_under_another_and_hits_its_head) {
    pm_world *world = open_map("...");
    const pm_mob mob = spawn_high(world, box_def(8, 8), 0, 0);
    spawn_high(world, crate_def(8), 40, 32);
    assert_int_equal(move_by(world, mob, 40, 0).blocked, 0);
    assert_int_equal(rise(world, mob, 5), PM_UP);
    assert_log(world, "1 U m2;");
    close_world(world);
}

TEST(a_halting_mob_falls_within_what_it_overlaps) {
    pm_world *world = open_map(".");
    pm_mob_def def = faller_def();
    def.response = PM_HALT;
    const pm_mob bullet = spawn_high(world, def, 0, 10);
    spawn_high(world, crate_def(8), 0, 0);
    assert_ok(pm_gravity(world, bullet));
    assert_true(pm_get_vel(world, bullet).z == -1);
    close_world(world);
}

TEST(a_walkers_jump_peaks_at_36_and_leaves_the_ground_meanwhile) {
    pm_world *world = open_map("o");
    const pm_mob mob = spawn_new(world, pm_walker(), 0, 0);
    run_ticks(world, 3);
    assert_ok(pm_jump(world, mob));
    const int32_t heights[] = {8, 15, 21, 26, 30, 33, 35, 36, 36, 35, 33, 30, 26, 21, 15, 8};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        run_ticks(world, 1);
        assert_z(world, mob, heights[i]);
        assert_int_equal(pm_get_state(world, mob), PM_JUMPING);
        assert_int_equal(pm_jump(world, mob), PM_ERR_STATE);
    }
    assert_log(world, "1 on t0,0; 1 off t0,0 #1;");
    assert_int_equal(run_ticks(world, 5), 0);
    assert_int_equal(pm_get_state(world, mob), PM_STANDING);
    assert_log(world, "1 on t0,0;");
    assert_int_equal(pm_jump(world, spawn_new(world, faller_def(), 0, 0)), PM_ERR_STATE);
    close_world(world);
}

enum { MOVED, PLACED, DESTROYED, NOT_DENSE, SHRUNK, OWNED, WAYS_TO_GO };

static void take_away(pm_world *world, pm_mob plate, pm_mob rider, int32_t way) {
    if (way == MOVED) {
        /* A move carries the rider, so it takes a wall to leave it behind. */
        spawn_high(world, crate_def(8), 44, 6);
        move_by(world, plate, 8, 0);
        assert_int_equal(pm_get_pos(world, rider).x, 16);
        assert_log(world, "");
        move_by(world, plate, 48, 0);
    }
    if (way == PLACED) place_at(world, plate, 40, 0);
    if (way == DESTROYED) assert_ok(pm_destroy(world, plate));
    if (way == NOT_DENSE) assert_ok(pm_set_dense(world, plate, false));
    if (way == SHRUNK) assert_ok(pm_set_size(world, plate, (pm_size){.pwidth = 2, .pheight = 2}));
    if (way == OWNED) assert_ok(pm_set_owner(world, rider, plate));
}

TEST(a_mob_whose_support_goes_steps_off_at_once_and_falls) {
    for (int32_t way = 0; way < WAYS_TO_GO; way++) {
        pm_world *world = open_map("...");
        const pm_mob plate = spawn_new(
            world,
            (pm_mob_def){.dense = true, .pdepth = 6, .stepped_on = log_on, .stepped_off = log_off},
            0, 0);
        pm_mob_def def = visitor_def(8);
        def.gravity = 1;
        const pm_mob rider = spawn_high(world, def, 8, 20);
        assert_int_equal(run_ticks(world, 12), 0);
        assert_z(world, rider, 6);
        assert_log(world, "2 on m1;");
        take_away(world, plate, rider, way);
        assert_log(world, "2 off m1 #1;");
        run_ticks(world, 3);
        assert_z(world, rider, 0);
        close_world(world);
    }
}

TEST(a_platform_that_arrives_underfoot_is_stepped_on) {
    pm_world *world = open_map("...");
    spawn_high(world, visitor_def(8), 40, 32);
    const pm_mob plate = spawn_new(world, (pm_mob_def){.dense = true, .stepped_on = log_on}, 0, 0);
    move_by(world, plate, 8, 0);
    assert_log(world, "");
    move_by(world, plate, 1, 0);
    assert_log(world, "1 on m2;");
    close_world(world);
}

TEST(an_idle_mob_that_tracks_nothing_falls_when_its_ground_goes) {
    pm_world *world = open_map(".");
    const pm_mob crate = spawn_new(world, crate_def(8), 0, 0);
    const pm_mob mob = spawn_high(world, faller_def(), 0, 32);
    assert_int_equal(run_ticks(world, 3), 0);
    assert_ok(pm_destroy(world, crate));
    assert_int_equal(run_ticks(world, 12), 0);
    assert_z(world, mob, 0);
    put_turf(world, (pm_turf_def){.pdepth = -9}, 0, 0);
    run_ticks(world, 5);
    assert_z(world, mob, -9);
    close_world(world);
}

static bool holds_until_told(const pm_world *world, const pm_bump_event *event) {
    return event->dir == PM_DOWN && fixture_of(world)->count == 0;
}

TEST(pm_wake_makes_a_resting_mob_ask_again) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.pdepth = 10}, 0, 0);
    const pm_mob mob =
        spawn_high(world, (pm_mob_def){.gravity = 1, .can_bump = holds_until_told}, 0, 10);
    run_ticks(world, 3);
    assert_z(world, mob, 10);
    fixture_of(world)->count = 1;
    assert_ok(pm_wake(world, mob));
    run_ticks(world, 1);
    assert_z(world, mob, 9);
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_on_the_floor_is_left_there),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(every_turf_is_a_column_and_a_plain_wall_has_no_top),
        cmocka_unit_test(a_fall_gains_speed_up_to_the_limit_and_bumps_each_floor_once),
        cmocka_unit_test(a_computed_speed_saturates),
        cmocka_unit_test(a_pit_has_a_bottom_and_sides_even_for_a_ghost),
        cmocka_unit_test(a_turf_passed_through_keeps_its_part_below_zero),
        cmocka_unit_test(a_mob_inside_a_turf_sinks_no_lower_than_zero),
        cmocka_unit_test(the_edge_bounds_z),
        cmocka_unit_test(on_a_tie_z_steps_last),
        cmocka_unit_test(a_mob_passes_under_another_and_hits_its_head),
        cmocka_unit_test(a_halting_mob_falls_within_what_it_overlaps),
        cmocka_unit_test(a_walkers_jump_peaks_at_36_and_leaves_the_ground_meanwhile),
        cmocka_unit_test(a_mob_whose_support_goes_steps_off_at_once_and_falls),
        cmocka_unit_test(a_platform_that_arrives_underfoot_is_stepped_on),
        cmocka_unit_test(an_idle_mob_that_tracks_nothing_falls_when_its_ground_goes),
        cmocka_unit_test(pm_wake_makes_a_resting_mob_ask_again),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
