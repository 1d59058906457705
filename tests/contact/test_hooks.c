/* What a hook may do, what it may not, and the limits on nesting. */
#include "../support/fixture.h"

/* A mob one step west of two walls and two crates, which is mob 1. */
static pm_mob face_four_blockers(pm_world *world, pm_bump_hook *bump) {
    const pm_mob mob =
        spawn_new(world, (pm_mob_def){.pwidth = 8, .pheight = 8, .bump = bump}, 24, 28);
    fixture_of(world)->other = spawn_new(world, crate_def(8), 32, 28);
    spawn_new(world, crate_def(8), 32, 28);
    return mob;
}

enum { KILL_SELF, PLACE_SELF, PLACE_SELF_HERE, MOVE_SELF, KILL_OTHER, REUSE_SLOT, OPEN_WALL };

static void meddle_once(pm_world *world, const pm_bump_event *event) {
    fixture *own = fixture_of(world);
    log_bump(world, event);
    const int32_t deed = own->count;
    own->count = -1;
    if (deed == KILL_SELF) assert_ok(pm_destroy(world, event->self));
    if (deed == PLACE_SELF) place_at(world, event->self, 0, 0);
    if (deed == PLACE_SELF_HERE) place_at(world, event->self, 24, 28);
    if (deed == MOVE_SELF) move_by(world, event->self, -5, 0);
    if (deed == KILL_OTHER || deed == REUSE_SLOT) assert_ok(pm_destroy(world, own->other));
    if (deed == REUSE_SLOT) spawn_new(world, crate_def(8), 32, 28);
    if (deed == OPEN_WALL) set_tile(world, own->pad, 1, 1);
}

TEST(pending_bumps_are_dropped_when_either_party_is_gone) {
    static const char *const logs[] = {[KILL_SELF] = "1 E t1,0;",
                                       [PLACE_SELF] = "1 E t1,0;",
                                       [PLACE_SELF_HERE] = "1 E t1,0; 1 E t1,1; 1 E m2; 1 E m3;",
                                       [MOVE_SELF] = "1 E t1,0; 1 E t1,1; 1 E m2; 1 E m3;",
                                       [KILL_OTHER] = "1 E t1,0; 1 E t1,1; 1 E m3;",
                                       [REUSE_SLOT] = "1 E t1,0; 1 E t1,1; 1 E m3;",
                                       [OPEN_WALL] = "1 E t1,0; 1 E m2; 1 E m3;"};
    for (size_t deed = 0; deed < COUNT_OF(logs); deed++) {
        pm_world *world = open_map(".#/.#");
        fixture_of(world)->count = (int32_t)deed;
        move_by(world, face_four_blockers(world, meddle_once), 1, 0);
        assert_log(world, logs[deed]);
        close_world(world);
    }
}

static void rebound(pm_world *world, const pm_bump_event *event) {
    assert_at(world, event->self, 24, 5);
    assert_vel(world, event->self, 0, 5);
    give_vel(world, event->self, 7, 7);
}

TEST(bump_sees_the_finished_move_and_has_the_last_word) {
    pm_world *world = open_map(".#");
    const pm_mob mob =
        spawn_new(world, (pm_mob_def){.pwidth = 8, .pheight = 8, .bump = rebound}, 22, 0);
    give_vel(world, mob, 5, 5);
    run_ticks(world, 1);
    assert_vel(world, mob, 7, 7);
    close_world(world);
}

static void grow_everything(pm_world *world, const pm_bump_event *event) {
    for (int32_t i = 0; i < 300; i++) {
        spawn_new(world, crate_def(1), i % 20, 0);
        put_turf(world, (pm_turf_def){0}, 0, 1);
    }
    log_bump(world, event);
}

TEST(a_hook_may_make_every_table_grow) {
    pm_world *world = open_map(".#/.#");
    give_vel(world, face_four_blockers(world, grow_everything), 1, 0);
    run_ticks(world, 1);
    assert_log(world, "1 E t1,0; 1 E t1,1; 1 E m2; 1 E m3;");
    assert_int_equal(pm_get_stats(world).mobs, 1203);
    close_world(world);
}

