/* The library beside a hand-written mover: the game scenes, their slowest ticks, a million mobs,
 * and other layouts. `usage` below has the arguments. */
#include "support/build_name.h"
#include "support/race.h"
#include "support/referee.h"
#include "support/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MILLION = 1000000, STEADY_TICKS = 200, REPLAYS = 3, EXIT_USAGE = 2 };
static const double round_seconds = 0.015;

static const char usage[] =
    "usage: versus [PART...] [SCENE...] [SETTING=NUMBER...]\n"
    "Parts: scenes, spikes, million and layouts. The default is all, or with a scene, the first.\n"
    "Scenes: wander, horde, shots, watched, bounce, crowd, hooked, calls, idle and churn.\n"
    "With ticks=, the library or (hand=1) the hand-written mover plays just that many, which\n"
    "callgrind counts with --toggle-collect='counted_ticks*'.\n"
    "Settings (layouts uses only mobs= and rounds=):";

/* A set of contests. */
typedef uint32_t contests;
#define ONLY(kind) ((contests)1 << (kind))
#define GAME_SCENES (ONLY(GAME_CONTESTS) - 1)

typedef struct {
    layout_def def; /* with no tile, both standard sizes; with no box, the standard one */
    contests scenes;
    int32_t rounds, ticks, hand;
} options;

/* Fills one cell of a table. */
typedef void measurement(table *out, const options *given, layout_def def, contest kind);

static void measure_speed(table *out, const options *given, layout_def def, contest kind) {
    layout plan = race_layout(def, kind);
    racer pair[] = {race_enter(&pixelmove_engine, &plan, kind),
                    race_enter(&hand_written_engine, &plan, kind)};
    race(pair, 2, given->rounds, round_seconds);
    table_speed(out, race_speed_over(&pair[0], &pair[1]), series_median(&pair[0].nanoseconds));
    layout_destroy(&plan);
}

/* The warm-up is of a fixed length here, so that the ticks after it do not depend on the clock. */
static racer enter_replay(const engine *mover, const layout *plan, contest kind) {
    const racer one = racer_open(mover, plan, kind);
    racer_tick(&one, RACE_WARM_UP_TICKS);
    return one;
}

/* A replay does the same work in each tick, so the least of a tick's times keeps the library's own
 * spikes and drops the machine's. */
static void measure_spikes(table *out, const options *given, layout_def def, contest kind) {
    (void)given;
    layout plan = race_layout(def, kind);
    double least[STEADY_TICKS];
    for (int32_t replay = 0; replay < REPLAYS; replay++) {
        racer one = enter_replay(&pixelmove_engine, &plan, kind);
        for (size_t tick = 0; tick < STEADY_TICKS; tick++) {
            const double seconds = racer_tick(&one, 1);
            if (replay == 0 || seconds < least[tick]) least[tick] = seconds;
        }
        racer_close(&one);
    }
    sort_values(least, STEADY_TICKS);
    table_cell(out, "%.2f", least[STEADY_TICKS - 1] / least[STEADY_TICKS / 2]);
    layout_destroy(&plan);
}

static void measure_million(table *out, const options *given, layout_def def, contest kind) {
    def.mobs = MILLION;
    layout plan = race_layout(def, kind);
    racer one = race_enter(&pixelmove_engine, &plan, kind);
    series seconds = {0};
    for (int32_t round = 0; round < given->rounds; round++) {
        series_add(&seconds, racer_tick(&one, 1));
    }
    referee_check(&one);
    racer_close(&one);
    table_cell(out, "%.1f ms", 1e3 * series_median(&seconds));
    layout_destroy(&plan);
}

static __attribute__((noinline)) double counted_ticks(const racer *one, int32_t ticks) {
    return racer_tick(one, ticks) / ticks;
}

static void measure_fixed(table *out, const options *given, layout_def def, contest kind) {
    layout plan = race_layout(def, kind);
    racer one = enter_replay(given->hand ? &hand_written_engine : &pixelmove_engine, &plan, kind);
    table_cell(out, "%.1f µs", 1e6 * counted_ticks(&one, given->ticks));
    racer_close(&one);
    layout_destroy(&plan);
}

/* A row for each scene, and a column for each size of tile. */
static void report_by_tile(const options *given, contests scenes, measurement *measure) {
    const int32_t tiles[] = {given->def.tile ? given->def.tile : SMALL_TILE, LARGE_TILE};
    const size_t columns = given->def.tile ? 1 : 2;
    table out = TABLE_START("scene");
    for (size_t i = 0; i < columns; i++) table_cell(&out, BUILD_NAME ", %d px", (int)tiles[i]);
    for (contest kind = 0; kind < CONTEST_COUNT; kind++) {
        if (!(scenes & ONLY(kind))) continue;
        table_row(&out, "`%s`", contest_name(kind));
        for (size_t i = 0; i < columns; i++) {
            layout_def def = given->def;
            def.tile = tiles[i];
            if (!def.box) def.box = layout_standard(def.mobs, def.tile).box;
            measure(&out, given, def, kind);
        }
    }
    table_end(&out);
}

static contests scenes_or(const options *given, contests usual) {
    return given->scenes ? given->scenes : usual;
}

static void report_scenes(const options *given) {
    printf("%d mobs: times the hand-written mover's speed, and pixelmove's own time\n\n",
           (int)given->def.mobs);
    report_by_tile(given, scenes_or(given, GAME_SCENES), measure_speed);
}

