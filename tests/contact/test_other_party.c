/* bumped, destroyed, and a turf's entered and exited. */
#include "../support/triggers.h"

static pm_mob_def target_def(void) {
    return (pm_mob_def){.pwidth = 8, .pheight = 8, .dense = true, .bumped = log_bumped};
}

TEST(each_blocker_is_told_right_after_the_movers_bump) {
    pm_world *world = open_map(".../...");
    set_tile(world, put_turf(world, (pm_turf_def){.dense = true, .bumped = log_bumped}, 2, 0), 2,
             1);
    spawn_new(world, target_def(), 64, 30);
    move_by(world, spawn_new(world, box_def(8, 8), 0, 28), 100, 0);
    assert_log(world, "2 E t2,0; 2 hits t2,0; 2 E t2,1; 2 hits t2,1; 2 E m1; 2 hits m1;");
    close_world(world);
}

TEST(a_bouncer_with_no_hook_of_its_own_is_told_of_at_every_bounce) {
    pm_world *world = open_map("............");
    put_turf(world, (pm_turf_def){.dense = true, .bumped = log_bumped}, 0, 0);
    spawn_new(world, target_def(), 340, 0);
    const pm_mob_def ball = {.pwidth = 8, .pheight = 8, .response = PM_BOUNCE};
    give_vel(world, spawn_new(world, ball, 32, 0), 7, 0);
    for (int32_t lap = 0; lap < 5; lap++) {
        run_ticks(world, 86);
        assert_log(world, "2 hits m1; 2 hits t0,0;");
    }
    close_world(world);
}

static void vanish(pm_world *world, const pm_bump_event *event) {
    assert_ok(pm_destroy(world, event->self));
}

static void check_spent_shot(pm_world *world, const pm_bumped_event *event) {
    assert_false(pm_alive(world, event->mover));
    assert_int_equal(pm_get_mob_def(world, event->mover_type)->response, PM_HALT);
    assert_int_equal(event->dir, PM_EAST);
    assert_int_equal(event->at.x, 46);
    assert_true(event->vel.x == 30);
    log_bumped(world, event);
}

TEST(a_shot_that_destroys_itself_still_hurts) {
    pm_world *world = open_field();
    pm_mob_def def = target_def();
    def.bumped = check_spent_shot;
    spawn_new(world, def, 50, 0);
    const pm_mob_def shot = {.pwidth = 4, .pheight = 4, .response = PM_HALT, .bump = vanish};
    give_vel(world, spawn_new(world, shot, 0, 0), 30, 0);
    run_ticks(world, 3);
    assert_log(world, "2 hits m1;");
    close_world(world);
}

static void smash(pm_world *world, const pm_bump_event *event) {
    log_bump(world, event);
    if (event->other.kind == PM_ATOM_MOB) assert_ok(pm_destroy(world, event->other.mob));
    if (event->other.kind == PM_ATOM_TURF)
        assert_ok(pm_set_turf(world, event->other.tile, (pm_turf_type){0}));
}

TEST(a_blocker_that_the_bump_removed_is_not_told) {
    pm_world *world = open_map("...");
    put_turf(world, (pm_turf_def){.dense = true, .bumped = log_bumped}, 2, 0);
    spawn_new(world, target_def(), 64, 0);
    move_by(world, spawn_new(world, (pm_mob_def){.bump = smash}, 0, 0), 50, 0);
    assert_log(world, "2 E t2,0; 2 E m1;");
    close_world(world);
}

static void drop_loot(pm_world *world, const pm_destroyed_event *event) {
    log_destroyed(world, event);
    assert_int_equal(event->box.size.pwidth, 8);
    /* The loot takes the slot, and must not share the data that is still being read. */
    const pm_mob loot = pm_spawn(world, event->type, pm_at(event->box.pos.x + 100, 0));
    assert_int_equal(*(int32_t *)pm_data(world, loot), 5);
    assert_int_equal(*(int32_t *)event->data, 77);
    fixture_of(world)->other = loot;
}

TEST(destroyed_follows_the_offs_with_the_box_and_the_data) {
    pm_world *world = open_map("o.......");
    pm_mob_def def = hero_def(8);
    def.destroyed = drop_loot;
    def.data_size = sizeof(int32_t);
    def.data = &(int32_t){5};
    const pm_mob hero = spawn_new(world, def, 3, 0);
    spawn_new(world, sensor_def(8, 8), 0, 0);
    *(int32_t *)pm_data(world, hero) = 77;
    clear_log(world);
    assert_ok(pm_destroy(world, hero));
    assert_log(world, "1 off t0,0 #1; 1 uncrosses m2; 1 destroyed;");
    assert_at(world, fixture_of(world)->other, 103, 0);
    assert_int_equal(pm_destroy(world, hero), PM_ERR_STALE);
    close_world(world); /* the hook would find no 77 in the loot */
}

