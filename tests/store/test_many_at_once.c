/* pm_get_boxes and pm_steer_mobs, against the calls for one mob. */
#include "../support/arithmetic.h"
#include "../support/dice.h"
#include "../support/triggers.h"

#include <math.h>
#include <string.h>

enum { MOBS = 13 };

static pm_world *open_walkers(pm_mob mobs[MOBS]) {
    pm_world *world = open_world((pm_world_def){.width = 64, .height = 64, .levels = 2});
    for (int32_t i = 0; i < MOBS; i++) {
        pm_mob_def def = pm_walker();
        def.pwidth = 5 + i, def.pheight = 30 - i;
        mobs[i] = spawn_new(world, def, 0, 0);
        assert_ok(pm_set_pos(world, mobs[i], to_pos((triple){{100 + 40 * i, 900 - i, i}}, i % 2)));
    }
    return world;
}

TEST(boxes_come_in_the_order_asked_and_stale_ones_are_zero) {
    pm_mob mobs[MOBS];
    pm_world *world = open_walkers(mobs);
    assert_ok(pm_destroy(world, mobs[2]));
    assert_ok(pm_destroy(world, mobs[5]));
    const pm_mob heir = spawn_new(world, crate_def(9), 7, 8);
    assert_int_equal(heir.slot, mobs[2].slot);
    const pm_mob asked[] = {mobs[9], mobs[1], mobs[9], heir,
                            mobs[2], mobs[5], {0},     {UINT32_MAX, 1}};
    pm_box boxes[COUNT_OF(asked) + 1];
    memset(boxes, 1, sizeof boxes);
    const pm_box untouched = boxes[0];
    assert_int_equal(pm_get_boxes(world, asked, COUNT_OF(asked), boxes), 4);
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        const pm_box want = i < 4 ? pm_get_box(world, asked[i]) : (pm_box){0};
        assert_memory_equal(&boxes[i], &want, sizeof want);
    }
    assert_true(boxes[0].pos.x == 460 && boxes[0].pos.level == 1 && boxes[0].size.pheight == 21);
    assert_memory_equal(&boxes[COUNT_OF(asked)], &untouched, sizeof untouched);
    assert_ok(pm_last_error(world)->status);
    close_world(world);
}

TEST(no_boxes_are_written_for_a_null_or_a_count_of_zero) {
    pm_mob mobs[MOBS];
    pm_world *world = open_walkers(mobs);
    pm_box box = {.pos.x = 77};
    assert_int_equal(pm_get_boxes(world, mobs, 0, &box), 0);
    assert_int_equal(pm_get_boxes(world, NULL, 0, NULL), 0);
    assert_ok(pm_last_error(world)->status);
    assert_int_equal(pm_get_boxes(NULL, mobs, 1, &box), 0);
    assert_int_equal(pm_get_boxes(world, NULL, 1, &box), 0);
    assert_fails(world, pm_last_error(world)->status, PM_ERR_ARGUMENT, "mobs");
    assert_int_equal(pm_get_boxes(world, mobs, 1, NULL), 0);
    assert_fails(world, pm_last_error(world)->status, PM_ERR_ARGUMENT, "boxes");
    assert_int_equal(box.pos.x, 77);
    close_world(world);
}

TEST(steering_many_is_steering_each_in_order) {
    pm_mob mobs[MOBS];
    pm_world *singly = open_walkers(mobs), *together = open_walkers(mobs);
    uint64_t random = 1;
    for (int32_t tick = 0; tick < 200; tick++) {
        pm_mob chosen[MOBS];
        pm_vec ways[MOBS];
        const size_t count = (size_t)roll_between(&random, 0, MOBS);
        for (size_t i = 0; i < count; i++) {
            chosen[i] = mobs[roll_between(&random, 0, MOBS - 1)];
            const float x = (float)roll_between(&random, -4, 4) / 3;
            ways[i] = pm_xy(x, (float)roll_between(&random, -4, 4) / 3);
            WITH_HEIGHT(ways[i].z = NAN;)
            assert_ok(pm_steer(singly, chosen[i], ways[i].x, ways[i].y));
        }
        assert_ok(pm_steer_mobs(together, chosen, count, ways));
        assert_int_equal(run_ticks(together, 1), run_ticks(singly, 1));
        assert_int_equal(pm_hash(together), pm_hash(singly));
    }
    close_world(singly);
    close_world(together);
}

TEST(one_bad_entry_steers_none_and_the_first_is_named) {
    pm_mob mobs[MOBS];
    pm_world *world = open_walkers(mobs);
    pm_vec ways[MOBS];
    for (size_t i = 0; i < MOBS; i++) ways[i] = pm_xy(1, 0);
    assert_ok(pm_destroy(world, mobs[12]));
    assert_int_equal(run_ticks(world, 20), 0);
    const uint64_t hash = pm_hash(world);
    assert_fails(world, pm_steer_mobs(world, mobs, MOBS, ways), PM_ERR_STALE, "mobs[12]");
    ways[10].y = NAN;
    assert_fails(world, pm_steer_mobs(world, mobs, MOBS, ways), PM_ERR_RANGE, "ways[10].y");
    ways[3].x = PM_MAX_SPEED + 1;
    assert_fails(world, pm_steer_mobs(world, mobs, MOBS, ways), PM_ERR_RANGE, "ways[3].x");
    mobs[1] = (pm_mob){0};
    assert_fails(world, pm_steer_mobs(world, mobs, MOBS, ways), PM_ERR_STALE, "mobs[1]");
    assert_fails(world, pm_steer_mobs(world, NULL, 1, ways), PM_ERR_ARGUMENT, "mobs");
    assert_fails(world, pm_steer_mobs(world, mobs, 1, NULL), PM_ERR_ARGUMENT, "ways");
    assert_int_equal(pm_steer_mobs(NULL, mobs, 1, ways), PM_ERR_ARGUMENT);
    assert_ok(pm_steer_mobs(world, NULL, 0, NULL));
    assert_int_equal(pm_hash(world), hash);
    assert_int_equal(run_ticks(world, 1), 0);
    assert_ok(pm_steer_mobs(world, mobs, 1, ways));
    assert_int_equal(run_ticks(world, 1), 1);
    assert_vel(world, mobs[0], 1, 0);
    close_world(world);
}

static bool read_and_try_to_steer(const pm_world *world, const pm_bump_event *event) {
    pm_box box;
    const pm_vec way = pm_xy(0, 1);
    assert_int_equal(pm_get_boxes(world, &event->other.mob, 1, &box), 1);
    assert_int_equal(box.pos.x, 32);
    assert_int_equal(pm_steer_mobs((pm_world *)world, &event->other.mob, 1, &way), PM_ERR_STATE);
    fixture_of(world)->count++;
    return true;
}

TEST(a_question_may_read_boxes_but_not_steer) {
    pm_world *world = open_field();
    const pm_mob asker = spawn_new(world, (pm_mob_def){.can_bump = read_and_try_to_steer}, 0, 0);
    const pm_mob walker = spawn_new(world, pm_walker(), 32, 0);
    move_by(world, asker, 1, 0);
    assert_true(fixture_of(world)->count > 0);
    run_ticks(world, 1);
    assert_at(world, walker, 32, 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_come_in_the_order_asked_and_stale_ones_are_zero),
        cmocka_unit_test(no_boxes_are_written_for_a_null_or_a_count_of_zero),
        cmocka_unit_test(steering_many_is_steering_each_in_order),
        cmocka_unit_test(one_bad_entry_steers_none_and_the_first_is_named),
        cmocka_unit_test(a_question_may_read_boxes_but_not_steer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
