/* crossed and uncrossed. */
#include "../support/triggers.h"

TEST(overlap_begins_one_pixel_after_touching_from_every_side) {
    for (uint32_t turning = 0; turning < TURNINGS; turning++) {
        pm_world *world = open_turned(turning, 32, "......../........");
        spawn_new(world, sensor_def(10, 10), 100, 20);
        const pm_mob shot = spawn_new(world, shot_def(4), 0, 17);
        move_by(world, shot, 96, 0);
        assert_log(world, "");
        move_by(world, shot, 1, 0);
        assert_log(world, "2 crosses m1;");
        move_by(world, shot, 12, 0);
        assert_log(world, "");
        move_by(world, shot, 1, 0);
        assert_log(world, "2 uncrosses m1;");
        close_world(world);
    }
}

TEST(either_party_may_spawn_move_be_placed_resize_or_go) {
    for (size_t actor = 0; actor < 2; actor++) {
        pm_world *world = open_field();
        const pm_mob_def defs[] = {sensor_def(8, 8), shot_def(8)};
        spawn_new(world, defs[!actor], 100, 100);
        const pm_mob mob = spawn_new(world, defs[actor], 100, 100);
        move_by(world, mob, -20, 0);
        move_by(world, mob, 20, 0);
        place_at(world, mob, 80, 100);
        assert_ok(pm_set_size(world, mob, (pm_size){.pwidth = 21, .pheight = 8}));
        assert_ok(pm_destroy(world, mob));
        assert_log(world, actor ? "2 crosses m1; 2 uncrosses m1; 2 crosses m1; 2 uncrosses m1; "
                                  "2 crosses m1; 2 uncrosses m1;"
                                : "1 crosses m2; 1 uncrosses m2; 1 crosses m2; 1 uncrosses m2; "
                                  "1 crosses m2; 1 uncrosses m2;");
        close_world(world);
    }
}

TEST(a_pass_right_through_raises_both_but_placing_raises_neither) {
    pm_world *world = open_field();
    const pm_mob wire = spawn_new(world, sensor_def(1, 1), 2000, 100);
    const pm_mob shot = spawn_new(world, shot_def(1), 0, 100);
    move_by(world, shot, 4096, 0);
    assert_log(world, "2 crosses m1; 2 uncrosses m1;");
    move_by(world, wire, 4096, 0);
    assert_log(world, "2 crosses m1; 2 uncrosses m1;");
    place_at(world, shot, 9000, 100);
    assert_log(world, "");
    close_world(world);
}

TEST(only_the_steps_of_the_line_count_and_a_wall_bends_it) {
    pm_world *world = open_map("..#/..#/..#/..#");
    spawn_new(world, sensor_def(1, 1), 1, 0); /* on the line, since x steps first */
    spawn_new(world, sensor_def(1, 1), 0, 1);
    spawn_new(world, sensor_def(1, 1), 63, 90); /* on the slide along the wall */
    spawn_new(world, sensor_def(1, 1), 90, 90); /* where the line would have gone */
    move_by(world, spawn_new(world, shot_def(1), 0, 0), 100, 100);
    assert_log(world, "5 crosses m1; 5 uncrosses m1; 5 crosses m3; 5 uncrosses m3;");
    close_world(world);
}

TEST(offs_come_first_then_ons_then_passes_then_bumps) {
    pm_world *world = open_map("....#");
    spawn_new(world, sensor_def(8, 8), 60, 0);
    spawn_new(world, sensor_def(8, 8), 120, 0);
    spawn_new(world, sensor_def(8, 8), 0, 0);
    spawn_new(world, sensor_def(28, 8), 100, 0);
    pm_mob_def def = shot_def(8);
    def.bump = log_bump;
    const pm_mob shot = spawn_new(world, def, 0, 0);
    clear_log(world);
    move_by(world, shot, 200, 0);
    assert_log(world, "5 uncrosses m3; 5 crosses m2; 5 crosses m4; 5 crosses m1; 5 uncrosses m1; "
                      "5 E t4,0;");
    close_world(world);
}

TEST(other_groups_other_levels_and_the_sensor_itself_raise_nothing) {
    pm_world *world = open_world((pm_world_def){.width = 4, .height = 4, .levels = 2});
    pm_mob_def both = sensor_def(8, 8);
    both.groups = HEROES;
    const pm_mob first = spawn_new(world, both, 0, 0);
    move_by(world, spawn_new(world, box_def(8, 8), 0, 0), 50, 0);
    const pm_mob second = pm_spawn(world, pm_get_type(world, first), (pm_pos){.level = 1});
    assert_log(world, "");
    place_at(world, second, 0, 0);
    assert_log(world, "1 crosses m3; 3 crosses m1;");
    assert_ok(pm_set_pos(world, first, (pm_pos){.level = 1}));
    assert_log(world, "1 uncrosses m3; 3 uncrosses m1;");
    close_world(world);
}

/* The visitor flies unvisited for a long time, before and after the sensor appears. */
TEST(a_long_straight_run_raises_each_hook_in_its_exact_tick) {
    const int32_t sides[] = {1, 33, 700, 5000};
    for (size_t i = 0; i < COUNT_OF(sides) * 2; i++) {
        const int32_t side = sides[i / 2];
        pm_world *world = open_field();
        const pm_mob runner = spawn_new(world, i % 2 ? shot_def(2) : sensor_def(2, 2), 0, 50);
        give_vel(world, runner, 2, 0);
        run_ticks(world, 300);
        spawn_new(world, i % 2 ? sensor_def(side, side) : shot_def(side), 610, 50);
        run_ticks(world, 4);
        assert_log(world, "");
        run_ticks(world, 1);
        assert_log(world, i % 2 ? "1 crosses m2;" : "2 crosses m1;");
        run_ticks(world, (side + 1) / 2 - 1);
        assert_log(world, "");
        run_ticks(world, 1);
        assert_log(world, i % 2 ? "1 uncrosses m2;" : "2 uncrosses m1;");
        close_world(world);
    }
}

