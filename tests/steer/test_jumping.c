/* Sticks, facing, can_jump, coyote time and jump buffering. */
#include "../support/triggers.h"

#include <math.h>

static void tilt_for(pm_world *world, pm_mob mob, float x, float y, int32_t ticks) {
    while (ticks-- > 0) {
        assert_ok(pm_steer(world, mob, x, y));
        run_ticks(world, 1);
    }
}

TEST(a_sticks_tilt_is_the_share_of_move_speed) {
    const struct {
        float x, y, want_x, want_y;
        pm_dir facing;
    } cases[] = {{0.5F, 0, 2.5F, 0, PM_EAST},
                 {0, -0.1F, 0, -0.5F, PM_NORTH},
                 {-0.6F, 0.8F, -3, 4, PM_SOUTHWEST},
                 {30, -40, 3, -4, PM_NORTHEAST},
                 {0.9F, 0.1F, 4.5F, 0.5F, PM_EAST}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pm_world *world = open_field();
        const pm_mob mob = spawn_new(world, pm_walker(), 8000, 8000);
        tilt_for(world, mob, cases[i].x, cases[i].y, 12);
        assert_float_equal(pm_get_vel(world, mob).x, cases[i].want_x, 0.003F);
        assert_float_equal(pm_get_vel(world, mob).y, cases[i].want_y, 0.003F);
        assert_int_equal(pm_get_facing(world, mob), cases[i].facing);
        close_world(world);
    }
}

TEST(easing_the_stick_slows_and_centring_it_lets_go) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, pm_walker(), 8000, 8000);
    tilt_for(world, mob, 1, 0, 5);
    assert_at(world, mob, 8015, 8000);
    tilt_for(world, mob, 0.5F, 0, 5);
    assert_vel(world, mob, 2.5, 0);
    assert_ok(pm_move(world, mob, PM_NORTH));
    tilt_for(world, mob, 0, 0, 1);
    assert_vel(world, mob, 1.5, 0);
    assert_int_equal(pm_get_facing(world, mob), PM_EAST);
    close_world(world);
}

TEST(a_set_facing_outlasts_any_velocity_until_the_mob_is_steered) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, (pm_mob_def){.move_speed = 2}, 8000, 8000);
    give_vel(world, mob, 1, 0);
    run_ticks(world, 20);
    assert_ok(pm_set_facing(world, mob, PM_NORTHWEST));
    assert_int_equal(pm_get_facing(world, mob), PM_NORTHWEST);
    run_ticks(world, 20);
    assert_int_equal(pm_get_facing(world, mob), PM_NORTHWEST);
    assert_at(world, mob, 8040, 8000);
    steer_for(world, mob, PM_SOUTH, 1);
    assert_int_equal(pm_get_facing(world, mob), PM_SOUTH);
    close_world(world);
}

TEST(bad_tilts_and_facings_are_refused) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, pm_walker(), 0, 0);
    assert_ok(pm_move(world, mob, PM_EAST));
    assert_fails(world, pm_steer(world, mob, NAN, 0), PM_ERR_RANGE, "x");
    assert_fails(world, pm_steer(world, mob, 0, INFINITY), PM_ERR_RANGE, "y");
    const pm_dir bad[] = {0, PM_UP, PM_EAST | PM_WEST, PM_NORTHEAST | PM_SOUTH, 64};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_fails(world, pm_set_facing(world, mob, bad[i]), PM_ERR_ARGUMENT, "dir");
    assert_int_equal(pm_get_facing(world, mob), PM_SOUTH);
    run_ticks(world, 1);
    assert_at(world, mob, 1, 0);
    assert_int_equal(pm_steer(world, (pm_mob){0}, 1, 0), PM_ERR_STALE);
    assert_int_equal(pm_set_facing(world, (pm_mob){0}, PM_EAST), PM_ERR_STALE);
    assert_int_equal(pm_steer(NULL, mob, 1, 0), PM_ERR_ARGUMENT);
    assert_int_equal(pm_set_facing(NULL, mob, PM_EAST), PM_ERR_ARGUMENT);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
static pm_mob_def jumper_def(uint32_t coyote_ticks, uint32_t jump_buffer_ticks) {
    pm_mob_def def = pm_walker();
    def.coyote_ticks = coyote_ticks;
    def.jump_buffer_ticks = jump_buffer_ticks;
    return def;
}