static void try_tick_and_teardown(pm_world *world, const pm_mob_event *event) {
    assert_int_equal(pm_tick(world), PM_ERR_STATE);
    assert_int_equal(pm_world_destroy(world), PM_ERR_STATE);
    log_action(world, event);
}

TEST(a_hook_may_not_tick_or_destroy_the_world) {
    pm_world *world = open_map(".");
    const pm_mob mob = spawn_new(world, (pm_mob_def){.action = try_tick_and_teardown}, 0, 0);
    assert_ok(pm_action(world, mob));
    run_ticks(world, 1);
    assert_log(world, "1 acts; 1 acts;");
    assert_int_equal(pm_get_stats(world).tick, 1);
    close_world(world);
}

static pm_world *writable; /* how a game would get round the const */

static bool try_every_change(const pm_world *world, const pm_bump_event *event) {
    const pm_mob self = event->self;
    const pm_status statuses[] = {pm_destroy(writable, self),
                                  pm_set_vel(writable, self, pm_xy(1, 1)),
                                  pm_set_pos(writable, self, pm_at(1, 1)),
                                  pm_pixel_move(writable, self, pm_xy(-1, 0)).status,
                                  pm_set_size(writable, self, (pm_size){.pwidth = 1, .pheight = 1}),
                                  pm_set_dense(writable, self, true),
                                  pm_set_owner(writable, self, (pm_mob){0}),
                                  pm_set_turf(writable, (pm_tile){.x = 1}, (pm_turf_type){0}),
                                  pm_move(writable, self, PM_WEST),
                                  pm_wake(writable, self),
                                  pm_action(writable, self),
                                  pm_slow_down(writable, self),
                                  pm_accelerate(writable, self),
                                  pm_set_state(writable, self),
                                  pm_tick(writable),
                                  pm_world_destroy(writable)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) assert_int_equal(statuses[i], PM_ERR_STATE);
    assert_int_equal(pm_spawn(writable, pm_get_type(world, self), pm_at(0, 0)).slot, 0);
    assert_int_equal(pm_add_mob_type(writable, &(pm_mob_def){0}).id, 0);
    assert_int_equal(pm_add_turf_type(writable, &(pm_turf_def){0}).id, 0);
    fixture_of(world)->count++;
    return true;
}

TEST(a_question_may_change_nothing) {
    writable = open_map(".#");
    const pm_mob mob = spawn_new(writable, (pm_mob_def){.can_bump = try_every_change}, 0, 0);
    assert_true(pm_blocked(writable, mob, PM_EAST));
    assert_int_equal(move_by(writable, mob, 5, 0).blocked, PM_EAST);
    assert_true(fixture_of(writable)->count >= 2);
    assert_at(writable, mob, 0, 0);
    assert_vel(writable, mob, 0, 0);
    close_world(writable);
}

static void retry(pm_world *world, const pm_bump_event *event) {
    fixture_of(world)->count++;
    const pm_status status = pm_pixel_move(world, event->self, pm_xy(1, 0)).status;
    assert_true(status == PM_OK || status == PM_ERR_STATE);
}

static int32_t count_retries(pm_world *world, pm_mob mob) {
    fixture_of(world)->count = 0;
    move_by(world, mob, 1, 0);
    assert_int_equal(pm_last_error(world)->status, PM_ERR_STATE);
    return fixture_of(world)->count;
}

TEST(hooks_nest_64_deep) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_new(world, (pm_mob_def){.bump = retry}, 0, 0);
    for (int32_t again = 0; again < 2; again++) assert_int_equal(count_retries(world, mob), 64);
    close_world(world);
}

