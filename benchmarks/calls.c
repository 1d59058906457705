/* Prints this build's microseconds per call. run.sh sets the four builds side by side. */
#include "../demos/scenes/failure.h"
#include "../demos/scenes/scene.h"
#include "../demos/timing/call_timer.h"
#include "../demos/timing/clocks.h"
#include "../demos/timing/series.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 41 }; /* few, so that a whole run can fall in a quiet spell */

/* ---- The calls that have a form for many mobs ---- */

typedef struct {
    pm_world *world;
    pm_mob mobs[CALL_BATCH];
    pm_vec ways[CALL_BATCH];
    pm_box boxes[CALL_BATCH];
} crowd;

static void get_each_box(crowd *all) {
    for (size_t i = 0; i < CALL_BATCH; i++) all->boxes[i] = pm_get_box(all->world, all->mobs[i]);
}

static void get_boxes(crowd *all) {
    (void)pm_get_boxes(all->world, all->mobs, CALL_BATCH, all->boxes);
}

static void steer_each(crowd *all) {
    for (size_t i = 0; i < CALL_BATCH; i++)
        (void)pm_steer(all->world, all->mobs[i], all->ways[i].x, all->ways[i].y);
}

static void steer_mobs(crowd *all) {
    (void)pm_steer_mobs(all->world, all->mobs, CALL_BATCH, all->ways);
}

static void print_cost_per_mob(const char *name, void (*run)(crowd *all), crowd *all) {
    series seconds = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const double start = wall_seconds();
        run(all);
        series_add(&seconds, wall_seconds() - start);
    }
    printf("%-12s %21.4f\n", name, series_median(&seconds) * 1e6 / CALL_BATCH);
}

static bool print_bulk_costs(pm_error *error) {
    scene sample;
    const scene_def def = {.mobs = CALL_BATCH, .seed = 1, .collisions = true, .wanderers = true};
    if (!scene_create(&sample, def, error)) return false;
    crowd all = {.world = sample.world};
    pm_mob mob = {0};
    for (size_t i = 0; i < CALL_BATCH; i++) {
        all.mobs[i] = mob = pm_next(all.world, mob);
        all.ways[i] = pm_xy((float)(i % 7) - 3, (float)(i % 5) - 2);
    }
    print_cost_per_mob("get_box", get_each_box, &all);
    print_cost_per_mob("get_boxes", get_boxes, &all);
    print_cost_per_mob("steer", steer_each, &all);
    print_cost_per_mob("steer_mobs", steer_mobs, &all);
    printf("get_boxes and steer_mobs are per mob.\n");
    /* A call that fails returns early, and would pass for a fast one. */
    const bool ok = pm_last_error(all.world)->status == PM_OK || fail_from_world(error, all.world);
    scene_destroy(&sample);
    return ok;
}

int main(void) {
    pm_error error = {0};
    call_timer *timer = call_timer_create(1, true, &error);
    bool ok = timer && call_timer_run(timer, ROUNDS, &error);
    if (ok) {
        const call_costs costs = call_timer_costs(timer);
        printf("switches: %s\n", PM_SWITCHES);
        call_costs_print(&costs);
        ok = print_bulk_costs(&error);
    }
    if (!ok) (void)fprintf(stderr, "calls: %s\n", error.message);
    call_timer_destroy(timer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
