/* Worlds, types, handles, per-mob data and pm_find_mobs. */
#include "../support/fixture.h"

#include <string.h>

TEST(zero_in_a_definition_takes_the_default) {
    int32_t user = 0;
    pm_world *world =
        pm_world_create(&(pm_world_def){.width = 2, .height = 3, .user = &user}, NULL);
    const pm_world_def *def = pm_get_world_def(world);
    assert_true(def->levels == 1 && def->tile_width == 32 && def->tile_height == 32);
    assert_ptr_equal(pm_world_user(world), &user);
    assert_ok(pm_last_error(world)->status);
    const pm_atom floor = pm_get_turf(world, (pm_tile){.x = 1, .y = 2});
    assert_true(floor.kind == PM_ATOM_TURF && floor.turf.id == 0 && floor.tile.y == 2);
    assert_int_equal(pm_get_turf(world, (pm_tile){.x = 2}).kind, PM_ATOM_EDGE);
    assert_int_equal(pm_get_turf_def(world, floor.turf)->groups, PM_GROUP_TURF);
    const pm_mob_def *mob = pm_get_mob_def(world, pm_add_mob_type(world, &(pm_mob_def){0}));
    assert_true(mob->pwidth == 32 && mob->pheight == 32 && mob->groups == PM_GROUP_MOB);
    assert_ok(pm_world_destroy(world));
}

TEST(a_definition_is_copied_and_never_moves) {
    pm_world *world = open_map(".");
    char name[] = "ogre";
    const pm_mob_type ogre = pm_add_mob_type(world, &(pm_mob_def){.name = name});
    const pm_turf_type lair = pm_add_turf_type(world, &(pm_turf_def){.name = name});
    const pm_mob_def *mob_def = pm_get_mob_def(world, ogre);
    const pm_turf_def *turf_def = pm_get_turf_def(world, lair);
    name[0] = 'X';
    for (int32_t i = 0; i < 500; i++) {
        spawn_new(world, box_def(1, 1), 0, 0);
        put_turf(world, (pm_turf_def){0}, 0, 0);
    }
    assert_ptr_equal(pm_get_mob_def(world, ogre), mob_def);
    assert_ptr_equal(pm_get_turf_def(world, lair), turf_def);
    assert_string_equal(mob_def->name, "ogre");
    assert_string_equal(turf_def->name, "ogre");
    close_world(world);
}

TEST(spawn_takes_the_lowest_free_slot) {
    pm_world *world = open_map(".");
    const pm_mob_type type = pm_add_mob_type(world, &(pm_mob_def){0});
    static pm_mob mobs[5001];
    for (uint32_t slot = 1; slot < COUNT_OF(mobs); slot++) {
        mobs[slot] = pm_spawn(world, type, pm_at(0, 0));
        assert_int_equal(mobs[slot].slot, slot);
    }
    const uint32_t freed[] = {4097, 1, 5000, 64, 63}, taken[] = {1, 63, 64, 4097, 5000, 5001};
    for (size_t i = 0; i < COUNT_OF(freed); i++) assert_ok(pm_destroy(world, mobs[freed[i]]));
    assert_int_equal(pm_next(world, (pm_mob){0}).slot, 2);
    assert_true(pm_same(pm_next(world, mobs[63]), mobs[65]));
    assert_true(pm_same(pm_next(world, mobs[4999]), (pm_mob){0}));
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        assert_int_equal(pm_spawn(world, type, pm_at(0, 0)).slot, taken[i]);
    close_world(world);
}

TEST(a_stale_handle_never_names_another_mob) {
    pm_world *world = open_map(".");
    const pm_mob first = spawn_new(world, box_def(8, 8), 0, 0);
    const pm_mob_type type = pm_get_type(world, first);
    pm_mob mob = first;
    for (int32_t i = 0; i < 70000; i++) { /* past what a 16-bit generation could count */
        assert_ok(pm_destroy(world, mob));
        mob = pm_spawn(world, type, pm_at(0, 0));
        assert_int_equal(mob.slot, 1);
        assert_false(pm_alive(world, first) || pm_same(first, mob));
    }
    close_world(world);
}

