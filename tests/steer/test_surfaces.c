/* Ice, mud and conveyors. */
#include "../support/triggers.h"

#include <math.h>

/* The mob that starts at START straddles four tiles. */
enum { SIDE = 40, START = 16 * 32 + 16 };

static pm_world *open_paved(pm_turf_def def) {
    pm_world *world = open_world((pm_world_def){.width = SIDE, .height = SIDE});
    const pm_turf_type type = put_turf(world, def, 0, 0);
    for (int32_t i = 0; i < SIDE * SIDE; i++) set_tile(world, type, i % SIDE, i / SIDE);
    return world;
}

TEST(ice_takes_a_share_of_accel_and_decel) {
    const float accels[] = {1, 0}, gains[] = {0.25F, 1.25F};
    for (size_t i = 0; i < COUNT_OF(accels); i++) {
        pm_world *world = open_paved((pm_turf_def){.slip = 0.75F});
        pm_mob_def def = pm_walker();
        def.accel = accels[i];
        const pm_mob mob = spawn_new(world, def, START, START);
        steer_for(world, mob, PM_EAST, 2);
        assert_vel(world, mob, 2 * gains[i], 0);
        steer_for(world, mob, PM_EAST, 20);
        assert_vel(world, mob, 5, 0);
        run_ticks(world, 4);
        assert_vel(world, mob, 4, 0);
        close_world(world);
    }
}

TEST(on_perfect_ice_steering_does_nothing) {
    pm_world *world = open_paved((pm_turf_def){.slip = 1});
    const pm_mob mob = spawn_new(world, pm_walker(), START, START);
    steer_for(world, mob, PM_EAST, 5);
    assert_at(world, mob, START, START);
    give_vel(world, mob, 0, 3);
    steer_for(world, mob, PM_NORTHWEST, 10);
    run_ticks(world, 10);
    assert_at(world, mob, START, START + 60);
    close_world(world);
}

TEST(mud_begins_and_ends_at_the_centre) {
    pm_world *world = open_map("......");
    put_turf(world, (pm_turf_def){.drag = 0.5F}, 1, 0);
    pm_mob_def def = hero_def(16);
    def.move_speed = 4;
    const pm_mob mob = spawn_new(world, def, 0, 0);
    steer_for(world, mob, PM_EAST, 6);
    assert_at(world, mob, 24, 0);
    steer_for(world, mob, PM_EAST, 16);
    assert_at(world, mob, 56, 0);
    steer_for(world, mob, PM_EAST, 1);
    assert_at(world, mob, 60, 0);
    close_world(world);
}

TEST(mud_bleeds_off_a_run_by_decel) {
    const float drags[] = {0.5F, 1}, ends[] = {2.5F, 0};
    for (size_t i = 0; i < COUNT_OF(drags); i++) {
        pm_world *world = open_paved((pm_turf_def){.drag = drags[i]});
        const pm_mob mob = spawn_new(world, pm_walker(), START, START);
        give_vel(world, mob, 5, 0);
        steer_for(world, mob, PM_EAST, 1);
        assert_vel(world, mob, 4, 0);
        steer_for(world, mob, PM_EAST, 9);
        assert_vel(world, mob, ends[i], 0);
        close_world(world);
    }
}

TEST(a_belt_moves_a_straddling_mob_once_and_is_no_part_of_its_velocity) {
    pm_world *world = open_paved((pm_turf_def){.conveyor_x = 1.5F, .conveyor_y = -0.25F});
    const pm_mob mob = spawn_new(world, pm_walker(), START, START);
    const pm_mob shot = spawn_new(world, shot_def(8), 100, 100);
    assert_int_equal(run_ticks(world, 40), 1);
    assert_at(world, mob, START + 60, START - 10);
    assert_vel(world, mob, 0, 0);
    assert_int_equal(pm_get_state(world, mob), PM_STANDING);
    assert_at(world, shot, 100, 100);
    steer_for(world, mob, PM_WEST, 4);
    assert_at(world, mob, START + 60 + 6 - 10, START - 11);
    close_world(world);
}

