/* pm_move, slowing, knock-back, facing and state. Jumping is in test_height.c. */
#include "../support/fixture.h"

enum { START = 8000 };

static const struct {
    pm_dir dir;
    int32_t x, y;
} WAYS[] = {{PM_EAST, 1, 0},      {PM_WEST, -1, 0},      {PM_NORTH, 0, -1},
            {PM_SOUTH, 0, 1},     {PM_NORTHEAST, 1, -1}, {PM_NORTHWEST, -1, -1},
            {PM_SOUTHEAST, 1, 1}, {PM_SOUTHWEST, -1, 1}};

static void hold(pm_world *world, pm_mob mob, pm_dir dir, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(pm_move(world, mob, dir));
        run_ticks(world, 1);
    }
}

TEST(a_walker_speeds_up_by_one_and_coasts_to_a_stop) {
    const int32_t speeds[] = {1, 2, 3, 4, 5, 5, 4, 3, 2, 1, 0};
    for (size_t way = 0; way < 4; way++) {
        pm_world *world = open_field();
        const pm_mob mob = spawn_new(world, pm_walker(), START, START);
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            hold(world, mob, i < 6 ? WAYS[way].dir : 0, 1);
            assert_vel(world, mob, speeds[i] * WAYS[way].x, speeds[i] * WAYS[way].y);
            assert_int_equal(pm_get_state(world, mob), speeds[i] ? PM_MOVING : PM_STANDING);
            assert_int_equal(pm_get_facing(world, mob), WAYS[way].dir);
        }
        assert_at(world, mob, START + 30 * WAYS[way].x, START + 30 * WAYS[way].y);
        close_world(world);
    }
}

TEST(a_diagonal_is_no_faster_and_both_axes_step_together) {
    for (size_t way = 4; way < COUNT_OF(WAYS); way++) {
        pm_world *world = open_field();
        const pm_mob mob = spawn_new(world, pm_walker(), START, START);
        for (int32_t tick = 0; tick < 200; tick++) {
            hold(world, mob, WAYS[way].dir, 1);
            const pm_pos pos = pm_get_pos(world, mob);
            assert_int_equal((pos.x - START) * WAYS[way].x, (pos.y - START) * WAYS[way].y);
            if (tick < 5) continue;
            assert_float_equal(pm_get_vel(world, mob).x, 3.5355F * (float)WAYS[way].x, 0.002F);
        }
        assert_int_equal(pm_get_facing(world, mob), WAYS[way].dir);
        close_world(world);
    }
}

TEST(the_last_call_wins_and_holds_for_one_turn) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, (pm_mob_def){.move_speed = 9, .accel = 2}, START, START);
    run_ticks(world, 2);
    assert_ok(pm_move(world, mob, PM_NORTH));
    hold(world, mob, PM_WEST, 1);
    run_ticks(world, 1);
    assert_vel(world, mob, -2, 0);
    assert_ok(pm_move(world, mob, PM_WEST));
    hold(world, mob, 0, 1);
    hold(world, mob, PM_NORTH | PM_SOUTH, 1);
    assert_vel(world, mob, -2, 0);
    hold(world, mob, PM_NORTH | PM_SOUTH | PM_WEST, 1);
    assert_vel(world, mob, -4, 0);
    close_world(world);
}

static void walk_east(pm_world *world, const pm_mob_event *event) {
    assert_ok(pm_move(world, event->self, PM_EAST));
}

TEST(steering_from_an_action_counts_in_that_turn_and_no_accel_means_at_once) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, (pm_mob_def){.move_speed = 6, .action = walk_east}, 0, 0);
    hold(world, mob, PM_SOUTH, 1);
    assert_at(world, mob, 6, 0);
    close_world(world);
}

