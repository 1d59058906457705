#include "call_timer.h"

#include "../scenes/failure.h"
#include "../scenes/scene.h"
#include "../scenes/wanderer.h"
#include "clocks.h"
#include "series.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP_TICKS = 10, STRIDE = 3 /* pixels along each axis, near a walker's own diagonal */ };

/* One mob's arguments, worked out before the clock starts. */
typedef struct {
    pm_mob mob;
    pm_vec move;
    pm_pos place;
} call_arguments;

struct call_timer {
    scene sample;
    call_arguments batch[CALL_BATCH];
    size_t batch_size;
    pm_pos earlier[CALL_BATCH]; /* by slot, from 1: where each mob was before its pixel_move */
    series seconds[CALL_COUNT];
};

/* A loop for each call, so that no call through a pointer is timed along with it. */
typedef void batch_runner(pm_world *world, const call_arguments *each, const call_arguments *end);
#define BATCH_RUNNER(name, call)                                                                   \
    static void name(pm_world *world, const call_arguments *each, const call_arguments *end) {     \
        for (; each < end; each++) (void)(call);                                                   \
    }

#ifndef NO_FLAGS
BATCH_RUNNER(run_set_flags, pm_set_flags(world, each->mob))
#else
#define run_set_flags NULL
#endif
#ifndef TWO_DIMENSIONAL
BATCH_RUNNER(run_gravity, pm_gravity(world, each->mob))
#else
#define run_gravity NULL
#endif
BATCH_RUNNER(run_action, pm_action(world, each->mob))
BATCH_RUNNER(run_set_state, pm_set_state(world, each->mob))
BATCH_RUNNER(run_pixel_move, pm_pixel_move(world, each->mob, each->move))
BATCH_RUNNER(run_set_pos, pm_set_pos(world, each->mob, each->place))
BATCH_RUNNER(run_movement, pm_default_movement(world, &(pm_mob_event){each->mob}))

static const struct {
    const char *name;
    batch_runner *run;
} calls[CALL_COUNT] = {
    [CALL_SET_FLAGS] = {"set_flags", run_set_flags},
    [CALL_GRAVITY] = {"gravity", run_gravity},
    [CALL_ACTION] = {"action", run_action},
    [CALL_SET_STATE] = {"set_state", run_set_state},
    [CALL_PIXEL_MOVE] = {"pixel_move", run_pixel_move},
    [CALL_SET_POS] = {"set_pos", run_set_pos},
    [CALL_MOVEMENT] = {"movement", run_movement},
};

const char *call_name(call_id call) {
    return calls[call].name;
}

bool call_is_removed(call_id call) {
    return !calls[call].run;
}

static void time_batch(call_timer *timer, call_id call) {
    if (call_is_removed(call) || timer->batch_size == 0) return;
    const double start = wall_seconds();
    calls[call].run(timer->sample.world, timer->batch, timer->batch + timer->batch_size);
    series_add(&timer->seconds[call], (wall_seconds() - start) / (double)timer->batch_size);
}

/* Every mob, each with a move that is never zero. */
static void batch_all(call_timer *timer) {
    const pm_world *world = timer->sample.world;
    timer->batch_size = 0;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        const pm_dir heading = *wanderer_heading(world, mob);
        const pm_vec move =
            pm_xy(heading & PM_EAST ? STRIDE : -STRIDE, heading & PM_SOUTH ? STRIDE : -STRIDE);
        timer->batch[timer->batch_size++] = (call_arguments){.mob = mob, .move = move};
        timer->earlier[mob.slot - 1] = pm_get_pos(world, mob);
    }
}

/* The mobs that have moved since batch_all, each to be put back. Placing a mob where it already is
 * would time only an early exit. */
static void batch_moved(call_timer *timer) {
    const pm_world *world = timer->sample.world;
    timer->batch_size = 0;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        const pm_pos now = pm_get_pos(world, mob);
        const pm_pos earlier = timer->earlier[mob.slot - 1];
        if (now.x == earlier.x && now.y == earlier.y) continue;
        timer->batch[timer->batch_size++] = (call_arguments){.mob = mob, .place = earlier};
    }
}

static void time_round(call_timer *timer) {
    batch_all(timer);
    time_batch(timer, CALL_PIXEL_MOVE);
    time_batch(timer, CALL_SET_FLAGS);
    batch_moved(timer);
    time_batch(timer, CALL_SET_POS);
    batch_all(timer);
    time_batch(timer, CALL_GRAVITY);
    time_batch(timer, CALL_ACTION);
    time_batch(timer, CALL_MOVEMENT);
    time_batch(timer, CALL_SET_STATE);
}

bool call_timer_run(call_timer *timer, uint32_t rounds, pm_error *error) {
    for (uint32_t round = 0; round < rounds; round++) time_round(timer);
    /* A call that fails returns early, and would pass for a fast one. */
    const pm_world *world = timer->sample.world;
    return pm_last_error(world)->status == PM_OK || fail_from_world(error, world);
}

call_timer *call_timer_create(uint32_t seed, bool collisions, pm_error *error) {
    call_timer *timer = calloc(1, sizeof *timer);
    if (!timer) {
        fail_with(error, PM_ERR_MEMORY, "out of memory for the sample world");
        return NULL;
    }
    const scene_def def = {
        .mobs = CALL_BATCH, .seed = seed, .collisions = collisions, .wanderers = true};
    bool ok = scene_create(&timer->sample, def, error);
    for (int tick = 0; ok && tick < WARM_UP_TICKS; tick++) ok = scene_tick(&timer->sample, error);
    if (ok) return timer;
    call_timer_destroy(timer);
    return NULL;
}

void call_timer_destroy(call_timer *timer) {
    if (timer) scene_destroy(&timer->sample);
    free(timer);
}

call_costs call_timer_costs(const call_timer *timer) {
    call_costs costs = {0};
    for (call_id call = 0; call < CALL_COUNT; call++) {
        costs.microseconds[call] = series_median(&timer->seconds[call]) * 1e6;
    }
    return costs;
}

void call_costs_print(const call_costs *costs) {
    printf("%-12s %21s\n", "call", "microseconds per call");
    for (call_id call = 0; call < CALL_COUNT; call++) {
        if (call_is_removed(call)) {
            printf("%-12s %21s\n", call_name(call), "removed");
        } else {
            printf("%-12s %21.3f\n", call_name(call), costs->microseconds[call]);
        }
    }
    printf("Each is the median of timed batches of real calls, on a sample world of\n"
           "%d mobs that track contacts.\n",
           CALL_BATCH);
}
