/* The leads that fields give, against a search of every pixel. It links the open core, so that
 * it can ask them of a mob that stands still. */
#include "../../lib/core/path/flow.h"
#include "../../lib/core/path/flow_field.h"
#include "../../lib/core/path/path_search.h"
#include "../../lib/core/path/path_state.h"
#include "../../lib/core/space/obstacles.h"
#include "../support/dice.h"
#include "../support/fixture.h"

enum { TILE = 8, COLUMNS = 21, ROWS = 18, WIDTH = COLUMNS * TILE, HEIGHT = ROWS * TILE };
enum { NO_WAY = -1, TICKS_TO_ANSWER = 400 };

typedef struct {
    pm_world *world;
    uint64_t random;
    pm_mob probe, prey;
    int32_t size[2];
    uint8_t exits[HEIGHT][WIDTH]; /* pm_dir; by the probe's corner */
    bool fits[HEIGHT][WIDTH];
    int32_t steps[HEIGHT][WIDTH]; /* to where it touches the prey */
} maze;

static lead_answer ask_now(pm_world *world, pm_mob mob, pm_mob prey, flow_lead *lead) {
    uint32_t hint = 0;
    assert_true(pm__need_planner(world));
    return pm__lead_to(world, mob.slot, prey, &hint, lead);
}

/* It asks as a crowd would, so that the search is not cut short. */
static lead_answer await_lead(pm_world *world, pm_mob mob, pm_mob prey, flow_lead *lead) {
    for (int tick = 0; tick < TICKS_TO_ANSWER; tick++) {
        const lead_answer answer = ask_now(world, mob, prey, lead);
        if (answer != LEAD_PENDING) return answer;
        for (int i = 0; i < 16; i++) ask_now(world, mob, prey, lead);
        assert_ok(pm_tick(world));
    }
    return LEAD_PENDING;
}

static pm_mob_def runner_def(int32_t pwidth, int32_t pheight) {
    return (pm_mob_def){.pwidth = pwidth, .pheight = pheight, .move_speed = 2};
}

/* ---- Seeded mazes ---- */

static int32_t roll(maze *game, int32_t low, int32_t high) {
    return roll_between(&game->random, low, high);
}

static void scatter(maze *game, pm_turf_def def, int32_t count) {
    const pm_turf_type type = pm_add_turf_type(game->world, &def);
    while (count-- > 0) {
        const int32_t x = roll(game, 0, COLUMNS - 1), y = roll(game, 0, ROWS - 1);
        set_tile(game->world, type, x, y);
    }
}

static void build_maze(maze *game, uint64_t seed) {
    game->random = seed;
    game->world = open_world(
        (pm_world_def){.width = COLUMNS, .height = ROWS, .tile_width = TILE, .tile_height = TILE});
    EACH_FLAT_AXIS(a) game->size[a] = roll(game, 1, seed % 4 ? TILE : 3 * TILE);
    scatter(game, (pm_turf_def){.dense = true}, roll(game, 0, seed % 4 ? 110 : 20));
    for (int i = 0; i < 4 && seed % 3 == 0; i++) {
        const int32_t no_entry = roll(game, 0, 15), no_exit = roll(game, 0, 15);
        scatter(game, (pm_turf_def){.no_entry = (pm_dir)no_entry, .no_exit = (pm_dir)no_exit}, 6);
    }
    if (seed % 5 == 0) scatter(game, (pm_turf_def){.path_cost = 3}, 40);
    for (int32_t i = roll(game, 0, 14); i > 0; i--) {
        const int32_t pwidth = roll(game, 1, i % 2 ? 60 : 4),
                      pheight = roll(game, 1, i % 2 ? 4 : 60);
        const int32_t x = roll(game, 0, WIDTH - pwidth), y = roll(game, 0, HEIGHT - pheight);
        spawn_new(game->world, (pm_mob_def){.pwidth = pwidth, .pheight = pheight, .dense = true}, x,
                  y);
    }
    const int32_t x = roll(game, 0, WIDTH - 5), y = roll(game, 0, HEIGHT - 5);
    game->prey = spawn_new(game->world, runner_def(5, 5), x, y);
    game->probe = spawn_new(game->world, runner_def(game->size[X], game->size[Y]), 0, 0);
}

static bool is_one_way(void *context, const obstacle *found) {
    (void)context;
    return found->only;
}

