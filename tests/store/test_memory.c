/* Each allocation fails in turn, with no leak and no change; and what must not allocate at all. */
#include "../support/fixture.h"

#include <string.h>

enum { CROWD = 70, SIDE = 24 };

TEST(creating_a_world_fails_cleanly_at_each_allocation) {
    size_t fail_at = 0;
    counting_heap heap;
    do {
        heap = (counting_heap){.fail_at = ++fail_at};
        const pm_world_def def = {
            .width = 50, .height = 50, .levels = 2, .allocate = counting_allocate, .user = &heap};
        pm_error error = {0};
        pm_world *world = pm_world_create(&def, &error);
        assert_int_equal(world == NULL, heap.refusals > 0);
        if (!world) assert_int_equal(error.status, PM_ERR_MEMORY);
        assert_ok(pm_world_destroy(world));
        assert_int_equal(heap.bytes, 0);
    } while (heap.refusals > 0);
    assert_true(fail_at > 1);
}

static uint64_t mixed(uint64_t hash, int64_t value) {
    return (hash ^ (uint64_t)value) * UINT64_C(1099511628211);
}

/* The hooks fold what they are told into the fixture's count, so that the digest covers them. */
static void note(pm_world *world, pm_mob mob, pm_atom thing, uint32_t detail) {
    uint64_t hash = mixed((uint64_t)fixture_of(world)->count, mob.slot);
    hash = mixed(mixed(mixed(mixed(hash, thing.mob.slot), thing.tile.x), thing.tile.y), detail);
    fixture_of(world)->count = (int32_t)(hash % INT32_MAX);
}

static void note_touch(pm_world *world, const pm_touch_event *event) {
    note(world, event->visitor, event->self, event->ticks);
}

static void note_bump(pm_world *world, const pm_bump_event *event) {
    note(world, event->self, event->other, event->dir);
}

static uint64_t digest(const pm_world *world) {
    uint64_t hash = mixed((uint64_t)fixture_of(world)->count, pm_get_stats(world).mobs);
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        const pm_box box = pm_get_box(world, mob);
        const pm_vec vel = pm_get_vel(world, mob);
        const int64_t fields[] = {mob.slot,
                                  mob.generation,
                                  box.pos.x,
                                  box.pos.y,
                                  box.size.pwidth,
                                  pm_is_dense(world, mob),
                                  pm_get_owner(world, mob).slot,
                                  (int64_t)(vel.x * 4096),
                                  (int64_t)(vel.y * 4096)};
        for (size_t i = 0; i < COUNT_OF(fields); i++) hash = mixed(hash, fields[i]);
    }
    for (int32_t i = 0; i < SIDE; i++)
        hash = mixed(hash, pm_get_turf(world, (pm_tile){i, i, 0}).turf.id);
    return hash;
}

static pm_status status_of(const pm_world *world, uint32_t made) {
    return made ? PM_OK : pm_last_error(world)->status;
}

static pm_status add_visitor_type(pm_world *world) {
    const pm_mob_def def = {.name = "visitor",
                            .dense = true,
                            .tracks_contacts = true,
                            .response = PM_BOUNCE,
                            .data_size = 3000,
                            .bump = note_bump,
                            .stepped_on = note_touch,
                            .stepped_off = note_touch};
    return status_of(world, pm_add_mob_type(world, &def).id);
}

static pm_status add_pad_type(pm_world *world) {
    const pm_turf_def def = {.name = "pad",
                             .stepped_on = note_touch,
                             .stepping_on = note_touch,
                             .stepped_off = note_touch};
    return status_of(world, pm_add_turf_type(world, &def).id);
}

static pm_mob nth_mob(const pm_world *world, int32_t n) {
    return pm_next(world, (pm_mob){.slot = (uint32_t)n});
}

/* A scene of single calls, each kind made once for each mob. */
enum { SPAWN, PAVE, RESIZE, PLACE, MOVE, OWN, SOFTEN, HARDEN, KINDS };

