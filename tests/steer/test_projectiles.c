/* Launching, lifetimes, whom a shot hits, and failures. */
#include "../support/fixture.h"

#include <math.h>
#include <string.h>

static void log_expiry(pm_world *world, const pm_mob_event *event) {
    assert_true(pm_alive(world, event->self));
    log_action(world, event);
}

static pm_mob_def bullet_def(void) {
    pm_mob_def def = pm_projectile();
    def.bump = log_bump;
    def.expired = log_expiry;
    return def;
}

static pm_launch_def shot_of(pm_world *world, pm_mob_def def, float x, float y) {
    return (pm_launch_def){.type = pm_add_mob_type(world, &def), .vel = pm_xy(x, y)};
}

static pm_mob fire(pm_world *world, pm_mob launcher, pm_launch_def def) {
    const pm_mob shot = pm_launch(world, launcher, &def);
    assert_true(pm_alive(world, shot));
    return shot;
}

TEST(a_shot_starts_centred_with_its_owner_and_a_copy_of_the_data) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, crate_def(20), 100, 200);
    int32_t first = 3, damage = 7;
    pm_mob_def def = bullet_def();
    def.data_size = sizeof damage;
    def.data = &first;
    pm_launch_def launch = shot_of(world, def, 5, -1.5F);
    assert_int_equal(*(int32_t *)pm_data(world, fire(world, gun, launch)), 3);
    launch.data = &damage;
    const pm_mob shot = fire(world, gun, launch);
    damage++;
    assert_int_equal(*(int32_t *)pm_data(world, shot), 7);
    assert_at(world, shot, 108, 208);
    assert_vel(world, shot, 5, -1.5);
    assert_true(pm_same(pm_get_owner(world, shot), gun));
#ifndef TWO_DIMENSIONAL
    assert_int_equal(pm_get_pos(world, shot).z, 14);
#endif
    run_ticks(world, 10);
    assert_at(world, shot, 158, 193);
    assert_log(world, "");
    close_world(world);
}

TEST(a_shot_wider_than_its_launcher_is_kept_on_the_map) {
    pm_world *world = open_map("../..");
    const pm_launch_def launch = shot_of(world, box_def(16, 16), 0, 0);
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t east = corner & 1, south = corner >> 1;
        const pm_mob shot =
            fire(world, spawn_new(world, box_def(2, 2), 62 * east, 62 * south), launch);
        assert_at(world, shot, 48 * east, 48 * south);
    }
    close_world(world);
}

static void check_lifetime(uint32_t lifetime, float speed, pm_response response) {
    pm_world *world = response == PM_BOUNCE ? open_map("#......#") : open_field();
    const pm_mob gun = spawn_new(world, box_def(4, 4), 64, 8);
    pm_mob_def def = bullet_def();
    def.response = response;
    def.bump = NULL;
    pm_launch_def launch = shot_of(world, def, speed, 0);
    launch.lifetime = lifetime;
    run_ticks(world, 3);
    const pm_mob shot = fire(world, gun, launch);
    run_ticks(world, (int32_t)lifetime - 1);
    assert_log(world, "");
    run_ticks(world, 1);
    assert_log(world, "2 acts;");
    assert_false(pm_alive(world, shot));
    close_world(world);
}

TEST(a_lifetime_ends_in_its_exact_turn_at_rest_moving_or_bouncing) {
    static const uint32_t lifetimes[] = {1, 2, 3, 9, 33, 127, 128, 255, 256, 257, 700};
    static const float speeds[] = {0, 0.01F, 1, 7.3F, 20};
    for (size_t i = 0; i < COUNT_OF(lifetimes) * COUNT_OF(speeds); i++) {
        const uint32_t lifetime = lifetimes[i / COUNT_OF(speeds)];
        check_lifetime(lifetime, speeds[i % COUNT_OF(speeds)], PM_HALT);
        check_lifetime(lifetime, speeds[i % COUNT_OF(speeds)], PM_BOUNCE);
    }
}

static void fire_once(pm_world *world, const pm_mob_event *event) {
    if (fixture_of(world)->count++) return;
    pm_launch_def launch = shot_of(world, bullet_def(), 10, 0);
    launch.lifetime = 3;
    fixture_of(world)->other = fire(world, event->self, launch);
}

TEST(a_shot_launched_in_a_tick_has_all_its_turns_after_it) {
    pm_world *world = open_field();
    spawn_new(world, (pm_mob_def){.action = fire_once}, 0, 0);
    run_ticks(world, 3);
    assert_at(world, fixture_of(world)->other, 34, 14);
    run_ticks(world, 1);
    assert_log(world, "2 acts;");
    close_world(world);
}

TEST(a_hit_in_the_last_turn_is_not_an_expiry) {
    pm_world *world = open_map("..#");
    pm_launch_def launch = shot_of(world, bullet_def(), 40, 0);
    launch.lifetime = 2;
    const pm_mob shot = fire(world, spawn_new(world, crate_def(4), 0, 0), launch);
    run_ticks(world, 3);
    assert_log(world, "2 E t2,0;");
    assert_false(pm_alive(world, shot));
    close_world(world);
}

