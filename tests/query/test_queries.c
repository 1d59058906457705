/* Queries by example, as game code would use them. */
#include "../support/fixture.h"

#include <stdlib.h>
#include <string.h>

#define NO_MOB ((pm_mob){0})

static pm_box flat_box(int32_t x, int32_t y, int32_t pwidth, int32_t pheight) {
    return (pm_box){.pos = pm_at(x, y), .size = {.pwidth = pwidth, .pheight = pheight}};
}

static bool box_is(pm_box box, int32_t x, int32_t y, int32_t pwidth, int32_t pheight) {
    return box.pos.x == x && box.pos.y == y && box.size.pwidth == pwidth &&
           box.size.pheight == pheight;
}

static pm_ray_hit cast(const pm_world *world, int32_t x, int32_t y, int32_t to_x, int32_t to_y) {
    return pm_cast_ray(world, (pm_ray){.from = pm_at(x, y), .to = pm_at(to_x, to_y)});
}

static bool failed_with(const pm_world *world, pm_status status, const char *text) {
    return pm_last_error(world)->status == status && strstr(pm_last_error(world)->message, text);
}

TEST(the_front_follows_all_eight_facings) {
    pm_world *world = open_field();
    const pm_mob hero = spawn_new(world, box_def(20, 10), 100, 100);
    const struct {
        pm_dir dir;
        int32_t x, y, pwidth, pheight;
    } fronts[] = {{PM_NORTH, 107, 92, 6, 8},        {PM_SOUTH, 107, 110, 6, 8},
                  {PM_EAST, 120, 102, 8, 6},        {PM_WEST, 92, 102, 8, 6},
                  {PM_NORTHEAST, 117, 92, 11, 11},  {PM_NORTHWEST, 92, 92, 11, 11},
                  {PM_SOUTHEAST, 117, 107, 11, 11}, {PM_SOUTHWEST, 92, 107, 11, 11}};
    assert_true(box_is(pm_box_in_front(world, hero, 8, 0), 100, 110, 20, 8));
    for (size_t i = 0; i < COUNT_OF(fronts); i++) {
        /* A mob that has never been steered faces along its velocity. */
        const pm_dir dir = fronts[i].dir;
        give_vel(world, hero, (float)(!!(dir & PM_EAST) - !!(dir & PM_WEST)),
                 (float)(!!(dir & PM_SOUTH) - !!(dir & PM_NORTH)));
        run_ticks(world, 1);
        place_at(world, hero, 100, 100);
        assert_true(box_is(pm_box_in_front(world, hero, 8, 6), fronts[i].x, fronts[i].y,
                           fronts[i].pwidth, fronts[i].pheight));
    }
    close_world(world);
}

TEST(a_swing_hits_what_is_in_front_but_not_the_swordsman) {
    pm_world *world = open_field();
    const pm_mob hero = spawn_new(world, box_def(16, 16), 99, 99);
    const pm_mob ahead = spawn_new(world, box_def(16, 16), 116, 104);
    const pm_mob behind = spawn_new(world, box_def(16, 16), 84, 100);
    give_vel(world, hero, 1, 1);
    run_ticks(world, 1);
    pm_mob hit[3];
    assert_int_equal(pm_find_in_front(world, hero, 12, 0, PM_GROUP_MOB, hit, 3), 1);
    assert_true(pm_same(hit[0], ahead));
    assert_int_equal(pm_find_beside(world, hero, PM_WEST, 1, PM_GROUP_MOB, hit, 3), 1);
    assert_true(pm_same(hit[0], behind));
    assert_true(box_is(pm_box_beside(world, hero, PM_NORTH, 3), 100, 97, 16, 3));
    assert_true(box_is(pm_box_beside(world, hero, PM_SOUTHEAST, 3), 116, 116, 3, 3));
    close_world(world);
}

static bool vec_is(pm_vec vec, float x, float y) {
    return vec.x == x && vec.y == y;
}