TEST(a_retry_that_doubles_at_a_seam_ends_after_65536_calls) {
    pm_world *world = open_map(".#/.#");
    const pm_mob_def def = {.bump = retry};
    const pm_mob mob = spawn_new(world, def, 0, 16);
    /* Two bumps for the outermost call, and two for each nested one. */
    for (int32_t again = 0; again < 2; again++)
        assert_int_equal(count_retries(world, mob), 2 + 2 * 65536);
    give_vel(world, mob, 1, 0);
    give_vel(world, spawn_new(world, def, 0, 16), 1, 0);
    fixture_of(world)->count = 0;
    run_ticks(world, 1);
    assert_int_equal(fixture_of(world)->count, 2 * (2 + 2 * 65536));
    close_world(world);
}

static void make_many_quiet_calls(pm_world *world, const pm_mob_event *event) {
    for (int32_t i = 0; i < 70000; i++) move_by(world, event->self, i % 2 ? -1.0F : 1.0F, 0);
}

TEST(nested_calls_that_run_no_hook_are_not_counted) {
    pm_world *world = open_field();
    spawn_new(world, (pm_mob_def){.action = make_many_quiet_calls}, 0, 0);
    assert_int_equal(run_ticks(world, 1), 1);
    close_world(world);
}

static void destroy_at_the_bottom(pm_world *world, const pm_bump_event *event) {
    const pm_mob self = event->self, victim = fixture_of(world)->other;
    if (pm_pixel_move(world, self, pm_xy(1, 0)).status == PM_OK) return;
    assert_int_equal(pm_set_pos(world, victim, pm_at(0, 0)), PM_ERR_STATE);
    assert_int_equal(pm_set_turf(world, (pm_tile){.x = 2}, (pm_turf_type){0}), PM_ERR_STATE);
    assert_int_equal(pm_spawn(world, pm_get_type(world, self), pm_at(0, 0)).slot, 0);
    assert_ok(pm_set_vel(world, self, pm_xy(0, 1)));
    assert_ok(pm_destroy(world, victim));
    assert_false(pm_alive(world, victim));
    assert_log(world, "1 on t2,0;");
}

TEST(pm_destroy_works_past_the_limit_and_its_hooks_wait) {
    pm_world *world = open_map(".#o");
    fixture_of(world)->other = spawn_new(world, visitor_def(8), 64, 0);
    move_by(world, spawn_new(world, (pm_mob_def){.bump = destroy_at_the_bottom}, 0, 0), 1, 0);
    assert_log(world, "1 off t2,0 #1;");
    close_world(world);
}

static void destroy_next(pm_world *world, const pm_touch_event *event) {
    fixture_of(world)->count++;
    const pm_mob next = pm_next(world, event->visitor);
    if (next.slot) assert_ok(pm_destroy(world, next));
}

TEST(a_chain_of_destroys_longer_than_both_limits_loses_no_off) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.stepped_off = destroy_next}, 0, 0);
    const pm_mob first = spawn_new(world, (pm_mob_def){.tracks_contacts = true}, 0, 0);
    for (int32_t i = 1; i < 70000; i++) pm_spawn(world, pm_get_type(world, first), pm_at(0, 0));
    assert_ok(pm_destroy(world, first));
    assert_int_equal(fixture_of(world)->count, 70000);
    assert_int_equal(pm_get_stats(world).mobs, 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pending_bumps_are_dropped_when_either_party_is_gone),
        cmocka_unit_test(bump_sees_the_finished_move_and_has_the_last_word),
        cmocka_unit_test(a_hook_may_make_every_table_grow),
        cmocka_unit_test(a_hook_may_not_tick_or_destroy_the_world),
        cmocka_unit_test(a_question_may_change_nothing),
        cmocka_unit_test(hooks_nest_64_deep),
        cmocka_unit_test(a_retry_that_doubles_at_a_seam_ends_after_65536_calls),
        cmocka_unit_test(nested_calls_that_run_no_hook_are_not_counted),
        cmocka_unit_test(pm_destroy_works_past_the_limit_and_its_hooks_wait),
        cmocka_unit_test(a_chain_of_destroys_longer_than_both_limits_loses_no_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