static void spend_visitor(pm_world *world, const pm_touch_event *event) {
    log_crossed(world, event);
    assert_ok(pm_destroy(world, event->visitor));
}

static void check_spent(pm_world *world, const pm_touch_event *event) {
    assert_false(pm_alive(world, event->visitor));
    assert_int_equal(pm_get_mob_def(world, event->visitor_type)->groups, HEROES);
    log_uncrossed(world, event);
}

TEST(a_visitor_destroyed_by_one_sensor_never_reaches_the_next) {
    for (int32_t reach = 50; reach <= 100; reach += 50) {
        pm_world *world = open_field();
        pm_mob_def mine = sensor_def(8, 8);
        mine.crossed = spend_visitor;
        mine.uncrossed = check_spent;
        spawn_new(world, mine, 48, 0);
        spawn_new(world, mine, 52, 0);
        move_by(world, spawn_new(world, shot_def(8), 0, 0), (float)reach, 0);
        assert_log(world, "3 crosses m1; 3 uncrosses m1;");
        close_world(world);
    }
}

static void take_coin(pm_world *world, const pm_touch_event *event) {
    log_crossed(world, event);
    assert_ok(pm_destroy(world, event->self.mob));
}

TEST(a_coin_is_taken_once_by_two_who_reach_it_together) {
    pm_world *world = open_field();
    spawn_new(world, shot_def(8), 50, 0);
    spawn_new(world, shot_def(8), 52, 0);
    pm_mob_def coin = sensor_def(8, 8);
    coin.crossed = take_coin;
    move_by(world, spawn_new(world, coin, 0, 0), 100, 0);
    assert_log(world, "1 crosses m3; 1 uncrosses m3;");
    close_world(world);
}

TEST(one_hook_alone_is_enough_and_a_resting_pair_is_idle) {
    pm_world *world = open_field();
    pm_mob_def def = sensor_def(8, 8);
    def.crossed = NULL;
    spawn_new(world, def, 0, 0);
    const pm_mob shot = spawn_new(world, shot_def(8), 0, 0);
    assert_int_equal(run_ticks(world, 3), 0);
    move_by(world, shot, 8, 0);
    assert_log(world, "2 uncrosses m1;");
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(height_separates_and_a_fall_passes_through) {
    pm_world *world = open_field();
    const pm_mob ring = spawn_new(world, sensor_def(8, 8), 50, 0);
    assert_ok(pm_set_pos(world, ring, (pm_pos){.x = 50, .z = 32}));
    const pm_mob shot = spawn_new(world, shot_def(8), 0, 0);
    move_by(world, shot, 50, 0);
    assert_ok(pm_set_pos(world, shot, (pm_pos){.x = 50, .z = 64}));
    assert_log(world, "");
    assert_ok(pm_pixel_move(world, shot, (pm_vec){.z = -100}).status);
    assert_log(world, "2 crosses m1; 2 uncrosses m1;");
    close_world(world);
}
#endif

static pm_status crowd_step(pm_world *world, int32_t step) {
    const pm_mob_def defs[] = {sensor_def(40, 40), shot_def(40), plate_def(40), hero_def(40)};
    if (step < 4) return made_status(world, pm_add_mob_type(world, &defs[step]).id);
    const int32_t i = (step - 4) % 24;
    const pm_mob mob = pm_next(world, (pm_mob){.slot = (uint32_t)i});
    switch ((step - 4) / 24) {
    case 0:
        return made_status(
            world, pm_spawn(world, (pm_mob_type){(uint32_t)i % 4 + 1}, pm_at(i * 15, 0)).slot);
    case 1:
        return pm_pixel_move(world, mob, pm_xy(i < 12 ? 400 : -400, 0)).status;
    case 2:
        return pm_set_size(world, mob, (pm_size){.pwidth = 40, .pheight = 300});
    default:
        return pm_set_pos(world, mob, pm_at(200, 100));
    }
}

TEST(each_allocation_may_fail) {
    refuse_each_allocation(crowd_step, 4 + 4 * 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_begins_one_pixel_after_touching_from_every_side),
        cmocka_unit_test(either_party_may_spawn_move_be_placed_resize_or_go),
        cmocka_unit_test(a_pass_right_through_raises_both_but_placing_raises_neither),
        cmocka_unit_test(only_the_steps_of_the_line_count_and_a_wall_bends_it),
        cmocka_unit_test(offs_come_first_then_ons_then_passes_then_bumps),
        cmocka_unit_test(other_groups_other_levels_and_the_sensor_itself_raise_nothing),
        cmocka_unit_test(a_long_straight_run_raises_each_hook_in_its_exact_tick),
        cmocka_unit_test(a_visitor_destroyed_by_one_sensor_never_reaches_the_next),
        cmocka_unit_test(a_coin_is_taken_once_by_two_who_reach_it_together),
        cmocka_unit_test(one_hook_alone_is_enough_and_a_resting_pair_is_idle),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(height_separates_and_a_fall_passes_through),
#endif
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
