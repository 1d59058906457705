/* corner_nudge: steered mobs are eased round corners and into doors. */
#include "../support/reload.h"
#include "../support/terrain.h"

#define DOOR "..#../..#../...../..#../..#.."

static pm_mob_def steered_def(int32_t side, float speed) {
    pm_mob_def def = pm_walker();
    def.pwidth = def.pheight = side;
    def.move_speed = speed;
    def.accel = 0;
    def.bump = log_bump;
    return def;
}

SCENE(a_walker_gets_through_a_door_missed_by_up_to_its_nudge, DOOR) {
    for (int32_t miss = -8; miss <= 8; miss++) {
        const pm_mob mob = spawn_new(world, pm_walker(), 0, 64 + miss);
        hold_key(world, mob, PM_EAST, 40);
        if (miss >= -6 && miss <= 6) {
            assert_at(world, mob, 128, 64);
        } else {
            assert_at(world, mob, 32, 64 + miss);
        }
        assert_ok(pm_destroy(world, mob));
    }
}

SCENE(the_blocked_steps_are_spent_sideways_with_no_bump, DOOR) {
    const pm_mob mob = spawn_new(world, steered_def(32, 4), 31, 59);
    hold_key(world, mob, PM_EAST, 1);
    assert_at(world, mob, 32, 62);
    hold_key(world, mob, PM_EAST, 1);
    assert_at(world, mob, 34, 64);
    assert_vel(world, mob, 4, 0);
    assert_log(world, "");
}

SCENE(a_mob_that_is_not_steered_is_not_nudged, DOOR) {
    const pm_mob mob = spawn_new(world, steered_def(32, 4), 20, 63);
    hold_key(world, mob, PM_EAST, 1);
    give_vel(world, mob, 20, 0);
    run_ticks(world, 1);
    move_by(world, mob, 20, 0);
    assert_at(world, mob, 32, 63);
    assert_log(world, "1 E t2,1; 1 E t2,1;");
}

SCENE(no_corner_nudge_means_none, DOOR) {
    pm_mob_def def = steered_def(32, 4);
    def.corner_nudge = 0;
    const pm_mob mob = spawn_new(world, def, 20, 63);
    hold_key(world, mob, PM_EAST, 10);
    assert_at(world, mob, 32, 63);
}

SCENE(a_mob_is_eased_round_a_mob_by_the_nearer_side, ".../...") {
    const pm_mob mob = spawn_new(world, steered_def(6, 2), 0, 21);
    spawn_new(world, crate_def(2), 20, 24);
    hold_key(world, mob, PM_EAST, 20);
    assert_at(world, mob, 37, 18);
}

SCENE(there_is_no_nudge_towards_a_door_that_is_too_narrow, DOOR) {
    const pm_mob mob = spawn_new(world, steered_def(33, 4), 20, 62);
    hold_key(world, mob, PM_EAST, 10);
    assert_at(world, mob, 31, 62);
}

SCENE(there_is_no_nudge_when_the_way_to_the_opening_is_blocked, DOOR) {
    const pm_mob mob = spawn_new(world, steered_def(32, 4), 32, 60);
    spawn_new(world, crate_def(8), 40, 94);
    hold_key(world, mob, PM_EAST, 10);
    assert_at(world, mob, 32, 60);
}

SCENE(a_load_is_pushed_rather_than_gone_round, "...") {
    pm_mob_def def = steered_def(8, 2);
    def.pushes = PM_GROUP(0);
    const pm_mob mob = spawn_new(world, def, 0, 10);
    const pm_mob load = spawn_new(world, load_def(8), 8, 16);
    hold_key(world, mob, PM_EAST, 10);
    assert_at(world, mob, 20, 10);
    assert_at(world, load, 28, 16);
}

static void slide_into_door(pm_world *world, pm_mob_def def, int32_t x, int32_t y) {
    const pm_mob mob = spawn_new(world, def, x, y);
    for (int32_t tick = 0; tick < 200 && scene_pos(world, mob).x < 96; tick++)
        hold_key(world, mob, PM_SOUTHEAST, 1);
    assert_in_range(scene_pos(world, mob).x, 96, 128);
    assert_ok(pm_destroy(world, mob));
}

SCENE(a_walker_sliding_along_a_wall_gets_in_every_time, DOOR) {
    const float speeds[] = {1, 2.5f, 5, 9, 20, 70};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        pm_mob_def def = pm_walker();
        def.move_speed = speeds[i];
        def.accel = speeds[i] > 9 ? 0 : 1;
        for (int32_t y = 0; y <= 50; y++) slide_into_door(world, def, 32 - y % 7, y);
    }
}

