/* Rafts in every build; platforms, lifts and stacks where there is height. */
#include "../support/terrain.h"

static pm_mob_def raft_def(void) {
    return (pm_mob_def){.pwidth = 32, .pheight = 32, .floor = true, .bump = log_bump};
}

SCENE(a_raft_carries_what_overlaps_it_and_tracks_contacts, "..../....") {
    const pm_mob rider = spawn_new(world, visitor_def(8), 31, 4);
    const pm_mob raft = spawn_new(world, raft_def(), 0, 0);
    const pm_mob beside = spawn_new(world, visitor_def(8), 4, 32);
    const pm_mob bullet = spawn_new(world, box_def(2, 2), 4, 4);
    move_by(world, raft, 60, 0);
    assert_at(world, rider, 91, 4);
    assert_at(world, beside, 4, 32);
    assert_at(world, bullet, 4, 4);
}

SCENE(a_ride_is_one_contact_and_adds_to_the_riders_own_move, "..../....") {
    pm_mob_def def = raft_def();
    def.stepped_on = log_on;
    def.stepped_off = log_off;
    const pm_mob early = spawn_new(world, visitor_def(8), 0, 0);
    const pm_mob raft = spawn_new(world, def, 0, 0);
    const pm_mob late = spawn_new(world, visitor_def(8), 0, 16);
    assert_log(world, "1 on m2; 3 on m2;");
    give_vel(world, raft, 2.5f, 1);
    give_vel(world, early, 1, 0);
    give_vel(world, late, 1, 0);
    run_ticks(world, 20);
    assert_at(world, early, 70, 20);
    assert_at(world, late, 70, 36);
    assert_vel(world, late, 1, 0);
    assert_log(world, "");
}

SCENE(two_rafts_carry_a_rider_once_in_a_tick, ".....") {
    const pm_mob left = spawn_new(world, raft_def(), 0, 0);
    const pm_mob rider = spawn_new(world, visitor_def(16), 24, 0);
    const pm_mob right = spawn_new(world, raft_def(), 32, 0);
    give_vel(world, left, 3, 0);
    give_vel(world, right, 3, 0);
    run_ticks(world, 10);
    assert_at(world, rider, 54, 0);
}

SCENE(a_wall_scrapes_a_rider_off_with_no_bump, ".#../....") {
    pm_mob_def def = visitor_def(8);
    def.bump = log_bump;
    const pm_mob rider = spawn_new(world, def, 10, 28);
    const pm_mob raft = spawn_new(world, raft_def(), 0, 32);
    move_by(world, raft, 80, 0);
    assert_at(world, raft, 80, 32);
    assert_at(world, rider, 24, 28);
    assert_log(world, "");
}

SCENE(riders_in_a_row_do_not_block_each_other, "....") {
    const pm_mob raft = spawn_new(world, raft_def(), 40, 0);
    const int32_t places[] = {48, 40, 64, 56};
    pm_mob riders[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++)
        riders[i] = spawn_new(world, visitor_def(8), places[i], 0);
    move_by(world, raft, 30, 0);
    move_by(world, raft, -50, 0);
    for (size_t i = 0; i < COUNT_OF(places); i++) assert_at(world, riders[i], places[i] - 20, 0);
}

SCENE(set_pos_carries_nothing, "...") {
    const pm_mob raft = spawn_new(world, raft_def(), 0, 0);
    const pm_mob rider = spawn_new(world, visitor_def(8), 10, 10);
    place_at(world, raft, 5, 0);
    assert_at(world, rider, 10, 10);
}

SCENE(a_carried_rider_does_not_push, "..../....") {
    pm_mob_def def = pusher_def(8);
    def.tracks_contacts = true;
    const pm_mob raft = spawn_new(world, raft_def(), 0, 0);
    const pm_mob rider = spawn_new(world, def, 20, 28);
    const pm_mob load = spawn_new(world, load_def(8), 40, 32);
    move_by(world, raft, 20, 0);
    assert_at(world, rider, 32, 28);
    assert_at(world, load, 40, 32);
}

#ifndef TWO_DIMENSIONAL
SCENE(a_stack_moves_as_one_whatever_its_slots, "..../....") {
    const pm_mob top = spawn_raised(world, cube_def(8), 8, 8, 32);
    const pm_mob low = spawn_raised(world, cube_def(12), 4, 4, 10);
    const pm_mob platform = spawn_raised(world, slab_def(32, 10), 0, 0, 0);
    const pm_mob middle = spawn_raised(world, cube_def(10), 6, 6, 22);
    const float climbs[] = {7, 40, -3, -44};
    int32_t z = 0;
    for (int32_t i = 1; i <= 4; i++) {
        give_vel(world, platform, 20, 5);
        pm_vec vel = pm_get_vel(world, platform);
        vel.z = climbs[i - 1];
        z += (int32_t)vel.z;
        assert_ok(pm_set_vel(world, platform, vel));
        run_ticks(world, 1);
        assert_xyz(world, low, 4 + 20 * i, 4 + 5 * i, z + 10);
        assert_xyz(world, middle, 6 + 20 * i, 6 + 5 * i, z + 22);
        assert_xyz(world, top, 8 + 20 * i, 8 + 5 * i, z + 32);
        assert_int_equal(pm_get_state(world, top), PM_STANDING);
    }
    assert_log(world, "");
}

