/* pm_pixel_move where no mob is dense, against the same calls by the whole rule. */
#include "../support/twins.h"

enum { RESPONSES = PM_KEEP + 1, TYPES = RESPONSES + 2, CRATE = TYPES + 1, ASKER, SHOT };

static void open_meadow(twin *play) {
    const int32_t side = open_tiles(play, 16);
    if (play->is_slow) forbid_avx2(play->world);
    for (int32_t i = 0; i < TYPES; i++) {
        pm_mob_def def = {.response = (pm_response)(i % RESPONSES)};
        def.pwidth = roll(play, 1, roll(play, 0, 5) ? side : 5 * side);
        def.pheight = roll(play, 1, side);
        if (i == RESPONSES) def.bump = trace_bump;
        if (i == RESPONSES + 1) def.ignores = PM_GROUP(0);
        add_twin_type(play, def);
    }
    add_twin_type(play, (pm_mob_def){.dense = true, .pwidth = 3 * side, .pheight = 3 * side});
    pm_add_mob_type(play->world, &(pm_mob_def){.can_bump = blocks_going_east});
    const pm_mob_def shot = pm_projectile();
    assert_int_equal(pm_add_mob_type(play->world, &shot).id, SHOT);

    pm_turf_def other = {.dense = true, .groups = PM_GROUP(0)};
    if (play->seed % 7 == 1) other.bumped = trace_bumped;
    if (play->seed % 7 == 2) other = (pm_turf_def){.no_entry = PM_EAST};
    const pm_turf_type type = pm_add_turf_type(play->world, &other);
    for (int32_t i = 2; i < 14; i += 2)
        assert_ok(pm_set_turf(play->world, (pm_tile){i, i, 0}, type));
    for (int i = 0; i < 60; i++) spawn_anywhere(play, (pm_mob_type){(uint32_t)i % TYPES + 1});
    spawn_anywhere(play, (pm_mob_type){ASKER});
}

static void move_each(twin *play) {
    pm_launch(play->world, roll_mob(play), &(pm_launch_def){.type = {SHOT}});
    for (pm_mob mob = {0}; (mob = pm_next(play->world, mob)).slot;) {
        if (!roll(play, 0, 9)) pm_set_vel(play->world, mob, roll_vel(play, 1));
        const pm_vec move = roll_vel(play, roll(play, 0, 7) ? 7 : 40);
        const pm_move_result result = pm_pixel_move(play->world, mob, move);
        assert_ok(result.status);
        add_to_trace(&play->trace, result.blocked);
        add_to_trace(&play->trace, result.moved);
    }
}

TEST(every_response_size_and_length_of_move) {
    assert_true(play_twins((twin_game){open_meadow, move_each, .seeds = 42, .ticks = 60}) > 1000);
}

static void move_between_changes(twin *play) {
    move_each(play);
    if (roll(play, 0, 1)) {
        const pm_mob crate = spawn_anywhere(play, (pm_mob_type){CRATE});
        move_each(play);
        assert_ok(pm_destroy(play->world, crate));
    } else {
        const pm_mob mob = roll_mob(play);
        assert_ok(pm_set_interpolation(play->world, true));
        move_each(play);
        assert_ok(pm_tick(play->world));
        add_to_trace(&play->trace, (int64_t)pm_get_draw_pos(play->world, mob, 0).x);
        assert_ok(pm_set_interpolation(play->world, false));
    }
    spawn_anywhere(play, (pm_mob_type){1});
}

TEST(a_dense_mob_or_interpolation_counts_from_the_next_call) {
    const twin_game game = {open_meadow, move_between_changes, .seeds = 12, .ticks = 30};
    assert_true(play_twins(game) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_response_size_and_length_of_move),
        cmocka_unit_test(a_dense_mob_or_interpolation_counts_from_the_next_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