static void try_every_pixel(maze *game) {
    static int32_t queue[WIDTH * HEIGHT][2];
    int32_t count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const int32_t x = i % WIDTH, y = i / WIDTH;
        game->fits[y][x] = false, game->exits[y][x] = 0, game->steps[y][x] = NO_WAY;
        if (x + game->size[X] > WIDTH || y + game->size[Y] > HEIGHT) continue;
        place_at(game->world, game->probe, x, y);
        const extent box = box_of(game->world, game->probe.slot);
        game->fits[y][x] = pm__each_obstacle(game->world, game->probe.slot, &box, is_one_way, NULL);
        if (!game->fits[y][x]) continue;
        for (pm_dir dir = 1; dir < 16; dir *= 2)
            game->exits[y][x] |= (uint8_t)(pm_blocked(game->world, game->probe, dir) ? 0 : dir);
        if (pm_gap(game->world, game->probe, game->prey, PM_CHEBYSHEV) > 0) continue;
        game->steps[y][x] = 0;
        queue[count][X] = x, queue[count++][Y] = y;
    }
    for (int32_t next = 0; next < count; next++) {
        for (pm_dir dir = 1; dir < 16; dir *= 2) {
            const int32_t x = queue[next][X] - sign_of_dir(dir, X),
                          y = queue[next][Y] - sign_of_dir(dir, Y);
            if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || !(game->exits[y][x] & dir) ||
                game->steps[y][x] != NO_WAY)
                continue;
            game->steps[y][x] = game->steps[queue[next][Y]][queue[next][X]] + 1;
            queue[count][X] = x, queue[count++][Y] = y;
        }
    }
}

/* Every step towards `to` is free, in the whole rectangle between. */
static void assert_clear(const maze *game, const int32_t from[2], const int32_t to[2]) {
    for (int32_t y = min32(from[Y], to[Y]); y <= max32(from[Y], to[Y]); y++) {
        for (int32_t x = min32(from[X], to[X]); x <= max32(from[X], to[X]); x++) {
            const pm_dir needed = (x == to[X] ? 0 : dir_along(X, to[X] - x)) |
                                  (y == to[Y] ? 0 : dir_along(Y, to[Y] - y));
            if (!game->fits[y][x] || (game->exits[y][x] & needed) != needed)
                fail_msg("the lead from %d, %d to %d, %d is blocked", from[X], from[Y], to[X],
                         to[Y]);
        }
    }
}

/* Follows the leads for a few pixels each, to their end. */
static void follow_leads(maze *game, int32_t at[2]) {
    const bool joined = game->steps[at[Y]][at[X]] != NO_WAY;
    for (int32_t turn = 0;; turn++) {
        flow_lead lead = {{0}, 0};
        assert_in_range(turn, 0, 2000);
        place_at(game->world, game->probe, at[X], at[Y]);
        assert_int_equal(await_lead(game->world, game->probe, game->prey, &lead),
                         joined ? LEAD_FOUND : LEAD_CUT_OFF);
        assert_clear(game, at, lead.to);
        const int32_t length = max32(abs32(lead.to[X] - at[X]), abs32(lead.to[Y] - at[Y]));
        if (!length) break;
        const int32_t pixels = min32(roll(game, 1, 3), length);
        EACH_FLAT_AXIS(a) at[a] += (lead.to[a] - at[a]) * pixels / length;
    }
    assert_int_equal(game->steps[at[Y]][at[X]], joined ? 0 : NO_WAY);
}

TEST(leads_are_clear_and_end_at_the_target_whenever_there_is_a_way) {
    static maze game;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        build_maze(&game, seed);
        try_every_pixel(&game);
        for (int i = 0; i < 40; i++) {
            int32_t at[2];
            at[X] = roll(&game, 0, WIDTH - 1), at[Y] = roll(&game, 0, HEIGHT - 1);
            if (game.fits[at[Y]][at[X]]) follow_leads(&game, at);
        }
        close_world(game.world);
    }
}

static pm_mob_def swarmer_def(maze *game) {
    static const float speeds[] = {0.4F, 1, 2.5F, 7}, rates[] = {0, 0, 0.1F, 1};
    pm_mob_def def = runner_def(game->size[X], game->size[Y]);
    def.groups = def.jostles = 1 << 8;
    def.move_speed = speeds[roll(game, 0, 3)];
    def.accel = rates[roll(game, 0, 3)];
    def.decel = rates[roll(game, 0, 3)];
    return def;
}

