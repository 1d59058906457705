/* The library beside two physics engines and a hand-written mover: `make bench-peers`. */
#include "../support/give_up.h"
#include "../support/race.h"
#include "results.h"
#include "rigid.h"

#include <errno.h>
#include <string.h>

enum { ROUNDS = 7, LEAST_MOBS = 100, EXIT_USAGE = 2 };
enum { CHIPMUNK_HASHED = ENTRANTS, RACERS }; /* it takes the place of CHIPMUNK where it is faster */
static const double round_seconds = 0.02;

/* pixelmove_engine, built with both switches. .mk/peers.mk renames it, and hides its library. */
extern const engine flat_pixelmove_engine;

static const engine *const engines[RACERS] = {
    [PIXELMOVE_FLAT] = &flat_pixelmove_engine, [PIXELMOVE_DEFAULT] = &pixelmove_engine,
    [HAND_WRITTEN] = &hand_written_engine,     [CHIPMUNK] = &chipmunk_tree_engine,
    [CHIPMUNK_HASHED] = &chipmunk_hash_engine, [BOX2D] = &box2d_engine};

static results blank_results(void) {
    results run = {
        .entrants =
            {[PIXELMOVE_FLAT] = "pixelmove 2d-noflags", [PIXELMOVE_DEFAULT] = "pixelmove default"},
        .about = {"mobs bounce off walls", "and off each other", "a crowd in which 1 in 100 moves",
                  "shots come and go in a still crowd"},
        .unit = {"per mob per tick", "per mob per tick", "per moving mob per tick",
                 "to spawn and destroy one"}};
    for (size_t i = HAND_WRITTEN; i < ENTRANTS; i++) run.entrants[i] = engines[i]->name;
    return run;
}

static void measure_row(results *run, contest scene, int32_t size) {
    layout plan = layout_create(layout_standard(run->mobs[size]));
    racer racers[RACERS];
    for (size_t i = 0; i < RACERS; i++) racers[i] = racer_start(engines[i], &plan, scene);
    race(racers, RACERS, ROUNDS, round_seconds);
    for (size_t i = 0; i < RACERS; i++) racer_finish(&racers[i]);
    const bool hashed = racer_cost_ratio(&racers[CHIPMUNK_HASHED], &racers[CHIPMUNK]) < 1;
    if (hashed) racers[CHIPMUNK] = racers[CHIPMUNK_HASHED];
    printf("%7d", (int)run->mobs[size]);
    for (size_t i = 0; i < ENTRANTS; i++) {
        run->nanoseconds[scene][size][i] = series_median(&racers[i].nanoseconds);
        printf(" %9.1f (%7.2fx)", run->nanoseconds[scene][size][i],
               racer_cost_ratio(&racers[i], &racers[PIXELMOVE_FLAT]));
    }
    printf("  %s\n", hashed ? "hash" : "tree");
    (void)fflush(stdout);
    layout_destroy(&plan);
}

static void measure_scene(results *run, contest scene) {
    printf("\n%s: %s; nanoseconds %s\n%7s", contest_name(scene), run->about[scene],
           run->unit[scene], "mobs");
    for (size_t i = 0; i < ENTRANTS; i++) printf(" %20s", run->entrants[i]);
    printf("\n");
    for (int32_t size = 0; size < run->sizes; size++) measure_row(run, scene, size);
}

/* Lists the sizes up to `most`. False if that is not one of them. */
static bool choose_sizes(results *run, const char *most) {
    char *end = NULL;
    const long wanted = strtol(most, &end, 10);
    for (int32_t mobs = LEAST_MOBS; !*end && run->sizes < MAX_SIZES; mobs *= 10) {
        run->mobs[run->sizes++] = mobs;
        if (mobs == wanted) return true;
    }
    return false;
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
    if (argc < 2 || argc > 3 || !choose_sizes(&run, argc == 3 ? argv[2] : "100000")) {
        (void)fprintf(stderr,
                      "usage: peers CHART.svg [the most mobs: 100, 1000, 10000 or 100000]\n");
        return EXIT_USAGE;
    }
    const char *path = argv[1];
    close_chart(path, open_chart(path, "a")); /* a bad path fails now, and an old chart is kept */
    chipmunk_introduce();
    printf("\nMedians of %d rounds, in which the engines take turns on one seeded layout.\n"
           "In brackets is the cost as a multiple of the first column's.\n"
           "Chipmunk2D runs with both of its broad phases; a row gives the faster, and ends with "
           "its name.\n",
           ROUNDS);
    for (contest scene = CONTEST_BOUNCE; scene <= CONTEST_CHURN; scene++)
        measure_scene(&run, scene);
    printf("\nEvery engine's mobs kept moving, and stayed out of the walls.\n"
           "Chipmunk2D and Box2D also solve impulses, which the others do not.\n"
           "Debian builds both with their assertions on.\n");
    FILE *chart = open_chart(path, "w");
    draw_chart(chart, &run);
    close_chart(path, chart);
    printf("The chart is in %s\n", path);
    return EXIT_SUCCESS;
}
