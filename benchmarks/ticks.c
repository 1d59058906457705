/* Prints this build's processor time per tick, for each scene with the given numbers of mobs.
 * run.sh turns that into the share of one core at each frame rate. */
#include "../demos/scenes/failure.h"
#include "../demos/scenes/scene.h"
#include "../demos/timing/clocks.h"
#include "../demos/timing/series.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TURNS_PER_BATCH = 20000, /* long enough for the processor clock, which is slow to read */
    BATCHES = 3,             /* after one that warms up */
    MIN_TICKS = 8,           /* in a batch, to take in any work that is not done in every tick */
    GATHERING_TICKS = 500,   /* before a horde is timed, so that it has come together */
    EXIT_USAGE = 2
};
static const double enough_seconds = 0.05; /* a large scene needs fewer batches */

/* How a horde, whose members are of several sizes, is changed. */
enum { PUSHES_ITSELF = 1, ONE_SIZE = 2 };

static const struct {
    const char *name;
    scene_def def; /* with the most mobs that it is run with */
    uint32_t changes;
} scenes[] = {
    {"bouncers", {.mobs = SCENE_MAX_MOBS, .seed = 1}, 0},
    {"colliders", {.mobs = SCENE_MAX_MOBS, .seed = 1, .collisions = true}, 0},
    {"walkers", {.mobs = 100000, .seed = 1, .collisions = true, .wanderers = true}, 0},
    {"horde", {.mobs = 1000, .seed = 1, .collisions = true, .horde = true}, 0},
    {"pushers", {.mobs = 1000, .seed = 1, .collisions = true, .horde = true}, PUSHES_ITSELF},
    {"clones", {.mobs = 1000, .seed = 1, .collisions = true, .horde = true}, ONE_SIZE},
    {"shovers",
     {.mobs = 1000, .seed = 1, .collisions = true, .horde = true},
     ONE_SIZE | PUSHES_ITSELF},
};

static bool change_horde(scene *stage, uint32_t changes, pm_error *error) {
    pm_world *world = stage->world;
    for (int kind = 0; kind < SCENE_KINDS; kind++) {
        pm_mob_def def = *pm_get_mob_def(world, stage->horde_kinds[changes & ONE_SIZE ? 0 : kind]);
        def.name = NULL;
        def.pushes = changes & PUSHES_ITSELF ? PM_GROUP_MOB : 0;
        const pm_mob_type changed = pm_add_mob_type(world, &def);
        for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
            if (pm_get_type(world, mob).id == stage->horde_kinds[kind].id)
                pm_set_type(world, mob, changed);
        }
    }
    return pm_last_error(world)->status == PM_OK || fail_from_world(error, world);
}

static bool run_ticks(scene *stage, uint32_t ticks, pm_error *error) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        if (!scene_tick(stage, error)) return false;
    }
    return true;
}

static bool time_ticks(scene *stage, series *seconds, pm_error *error) {
    const uint32_t wanted = TURNS_PER_BATCH / stage->def.mobs;
    const uint32_t ticks = wanted > MIN_TICKS ? wanted : MIN_TICKS;
    if (!run_ticks(stage, stage->def.horde ? GATHERING_TICKS : wanted + 1, error)) return false;
    const double deadline = cpu_seconds() + enough_seconds;
    do {
        const double start = cpu_seconds();
        if (!run_ticks(stage, ticks, error)) return false;
        series_add(seconds, (cpu_seconds() - start) / ticks);
    } while (seconds->added < BATCHES && cpu_seconds() < deadline);
    return true;
}

static bool print_row(const char *name, scene_def def, uint32_t changes, pm_error *error) {
    scene stage = {0};
    series seconds = {0};
    const bool ok = scene_create(&stage, def, error) &&
                    (!changes || change_horde(&stage, changes, error)) &&
                    time_ticks(&stage, &seconds, error);
    if (ok) printf("%-9s %8" PRIu32 " %22.4f\n", name, def.mobs, series_median(&seconds) * 1e6);
    scene_destroy(&stage);
    return ok;
}

/* 0 if the text is not a number of mobs that a scene can hold. */
static uint32_t parse_mobs(const char *text) {
    char *end = NULL;
    const long mobs = strtol(text, &end, 10);
    return *end == '\0' && mobs > 0 && mobs <= SCENE_MAX_MOBS ? (uint32_t)mobs : 0;
}

int main(int argc, char **argv) {
    bool usable = argc > 1;
    for (int i = 1; i < argc; i++) usable = usable && parse_mobs(argv[i]) > 0;
    if (!usable) {
        (void)fprintf(stderr, "usage: ticks MOBS..., each from 1 to %d\n", SCENE_MAX_MOBS);
        return EXIT_USAGE;
    }
    printf("%-9s %8s %22s\n", "scene", "mobs", "microseconds per tick");
    for (size_t row = 0; row < sizeof scenes / sizeof scenes[0]; row++) {
        for (int i = 1; i < argc; i++) {
            pm_error error = {0};
            scene_def def = scenes[row].def;
            def.mobs = parse_mobs(argv[i]);
            if (def.mobs > scenes[row].def.mobs) continue;
            if (print_row(scenes[row].name, def, scenes[row].changes, &error)) continue;
            (void)fprintf(stderr, "ticks: %s\n", error.message);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