TEST(a_knock_back_runs_straight) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, pm_walker(), START, START);
    give_vel(world, mob, -12, 9);
    for (int32_t speed = 14; speed >= 0; speed--) {
        run_ticks(world, 1);
        assert_float_equal(pm_get_vel(world, mob).x, -0.8F * (float)speed, 0.01F);
        assert_float_equal(pm_get_vel(world, mob).y, 0.6F * (float)speed, 0.01F);
    }
    assert_int_equal(run_ticks(world, 3), 0);
    assert_at(world, mob, START - 84, START + 63);
    close_world(world);
}

TEST(a_knock_back_fades_even_with_the_key_held) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, pm_walker(), START, START);
    give_vel(world, mob, 9, 0);
    const int32_t speeds[] = {8, 7, 6, 5, 5};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        hold(world, mob, PM_EAST, 1);
        assert_vel(world, mob, speeds[i], 0);
    }
    give_vel(world, mob, 0, 20);
    hold(world, mob, PM_EAST, 30);
    assert_vel(world, mob, 5, 0);
    close_world(world);
}

TEST(a_walker_turns_without_going_faster) {
    for (size_t i = 0; i < COUNT_OF(WAYS) * COUNT_OF(WAYS); i++) {
        pm_world *world = open_field();
        const pm_mob mob = spawn_new(world, pm_walker(), START, START);
        hold(world, mob, WAYS[i / 8].dir, 10);
        float squared = 0;
        /* The slowest turn, east to northwest, changes x by 8.54 at 0.707 a tick. */
        for (int32_t tick = 0; tick < 13; tick++) {
            hold(world, mob, WAYS[i % 8].dir, 1);
            const pm_vec vel = pm_get_vel(world, mob);
            squared = vel.x * vel.x + vel.y * vel.y;
            assert_true(squared < 25.02F);
        }
        assert_float_equal(squared, 25, 0.02F);
        close_world(world);
    }
}

TEST(the_stages_can_be_called_one_by_one) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, pm_walker(), START, START);
    give_vel(world, mob, 2, 3);
    assert_ok(pm_move(world, mob, PM_EAST));
    assert_ok(pm_slow_down(world, mob));
    assert_vel(world, mob, 2, 2);
    for (int32_t again = 0; again < 2; again++) assert_ok(pm_accelerate(world, mob));
    assert_vel(world, mob, 3, 2);
    assert_int_equal(pm_get_state(world, mob), PM_STANDING);
    assert_ok(pm_set_state(world, mob));
    assert_int_equal(pm_get_state(world, mob), PM_MOVING);
    assert_at(world, mob, START, START);
    close_world(world);
}

TEST(a_mob_faces_along_its_velocity_until_it_is_first_steered) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, (pm_mob_def){.move_speed = 1}, START, START);
    assert_int_equal(pm_get_facing(world, mob), PM_SOUTH);
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        give_vel(world, mob, 3 * (float)WAYS[way].x, 3 * (float)WAYS[way].y);
        run_ticks(world, 1);
        assert_int_equal(pm_get_facing(world, mob), WAYS[way].dir);
    }
    give_vel(world, mob, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(pm_get_facing(world, mob), PM_SOUTHWEST);
    hold(world, mob, PM_EAST, 1);
    give_vel(world, mob, -20, 0);
    run_ticks(world, 1);
    assert_int_equal(pm_get_facing(world, mob), PM_EAST);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_speeds_up_by_one_and_coasts_to_a_stop),
        cmocka_unit_test(a_diagonal_is_no_faster_and_both_axes_step_together),
        cmocka_unit_test(the_last_call_wins_and_holds_for_one_turn),
        cmocka_unit_test(steering_from_an_action_counts_in_that_turn_and_no_accel_means_at_once),
        cmocka_unit_test(a_knock_back_runs_straight),
        cmocka_unit_test(a_knock_back_fades_even_with_the_key_held),
        cmocka_unit_test(a_walker_turns_without_going_faster),
        cmocka_unit_test(the_stages_can_be_called_one_by_one),
        cmocka_unit_test(a_mob_faces_along_its_velocity_until_it_is_first_steered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
