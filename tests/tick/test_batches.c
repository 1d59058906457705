/* Plain mobs, whose turns the tick takes eight at a time, against the same turns taken singly. */
#include "../support/twins.h"

enum { RESPONSES = PM_KEEP + 1, BATCH = 8 };

/* A type for each response, of which a few are several tiles wide. */
static void add_plain_types(twin *play, int32_t side, pm_mob_def def) {
    for (int32_t response = 0; response < RESPONSES; response++) {
        const int32_t most = roll(play, 0, 5) ? side : 5 * side;
        def.pwidth = roll(play, 1, most);
        def.pheight = roll(play, 1, most);
        def.response = (pm_response)response;
        add_twin_type(play, def);
    }
}

static void set_going(twin *play, pm_mob mob) {
    const int32_t side = pm_get_world_def(play->world)->tile_width;
    pm_set_vel(play->world, mob, roll_vel(play, roll(play, 0, 7) ? side / 4 : 3 * side));
}

/* Of the types up to that one. Some stay idle. */
static void spawn_mobs(twin *play, int32_t count, int32_t last_type) {
    for (; count > 0; count--) {
        const pm_mob mob = spawn_anywhere(play, (pm_mob_type){(uint32_t)roll(play, 1, last_type)});
        if (roll(play, 0, 9)) set_going(play, mob);
    }
}

static void stir(twin *play) {
    for (int i = 0; i < 6; i++) set_going(play, roll_mob(play));
}

/* ---- With no dense mob ---- */

static void open_ghosts(twin *play) {
    add_plain_types(play, open_tiles(play, 20), (pm_mob_def){0});
    spawn_mobs(play, 150, RESPONSES);
}

TEST(mobs_that_meet_only_walls_and_the_edge) {
    play_twins((twin_game){open_ghosts, stir, .seeds = 30, .ticks = 60});
}

/* Where a mob is when another's turn comes tells whether it has had its own. */
static void look_at_neighbours(pm_world *world, const pm_mob_event *event) {
    twin *play = pm_world_user(world);
    const pm_mob before = pm_next(world, (pm_mob){.slot = event->self.slot / 2});
    add_to_trace(&play->trace, pm_get_pos(world, before).x);
    add_to_trace(&play->trace, pm_get_pos(world, pm_next(world, event->self)).x);
}

static void open_mixture(twin *play) {
    add_plain_types(play, open_tiles(play, 20), (pm_mob_def){0});
    add_twin_type(play, (pm_mob_def){.decel = 0.25f});
    add_twin_type(play, (pm_mob_def){.action = look_at_neighbours});
    add_twin_type(play, (pm_mob_def){.bump = trace_bump, .response = PM_BOUNCE});
    for (int i = 0; i < 10; i++) {
        spawn_mobs(play, roll(play, 0, 30), RESPONSES);
        spawn_mobs(play, 3, RESPONSES + 3);
    }
    const pm_turf_def ledge = {.no_entry = PM_EAST, .groups = PM_GROUP(0)};
    if (roll(play, 0, 3)) return;
    assert_ok(pm_set_turf(play->world, (pm_tile){9, 9, 0}, pm_add_turf_type(play->world, &ledge)));
}

TEST(idle_and_staged_mobs_among_them_keep_their_place_in_the_order) {
    assert_true(play_twins((twin_game){open_mixture, stir, .seeds = 30, .ticks = 60}) > 100);
}

static void open_multitude(twin *play) {
    add_plain_types(play, open_tiles(play, 200), (pm_mob_def){0});
    spawn_mobs(play, 17000, RESPONSES);
}

TEST(more_mobs_than_the_cache_holds) {
    play_twins((twin_game){open_multitude, stir, .seeds = 1, .ticks = 5});
}

/* ---- Among dense mobs ---- */

static void open_crowd(twin *play) {
    const int32_t side = open_tiles(play, 30);
    add_plain_types(play, side, (pm_mob_def){.dense = true, .bump = trace_bump});
    add_plain_types(play, side, (pm_mob_def){.dense = roll(play, 0, 1)});
    add_twin_type(play, (pm_mob_def){.action = look_at_neighbours});
    assert_ok(pm_set_interpolation(play->world, play->seed % 4 == 0));
    spawn_mobs(play, 80, 2 * RESPONSES);
    spawn_mobs(play, 30, 2 * RESPONSES + 1);
}

TEST(dense_crowds_of_mixed_sizes_with_and_without_interpolation) {
    assert_true(play_twins((twin_game){open_crowd, stir, .seeds = 30, .ticks = 50}) > 1000);
}

static void open_heap(twin *play) {
    open_tiles(play, 12);
    add_plain_types(play, 3, (pm_mob_def){.dense = true, .bump = trace_bump});
    spawn_mobs(play, 30, RESPONSES);
    play->from = pm_at(40, 40), play->to = pm_at(46, 46);
    spawn_mobs(play, 70, RESPONSES);
}

TEST(more_mobs_in_one_place_than_a_cell_has_lanes) {
    assert_true(play_twins((twin_game){open_heap, stir, .seeds = 18, .ticks = 40}) > 1000);
}

