/* Hordes of one size that push each other, which is what the push grid is for. */
#include "../support/twins.h"

enum { MEMBERS = 64, MEMBER_TYPE = 1, MINE_TYPE = 3, ODD_TYPES = 6, ARENA = 160 };

static uint32_t ticks_on_grid;

static void trace_touch(pm_world *world, const pm_touch_event *event) {
    twin *play = pm_world_user(world);
    add_to_trace(&play->trace, event->visitor.slot);
    add_to_trace(&play->trace, (int64_t)pm_get_stats(world).tick);
}

/* Some of all that a load could step on, cross or run into. */
static void add_bystanders(twin *play) {
    pm_world *world = play->world;
    const pm_turf_def turfs[] = {{.no_entry = PM_WEST},
                                 {.stepped_on = trace_touch, .stepped_off = trace_touch}};
    const pm_mob_def mobs[] = {
        {.floor = true, .stepped_on = trace_touch, .stepped_off = trace_touch},
        {.senses = PM_GROUP(2), .crossed = trace_touch, .uncrossed = trace_touch},
        {.dense = true, .stepped_on = trace_touch, WITH_HEIGHT(.pdepth = 5)}};
    for (size_t i = 0; i < COUNT_OF(turfs); i++) {
        const pm_tile tile = {roll(play, 2, 7), roll(play, 2, 7), 0};
        if (!roll(play, 0, 3))
            assert_ok(pm_set_turf(world, tile, pm_add_turf_type(world, turfs + i)));
    }
    for (size_t i = 0; i < COUNT_OF(mobs); i++) {
        pm_pos at = pm_at(roll(play, 0, 140), roll(play, 0, 140));
        WITH_HEIGHT(at.z = -mobs[i].pdepth;)
        if (!roll(play, 0, 4))
            assert_true(pm_spawn(world, pm_add_mob_type(world, mobs + i), at).slot);
    }
}

/* Each of these is a stranger to the grid in its own way. */
static void add_odd_types(twin *play, pm_mob_def member) {
    pm_mob_def defs[ODD_TYPES] = {member, member, member, member};
    defs[0].groups = PM_GROUP(0);
    defs[1].pwidth += roll(play, 1, 30), defs[1].groups = roll(play, 0, 1) ? PM_GROUP(0) : 0;
    defs[2].pheight = 1;
    defs[3].pushes |= PM_GROUP(0);
    defs[4] = (pm_mob_def){.pwidth = 3, .pheight = 3, .dense = true, .response = PM_BOUNCE};
    defs[5] = (pm_mob_def){.pwidth = 4, .pheight = 4, .response = PM_BOUNCE};
    for (size_t i = 0; i < ODD_TYPES; i++) {
        const pm_mob_type type = add_twin_type(play, defs[i]);
        for (int32_t left = roll(play, 0, 2) ? 0 : i < 4 ? 1 : 9; left > 0; left--) {
            const pm_mob mob = spawn_anywhere(play, type);
            assert_ok(pm_set_vel(play->world, mob, roll_vel(play, 2)));
        }
    }
}

static void open_horde(twin *play) {
    const int32_t tile = roll(play, 0, 2) ? 16 : 10;
    open_twin(play, (pm_world_def){ARENA / tile, ARENA / tile, 2, tile, tile, .user = NULL});
    assert_ok(pm_set_interpolation(play->world, !roll(play, 0, 3)));
    scatter_walls(play, roll(play, 0, 6));
    play->to.level = 0;
    pm_mob_def def = pm_walker();
    def.pushes = PM_GROUP_MOB;
    def.pwidth = roll(play, 2, 12), def.pheight = roll(play, 0, 1) ? def.pwidth : roll(play, 2, 12);
    def.move_speed = (float)roll(play, 3, 12) / 2;
    def.bump = roll(play, 0, 2) ? NULL : trace_bump;
    def.data_size = 1;
    const pm_mob_type member = add_twin_type(play, def);
    pm_mob_def idle = def;
    idle.data_size = idle.pushes = 0, idle.groups = PM_GROUP(2) | PM_GROUP_MOB;
    const pm_mob_type crate = add_twin_type(play, idle);
    for (int32_t i = 0; i < MEMBERS; i++) {
        const pm_pos at = pm_at(20 + i % 8 * (def.pwidth + 2), 20 + i / 8 * (def.pheight + 2));
        pm_spawn(play->world, i % 9 ? member : crate, at);
    }
    pm_mob_def mine = pm_projectile();
    mine.bump = trace_bump;
    assert_int_equal(pm_add_mob_type(play->world, &mine).id, MINE_TYPE);
    add_odd_types(play, def);
    add_bystanders(play);
}

