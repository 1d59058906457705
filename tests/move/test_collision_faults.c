/* The faults of collision that users of other engines report most. Each scene is played in all
 * eight turnings, with every tile size and speed below. */
#include "../support/fixture.h"

typedef struct {
    uint32_t turning;
    int32_t tile;
    float speed;
} variant;

static void play_variants(void (*scene)(pm_world *, variant), const char *rows) {
    static const int32_t tiles[] = {3, 7, 16, 32, 45, 1024};
    static const float speeds[] = {0.5F, 1, 2.75F, 5, 31, 32, 33, 1000, 4096};
    for (uint32_t turning = 0; turning < TURNINGS; turning++) {
        for (size_t i = 0; i < COUNT_OF(tiles) * COUNT_OF(speeds); i++) {
            const variant v = {turning, tiles[i % COUNT_OF(tiles)], speeds[i / COUNT_OF(tiles)]};
            pm_world *world = open_turned(turning, v.tile, rows);
            scene(world, v);
            close_world(world);
        }
    }
}

/* Moves until a step east is blocked, and leaves that move alone in the log. */
static void push_east(pm_world *world, pm_mob mob, float speed, float south) {
    for (int32_t moves = 0; moves < 20000; moves++) {
        clear_log(world);
        move_by(world, mob, speed, south);
        if (count_in_log(world, " E ") > 0) return;
    }
    fail_msg("nothing stopped the mob");
}

static void slide_along_wall(pm_world *world, variant v) {
    const int32_t sides[] = {1, v.tile, v.tile + 1};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const pm_mob mob = spawn_new(world, box_def(sides[i], sides[i]), 0, 2 * v.tile - sides[i]);
        push_east(world, mob, v.speed, i == 1 ? 4096 : v.speed);
        assert_at(world, mob, 6 * v.tile - sides[i], 2 * v.tile - sides[i]);
        assert_int_equal(count_in_log(world, " E t"), 0);
    }
}

TEST(a_box_pressed_to_a_wall_does_not_snag_at_seams) {
    play_variants(slide_along_wall, "....../....../######");
}

static void slide_along_crates(pm_world *world, variant v) {
    for (int32_t i = 0; i < 4; i++) spawn_new(world, crate_def(v.tile), i * v.tile, v.tile);
    const pm_mob mob = spawn_new(world, box_def(2, 2), 0, v.tile - 2);
    push_east(world, mob, v.speed, v.speed);
    assert_at(world, mob, 4 * v.tile - 2, v.tile - 2);
}

TEST(nor_at_the_seams_of_a_row_of_mobs) {
    play_variants(slide_along_crates, "..../....");
}

static void enter_gap(pm_world *world, variant v) {
    const pm_mob exact = spawn_new(world, box_def(v.tile, v.tile), 0, v.tile);
    push_east(world, exact, v.speed, 0);
    assert_at(world, exact, 4 * v.tile, v.tile);
    assert_log(world, "1 E edge;");
    const pm_mob wider = spawn_new(world, box_def(v.tile, v.tile + 1), 0, v.tile);
    push_east(world, wider, v.speed, 0);
    assert_at(world, wider, v.tile, v.tile);
    assert_log(world, "2 E t2,2;");
}

TEST(a_box_fits_an_exact_gap_and_no_less) {
    play_variants(enter_gap, "..##./...../..##.");
}

static void graze_corner(pm_world *world, variant v) {
    const pm_mob grazing = spawn_new(world, box_def(2, 2), 0, v.tile - 2);
    push_east(world, grazing, v.speed, 0);
    assert_log(world, "1 E edge;");
    const pm_mob clipping = spawn_new(world, box_def(2, 2), 0, v.tile - 1);
    push_east(world, clipping, v.speed, 0);
    assert_log(world, "2 E t1,1;");
    /* Corner to corner, and leaving on the diagonal that only touches. */
    place_at(world, grazing, v.tile - 2, v.tile - 2);
    move_by(world, grazing, 1, -1);
    assert_at(world, grazing, v.tile - 1, v.tile - 3);
    assert_log(world, "");
}

TEST(a_corner_that_is_only_touched_is_not_hit) {
    play_variants(graze_corner, ".../.#./...");
}

