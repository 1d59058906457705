/* Areas: defining, painting, bounds and hooks. */
#include "../support/triggers.h"

#include <stdio.h>
#include <string.h>

TEST(an_area_is_copied_and_found_by_name) {
    pm_world *world = open_map("..");
    char name[] = "cellar";
    const pm_area cellar = add_room(world, (pm_area_def){.name = name, .user = world});
    const pm_area_def *def = pm_get_area_def(world, cellar);
    name[0] = 'x';
    for (int32_t i = 0; i < 100; i++) add_room(world, room_def());
    assert_ptr_equal(pm_get_area_def(world, cellar), def);
    assert_string_equal(def->name, "cellar");
    assert_ptr_equal(def->user, world);
    assert_int_equal(pm_area_named(world, "cellar").id, cellar.id);
    assert_int_equal(pm_area_named(world, name).id, 0);
    close_world(world);
}

TEST(the_centre_enters_and_exits_once_for_the_whole_area) {
    pm_world *world = open_map("......");
    const pm_area hall = add_room(world, room_def()), yard = add_room(world, room_def());
    paint_row(world, hall, 1, 2);
    paint_row(world, yard, 3, 3);
    const pm_mob shot = spawn_new(world, shot_def(8), 27, 0);
    const pm_mob unsensed = spawn_new(world, box_def(8, 8), 40, 0);
    assert_int_equal(pm_area_of(world, shot).id, 0);
    assert_int_equal(pm_area_of(world, unsensed).id, hall.id);
    assert_log(world, "");
    move_by(world, shot, 1, 0);
    move_by(world, shot, 63, 0);
    assert_log(world, "1 enters a1;");
    move_by(world, shot, 1, 0);
    assert_log(world, "1 exits a1; 1 enters a2;");
    move_by(world, shot, -92, 0); /* only the end of a move counts */
    assert_log(world, "1 exits a2;");
    close_world(world);
}

TEST(painting_moves_the_mobs_on_it_between_areas) {
    pm_world *world = open_map("....");
    spawn_new(world, shot_def(8), 70, 0);
    spawn_new(world, shot_def(8), 0, 0);
    spawn_new(world, shot_def(8), 92, 0); /* it overlaps column 2, but its centre is in 3 */
    assert_int_equal(run_ticks(world, 3), 0);
    const pm_area hall = add_room(world, room_def());
    paint_row(world, hall, 2, 0);
    paint_row(world, hall, 0, 1);
    assert_log(world, "1 enters a1; 2 enters a1;");
    paint_row(world, add_room(world, room_def()), 0, 2);
    assert_log(world, "1 exits a1; 2 exits a1; 1 enters a2; 2 enters a2;");
    set_tile(world, fixture_of(world)->wall, 0, 0);
    paint_row(world, (pm_area){0}, 2, 3);
    assert_log(world, "1 exits a2;");
    close_world(world);
}

TEST(a_mob_that_set_off_before_the_area_existed_enters_on_time) {
    pm_world *world = open_field();
    give_vel(world, spawn_new(world, shot_def(8), 0, 0), 1, 0);
    run_ticks(world, 300);
    paint_row(world, add_room(world, room_def()), 10, 19);
    run_ticks(world, 15);
    assert_log(world, "");
    run_ticks(world, 1);
    assert_log(world, "1 enters a1;");
    run_ticks(world, 319);
    assert_log(world, "");
    run_ticks(world, 1);
    assert_log(world, "1 exits a1;");
    close_world(world);
}

TEST(one_visitors_hooks_go_from_the_ground_up) {
    pm_world *world = open_map("..");
    pm_turf_def mat = doormat_def();
    mat.stepped_on = log_on;
    mat.stepped_off = log_off;
    put_turf(world, mat, 1, 0);
    paint_row(world, add_room(world, room_def()), 1, 1);
    spawn_new(world, sensor_def(8, 8), 40, 0);
    spawn_new(world, plate_def(8), 40, 0);
    const pm_mob hero = spawn_new(world, hero_def(8), 40, 0);
    assert_log(world, "3 on t1,0; 3 on m2; 3 enters t1,0; 3 enters a1; 3 crosses m1;");
    assert_ok(pm_destroy(world, hero));
    assert_log(world, "3 off t1,0 #1; 3 off m2 #1; 3 exits t1,0; 3 exits a1; 3 uncrosses m1;");
    close_world(world);
}

