/* The barrage with projectiles and with walkers, without and with debris. The four take turns, a
 * few ticks each, so that whatever else the machine does falls on all alike. */
#include "../demos/scenes/barrage.h"
#include "../demos/timing/clocks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The early and the late part are each half an orbit of the target, so they hold the same work. */
enum { DEBRIS = 100000, WARM_UP = 60, PART_TICKS = 125, SLICE = 25 };
enum { EARLY, LATE, PARTS };
enum { PROJECTILES, WALKERS, PROJECTILES_IN_DEBRIS, WALKERS_IN_DEBRIS, RUNS };

typedef struct {
    barrage *battle;
    double seconds[PARTS];
    size_t bytes[PARTS]; /* at the end of each */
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
        one->seconds[part] += cpu_seconds() - since;
        one->bytes[part] = pm_get_stats(one->battle->world).bytes;
    }
    return true;
}

static double missiles_per_second(const run *one, int32_t part) {
    return BARRAGE_LAUNCHERS * PART_TICKS / one->seconds[part];
}

static double times_faster(const run *one, const run *other) {
    return (other->seconds[EARLY] + other->seconds[LATE]) /
           (one->seconds[EARLY] + one->seconds[LATE]);
}

static double growth(const run *one) {
    return (double)one->bytes[LATE] / (double)one->bytes[EARLY];
}

static void print_run(const run *one) {
    const barrage *battle = one->battle;
    printf("  %-11s %7" PRIu32 " %10.0f %10.0f %11zu %11zu %8" PRIu64 " %8" PRIu64 "\n",
           battle->def.missiles == BARRAGE_WALKERS ? "walkers" : "projectiles", battle->def.debris,
           missiles_per_second(one, EARLY), missiles_per_second(one, LATE), one->bytes[EARLY],
           one->bytes[LATE], battle->score.hits, battle->score.expired + battle->score.strayed);
}

static void report(const run runs[RUNS]) {
    printf("missiles (%s): %d launchers each fire %d homing missiles at one moving target\n",
           PM_SWITCHES, BARRAGE_LAUNCHERS, WARM_UP + PARTS * PART_TICKS);
    printf("  %19s %21s %23s\n", "", "missiles/s of CPU", "bytes held");
    printf("  %-11s %7s %10s %10s %11s %11s %8s %8s\n", "", "debris", "early", "late", "early",
           "late", "hits", "misses");
    for (int32_t i = 0; i < RUNS; i++) print_run(&runs[i]);
    printf("  projectiles over walkers: %.2f times as many, %.2f amid debris (goal: at least 5)\n",
           times_faster(&runs[PROJECTILES], &runs[WALKERS]),
           times_faster(&runs[PROJECTILES_IN_DEBRIS], &runs[WALKERS_IN_DEBRIS]));
    printf("  a projectile amid debris: %.2f times the cost (goal: at most 1.5)\n",
           times_faster(&runs[PROJECTILES], &runs[PROJECTILES_IN_DEBRIS]));
    printf("  their memory, late over early: %.3f, %.3f amid debris (goal: 1)\n",
           growth(&runs[PROJECTILES]), growth(&runs[PROJECTILES_IN_DEBRIS]));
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