TEST(a_reused_slot_keeps_nothing) {
    pm_world *world = open_field();
    const pm_mob old = spawn_new(world, pm_walker(), 100, 100);
    const pm_mob_type type = pm_get_type(world, old);
    assert_ok(pm_set_owner(world, old, spawn_new(world, box_def(1, 1), 0, 0)));
    assert_ok(pm_set_dense(world, old, false));
    assert_ok(pm_set_size(world, old, (pm_size){.pwidth = 3, .pheight = 3}));
    give_vel(world, old, 3.5F, 0);
    run_ticks(world, 1);
    assert_ok(pm_move(world, old, PM_NORTH));
    assert_ok(pm_destroy(world, old));
    const pm_mob mob = pm_spawn(world, type, pm_at(200, 200));
    assert_true(pm_is_dense(world, mob));
    assert_int_equal(pm_get_owner(world, mob).slot, 0);
    assert_int_equal(pm_get_box(world, mob).size.pwidth, 32);
    assert_int_equal(pm_get_facing(world, mob), PM_SOUTH);
    assert_int_equal(pm_get_state(world, mob), PM_STANDING);
    move_by(world, mob, 0.5F, 0);
    run_ticks(world, 1);
    assert_at(world, mob, 200, 200);
    close_world(world);
}

TEST(data_is_each_mobs_own_aligned_and_stays_put) {
    pm_world *world = open_map(".");
    char first_value[] = "ab";
    const pm_mob_type type =
        pm_add_mob_type(world, &(pm_mob_def){.data_size = 3, .data = first_value});
    first_value[0] = 'X';
    const pm_mob mob = pm_spawn(world, type, pm_at(0, 0));
    char *kept = pm_data(world, mob);
    kept[1] = 'z';
    for (int32_t i = 0; i < 3000; i++) {
        char *data = pm_data(world, pm_spawn(world, type, pm_at(0, 0)));
        assert_int_equal((uintptr_t)data % _Alignof(max_align_t), 0);
        assert_string_equal(data, "ab");
        memset(data, '!', 3);
    }
    assert_ptr_equal(pm_data(world, mob), kept);
    assert_string_equal(kept, "az");
    assert_null(pm_data(world, spawn_new(world, box_def(1, 1), 0, 0)));
    close_world(world);
}

TEST(data_with_no_first_value_is_zeros_even_when_reused) {
    static const uint8_t zeros[PM_MAX_DATA_SIZE];
    pm_world *world = open_map(".");
    const pm_mob_type type = pm_add_mob_type(world, &(pm_mob_def){.data_size = sizeof zeros});
    for (int32_t again = 0; again < 2; again++) {
        const pm_mob mob = pm_spawn(world, type, pm_at(0, 0));
        assert_memory_equal(pm_data(world, mob), zeros, sizeof zeros);
        memset(pm_data(world, mob), 1, sizeof zeros);
        assert_ok(pm_destroy(world, mob));
    }
    close_world(world);
}

TEST(find_mobs_counts_all_and_writes_the_first_by_slot) {
    pm_world *world = open_field();
    for (int32_t i = 0; i < 6; i++)
        spawn_new(world, (pm_mob_def){.dense = i < 2, .groups = PM_GROUP(i % 2)}, 500 - 100 * i, 0);
    pm_mob found[3] = {{0}};
    pm_box box = {pm_at(-50, -50), {.pwidth = 550, .pheight = 51}}; /* only touches mob 1 */
    assert_int_equal(pm_find_mobs(world, box, PM_ALL_GROUPS, found, 2), 5);
    assert_true(found[0].slot == 2 && found[1].slot == 3 && found[2].slot == 0);
    assert_int_equal(pm_find_mobs(world, box, PM_GROUP(0), found, 3), 2);
    assert_true(found[0].slot == 3 && found[1].slot == 5);
    box.size.pheight = 50;
    assert_int_equal(pm_find_mobs(world, box, PM_ALL_GROUPS, found, 3), 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_in_a_definition_takes_the_default),
        cmocka_unit_test(a_definition_is_copied_and_never_moves),
        cmocka_unit_test(spawn_takes_the_lowest_free_slot),
        cmocka_unit_test(a_stale_handle_never_names_another_mob),
        cmocka_unit_test(a_reused_slot_keeps_nothing),
        cmocka_unit_test(data_is_each_mobs_own_aligned_and_stays_put),
        cmocka_unit_test(data_with_no_first_value_is_zeros_even_when_reused),
        cmocka_unit_test(find_mobs_counts_all_and_writes_the_first_by_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