static void assert_bounds(pm_world *world, pm_area area, pm_area_bounds want) {
    const pm_area_bounds bounds = pm_get_area_bounds(world, area);
    assert_memory_equal(&bounds.least, &want.least, sizeof want.least);
    assert_memory_equal(&bounds.greatest, &want.greatest, sizeof want.greatest);
    assert_int_equal(bounds.tiles, want.tiles);
}

TEST(bounds_grow_and_shrink_over_all_levels) {
    pm_world *world = open_world((pm_world_def){.width = 9, .height = 9, .levels = 3});
    const pm_area cave = add_room(world, room_def()), lake = add_room(world, room_def());
    assert_bounds(world, cave, (pm_area_bounds){.tiles = 0});
    assert_ok(pm_paint_area(world, (pm_tile){5, 2, 1}, (pm_tile){3, 6, 1}, cave));
    assert_ok(pm_paint_area(world, (pm_tile){4, 4, 1}, (pm_tile){4, 4, 1}, cave));
    assert_bounds(world, cave, (pm_area_bounds){{3, 2, 1}, {5, 6, 1}, 15});
    assert_int_equal(pm_get_area(world, (pm_tile){4, 4, 1}).id, cave.id);
    assert_int_equal(pm_get_area(world, (pm_tile){4, 4, 0}).id, 0);
    assert_ok(pm_paint_area(world, (pm_tile){0, 5, 1}, (pm_tile){8, 8, 1}, lake));
    assert_ok(pm_paint_area(world, (pm_tile){8, 3, 2}, (pm_tile){8, 3, 2}, cave));
    assert_bounds(world, cave, (pm_area_bounds){{3, 2, 1}, {8, 4, 2}, 10});
    assert_ok(pm_paint_area(world, (pm_tile){0, 0, 1}, (pm_tile){8, 8, 1}, (pm_area){0}));
    assert_bounds(world, cave, (pm_area_bounds){{8, 3, 2}, {8, 3, 2}, 1});
    assert_bounds(world, lake, (pm_area_bounds){.tiles = 0});
    close_world(world);
}

TEST(bad_definitions_are_refused) {
    pm_world *world = open_map("..");
    add_room(world, (pm_area_def){.name = "hall"});
    char long_name[PM_MAX_NAME + 2] = "";
    memset(long_name, 'a', PM_MAX_NAME + 1);
    const pm_area_def twin = {.name = "hall"}, wordy = {.name = long_name};
    assert_fails(world, made_status(world, pm_add_area(world, NULL).id), PM_ERR_ARGUMENT, "def");
    assert_fails(world, made_status(world, pm_add_area(world, &twin).id), PM_ERR_ARGUMENT, "hall");
    assert_fails(world, made_status(world, pm_add_area(world, &wordy).id), PM_ERR_RANGE, "255");
    for (int32_t i = 1; i < PM_MAX_TYPES; i++) add_room(world, room_def());
    const pm_area_def plain = room_def();
    assert_fails(world, made_status(world, pm_add_area(world, &plain).id), PM_ERR_RANGE, "65535");
    paint_row(world, (pm_area){PM_MAX_TYPES}, 0, 0);
    assert_int_equal(pm_get_area(world, (pm_tile){0}).id, PM_MAX_TYPES);
    close_world(world);
}

