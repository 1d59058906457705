/* The order of a tick, its stages, and which mobs it visits. */
#include "../support/fixture.h"

static pm_mob spawn_actor(pm_world *world, pm_mob_hook *action) {
    return spawn_new(world, (pm_mob_def){.action = action}, 0, 0);
}

TEST(turns_go_by_slot_not_by_age) {
    pm_world *world = open_map(".");
    const pm_mob first = spawn_actor(world, log_action);
    spawn_actor(world, log_action);
    assert_ok(pm_destroy(world, first));
    spawn_actor(world, log_action);
    run_ticks(world, 2);
    assert_log(world, "1 acts; 2 acts; 1 acts; 2 acts;");
    assert_int_equal(pm_get_stats(world).tick, 2);
    close_world(world);
}

TEST(a_mob_moves_into_the_place_that_a_lower_slot_has_left) {
    pm_world *world = open_field();
    const pm_mob behind = spawn_new(world, crate_def(8), 0, 0);
    const pm_mob middle = spawn_new(world, crate_def(8), 8, 0);
    const pm_mob follower = spawn_new(world, box_def(8, 8), 0, 0);
    assert_ok(pm_set_owner(world, follower, behind));
    for (pm_mob mob = behind; mob.slot; mob = pm_next(world, mob)) give_vel(world, mob, 4, 0);
    run_ticks(world, 1);
    assert_at(world, behind, 0, 0);
    assert_at(world, middle, 12, 0);
    assert_at(world, follower, 4, 0);
    close_world(world);
}

static void replace_other(pm_world *world, const pm_mob_event *event) {
    log_action(world, event);
    if (pm_destroy(world, fixture_of(world)->other) != PM_OK) return;
    give_vel(world, spawn_actor(world, log_action), 1, 0);
    assert_ok(pm_wake(world, spawn_actor(world, log_action)));
}

TEST(a_mob_spawned_in_a_tick_waits_for_the_next_even_in_a_reused_slot) {
    pm_world *world = open_field();
    spawn_actor(world, replace_other);
    fixture_of(world)->other = spawn_actor(world, log_action);
    assert_int_equal(run_ticks(world, 1), 1);
    assert_log(world, "1 acts;");
    run_ticks(world, 1);
    assert_log(world, "1 acts; 2 acts; 3 acts;");
    close_world(world);
}

static void push_all_others(pm_world *world, const pm_mob_event *event) {
    if (pm_get_stats(world).tick != 3) return;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob))
        if (!pm_same(mob, event->self)) give_vel(world, mob, 5, 0);
}

TEST(a_mob_woken_in_a_tick_has_its_turn_if_its_slot_is_still_to_come) {
    pm_world *world = open_field();
    pm_mob mobs[200];
    for (size_t i = 0; i < COUNT_OF(mobs); i++)
        mobs[i] = spawn_actor(world, i == 70 ? push_all_others : NULL);
    assert_int_equal(run_ticks(world, 3), 1);
    assert_int_equal(run_ticks(world, 1), 130);
    for (size_t i = 0; i < COUNT_OF(mobs); i++) assert_at(world, mobs[i], i > 70 ? 5 : 0, 0);
    close_world(world);
}

static void launch(pm_world *world, const pm_mob_event *event) {
    give_vel(world, event->self, 10, 0);
}

TEST(action_comes_before_slowing_and_the_move_last) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, (pm_mob_def){.action = launch, .decel = 3}, 0, 0);
    run_ticks(world, 1);
    assert_at(world, mob, 7, 0);
    assert_int_equal(pm_get_facing(world, mob), PM_EAST);
    close_world(world);
}

static void stand_still(pm_world *world, const pm_mob_event *event) {
    fixture_of(world)->other = event->self;
}

static void move_without_friction(pm_world *world, const pm_mob_event *event) {
    assert_ok(pm_action(world, event->self));
    assert_ok(pm_accelerate(world, event->self));
    assert_ok(pm_set_state(world, event->self));
    assert_ok(pm_pixel_move(world, event->self, pm_get_vel(world, event->self)).status);
}