TEST(only_target_passes_other_mobs_but_not_walls_nor_the_targets_successor) {
    pm_world *world = open_map("......#");
    const pm_mob gun = spawn_new(world, crate_def(20), 0, 0);
    const pm_mob bystander = spawn_new(world, crate_def(20), 50, 0);
    pm_launch_def launch = shot_of(world, bullet_def(), 30, 0);
    launch.target = spawn_new(world, crate_def(20), 100, 0);
    launch.only_target = true;
    fire(world, gun, launch);
    run_ticks(world, 9);
    assert_log(world, "4 E m3;");
    const pm_mob shot = fire(world, gun, launch);
    assert_ok(pm_destroy(world, launch.target));
    assert_int_equal(spawn_new(world, crate_def(20), 100, 0).slot, launch.target.slot);
    assert_true(pm_same(pm_get_target(world, shot), launch.target));
    run_ticks(world, 9);
    assert_log(world, "4 E t6,0;");
    assert_ok(pm_set_target(world, fire(world, gun, launch), bystander));
    run_ticks(world, 9);
    assert_log(world, "4 E m2;");
    close_world(world);
}

TEST(a_shot_outlives_its_owner_and_hits_the_mob_that_takes_its_slot) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, crate_def(20), 0, 0);
    const pm_mob shot = fire(world, gun, shot_of(world, bullet_def(), 10, 0));
    assert_ok(pm_destroy(world, gun));
    spawn_new(world, crate_def(20), 100, 0);
    assert_false(pm_alive(world, pm_get_owner(world, shot)));
    run_ticks(world, 20);
    assert_log(world, "2 E m1;");
    close_world(world);
}

TEST(a_lingering_shot_hits_once_until_it_flies_again) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, box_def(20, 20), 0, 0);
    const pm_mob target = spawn_new(world, crate_def(20), 100, 0);
    pm_launch_def launch = shot_of(world, bullet_def(), 50, 0);
    launch.lingers = true;
    const pm_mob arrow = fire(world, gun, launch);
    run_ticks(world, 3);
    give_vel(world, target, -4, 0);
    run_ticks(world, 10);
    assert_log(world, "3 E m2;");
    assert_at(world, arrow, 96, 8);
    give_vel(world, arrow, -50, 0);
    run_ticks(world, 3);
    assert_log(world, "3 W m2;");
    close_world(world);
}

static bool is_not_friend(const pm_world *world, const pm_bump_event *event) {
    return !pm_same(event->other.mob, fixture_of(world)->other);
}

TEST(a_friend_that_runs_through_a_shot_does_not_hide_a_foe_that_does) {
    for (int32_t friend_first = 0; friend_first < 2; friend_first++) {
        pm_world *world = open_field();
        const pm_mob gun = spawn_new(world, box_def(20, 20), 200, 200);
        const pm_mob first = spawn_new(world, crate_def(20), 100, 200);
        const pm_mob second = spawn_new(world, crate_def(20), 200, 100);
        fixture_of(world)->other = friend_first ? first : second;
        pm_mob_def def = bullet_def();
        def.can_bump = is_not_friend;
        fire(world, gun, shot_of(world, def, 0, 0));
        give_vel(world, first, 200, 0);
        give_vel(world, second, 0, 200);
        run_ticks(world, 3);
        assert_log(world, friend_first ? "4 S m3;" : "4 S m2;");
        close_world(world);
    }
}

TEST(a_blast_finds_the_missiles_in_its_radius_and_shoots_them_down) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, crate_def(4), 0, 100);
    spawn_new(world, crate_def(32), 900, 90);
    pm_mob_def def = bullet_def();
    def.groups = PM_GROUP(0);
    const pm_launch_def launch = shot_of(world, def, 10, 0);
    pm_mob shots[5], found[5];
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        shots[i] = fire(world, gun, launch);
        run_ticks(world, 5);
    }
    assert_int_equal(
        pm_find_mobs_within(world, pm_get_pos(world, shots[2]), 60, def.groups, found, 5), 3);
    for (size_t i = 0; i < 3; i++) assert_ok(pm_destroy(world, found[i]));
    run_ticks(world, 100);
    assert_log(world, "3 E m2; 7 E m2;");
    close_world(world);
}

static void assert_refused(pm_world *world, pm_mob launcher, const pm_launch_def *def,
                           pm_status status, const char *cause) {
    const uint32_t mobs = pm_get_stats(world).mobs;
    assert_int_equal(pm_launch(world, launcher, def).slot, 0);
    assert_int_equal(pm_last_error(world)->status, status);
    assert_non_null(strstr(pm_last_error(world)->message, cause));
    assert_int_equal(pm_get_stats(world).mobs, mobs);
}

