/* Trial moves and traces: what stops a move, and by which rule. */
#include "../support/terrain.h"

#include <math.h>
#include <string.h>

static pm_block only_block(pm_world *world, pm_mob mob, pm_vec move) {
    pm_block block;
    const pm_trial trial = pm_try_move(world, mob, move, &block, 1);
    assert_ok(trial.status);
    assert_int_equal(trial.count, 1);
    assert_int_equal(trial.blocked, block.dir);
    return block;
}

static pm_rule rule_to_the_east(pm_world *world, pm_mob_def def, int32_t y) {
    return only_block(world, spawn_new(world, def, 0, y), pm_xy(100, 0)).rule;
}

TEST(a_trial_lists_blockers_in_bump_order_and_changes_nothing) {
    pm_world *world = open_map("o.#/.o#/...");
    pm_mob_def def = visitor_def(16);
    def.bump = log_bump;
    const pm_mob mob = spawn_new(world, def, 16, 20);
    give_vel(world, mob, 3, 0);
    clear_log(world);
    pm_block blocks[3] = {0};
    const pm_trial trial = pm_try_move(world, mob, pm_xy(60, 0), blocks, 3);
    assert_int_equal(trial.end.x, 48);
    assert_int_equal(trial.blocked, PM_EAST);
    assert_int_equal(trial.count, 2);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(blocks[i].other.tile.y, i);
        assert_int_equal(blocks[i].at.x, 48);
        assert_int_equal(blocks[i].rule, PM_RULE_WALL);
    }
    assert_at(world, mob, 16, 20);
    assert_vel(world, mob, 3, 0);
    assert_log(world, "");
    close_world(world);
}

TEST(a_trial_counts_what_it_has_no_room_to_write) {
    pm_world *world = open_map(".#/.#");
    const pm_mob mob = spawn_new(world, box_def(16, 16), 0, 20);
    pm_block blocks[2] = {0};
    assert_int_equal(pm_try_move(world, mob, pm_xy(60, 0), NULL, 0).count, 2);
    assert_int_equal(pm_try_move(world, mob, pm_xy(60, 0), blocks, 1).count, 2);
    assert_int_equal(blocks[0].rule, PM_RULE_WALL);
    assert_int_equal(blocks[1].rule, PM_RULE_NONE);
    close_world(world);
}

TEST(a_trial_reads_the_carry_and_leaves_it) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    move_by(world, mob, 0.5f, 0);
    for (int32_t i = 0; i < 3; i++)
        assert_int_equal(pm_try_move(world, mob, pm_xy(0.25f, 0), NULL, 0).end.x, 1);
    move_by(world, mob, 0.25f, 0);
    assert_at(world, mob, 1, 0);
    close_world(world);
}

TEST(a_trial_push_leaves_the_load) {
    pm_world *world = open_map("..#");
    const pm_mob pusher = spawn_new(world, pusher_def(8), 0, 0);
    const pm_mob load = spawn_new(world, load_def(8), 20, 0);
    const pm_block block = only_block(world, pusher, pm_xy(60, 0));
    assert_int_equal(block.rule, PM_RULE_STUCK_LOAD);
    assert_true(pm_same(block.other.mob, load));
    assert_int_equal(block.at.x, 48);
    assert_at(world, load, 20, 0);
    close_world(world);
}

