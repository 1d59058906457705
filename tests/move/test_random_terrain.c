/* Seeded worlds in which ramps, steps, riders, rafts, pushing and nudging all meet. Set
 * TERRAIN_SEEDS to play more of them. */
#include "../support/landscape.h"
#include "../support/reload.h"

#include <string.h>

enum { DEEDS = 150, DEFAULT_SEEDS = 110 };
enum { TRIALS = 1, NEVER_IDLE = 2, STARVE_MOVES = 4, STARVE_TICKS = 8, RELOADS = 16, HASHES = 32 };

typedef enum {
    PUSH,
    CHAIN,
    RAFT_RIDE,
    NUDGE,
    WITH_HEIGHT(RAMP_UP, RAMP_DOWN, STEP_UP, STEP_DOWN, RIDE, LIFT, STACK, ) EVENT_COUNT
} event_kind;

typedef struct {
    size_t events[EVENT_COUNT];
    uint32_t rules; /* a bit for each that a trial gave */
    size_t failed_moves, failed_ticks, turns;
} tally;

typedef struct {
    landscape land;
    uint32_t options;
    int32_t deed;
    tally *seen;
} game;

#define require(play, holds)                                                                       \
    if (!(holds))                                                                                  \
    fail_msg("seed %u, deed %d: %s", (unsigned)(play)->land.seed, (int)(play)->deed, #holds)

static bool same_place(triple a, triple b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A dense mob may move onto one that is not, so that pair counts only if the dense one stood still,
 * which is known only after a single move. */
static void check_overlaps(const game *play, const land_places *before, bool single_move) {
    const landscape *land = &play->land;
    const land_places now = land_look(land);
    for (int32_t a = 0; a < land->count; a++) {
        if (same_place(before->at[a], now.at[a])) continue;
        require(play, !land_in_turf(land, a, now.at[a]));
        const bool dense = pm_is_dense(land->world, land->mobs[a]);
        for (int32_t b = 0; b < land->count; b++) {
            if (a == b || !pm_is_dense(land->world, land->mobs[b])) continue;
            if (!dense && !(single_move && same_place(before->at[b], now.at[b]))) continue;
            require(play, !land_in_mob(land, a, now.at[a], b, now.at[b]) ||
                              land_in_mob(land, a, before->at[a], b, before->at[b]));
        }
    }
}

static void count_events(game *play, int32_t mover, triple move, const land_places *before) {
    const landscape *land = &play->land;
    const land_places now = land_look(land);
    size_t *events = play->seen->events;
    const int32_t z = before->at[mover].on[AXIS_Z];
    size_t level = 0, above = 0;
    for (int32_t i = 0; i < land->count; i++) {
        if (i == mover || same_place(before->at[i], now.at[i])) continue;
        level += before->at[i].on[AXIS_Z] == z;
        above += before->at[i].on[AXIS_Z] > z;
    }
    const bool walked = land->roles[mover] == ROLE_WALKER && move.on[AXIS_Z] == 0;
    events[PUSH] += walked && level > 0;
    events[CHAIN] += walked && level > 1;
    events[RAFT_RIDE] += land->roles[mover] == ROLE_RAFT && level + above > 0;
#ifndef TWO_DIMENSIONAL
    const int32_t rise = now.at[mover].on[AXIS_Z] - z;
    const bool sloped = land_on_slope(land, mover, now.at[mover]);
    if (walked && rise > 0) events[sloped ? RAMP_UP : STEP_UP]++;
    if (walked && rise < 0) events[sloped ? RAMP_DOWN : STEP_DOWN]++;
    if (land->roles[mover] == ROLE_LIFT && above > 0) events[rise > 0 ? LIFT : RIDE]++;
    events[STACK] += land->roles[mover] == ROLE_LIFT && above > 2;
#endif
}

static void starve(game *play, size_t request) {
    play->land.heap.fail_at = request ? play->land.heap.requests + request : 0;
}

/* Refuses each of its requests for memory in turn, if the options say so. */
static pm_move_result move_until_done(game *play, pm_mob mob, pm_vec move) {
    const uint64_t before = land_hash(&play->land);
    for (size_t request = 1;; request++) {
        starve(play, play->options & STARVE_MOVES ? request : 0);
        const pm_move_result result = pm_pixel_move(play->land.world, mob, move);
        starve(play, 0);
        if (result.status == PM_OK) return result;
        require(play, result.status == PM_ERR_MEMORY && land_hash(&play->land) == before);
        play->seen->failed_moves++;
    }
}

static void check_bumps(const game *play, const pm_block *blocks, size_t count) {
    require(play, play->land.bump_count == count);
    for (size_t i = 0; i < count && i < LAND_BUMPS; i++) {
        const pm_bump_event *bump = &play->land.bumps[i];
        require(play, memcmp(&bump->other, &blocks[i].other, sizeof bump->other) == 0);
        require(play, bump->dir == blocks[i].dir);
        require(play, same_place(from_pos(bump->at), from_pos(blocks[i].at)));
        play->seen->rules |= 1u << blocks[i].rule;
    }
}

static void try_and_move(game *play, pm_mob mob, pm_vec move) {
    pm_world *world = play->land.world;
    const uint64_t before = land_hash(&play->land);
    pm_block blocks[LAND_BUMPS];
    const pm_trial trial = pm_try_move(world, mob, move, blocks, LAND_BUMPS);
    require(play, trial.status == PM_OK && land_hash(&play->land) == before);
    play->land.bump_count = 0;
    require(play, move_until_done(play, mob, move).blocked == trial.blocked);
    require(play, same_place(from_pos(trial.end), from_pos(pm_get_pos(world, mob))));
    if (pm_get_mob_def(world, pm_get_type(world, mob))->bump)
        check_bumps(play, blocks, trial.count);
}

static triple draw_move(landscape *land, int32_t mob, int32_t pixels) {
    triple move = {0};
    const bool flies = land->roles[mob] > ROLE_RAFT || land_draw(land, 0, 5) == 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (land_draw(land, 0, 2) > 0)
            move.on[axis] = land_draw(land, -4 * pixels, 4 * pixels) * (SUBPIXELS / 4);
    if (!flies) move.on[AXIS_Z] = 0;
    return move;
}

static void move_one(game *play, int32_t mob) {
    const land_places before = land_look(&play->land);
    const triple move = draw_move(&play->land, mob, land_draw(&play->land, 0, 1) ? 8 : 40);
    if (play->options & TRIALS) {
        try_and_move(play, play->land.mobs[mob], to_vec(move));
    } else {
        move_until_done(play, play->land.mobs[mob], to_vec(move));
    }
    check_overlaps(play, &before, true);
    count_events(play, mob, move, &before);
}

/* A turn out of the tick, so that nothing but a nudge can move the walker off its line. */
static void walk_east(game *play, int32_t index) {
    pm_world *world = play->land.world;
    const pm_mob mob = play->land.mobs[index];
    const land_places before = land_look(&play->land);
    assert_ok(pm_set_vel(world, mob, pm_xy(4, 0)));
    assert_ok(pm_move(world, mob, PM_EAST));
    assert_ok(pm_accelerate(world, mob));
    assert_ok(pm_advance(world, mob).status);
    play->seen->events[NUDGE] += pm_get_pos(world, mob).y != before.at[index].on[AXIS_Y];
    check_overlaps(play, &before, true);
}

static void tick_once(game *play) {
    landscape *land = &play->land;
    const land_places before = land_look(land);
    for (int32_t i = 0; i < land->count; i++) {
        /* Each walker holds its keys for a while. */
        const pm_dir keys = (pm_dir)(i * 7 + play->deed / 25 * 5) % 16;
        if (land->roles[i] == ROLE_WALKER) assert_ok(pm_move(land->world, land->mobs[i], keys));
    }
    starve(play, play->options & STARVE_TICKS ? 1 + (size_t)play->deed % 3 : 0);
    const pm_status status = pm_tick(land->world);
    starve(play, 0);
    require(play, status == PM_OK || (status == PM_ERR_MEMORY && play->options & STARVE_TICKS));
    play->seen->failed_ticks += status != PM_OK;
    play->seen->turns += pm_get_stats(land->world).turns;
    check_overlaps(play, &before, false);
}

static void do_deed(game *play) {
    landscape *land = &play->land;
    const int32_t mob = land_draw(land, 0, land->count - 1), kind = land_draw(land, 0, 9);
    if (kind == 0) {
        assert_ok(pm_set_vel(land->world, land->mobs[mob], to_vec(draw_move(land, mob, 4))));
    } else if (kind < 4 && land->roles[mob] == ROLE_WALKER) {
        walk_east(play, mob);
    } else if (kind < 7) {
        move_one(play, mob);
    } else {
        tick_once(play);
    }
}

static void play_seed(uint64_t seed, uint32_t options, tally *seen, uint64_t trace[DEEDS]) {
    game play = {.options = options, .seen = seen};
    land_open(&play.land, seed, options & NEVER_IDLE);
    for (; play.deed < DEEDS; play.deed++) {
        do_deed(&play);
        assert_valid(play.land.world);
        if (options & RELOADS) {
            require(&play, reload(play.land.world));
            assert_valid(play.land.world);
        }
        trace[play.deed] =
            land_hash(&play.land) + (options & HASHES ? pm_hash(play.land.world) : 0);
    }
    land_close(&play.land);
}

static uint64_t seed_count(void) {
    const char *given = getenv("TERRAIN_SEEDS");
    return given ? strtoull(given, NULL, 10) : DEFAULT_SEEDS;
}

/* Plays each seed with and without the options, and wants one trace. */
static tally compare_with_plain(uint32_t options, tally *plain) {
    tally seen = {0};
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        uint64_t want[DEEDS] = {0}, got[DEEDS] = {0};
        play_seed(seed, options & HASHES, plain, want);
        play_seed(seed, options, &seen, got);
        for (int deed = 0; deed < DEEDS; deed++)
            if (want[deed] != got[deed]) fail_msg("seed %u parts at deed %d", (unsigned)seed, deed);
    }
    return seen;
}

TEST(trials_foretell_moves_and_change_nothing) {
    const tally seen = compare_with_plain(TRIALS, &(tally){0});
    for (int kind = 0; kind < EVENT_COUNT; kind++)
        if (seen.events[kind] == 0) fail_msg("no event of kind %d happened", kind);
    const pm_rule rules[] = {
        PM_RULE_EDGE,
        PM_RULE_WALL,
        PM_RULE_ONE_WAY,
        PM_RULE_DENSE_MOB,
        PM_RULE_STUCK_LOAD,
        WITH_HEIGHT(PM_RULE_GROUND, PM_RULE_TOO_HIGH, PM_RULE_RAMP, PM_RULE_RIDER)};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (!(seen.rules >> rules[i] & 1)) fail_msg("never blocked by %s", pm_rule_text(rules[i]));
    assert_false(seen.rules >> PM_RULE_NONE & 1);
}

TEST(skipping_idle_mobs_changes_nothing) {
    tally skipping = {0};
    const tally visiting = compare_with_plain(NEVER_IDLE, &skipping);
    assert_true(skipping.turns < visiting.turns);
}

TEST(saving_and_loading_after_every_deed_changes_nothing) {
    assert_true(compare_with_plain(RELOADS | HASHES, &(tally){0}).turns > 0);
}

TEST(a_move_that_runs_out_of_memory_changes_nothing) {
    assert_true(compare_with_plain(STARVE_MOVES, &(tally){0}).failed_moves > 0);
}

TEST(a_tick_that_runs_out_of_memory_makes_no_overlap) {
    tally seen = {0};
    uint64_t trace[DEEDS];
    for (uint64_t seed = 1; seed <= seed_count(); seed++)
        play_seed(seed, STARVE_TICKS, &seen, trace);
    assert_true(seen.failed_ticks > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trials_foretell_moves_and_change_nothing),
        cmocka_unit_test(skipping_idle_mobs_changes_nothing),
        cmocka_unit_test(saving_and_loading_after_every_deed_changes_nothing),
        cmocka_unit_test(a_move_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_tick_that_runs_out_of_memory_makes_no_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
