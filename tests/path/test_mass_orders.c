/* Paths that many mobs with one goal read from a field, against each mob's own search. It links the
 * open core, so that it can ask for either. */
#include "../../lib/core/path/flow.h"
#include "../../lib/core/path/path_search.h"
#include "../../lib/core/path/path_state.h"
#include "../support/dice.h"
#include "../support/fixture.h"

enum { ZIGZAG = 48, FELLOWS = 10 };

typedef struct {
    pm_world *world;
    pm_mob mob;
    path_request wanted;
} mass_order;

/* Walls that lead a mob's own search astray, and others that are on their way to the goal. */
static mass_order open_zigzag(int32_t side, bool to_a_mob) {
    pm_world *world = open_world((pm_world_def){.width = ZIGZAG, .height = ZIGZAG});
    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    for (int32_t y = 8; y < ZIGZAG; y += 9) {
        for (int32_t x = 0; x < ZIGZAG - 3; x++) set_tile(world, wall, x + y % 2 * 3, y);
    }
    mass_order order = {world,
                        .wanted = {.tile = {2, 2, 0}, .z = ANY_HEIGHT, .heeds = HEED_RESTING}};
    pm_mob_def def = {.pwidth = side, .pheight = side, .move_speed = 2, .dense = true};
    if (to_a_mob) {
        order.wanted.kind = GOAL_MOB;
        order.wanted.target = spawn_new(world, def, 70, 70);
    }
    for (int32_t i = 0; i < FELLOWS; i++) {
        const pm_mob fellow = spawn_new(world, def, 200 + 64 * i, 0);
        assert_ok(to_a_mob ? pm_move_to_mob(world, fellow, order.wanted.target)
                           : pm_move_to(world, fellow, order.wanted.tile));
    }
    order.mob = spawn_new(world, def, 100, 1470);
    return order;
}

typedef struct {
    int32_t length;
    uint32_t spent;
    uint64_t trace;
} planned;

/* Asserts that the mob can walk each leg, and ends at the goal. */
static planned plan_order(const mass_order *order, bool shared) {
    pm_world *world = order->world;
    path_report report;
    assert_ok((shared ? pm__find_shared_path : pm__find_path)(world, order->mob.slot,
                                                              &order->wanted, &report));
    const list *points = &world->planner->waypoints;
    const pm_pos start = pm_get_pos(world, order->mob);
    const waypoint *point = waypoint_at(points, 0);
    planned path = {.length = point->to_halt, .spent = report.spent};
    assert_at(world, order->mob, point->at[X], point->at[Y]);
    for (; point < waypoint_at(points, points->count - 1); point++) {
        waypoint next = point[1];
        assert_true(!shared ||
                    pm__can_walk(world, order->mob.slot, HEED_RESTING, point->at, next.at));
        assert_int_equal(point->to_halt - next.to_halt,
                         length_of(next.at[X] - point->at[X], next.at[Y] - point->at[Y]));
        EACH_FLAT_AXIS(a) add_to_trace(&path.trace, next.at[a]);
    }
    place_at(world, order->mob, point->at[X], point->at[Y]);
    const pm_tile end = pm_tile_of(world, order->mob);
    if (order->wanted.kind == GOAL_MOB) {
        assert_int_equal(pm_gap(world, order->mob, order->wanted.target, PM_EUCLIDEAN), 0);
    } else {
        assert_memory_equal(&end, &order->wanted.tile, sizeof end);
    }
    place_at(world, order->mob, start.x, start.y);
    return path;
}

TEST(a_shared_path_is_as_short_and_does_not_depend_on_what_was_kept) {
    static const int32_t sides[] = {7, 20, 32, 45};
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(sides); seed++) {
        uint64_t random = seed;
        const mass_order order = open_zigzag(sides[seed / 2], seed % 2);
        for (int32_t i = 0; i < 6; i++) {
            const int32_t x = roll_between(&random, 0, 1400);
            place_at(order.world, order.mob, x, 1450 + i % 2 * -288);
            /* A new fixture, or a mob that rests near its start. */
            spawn_new(order.world, (pm_mob_def){.dense = true, .move_speed = (float)(i % 2)},
                      i % 2 ? 700 : 1400, i % 2 ? 1250 : 200 - 33 * i);
            const planned own = plan_order(&order, false), kept = plan_order(&order, true);
            assert_true(kept.spent < own.spent);
            assert_in_range(kept.length, 0, own.length * 101 / 100);
            pm__clear_flows(&order.world->planner->flows);
            assert_true(plan_order(&order, true).trace == kept.trace);
        }
        close_world(order.world);
    }
}

TEST(a_mass_order_is_refused_just_while_a_door_is_shut) {
    const mass_order order = open_zigzag(20, false);
    const planned open = plan_order(&order, true);
    const pm_mob door = spawn_new(order.world, (pm_mob_def){.pwidth = 96, .dense = true},
                                  (ZIGZAG - 3) * 32, 8 * 32);
    assert_int_equal(
        pm__find_shared_path(order.world, order.mob.slot, &order.wanted, &(path_report){0}),
        PM_ERR_NO_PATH);
    assert_ok(pm_destroy(order.world, door));
    assert_true(plan_order(&order, true).trace == open.trace);
    close_world(order.world);
}

TEST(a_mass_order_that_runs_out_of_memory_can_be_given_again) {
    uint64_t trace = 0;
    for (size_t request = 1, refusals = 1; refusals; request++) {
        const mass_order order = open_zigzag(20, false);
        counting_heap *heap = &fixture_of(order.world)->heap;
        heap->fail_at = heap->requests + request;
        const pm_status status =
            pm__find_shared_path(order.world, order.mob.slot, &order.wanted, &(path_report){0});
        refusals = heap->refusals;
        heap->fail_at = 0;
        assert_int_equal(status, refusals ? PM_ERR_MEMORY : PM_OK);
        const planned path = plan_order(&order, true);
        assert_true(!trace || path.trace == trace);
        trace = path.trace;
        close_world(order.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_path_is_as_short_and_does_not_depend_on_what_was_kept),
        cmocka_unit_test(a_mass_order_is_refused_just_while_a_door_is_shut),
        cmocka_unit_test(a_mass_order_that_runs_out_of_memory_can_be_given_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