TEST(a_swarmer_of_any_speed_never_sticks_and_comes_to_rest_at_the_target) {
    static maze game;
    for (uint64_t seed = 101; seed <= 160; seed++) {
        build_maze(&game, seed);
        try_every_pixel(&game);
        for (int i = 0; i < 12; i++) {
            const int32_t x = roll(&game, 0, WIDTH - 1), y = roll(&game, 0, HEIGHT - 1);
            if (game.steps[y][x] == NO_WAY) continue;
            const pm_mob_def def = swarmer_def(&game);
            const pm_mob mob = spawn_new(game.world, def, x, y);
            assert_ok(pm_pursue(game.world, mob, game.prey));
            for (int32_t tick = 0; pm_gap(game.world, mob, game.prey, PM_CHEBYSHEV); tick++) {
                if (tick > 100 + 6 * game.steps[y][x])
                    fail_msg("with seed %d, the mob from %d, %d is stuck", (int)seed, x, y);
                assert_ok(pm_tick(game.world));
            }
            const pm_pos end = pm_get_pos(game.world, mob);
            run_ticks(game.world, 8);
            assert_at(game.world, mob, end.x, end.y);
            assert_ok(pm_destroy(game.world, mob));
        }
        close_world(game.world);
    }
}

/* ---- The shape of the way ---- */

typedef struct {
    int32_t first_left, largest_rise; /* of `left` */
    int32_t length;                   /* in pixels */
    pm_pos end;
} trail;

/* In strides of 8 px. */
static trail walk_leads(pm_world *world, pm_mob mob, pm_mob prey) {
    trail way = {0};
    for (int32_t turn = 0, left = 0;; turn++) {
        flow_lead lead = {{0}, 0};
        assert_in_range(turn, 0, 2000);
        assert_in_range(await_lead(world, mob, prey, &lead), LEAD_FOUND, LEAD_CUT_OFF);
        if (!turn) way.first_left = left = lead.left;
        way.largest_rise = max32(way.largest_rise, lead.left - left);
        left = lead.left;
        way.end = pm_get_pos(world, mob);
        const int32_t x = lead.to[X] - way.end.x, y = lead.to[Y] - way.end.y;
        const int32_t length = length_of(x, y), stride = min32(length, 8);
        if (!length) return way;
        way.length += stride;
        const pm_move_result moved = move_by(world, mob, (float)(x * stride) / (float)length,
                                             (float)(y * stride) / (float)length);
        assert_int_equal(moved.blocked, 0);
    }
}

static pm_world *open_square(int32_t side) {
    return open_world((pm_world_def){.width = side, .height = side});
}

TEST(over_open_ground_the_way_is_straight_at_any_angle) {
    pm_world *world = open_square(40);
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 70, 50);
    const pm_mob mob = spawn_new(world, runner_def(20, 20), 0, 0);
    for (int32_t y = 3; y < 1200; y += 97) {
        place_at(world, mob, 1200, y);
        const int32_t distance = length_of(1200 - 70, y - 50);
        const trail way = walk_leads(world, mob, prey);
        assert_at(world, mob, 70, 50);
        assert_in_range(way.length, distance - 8, distance + 8);
        assert_in_range(way.first_left, distance - 8, distance + 8);
        assert_int_equal(way.largest_rise, 0);
    }
    close_world(world);
}

TEST(among_walls_what_is_left_falls_steadily_and_is_near_the_truth) {
    uint64_t random = 1;
    pm_world *world = open_square(50);
    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    for (int32_t i = 0, x = 0, y = 0; i < 60 * 4; i++) {
        if (i % 4 == 0) x = roll_between(&random, 2, 44), y = roll_between(&random, 2, 44);
        set_tile(world, wall, x + i / 4 % 2 * (i % 4), y + (i / 4 + 1) % 2 * (i % 4));
    }
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 700, 10);
    const pm_mob mob = spawn_new(world, runner_def(20, 20), 0, 0);
    for (int32_t x = 0; x < 1580; x += 79) {
        place_at(world, mob, x, 1570);
        const trail way = walk_leads(world, mob, prey);
        assert_at(world, mob, 700, 10);
        assert_in_range(way.largest_rise, 0, 4);
        assert_in_range(way.first_left, way.length * 49 / 50, way.length);
        assert_in_range(way.length, 0, length_of(x - 700, 1560) * 11 / 10);
    }
    close_world(world);
}

