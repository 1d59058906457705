/* How a missile turns towards its target. */
#include "../support/fixture.h"

#include <math.h>

enum { MIDDLE = 8192 };

typedef struct {
    pm_world *world;
    pm_mob missile, target;
} chase;

/* The missile starts in the middle, flying east, with a target of its own size at (x, y) from it.
 */
static chase start_chase(float speed, float turn_rate, int32_t x, int32_t y) {
    pm_world *world = open_world((pm_world_def){.width = 512, .height = 512, .levels = 2});
    pm_mob_def def = pm_projectile();
    def.bump = log_bump;
    const pm_mob gun = spawn_new(world, box_def(4, 4), MIDDLE, MIDDLE);
    const pm_launch_def launch = {.type = pm_add_mob_type(world, &def),
                                  .vel = pm_xy(speed, 0),
                                  .target = spawn_new(world, box_def(4, 4), MIDDLE + x, MIDDLE + y),
                                  .turn_rate = turn_rate};
    return (chase){world, pm_launch(world, gun, &launch), launch.target};
}

static double degrees_of(double x, double y) {
    return atan2(y, x) * 45 / atan(1);
}

static double heading(const chase *hunt) {
    const pm_vec vel = scene_vel(hunt->world, hunt->missile);
    return degrees_of(vel.x, vel.y);
}

static void assert_near(double value, double wanted, double margin) {
    if (fabs(value - wanted) > margin) fail_msg("%f is not within %f of %f", value, margin, wanted);
}

TEST(it_turns_by_the_rate_or_by_what_is_left) {
    static const float rates[] = {0, 0.25F, 3, 45, 90, 135, 180};
    static const int32_t places[][2] = {{900, 0},   {900, 1}, {900, 50},   {900, 60},
                                        {500, 400}, {0, 70},  {-300, 500}, {-8000, 9}};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(places) * 2; i++) {
        const float rate = rates[i / 2 / COUNT_OF(places)];
        const int32_t *place = places[i / 2 % COUNT_OF(places)], side = i % 2 ? -1 : 1;
        const chase hunt = start_chase(10, rate, place[0], side * place[1]);
        run_ticks(hunt.world, 1);
        assert_near(heading(&hunt), side * fmin(rate, degrees_of(place[0], place[1])), 0.01);
        close_world(hunt.world);
    }
}

TEST(it_turns_back_for_a_target_dead_astern) {
    const chase hunt = start_chase(10, 30, -500, 0);
    run_ticks(hunt.world, 1);
    assert_near(fabs(heading(&hunt)), 30, 0.01);
    close_world(hunt.world);
}

/* The target is not dense, so the missile passes it and comes round again for ever. */
TEST(it_keeps_its_speed_and_favours_no_side) {
    static const float rates[] = {0.5F, 2, 7, 33, 90, 170}, speeds[] = {1, 12};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(speeds); i++) {
        const double speed = speeds[i % 2];
        const chase right = start_chase(speeds[i % 2], rates[i / 2], 37, 91);
        const chase left = start_chase(speeds[i % 2], rates[i / 2], 37, -91);
        for (int32_t tick = 0; tick < 5000; tick++) {
            const pm_pos pos = pm_get_pos(right.world, right.missile);
            const pm_vec vel = scene_vel(right.world, right.missile);
            assert_near(hypotf(vel.x, vel.y), speed, speed / 100);
            assert_at(left.world, left.missile, pos.x, 2 * MIDDLE - pos.y);
            /* With the target dead astern it has to choose a side, so the target steps aside. */
            const int64_t x = MIDDLE + 37 - pos.x, y = MIDDLE + 91 - pos.y;
            const int32_t aside = (double)vel.x * (double)y == (double)vel.y * (double)x;
            const int32_t along_x = aside && vel.y != 0, along_y = aside && vel.y == 0;
            place_at(right.world, right.target, MIDDLE + 37 + along_x, MIDDLE + 91 + along_y);
            place_at(left.world, left.target, MIDDLE + 37 + along_x, MIDDLE - 91 - along_y);
            run_ticks(right.world, 1);
            run_ticks(left.world, 1);
        }
        close_world(right.world);
        close_world(left.world);
    }
}

static bool catches(float turn_rate, int32_t x, float target_speed) {
    const chase hunt = start_chase(8, turn_rate, x, 100);
    assert_ok(pm_set_dense(hunt.world, hunt.target, true));
    give_vel(hunt.world, hunt.target, 0, target_speed);
    run_ticks(hunt.world, 300);
    const bool caught = count_in_log(hunt.world, "m2;") == 1;
    assert_int_equal(pm_alive(hunt.world, hunt.missile), !caught);
    close_world(hunt.world);
    return caught;
}

TEST(it_can_be_outrun_or_outturned) {
    assert_true(catches(10, 300, 5));
    assert_false(catches(10, 300, 9));
    assert_true(catches(10, 0, 0));
    assert_false(catches(2, 0, 0));
}

TEST(it_flies_straight_while_it_has_no_target_on_its_level) {
    const chase hunt = start_chase(4, 1, 0, 3000);
    pm_pos pos = pm_get_pos(hunt.world, hunt.target);
    pos.level = 1;
    assert_ok(pm_set_pos(hunt.world, hunt.target, pos));
    run_ticks(hunt.world, 20);
    assert_vel(hunt.world, hunt.missile, 4, 0);
    pos.level = 0;
    assert_ok(pm_set_pos(hunt.world, hunt.target, pos));
    run_ticks(hunt.world, 10);
    assert_ok(pm_destroy(hunt.world, hunt.target));
    const pm_mob successor = spawn_new(hunt.world, box_def(4, 4), MIDDLE, 100);
    run_ticks(hunt.world, 20);
    assert_near(heading(&hunt), 10, 0.05);
    assert_ok(pm_set_target(hunt.world, hunt.missile, successor));
    run_ticks(hunt.world, 4);
    assert_ok(pm_set_target(hunt.world, hunt.missile, (pm_mob){0}));
    run_ticks(hunt.world, 20);
    assert_near(heading(&hunt), 6, 0.05);
    close_world(hunt.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_by_the_rate_or_by_what_is_left),
        cmocka_unit_test(it_turns_back_for_a_target_dead_astern),
        cmocka_unit_test(it_keeps_its_speed_and_favours_no_side),
        cmocka_unit_test(it_can_be_outrun_or_outturned),
        cmocka_unit_test(it_flies_straight_while_it_has_no_target_on_its_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
