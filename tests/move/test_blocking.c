/* What blocks a mob, and what it passes through. */
#include "../support/fixture.h"

/* Where a mob ends after trying to cross the map from the west. */
static int32_t reach(pm_world *world, pm_mob mob) {
    place_at(world, mob, 0, 0);
    move_by(world, mob, 1000, 0);
    return pm_get_pos(world, mob).x;
}

TEST(dense_says_only_that_a_mob_blocks_others) {
    pm_world *world = open_map("....");
    const pm_mob bullet = spawn_new(world, box_def(8, 8), 0, 0);
    const pm_mob crate = spawn_new(world, crate_def(8), 64, 0);
    assert_int_equal(reach(world, bullet), 56);
    assert_int_equal(reach(world, crate), 120);
    assert_ok(pm_set_dense(world, bullet, true));
    assert_true(pm_is_dense(world, bullet));
    assert_int_equal(reach(world, crate), 48);
    assert_ok(pm_set_dense(world, bullet, false));
    assert_int_equal(reach(world, crate), 120);
    close_world(world);
}

TEST(a_mob_passes_through_its_owner_but_not_the_reverse) {
    pm_world *world = open_map("....");
    const pm_mob shell = spawn_new(world, crate_def(8), 0, 0);
    const pm_mob gun = spawn_new(world, crate_def(8), 64, 0);
    assert_ok(pm_set_owner(world, shell, gun));
    assert_int_equal(reach(world, shell), 120);
    assert_int_equal(reach(world, gun), 112);
    assert_ok(pm_set_owner(world, shell, (pm_mob){0}));
    assert_int_equal(reach(world, shell), 104);
    close_world(world);
}

TEST(the_heir_to_an_owners_slot_blocks) {
    pm_world *world = open_map("....");
    const pm_mob shell = spawn_new(world, box_def(8, 8), 0, 0);
    const pm_mob gun = spawn_new(world, crate_def(8), 64, 0);
    assert_ok(pm_set_owner(world, shell, gun));
    assert_ok(pm_destroy(world, gun));
    assert_int_equal(spawn_new(world, crate_def(8), 64, 0).slot, gun.slot);
    assert_true(pm_same(pm_get_owner(world, shell), gun));
    assert_int_equal(reach(world, shell), 56);
    close_world(world);
}

TEST(one_ignored_group_is_enough_to_pass) {
    static const struct {
        uint32_t ignores;
        int32_t x;
    } cases[] = {{0, 24},
                 {PM_GROUP_TURF | PM_GROUP_MOB, 24},
                 {PM_GROUP(0), 56},
                 {PM_GROUP(29), 56},
                 {PM_GROUP(0) | PM_GROUP_MOB, 88},
                 {PM_GROUP(0) | PM_GROUP_MOB | PM_GROUP_TURF, 152},
                 {PM_ALL_GROUPS, 152}};
    pm_world *world = open_map("...#.");
    put_turf(world, (pm_turf_def){.dense = true, .groups = PM_GROUP(0) | PM_GROUP(29)}, 1, 0);
    spawn_new(world, crate_def(8), 64, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pm_mob_def def = box_def(8, 8);
        def.ignores = cases[i].ignores;
        assert_int_equal(reach(world, spawn_new(world, def, 0, 0)), cases[i].x);
    }
    close_world(world);
}

static bool blocks_only_westward(const pm_world *world, const pm_bump_event *event) {
    fixture *own = fixture_of(world);
    own->count++;
    if (event->other.kind == PM_ATOM_MOB) {
        assert_true(pm_same(event->other.mob, own->other));
    } else {
        assert_int_equal(event->other.kind, PM_ATOM_TURF);
        assert_int_equal(event->other.turf.id, own->wall.id);
    }
    return event->dir == PM_WEST;
}

