/* Paths that jump past, after and away from other mobs, by example. */
#include "leap_examples.h"

#ifndef TWO_DIMENSIONAL

static void assert_they_swap(const char *rows, int32_t row, int32_t last, int32_t limit) {
    for (int32_t first = 0; first < 2; first++) {
        pm_world *world = open_platforms(rows);
        const pm_mob a = spawn_runner(world, leaper_def(), first * last, row);
        const pm_mob b = spawn_runner(world, leaper_def(), !first * last, row);
        assert_ok(pm_move_to(world, a, tile_at(!first * last, row)));
        assert_ok(pm_move_to(world, b, tile_at(first * last, row)));
        run_until_all_end(world, limit);
        assert_arrived_in(world, a, !first * last, row);
        assert_arrived_in(world, b, first * last, row);
        close_world(world);
    }
}

TEST(two_that_meet_pass_each_other) {
    assert_they_swap(HALL, 3, 15, 200);
    assert_they_swap(GAP, 4, 11, 400);
    assert_they_swap("....########....|....########....|....########....|................", 3, 15,
                     1200);
}

TEST(two_in_a_closed_tunnel_do_not_wait_for_ever) {
    pm_world *world = open_platforms("########|........|########");
    const pm_mob a = spawn_runner(world, leaper_def(), 0, 1);
    const pm_mob b = spawn_runner(world, leaper_def(), 7, 1);
    assert_ok(pm_move_to(world, a, tile_at(7, 1)));
    assert_ok(pm_move_to(world, b, tile_at(0, 1)));
    run_until_all_end(world, 3000);
    assert_true(tally_of(world, a).times_given_up + tally_of(world, b).times_given_up >= 1);
    close_world(world);
}

TEST(it_leaps_with_another_on_its_head) {
    pm_world *world = open_platforms(GAP);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 4);
    spawn_new(world, leaper_def(), 3, 52);
    assert_ok(pm_move_to(world, mob, tile_at(11, 4)));
    run_until_all_end(world, 150);
    assert_endings(world, mob, 1, 0);
    close_world(world);
}

TEST(it_hops_over_those_that_stand_in_its_way) {
    pm_world *world = open_platforms(HALL);
    const pm_mob mob = spawn_runner(world, leaper_def(), 0, 3);
    for (int32_t column = 4; column < 10; column++) spawn_runner(world, leaper_def(), column, 3);
    assert_runs_to(world, mob, 15, 3);
    close_world(world);
}

TEST(a_pursuer_follows_a_player_over_a_gap_and_not_into_it) {
    pm_world *world = open_platforms(GAP);
    const pm_mob player = spawn_runner(world, leaper_def(), 2, 4);
    const pm_mob hunter = spawn_runner(world, leaper_def(), 0, 4);
    assert_ok(pm_pursue(world, hunter, player));
    for (int t = 0; t < 130; t++) {
        assert_ok(pm_move(world, player, PM_EAST));
        if (pm_get_pos(world, player).x > 56) (void)pm_jump(world, player);
        run_ticks(world, 1);
        assert_true(feet_of(world, hunter) <= 80);
    }
    assert_true(pm_get_pos(world, hunter).x > 160);
    run_ticks(world, 60);
    assert_int_equal(gap_between(world, hunter, player), 0);
    assert_ok(pm_destroy(world, player));
    run_ticks(world, 1);
    assert_endings(world, hunter, 0, 1);
    close_world(world);
}

TEST(a_pursuer_runs_evenly_under_a_player_who_hops) {
    pm_world *world = open_platforms(HALL);
    const pm_mob player = spawn_runner(world, leaper_def(), 3, 3);
    const pm_mob hunter = spawn_runner(world, leaper_def(), 0, 3);
    assert_ok(pm_pursue(world, hunter, player));
    for (int t = 0; t < 90; t++) {
        const int32_t x = pm_get_pos(world, hunter).x;
        assert_ok(pm_move(world, player, PM_EAST));
        (void)pm_jump(world, player);
        run_ticks(world, 1);
        assert_true(pm_on_ground(world, hunter) && (t < 3 || pm_get_pos(world, hunter).x > x));
    }
    close_world(world);
}

TEST(a_pursuer_that_cannot_get_there_keeps_out_of_pits_and_goes_on_when_it_can) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.jump_speed = 2;
    const pm_mob player = spawn_runner(world, leaper_def(), 11, 4);
    const pm_mob hunter = spawn_runner(world, def, 0, 4);
    assert_ok(pm_pursue_within(world, hunter, player, 24));
    run_ticks(world, 200);
    assert_at(world, hunter, 63, 66);
    for (int32_t column = 4; column < 7; column++)
        set_tile(world, fixture_of(world)->wall, column, 5);
    run_ticks(world, 100);
    assert_in_range(gap_between(world, hunter, player), 22, 24);
    close_world(world);
}