TEST(a_mob_is_on_the_tile_under_its_centre) {
    pm_world *world = open_world((pm_world_def){.width = 9, .height = 9, .levels = 2});
    const pm_mob mob = spawn_new(world, box_def(20, 10), 21, 59);
    assert_true(pm_tile_of(world, mob).x == 0 && pm_tile_of(world, mob).y == 2);
    assert_ok(pm_set_pos(world, mob, (pm_pos){.x = 22, .y = 58, .level = 1}));
    const pm_tile tile = pm_tile_of(world, mob);
    assert_true(tile.x == 1 && tile.y == 1 && tile.level == 1);
    assert_int_equal(pm_tile_of(world, NO_MOB).level, 0);
    assert_true(failed_with(world, PM_ERR_STALE, "mob"));
    close_world(world);
}

TEST(an_aim_has_the_speed_that_was_asked_for) {
    pm_world *world = open_field();
    const pm_mob archer = spawn_new(world, box_def(16, 16), 100, 100);
    const pm_mob deer = spawn_new(world, box_def(4, 4), 76, 146);
    assert_true(vec_is(pm_aim_at(world, archer, deer, 10), -6, 8));
    assert_true(vec_is(pm_aim_at(world, deer, archer, PM_MAX_SPEED), 10066329.0F / 4096,
                       -13421772.0F / 4096));
    assert_true(vec_is(pm_aim_ahead(world, archer, 3), 0, 3));

    const float diagonal = 2896.0F / 4096;
    assert_ok(pm_set_facing(world, archer, PM_NORTHEAST));
    assert_true(vec_is(pm_aim_ahead(world, archer, 1), diagonal, -diagonal));
    place_at(world, deer, 106, 106);
    assert_true(vec_is(pm_aim_at(world, archer, deer, 1), diagonal, -diagonal));
    place_at(world, deer, 105, 107);
    assert_true(vec_is(pm_aim_at(world, archer, deer, 1), -diagonal, diagonal));

    assert_true(vec_is(pm_aim_ahead(world, archer, -1), 0, 0));
    assert_true(failed_with(world, PM_ERR_RANGE, "speed"));
    assert_true(vec_is(pm_aim_at(world, archer, NO_MOB, 1), 0, 0));
    assert_true(failed_with(world, PM_ERR_STALE, "target"));
    assert_true(vec_is(pm_aim_ahead(NULL, archer, 1), 0, 0));
    close_world(world);
}

TEST(distances_are_rounded_up) {
    const pm_box a = flat_box(0, 0, 10, 10), b = flat_box(30, 40, 10, 10);
    assert_true(pm_box_centre(b).x == 35 && pm_box_centre(b).y == 45);
    assert_int_equal(pm_box_distance(a, b, PM_EUCLIDEAN), 50);
    assert_int_equal(pm_box_distance(a, b, PM_MANHATTAN), 70);
    assert_int_equal(pm_box_distance(a, b, PM_CHEBYSHEV), 40);
    assert_int_equal(pm_box_gap(a, b, PM_EUCLIDEAN), 37);
    assert_int_equal(pm_box_gap(a, b, PM_MANHATTAN), 50);
    assert_int_equal(pm_box_gap(a, b, PM_CHEBYSHEV), 30);
    pm_box beside = a;
    beside.pos.x += a.size.pwidth;
    assert_false(pm_boxes_overlap(a, beside) || pm_boxes_overlap(beside, a));
    beside.pos.x--;
    assert_true(pm_boxes_overlap(a, beside) && pm_boxes_overlap(beside, a));
    beside.pos.level++;
    assert_false(pm_boxes_overlap(a, beside));
    assert_int_equal(pm_box_gap(a, flat_box(10, 3, 5, 5), PM_EUCLIDEAN), 0);
    assert_int_equal(pm_box_distance(a, flat_box(0, 0, 11, 10), PM_EUCLIDEAN), 1);
    assert_int_equal(pm_box_distance(a, flat_box(3 << 28, 4 << 28, 10, 10), PM_EUCLIDEAN), 5 << 28);
    assert_int_equal(pm_box_gap(flat_box(INT32_MIN, 0, 1, 1), a, PM_EUCLIDEAN), PM_NO_DISTANCE);
    assert_int_equal(pm_box_gap(a, (pm_box){0}, PM_EUCLIDEAN), PM_NO_DISTANCE);
    assert_int_equal(pm_box_gap(a, b, (pm_metric)3), PM_NO_DISTANCE);
}

