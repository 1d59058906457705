/* Floor objects: mobs that are stood on without being dense. */
#include "../support/triggers.h"

TEST(a_plate_is_stood_on_while_it_is_overlapped) {
    pm_world *world = open_field();
    pm_mob_def def = plate_def(16);
    def.stepping_on = log_stay;
    spawn_new(world, def, 40, 0);
    const pm_mob hero = spawn_new(world, hero_def(8), 0, 0);
    move_by(world, hero, 32, 0);
    assert_log(world, "");
    assert_int_equal(move_by(world, hero, 1, 0).blocked, 0);
    run_ticks(world, 2);
    move_by(world, hero, 22, 0);
    assert_log(world, "2 on m1; 2 stay m1 #2; 2 stay m1 #3;");
    move_by(world, hero, 1, 0);
    assert_log(world, "2 off m1 #3;");
    move_by(world, hero, -56, 0); /* only the end of a move counts */
    assert_log(world, "");
    close_world(world);
}

TEST(the_plate_may_come_and_go_under_a_resting_mob) {
    pm_world *world = open_map("o...");
    spawn_new(world, hero_def(8), 0, 0);
    assert_int_equal(run_ticks(world, 3), 0);
    clear_log(world);
    const pm_mob plate = spawn_new(world, plate_def(16), 0, 0);
    place_at(world, plate, 50, 0);
    move_by(world, plate, -45, 0);
    assert_ok(pm_destroy(world, plate));
    assert_log(world, "1 on m2; 1 off m2 #1; 1 on m2; 1 off m2 #1;");
    close_world(world);
}

TEST(a_moving_plate_finds_a_resting_mob_and_carries_it) {
    pm_world *world = open_field();
    const pm_mob hero = spawn_new(world, hero_def(8), 416, 0);
    give_vel(world, spawn_new(world, plate_def(16), 0, 0), 2, 0);
    run_ticks(world, 200);
    assert_log(world, "");
    run_ticks(world, 1);
    assert_log(world, "1 on m2;");
    assert_at(world, hero, 417, 0); /* picked up by the first pixel, and carried by the second */
    run_ticks(world, 10);
    assert_at(world, hero, 437, 0);
    assert_log(world, "");
    close_world(world);
}

TEST(those_that_ignore_it_or_track_nothing_do_not_press_it) {
    pm_world *world = open_field();
    pm_mob_def plate = plate_def(16), bird = hero_def(8);
    plate.groups = GHOSTS;
    plate.tracks_contacts = true; /* it does not stand on itself */
    bird.ignores = GHOSTS;
    spawn_new(world, plate, 0, 0);
    spawn_new(world, bird, 0, 0);
    spawn_new(world, shot_def(8), 0, 0);
    spawn_new(world, hero_def(8), 0, 0);
    assert_log(world, "4 on m1;");
    close_world(world);
}

TEST(it_is_a_floor_only_while_it_is_not_dense) {
    pm_world *world = open_field();
    const pm_mob plate = spawn_new(world, plate_def(16), 0, 0);
    spawn_new(world, hero_def(8), 0, 0);
    assert_ok(pm_set_dense(world, plate, true));
    assert_log(world, "2 on m1; 2 off m1 #1;");
    assert_ok(pm_set_dense(world, plate, false));
    assert_log(world, "2 on m1;");
    close_world(world);
}

TEST(a_floor_that_also_senses_has_two_contacts) {
    pm_world *world = open_map(".o");
    pm_mob_def def = sensor_def(16, 16);
    def.floor = true;
    def.stepped_on = log_on;
    def.stepped_off = log_off;
    spawn_new(world, def, 32, 0);
    assert_ok(pm_destroy(world, spawn_new(world, hero_def(8), 32, 0)));
    assert_log(world, "2 on t1,0; 2 on m1; 2 crosses m1; "
                      "2 off t1,0 #1; 2 off m1 #1; 2 uncrosses m1;");
    close_world(world);
}

#ifndef NO_FLAGS
TEST(its_ground_flags_reach_a_resting_mob) {
    pm_world *world = open_field();
    const pm_mob hero = spawn_new(world, hero_def(8), 50, 50);
    run_ticks(world, 3);
    const pm_mob rug = spawn_new(
        world, (pm_mob_def){.floor = true, .flags = PM_FLAG(1), .flags_ground = PM_FLAG(2)}, 40,
        40);
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, hero).on_ground, PM_TOUCHING | PM_FLAG(1) | PM_FLAG(2));
    assert_int_equal(pm_get_flags(world, hero).on_left, 0);
    assert_ok(pm_destroy(world, rug));
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, hero).on_ground, PM_TOUCHING);
    close_world(world);
}
#endif

#ifndef TWO_DIMENSIONAL
TEST(a_jump_leaves_it_and_it_holds_nothing_up) {
    pm_world *world = open_field();
    const pm_mob plate = spawn_new(world, plate_def(32), 0, 0);
    const pm_mob hero = spawn_new(world, pm_walker(), 0, 0);
    assert_ok(pm_jump(world, hero));
    run_ticks(world, 1);
    assert_log(world, "2 on m1; 2 off m1 #1;");
    run_ticks(world, 20);
    assert_log(world, "2 on m1;");
    assert_ok(pm_set_pos(world, plate, (pm_pos){.z = 20}));
    assert_ok(pm_set_pos(world, hero, (pm_pos){.z = 20}));
    assert_false(pm_on_ground(world, hero));
    run_ticks(world, 20);
    assert_int_equal(pm_get_pos(world, hero).z, 0);
    assert_log(world, "2 off m1 #1; 2 on m1; 2 off m1 #1;");
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plate_is_stood_on_while_it_is_overlapped),
        cmocka_unit_test(the_plate_may_come_and_go_under_a_resting_mob),
        cmocka_unit_test(a_moving_plate_finds_a_resting_mob_and_carries_it),
        cmocka_unit_test(those_that_ignore_it_or_track_nothing_do_not_press_it),
        cmocka_unit_test(it_is_a_floor_only_while_it_is_not_dense),
        cmocka_unit_test(a_floor_that_also_senses_has_two_contacts),
#ifndef NO_FLAGS
        cmocka_unit_test(its_ground_flags_reach_a_resting_mob),
#endif
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_jump_leaves_it_and_it_holds_nothing_up),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
