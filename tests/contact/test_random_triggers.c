/* Seeded worlds of sensors, floors, areas and hooked turfs, audited by plain geometry after every
 * call. PM_TRIGGER_SEEDS=N plays more of them. */
#include "../support/arithmetic.h"
#include "../support/dice.h"
#include "../support/ledger.h"
#include "../support/reload.h"
#include "../support/triggers.h"

#include <string.h>

enum { SEEDS = 100, TICKS = 150, MOB_TYPES = 10, TURF_TYPES = 5, AREAS = 3 };

typedef enum { SKIPPING_IDLE, VISITING_ALL, SHORT_OF_MEMORY, HASHING, RELOADING } manner;

typedef struct {
    pm_world *world;
    uint32_t seed;
    uint64_t random, trace;
    int32_t mobs, busyness, meddling; /* the last two are percentages: of ticks, and of hooks */
    int32_t budget;                   /* deeds that hooks may still do in this call */
    bool meddled, starving;
    uint32_t requests;                             /* for memory, while starving */
    int32_t crossings[LEDGER_SLOTS][LEDGER_SLOTS]; /* in this tick, by visitor and sensor */
    ledger book;
} game;

static struct { uint64_t ons[CROSSES + 1], passes, deeds_in_hooks, starved_ticks; } seen;

static int32_t roll(game *play, int32_t low, int32_t high) {
    return roll_between(&play->random, low, high);
}

static bool chance(game *play, int32_t percent) {
    return roll(play, 0, 99) < percent;
}

static uint32_t roll_id(game *play, int32_t low, int32_t high) {
    return (uint32_t)roll(play, low, high);
}

static void record(game *play, int64_t value) {
    add_to_trace(&play->trace, value);
}

static void require(const game *play, bool holds) {
    if (holds) return;
    fail_msg("seed %u, tick %d", (unsigned)play->seed, (int)pm_get_stats(play->world).tick);
}

static void *grudging_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    game *play = user;
    if (play->starving && new_size > old_size && ++play->requests % 4) return NULL;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool is_starved(const game *play, pm_status status) {
    return play->starving && status == PM_ERR_MEMORY;
}

static pm_tile roll_tile(game *play) {
    const pm_world_def *map = pm_get_world_def(play->world);
    pm_tile tile = {.x = roll(play, 0, map->width - 1)};
    tile.y = roll(play, 0, map->height - 1);
    tile.level = chance(play, 5);
    return tile;
}

/* A large box may not fit there, and the call is then refused. */
static pm_pos roll_place(game *play) {
    const pm_world_def *map = pm_get_world_def(play->world);
    const pm_tile tile = roll_tile(play);
    pm_pos pos = pm_at(tile.x * map->tile_width + roll(play, 0, 9), tile.y * map->tile_height);
    pos.level = tile.level;
    WITH_HEIGHT(pos.z = chance(play, 10) ? roll(play, 1, 40) : 0);
    return pos;
}

static pm_vec roll_vec(game *play) {
    const int32_t quarters = chance(play, 15) ? 500 : 16;
    const float x = (float)roll(play, -quarters, quarters) / 4;
    return pm_xy(x, chance(play, 20) ? 0 : (float)roll(play, -quarters, quarters) / 4);
}

static pm_status launch(game *play) {
    pm_world *world = play->world;
    if (pm_get_stats(world).mobs >= (uint32_t)play->mobs) return PM_OK;
    const pm_mob_type type = {roll_id(play, 1, MOB_TYPES)};
    const pm_mob mob = pm_spawn(world, type, roll_place(play));
    if (!mob.slot) return made_status(world, 0);
    return chance(play, 70) ? pm_set_vel(world, mob, roll_vec(play)) : PM_OK;
}

static pm_status repaint(game *play) {
    const pm_tile corner = roll_tile(play);
    pm_tile opposite = chance(play, 50) ? roll_tile(play) : corner;
    opposite.level = corner.level;
    return pm_paint_area(play->world, corner, opposite, (pm_area){roll_id(play, 0, AREAS)});
}

