/* Each scheme of the controls demo, by the stick alone. */
#include "../../demos/controls/schemes.h"
#include "../support/fixture.h"

#include <math.h>
#include <stdlib.h>

static yard place;

static int open_place(void **state) {
    (void)state;
    pm_error error;
    return !open_yard(&place, &error);
}

static int close_place(void **state) {
    (void)state;
    return pm_world_destroy(place.world) != PM_OK;
}

static pm_pos where(scheme which) {
    return pm_get_pos(place.world, place.mobs[which]);
}

static float speed_of(scheme which) {
    const pm_vec vel = pm_get_vel(place.world, place.mobs[which]);
    return hypotf(vel.x, vel.y);
}

static float heading(void) {
    return ((const vehicle *)pm_data(place.world, place.mobs[VEHICLE]))->heading;
}

/* Returns how far the mob went. */
static pm_pos hold(scheme which, float x, float y, int32_t ticks) {
    const pm_pos before = where(which);
    for (int32_t i = 0; i < ticks; i++) {
        steer_by(&place, which, pm_xy(x, y));
        assert_ok(pm_tick(place.world));
    }
    assert_ok(pm_last_error(place.world)->status);
    return pm_at(where(which).x - before.x, where(which).y - before.y);
}

TEST(eight_way_is_no_faster_on_a_diagonal_and_coasts_to_a_stop) {
    const pm_pos went = hold(EIGHT_WAY, 1, 1, 12);
    assert_true(went.x > 0 && went.x == went.y);
    assert_float_equal(speed_of(EIGHT_WAY), 4, 0.01);
    hold(EIGHT_WAY, 1, 0, 12);
    assert_float_equal(speed_of(EIGHT_WAY), 4, 0.01);
    assert_int_equal(hold(EIGHT_WAY, 0, 0, 20).x, 14);
}

TEST(eight_way_is_nudged_into_a_door_that_it_would_clip) {
    hold(EIGHT_WAY, 1, 0, 9);
    hold(EIGHT_WAY, 0, 0, 10);
    assert_in_range(where(EIGHT_WAY).x - 11 * TILE, 1, 6);
    hold(EIGHT_WAY, 0, -1, 40);
    assert_true(where(EIGHT_WAY).x == 11 * TILE && where(EIGHT_WAY).y < 4 * TILE);
}

TEST(four_way_turns_on_the_nearest_line) {
    for (int32_t ticks = 1; ticks <= HALF_TILE; ticks++) {
        assert_ok(pm_set_pos(place.world, place.mobs[FOUR_WAY], pm_at(10 * TILE, 9 * TILE)));
        assert_int_equal(hold(FOUR_WAY, 1, 0, ticks).x, 3 * ticks);
        const pm_pos went = hold(FOUR_WAY, 0, -1, 5);
        assert_int_equal(where(FOUR_WAY).x % HALF_TILE, 0);
        assert_true(abs(went.x) <= HALF_TILE / 2 && went.y <= -6);
        assert_int_equal(pm_get_facing(place.world, place.mobs[FOUR_WAY]), PM_NORTH);
        assert_int_equal(hold(FOUR_WAY, 0, 0, 1).y, 0);
    }
}

TEST(four_way_never_leaves_the_lines_nor_goes_diagonally) {
    uint32_t seed = 1;
    int32_t travelled = 0;
    for (int i = 0; i < 2000; i++) {
        seed = seed * 1664525U + 1013904223U;
        const float x = (float)((seed >> 8) % 5) / 2 - 1, y = (float)((seed >> 16) % 5) / 2 - 1;
        for (uint32_t ticks = seed >> 28; ticks > 0; ticks--) {
            const pm_pos went = hold(FOUR_WAY, x, y, 1);
            assert_true(went.x == 0 || went.y == 0);
            assert_true(where(FOUR_WAY).x % HALF_TILE == 0 || where(FOUR_WAY).y % HALF_TILE == 0);
            assert_in_range(abs(went.x + went.y), 0, 3);
            travelled += abs(went.x + went.y);
        }
    }
    assert_true(travelled > 20000);
}

TEST(the_vehicle_gathers_speed_and_rolls_to_a_stop) {
    hold(VEHICLE, 0, -1, 10);
    assert_float_equal(speed_of(VEHICLE), 1.1, 0.01);
    assert_int_equal(hold(VEHICLE, 0, -1, 55).y, 0);
    assert_float_equal(speed_of(VEHICLE), 5.95, 0.01);
    assert_in_range(hold(VEHICLE, 0, 0, 125).x, 345, 360);
    assert_true(speed_of(VEHICLE) == 0);
}

TEST(the_vehicle_turns_only_while_it_rolls_and_the_other_way_in_reverse) {
    hold(VEHICLE, 1, 0, 30);
    assert_true(heading() == 0 && speed_of(VEHICLE) == 0);
    assert_true(hold(VEHICLE, 1, 1, 20).x < 0);
    assert_true(heading() < -0.3F);
    hold(VEHICLE, 0, 0, 60);
    hold(VEHICLE, 1, -1, 35);
    assert_true(heading() > 0.5F && pm_get_vel(place.world, place.mobs[VEHICLE]).y > 1);
}

TEST(the_vehicle_stops_at_a_wall_and_can_back_away) {
    hold(VEHICLE, 0, -1, 200);
    assert_true(pm_blocked(place.world, place.mobs[VEHICLE], PM_EAST) && speed_of(VEHICLE) < 0.5F);
    assert_true(hold(VEHICLE, 0, 1, 40).x < -60);
    assert_float_equal(speed_of(VEHICLE), 2.45, 0.01);
}

#define IN_THE_YARD(test) cmocka_unit_test_setup_teardown(test, open_place, close_place)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_THE_YARD(eight_way_is_no_faster_on_a_diagonal_and_coasts_to_a_stop),
        IN_THE_YARD(eight_way_is_nudged_into_a_door_that_it_would_clip),
        IN_THE_YARD(four_way_turns_on_the_nearest_line),
        IN_THE_YARD(four_way_never_leaves_the_lines_nor_goes_diagonally),
        IN_THE_YARD(the_vehicle_gathers_speed_and_rolls_to_a_stop),
        IN_THE_YARD(the_vehicle_turns_only_while_it_rolls_and_the_other_way_in_reverse),
        IN_THE_YARD(the_vehicle_stops_at_a_wall_and_can_back_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