TEST(a_solid_pack_crosses_a_gap_and_comes_to_rest) {
    pm_world *world =
        open_platforms("....................|....................|....................|"
                       "....................|########...#########|########...#########|"
                       "########...#########|########...#########|########...#########");
    const pm_mob player = spawn_runner(world, leaper_def(), 19, 3);
    pm_mob pack[6];
    for (int32_t i = 0; i < 6; i++) {
        pack[i] = spawn_runner(world, leaper_def(), i, 3);
        assert_ok(pm_pursue(world, pack[i], player));
    }
    run_apart(world, 700);
    for (int32_t i = 0; i < 6; i++) assert_true(gap_between(world, pack[i], player) <= 50);
    assert_all_still(world, 200);
    close_world(world);
}

TEST(two_solid_packs_that_meet_in_a_low_passage_do_not_lock) {
    pm_world *world =
        open_platforms("..............########..............|..............########..............|"
                       "..............########..............|....................................");
    const pm_mob_def def = leaper_def();
    const pm_mob_type type = pm_add_mob_type(world, &def);
    const pm_mob targets[] = {spawn_runner(world, def, 35, 3), spawn_runner(world, def, 0, 3)};
    pm_mob pack[6];
    for (int32_t i = 0; i < 6; i++) {
        pack[i] = pm_spawn(world, type, standing_in(world, &def, i % 2 ? 24 + i : 6 + i, 3));
        assert_ok(pm_pursue(world, pack[i], targets[i % 2]));
    }
    run_apart(world, 4000);
    for (int32_t i = 0; i < 6; i++) assert_true(gap_between(world, pack[i], targets[i % 2]) <= 20);
    close_world(world);
}

TEST(a_jostling_pack_pushes_none_of_its_own_off_a_ledge) {
    pm_world *world = open_platforms(GAP);
    pm_mob_def def = leaper_def();
    def.jump_speed = 2, def.groups = def.jostles = 2;
    const pm_mob_type type = pm_add_mob_type(world, &def);
    const pm_mob player = spawn_runner(world, leaper_def(), 11, 4);
    pm_mob pack[6];
    for (int32_t i = 0; i < 6; i++) {
        pack[i] = pm_spawn(world, type, pm_at(5 * i, 66));
        assert_ok(pm_pursue(world, pack[i], player));
    }
    run_ticks(world, 300);
    for (int32_t i = 0; i < 6; i++) assert_at(world, pack[i], 63, 66);
    close_world(world);
}

TEST(a_pursuer_gets_to_a_target_beyond_one_search) {
    enum { COLUMNS = 600, ROWS = 8 };
    static char rows[ROWS * (COLUMNS + 1)];
    for (int32_t i = 0; i < ROWS * (COLUMNS + 1) - 1; i++) {
        const int32_t x = i % (COLUMNS + 1), y = i / (COLUMNS + 1);
        rows[i] = x == COLUMNS ? '|' : y == ROWS - 1 || (x < 20 && y > 1) ? '#' : '.';
    }
    pm_world *world = open_platforms(rows);
    const pm_mob player = spawn_runner(world, leaper_def(), COLUMNS - 1, ROWS - 2);
    const pm_mob hunter = spawn_runner(world, leaper_def(), 0, 1);
    assert_ok(pm_pursue(world, hunter, player));
    for (int t = 0; t < 5200; t++) assert_ok(pm_tick(world));
    assert_int_equal(gap_between(world, hunter, player), 0);
    close_world(world);
}

TEST(one_that_flees_leaps_away_and_arrives_on_the_ground) {
    pm_world *world = open_platforms(GAP);
    const pm_mob threat = spawn_runner(world, leaper_def(), 0, 4);
    const pm_mob mob = spawn_runner(world, leaper_def(), 2, 4);
    assert_ok(pm_flee(world, mob, threat, 90));
    run_until_all_end(world, 300);
    assert_endings(world, mob, 1, 0);
    assert_true(pm_on_ground(world, mob) && gap_between(world, mob, threat) >= 90);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_that_meet_pass_each_other),
        cmocka_unit_test(two_in_a_closed_tunnel_do_not_wait_for_ever),
        cmocka_unit_test(it_leaps_with_another_on_its_head),
        cmocka_unit_test(it_hops_over_those_that_stand_in_its_way),
        cmocka_unit_test(a_pursuer_follows_a_player_over_a_gap_and_not_into_it),
        cmocka_unit_test(a_pursuer_runs_evenly_under_a_player_who_hops),
        cmocka_unit_test(a_pursuer_that_cannot_get_there_keeps_out_of_pits_and_goes_on_when_it_can),
        cmocka_unit_test(a_solid_pack_crosses_a_gap_and_comes_to_rest),
        cmocka_unit_test(two_solid_packs_that_meet_in_a_low_passage_do_not_lock),
        cmocka_unit_test(a_jostling_pack_pushes_none_of_its_own_off_a_ledge),
        cmocka_unit_test(a_pursuer_gets_to_a_target_beyond_one_search),
        cmocka_unit_test(one_that_flees_leaps_away_and_arrives_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    return 0; /* a flat build has no side view */
}

#endif