static pm_status repave(game *play, pm_tile tile) {
    return pm_set_turf(play->world, tile, (pm_turf_type){roll_id(play, 0, TURF_TYPES)});
}

static pm_status try_deed(game *play, pm_mob mob) {
    pm_world *world = play->world;
    const pm_pos at = pm_get_pos(world, mob);
    const pm_world_def *map = pm_get_world_def(world);
    switch (roll(play, 0, 11)) {
    case 0:
        return pm_destroy(world, mob);
    case 1:
        return pm_set_pos(world, mob, roll_place(play));
    case 2:
        return pm_pixel_move(world, mob, roll_vec(play)).status;
    case 3:
        return pm_set_vel(world, mob, roll_vec(play));
    case 4:
        return pm_set_type(world, mob, (pm_mob_type){roll_id(play, 1, MOB_TYPES)});
    case 5:
        return pm_set_size(world, mob, (pm_size){.pwidth = roll(play, 1, 70), .pheight = 9});
    case 6:
        return repaint(play);
    case 7:
        return repave(play, (pm_tile){at.x / map->tile_width, at.y / map->tile_height, at.level});
    case 8:
        return pm_move(world, mob, roll_id(play, 0, 15));
    default:
        return launch(play);
    }
}

static void do_deed(game *play, pm_mob mob) {
    const pm_status status = try_deed(play, mob);
    require(play, status == PM_OK || status == PM_ERR_RANGE || status == PM_ERR_STALE ||
                      is_starved(play, status));
    record(play, status);
}

static pm_mob roll_mob(game *play) {
    return pm_next(play->world, (pm_mob){.slot = roll_id(play, 0, play->mobs - 1)});
}

static void witness(pm_world *world, const pm_touch_event *event, ledger_bond bond, bool on) {
    game *play = pm_world_user(world);
    const pm_atom thing = event->self;
    const ledger_entry entry = {bond, event->visitor, thing};
    require(play, on ? ledger_open(&play->book, entry) : ledger_close(&play->book, entry));
    require(play, !on || pm_alive(world, event->visitor));
    seen.ons[bond] += on;
    if (bond == CROSSES) play->crossings[event->visitor.slot][thing.mob.slot] += on;
    record(play, (event->visitor.slot * 4 + bond) * 2 + on);
    record(play, thing.mob.slot + thing.area.id * 100);
    record(play, thing.tile.x * 100 + thing.tile.y);
    record(play, pm_get_pos(world, event->visitor).x + pm_get_pos(world, thing.mob).y);
    if (play->budget == 0 || !chance(play, play->meddling)) return;
    play->budget--;
    play->meddled = true;
    seen.deeds_in_hooks++;
    const pm_mob victims[] = {event->visitor, thing.mob, roll_mob(play)};
    do_deed(play, victims[roll(play, 0, 2)]);
}

#define WITNESS(name, bond, on)                                                                    \
    static void name(pm_world *world, const pm_touch_event *event) {                               \
        witness(world, event, bond, on);                                                           \
    }
WITNESS(stepped_on, STANDS_ON, true)
WITNESS(stepped_off, STANDS_ON, false)
WITNESS(entered, CENTRED_IN, true)
WITNESS(exited, CENTRED_IN, false)
WITNESS(crossed, CROSSES, true)
WITNESS(uncrossed, CROSSES, false)

