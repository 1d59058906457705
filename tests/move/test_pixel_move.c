/* pm_pixel_move and pm_set_pos: the carry, the walk, the responses and what is told. */
#include "../support/fixture.h"

static pm_mob spawn_responding(pm_world *world, pm_response response, int32_t x, int32_t y) {
    pm_mob_def def = box_def(8, 8);
    def.response = response;
    return spawn_new(world, def, x, y);
}

TEST(fractions_are_carried) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 100, 100);
    const int32_t travelled[] = {1, 2, 4, 5, 6};
    for (size_t i = 0; i < COUNT_OF(travelled); i++) {
        assert_true(move_by(world, mob, 1.2F, -1.2F).moved);
        assert_at(world, mob, 100 + travelled[i], 100 - travelled[i]);
    }
    close_world(world);
}

TEST(a_float_is_rounded_to_a_4096th_with_halves_away_from_zero) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 100, 100);
    give_vel(world, mob, 0.5F / 4096, -0.5F / 4096);
    assert_vel(world, mob, 1.0 / 4096, -1.0 / 4096);
    give_vel(world, mob, 0.49999997F / 4096, -2.5F / 4096);
    assert_vel(world, mob, 0, -3.0 / 4096);
    give_vel(world, mob, 1.2F, -4096);
    assert_vel(world, mob, 4915.0 / 4096, -4096);
    assert_false(move_by(world, mob, 0.5F, -0.5F).moved);
    move_by(world, mob, 0.5F / 4096, -0.5F / 4096);
    assert_at(world, mob, 101, 99);
    close_world(world);
}

TEST(a_move_of_no_whole_pixel_meets_nothing) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_responding(world, PM_HALT, 24, 0);
    give_vel(world, mob, 3, 0);
    const pm_move_result result = move_by(world, mob, 0.5F, 0);
    assert_false(result.moved);
    assert_int_equal(result.blocked, 0);
    assert_vel(world, mob, 3, 0);
    assert_log(world, "");
    close_world(world);
}

TEST(steps_follow_the_straight_line) {
    /* For (4, 2): x at 1/8, y at 2/8, x at 3/8 and 5/8, y at 6/8, x at 7/8. */
    const int32_t path[][2] = {{0, 0}, {1, 0}, {1, 1}, {2, 1}, {3, 1}, {3, 2}, {4, 2}};
    for (size_t i = 1; i < COUNT_OF(path); i++) {
        pm_world *world = open_map(".");
        const pm_mob dot =
            spawn_new(world, (pm_mob_def){.pwidth = 1, .pheight = 1, .response = PM_HALT}, 0, 0);
        spawn_new(world, crate_def(1), path[i][0], path[i][1]);
        move_by(world, dot, 4, 2);
        assert_at(world, dot, path[i - 1][0], path[i - 1][1]);
        close_world(world);
    }
}

TEST(on_a_tie_x_steps_first) {
    pm_world *world = open_map(".../.#./...");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 20, 20);
    assert_int_equal(move_by(world, mob, 10, 10).blocked, PM_SOUTH);
    assert_at(world, mob, 30, 24);
    place_at(world, mob, 68, 68);
    assert_int_equal(move_by(world, mob, -10, -10).blocked, PM_NORTH);
    assert_at(world, mob, 58, 64);
    close_world(world);
}

TEST(a_blocked_axis_stays_blocked_and_loses_its_carry) {
    pm_world *world = open_map(".#/../..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 24, 0);
    move_by(world, mob, 10.5F, 60.5F);
    assert_at(world, mob, 24, 60);
    move_by(world, mob, 0.25F, 0.25F);
    assert_at(world, mob, 24, 61);
    close_world(world);
}

TEST(each_response_changes_the_velocity_its_own_way) {
    static const struct {
        pm_response response;
        int32_t y;
        float vel_x, vel_y;
    } cases[] = {
        {PM_SLIDE, 4, 0, 4}, {PM_BOUNCE, 4, -8, 4}, {PM_KEEP, 4, 8, 4}, {PM_HALT, 2, 0, 0}};
    for (uint32_t turning = 0; turning < TURNINGS; turning++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            pm_world *world = open_turned(turning, 32, ".#");
            const pm_mob mob = spawn_responding(world, cases[i].response, 20, 0);
            give_vel(world, mob, 8, 4);
            run_ticks(world, 1);
            assert_at(world, mob, 24, cases[i].y);
            assert_vel(world, mob, cases[i].vel_x, cases[i].vel_y);
            close_world(world);
        }
    }
}

