/* pm_set_type and pm_set_speeds. */
#include "../support/triggers.h"

#include <math.h>

TEST(a_door_opens_and_shuts_under_one_handle) {
    pm_world *world = open_field();
    const pm_mob door = spawn_new(world, crate_def(32), 100, 0);
    const pm_mob_type shut = pm_get_type(world, door), open = add_type(world, box_def(4, 6));
    const pm_mob ball = spawn_new(world, box_def(8, 8), 0, 0);
    move_by(world, ball, 200, 0);
    assert_at(world, ball, 92, 0);
    assert_ok(pm_set_type(world, door, open));
    assert_int_equal(pm_get_type(world, door).id, open.id);
    assert_int_equal(pm_get_box(world, door).size.pheight, 6);
    give_vel(world, ball, 1, 0);
    run_ticks(world, 100);
    give_vel(world, ball, -1, 0);
    run_ticks(world, 50);
    assert_ok(pm_set_type(world, door, shut));
    run_ticks(world, 50);
    assert_at(world, ball, 132, 0);
    close_world(world);
}

TEST(it_keeps_place_velocity_owner_and_data_and_takes_the_speeds) {
    pm_world *world = open_field();
    const pm_mob owner = spawn_new(world, crate_def(8), 0, 500);
    const pm_mob mob = spawn_new(world, (pm_mob_def){.data_size = sizeof(int32_t)}, 0, 0);
    int32_t *data = pm_data(world, mob);
    *data = 7;
    assert_ok(pm_set_owner(world, mob, owner));
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.move_speed = 9}));
    give_vel(world, mob, 3, 0);
    run_ticks(world, 30);
    const pm_mob_def next = {
        .move_speed = 2, .decel = 1, .data_size = sizeof(int32_t), .data = &(int32_t){1}};
    assert_ok(pm_set_type(world, mob, add_type(world, next)));
    assert_ptr_equal(pm_data(world, mob), data);
    assert_int_equal(*data, 7);
    assert_true(pm_same(pm_get_owner(world, mob), owner));
    assert_true(pm_get_speeds(world, mob).move_speed == 2);
    assert_int_equal(run_ticks(world, 10), 0);
    assert_at(world, mob, 93, 0);
    close_world(world);
}

TEST(a_mob_with_no_data_gains_the_new_types) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    const pm_mob_def def = {.data_size = sizeof(int32_t), .data = &(int32_t){4}};
    assert_ok(pm_set_type(world, mob, add_type(world, def)));
    assert_non_null(pm_data(world, mob));
    assert_int_equal(*(int32_t *)pm_data(world, mob), 4);
    close_world(world);
}

TEST(contacts_with_the_mob_end_under_the_old_hooks_and_begin_under_the_new) {
    pm_world *world = open_field();
    const pm_mob trap = spawn_new(world, sensor_def(8, 8), 0, 0);
    spawn_new(world, hero_def(8), 0, 0);
    assert_ok(pm_set_type(world, trap, add_type(world, sensor_def(9, 9))));
    assert_log(world, "2 crosses m1; 2 uncrosses m1; 2 crosses m1;");
    assert_ok(pm_set_type(world, trap, add_type(world, plate_def(8))));
    assert_log(world, "2 uncrosses m1; 2 on m1;");
    assert_ok(pm_set_type(world, trap, add_type(world, box_def(8, 8))));
    assert_log(world, "2 off m1 #1;");
    close_world(world);
}

TEST(a_visitor_that_becomes_a_ghost_leaves_everything) {
    pm_world *world = open_map("o.");
    paint_row(world, add_room(world, room_def()), 0, 0);
    spawn_new(world, sensor_def(8, 8), 0, 0);
    const pm_mob hero = spawn_new(world, hero_def(8), 0, 0);
    const pm_mob_type living = pm_get_type(world, hero);
    clear_log(world);
    assert_ok(pm_set_type(world, hero, add_type(world, (pm_mob_def){.groups = GHOSTS})));
    assert_log(world, "2 off t0,0 #1; 2 exits a1; 2 uncrosses m1;");
    assert_ok(pm_set_type(world, hero, living));
    assert_log(world, "2 on t0,0; 2 enters a1; 2 crosses m1;");
    close_world(world);
}

static void turn_into_next_type(pm_world *world, const pm_bump_event *event) {
    const pm_mob_type next = {pm_get_type(world, event->self).id + 1};
    assert_ok(pm_set_type(world, event->self, next));
}

TEST(a_type_with_an_action_taken_in_the_middle_of_a_turn_gets_its_turns) {
    pm_world *world = open_map(".#");
    const pm_mob_def egg = {.response = PM_BOUNCE, .bump = turn_into_next_type};
    give_vel(world, spawn_new(world, egg, 0, 0), 1, 0);
    add_type(world, (pm_mob_def){.action = log_action});
    run_ticks(world, 4);
    assert_log(world, "1 acts; 1 acts; 1 acts;");
    close_world(world);
}

TEST(speeds_belong_to_one_mob_and_not_to_its_slot) {
    pm_world *world = open_field();
    const pm_mob hasty = spawn_new(world, pm_walker(), 0, 0);
    const pm_mob_type walker = pm_get_type(world, hasty);
    const pm_mob plain = pm_spawn(world, walker, pm_at(0, 100));
    pm_speeds speeds = pm_get_speeds(world, hasty);
    assert_true(speeds.move_speed == 5 && speeds.accel == 1 && speeds.decel == 1);
    speeds.move_speed = 8;
    speeds.accel = 4;
    assert_ok(pm_set_speeds(world, hasty, speeds));
    steer_for(world, hasty, PM_EAST, 3);
    assert_at(world, hasty, 20, 0);
    steer_for(world, plain, PM_EAST, 3);
    assert_at(world, plain, 6, 100);
    assert_ok(pm_destroy(world, hasty));
    assert_true(pm_get_speeds(world, pm_spawn(world, walker, pm_at(0, 0))).move_speed == 5);
    close_world(world);
}