TEST(a_ray_says_what_where_and_which_side) {
    pm_world *world = open_map("..../..../####");
    const pm_mob gunman = spawn_new(world, crate_def(8), 0, 0);
    const pm_mob bat = spawn_new(world, box_def(8, 8), 40, 0);
    pm_ray shot = {.from = pm_at(4, 4), .to = pm_at(500, 4)};
    pm_ray_hit hit = pm_cast_ray(world, shot);
    assert_true(pm_same(hit.other.mob, gunman) && hit.side == 0 && hit.at.x == 4);
    shot.skip = gunman;
    hit = pm_cast_ray(world, shot);
    assert_true(hit.other.kind == PM_ATOM_EDGE && hit.side == PM_WEST && hit.at.x == 127);
    shot.hits_non_dense = true;
    hit = pm_cast_ray(world, shot);
    assert_true(pm_same(hit.other.mob, bat) && hit.side == PM_WEST && hit.at.x == 39);
    hit = cast(world, 79, 48, 49, 78); /* exactly at a seam */
    assert_true(hit.other.tile.x == 2 && hit.side == PM_NORTH && hit.at.x == 64 && hit.at.y == 63);
    hit = cast(world, 20, 20, 90, 63);
    assert_true(hit.other.kind == PM_ATOM_NONE && hit.at.x == 90 && hit.at.y == 63);
    close_world(world);
}

TEST(sight_does_not_leak_between_diagonal_walls) {
    pm_world *world = open_map(".#/#.");
    for (int32_t i = 0; i < 64 * 64; i++) {
        assert_false(pm_line_of_sight(world, pm_at(24 + i % 8, 24 + i / 8 % 8),
                                      pm_at(32 + i / 64 % 8, 32 + i / 512), PM_GROUP_TURF));
    }
    assert_true(pm_line_of_sight(world, pm_at(0, 0), pm_at(31, 31), PM_GROUP_TURF));
    close_world(world);
}

TEST(a_ray_hits_a_speck_on_each_pixel_that_it_touches) {
    pm_world *world =
        open_world((pm_world_def){.width = 32, .height = 32, .tile_width = 4, .tile_height = 4});
    const pm_mob_def def = crate_def(1);
    const pm_mob_type type = pm_add_mob_type(world, &def);
    for (int32_t to_y = 2; to_y <= 101; to_y += 3) {
        for (int32_t x = 0; x <= 101; x++) {
            for (int32_t y = x * to_y / 101; y <= x * to_y / 101 + 2 && y <= to_y; y++) {
                const pm_mob speck = pm_spawn(world, type, pm_at(x, y));
                const bool touched = 2 * abs(101 * y - to_y * x) <= 101 + to_y;
                assert_int_equal(pm_same(cast(world, 0, 0, 101, to_y).other.mob, speck), touched);
                assert_ok(pm_destroy(world, speck));
            }
        }
    }
    close_world(world);
}

TEST(a_guard_sees_through_glass_and_fences_but_not_crates) {
    pm_world *world = open_map("......");
    put_turf(world, (pm_turf_def){.dense = true, .groups = PM_GROUP(0)}, 1, 0);
    put_turf(world, (pm_turf_def){.no_entry = PM_WEST, .no_exit = PM_WEST}, 2, 0);
    const pm_mob guard = spawn_new(world, crate_def(16), 0, 8);
    const pm_mob thief = spawn_new(world, crate_def(16), 170, 8);
    assert_true(pm_can_see(world, guard, thief, PM_GROUP_TURF | PM_GROUP_MOB));
    assert_false(pm_can_see(world, guard, thief, PM_ALL_GROUPS));
    spawn_new(world, crate_def(16), 120, 8);
    assert_false(pm_can_see(world, guard, thief, PM_GROUP_TURF | PM_GROUP_MOB));
    assert_true(pm_can_see(world, guard, thief, PM_GROUP_TURF));
    close_world(world);
}

