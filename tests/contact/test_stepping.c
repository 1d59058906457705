/* stepped_on, stepping_on and stepped_off, on turfs. Standing on mobs is in test_height.c. */
#include "../support/fixture.h"

TEST(on_once_then_stay_each_turn_then_off_once) {
    pm_world *world = open_map(".O.");
    const pm_mob mob = spawn_new(world, visitor_def(8), 10, 0);
    give_vel(world, mob, 14, 0);
    const char *const logs[] = {"", "1 on t1,0;", "1 stay t1,0 #2;",
                                "1 stay t1,0 #3; 1 off t1,0 #3;", ""};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        run_ticks(world, 1);
        assert_log(world, logs[i]);
    }
    close_world(world);
}

TEST(stepping_on_starts_the_turn_and_keeps_a_mob_awake) {
    pm_world *world = open_map("OO");
    pm_mob_def def = visitor_def(8);
    spawn_new(world, def, 0, 0);
    def.action = log_action;
    spawn_new(world, def, 40, 0);
    assert_log(world, "1 on t0,0; 2 on t1,0;");
    assert_int_equal(run_ticks(world, 2), 2);
    assert_log(world, "1 stay t0,0 #2; 2 stay t1,0 #2; 2 acts; "
                      "1 stay t0,0 #3; 2 stay t1,0 #3; 2 acts;");
    close_world(world);
}

TEST(a_mob_that_does_not_track_contacts_raises_nothing) {
    pm_world *world = open_map("OO");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    give_vel(world, mob, 20, 0);
    run_ticks(world, 2);
    assert_ok(pm_destroy(world, mob));
    assert_log(world, "");
    close_world(world);
}

TEST(only_the_end_of_a_move_counts) {
    pm_world *world = open_map(".oo.");
    const pm_mob mob = spawn_new(world, visitor_def(8), 0, 0);
    move_by(world, mob, 96, 0);
    assert_log(world, "");
    move_by(world, mob, -1, 0);
    assert_log(world, "1 on t2,0;");
    close_world(world);
}

TEST(offs_come_before_ons_each_by_row_and_column) {
    pm_world *world = open_map("ooo/ooo/ooo");
    const pm_mob mob = spawn_new(world, visitor_def(32), 48, 48);
    assert_log(world, "1 on t1,1; 1 on t2,1; 1 on t1,2; 1 on t2,2;");
    move_by(world, mob, -32, -32);
    assert_log(world, "1 off t2,1 #1; 1 off t1,2 #1; 1 off t2,2 #1; "
                      "1 on t0,0; 1 on t1,0; 1 on t0,1;");
    place_at(world, mob, 16, 16);
    assert_log(world, "");
    assert_ok(pm_set_size(world, mob, (pm_size){.pwidth = 49, .pheight = 16}));
    assert_log(world, "1 off t0,1 #1; 1 off t1,1 #1; 1 on t2,0;");
    close_world(world);
}

TEST(a_replaced_turf_ends_its_contacts_within_the_call) {
    pm_world *world = open_map("o");
    spawn_new(world, visitor_def(8), 20, 20);
    spawn_new(world, visitor_def(8), 0, 0);
    run_ticks(world, 3);
    clear_log(world);
    set_tile(world, fixture_of(world)->pad, 0, 0);
    assert_log(world, "");
    set_tile(world, fixture_of(world)->busy_pad, 0, 0);
    assert_log(world, "1 off t0,0 #1; 2 off t0,0 #1; 1 on t0,0; 2 on t0,0;");
    run_ticks(world, 1);
    assert_log(world, "1 stay t0,0 #2; 2 stay t0,0 #2;");
    close_world(world);
}

static void expect_stale_visitor(pm_world *world, const pm_touch_event *event) {
    log_off(world, event);
    assert_false(pm_alive(world, event->visitor));
    assert_true(pm_same(event->visitor, fixture_of(world)->other));
    assert_int_equal(pm_get_mob_def(world, event->visitor_type)->pwidth, 9);
}

TEST(a_destroyed_visitor_is_stale_in_its_off_but_its_type_is_known) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.stepped_off = expect_stale_visitor}, 0, 0);
    fixture_of(world)->other = spawn_new(world, visitor_def(9), 0, 0);
    assert_ok(pm_destroy(world, fixture_of(world)->other));
    assert_log(world, "1 off t0,0 #1;");
    close_world(world);
}

static void teleport_visitor(pm_world *world, const pm_touch_event *event) {
    log_on(world, event);
    place_at(world, event->visitor, 100, 0);
}

static void destroy_visitor(pm_world *world, const pm_touch_event *event) {
    log_on(world, event);
    assert_ok(pm_destroy(world, event->visitor));
}

static void remove_next_turf(pm_world *world, const pm_touch_event *event) {
    log_on(world, event);
    set_tile(world, (pm_turf_type){0}, 2, 0);
}

TEST(an_on_whose_contact_has_ended_is_dropped_with_its_off) {
    static const struct {
        pm_touch_hook *hook;
        const char *log;
    } cases[] = {{teleport_visitor, "1 on t1,0; 1 off t1,0 #1; 1 on t3,0;"},
                 {destroy_visitor, "1 on t1,0; 1 off t1,0 #1;"},
                 {remove_next_turf, "1 on t1,0;"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pm_world *world = open_map("..oo");
        put_turf(world, (pm_turf_def){.stepped_on = cases[i].hook, .stepped_off = log_off}, 1, 0);
        move_by(world, spawn_new(world, visitor_def(8), 0, 0), 60, 0);
        assert_log(world, cases[i].log);
        close_world(world);
    }
}

static void step_back_once(pm_world *world, const pm_touch_event *event) {
    if (fixture_of(world)->count++ == 0) place_at(world, event->visitor, 28, 0);
}

TEST(on_and_off_alternate_when_a_hook_undoes_a_pending_off) {
    pm_world *world = open_map(".o..");
    put_turf(world, (pm_turf_def){.stepped_off = step_back_once}, 0, 0);
    const pm_mob mob = spawn_new(world, visitor_def(8), 28, 0);
    place_at(world, mob, 100, 0);
    assert_ok(pm_destroy(world, mob));
    assert_log(world, "1 on t1,0; 1 off t1,0 #1; 1 on t1,0; 1 off t1,0 #1;");
    close_world(world);
}

TEST(destroying_the_world_calls_no_hook) {
    pm_world *world = open_map(".");
    put_turf(world, (pm_turf_def){.stepped_off = expect_stale_visitor}, 0, 0);
    spawn_new(world, visitor_def(8), 0, 0); /* the hook would fail on this mob's size */
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_once_then_stay_each_turn_then_off_once),
        cmocka_unit_test(stepping_on_starts_the_turn_and_keeps_a_mob_awake),
        cmocka_unit_test(a_mob_that_does_not_track_contacts_raises_nothing),
        cmocka_unit_test(only_the_end_of_a_move_counts),
        cmocka_unit_test(offs_come_before_ons_each_by_row_and_column),
        cmocka_unit_test(a_replaced_turf_ends_its_contacts_within_the_call),
        cmocka_unit_test(a_destroyed_visitor_is_stale_in_its_off_but_its_type_is_known),
        cmocka_unit_test(an_on_whose_contact_has_ended_is_dropped_with_its_off),
        cmocka_unit_test(on_and_off_alternate_when_a_hook_undoes_a_pending_off),
        cmocka_unit_test(destroying_the_world_calls_no_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