static void meddle(twin *play) {
    pm_world *world = play->world;
    const pm_mob mob = roll_mob(play), other = roll_mob(play);
    pm_pos at = pm_at(roll(play, 0, 100), roll(play, 0, 100));
    switch (mob.slot ? roll(play, 0, 40) : -1) {
    case 0:
        at.level = 1; /* fallthrough */
    case 1:
    case 2:
        assert_ok(pm_set_pos(world, mob, at));
        break;
    case 3: /* on top of another, if it fits */
        add_to_trace(&play->trace, pm_set_pos(world, mob, pm_get_pos(world, other)));
        break;
    case 4:
        assert_ok(pm_destroy(world, mob));
        break;
    case 5:
        spawn_anywhere(play, (pm_mob_type){MEMBER_TYPE});
        break;
    case 6:
        assert_ok(pm_set_dense(world, mob, !pm_is_dense(world, mob)));
        break;
    case 7:
        assert_ok(pm_set_owner(world, mob, pm_same(mob, other) ? (pm_mob){0} : other));
        break;
    case 8:
        scatter_walls(play, 1);
        break;
    case 9:
        WITH_HEIGHT(add_to_trace(&play->trace, pm_jump(world, mob));) break;
    case 10:
    case 11:
        add_to_trace(&play->trace, pm_try_move(world, mob, roll_vel(play, 9), NULL, 0).blocked);
        break;
    case 12:
    case 13:
        pm_set_pos(world, pm_launch(world, mob, &(pm_launch_def){.type = {MINE_TYPE}}), at);
        break;
    default:
        add_to_trace(&play->trace, pm_pixel_move(world, mob, roll_vel(play, 9)).blocked);
        break;
    }
}

static void press_inwards(twin *play) {
    pm_world *world = play->world;
    /* The point goes round, at times into the edge. */
    const int32_t x = (int32_t)((play->seed * 37 + pm_get_stats(world).tick / 16 * 53) % ARENA);
    const int32_t y = (int32_t)(play->seed * 29 % ARENA);
    ticks_on_grid += has_push_grid(world);
    meddle(play);
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        const pm_pos at = pm_get_pos(world, mob);
        if (pm_data(world, mob))
            assert_ok(pm_steer(world, mob, (float)(x - at.x), (float)(y - at.y)));
        WITH_FLAGS(const pm_flags flags = pm_get_flags(world, mob);
                   add_to_trace(&play->trace, flags.on_left | flags.on_right << 1 |
                                                  flags.on_top << 2 | flags.on_bottom << 3);)
    }
}

TEST(a_horde_among_walls_and_strangers_moves_as_by_the_whole_rule) {
    const twin_game game = {open_horde, press_inwards, .seeds = 32, .ticks = 48};
    assert_true(play_twins(game) > 100);
    assert_true(ticks_on_grid > game.seeds * (uint32_t)game.ticks / 4);
}