TEST(a_spawn_point_moves_out_of_the_wall) {
    pm_world *world = open_map("###/##./###");
    const pm_mob_def def = crate_def(32);
    const pm_box box = pm_box_of_type(world, pm_add_mob_type(world, &def), pm_at(34, 72));
    assert_false(pm_nearest_free(world, box, 49, PM_ALL_GROUPS, NO_MOB).found);
    const pm_place place = pm_nearest_free(world, box, 50, PM_ALL_GROUPS, NO_MOB);
    assert_true(place.found && place.pos.x == 64 && place.pos.y == 32);
    const pm_mob first = spawn_new(world, def, 64, 32);
    assert_false(pm_nearest_free(world, box, PM_MAX_EXTENT, PM_ALL_GROUPS, NO_MOB).found);
    assert_true(pm_nearest_free(world, box, 50, PM_ALL_GROUPS, first).found);
    close_world(world);
}

static bool blocks_only_in_company(const pm_world *world, const pm_bump_event *event) {
    return pm_find_nearby(world, event->self, 4, PM_GROUP_MOB, NULL, 0) > 0;
}

TEST(a_question_hook_may_ask) {
    pm_world *world = open_map(".#/..");
    const pm_mob ghost = spawn_new(world, (pm_mob_def){.can_bump = blocks_only_in_company}, 0, 0);
    assert_false(pm_blocked(world, ghost, PM_EAST));
    spawn_new(world, box_def(8, 8), 0, 36);
    assert_true(pm_blocked(world, ghost, PM_EAST));
    close_world(world);
}

