/* What sleep saves. The party walks its circuit in several copies of the dungeon, which take turns
 * so that they share whatever else the machine is doing. */
#include "../demos/scenes/dungeon.h"
#include "../demos/scenes/failure.h"
#include "../demos/timing/clocks.h"
#include "support/table.h"

#include <stdlib.h>

enum { ROUNDS = 28, ROUND_TICKS = DUNGEON_LAP_TICKS / ROUNDS, LARGE = 100, HEARTBEAT = 240 };
enum { SMALL_OFF, SMALL_ON, LARGE_OFF, LARGE_ON, LARGE_BEATING, TRIALS };

typedef struct {
    const char *name;
    dungeon_options options;
    uint32_t round_ticks;
} trial_plan;

/* With all of the large one awake, where the party is hardly matters, so a few ticks will do. */
static const trial_plan plans[TRIALS] = {
    [SMALL_OFF] = {"off", {.scale = 1}, ROUND_TICKS},
    [SMALL_ON] = {"on", {.sleep = true, .scale = 1}, ROUND_TICKS},
    [LARGE_OFF] = {"off", {.scale = LARGE}, 2},
    [LARGE_ON] = {"on", {.sleep = true, .scale = LARGE}, ROUND_TICKS},
    [LARGE_BEATING] = {"on, with heartbeats",
                       {.sleep = true, .heartbeat = HEARTBEAT, .scale = LARGE},
                       ROUND_TICKS},
};

typedef struct {
    dungeon scene;
    double seconds;
    uint64_t ticks, asleep; /* the sum over those ticks */
} trial;

static bool play(trial *run, uint32_t ticks, pm_error *error) {
    pm_world *world = run->scene.world;
    const double start = cpu_seconds();
    for (uint32_t i = 0; i < ticks; i++) {
        if (pm_tick(world) != PM_OK) return fail_from_world(error, world);
        run->asleep += pm_get_stats(world).asleep;
    }
    run->seconds += cpu_seconds() - start;
    run->ticks += ticks;
    return true;
}

static bool measure(trial runs[TRIALS], pm_error *error) {
    for (size_t i = 0; i < TRIALS; i++) {
        if (!dungeon_open(&runs[i].scene, plans[i].options, error)) return false;
        /* Every new mob has one turn, sleep or no sleep. That tick is part of loading. */
        if (pm_tick(runs[i].scene.world) != PM_OK)
            return fail_from_world(error, runs[i].scene.world);
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < TRIALS; i++)
            if (!play(&runs[i], plans[i].round_ticks, error)) return false;
    }
    return true;
}

static double microseconds(const trial *run) {
    return 1e6 * run->seconds / (double)run->ticks;
}

static void print_results(const trial runs[TRIALS]) {
    printf("dungeon (%s): a party of %d walks through %d dungeons with %d named places; a "
           "heartbeat is %d ticks\n\n",
           PM_SWITCHES, DUNGEON_HEROES, DUNGEON_COUNT, DUNGEON_PLACES, HEARTBEAT);
    table out = TABLE_START("monsters", "sleep", "a tick", "times as fast", "asleep on average");
    for (size_t i = 0; i < TRIALS; i++) {
        const trial *awake = &runs[i < LARGE_OFF ? SMALL_OFF : LARGE_OFF];
        table_row(&out, "%u", pm_get_stats(runs[i].scene.world).mobs - DUNGEON_HEROES);
        table_cell(&out, "%s", plans[i].name);
        table_cell(&out, "%.1f µs", microseconds(&runs[i]));
        table_cell(&out, "%.1f", microseconds(awake) / microseconds(&runs[i]));
        table_cell(&out, "%.0f", (double)runs[i].asleep / (double)runs[i].ticks);
    }
    table_end(&out);
}

int main(void) {
    trial runs[TRIALS] = {0};
    pm_error error = {0};
    const bool ok = measure(runs, &error);
    if (ok) {
        print_results(runs);
    } else {
        fprintf(stderr, "dungeon: %s\n", error.message);
    }
    for (size_t i = 0; i < TRIALS; i++) dungeon_close(&runs[i].scene);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
