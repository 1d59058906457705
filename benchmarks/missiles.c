/* The barrage with projectiles and with walkers, without and with debris. The four take turns, a
 * few ticks each, so that whatever else the machine does falls on all alike. */
#include "../demos/scenes/barrage.h"
#include "../demos/timing/clocks.h"
#include "support/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The early and the late part are each half an orbit of the target, so they hold the same work. */
enum { DEBRIS = 100000, WARM_UP = 60, PART_TICKS = 125, SLICE = 25 };
enum { EARLY, LATE, PARTS };
enum { PROJECTILES, WALKERS, PROJECTILES_IN_DEBRIS, WALKERS_IN_DEBRIS, RUNS };

typedef struct {
    barrage *battle;
    double seconds;
    size_t bytes[PARTS]; /* at the end of each part */
} run;

static bool play(barrage *battle, int32_t ticks, pm_error *error) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        if (!barrage_tick(battle, error)) return false;
    }
    return true;
}

static bool start(run runs[RUNS], pm_error *error) {
    for (int32_t i = 0; i < RUNS; i++) {
        const barrage_def def = {.missiles = i % 2 ? BARRAGE_WALKERS : BARRAGE_PROJECTILES,
                                 .debris = i >= PROJECTILES_IN_DEBRIS ? DEBRIS : 0,
                                 .seed = 1};
        runs[i].battle = barrage_create(def, error);
        if (!runs[i].battle || !play(runs[i].battle, WARM_UP, error)) return false;
    }
    return true;
}

static bool time_part(run runs[RUNS], int32_t part, pm_error *error) {
    for (int32_t slice = 0; slice < RUNS * PART_TICKS / SLICE; slice++) {
        run *one = &runs[slice % RUNS];
        const double since = cpu_seconds();
        if (!play(one->battle, SLICE, error)) return false;
        one->seconds += cpu_seconds() - since;
        one->bytes[part] = pm_get_stats(one->battle->world).bytes;
    }
    return true;
}

static double missiles_per_second(const run *one) {
    return BARRAGE_LAUNCHERS * PARTS * PART_TICKS / one->seconds;
}

static void report(const run runs[RUNS]) {
    printf("missiles (%s): %d launchers each fire %d homing missiles at one moving target\n\n",
           PM_SWITCHES, BARRAGE_LAUNCHERS, WARM_UP + PARTS * PART_TICKS);
    table out = TABLE_START("missiles", "debris", "per second of CPU", "times as fast",
                            "memory, late over early", "hits, misses");
    for (const run *one = runs; one < runs + RUNS; one++) {
        const barrage *battle = one->battle;
        const barrage_score *score = &battle->score;
        table_row(&out, battle->def.missiles == BARRAGE_WALKERS ? "walkers" : "projectiles");
        table_cell(&out, "%" PRIu32, battle->def.debris);
        table_cell(&out, "%.0f", missiles_per_second(one));
        table_cell(&out, "%.2f", runs[WALKERS].seconds / one->seconds);
        table_cell(&out, "%.3f", (double)one->bytes[LATE] / (double)one->bytes[EARLY]);
        table_cell(&out, "%" PRIu64 ", %" PRIu64, score->hits, score->expired + score->strayed);
    }
    table_end(&out);
}

int main(void) {
    run runs[RUNS] = {{0}};
    pm_error error = {0};
    const bool ok =
        start(runs, &error) && time_part(runs, EARLY, &error) && time_part(runs, LATE, &error);
    if (ok) {
        report(runs);
    } else {
        fprintf(stderr, "missiles: %s\n", error.message);
    }
    for (int32_t i = 0; i < RUNS; i++) barrage_destroy(runs[i].battle);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
