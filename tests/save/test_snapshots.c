/* Snapshots. test_sagas.c rolls whole games back with them. */
#include "../support/fixture.h"
#include "../support/reload.h"
#include "../support/saga_types.h"
#include "checked.h"

#include <string.h>

enum { RING = 8 };

static pm_world *open_counted(saga scene, counting_heap *heap) {
    return saga_open(scene, 1, &(pm_world_def){.allocate = counting_allocate, .user = heap});
}

static pm_snapshot *snapshot_of(pm_world *world) {
    pm_snapshot *snapshot = pm_snapshot_create(world);
    assert_ok(pm_snapshot_take(world, snapshot));
    return snapshot;
}

TEST(once_warm_they_allocate_nothing) {
    counting_heap heap = {0};
    pm_world *world = open_counted(SAGA_EVERYTHING, &heap);
    pm_snapshot *ring[RING], *spare = NULL;
    uint64_t hashes[RING];
    for (size_t i = 0; i < RING; i++) {
        checked_play(world, 25);
        ring[i] = snapshot_of(world);
        hashes[i] = pm_hash(world);
        if (!spare) spare = pm_snapshot_create(world);
        assert_ok(pm_snapshot_take(world, spare));
    }
    const size_t requests = heap.requests;
    for (size_t i = 0; i < RING * (size_t)RING; i++) {
        const size_t which = i * (i + 1) / 2 % RING;
        assert_ok(checked_restore(world, ring[which]));
        assert_ok(pm_snapshot_take(world, spare));
        assert_int_equal(pm_hash(world), hashes[which]);
    }
    assert_int_equal(heap.requests, requests);
    assert_ok(pm_snapshot_destroy(world, ring[3]));
    assert_ok(pm_snapshot_destroy(world, ring[RING - 1]));
    pm_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

TEST(the_map_and_the_bounds_of_areas_go_back_and_forth) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 32 * 400);
    pm_snapshot *blank = snapshot_of(world);
    const pm_area area = pm_add_area(world, &(pm_area_def){0});
    assert_ok(pm_paint_area(world, (pm_tile){3, 2, 0}, (pm_tile){9, 300, 0}, area));
    set_tile(world, fixture_of(world)->wall, 1, 400);
    pm_snapshot *built = snapshot_of(world);
    for (int32_t round = 0; round < 2; round++) {
        assert_ok(checked_restore(world, blank));
        assert_int_equal(pm_get_area_bounds(world, area).tiles, 0);
        move_by(world, mob, 100, 0);
        assert_at(world, mob, 100, 32 * 400);
        set_tile(world, fixture_of(world)->wall, 511, 511);

        assert_ok(checked_restore(world, built));
        assert_int_equal(pm_get_area_bounds(world, area).tiles, 7 * 299);
        assert_int_equal(pm_get_area_bounds(world, area).greatest.y, 300);
        assert_int_equal(pm_get_turf(world, (pm_tile){511, 511, 0}).turf.id, 0);
        move_by(world, mob, 100, 0);
        assert_at(world, mob, 24, 32 * 400);
    }
    close_world(world);
}

TEST(blank_parts_of_a_map_take_no_memory) {
    pm_world *world = open_field();
    set_tile(world, fixture_of(world)->wall, 5, 5);
    const size_t before = pm_get_stats(world).bytes;
    snapshot_of(world);
    assert_in_range(pm_get_stats(world).bytes - before, 1, 20000);
    close_world(world);
}

TEST(one_outlasts_loading_a_map_of_another_size) {
    pm_world *world = saga_open(SAGA_PATHS, 1, NULL), *large = saga_open(SAGA_BALLS, 1, NULL);
    checked_play(world, 30);
    pm_snapshot *small = snapshot_of(world);
    const uint64_t future = checked_play(world, 30);
    const saved_world save = save_of(large);
    assert_ok(checked_load(world, save.bytes, save.size));
    pm_snapshot *loaded = snapshot_of(world);
    assert_ok(checked_restore(world, small));
    assert_int_equal(checked_play(world, 30), future);
    assert_ok(checked_restore(world, loaded));
    assert_int_equal(checked_play(world, 30), checked_play(large, 30));
    free(save.bytes);
    pm_world_destroy(world), pm_world_destroy(large);
}

static void count_block(const pm_world *world, const pm_trace_event *event) {
    fixture_of(world)->count += event != NULL;
}

TEST(a_trace_stays_with_its_mob_and_passes_to_no_other) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_new(world, box_def(32, 32), 0, 0);
    pm_snapshot *snapshot = snapshot_of(world);
    assert_ok(pm_set_trace(world, mob, count_block));
    assert_ok(checked_restore(world, snapshot));
    move_by(world, mob, 1, 0);
    assert_int_equal(fixture_of(world)->count, 1);
    assert_ok(pm_destroy(world, mob));
    assert_ok(pm_set_trace(world, spawn_new(world, box_def(32, 32), 0, 0), count_block));
    assert_ok(checked_restore(world, snapshot));
    move_by(world, mob, 1, 0);
    assert_int_equal(fixture_of(world)->count, 1);
    close_world(world);
}

TEST(out_of_memory_it_keeps_what_it_held) {
    pm_status status = PM_ERR_MEMORY;
    size_t failures = 0;
    for (; status != PM_OK; failures++) {
        pm_world *world = open_field();
        counting_heap *heap = &fixture_of(world)->heap;
        pm_snapshot *snapshot = snapshot_of(world);
        const uint64_t first = pm_hash(world);
        for (int32_t i = 0; i < 3; i++) {
            set_tile(world, fixture_of(world)->wall, 9, 100 * i);
            spawn_new(world, box_def(8, 8), 0, 0);
        }
        const uint64_t second = pm_hash(world);
        heap->fail_at = heap->requests + failures + 1;
        status = pm_snapshot_take(world, snapshot);
        heap->fail_at = 0;
        assert_ok(checked_restore(world, snapshot));
        assert_int_equal(pm_hash(world), status ? first : second);
        close_world(world);
    }
    assert_true(failures > 4);
}

TEST(an_empty_one_and_one_of_another_world_are_refused) {
    pm_world *world = open_map("."), *other = open_map(".");
    pm_snapshot *snapshot = pm_snapshot_create(world);
    assert_int_equal(pm_snapshot_restore(world, snapshot), PM_ERR_STATE);
    assert_int_equal(pm_snapshot_take(other, snapshot), PM_ERR_ARGUMENT);
    assert_non_null(strstr(pm_last_error(other)->message, "another world"));
    assert_int_equal(pm_snapshot_destroy(other, snapshot), PM_ERR_ARGUMENT);
    assert_int_equal(pm_snapshot_take(world, NULL), PM_ERR_ARGUMENT);
    assert_ok(pm_snapshot_destroy(world, NULL));
    assert_null(pm_snapshot_create(NULL));
    close_world(world), close_world(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(once_warm_they_allocate_nothing),
        cmocka_unit_test(the_map_and_the_bounds_of_areas_go_back_and_forth),
        cmocka_unit_test(blank_parts_of_a_map_take_no_memory),
        cmocka_unit_test(one_outlasts_loading_a_map_of_another_size),
        cmocka_unit_test(a_trace_stays_with_its_mob_and_passes_to_no_other),
        cmocka_unit_test(out_of_memory_it_keeps_what_it_held),
        cmocka_unit_test(an_empty_one_and_one_of_another_world_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