static void meet_small_blockers(pm_world *world, variant v) {
    const pm_mob big = spawn_new(world, box_def(3 * v.tile, 5 * v.tile), 0, 0);
    const pm_mob speck = spawn_new(world, crate_def(1), 4 * v.tile, 2 * v.tile + 1);
    push_east(world, big, v.speed, 0);
    assert_at(world, big, v.tile, 0);
    assert_log(world, "1 E m2;");
    assert_ok(pm_destroy(world, speck));
    push_east(world, big, v.speed, 0);
    assert_at(world, big, 2 * v.tile, 0);
    assert_log(world, "1 E t5,2;");
}

TEST(a_big_box_hits_a_small_thing_between_its_corners) {
    play_variants(meet_small_blockers, "......./......./.....#./......./.......");
}

static void shoot_thin_things(pm_world *world, variant v) {
    const pm_mob bullet = spawn_new(world, box_def(1, 1), 0, 0);
    const pm_mob speck = spawn_new(world, crate_def(1), 2 * v.tile, 0);
    push_east(world, bullet, v.speed, 0);
    assert_at(world, bullet, 2 * v.tile - 1, 0);
    assert_ok(pm_destroy(world, speck));
    push_east(world, bullet, v.speed, 0);
    assert_at(world, bullet, 3 * v.tile - 1, 0);
}

static void shoot_diagonal_wall(pm_world *world, variant v) {
    const pm_mob bullet = spawn_new(world, box_def(1, 1), 0, 0);
    push_east(world, bullet, v.speed, v.speed);
    assert_at(world, bullet, v.tile - 1, v.tile - 1);
}

TEST(nothing_tunnels) {
    play_variants(shoot_thin_things, "...#..");
    play_variants(shoot_diagonal_wall, ".#./#../...");
}

static void leave_overlaps(pm_world *world, variant v) {
    const pm_mob mob = spawn_new(world, box_def(2, 2), v.tile + 1, 0);
    set_tile(world, fixture_of(world)->wall, 1, 0);
    const pm_mob crate = spawn_new(world, crate_def(v.tile), v.tile, 0);
    run_ticks(world, 3);
    assert_at(world, mob, v.tile + 1, 0);
    assert_at(world, crate, v.tile, 0);
    move_by(world, mob, -1, 0);
    assert_at(world, mob, v.tile, 0);
    push_east(world, mob, v.speed, 0);
    assert_at(world, mob, 4 * v.tile - 2, 0);
    /* Once it is out, they block it again. */
    move_by(world, mob, -4096, 0);
    assert_at(world, mob, 2 * v.tile, 0);
}

TEST(an_overlap_neither_throws_a_mob_out_nor_traps_it) {
    play_variants(leave_overlaps, "....");
}

static void hit_four_at_once(pm_world *world, variant v) {
    const pm_mob mob = spawn_new(world, box_def(1, 2), 0, v.tile - 1);
    spawn_new(world, crate_def(v.tile), 2 * v.tile, v.tile);
    spawn_new(world, crate_def(1), 2 * v.tile, v.tile - 1);
    push_east(world, mob, v.speed, 0);
    assert_log(world, v.turning & (v.turning & TRANSPOSE ? MIRROR_X : MIRROR_Y)
                          ? "1 E t2,1; 1 E t2,0; 1 E m2; 1 E m3;"
                          : "1 E t2,0; 1 E t2,1; 1 E m2; 1 E m3;");
}

static void hit_inside_corner(pm_world *world, variant v) {
    push_east(world, spawn_new(world, box_def(2, 2), 0, 0), v.speed, v.speed);
    assert_log(world, v.turning & TRANSPOSE ? "1 S t0,1; 1 E t1,0;" : "1 E t1,0; 1 S t0,1;");
}

TEST(simultaneous_hits_are_each_reported) {
    play_variants(hit_four_at_once, "..#/..#");
    play_variants(hit_inside_corner, ".#/##");
}

static void bounce_off_seam(pm_world *world, variant v) {
    pm_mob_def def = box_def(2, 2);
    def.response = PM_BOUNCE;
    const pm_mob ball = spawn_new(world, def, 2 * v.tile - 2, v.tile - 1);
    const float speed = v.speed < 1 ? 0.75F : v.speed; /* half a pixel is no step yet */
    give_vel(world, ball, speed, 0);
    run_ticks(world, 1);
    assert_int_equal(count_in_log(world, " E t"), 2);
    assert_vel(world, ball, -speed, 0);
}

TEST(a_bounce_at_a_seam_is_reversed_once) {
    play_variants(bounce_off_seam, "..#/..#");
}