static pm_world *open_cliff(void) {
    pm_world *world = open_map("....");
    const pm_turf_type pit = put_turf(world, (pm_turf_def){.pdepth = -1000}, 1, 0);
    set_tile(world, pit, 2, 0);
    return world;
}

TEST(coyote_time_lasts_exactly_its_ticks) {
    for (int32_t falling = 0; falling < 6; falling++) {
        pm_world *world = open_cliff();
        const pm_mob mob = spawn_new(world, jumper_def(3, 0), 31, 0);
        assert_int_equal(run_ticks(world, 50), 0);
        steer_for(world, mob, PM_EAST, 1);
        assert_false(pm_on_ground(world, mob));
        run_ticks(world, falling);
        assert_int_equal(pm_jump(world, mob), falling < 3 ? PM_OK : PM_ERR_STATE);
        assert_true(pm_get_vel(world, mob).z == (falling < 3 ? 8 : (float)-falling));
        close_world(world);
    }
}

TEST(a_jump_ends_coyote_time_and_a_mob_born_in_the_air_has_none) {
    pm_world *world = open_cliff();
    const pm_mob mob = spawn_new(world, jumper_def(30, 0), 0, 0);
    assert_fails(world, pm_jump(world, spawn_new(world, jumper_def(30, 0), 64, 0)), PM_ERR_STATE,
                 "ground");
    run_ticks(world, 2);
    assert_ok(pm_jump(world, mob));
    for (int32_t tick = 0; tick < 15; tick++) {
        run_ticks(world, 1);
        assert_int_equal(pm_jump(world, mob), PM_ERR_STATE);
    }
    close_world(world);
}

TEST(ground_that_gives_way_under_a_resting_mob_leaves_it_coyote_time) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, jumper_def(3, 0), 0, 0);
    run_ticks(world, 50);
    put_turf(world, (pm_turf_def){.pdepth = -1000}, 0, 0);
    run_ticks(world, 1);
    assert_ok(pm_jump(world, mob));
    close_world(world);
}

/* A drop of 21 px ends with the sixth tick, so the seventh is the first turn on the ground. */
TEST(a_buffered_jump_waits_exactly_its_ticks_and_is_made_once) {
    for (int32_t pressed = 0; pressed < 6; pressed++) {
        pm_world *world = open_map("..");
        const pm_mob mob = pm_spawn(world, add_type(world, jumper_def(0, 3)), (pm_pos){.z = 21});
        run_ticks(world, pressed);
        assert_ok(pm_jump(world, mob));
        assert_true(pm_get_vel(world, mob).z == (float)-pressed);
        run_ticks(world, 7 - pressed);
        assert_int_equal(pm_get_pos(world, mob).z, pressed >= 4 ? 8 : 0);
        assert_int_equal(run_ticks(world, 20), 0);
        assert_int_equal(pm_get_pos(world, mob).z, 0);
        close_world(world);
    }
}

static bool has_jumps_left(const pm_world *world, const pm_mob_event *event) {
    assert_true(pm_alive(world, event->self));
    assert_int_equal(pm_set_facing((pm_world *)world, event->self, PM_EAST), PM_ERR_STATE);
    return fixture_of(world)->count > 0;
}

TEST(can_jump_replaces_the_test_for_ground) {
    pm_world *world = open_map("..");
    pm_mob_def def = jumper_def(5, 0);
    def.can_jump = has_jumps_left;
    const pm_mob mob = spawn_new(world, def, 0, 0);
    run_ticks(world, 2);
    assert_fails(world, pm_jump(world, mob), PM_ERR_STATE, "can_jump");
    fixture_of(world)->count = 1;
    for (int32_t jumps = 1; jumps <= 2; jumps++) {
        assert_ok(pm_jump(world, mob));
        run_ticks(world, 8);
    }
    assert_int_equal(pm_get_pos(world, mob).z, 36 + 28);
    close_world(world);
}

TEST(a_buffered_jump_keeps_a_resting_mob_asking_until_it_runs_out) {
    for (int32_t wait = 4; wait <= 5; wait++) {
        pm_world *world = open_map("..");
        pm_mob_def def = jumper_def(0, 5);
        def.can_jump = has_jumps_left;
        const pm_mob mob = spawn_new(world, def, 0, 0);
        assert_int_equal(run_ticks(world, 3), 0);
        assert_ok(pm_jump(world, mob));
        run_ticks(world, wait);
        fixture_of(world)->count = 1;
        run_ticks(world, 1);
        assert_int_equal(pm_get_pos(world, mob).z, wait < 5 ? 8 : 0);
        close_world(world);
    }
}

