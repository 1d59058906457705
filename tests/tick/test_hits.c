/* Shots that hit in a batch, against the same turns taken singly by the whole rule. */
#include "../support/twins.h"

enum { TARGET_TYPES = 4, SHOT_TYPES = 5, BLANK = TARGET_TYPES + SHOT_TYPES + 1, TARGETS = 60 };

/* The shot is where it stopped, for searches too. */
static void look_round(pm_world *world, const pm_bump_event *event) {
    twin *play = pm_world_user(world);
    const pm_box box = pm_get_box(world, event->self);
    trace_bump(world, event);
    add_to_trace(&play->trace, box.pos.x + box.pos.y);
    add_to_trace(&play->trace, pm_get_facing(world, event->self));
    add_to_trace(&play->trace, (int64_t)pm_find_mobs(world, box, PM_GROUP_MOB, NULL, 0));
}

static void meddle(pm_world *world, const pm_bump_event *event) {
    twin *play = pm_world_user(world);
    look_round(world, event);
    const int32_t choice = roll(play, 0, 5);
    if (choice == 0) pm_destroy(world, event->self);
    if (choice == 1) pm_set_pos(world, event->other.mob, roll_place(play));
    if (choice == 2) scatter_walls(play, 1);
    if (choice == 3 && event->other.kind == PM_ATOM_TURF)
        assert_ok(pm_set_turf(world, event->other.tile, (pm_turf_type){0}));
    if (choice == 4 && pm_destroy(world, event->other.mob) == PM_OK)
        spawn_anywhere(play, (pm_mob_type){1});
}

static void add_targets(twin *play, int32_t side) {
    for (int32_t i = 0; i < TARGET_TYPES; i++) {
        pm_mob_def def = {.dense = true, .response = PM_BOUNCE};
        def.pwidth = roll(play, 1, side), def.pheight = roll(play, 1, side);
        WITH_HEIGHT(def.pdepth = roll(play, 1, 20);)
        if (i == 1) def.groups = PM_GROUP(0);
        if (i == 2 && play->seed % 3 == 0) def.bumped = trace_bumped;
        WITH_HEIGHT(if (i == 3 && play->seed % 4 == 1) {
            def.ramp = def.pdepth;
            def.ramp_dir = PM_EAST;
        })
        add_twin_type(play, def);
    }
}

static void add_shots(twin *play, int32_t side) {
    for (int32_t i = 0; i < SHOT_TYPES; i++) {
        pm_mob_def def = {.response = PM_HALT,
                          .bump = i == 0   ? NULL
                                  : i == 1 ? meddle
                                           : look_round};
        def.pwidth = roll(play, 1, side), def.pheight = roll(play, 1, side / 2);
        WITH_HEIGHT(def.pdepth = roll(play, 1, 6);)
        if (i == 2) def.ignores = PM_GROUP(0);
        if (i < SHOT_TYPES - 1) {
            add_twin_type(play, def);
        } else {
            def.can_bump = blocks_going_east;
            def.movement = play->is_slow ? pm_default_movement : NULL;
            assert_true(pm_add_mob_type(play->world, &def).id);
        }
    }
    pm_mob_def blank = {.pwidth = 1, .pheight = 1};
    WITH_HEIGHT(blank.pdepth = 1;)
    assert_int_equal(pm_add_mob_type(play->world, &blank).id, BLANK);
}

static void add_odd_turfs(twin *play) {
    pm_turf_def defs[] = {{.dense = true, .groups = PM_GROUP(0)}, {.dense = true}};
    WITH_HEIGHT(defs[1] = (pm_turf_def){.pdepth = 5};)
    if (play->seed % 4 == 2) defs[1] = (pm_turf_def){.no_entry = PM_EAST};
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        const pm_turf_type type = pm_add_turf_type(play->world, &defs[i]);
        for (int count = 0; count < 20; count++) {
            const int32_t x = roll(play, 0, 19);
            assert_ok(pm_set_turf(play->world, (pm_tile){x, roll(play, 0, 19), 0}, type));
        }
    }
}

static pm_mob spawn_target(twin *play) {
    return spawn_anywhere(play, (pm_mob_type){(uint32_t)roll(play, 1, TARGET_TYPES)});
}

static void fill_range(twin *play, int32_t side) {
    add_targets(play, side);
    add_shots(play, side);
    for (int i = 0; i < TARGETS; i++) spawn_target(play);
}

static void open_range(twin *play) {
    const int32_t side = open_tiles(play, 20);
    add_odd_turfs(play);
    fill_range(play, side);
}

/* A type with a movement hook cannot be launched, so each shot gets its real one afterwards. */
static void fire(twin *play) {
    const int32_t side = pm_get_world_def(play->world)->tile_width, speeds[] = {1, 6, 6, 2 * side};
    for (int i = 0; i < 12; i++) {
        const uint32_t after = (uint32_t)roll(play, 0, TARGETS - 1);
        const pm_mob launcher = pm_next(play->world, (pm_mob){.slot = after});
        pm_launch_def def = {.type = {BLANK}, .lifetime = 30};
        def.vel = roll_vel(play, speeds[roll(play, 0, 3)]);
        if (i == 0) def.vel.x = 0;
        if (i == 1) def.vel.y = 0;
        if (i == 2) def.vel.y = def.vel.x;
        const pm_mob shot = pm_launch(play->world, launcher, &def);
        const pm_mob_type type = {(uint32_t)roll(play, TARGET_TYPES + 1, BLANK - 1)};
        if (pm_set_type(play->world, shot, type)) pm_destroy(play->world, shot);
    }
}

TEST(at_walls_and_mobs_of_every_height_and_group) {
    assert_true(play_twins((twin_game){open_range, fire, .seeds = 60, .ticks = 50}) > 10000);
}

static void open_heap(twin *play) {
    open_range(play);
    play->from = pm_at(60, 60), play->to = pm_at(75, 75);
    for (int32_t count = roll(play, 6, 14); count > 0; count--) spawn_target(play);
    for (uint32_t after = 0; after < TARGETS; after += 6)
        assert_ok(pm_set_pos(play->world, pm_next(play->world, (pm_mob){.slot = after}),
                             roll_place(play)));
}

TEST(in_a_heap_of_mobs_that_they_start_inside) {
    assert_true(play_twins((twin_game){open_heap, fire, .seeds = 30, .ticks = 30}) > 10000);
}

/* So many levels that they share cells of the index. */
static void open_tower(twin *play) {
    open_twin(play, (pm_world_def){3, 3, 60, 16, 16, .user = NULL});
    fill_range(play, 16);
}

TEST(but_not_mobs_on_other_levels) {
    assert_true(play_twins((twin_game){open_tower, fire, .seeds = 10, .ticks = 30}) > 1000);
}

/* New targets take the slots that shots have left. */
static void fire_among_movers(twin *play) {
    const pm_mob mover = spawn_target(play);
    assert_ok(pm_set_vel(play->world, mover, roll_vel(play, 6)));
    fire(play);
}

TEST(among_targets_that_move_in_the_same_batch) {
    const twin_game game = {open_range, fire_among_movers, .seeds = 30, .ticks = 60};
    assert_true(play_twins(game) > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_walls_and_mobs_of_every_height_and_group),
        cmocka_unit_test(in_a_heap_of_mobs_that_they_start_inside),
        cmocka_unit_test(but_not_mobs_on_other_levels),
        cmocka_unit_test(among_targets_that_move_in_the_same_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