TEST(a_movement_hook_replaces_the_default_or_one_stage_of_it) {
    static const struct {
        pm_mob_hook *movement;
        int32_t x, actions;
    } cases[] = {{NULL, 9, 3},
                 {pm_default_movement, 9, 3},
                 {stand_still, 0, 0},
                 {move_without_friction, 15, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pm_world *world = open_field();
        const pm_mob mob = spawn_new(
            world, (pm_mob_def){.decel = 1, .action = log_action, .movement = cases[i].movement}, 0,
            0);
        give_vel(world, mob, 5, 0);
        assert_int_equal(run_ticks(world, 3), 1);
        assert_at(world, mob, cases[i].x, 0);
        assert_int_equal(count_in_log(world, "acts"), cases[i].actions);
        close_world(world);
    }
}

TEST(idle_mobs_are_not_visited) {
    pm_world *world = open_field();
    for (int32_t i = 0; i < 300; i++)
        spawn_new(world, i % 2 ? pm_walker() : crate_def(8), 40 * i, 0);
    assert_int_equal(run_ticks(world, 2), 0);
    give_vel(world, spawn_new(world, box_def(8, 8), 0, 100), 0.001F, 0);
    spawn_actor(world, log_action);
    spawn_new(world, (pm_mob_def){.movement = stand_still}, 0, 0);
    assert_int_equal(run_ticks(world, 5), 3);
    assert_int_equal(pm_get_stats(world).mobs, 303);
    close_world(world);
}

TEST(a_mob_idles_one_turn_after_it_stops_and_wakes_on_demand) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 20, 0);
    give_vel(world, mob, 8, 0);
    assert_int_equal(run_ticks(world, 1), 1);
    assert_int_equal(pm_get_state(world, mob), PM_MOVING);
    assert_int_equal(run_ticks(world, 1), 1);
    assert_int_equal(pm_get_state(world, mob), PM_STANDING);
    assert_int_equal(run_ticks(world, 1), 0);
    assert_ok(pm_wake(world, mob));
    assert_int_equal(run_ticks(world, 1), 1);
    assert_int_equal(run_ticks(world, 1), 0);
    close_world(world);
}

TEST(fifty_thousand_bullets_on_one_pixel_pass_through_each_other) {
    pm_world *world = open_field();
    const pm_mob_type bullet =
        pm_add_mob_type(world, &(pm_mob_def){.pwidth = 1, .pheight = 1, .response = PM_HALT});
    for (int32_t i = 0; i < 50000; i++)
        give_vel(world, pm_spawn(world, bullet, pm_at(0, 0)), 30, 0);
    spawn_new(world, crate_def(8), 100, 0);
    assert_int_equal(run_ticks(world, 6), 0);
    const pm_box pixel = {pm_at(99, 0), {.pwidth = 1, .pheight = 1}};
    assert_int_equal(pm_find_mobs(world, pixel, PM_ALL_GROUPS, NULL, 0), 50000);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
static void note_fall(pm_world *world, const pm_mob_event *event) {
    fixture_of(world)->count = (int32_t)pm_get_vel(world, event->self).z;
}

TEST(gravity_comes_before_action_and_z_is_not_slowed) {
    pm_world *world = open_map(".");
    const pm_mob mob =
        spawn_new(world, (pm_mob_def){.gravity = 2, .decel = 9, .action = note_fall}, 0, 0);
    assert_ok(pm_set_pos(world, mob, (pm_pos){.z = 100}));
    run_ticks(world, 2);
    assert_int_equal(fixture_of(world)->count, -4);
    assert_int_equal(pm_get_pos(world, mob).z, 94);
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_go_by_slot_not_by_age),
        cmocka_unit_test(a_mob_moves_into_the_place_that_a_lower_slot_has_left),
        cmocka_unit_test(a_mob_spawned_in_a_tick_waits_for_the_next_even_in_a_reused_slot),
        cmocka_unit_test(a_mob_woken_in_a_tick_has_its_turn_if_its_slot_is_still_to_come),
        cmocka_unit_test(action_comes_before_slowing_and_the_move_last),
        cmocka_unit_test(a_movement_hook_replaces_the_default_or_one_stage_of_it),
        cmocka_unit_test(idle_mobs_are_not_visited),
        cmocka_unit_test(a_mob_idles_one_turn_after_it_stops_and_wakes_on_demand),
        cmocka_unit_test(fifty_thousand_bullets_on_one_pixel_pass_through_each_other),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(gravity_comes_before_action_and_z_is_not_slowed),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