static void report_spikes(const options *given) {
    printf("%d mobs: the worst of %d ticks over the median one\n\n", (int)given->def.mobs,
           STEADY_TICKS);
    report_by_tile(given, scenes_or(given, GAME_SCENES), measure_spikes);
}

static void report_million(const options *given) {
    printf("A tick of a million mobs\n\n");
    report_by_tile(given, scenes_or(given, ONLY(CONTEST_BOUNCE) | ONLY(CONTEST_CROWD)),
                   measure_million);
}

static void report_layouts(const options *given) {
    static const struct {
        const char *name;
        layout_def def; /* mobs, seed, tile, box, wall_percent, types */
    } rows[] = {
        {"another seed", {0, 2, 32, 24, 10, 1}},   {"24 px tiles", {0, 1, 24, 18, 10, 1}},
        {"48 px tiles", {0, 1, 48, 36, 10, 1}},    {"8 px boxes", {0, 1, 32, 8, 10, 1}},
        {"30 px boxes", {0, 1, 32, 30, 10, 1}},    {"48 px boxes", {0, 1, 32, 48, 10, 1}},
        {"no walls inside", {0, 1, 32, 24, 0, 1}}, {"30% walls", {0, 1, 32, 24, 30, 1}},
        {"8 sizes of box", {0, 1, 32, 24, 10, 8}},
    };
    const contests scenes = scenes_or(given, ONLY(CONTEST_WANDER) | ONLY(CONTEST_CROWD));
    printf("%d mobs on other layouts: times the hand-written mover's speed\n\n",
           (int)given->def.mobs);
    table out = TABLE_START("layout");
    for (contest kind = 0; kind < CONTEST_COUNT; kind++) {
        if (scenes & ONLY(kind)) table_cell(&out, BUILD_NAME ", `%s`", contest_name(kind));
    }
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        layout_def def = rows[row].def;
        def.mobs = given->def.mobs;
        table_row(&out, "%s", rows[row].name);
        for (contest kind = 0; kind < CONTEST_COUNT; kind++) {
            if (scenes & ONLY(kind)) measure_speed(&out, given, def, kind);
        }
    }
    table_end(&out);
}

static void report_fixed(const options *given) {
    printf("The mean of %d ticks of %s\n\n", (int)given->ticks,
           (given->hand ? hand_written_engine : pixelmove_engine).name);
    report_by_tile(given, scenes_or(given, GAME_SCENES), measure_fixed);
}

static const struct {
    const char *name;
    void (*report)(const options *);
} parts[] = {{"scenes", report_scenes},
             {"spikes", report_spikes},
             {"million", report_million},
             {"layouts", report_layouts}};
enum { PARTS = sizeof parts / sizeof parts[0] };

/* False, once it has printed the usage, if the argument is not a setting with a value in range. */
static bool take_setting(options *given, const char *argument) {
    const struct {
        const char *prefix;
        int32_t *value, least, most;
    } settings[] = {{"mobs=", &given->def.mobs, 100, MILLION},
                    {"seed=", &given->def.seed, 0, MILLION},
                    {"tile=", &given->def.tile, 16, 64},
                    {"box=", &given->def.box, 8, 48},
                    {"walls=", &given->def.wall_percent, 0, 50},
                    {"types=", &given->def.types, 1, LAYOUT_MAX_TYPES},
                    {"rounds=", &given->rounds, 1, SERIES_LENGTH},
                    {"ticks=", &given->ticks, 1, MILLION},
                    {"hand=", &given->hand, 0, 1}};
    const size_t count = sizeof settings / sizeof settings[0];
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(settings[i].prefix);
        if (strncmp(argument, settings[i].prefix, length) != 0) continue;
        char *end = NULL;
        const long value = strtol(argument + length, &end, 10);
        if (end == argument + length || *end) break;
        if (value < settings[i].least || value > settings[i].most) break;
        *settings[i].value = (int32_t)value;
        return true;
    }
    (void)fprintf(stderr, "versus: cannot use \"%s\"\n%s", argument, usage);
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(stderr, "\n  %s%d to %d", settings[i].prefix, (int)settings[i].least,
                      (int)settings[i].most);
    }
    (void)fputc('\n', stderr);
    return false;
}

static bool take_scene(options *given, const char *argument) {
    for (contest kind = 0; kind < CONTEST_COUNT; kind++) {
        if (strcmp(argument, contest_name(kind)) != 0) continue;
        given->scenes |= ONLY(kind);
        return true;
    }
    return false;
}

int main(int argc, char **argv) {
    options given = {.def = layout_standard(STANDARD_MOBS, 0), .rounds = 9};
    bool named[PARTS] = {0}, any_named = false;
    for (int i = 1; i < argc; i++) {
        size_t part = 0;
        while (part < PARTS && strcmp(argv[i], parts[part].name) != 0) part++;
        if (part < PARTS) {
            named[part] = any_named = true;
        } else if (!take_scene(&given, argv[i]) && !take_setting(&given, argv[i])) {
            return EXIT_USAGE;
        }
    }
    if (given.ticks) {
        report_fixed(&given);
        return EXIT_SUCCESS;
    }
    for (size_t part = 0; part < PARTS; part++) {
        if (any_named ? named[part] : part == 0 || !given.scenes) parts[part].report(&given);
    }
    return EXIT_SUCCESS;
}