TEST(a_belt_wakes_a_resting_mob_and_lets_it_rest_at_the_end) {
    pm_world *world = open_map("....");
    const pm_mob mob = spawn_new(world, hero_def(8), 0, 0);
    assert_int_equal(run_ticks(world, 3), 0);
    put_turf(world, (pm_turf_def){.conveyor_x = 2}, 0, 0);
    assert_int_equal(run_ticks(world, 20), 0);
    assert_at(world, mob, 28, 0);
    place_at(world, mob, 0, 0);
    run_ticks(world, 2);
    assert_at(world, mob, 4, 0);
    close_world(world);
}

TEST(a_mob_that_has_long_kept_its_velocity_is_caught_by_a_belt) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, hero_def(8), 100, 100);
    give_vel(world, mob, 1, 0);
    run_ticks(world, 100);
    put_turf(world, (pm_turf_def){.conveyor_x = 3}, 8, 3);
    run_ticks(world, 100);
    assert_at(world, mob, 300 + 8 * 3, 100);
    close_world(world);
}

TEST(a_belt_stops_at_a_wall_and_the_fastest_move_saturates) {
    pm_world *world = open_field();
    put_turf(world, (pm_turf_def){.conveyor_x = PM_MAX_SPEED}, 0, 0);
    const pm_mob mob = spawn_new(world, hero_def(8), 0, 0);
    give_vel(world, mob, PM_MAX_SPEED, 0);
    run_ticks(world, 1);
    assert_at(world, mob, PM_MAX_SPEED, 0);
    give_vel(world, mob, 0, 0);
    place_at(world, mob, 0, 0);
    set_tile(world, fixture_of(world)->wall, 1, 0);
    run_ticks(world, 3);
    assert_at(world, mob, 24, 0);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(a_surface_reaches_only_what_stands_on_it) {
    pm_world *world = open_paved((pm_turf_def){.conveyor_y = 2, .drag = 1, .slip = 1});
    pm_mob_def def = hero_def(8);
    def.move_speed = 4;
    const pm_mob bird = pm_spawn(world, add_type(world, def), (pm_pos){.z = 1});
    const pm_mob stone = spawn_new(world, (pm_mob_def){.gravity = 1}, START, START);
    steer_for(world, bird, PM_EAST, 5);
    assert_at(world, bird, 20, 0);
    assert_at(world, stone, START, START + 10);
    close_world(world);
}

TEST(a_mob_on_a_crate_on_a_belt_moves_once) {
    pm_world *world = open_paved((pm_turf_def){.conveyor_x = 2});
    const pm_mob crate = spawn_new(world, pm_walker(), 0, 0);
    const pm_mob rider = pm_spawn(world, pm_get_type(world, crate), (pm_pos){.z = 32});
    run_ticks(world, 10);
    assert_at(world, crate, 20, 0);
    assert_at(world, rider, 20, 0);
    close_world(world);
}
#endif

TEST(bad_surfaces_are_refused) {
    const struct {
        pm_turf_def def;
        const char *field;
    } cases[] = {{{.slip = -0.1F}, "slip"},
                 {{.slip = 1.1F}, "slip"},
                 {{.slip = NAN}, "slip"},
                 {{.drag = 2}, "drag"},
                 {{.drag = -1}, "drag"},
                 {{.conveyor_x = 4097}, "conveyor_x"},
                 {{.conveyor_y = NAN}, "conveyor_y"},
                 {{.conveyor_y = -INFINITY}, "conveyor_y"}};
    pm_world *world = open_map(".");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pm_turf_type type = pm_add_turf_type(world, &cases[i].def);
        assert_fails(world, made_status(world, type.id), PM_ERR_RANGE, cases[i].field);
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ice_takes_a_share_of_accel_and_decel),
        cmocka_unit_test(on_perfect_ice_steering_does_nothing),
        cmocka_unit_test(mud_begins_and_ends_at_the_centre),
        cmocka_unit_test(mud_bleeds_off_a_run_by_decel),
        cmocka_unit_test(a_belt_moves_a_straddling_mob_once_and_is_no_part_of_its_velocity),
        cmocka_unit_test(a_belt_wakes_a_resting_mob_and_lets_it_rest_at_the_end),
        cmocka_unit_test(a_mob_that_has_long_kept_its_velocity_is_caught_by_a_belt),
        cmocka_unit_test(a_belt_stops_at_a_wall_and_the_fastest_move_saturates),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_surface_reaches_only_what_stands_on_it),
        cmocka_unit_test(a_mob_on_a_crate_on_a_belt_moves_once),
#endif
        cmocka_unit_test(bad_surfaces_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