/* Two rows of about the longest chain, of one width or of two. */
static void open_queue(twin *play) {
    open_twin(play, (pm_world_def){24, 1, 1, 16, 16, .user = NULL});
    pm_mob_def def = {
        .pwidth = 2, .pheight = 4, .dense = true, .pushes = PM_GROUP_MOB, .bump = trace_bump};
    const pm_mob_type narrow = add_twin_type(play, def);
    def.pwidth = roll(play, 2, 3);
    const pm_mob_type wide = add_twin_type(play, def);
    pm_spawn(play->world, narrow, pm_at(0, 2));
    for (int32_t y = 0; y <= 4; y += 4) {
        for (int32_t x = 2, left = roll(play, 60, 68); left > 0; left--) {
            const bool is_wide = !roll(play, 0, 3);
            pm_spawn(play->world, is_wide ? wide : narrow, pm_at(x, y));
            x += (is_wide ? def.pwidth : 2) + !roll(play, 0, 19);
        }
    }
}

static void push_queue(twin *play) {
    assert_ok(pm_set_vel(play->world, pm_next(play->world, (pm_mob){0}), pm_xy(3, 0)));
}

TEST(chains_near_the_limit_move_as_by_the_whole_rule) {
    assert_true(play_twins((twin_game){open_queue, push_queue, .seeds = 24, .ticks = 5}) > 24);
}

/* ---- By example ---- */

enum { SIDE = 4, ROW = 40 };

static pm_world *open_yard(void) {
    return open_without_pads((pm_world_def){.width = 256, .height = 256});
}

/* A row of boxes from the pusher eastwards, each flush with the last. */
static pm_mob line_up(pm_world *world, pm_mob_def def, int32_t loads) {
    def.pwidth = def.pheight = SIDE, def.dense = true, def.pushes = PM_GROUP_MOB;
    const pm_mob_type type = pm_add_mob_type(world, &def);
    const pm_mob pusher = pm_spawn(world, type, pm_at(0, ROW));
    for (int32_t i = 1; i <= loads; i++) pm_spawn(world, type, pm_at(i * SIDE, ROW));
    return pusher;
}

static void push_until_on_grid(pm_world *world, pm_mob pusher) {
    for (int i = 0; i < 100 && !has_push_grid(world); i++) move_by(world, pusher, 1, 0);
    assert_true(has_push_grid(world));
}

static pm_mob add_to_row(pm_world *world, pm_mob pusher, int32_t place) {
    const pm_pos at = pm_at(pm_get_pos(world, pusher).x + place * SIDE, ROW);
    return pm_spawn(world, pm_get_type(world, pusher), at);
}

TEST(the_longest_chain_is_the_same_with_and_without_the_grid) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, box_def(SIDE, SIDE), 64);
    /* The pusher is astride that row and one of 65, whose first load is mob 66. */
    for (int32_t i = 1; i <= 65; i++)
        pm_spawn(world, pm_get_type(world, pusher), pm_at(i * SIDE, ROW + SIDE));
    place_at(world, pusher, 0, ROW + SIDE / 2);
    assert_false(has_push_grid(world));
    for (int i = 0; i < 4; i++) {
        assert_false(move_by(world, pusher, 1, 0).moved);
        assert_log(world, "1 E m66;");
        clear_log(world);
    }
    assert_true(has_push_grid(world));
    place_at(world, pusher, 0, ROW);
    assert_true(move_by(world, pusher, 1, 0).moved);
    close_world(world);
}

static void think(pm_world *world, const pm_mob_event *event) {
    (void)world, (void)event;
}

TEST(a_push_on_the_grid_wakes_its_loads) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){.action = think, .sleep_range = 1}, 20);
    push_until_on_grid(world, pusher);
    for (int i = 0; i < 3; i++) assert_ok(pm_tick(world));
    assert_int_equal(pm_get_stats(world).asleep, 21);
    move_by(world, pusher, 1, 0);
    assert_true(has_push_grid(world));
    assert_int_equal(pm_get_stats(world).asleep, 0);
    close_world(world);
}