SCENE(a_mob_with_no_gravity_or_contacts_is_no_rider, "..") {
    const pm_mob platform = spawn_new(world, slab_def(32, 10), 0, 0);
    const pm_mob shelf = spawn_raised(world, slab_def(8, 8), 16, 0, 10);
    move_by(world, platform, 10, 0);
    move_up(world, platform, 5);
    assert_xyz(world, shelf, 16, 0, 10);
    assert_log(world, "1 U m2;");
}

SCENE(a_rising_lift_picks_up_what_it_meets, ".") {
    const pm_mob lift = spawn_new(world, slab_def(32, 4), 0, 0);
    const pm_mob near = spawn_raised(world, cube_def(8), 0, 0, 10);
    const pm_mob far = spawn_raised(world, cube_def(8), 0, 0, 40);
    move_up(world, lift, 100);
    assert_xyz(world, near, 0, 0, 104);
    assert_xyz(world, far, 0, 0, 112);
    assert_log(world, "");
}

SCENE(a_rider_under_a_ceiling_stops_the_lift_and_its_other_riders, ".") {
    const pm_mob lift = spawn_new(world, slab_def(32, 4), 0, 0);
    const pm_mob clear = spawn_raised(world, cube_def(8), 20, 20, 4);
    const pm_mob pressed = spawn_raised(world, cube_def(8), 0, 0, 4);
    spawn_raised(world, slab_def(8, 4), 0, 0, 30);
    assert_int_equal(move_up(world, lift, 50).blocked, PM_UP);
    assert_xyz(world, lift, 0, 0, 18);
    assert_xyz(world, pressed, 0, 0, 22);
    assert_xyz(world, clear, 20, 20, 22);
    assert_log(world, "1 U m3;");
}

SCENE(a_sinking_lift_leaves_a_rider_on_a_ledge, "..") {
    put_column(world, 20, 1, 0);
    const pm_mob lift = spawn_raised(world, slab_def(32, 4), 0, 0, 30);
    const pm_mob rider = spawn_raised(world, cube_def(8), 28, 0, 34);
    move_up(world, lift, -30);
    assert_xyz(world, lift, 0, 0, 0);
    assert_xyz(world, rider, 28, 0, 20);
    assert_log(world, "");
}

SCENE(two_lifts_under_one_rider_raise_it_by_the_faster, "..") {
    const pm_mob slow = spawn_new(world, slab_def(32, 4), 0, 0);
    const pm_mob fast = spawn_new(world, slab_def(32, 4), 32, 0);
    const pm_mob rider = spawn_raised(world, cube_def(8), 28, 0, 4);
    assert_ok(pm_set_vel(world, slow, (pm_vec){.z = 2}));
    assert_ok(pm_set_vel(world, fast, (pm_vec){.z = 5}));
    run_ticks(world, 3);
    assert_xyz(world, rider, 28, 0, 19);
    assert_log(world, "");
}

SCENE(a_platform_takes_its_rider_up_and_down_a_ramp, "...") {
    put_slope(world, 0, 48, PM_EAST, 1, 0);
    const pm_mob cart = spawn_new(world, cube_def(16), 0, 0);
    const pm_mob rider = spawn_raised(world, cube_def(8), 4, 4, 16);
    move_by(world, cart, 40, 0);
    assert_xyz(world, rider, 44, 4, 52);
    move_by(world, cart, -40, 0);
    assert_xyz(world, rider, 4, 4, 16);
    assert_log(world, "");
}

SCENE(a_raft_leaves_what_is_above_it, "...") {
    const pm_mob raft = spawn_new(world, raft_def(), 0, 0);
    const pm_mob jumper = spawn_raised(world, cube_def(8), 20, 0, 1);
    move_by(world, raft, 10, 0);
    assert_xyz(world, jumper, 20, 0, 1);
}

SCENE(a_stack_past_the_limit_blocks_the_lift, ".") {
    const pm_mob lift = spawn_new(world, slab_def(8, 2), 0, 0);
    for (int32_t i = 1; i < 64; i++) spawn_raised(world, cube_def(2), 0, 0, 2 * i);
    assert_int_equal(move_up(world, lift, 2).blocked, 0);
    for (int32_t i = 65; i < 70; i++) spawn_raised(world, cube_def(2), 0, 0, 2 * i);
    assert_int_equal(move_up(world, lift, 2).blocked, PM_UP);
    assert_xyz(world, lift, 0, 0, 2);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_raft_carries_what_overlaps_it_and_tracks_contacts),
        cmocka_unit_test(a_ride_is_one_contact_and_adds_to_the_riders_own_move),
        cmocka_unit_test(two_rafts_carry_a_rider_once_in_a_tick),
        cmocka_unit_test(a_wall_scrapes_a_rider_off_with_no_bump),
        cmocka_unit_test(riders_in_a_row_do_not_block_each_other),
        cmocka_unit_test(set_pos_carries_nothing),
        cmocka_unit_test(a_carried_rider_does_not_push),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_stack_moves_as_one_whatever_its_slots),
        cmocka_unit_test(a_mob_with_no_gravity_or_contacts_is_no_rider),
        cmocka_unit_test(a_rising_lift_picks_up_what_it_meets),
        cmocka_unit_test(a_rider_under_a_ceiling_stops_the_lift_and_its_other_riders),
        cmocka_unit_test(a_sinking_lift_leaves_a_rider_on_a_ledge),
        cmocka_unit_test(two_lifts_under_one_rider_raise_it_by_the_faster),
        cmocka_unit_test(a_platform_takes_its_rider_up_and_down_a_ramp),
        cmocka_unit_test(a_raft_leaves_what_is_above_it),
        cmocka_unit_test(a_stack_past_the_limit_blocks_the_lift),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