TEST(rounding_has_no_favourite_sign) {
    static const struct {
        float move;
        int32_t after[4];
    } cases[] = {{0.25F, {0, 0, 1, 1}}, {0.5F, {0, 1, 1, 2}},  {0.75F, {1, 1, 2, 3}},
                 {1.5F, {1, 3, 4, 6}},  {2.6F, {3, 5, 8, 10}}, {99.5F, {99, 199, 298, 398}}};
    for (uint32_t turning = 0; turning < TURNINGS; turning++) {
        pm_world *world = open_turned(turning, 1024, ".");
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const pm_mob moved = spawn_new(world, box_def(4, 4), 0, 0);
            const pm_mob ticked = spawn_new(world, box_def(4, 4), 0, 0);
            give_vel(world, ticked, cases[i].move, 0);
            for (size_t step = 0; step < 4; step++) {
                move_by(world, moved, cases[i].move, 0);
                run_ticks(world, 1);
                assert_at(world, moved, cases[i].after[step], 0);
                assert_at(world, ticked, cases[i].after[step], 0);
            }
        }
        close_world(world);
    }
}

static void destroy_both(pm_world *world, const pm_bump_event *event) {
    log_bump(world, event);
    assert_ok(pm_destroy(world, event->other.mob));
    assert_ok(pm_destroy(world, event->self));
    assert_int_equal(pm_destroy(world, event->other.mob), PM_ERR_STALE);
    assert_int_equal(pm_destroy(world, event->self), PM_ERR_STALE);
}

/* Three bullets at two targets on one spot: each target dies once, and one bullet flies on. */
static void shoot_two_targets(pm_world *world, variant v) {
    pm_mob_def def = box_def(1, 1);
    def.bump = destroy_both;
    pm_mob bullet = {0};
    for (int32_t i = 0; i < 3; i++) {
        bullet = spawn_new(world, def, v.tile - 1, 0);
        give_vel(world, bullet, v.speed < (float)v.tile ? v.speed + 1 : (float)v.tile, 0);
    }
    for (int32_t i = 0; i < 2; i++) spawn_new(world, crate_def(2), v.tile, 0);
    run_ticks(world, 1);
    assert_log(world, "1 E m4; 2 E m5;");
    assert_int_equal(pm_get_stats(world).mobs, 1);
    assert_true(scene_pos(world, bullet).x >= v.tile);
}

TEST(nothing_is_destroyed_twice_in_one_tick) {
    play_variants(shoot_two_targets, "...");
}

static void lose_contacts(pm_world *world, variant v) {
    const pm_mob mob = spawn_new(world, visitor_def(2), v.tile - 1, v.tile - 1);
    assert_int_equal(count_in_log(world, " on "), 4);
    clear_log(world);
    place_at(world, mob, 3 * v.tile, 0);
    assert_int_equal(count_in_log(world, " off "), 4);
    place_at(world, mob, v.tile - 1, 0);
    clear_log(world);
    give_vel(world, mob, v.speed, 0);
    assert_ok(pm_destroy(world, mob));
    run_ticks(world, 1);
    assert_log(world, v.turning & (v.turning & TRANSPOSE ? MIRROR_Y : MIRROR_X)
                          ? "1 off t1,0 #1; 1 off t0,0 #1;"
                          : "1 off t0,0 #1; 1 off t1,0 #1;");
}

TEST(no_off_is_lost_on_teleport_or_destroy) {
    play_variants(lose_contacts, "oo../oo..");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_pressed_to_a_wall_does_not_snag_at_seams),
        cmocka_unit_test(nor_at_the_seams_of_a_row_of_mobs),
        cmocka_unit_test(a_box_fits_an_exact_gap_and_no_less),
        cmocka_unit_test(a_corner_that_is_only_touched_is_not_hit),
        cmocka_unit_test(a_big_box_hits_a_small_thing_between_its_corners),
        cmocka_unit_test(nothing_tunnels),
        cmocka_unit_test(an_overlap_neither_throws_a_mob_out_nor_traps_it),
        cmocka_unit_test(simultaneous_hits_are_each_reported),
        cmocka_unit_test(a_bounce_at_a_seam_is_reversed_once),
        cmocka_unit_test(rounding_has_no_favourite_sign),
        cmocka_unit_test(nothing_is_destroyed_twice_in_one_tick),
        cmocka_unit_test(no_off_is_lost_on_teleport_or_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