TEST(bad_input_is_named) {
    pm_world *world = open_map("..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0), stale = {1, mob.generation + 1};
    assert_int_equal(pm_find_mobs_within(world, pm_at(0, 0), -1, PM_ALL_GROUPS, NULL, 0), 0);
    assert_true(failed_with(world, PM_ERR_RANGE, "radius is -1"));
    assert_int_equal(pm_find_turfs(world, flat_box(0, 0, 9, 9), PM_ALL_GROUPS, NULL, 1), 0);
    assert_true(failed_with(world, PM_ERR_ARGUMENT, "found is null"));
    assert_true(box_is(pm_box_in_front(world, mob, 0, 0), 0, 0, 0, 0));
    assert_true(failed_with(world, PM_ERR_RANGE, "depth is 0"));
    assert_true(box_is(pm_box_beside(world, mob, PM_EAST | PM_WEST, 1), 0, 0, 0, 0));
    assert_true(failed_with(world, PM_ERR_ARGUMENT, "opposites"));
    assert_int_equal(pm_distance(world, mob, stale, PM_EUCLIDEAN), PM_NO_DISTANCE);
    assert_int_equal(pm_last_error(world)->status, PM_ERR_STALE);
    assert_int_equal(cast(world, 0, 0, INT32_MIN, 0).status, PM_ERR_RANGE);
    assert_true(failed_with(world, PM_ERR_RANGE, "ray.to.x"));
    assert_false(pm_line_of_sight(world, pm_at(0, 0), (pm_pos){.level = 1}, 0));
    assert_true(failed_with(world, PM_ERR_RANGE, "b.level is 1"));
    assert_int_equal(pm_nearest_free(world, flat_box(0, 0, 0, 1), 1, 0, mob).status, PM_ERR_RANGE);
    assert_true(failed_with(world, PM_ERR_RANGE, "pwidth is 0"));
    assert_int_equal(cast(NULL, 0, 0, 1, 1).status, PM_ERR_ARGUMENT);
    assert_int_equal(pm_nearest_free(NULL, flat_box(0, 0, 1, 1), 1, 0, mob).status,
                     PM_ERR_ARGUMENT);
    assert_int_equal(pm_find_nearby(NULL, mob, 1, PM_ALL_GROUPS, NULL, 0), 0);
    assert_false(pm_can_see(NULL, mob, mob, 0));
    close_world(world);
}

TEST(a_ray_is_exact_across_the_largest_map) {
    enum { TILES = PM_MAX_EXTENT / 1024, END = 2 * PM_MAX_EXTENT };
    pm_world *world = open_world(
        (pm_world_def){.width = TILES, .height = 2, .tile_width = 1024, .tile_height = 1024});
    set_tile(world, fixture_of(world)->wall, TILES - 1, 0);
    const pm_ray_hit hit = cast(world, 0, 0, END, 2000);
    assert_true(hit.other.kind == PM_ATOM_TURF && hit.at.x == PM_MAX_EXTENT - 1025 &&
                hit.at.y == 1000);
    assert_int_equal(cast(world, -END, -END, END, END).side, 0);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(a_shadow_falls_on_the_highest_thing_below) {
    pm_world *world = open_map("....");
    put_turf(world, (pm_turf_def){.ramp = 16, .ramp_dir = PM_EAST}, 1, 0);
    put_turf(world, (pm_turf_def){.pdepth = -9}, 2, 0);
    const pm_mob crate = spawn_new(world, crate_def(8), 0, 0);
    pm_box bird = {{.x = 4, .z = 100}, {8, 8, 8}};
    const pm_ground ground = pm_ground_under(world, bird, PM_ALL_GROUPS);
    assert_true(ground.z == 32 && pm_same(ground.other.mob, crate));
    assert_int_equal(pm_ground_under(world, pm_get_box(world, crate), PM_ALL_GROUPS).z, 0);
    const int32_t heights[][2] = {{40, 8}, {63, 16}, {64, -9}, {89, 0}, {128, -PM_MAX_EXTENT}};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        bird.pos.x = heights[i][0];
        assert_int_equal(pm_ground_under(world, bird, PM_ALL_GROUPS).z, heights[i][1]);
    }
    const pm_box above = pm_box_beside(world, crate, PM_UP, 5);
    assert_true(above.pos.z == 32 && above.size.pdepth == 5 && box_is(above, 0, 0, 8, 8));
    assert_int_equal(pm_box_beside(world, crate, PM_DOWN, 5).pos.z, -5);
    assert_int_equal(pm_box_gap(above, (pm_box){{.z = 40}, {1, 1, 1}}, PM_EUCLIDEAN), 3);
    assert_int_equal(pm_box_gap(pm_box_column(above), (pm_box){{.z = 40}, {1, 1, 1}}, PM_EUCLIDEAN),
                     0);
    close_world(world);
}

TEST(a_long_ray_is_exact_on_a_ramp) {
    pm_world *world = open_world((pm_world_def){.width = 2, .height = 1, .tile_width = 1024});
    put_turf(world, (pm_turf_def){.ramp = 512, .ramp_dir = PM_EAST}, 1, 0);
    const pm_ray ray = {.from = {.z = 100}, .to = {.x = 2 * PM_MAX_EXTENT, .z = 100}};
    const pm_ray_hit hit = pm_cast_ray(world, ray);
    assert_true(hit.other.tile.x == 1 && hit.side == PM_UP && hit.at.x == 1225 && hit.at.z == 101);
    close_world(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_follows_all_eight_facings),
        cmocka_unit_test(a_swing_hits_what_is_in_front_but_not_the_swordsman),
        cmocka_unit_test(a_mob_is_on_the_tile_under_its_centre),
        cmocka_unit_test(an_aim_has_the_speed_that_was_asked_for),
        cmocka_unit_test(distances_are_rounded_up),
        cmocka_unit_test(a_ray_says_what_where_and_which_side),
        cmocka_unit_test(sight_does_not_leak_between_diagonal_walls),
        cmocka_unit_test(a_ray_hits_a_speck_on_each_pixel_that_it_touches),
        cmocka_unit_test(a_guard_sees_through_glass_and_fences_but_not_crates),
        cmocka_unit_test(a_spawn_point_moves_out_of_the_wall),
        cmocka_unit_test(a_question_hook_may_ask),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_ray_is_exact_across_the_largest_map),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_shadow_falls_on_the_highest_thing_below),
        cmocka_unit_test(a_long_ray_is_exact_on_a_ramp),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