/* ---- Turfs and doors ---- */

static lead_answer answer_after(pm_world *world, pm_mob mob, pm_mob prey, int32_t ticks) {
    flow_lead lead;
    for (; ticks > 0; ticks--) {
        ask_now(world, mob, prey, &lead);
        assert_ok(pm_tick(world));
    }
    return ask_now(world, mob, prey, &lead);
}

#define ROOMS "...#.../...#.../......./...#.../...#..."

TEST(a_lone_chaser_has_its_answer_in_the_next_tick_and_goes_on_when_a_door_opens) {
    pm_world *world = open_map(ROOMS);
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 200, 70);
    const pm_mob mob = spawn_new(world, runner_def(20, 20), 0, 0);
    const pm_mob door = spawn_new(world, (pm_mob_def){.pwidth = 2, .dense = true}, 110, 64);
    assert_int_equal(answer_after(world, mob, prey, 1), LEAD_CUT_OFF);
    walk_leads(world, mob, prey);
    assert_at(world, mob, 90, 70);
    assert_ok(pm_destroy(world, door));
    assert_int_equal(answer_after(world, mob, prey, LONGEST_REST + 1), LEAD_FOUND);
    put_turf(world, (pm_turf_def){.dense = true}, 4, 2);
    assert_int_equal(answer_after(world, mob, prey, TURNS_FOR_A_LOOK + 1), LEAD_CUT_OFF);
    close_world(world);
}

TEST(the_way_goes_round_mud_and_hazards_and_keeps_off_fast_conveyors) {
    const pm_turf_def hindrances[] = {{.drag = 0.9F}, {.path_cost = 9}, {.conveyor_x = -3}, {0}};
    for (size_t i = 0; i < COUNT_OF(hindrances); i++) {
        pm_world *world = open_map("......./......./......./......./.......");
        for (int32_t y = 0; y < 3; y++) put_turf(world, hindrances[i], 3, y);
        pm_mob_def def = runner_def(20, 20);
        def.tracks_contacts = true;
        const pm_mob prey = spawn_new(world, def, 200, 0), mob = spawn_new(world, def, 0, 0);
        const trail way = walk_leads(world, mob, prey);
        assert_at(world, mob, 200, 0);
        assert_int_equal(way.length > 240, i + 1 < COUNT_OF(hindrances));
        close_world(world);
    }
}

static bool bumps_all(const pm_world *world, const pm_bump_event *event) {
    (void)world, (void)event;
    return true;
}

TEST(a_mob_that_may_pass_what_the_field_cannot_is_left_to_itself) {
    pm_world *world = open_map(ROOMS);
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 200, 70);
    const pm_mob door =
        spawn_new(world, (pm_mob_def){.pwidth = 2, .dense = true, .groups = 1 << 9}, 110, 64);
    pm_mob_def def = runner_def(20, 20);
    const pm_mob mob = spawn_new(world, def, 0, 0);
    assert_int_equal(answer_after(world, mob, prey, 1), LEAD_CUT_OFF);
    assert_ok(pm_set_owner(world, mob, door));
    assert_int_equal(answer_after(world, mob, prey, 1), LEAD_NONE);
    def.ignores = 1 << 9;
    assert_int_equal(answer_after(world, spawn_new(world, def, 0, 0), prey, 1), LEAD_FOUND);
    def.can_bump = bumps_all;
    assert_int_equal(answer_after(world, spawn_new(world, def, 0, 0), prey, 1), LEAD_NONE);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(only_what_a_mob_might_climb_leaves_it_in_doubt) {
    const pm_turf_def doors[] = {{.dense = true, .pdepth = 100},
                                 {.dense = true, .pdepth = 20},
                                 {.pdepth = -20},
                                 {.dense = true, .ramp = 8, .ramp_dir = PM_EAST}};
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        pm_world *world = open_map(ROOMS);
        pm_mob_def def = pm_walker();
        def.pwidth = def.pheight = 20;
        const pm_mob prey = spawn_new(world, def, 200, 70), mob = spawn_new(world, def, 0, 0);
        const pm_turf_type door = put_turf(world, doors[i], 1, 4);
        assert_int_equal(answer_after(world, mob, prey, 1), LEAD_FOUND);
        set_tile(world, door, 3, 2);
        assert_int_equal(answer_after(world, mob, prey, 8), i ? LEAD_NONE : LEAD_CUT_OFF);
        close_world(world);
    }
}