TEST(a_member_that_is_placed_far_away_finds_the_wall_there) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){0}, 7);
    for (int32_t y = 20; y < 200; y++) set_tile(world, fixture_of(world)->wall, 20, y);
    const int32_t tile = pm_get_world_def(world)->tile_width, x = 20 * tile - SIDE;
    const pm_mob load = add_to_row(world, pusher, 20), other = add_to_row(world, pusher, 22);
    /* Some of these places share a cell with the one before. */
    for (int32_t y = 20 * tile; y < 20 * tile + 128 * SIDE; y += SIDE) {
        push_until_on_grid(world, pusher);
        move_by(world, pusher, 1, 0);
        place_at(world, load, x - 2 * tile, 20 * tile);
        place_at(world, load, x, y);
        place_at(world, other, x - SIDE, y);
        assert_false(move_by(world, other, 1, 0).moved);
    }
    close_world(world);
}

TEST(the_grid_goes_when_the_pushing_ends) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){0}, 10);
    push_until_on_grid(world, pusher);
    for (int i = 0; i < 200; i++) move_by(world, pusher, 0, 1);
    assert_false(has_push_grid(world));
    close_world(world);
}

TEST(a_huge_mob_or_a_deep_pile_ends_the_grid) {
    enum { PILE = 1100 };
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){0}, 40);
    const pm_mob_type speck =
        pm_add_mob_type(world, &(pm_mob_def){.pwidth = 1, .pheight = 1, .dense = true});
    push_until_on_grid(world, pusher);
    assert_ok(pm_destroy(world, spawn_new(world, crate_def(4000), 0, 100)));
    assert_false(has_push_grid(world));
    for (int32_t i = 0; i < PILE; i++) pm_spawn(world, speck, pm_at(8 * i, 200));
    push_until_on_grid(world, pusher);
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        move_by(world, pusher, 1, 0);
        if (pm_get_type(world, mob).id == speck.id) place_at(world, mob, 0, 200);
    }
    assert_false(has_push_grid(world));
    close_world(world);
}

TEST(with_no_memory_for_the_grid_pushes_go_on) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){0}, 20);
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + 1, heap->stays_out = true;
    for (int i = 0; i < 40; i++) assert_ok(move_by(world, pusher, 1, 0).status);
    assert_true(heap->refusals > 0);
    assert_at(world, pusher, 40, ROW);
    assert_ok(pm_last_error(world)->status);
    heap->fail_at = 0, heap->stays_out = false;
    close_world(world);
}

TEST(a_push_on_the_grid_that_runs_out_of_memory_changes_nothing) {
    pm_world *world = open_yard();
    const pm_mob pusher = line_up(world, (pm_mob_def){.tracks_contacts = true}, 30);
    push_until_on_grid(world, pusher);
    assert_ok(pm_tick(world));
    const uint64_t before = pm_hash(world);
    counting_heap *heap = &fixture_of(world)->heap;
    heap->fail_at = heap->requests + 1;
    assert_int_equal(pm_pixel_move(world, pusher, pm_xy(30, 0)).status, PM_ERR_MEMORY);
    assert_true(pm_hash(world) == before);
    assert_true(move_by(world, pusher, 30, 0).moved);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_among_walls_and_strangers_moves_as_by_the_whole_rule),
        cmocka_unit_test(chains_near_the_limit_move_as_by_the_whole_rule),
        cmocka_unit_test(the_longest_chain_is_the_same_with_and_without_the_grid),
        cmocka_unit_test(a_push_on_the_grid_wakes_its_loads),
        cmocka_unit_test(a_member_that_is_placed_far_away_finds_the_wall_there),
        cmocka_unit_test(the_grid_goes_when_the_pushing_ends),
        cmocka_unit_test(a_huge_mob_or_a_deep_pile_ends_the_grid),
        cmocka_unit_test(with_no_memory_for_the_grid_pushes_go_on),
        cmocka_unit_test(a_push_on_the_grid_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