TEST(can_bump_is_asked_only_about_what_would_block) {
    pm_world *world = open_map("o#o...");
    pm_mob_def def = visitor_def(8);
    def.can_bump = blocks_only_westward;
    def.ignores = PM_GROUP(3);
    const pm_mob mob = spawn_new(world, def, 0, 0);
    spawn_new(world, box_def(8, 8), 16, 0);
    spawn_new(world, (pm_mob_def){.dense = true, .groups = PM_GROUP(3)}, 64, 0);
    assert_ok(pm_set_owner(world, mob, spawn_new(world, crate_def(8), 100, 0)));
    fixture_of(world)->other = spawn_new(world, crate_def(8), 120, 0);
    assert_int_equal(reach(world, mob), 184);
    assert_true(fixture_of(world)->count >= 2);
    move_by(world, mob, -1000, 0);
    assert_at(world, mob, 128, 0);
    close_world(world);
}

TEST(each_tile_is_its_own_blocker) {
    pm_world *world = open_map("##.");
    assert_int_equal(reach(world, spawn_new(world, box_def(8, 8), 0, 0)), 24);
    assert_log(world, "1 E t1,0;");
    close_world(world);
}

TEST(levels_are_separate_maps) {
    pm_world *world = open_world((pm_world_def){.width = 4, .height = 1, .levels = 2});
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    spawn_new(world, crate_def(8), 40, 0);
    assert_ok(pm_set_turf(world, (pm_tile){.x = 3, .level = 1}, fixture_of(world)->wall));
    assert_int_equal(reach(world, mob), 32);
    assert_ok(pm_set_pos(world, mob, (pm_pos){.level = 1}));
    move_by(world, mob, 1000, 0);
    assert_at(world, mob, 88, 0);
    assert_int_equal(fixture_of(world)->last_bump.other.tile.level, 1);
    close_world(world);
}

TEST(tiles_need_not_be_square) {
    pm_world *world =
        open_world((pm_world_def){.width = 3, .height = 3, .tile_width = 7, .tile_height = 13});
    set_tile(world, fixture_of(world)->wall, 2, 0);
    set_tile(world, fixture_of(world)->wall, 1, 2);
    const pm_mob mob = spawn_new(world, box_def(0, 0), 0, 0);
    assert_int_equal(reach(world, mob), 7);
    move_by(world, mob, 0, 1000);
    assert_at(world, mob, 7, 13);
    close_world(world);
}

TEST(pm_blocked_answers_for_any_of_the_directions) {
    pm_world *world = open_map(".#/..");
    const pm_mob mob = spawn_new(world, box_def(8, 8), 24, 0);
    assert_true(pm_blocked(world, mob, PM_EAST));
    assert_true(pm_blocked(world, mob, PM_NORTH));
    assert_true(pm_blocked(world, mob, PM_SOUTHEAST));
    assert_false(pm_blocked(world, mob, PM_SOUTHWEST));
    assert_false(pm_blocked(world, mob, 0));
    assert_log(world, "");
    close_world(world);
}

TEST(a_resized_mob_blocks_with_its_new_box) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 900, 500);
    const pm_mob crate = spawn_new(world, crate_def(8), 0, 0);
    assert_ok(pm_set_size(world, crate, (pm_size){.pwidth = 700, .pheight = 501}));
    move_by(world, mob, -1000, 0);
    assert_at(world, mob, 700, 500);
    assert_ok(pm_set_size(world, crate, (pm_size){.pwidth = 700, .pheight = 500}));
    move_by(world, mob, -1000, 0);
    assert_at(world, mob, 0, 500);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_says_only_that_a_mob_blocks_others),
        cmocka_unit_test(a_mob_passes_through_its_owner_but_not_the_reverse),
        cmocka_unit_test(the_heir_to_an_owners_slot_blocks),
        cmocka_unit_test(one_ignored_group_is_enough_to_pass),
        cmocka_unit_test(can_bump_is_asked_only_about_what_would_block),
        cmocka_unit_test(each_tile_is_its_own_blocker),
        cmocka_unit_test(levels_are_separate_maps),
        cmocka_unit_test(tiles_need_not_be_square),
        cmocka_unit_test(pm_blocked_answers_for_any_of_the_directions),
        cmocka_unit_test(a_resized_mob_blocks_with_its_new_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