TEST(a_target_that_rests_overhead_is_not_led_to_but_one_that_jumps_is) {
    pm_world *world = open_map(ROOMS);
    pm_mob_def def = runner_def(20, 20);
    def.pdepth = 4;
    const pm_mob mob = spawn_new(world, def, 0, 0), bat = spawn_new(world, def, 200, 70);
    assert_ok(pm_set_pos(world, bat, (pm_pos){.x = 200, .y = 70, .z = 50}));
    assert_int_equal(answer_after(world, mob, bat, 1), LEAD_NONE);
    const pm_mob jumper = spawn_new(world, pm_walker(), 160, 0);
    assert_ok(pm_jump(world, jumper));
    for (int i = 0; i < 20; i++) assert_int_equal(answer_after(world, mob, jumper, 1), LEAD_FOUND);
    close_world(world);
}
#endif

/* ---- Limits ---- */

TEST(a_field_is_dropped_once_it_is_unused_and_then_leaves_no_trace) {
    pm_world *worlds[2] = {open_map(ROOMS), open_map(ROOMS)};
    for (int i = 0; i < 2; i++) {
        const pm_mob prey = spawn_new(worlds[i], runner_def(20, 20), 200, 70);
        const pm_mob mob = spawn_new(worlds[i], runner_def(20, 20), 0, 0);
        if (i) assert_int_equal(answer_after(worlds[i], mob, prey, 0), LEAD_PENDING);
        run_ticks(worlds[i], 1);
    }
    assert_true(pm_hash(worlds[0]) != pm_hash(worlds[1]));
    for (int i = 0; i < 2; i++) run_ticks(worlds[i], LONGEST_IDLE + 1);
    assert_true(pm_hash(worlds[0]) == pm_hash(worlds[1]));
    for (int i = 0; i < 2; i++) close_world(worlds[i]);
}

TEST(memory_follows_the_users_and_not_the_map) {
    pm_world *world = open_square(2048);
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 30000, 30000);
    const pm_mob near = spawn_new(world, runner_def(20, 20), 30300, 30200);
    const pm_mob far = spawn_new(world, runner_def(20, 20), 0, 0);
    const size_t before = fixture_of(world)->heap.bytes;
    assert_int_equal(answer_after(world, near, prey, 60), LEAD_FOUND);
    assert_int_equal(answer_after(world, far, prey, 1), LEAD_NONE);
    assert_in_range(fixture_of(world)->heap.bytes - before, 1, 400000);
    close_world(world);
}

TEST(a_search_ends_though_a_turf_changes_in_every_tick) {
    pm_world *world = open_square(80);
    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 0, 0);
    const pm_mob mob = spawn_new(world, runner_def(20, 20), 2500, 2500);
    flow_lead lead;
    for (int32_t tick = 0; tick < 300; tick++) {
        set_tile(world, tick % 2 ? wall : (pm_turf_type){0}, 5, 5);
        place_at(world, prey, 2 * tick, 0);
        for (int i = 0; i < 30; i++) {
            if (ask_now(world, mob, prey, &lead) != LEAD_FOUND) assert_in_range(tick, 0, 20);
        }
        assert_ok(pm_tick(world));
    }
    assert_in_range(lead.left, length_of(1900, 2500), length_of(2250, 2500));
    close_world(world);
}

TEST(a_straggler_does_not_leave_the_rest_with_a_stale_way) {
    pm_world *world = open_square(200);
    const pm_mob prey = spawn_new(world, runner_def(20, 20), 0, 3000);
    const pm_mob straggler = spawn_new(world, runner_def(20, 20), 0, 0);
    const pm_mob flanker = spawn_new(world, runner_def(20, 20), 0, 0);
    flow_lead lead;
    for (int32_t tick = 0; tick < 600; tick++) {
        place_at(world, prey, 4 * tick, 3000);
        place_at(world, flanker, 4 * tick, 3000 - 15 * 32);
        for (int i = 0; i < 100; i++) ask_now(world, straggler, prey, &lead);
        if (ask_now(world, flanker, prey, &lead) == LEAD_FOUND)
            assert_in_range(lead.left, 15 * 32, 21 * 32);
        assert_ok(pm_tick(world));
    }
    assert_int_equal(ask_now(world, straggler, prey, &lead), LEAD_FOUND);
    close_world(world);
}