SCENE(a_walker_steered_along_a_wall_passes_the_door, DOOR) {
    const pm_mob mob = spawn_new(world, pm_walker(), 32, 0);
    hold_key(world, mob, PM_SOUTH, 40);
    assert_at(world, mob, 32, 128);
}

SCENE(a_walker_slides_along_a_plain_wall_as_if_it_had_no_nudge, "..#/..#/..#/..#/..#") {
    pm_mob_def plain = pm_walker();
    plain.dense = false;
    const pm_mob nudged = spawn_new(world, plain, 20, 0);
    plain.corner_nudge = 0;
    const pm_mob twin = spawn_new(world, plain, 20, 0);
    for (int32_t tick = 0; tick < 25; tick++) {
        assert_ok(pm_move(world, twin, turned_dir(world, PM_SOUTHEAST)));
        hold_key(world, nudged, PM_SOUTHEAST, 1);
        assert_at(world, nudged, scene_pos(world, twin).x, scene_pos(world, twin).y);
    }
    assert_int_equal(scene_pos(world, nudged).x, 32);
}

#ifndef TWO_DIMENSIONAL
SCENE(a_walker_is_eased_onto_a_ramp_between_walls, ".#./.../.#.") {
    put_slope(world, 0, 32, PM_EAST, 1, 1);
    const pm_mob mob = spawn_new(world, steered_def(32, 4), 0, 28);
    hold_key(world, mob, PM_EAST, 5);
    assert_xyz(world, mob, 16, 32, 16);
    assert_log(world, "");
}

/* A climber starts level with the door and is steered into it, while its velocity takes it past
 * and by `drift` across. Returns how far in it ends. */
static int32_t pass_door(pm_world *world, float drift, bool reloads) {
    pm_mob_def def = steered_def(32, 5);
    def.step_height = 4;
    def.accel = def.decel = 1.0f / 64;
    const pm_mob mob = spawn_new(world, def, 32, 64 - 6);
    give_vel(world, mob, 0, 3);
    hold_key(world, mob, PM_SOUTH, 2);
    assert_at(world, mob, 32, 64);
    if (reloads) assert_true(reload(world));
    give_vel(world, mob, drift, 3);
    hold_key(world, mob, PM_SOUTHEAST, 1);
    const int32_t x = scene_pos(world, mob).x;
    assert_ok(pm_destroy(world, mob));
    return x - 32;
}

SCENE(a_climbers_turn_into_a_gap_goes_by_the_ground_and_not_by_a_load, DOOR) {
    for (int reloads = 0; reloads < 2; reloads++) {
        assert_int_equal(pass_door(world, 0, reloads), 0);
        assert_int_equal(pass_door(world, -1, reloads), -1);
        assert_log(world, "");
    }
    put_turf(world, (pm_turf_def){.slip = 0.5f}, 1, 3);
    for (int reloads = 0; reloads < 2; reloads++) {
        assert_int_equal(pass_door(world, 0, reloads), 1);
        assert_int_equal(pass_door(world, -1, reloads), 0);
        assert_log(world, "1 S t2,3; 1 S t2,3;");
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_gets_through_a_door_missed_by_up_to_its_nudge),
        cmocka_unit_test(the_blocked_steps_are_spent_sideways_with_no_bump),
        cmocka_unit_test(a_mob_that_is_not_steered_is_not_nudged),
        cmocka_unit_test(no_corner_nudge_means_none),
        cmocka_unit_test(a_mob_is_eased_round_a_mob_by_the_nearer_side),
        cmocka_unit_test(there_is_no_nudge_towards_a_door_that_is_too_narrow),
        cmocka_unit_test(there_is_no_nudge_when_the_way_to_the_opening_is_blocked),
        cmocka_unit_test(a_load_is_pushed_rather_than_gone_round),
        cmocka_unit_test(a_walker_sliding_along_a_wall_gets_in_every_time),
        cmocka_unit_test(a_walker_steered_along_a_wall_passes_the_door),
        cmocka_unit_test(a_walker_slides_along_a_plain_wall_as_if_it_had_no_nudge),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_walker_is_eased_onto_a_ramp_between_walls),
        cmocka_unit_test(a_climbers_turn_into_a_gap_goes_by_the_ground_and_not_by_a_load),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
