/* The library beside two physics engines and a hand-written mover: `make bench-peers`. */
#include "../support/give_up.h"
#include "../support/race.h"
#include "../support/table.h"
#include "results.h"
#include "rigid.h"

#include <errno.h>
#include <string.h>

enum { ROUNDS = 7, LEAST_MOBS = 100, MOST_MOBS = 100000, EXIT_USAGE = 2 };
enum { CHIPMUNK_HASHED = ENTRANTS, RACERS }; /* it takes the place of CHIPMUNK where it is faster */
static const double round_seconds = 0.02;

/* pixelmove_engine, built with both switches. .mk/peers.mk renames it, and hides its library. */
extern const engine flat_pixelmove_engine;

static const engine *const engines[RACERS] = {
    [PIXELMOVE_FLAT] = &flat_pixelmove_engine, [PIXELMOVE_DEFAULT] = &pixelmove_engine,
    [HAND_WRITTEN] = &hand_written_engine,     [CHIPMUNK] = &chipmunk_tree_engine,
    [CHIPMUNK_HASHED] = &chipmunk_hash_engine, [BOX2D] = &box2d_engine};

static results blank_results(void) {
    results run = {.entrants = {[PIXELMOVE_FLAT] = "pixelmove, both switches",
                                [PIXELMOVE_DEFAULT] = "pixelmove, default"},
                   .mobs = STANDARD_MOBS,
                   .tiles = {SMALL_TILE, LARGE_TILE}};
    for (size_t i = HAND_WRITTEN; i < ENTRANTS; i++) run.entrants[i] = engines[i]->name;
    return run;
}

static void measure(result row[ENTRANTS], layout_def def, contest kind) {
    const bool all_play = rigid_plays(kind);
    const size_t count = all_play ? RACERS : CHIPMUNK;
    layout plan = race_layout(def, kind);
    racer racers[RACERS];
    for (size_t i = 0; i < count; i++) racers[i] = race_enter(engines[i], &plan, kind);
    race(racers, count, ROUNDS, round_seconds);
    if (all_play && race_speed_over(&racers[CHIPMUNK_HASHED], &racers[CHIPMUNK]) > 1) {
        racers[CHIPMUNK] = racers[CHIPMUNK_HASHED];
    }
    for (size_t i = 0; i < count && i < ENTRANTS; i++) {
        row[i] = (result){series_median(&racers[i].nanoseconds),
                          race_speed_over(&racers[i], &racers[HAND_WRITTEN]),
                          race_speed_over(&racers[PIXELMOVE_DEFAULT], &racers[i])};
    }
    layout_destroy(&plan);
}

/* Measures the contests from `first` to just before `end`, and prints them as it goes. */
static void report_contests(results *run, size_t size, contest first, contest end) {
    table out = TABLE_START("scene");
    for (size_t i = 0; i < ENTRANTS; i++) {
        if (i != HAND_WRITTEN) table_cell(&out, "%s", run->entrants[i]);
    }
    for (contest kind = first; kind < end; kind++) {
        result *row = run->of[size][kind];
        table_row(&out, "`%s`", contest_name(kind));
        measure(row, layout_standard(run->mobs, run->tiles[size]), kind);
        for (size_t i = 0; i < ENTRANTS; i++) {
            if (i != HAND_WRITTEN) table_speed(&out, row[i].speed, row[i].nanoseconds);
        }
    }
    table_end(&out);
}

static void report_leads(const results *run) {
    printf("%d mobs: how many times as fast pixelmove's default build is\n\n", (int)run->mobs);
    table out = TABLE_START("scene");
    for (size_t peer = CHIPMUNK; peer < ENTRANTS; peer++) {
        for (size_t size = 0; size < TILE_SIZES; size++) {
            table_cell(&out, "%s, %d px", run->entrants[peer], (int)run->tiles[size]);
        }
    }
    for (contest kind = 0; kind < CONTEST_COUNT; kind++) {
        if (!rigid_plays(kind)) continue;
        table_row(&out, "`%s`", contest_name(kind));
        for (size_t peer = CHIPMUNK; peer < ENTRANTS; peer++) {
            for (size_t size = 0; size < TILE_SIZES; size++) {
                table_speed(&out, run->of[size][kind][peer].lead, 0);
            }
        }
    }
    table_end(&out);
}

/* False if the text is not a number of mobs in range. */
static bool take_mobs(results *run, const char *text) {
    char *end = NULL;
    const long mobs = strtol(text, &end, 10);
    if (*end || mobs < LEAST_MOBS || mobs > MOST_MOBS) return false;
    run->mobs = (int32_t)mobs;
    return true;
}

/* NOLINTBEGIN(concurrency-mt-unsafe): there is one thread */
static FILE *open_chart(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) give_up(path, strerror(errno));
    return file;
}

static void close_chart(const char *path, FILE *file) {
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed) give_up(path, strerror(errno));
}
/* NOLINTEND(concurrency-mt-unsafe) */

int main(int argc, char **argv) {
    results run = blank_results();
    if (argc < 2 || argc > 3 || (argc == 3 && !take_mobs(&run, argv[2]))) {
        (void)fprintf(stderr, "usage: peers CHART.svg [mobs, from %d to %d]\n", LEAST_MOBS,
                      MOST_MOBS);
        return EXIT_USAGE;
    }
    const char *path = argv[1];
    close_chart(path, open_chart(path, "a")); /* a bad path fails now, and an old chart is kept */
    chipmunk_introduce();
    for (size_t size = 0; size < TILE_SIZES; size++) {
        printf("\n%d mobs on %d px tiles: times the hand-written mover's speed, and each one's own "
               "time\n\n",
               (int)run.mobs, (int)run.tiles[size]);
        report_contests(&run, size, CONTEST_WANDER, CONTEST_IDLE);
        report_contests(&run, size, CONTEST_IDLE, CONTEST_COUNT);
    }
    report_leads(&run);
    FILE *chart = open_chart(path, "w");
    draw_chart(chart, &run);
    close_chart(path, chart);
    printf("The chart is in %s\n", path);
    return EXIT_SUCCESS;
}