TEST(decel_given_in_a_long_straight_run_brakes_at_once) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, shot_def(8), 0, 0);
    give_vel(world, mob, 4, 0);
    run_ticks(world, 25);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.decel = 1}));
    assert_int_equal(run_ticks(world, 25), 0);
    assert_at(world, mob, 106, 0);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(gravity_given_to_a_hovering_mob_drops_it_and_keeps_it_falling) {
    pm_world *world = open_map("..");
    const pm_mob mob = pm_spawn(world, add_type(world, shot_def(8)), (pm_pos){.z = 100});
    assert_int_equal(run_ticks(world, 3), 0);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.gravity = 2, .fall_speed = 5}));
    run_ticks(world, 4);
    assert_int_equal(pm_get_pos(world, mob).z, 100 - 2 - 4 - 5 - 5);
    assert_int_equal(run_ticks(world, 30), 0);
    put_turf(world, (pm_turf_def){.pdepth = -9}, 0, 0);
    run_ticks(world, 9);
    assert_int_equal(pm_get_pos(world, mob).z, -9);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.gravity = 1, .jump_speed = 3}));
    assert_ok(pm_jump(world, mob));
    run_ticks(world, 3);
    assert_int_equal(pm_get_pos(world, mob).z, -9 + 6);
    close_world(world);
}
#endif

TEST(bad_changes_are_refused) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, (pm_mob_def){.data_size = 4, .accel = 2}, 32, 0);
    const pm_mob_type own = pm_get_type(world, mob);
    const pm_mob_type fat = add_type(world, (pm_mob_def){.data_size = 4, .pwidth = 33});
    const pm_mob_type wordy = add_type(world, (pm_mob_def){.data_size = 8});
    assert_fails(world, pm_set_type(world, mob, (pm_mob_type){0}), PM_ERR_ARGUMENT, "type");
    assert_fails(world, pm_set_type(world, mob, (pm_mob_type){99}), PM_ERR_ARGUMENT, "type");
    assert_fails(world, pm_set_type(world, mob, wordy), PM_ERR_ARGUMENT, "data_size");
    assert_int_equal(pm_set_type(world, mob, fat), PM_ERR_RANGE);
    assert_fails(world, pm_set_speeds(world, mob, (pm_speeds){.decel = -1}), PM_ERR_RANGE, "decel");
    assert_fails(world, pm_set_speeds(world, mob, (pm_speeds){.accel = NAN}), PM_ERR_RANGE,
                 "accel");
    assert_fails(world, pm_set_speeds(world, mob, (pm_speeds){.move_speed = 4097}), PM_ERR_RANGE,
                 "4096");
    assert_int_equal(pm_get_type(world, mob).id, own.id);
    assert_true(pm_get_speeds(world, mob).accel == 2);
    assert_ok(pm_destroy(world, mob));
    assert_int_equal(pm_set_type(world, mob, own), PM_ERR_STALE);
    assert_int_equal(pm_set_speeds(world, mob, (pm_speeds){0}), PM_ERR_STALE);
    assert_int_equal(pm_set_type(NULL, mob, own), PM_ERR_ARGUMENT);
    assert_int_equal(pm_set_speeds(NULL, mob, (pm_speeds){0}), PM_ERR_ARGUMENT);
    assert_true(pm_get_speeds(world, mob).accel == 0 && pm_get_speeds(NULL, mob).accel == 0);
    close_world(world);
}

static pm_status changing_step(pm_world *world, int32_t step) {
    enum { TYPES = 4, CROWD = 16 };
    pm_mob_def defs[TYPES] = {box_def(4, 4), sensor_def(300, 90), hero_def(70), plate_def(200)};
    for (size_t i = 1; i < TYPES; i++) defs[i].data_size = 5000;
    if (step < TYPES) return made_status(world, pm_add_mob_type(world, &defs[step]).id);
    const int32_t i = (step - TYPES) % CROWD, round = (step - TYPES) / CROWD;
    const pm_mob mob = pm_next(world, (pm_mob){.slot = (uint32_t)i});
    if (round == 0)
        return made_status(world, pm_spawn(world, (pm_mob_type){1}, pm_at(i * 9, i)).slot);
    if (round == 2) return pm_set_speeds(world, mob, (pm_speeds){.move_speed = (float)i + 1});
    return pm_set_type(world, mob, (pm_mob_type){(uint32_t)(i + round) % 3 + 2});
}

TEST(each_allocation_may_fail) {
    refuse_each_allocation(changing_step, 4 + 4 * 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_opens_and_shuts_under_one_handle),
        cmocka_unit_test(it_keeps_place_velocity_owner_and_data_and_takes_the_speeds),
        cmocka_unit_test(a_mob_with_no_data_gains_the_new_types),
        cmocka_unit_test(contacts_with_the_mob_end_under_the_old_hooks_and_begin_under_the_new),
        cmocka_unit_test(a_visitor_that_becomes_a_ghost_leaves_everything),
        cmocka_unit_test(a_type_with_an_action_taken_in_the_middle_of_a_turn_gets_its_turns),
        cmocka_unit_test(speeds_belong_to_one_mob_and_not_to_its_slot),
        cmocka_unit_test(decel_given_in_a_long_straight_run_brakes_at_once),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(gravity_given_to_a_hovering_mob_drops_it_and_keeps_it_falling),
#endif
        cmocka_unit_test(bad_changes_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