TEST(bad_input_is_refused_by_name) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, crate_def(20), 0, 0), nobody = {999, 1};
    const pm_launch_def good = shot_of(world, bullet_def(), 1, 0);
    assert_int_equal(pm_launch(NULL, gun, &good).slot, 0);
    assert_refused(world, gun, NULL, PM_ERR_ARGUMENT, "def");
    assert_refused(world, nobody, &good, PM_ERR_STALE, "launcher");
    assert_refused(world, gun, &(pm_launch_def){.lifetime = 1}, PM_ERR_ARGUMENT, "type");
    const pm_mob_def unfit[] = {pm_walker(), {.action = log_action}, {.movement = log_action}};
    const float rates[] = {-1, 181, NAN}, speeds[] = {-4097, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        pm_launch_def bad = shot_of(world, unfit[i], 0, 0);
        assert_refused(world, gun, &bad, PM_ERR_ARGUMENT, "projectile");
        bad = (pm_launch_def){.type = good.type, .turn_rate = rates[i]};
        assert_refused(world, gun, &bad, PM_ERR_RANGE, "turn_rate");
        bad = (pm_launch_def){.type = good.type, .vel = pm_xy(0, speeds[i])};
        assert_refused(world, gun, &bad, PM_ERR_RANGE, "vel");
    }
    assert_int_equal(pm_set_target(world, gun, gun), PM_ERR_ARGUMENT);
    assert_int_equal(pm_set_target(world, nobody, gun), PM_ERR_STALE);
    assert_int_equal(pm_set_target(world, fire(world, gun, good), nobody), PM_ERR_STALE);
    assert_int_equal(pm_set_target(NULL, gun, gun), PM_ERR_ARGUMENT);
    assert_int_equal(pm_get_target(world, gun).slot | pm_get_target(NULL, gun).slot, 0);
    close_world(world);
}

static void count_hit(pm_world *world, const pm_bump_event *event) {
    fixture_of(world)->count += event->other.kind == PM_ATOM_MOB;
}

static pm_launch_def counted_shot(pm_world *world, float x) {
    pm_mob_def def = pm_projectile();
    def.bump = count_hit;
    def.data_size = 40;
    return shot_of(world, def, x, 0);
}

/* Refuses one request while mines are laid and run over, and tries the failed call again. */
static bool survives_refusal(size_t request) {
    enum { MINES = 150 };
    pm_world *world = open_map("..........");
    const pm_mob gun = spawn_new(world, box_def(20, 20), 100, 0);
    const pm_mob target = spawn_new(world, crate_def(20), 0, 0);
    const pm_launch_def launch = counted_shot(world, 0);
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + request;
    for (uint32_t i = 0; i < MINES; i++) {
        if (pm_launch(world, gun, &launch).slot) continue;
        assert_int_equal(pm_last_error(world)->status, PM_ERR_MEMORY);
        assert_int_equal(pm_get_stats(world).mobs, 2 + i);
        fire(world, gun, launch);
    }
    if (pm_pixel_move(world, target, pm_xy(200, 0)).status == PM_ERR_MEMORY) {
        assert_at(world, target, 0, 0);
        run_ticks(world, 1);
        assert_int_equal(fixture_of(world)->count, 0);
        move_by(world, target, 200, 0);
    }
    run_ticks(world, 2);
    assert_int_equal(fixture_of(world)->count, MINES);
    const bool refused = heap->refusals > 0;
    close_world(world);
    return refused;
}

TEST(running_out_of_memory_loses_no_shot_and_no_hit) {
    size_t request = 1;
    while (survives_refusal(request)) request++;
    assert_true(request > 4);
}

TEST(a_steady_barrage_asks_for_no_more_memory) {
    pm_world *world = open_field();
    const pm_mob gun = spawn_new(world, crate_def(20), 100, 500);
    pm_launch_def launch = counted_shot(world, 8);
    launch.target = spawn_new(world, crate_def(20), 300, 540);
    launch.turn_rate = 5;
    size_t requests = 0;
    for (int32_t tick = 0; tick < 3000; tick++) {
        if (tick == 300) requests = fixture_of(world)->heap.requests;
        for (launch.lifetime = 10; launch.lifetime <= 40; launch.lifetime += 30)
            fire(world, gun, launch);
        run_ticks(world, 1);
    }
    assert_int_equal(fixture_of(world)->heap.requests, requests);
    assert_in_range(fixture_of(world)->count, 2970, 3000);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_starts_centred_with_its_owner_and_a_copy_of_the_data),
        cmocka_unit_test(a_shot_wider_than_its_launcher_is_kept_on_the_map),
        cmocka_unit_test(a_lifetime_ends_in_its_exact_turn_at_rest_moving_or_bouncing),
        cmocka_unit_test(a_shot_launched_in_a_tick_has_all_its_turns_after_it),
        cmocka_unit_test(a_hit_in_the_last_turn_is_not_an_expiry),
        cmocka_unit_test(only_target_passes_other_mobs_but_not_walls_nor_the_targets_successor),
        cmocka_unit_test(a_shot_outlives_its_owner_and_hits_the_mob_that_takes_its_slot),
        cmocka_unit_test(a_lingering_shot_hits_once_until_it_flies_again),
        cmocka_unit_test(a_friend_that_runs_through_a_shot_does_not_hide_a_foe_that_does),
        cmocka_unit_test(a_blast_finds_the_missiles_in_its_radius_and_shoots_them_down),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_loses_no_shot_and_no_hit),
        cmocka_unit_test(a_steady_barrage_asks_for_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