static void meddle_with_a_later_mob(pm_world *world, const pm_bump_event *event) {
    twin *play = pm_world_user(world);
    trace_bump(world, event);
    const uint32_t after = event->self.slot + (uint32_t)roll(play, 0, BATCH / 2);
    const pm_mob later = pm_next(world, (pm_mob){.slot = after});
    switch (roll(play, 0, 7)) {
    case 0:
        set_going(play, later);
        break;
    case 1:
        pm_set_pos(world, later, roll_place(play));
        break;
    case 2:
        pm_set_dense(world, later, !pm_is_dense(world, later));
        break;
    case 3:
        if (!pm_destroy(world, roll(play, 0, 1) ? later : event->self))
            spawn_mobs(play, 1, RESPONSES);
        break;
    case 4:
        scatter_walls(play, 1);
        break;
    case 5:
        if (pm_get_stats(world).mobs > 60) pm_destroy(world, later);
        break;
    default:
        break;
    }
}

static void open_meddlers(twin *play) {
    add_plain_types(play, open_tiles(play, 24),
                    (pm_mob_def){.dense = true, .bump = meddle_with_a_later_mob});
    spawn_mobs(play, 90, RESPONSES);
}

TEST(hooks_edit_later_mobs_of_the_same_eight) {
    assert_true(play_twins((twin_game){open_meddlers, stir, .seeds = 30, .ticks = 40}) > 1000);
}

static void count_waking(pm_world *world, const pm_mob_event *event) {
    twin *play = pm_world_user(world);
    play->bumps += pm_get_stats(world).tick > 1;
    add_to_trace(&play->trace, event->self.slot);
    look_at_neighbours(world, event);
}

static void open_dormitory(twin *play) {
    add_plain_types(play, open_tiles(play, 20), (pm_mob_def){0});
    const pm_mob_def sleeper = {.dense = true, .action = count_waking, .sleep_range = 10};
    const pm_mob_type type = pm_add_mob_type(play->world, &sleeper);
    for (int i = 0; i < 20; i++) {
        spawn_mobs(play, 5, RESPONSES);
        spawn_anywhere(play, type);
    }
}

static void stir_the_waking(twin *play) {
    const pm_mob mob = roll_mob(play);
    if (!pm_is_dense(play->world, mob)) set_going(play, mob);
}

TEST(a_sleeper_that_is_bumped_has_its_turn_in_order) {
    const twin_game game = {open_dormitory, stir_the_waking, .seeds = 18, .ticks = 50};
    assert_true(play_twins(game) > 100);
}

/* ---- Shots ---- */

enum { FIRST_SHOT = RESPONSES + 1, BLANK = FIRST_SHOT + RESPONSES };

static void open_range(twin *play) {
    const int32_t side = open_tiles(play, 24);
    add_plain_types(play, side, (pm_mob_def){.dense = true});
    add_plain_types(play, 3, (pm_mob_def){.dense = play->seed % 4 == 0, .bump = trace_bump});
    pm_add_mob_type(play->world, &(pm_mob_def){.pwidth = 1, .pheight = 1});
    spawn_mobs(play, 30, RESPONSES);
}

/* A type with a movement hook cannot be launched, so each shot gets its real one afterwards. */
static void fire(twin *play, pm_mob launcher) {
    pm_launch_def def = {.type = {BLANK}, .vel = roll_vel(play, 5)};
    def.lifetime = (uint32_t)roll(play, 1, 30);
    def.lingers = roll(play, 0, 7) == 0;
    if (!roll(play, 0, 7)) def.target = roll_mob(play), def.turn_rate = 10;
    const pm_mob shot = pm_launch(play->world, launcher, &def);
    const pm_mob_type type = {(uint32_t)roll(play, FIRST_SHOT, BLANK - 1)};
    if (pm_set_type(play->world, shot, type)) pm_destroy(play->world, shot);
}

/* The heir takes its slot, and stands where the shots are. */
static void replace_by_heir(twin *play, pm_mob mob) {
    const pm_mob_type type = pm_get_type(play->world, mob);
    pm_pos pos = pm_get_pos(play->world, mob);
    pos.x = greatest(pos.x - roll(play, 0, 12), 0);
    assert_ok(pm_destroy(play->world, mob));
    assert_true(pm_spawn(play->world, type, pos).slot);
}

static void fire_volleys(twin *play) {
    for (int volley = 0; volley < 2; volley++) {
        const pm_mob launcher = pm_next(play->world, (pm_mob){.slot = (uint32_t)roll(play, 0, 29)});
        for (int i = 0; i < 4; i++) fire(play, launcher);
        if (!roll(play, 0, 2)) replace_by_heir(play, launcher);
    }
}

TEST(shots_pass_their_owner_but_not_the_next_mob_in_its_slot) {
    assert_true(play_twins((twin_game){open_range, fire_volleys, .seeds = 30, .ticks = 50}) > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mobs_that_meet_only_walls_and_the_edge),
        cmocka_unit_test(idle_and_staged_mobs_among_them_keep_their_place_in_the_order),
        cmocka_unit_test(more_mobs_than_the_cache_holds),
        cmocka_unit_test(dense_crowds_of_mixed_sizes_with_and_without_interpolation),
        cmocka_unit_test(more_mobs_in_one_place_than_a_cell_has_lanes),
        cmocka_unit_test(hooks_edit_later_mobs_of_the_same_eight),
        cmocka_unit_test(a_sleeper_that_is_bumped_has_its_turn_in_order),
        cmocka_unit_test(shots_pass_their_owner_but_not_the_next_mob_in_its_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