TEST(each_flat_rule_is_named) {
    pm_world *world = open_map("../../../..");
    assert_int_equal(rule_to_the_east(world, box_def(8, 8), 0), PM_RULE_EDGE);
    put_turf(world, (pm_turf_def){.no_entry = PM_WEST}, 1, 1);
    assert_int_equal(rule_to_the_east(world, box_def(8, 8), 32), PM_RULE_ONE_WAY);
    spawn_new(world, crate_def(8), 30, 64);
    assert_int_equal(rule_to_the_east(world, box_def(8, 8), 64), PM_RULE_DENSE_MOB);
    spawn_new(world, crate_def(8), 0, 96);
    const pm_mob_def bullet = {.pwidth = 2, .pheight = 2, .response = PM_HALT};
    assert_int_equal(rule_to_the_east(world, bullet, 96), PM_RULE_OVERLAP);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
enum { LAST_RULE = PM_RULE_RIDER };

TEST(each_rule_of_height_is_named) {
    pm_world *world = open_map("../../../..");
    put_column(world, 10, 1, 0);
    assert_int_equal(rule_to_the_east(world, cube_def(8), 0), PM_RULE_TOO_HIGH);
    put_slope(world, 0, 16, PM_WEST, 1, 1);
    assert_int_equal(rule_to_the_east(world, cube_def(8), 32), PM_RULE_RAMP);
    put_slope(world, 0, 32, PM_EAST, 1, 2);
    spawn_raised(world, slab_def(32, 4), 32, 64, 20);
    assert_int_equal(rule_to_the_east(world, cube_def(8), 64), PM_RULE_RAMP);
    const pm_mob lift = spawn_new(world, slab_def(8, 4), 0, 100);
    spawn_raised(world, cube_def(8), 0, 100, 4);
    spawn_raised(world, slab_def(8, 4), 0, 100, 20);
    assert_int_equal(only_block(world, lift, (pm_vec){.z = 30}).rule, PM_RULE_RIDER);
    assert_int_equal(only_block(world, lift, (pm_vec){.z = -1}).rule, PM_RULE_GROUND);
    close_world(world);
}

TEST(a_rail_on_a_ramp_or_a_stair_is_a_one_way_side) {
    pm_world *world = open_map("../..");
    put_turf(world, (pm_turf_def){.ramp = 16, .ramp_dir = PM_SOUTH, .no_exit = PM_EAST}, 0, 0);
    const pm_mob mob = spawn_raised(world, cube_def(8), 0, 0, 4);
    assert_int_equal(only_block(world, mob, pm_xy(40, 0)).rule, PM_RULE_ONE_WAY);
    put_turf(world, (pm_turf_def){.pdepth = 2, .no_entry = PM_WEST}, 1, 1);
    pm_mob_def climber = cube_def(8);
    climber.step_height = 4;
    assert_int_equal(rule_to_the_east(world, climber, 40), PM_RULE_ONE_WAY);
    close_world(world);
}
#else
enum { LAST_RULE = PM_RULE_OVERLAP };
#endif

TEST(each_rule_has_words_of_its_own) {
    for (int a = 0; a <= LAST_RULE; a++)
        for (int b = 0; b < a; b++)
            assert_string_not_equal(pm_rule_text((pm_rule)a), pm_rule_text((pm_rule)b));
}

/* Counts walls, and checks that the move's bump is still to come and that it may only read. */
static void count_walls(const pm_world *world, const pm_trace_event *event) {
    fixture *own = fixture_of(world);
    assert_int_equal(event->block.rule, PM_RULE_WALL);
    assert_int_equal(event->block.dir, PM_EAST);
    assert_string_equal(own->log, "");
    assert_int_equal(pm_destroy((pm_world *)world, event->self), PM_ERR_STATE);
    own->count++;
}

TEST(a_trace_hears_each_blocker_of_real_moves_until_it_is_turned_off) {
    pm_world *world = open_map("...#/...#");
    const pm_mob mob = spawn_new(world, box_def(16, 16), 0, 20);
    give_vel(world, mob, 3, 0);
    run_ticks(world, 5);
    assert_ok(pm_set_trace(world, mob, count_walls));
    assert_int_equal(pm_try_move(world, mob, pm_xy(100, 0), NULL, 0).count, 2);
    assert_int_equal(fixture_of(world)->count, 0);
    run_ticks(world, 40);
    assert_int_equal(fixture_of(world)->count, 2);
    assert_log(world, "1 E t3,0; 1 E t3,1;");
    assert_ok(pm_set_trace(world, mob, NULL));
    move_by(world, mob, 1, 0);
    assert_int_equal(fixture_of(world)->count, 2);
    close_world(world);
}

TEST(a_trace_needs_no_bump_hook_and_ends_with_its_mob) {
    pm_world *world = open_map("..#");
    const pm_mob_def def = {.pwidth = 8, .pheight = 8, .response = PM_BOUNCE};
    for (int32_t life = 0; life < 2; life++) {
        const pm_mob mob = spawn_new(world, def, 0, 0);
        if (life == 0) assert_ok(pm_set_trace(world, mob, count_walls));
        give_vel(world, mob, 5, 0);
        run_ticks(world, 15);
        assert_int_equal(fixture_of(world)->count, 1);
        assert_ok(pm_destroy(world, mob));
    }
    close_world(world);
}

static bool tries_a_move(const pm_world *world, const pm_bump_event *event) {
    const pm_trial trial = pm_try_move((pm_world *)world, event->self, pm_xy(1, 0), NULL, 0);
    assert_int_equal(trial.status, PM_ERR_STATE);
    return false;
}

TEST(a_trial_asks_can_bump_which_may_not_try_a_move) {
    pm_world *world = open_map(".#.");
    const pm_mob mob = spawn_new(world, (pm_mob_def){.can_bump = tries_a_move}, 0, 0);
    assert_int_equal(pm_try_move(world, mob, pm_xy(64, 0), NULL, 0).end.x, 64);
    close_world(world);
}

TEST(bad_arguments_are_refused) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    assert_int_equal(pm_try_move(NULL, mob, pm_xy(1, 0), NULL, 0).status, PM_ERR_ARGUMENT);
    assert_int_equal(pm_set_trace(NULL, mob, count_walls), PM_ERR_ARGUMENT);
    assert_int_equal(pm_try_move(world, mob, pm_xy(1, 0), NULL, 1).status, PM_ERR_ARGUMENT);
    assert_non_null(strstr(pm_last_error(world)->message, "blocks"));
    assert_int_equal(pm_try_move(world, mob, pm_xy(NAN, 0), NULL, 0).status, PM_ERR_RANGE);
    assert_int_equal(pm_try_move(world, mob, pm_xy(0, 4097), NULL, 0).status, PM_ERR_RANGE);
    assert_ok(pm_destroy(world, mob));
    assert_int_equal(pm_try_move(world, mob, pm_xy(1, 0), NULL, 0).status, PM_ERR_STALE);
    assert_int_equal(pm_set_trace(world, mob, count_walls), PM_ERR_STALE);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trial_lists_blockers_in_bump_order_and_changes_nothing),
        cmocka_unit_test(a_trial_counts_what_it_has_no_room_to_write),
        cmocka_unit_test(a_trial_reads_the_carry_and_leaves_it),
        cmocka_unit_test(a_trial_push_leaves_the_load),
        cmocka_unit_test(each_flat_rule_is_named),
        cmocka_unit_test(each_rule_has_words_of_its_own),
        cmocka_unit_test(a_trace_hears_each_blocker_of_real_moves_until_it_is_turned_off),
        cmocka_unit_test(a_trace_needs_no_bump_hook_and_ends_with_its_mob),
        cmocka_unit_test(a_trial_asks_can_bump_which_may_not_try_a_move),
        cmocka_unit_test(bad_arguments_are_refused),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(each_rule_of_height_is_named),
        cmocka_unit_test(a_rail_on_a_ramp_or_a_stair_is_a_one_way_side),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