static pm_status make_call(pm_world *world, int32_t call) {
    if (call < 0) return call == -2 ? add_visitor_type(world) : add_pad_type(world);
    const int32_t i = call % CROWD;
    const pm_mob mob = nth_mob(world, i);
    pm_pos spot = pm_at(i * 5, i * 5);
    switch (call / CROWD) {
    case SPAWN:
        return status_of(world, pm_spawn(world, (pm_mob_type){1}, spot).slot);
    case PAVE:
        return pm_set_turf(world, (pm_tile){i / 3, (i / 3 + i % 3) % SIDE, 0}, (pm_turf_type){4});
    case RESIZE:
        return pm_set_size(world, mob, (pm_size){.pwidth = 30 + 3 * i, .pheight = 30 + 2 * i});
    case PLACE:
        spot = pm_at(i % 2 * 300, i * 4);
#ifndef TWO_DIMENSIONAL
        spot.z = i % 3 == 0 ? 32 : 0;
#endif
        return pm_set_pos(world, mob, spot);
    case MOVE:
        return pm_pixel_move(world, mob, pm_xy(i % 2 ? -200.5F : 200.5F, 90.25F)).status;
    case OWN:
        return pm_set_owner(world, mob, nth_mob(world, (i + 1) % CROWD));
    default:
        return pm_set_dense(world, mob, call / CROWD == HARDEN);
    }
}

/* Plays the scene, repeating the call that is refused. False once there is none left to refuse. */
static bool play_calls(size_t fail_at, uint64_t *end) {
    pm_world *world = open_world((pm_world_def){.width = SIDE, .height = SIDE});
    counting_heap *heap = &fixture_of(world)->heap;
    *heap = (counting_heap){.bytes = heap->bytes, .fail_at = fail_at};
    for (int32_t call = -2; call < KINDS * CROWD; call++) {
        const uint64_t before = digest(world);
        const pm_status status = make_call(world, call);
        if (status == PM_OK) continue;
        assert_int_equal(status, PM_ERR_MEMORY);
        assert_non_null(strstr(pm_last_error(world)->message, "memory"));
        assert_int_equal(digest(world), before);
        assert_ok(make_call(world, call));
    }
    const bool refused = heap->refusals > 0;
    heap->fail_at = 0;
    run_ticks(world, 2);
    for (int32_t i = 0; i < CROWD; i++) move_by(world, nth_mob(world, i), 0.25F, 0.5F);
    *end = digest(world);
    close_world(world);
    return refused;
}

TEST(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated) {
    uint64_t want = 0, end = 0;
    assert_false(play_calls(0, &want));
    size_t fail_at = 1;
    for (; play_calls(fail_at, &end); fail_at++) assert_int_equal(end, want);
    assert_true(fail_at > 10);
}

/* Mobs a step west of a strip of pads, each with more tiles to step on than the last. */
static pm_world *open_parade(pm_mob mobs[4]) {
    pm_world *world =
        open_world((pm_world_def){.width = 9, .height = 150, .tile_width = 1, .tile_height = 1});
    for (int32_t row = 0; row < 150; row++) set_tile(world, fixture_of(world)->pad, 1, row);
    const int32_t heights[] = {2, 10, 40, 150};
    for (size_t i = 0; i < 4; i++) {
        mobs[i] = spawn_new(
            world, (pm_mob_def){.pwidth = 1, .pheight = heights[i], .tracks_contacts = true}, 0, 0);
        give_vel(world, mobs[i], 1, 0);
    }
    return world;
}