TEST(coyote_time_does_not_outlast_the_gravity_that_runs_it_down) {
    pm_world *world = open_cliff();
    const pm_mob mob = spawn_new(world, jumper_def(3, 0), 31, 0);
    steer_for(world, mob, PM_EAST, 1);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.jump_speed = 8}));
    run_ticks(world, 10);
    assert_int_equal(pm_jump(world, mob), PM_ERR_STATE);
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.gravity = 1, .jump_speed = 8}));
    assert_int_equal(pm_jump(world, mob), PM_ERR_STATE);
    close_world(world);
}

TEST(a_new_type_ends_coyote_time_and_forgets_a_buffered_jump) {
    pm_world *world = open_cliff();
    const pm_mob_type strict = add_type(world, jumper_def(0, 0));
    const pm_mob late = spawn_new(world, jumper_def(30, 0), 31, 0);
    steer_for(world, late, PM_EAST, 1);
    assert_ok(pm_set_type(world, late, strict));
    assert_int_equal(pm_jump(world, late), PM_ERR_STATE);
    const pm_mob early =
        pm_spawn(world, add_type(world, jumper_def(0, 30)), (pm_pos){.x = 96, .z = 1});
    assert_ok(pm_jump(world, early));
    assert_ok(pm_set_type(world, early, strict));
    run_ticks(world, 5);
    assert_int_equal(pm_get_pos(world, early).z, 0);
    close_world(world);
}

TEST(a_buffered_jump_without_a_jump_speed_does_not_stop_a_fall) {
    pm_world *world = open_cliff();
    pm_mob_def def = jumper_def(0, 5);
    def.can_jump = has_jumps_left;
    const pm_mob mob = spawn_new(world, def, 64, 0);
    assert_ok(pm_jump(world, mob));
    assert_ok(pm_set_speeds(world, mob, (pm_speeds){.gravity = 1}));
    fixture_of(world)->count = 1;
    run_ticks(world, 2);
    assert_int_equal(pm_get_pos(world, mob).z, -3);
    assert_fails(world, pm_jump(world, mob), PM_ERR_STATE, "jump_speed");
    close_world(world);
}

TEST(jump_times_have_a_limit) {
    pm_world *world = open_map("..");
    const pm_mob_def defs[] = {jumper_def(UINT32_MAX, 0), jumper_def(0, UINT32_MAX)};
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        assert_fails(world, made_status(world, pm_add_mob_type(world, &defs[i]).id), PM_ERR_RANGE,
                     i ? "jump_buffer_ticks" : "coyote_ticks");
    }
    assert_false(pm_on_ground(world, (pm_mob){0}));
    assert_false(pm_on_ground(NULL, (pm_mob){0}));
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sticks_tilt_is_the_share_of_move_speed),
        cmocka_unit_test(easing_the_stick_slows_and_centring_it_lets_go),
        cmocka_unit_test(a_set_facing_outlasts_any_velocity_until_the_mob_is_steered),
        cmocka_unit_test(bad_tilts_and_facings_are_refused),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(coyote_time_lasts_exactly_its_ticks),
        cmocka_unit_test(a_jump_ends_coyote_time_and_a_mob_born_in_the_air_has_none),
        cmocka_unit_test(ground_that_gives_way_under_a_resting_mob_leaves_it_coyote_time),
        cmocka_unit_test(a_buffered_jump_waits_exactly_its_ticks_and_is_made_once),
        cmocka_unit_test(can_jump_replaces_the_test_for_ground),
        cmocka_unit_test(a_buffered_jump_keeps_a_resting_mob_asking_until_it_runs_out),
        cmocka_unit_test(coyote_time_does_not_outlast_the_gravity_that_runs_it_down),
        cmocka_unit_test(a_new_type_ends_coyote_time_and_forgets_a_buffered_jump),
        cmocka_unit_test(a_buffered_jump_without_a_jump_speed_does_not_stop_a_fall),
        cmocka_unit_test(jump_times_have_a_limit),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