TEST(bad_paint_is_refused_and_bad_questions_get_zeros) {
    pm_world *world = open_world((pm_world_def){.width = 2, .height = 2, .levels = 2});
    const pm_area hall = add_room(world, room_def()), unknown = {2};
    const pm_tile origin = {0}, outside = {.x = 2}, upstairs = {.level = 1};
    assert_fails(world, pm_paint_area(world, origin, origin, unknown), PM_ERR_ARGUMENT, "area");
    assert_fails(world, pm_paint_area(world, outside, origin, hall), PM_ERR_RANGE, "corner");
    assert_fails(world, pm_paint_area(world, origin, outside, hall), PM_ERR_RANGE, "opposite");
    assert_fails(world, pm_paint_area(world, origin, upstairs, hall), PM_ERR_ARGUMENT, "level");
    assert_bounds(world, hall, (pm_area_bounds){.tiles = 0});
    assert_ok(pm_paint_area(world, origin, (pm_tile){1, 1, 0}, hall));
    assert_int_equal(pm_paint_area(NULL, origin, origin, hall), PM_ERR_ARGUMENT);
    assert_int_equal(pm_add_area(NULL, &(pm_area_def){0}).id, 0);
    assert_int_equal(pm_get_area(world, outside).id | pm_get_area(NULL, origin).id, 0);
    assert_int_equal(pm_area_of(world, (pm_mob){9, 1}).id | pm_area_of(NULL, (pm_mob){0}).id, 0);
    assert_int_equal(pm_area_named(world, NULL).id | pm_area_named(NULL, "hall").id, 0);
    assert_null(pm_get_area_def(world, unknown));
    assert_null(pm_get_area_def(world, (pm_area){0}));
    assert_null(pm_get_area_def(NULL, hall));
    assert_bounds(world, unknown, (pm_area_bounds){.tiles = 0});
    assert_bounds(NULL, hall, (pm_area_bounds){.tiles = 0});
    close_world(world);
}

static pm_status painting_step(pm_world *world, int32_t step) {
    enum { CROWD = 40 };
    const pm_mob_def hero = hero_def(8);
    if (step == 0) return made_status(world, pm_add_mob_type(world, &hero).id);
    if (step <= CROWD)
        return made_status(world, pm_spawn(world, (pm_mob_type){1}, pm_at(step * 9, step)).slot);
    const int32_t round = (step - CROWD - 1) / 2;
    pm_area_def def = room_def();
    def.name = (char[]){(char)('a' + round), '\0'};
    if (step % 2) return made_status(world, pm_add_area(world, &def).id);
    return pm_paint_area(world, (pm_tile){.x = round}, (pm_tile){15, 1, 0},
                         pm_area_named(world, def.name));
}

TEST(each_allocation_may_fail) {
    refuse_each_allocation(painting_step, 61);
}

TEST(each_of_very_many_areas_is_found_by_its_name_which_no_other_may_take) {
    enum { AREAS = 50000 };
    pm_world *world = open_map(".");
    char name[32];
    for (uint32_t id = 1; id <= AREAS; id++) {
        (void)snprintf(name, sizeof name, "room %u", (unsigned)id);
        assert_int_equal(pm_area_named(world, name).id, 0);
        assert_int_equal(pm_add_area(world, &(pm_area_def){.name = name}).id, id);
    }
    for (uint32_t id = 1; id <= AREAS; id++) {
        (void)snprintf(name, sizeof name, "room %u", (unsigned)id);
        assert_int_equal(pm_add_area(world, &(pm_area_def){.name = name}).id, 0);
        assert_fails(world, pm_last_error(world)->status, PM_ERR_ARGUMENT, name);
        assert_int_equal(pm_area_named(world, name).id, id);
    }
    assert_int_equal(pm_mob_type_named(world, name).id, 0);
    assert_int_equal(pm_add_area(world, &(pm_area_def){.name = "room"}).id, AREAS + 1);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_is_copied_and_found_by_name),
        cmocka_unit_test(the_centre_enters_and_exits_once_for_the_whole_area),
        cmocka_unit_test(painting_moves_the_mobs_on_it_between_areas),
        cmocka_unit_test(a_mob_that_set_off_before_the_area_existed_enters_on_time),
        cmocka_unit_test(one_visitors_hooks_go_from_the_ground_up),
        cmocka_unit_test(bounds_grow_and_shrink_over_all_levels),
        cmocka_unit_test(bad_definitions_are_refused),
        cmocka_unit_test(bad_paint_is_refused_and_bad_questions_get_zeros),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(each_of_very_many_areas_is_found_by_its_name_which_no_other_may_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