TEST(only_a_halt_responds_when_the_velocity_points_away) {
    pm_world *world = open_map(".#");
    for (pm_response response = PM_SLIDE; response <= PM_KEEP; response++) {
        const pm_mob mob = spawn_responding(world, response, 20, 0);
        give_vel(world, mob, -3, 0);
        assert_int_equal(move_by(world, mob, 8, 0).blocked, PM_EAST);
        assert_vel(world, mob, response == PM_HALT ? 0 : -3, 0);
    }
    close_world(world);
}

TEST(a_halt_clears_every_carry) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_responding(world, PM_HALT, 20, 0);
    move_by(world, mob, 8.5F, 0.5F);
    assert_false(move_by(world, mob, -0.5F, 0.5F).moved);
    close_world(world);
}

TEST(a_halting_mob_hits_what_it_overlaps_but_only_in_a_move) {
    pm_world *world = open_map("...");
    const pm_mob bullet = spawn_responding(world, PM_HALT, 40, 0);
    spawn_new(world, crate_def(9), 32, 0);
    assert_false(pm_blocked(world, bullet, PM_EAST | PM_WEST));
    assert_false(move_by(world, bullet, 5, 0).moved);
    assert_log(world, "1 E m2;");
    close_world(world);
}

TEST(a_bump_tells_where_and_how_fast) {
    pm_world *world = open_map(".#");
    const pm_mob mob = spawn_responding(world, PM_BOUNCE, 20, 0);
    give_vel(world, mob, 8, 4);
    run_ticks(world, 1);
    const pm_bump_event bump = fixture_of(world)->last_bump;
    assert_true(pm_same(bump.self, mob));
    assert_int_equal(bump.other.turf.id, fixture_of(world)->wall.id);
    assert_int_equal(bump.other.mob.slot, 0);
    assert_true(bump.at.x == 24 && bump.at.y == 2);
    assert_true(bump.vel.x == 8 && bump.vel.y == 4);
    close_world(world);
}

TEST(bumps_come_in_step_order_after_the_stepping_hooks) {
    pm_world *world = open_map("oo#/###");
    const pm_mob mob = spawn_new(
        world, (pm_mob_def){.pwidth = 8, .pheight = 8, .tracks_contacts = true, .bump = log_bump},
        0, 20);
    clear_log(world);
    assert_int_equal(move_by(world, mob, 100, 100).blocked, PM_SOUTHEAST);
    assert_log(world, "1 off t0,0 #1; 1 on t1,0; 1 S t0,1; 1 E t2,0;");
    close_world(world);
}

TEST(the_edge_blocks_on_every_side) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 10, 10);
    move_by(world, mob, 4096, 4096);
    assert_at(world, mob, 56, 24);
    move_by(world, mob, -4096, -4096);
    assert_at(world, mob, 0, 0);
    assert_log(world, "1 S edge; 1 E edge; 1 N edge; 1 W edge;");
    close_world(world);
}

TEST(the_edge_is_told_alone) {
    pm_world *world = open_map("#");
    move_by(world, spawn_responding(world, PM_HALT, 0, 0), -1, 0);
    assert_log(world, "1 W edge;");
    close_world(world);
}

TEST(set_pos_tests_nothing_clears_the_carry_and_keeps_the_velocity) {
    pm_world *world = open_map(".o#");
    const pm_mob mob = spawn_new(world, visitor_def(8), 0, 0);
    give_vel(world, mob, 2, 3);
    for (int32_t again = 0; again < 2; again++) {
        assert_false(move_by(world, mob, 0.5F, 0.5F).moved);
        place_at(world, mob, 70, 4);
    }
    assert_false(move_by(world, mob, 0.5F, 0.5F).moved);
    assert_at(world, mob, 70, 4);
    assert_vel(world, mob, 2, 3);
    assert_log(world, "");
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractions_are_carried),
        cmocka_unit_test(a_float_is_rounded_to_a_4096th_with_halves_away_from_zero),
        cmocka_unit_test(a_move_of_no_whole_pixel_meets_nothing),
        cmocka_unit_test(steps_follow_the_straight_line),
        cmocka_unit_test(on_a_tie_x_steps_first),
        cmocka_unit_test(a_blocked_axis_stays_blocked_and_loses_its_carry),
        cmocka_unit_test(each_response_changes_the_velocity_its_own_way),
        cmocka_unit_test(only_a_halt_responds_when_the_velocity_points_away),
        cmocka_unit_test(a_halt_clears_every_carry),
        cmocka_unit_test(a_halting_mob_hits_what_it_overlaps_but_only_in_a_move),
        cmocka_unit_test(a_bump_tells_where_and_how_fast),
        cmocka_unit_test(bumps_come_in_step_order_after_the_stepping_hooks),
        cmocka_unit_test(the_edge_blocks_on_every_side),
        cmocka_unit_test(the_edge_is_told_alone),
        cmocka_unit_test(set_pos_tests_nothing_clears_the_carry_and_keeps_the_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