TEST(a_search_that_runs_out_of_memory_goes_on_in_the_next_tick) {
    for (size_t request = 1, refusals = 1; refusals; request++) {
        pm_world *world = open_square(24);
        for (int32_t y = 0; y < 24; y++) put_turf(world, (pm_turf_def){.dense = true}, 12, y);
        const pm_mob prey = spawn_new(world, runner_def(20, 20), 0, 100);
        const pm_mob mob = spawn_new(world, runner_def(20, 20), 700, 700);
        counting_heap *heap = &fixture_of(world)->heap;
        flow_lead lead;
        int32_t failures = 0;
        ask_now(world, mob, prey, &lead);
        heap->fail_at = heap->requests + request;
        for (int tick = 0; tick < 12; tick++) {
            failures += pm_tick(world) == PM_ERR_MEMORY;
            ask_now(world, mob, prey, &lead);
        }
        refusals = heap->refusals;
        heap->fail_at = 0;
        assert_int_equal(failures, refusals);
        walk_leads(world, mob, prey);
        assert_at(world, mob, 13 * 32, 100);
        close_world(world);
    }
}

/* Each of the others has a target of its own. */
TEST(a_horde_gets_a_field_however_many_others_want_one) {
    enum { LONERS = 200, HORDE = 20 };
    pm_world *world = open_square(30);
    const pm_mob_def def = runner_def(8, 8);
    const pm_mob_type type = pm_add_mob_type(world, &def);
    pm_mob mobs[LONERS + 2];
    for (int32_t i = 0; i < LONERS + 2; i++) mobs[i] = pm_spawn(world, type, pm_at(4 * i, 0));
    flow_lead lead;
    for (int tick = 0; tick < 12; tick++) {
        int32_t led = 0;
        assert_ok(pm_tick(world));
        world->ticking = true;
        for (int32_t i = 0; i < LONERS; i++)
            led += ask_now(world, mobs[i], mobs[i + 1], &lead) != LEAD_NONE;
        for (int32_t i = 0; i < HORDE; i++) ask_now(world, mobs[LONERS + 1], mobs[0], &lead);
        world->ticking = false;
        assert_in_range(led, MOST_FIELDS - 1, MOST_FIELDS);
    }
    assert_int_equal(ask_now(world, mobs[LONERS + 1], mobs[0], &lead), LEAD_FOUND);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leads_are_clear_and_end_at_the_target_whenever_there_is_a_way),
        cmocka_unit_test(a_swarmer_of_any_speed_never_sticks_and_comes_to_rest_at_the_target),
        cmocka_unit_test(over_open_ground_the_way_is_straight_at_any_angle),
        cmocka_unit_test(among_walls_what_is_left_falls_steadily_and_is_near_the_truth),
        cmocka_unit_test(
            a_lone_chaser_has_its_answer_in_the_next_tick_and_goes_on_when_a_door_opens),
        cmocka_unit_test(the_way_goes_round_mud_and_hazards_and_keeps_off_fast_conveyors),
        cmocka_unit_test(a_mob_that_may_pass_what_the_field_cannot_is_left_to_itself),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(only_what_a_mob_might_climb_leaves_it_in_doubt),
        cmocka_unit_test(a_target_that_rests_overhead_is_not_led_to_but_one_that_jumps_is),
#endif
        cmocka_unit_test(a_field_is_dropped_once_it_is_unused_and_then_leaves_no_trace),
        cmocka_unit_test(memory_follows_the_users_and_not_the_map),
        cmocka_unit_test(a_search_ends_though_a_turf_changes_in_every_tick),
        cmocka_unit_test(a_straggler_does_not_leave_the_rest_with_a_stale_way),
        cmocka_unit_test(a_search_that_runs_out_of_memory_goes_on_in_the_next_tick),
        cmocka_unit_test(a_horde_gets_a_field_however_many_others_want_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