static pm_mob_def roll_mob_def(game *play) {
    const int32_t role = roll(play, 0, 9);
    pm_mob_def def = role == 0 ? pm_walker() : (pm_mob_def){.response = PM_BOUNCE};
    def.tracks_contacts = role <= 2;
    def.dense = role == 0 || role == 3;
    def.pushes = role == 0 ? HEROES | GHOSTS : 0;
    def.pwidth = roll(play, 1, role == 4 ? 300 : 30);
    def.pheight = roll(play, 1, role == 4 ? 300 : 30);
    def.groups = PM_GROUP(roll(play, 0, 2));
    def.ignores = chance(play, 20) ? HEROES : 0;
    if (role == 4 || chance(play, 25)) {
        def.senses = roll_id(play, 1, 7) * PM_GROUP(0);
        def.crossed = crossed;
        def.uncrossed = uncrossed;
    }
    if (!def.dense && chance(play, 20)) {
        def.floor = true;
        def.stepped_on = stepped_on;
        def.stepped_off = stepped_off;
    }
    return def;
}

static void furnish(game *play, manner how) {
    const pm_turf_def turfs[TURF_TYPES] = {{.dense = true},
                                           {.stepped_on = stepped_on, .stepped_off = stepped_off},
                                           {.entered = entered, .exited = exited, .slip = 0.5F},
                                           {.entered = entered,
                                            .exited = exited,
                                            .stepped_on = stepped_on,
                                            .stepped_off = stepped_off},
                                           {.conveyor_x = 0.75F}};
    for (size_t i = 0; i < TURF_TYPES; i++)
        assert_true(pm_add_turf_type(play->world, &turfs[i]).id);
    for (int32_t i = 0; i < MOB_TYPES; i++) {
        pm_mob_def def = roll_mob_def(play);
        def.movement = how == VISITING_ALL ? pm_default_movement : NULL;
        add_type(play->world, def);
    }
    for (int32_t i = 0; i < AREAS; i++) {
        const uint32_t senses = chance(play, 50) ? PM_GROUP(i) : 0;
        add_room(play->world,
                 (pm_area_def){.senses = senses, .entered = entered, .exited = exited});
    }
    for (int32_t i = 0; i < AREAS; i++) assert_ok(repaint(play));
    for (int32_t i = roll(play, 0, 60); i > 0; i--) assert_ok(repave(play, roll_tile(play)));
    play->starving = how == SHORT_OF_MEMORY;
    for (int32_t i = 0; i < play->mobs; i++) launch(play);
}

typedef struct {
    pm_mob mob;
    const pm_mob_def *def;
    pm_box from, to;
    pm_vec vel;
} passage;

/* A mob that nothing carries, pushes or steers, and whose velocity is unchanged, went in a straight
 * line. Of two such, the lower slot moved first. */
static void check_crossings(game *play, passage *passages, size_t count) {
    size_t straight = 0;
    for (size_t i = 0; i < count; i++) {
        const pm_vec vel = pm_get_vel(play->world, passages[i].mob);
        passages[i].to = pm_get_box(play->world, passages[i].mob);
        if (!passages[i].def->tracks_contacts && !passages[i].def->dense &&
            vel.x == passages[i].vel.x && vel.y == passages[i].vel.y)
            passages[straight++] = passages[i];
    }
    for (size_t i = 0; i < straight * straight; i++) {
        const passage *visitor = &passages[i / straight], *sensor = &passages[i % straight];
        if (visitor == sensor || !(sensor->def->senses & visitor->def->groups)) continue;
        const passage *first = visitor < sensor ? visitor : sensor;
        const passage *second = visitor < sensor ? sensor : visitor;
        const int32_t want = meetings_on_line(first->from, first->to.pos, second->from) +
                             meetings_on_line(second->from, second->to.pos, first->to);
        require(play, play->crossings[visitor->mob.slot][sensor->mob.slot] == want);
        /* An on leaves the contact open, unless it was a pass right through. */
        seen.passes += want > 0 && play->book.visitors[visitor->mob.slot].count == 0;
    }
}