static bool tick_short_of_memory(size_t fail_at, bool stays_out) {
    pm_mob mobs[4];
    pm_world *world = open_parade(mobs);
    const pm_mob last =
        spawn_new(world, (pm_mob_def){.pwidth = 1, .pheight = 1, .action = log_action}, 5, 0);
    counting_heap *heap = &fixture_of(world)->heap;
    *heap = (counting_heap){.bytes = heap->bytes, .fail_at = fail_at, .stays_out = stays_out};
    const pm_status status = pm_tick(world);
    const bool refused = heap->refusals > 0;
    *heap = (counting_heap){.bytes = heap->bytes};
    assert_int_equal(pm_get_stats(world).tick, 1);
    assert_int_equal(count_in_log(world, "acts"), 1);
    int32_t skipped = 0, contacts = 0;
    for (size_t i = 0; i < 4; i++) {
        const pm_box box = pm_get_box(world, mobs[i]);
        skipped += box.pos.x == 0;
        contacts += box.pos.x * box.size.pheight;
        assert_vel(world, mobs[i], 1, 0);
    }
    assert_int_equal(status, skipped > 0 ? PM_ERR_MEMORY : PM_OK);
    if (!stays_out) assert_in_range(skipped, 0, 1);
    assert_int_equal(count_in_log(world, " on "), contacts);
    assert_ok(pm_destroy(world, last));
    run_ticks(world, 2);
    assert_int_equal(count_in_log(world, " on "), 202);
    assert_int_equal(count_in_log(world, " off "), 202);
    close_world(world);
    return refused;
}

TEST(a_tick_out_of_memory_skips_the_move_that_failed_and_finishes) {
    for (int32_t stays_out = 0; stays_out < 2; stays_out++) {
        size_t fail_at = 1;
        while (tick_short_of_memory(fail_at, stays_out)) fail_at++;
        assert_true(fail_at > 1);
    }
}

TEST(destroying_and_asking_need_no_memory) {
    pm_mob mobs[4];
    pm_world *world = open_parade(mobs);
    run_ticks(world, 1);
    const size_t requests = fixture_of(world)->heap.requests;
    assert_int_equal(pm_find_mobs(world, pm_get_box(world, mobs[3]), PM_ALL_GROUPS, mobs, 4), 4);
    assert_true(pm_blocked(world, mobs[3], PM_SOUTHEAST));
    for (size_t i = 0; i < 4; i++) assert_ok(pm_destroy(world, mobs[i]));
    assert_int_equal(count_in_log(world, " off "), 202);
    assert_int_equal(fixture_of(world)->heap.requests, requests);
    close_world(world);
}

TEST(a_steady_tick_allocates_nothing_and_nor_does_respawning) {
    pm_world *world = open_world((pm_world_def){.width = SIDE, .height = SIDE});
    assert_ok(add_visitor_type(world));
    assert_ok(add_pad_type(world));
    for (int32_t i = 0; i < SIDE * SIDE; i += 2)
        set_tile(world, (pm_turf_type){4}, i % SIDE, i / SIDE);
    for (int32_t i = 0; i < CROWD; i++) {
        const pm_mob mob = pm_spawn(world, (pm_mob_type){1}, pm_at(i % 10 * 70, i / 10 * 70));
        give_vel(world, mob, (float)(i % 7) - 3.5F, (float)(i % 5) + 0.25F);
    }
    run_ticks(world, 500);
    const size_t requests = fixture_of(world)->heap.requests;
    for (int32_t tick = 0; tick < 1000; tick++) {
        assert_int_equal(run_ticks(world, 1), CROWD);
        const pm_mob old = nth_mob(world, tick % CROWD);
        const pm_pos pos = pm_get_pos(world, old);
        assert_ok(pm_destroy(world, old));
        give_vel(world, pm_spawn(world, (pm_mob_type){1}, pos), 3, -2);
    }
    assert_int_equal(fixture_of(world)->heap.requests, requests);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_world_fails_cleanly_at_each_allocation),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated),
        cmocka_unit_test(a_tick_out_of_memory_skips_the_move_that_failed_and_finishes),
        cmocka_unit_test(destroying_and_asking_need_no_memory),
        cmocka_unit_test(a_steady_tick_allocates_nothing_and_nor_does_respawning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