static void destroy_next(pm_world *world, const pm_destroyed_event *event) {
    assert_int_equal(*(uint32_t *)event->data, event->self.slot);
    assert_int_equal(event->box.pos.x, event->self.slot);
    assert_int_equal(event->self.slot, ++fixture_of(world)->count);
    const pm_mob next = pm_next(world, event->self);
    if (next.slot) assert_ok(pm_destroy(world, next));
}

TEST(a_chain_far_past_the_depth_limit_loses_no_hook_and_needs_no_memory) {
    enum { CHAIN = 5 * PM_MAX_HOOK_DEPTH };
    pm_world *world = open_field();
    const pm_mob_type link =
        add_type(world, (pm_mob_def){.data_size = sizeof(uint32_t), .destroyed = destroy_next});
    for (int32_t i = 1; i <= CHAIN; i++)
        *(uint32_t *)pm_data(world, pm_spawn(world, link, pm_at(i, 0))) = (uint32_t)i;
    const size_t requests = fixture_of(world)->heap.requests;
    assert_ok(pm_destroy(world, pm_next(world, (pm_mob){0})));
    assert_int_equal(fixture_of(world)->count, CHAIN);
    assert_int_equal(pm_get_stats(world).mobs, 0);
    assert_int_equal(fixture_of(world)->heap.requests, requests);
    close_world(world);
}

TEST(the_centre_enters_one_turf_at_a_time) {
    for (int32_t side = 8; side <= 9; side++) {
        pm_world *world = open_map(".....");
        set_tile(world, put_turf(world, doormat_def(), 1, 0), 2, 0);
        const pm_mob hero = spawn_new(world, hero_def(side), 27, 0);
        spawn_new(world, shot_def(8), 40, 0); /* it tracks no contacts */
        assert_log(world, "");
        move_by(world, hero, 1, 0);
        move_by(world, hero, 31, 0);
        assert_log(world, "1 enters t1,0;");
        move_by(world, hero, 1, 0);
        assert_log(world, "1 exits t1,0; 1 enters t2,0;");
        move_by(world, hero, -60, 0); /* only the end of a move counts */
        assert_log(world, "1 exits t2,0;");
        close_world(world);
    }
}

TEST(replacing_the_turf_and_resizing_the_mob_count_too) {
    pm_world *world = open_map("...");
    const pm_mob hero = spawn_new(world, hero_def(8), 0, 0);
    run_ticks(world, 3);
    const pm_turf_type mat = put_turf(world, doormat_def(), 0, 0);
    set_tile(world, mat, 0, 0);
    assert_log(world, "1 enters t0,0;");
    set_tile(world, put_turf(world, doormat_def(), 1, 0), 0, 0);
    assert_log(world, "1 exits t0,0; 1 enters t0,0;");
    assert_ok(pm_set_size(world, hero, (pm_size){.pwidth = 64, .pheight = 8}));
    assert_ok(pm_destroy(world, hero));
    assert_log(world, "1 exits t0,0; 1 enters t1,0; 1 exits t1,0;");
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(a_turf_is_entered_and_replaced_at_any_height) {
    pm_world *world = open_map("...");
    put_turf(world, doormat_def(), 1, 0);
    const pm_mob bird = pm_spawn(world, add_type(world, hero_def(8)), (pm_pos){.z = 500});
    move_by(world, bird, 40, 0);
    assert_ok(pm_pixel_move(world, bird, (pm_vec){.z = -100}).status);
    assert_log(world, "1 enters t1,0;");
    set_tile(world, (pm_turf_type){0}, 1, 0);
    assert_log(world, "1 exits t1,0;");
    close_world(world);
}

TEST(landing_bumps_the_floor) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.bumped = log_bumped}, 0, 0);
    pm_spawn(world, add_type(world, pm_walker()), (pm_pos){.z = 20});
    run_ticks(world, 30);
    assert_log(world, "1 hits t0,0;");
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blocker_is_told_right_after_the_movers_bump),
        cmocka_unit_test(a_bouncer_with_no_hook_of_its_own_is_told_of_at_every_bounce),
        cmocka_unit_test(a_shot_that_destroys_itself_still_hurts),
        cmocka_unit_test(a_blocker_that_the_bump_removed_is_not_told),
        cmocka_unit_test(destroyed_follows_the_offs_with_the_box_and_the_data),
        cmocka_unit_test(a_chain_far_past_the_depth_limit_loses_no_hook_and_needs_no_memory),
        cmocka_unit_test(the_centre_enters_one_turf_at_a_time),
        cmocka_unit_test(replacing_the_turf_and_resizing_the_mob_count_too),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_turf_is_entered_and_replaced_at_any_height),
        cmocka_unit_test(landing_bumps_the_floor),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