static void audited_tick(game *play) {
    pm_world *world = play->world;
    passage passages[LEDGER_SLOTS];
    size_t count = 0;
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot; count++) {
        passages[count] = (passage){.mob = mob,
                                    .def = pm_get_mob_def(world, pm_get_type(world, mob)),
                                    .from = pm_get_box(world, mob),
                                    .vel = pm_get_vel(world, mob)};
        record(play, passages[count].from.pos.x * 10000 + passages[count].from.pos.y);
        record(play, pm_get_facing(world, mob) * 4 + pm_get_state(world, mob));
    }
    memset(play->crossings, 0, sizeof play->crossings);
    play->meddled = false;
    play->budget = 12;
    const pm_status status = pm_tick(world);
    require(play, status == PM_OK || is_starved(play, status));
    seen.starved_ticks += status != PM_OK;
    require(play, ledger_balances(&play->book, world));
    if (!play->meddled && status == PM_OK) check_crossings(play, passages, count);
}

/* Fills in the trace as it stands after each tick. */
static void play_seed(uint32_t seed, manner how, uint64_t traces[TICKS]) {
    game *play = must_have(calloc(1, sizeof *play));
    play->random = play->seed = seed;
    pm_world_def map = {.levels = 2, .allocate = grudging_allocate, .user = play};
    map.tile_width = roll(play, 8, 40);
    map.tile_height = roll(play, 8, 40);
    map.width = map.height = roll(play, 6, 40);
    play->mobs = roll(play, 3, 36);
    play->busyness = chance(play, 50) ? 5 : 60;
    play->meddling = chance(play, 50) ? 0 : roll(play, 1, 50);
    play->world = must_have(pm_world_create(&map, NULL));
    furnish(play, how);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        while (chance(play, play->busyness)) {
            play->budget = 12;
            do_deed(play, roll_mob(play));
            require(play, ledger_balances(&play->book, play->world));
            assert_valid(play->world);
        }
        if (how == RELOADING) {
            require(play, reload(play->world));
            assert_valid(play->world);
        }
        audited_tick(play);
        assert_valid(play->world);
        if (how == HASHING || how == RELOADING) record(play, (int64_t)(pm_hash(play->world) / 2));
        traces[tick] = play->trace;
    }
    assert_ok(pm_world_destroy(play->world));
    free(play);
}

static uint32_t last_seed(void) {
    const char *asked = getenv("PM_TRIGGER_SEEDS");
    const uint32_t more = asked ? (uint32_t)strtoul(asked, NULL, 10) : 0;
    return more > SEEDS ? more : SEEDS;
}

TEST(hooks_match_the_geometry_when_most_allocations_fail) {
    uint64_t traces[TICKS];
    for (uint32_t seed = 1; seed <= last_seed(); seed++) play_seed(seed, SHORT_OF_MEMORY, traces);
    assert_true(seen.starved_ticks > 50);
}

static void compare_manners(manner first, manner second, uint32_t seeds) {
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        uint64_t want[TICKS], got[TICKS];
        play_seed(seed, first, want);
        play_seed(seed, second, got);
        for (int tick = 0; tick < TICKS; tick++) {
            if (want[tick] != got[tick])
                fail_msg("seed %u: the traces part in tick %d", (unsigned)seed, tick);
        }
    }
}

TEST(saving_and_loading_on_every_tick_changes_no_trace) {
    compare_manners(HASHING, RELOADING, last_seed() / 2);
}

TEST(hooks_match_the_geometry_with_idle_skipping_on_and_off) {
    memset(&seen, 0, sizeof seen);
    compare_manners(VISITING_ALL, SKIPPING_IDLE, last_seed());
    for (size_t bond = 0; bond < COUNT_OF(seen.ons); bond++) assert_true(seen.ons[bond] > 1000);
    assert_true(seen.passes > 100 && seen.deeds_in_hooks > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_match_the_geometry_when_most_allocations_fail),
        cmocka_unit_test(saving_and_loading_on_every_tick_changes_no_trace),
        cmocka_unit_test(hooks_match_the_geometry_with_idle_skipping_on_and_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
