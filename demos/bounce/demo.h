/* The demo's state, and all that changes it. Nothing here needs SDL.
 *
 * A function that returns false has failed, with the reason in `error`. */
#ifndef BOUNCE_DEMO_H
#define BOUNCE_DEMO_H

#include "../scenes/scene.h"
#include "meters.h"

enum { ZOOM_LEVELS = 3 };

typedef struct {
    scene stage;
    call_timer *timer;
    meters gauges;
    int zoom; /* each level halves the picture */
    uint64_t frames;
    pm_error error;
} demo;

/* Stop it even if starting fails. */
bool demo_start(demo *app, uint32_t mobs, uint32_t seed, bool as_horde);
void demo_stop(demo *app);

/* `pointer` is where the mouse is on the map, or null if it is elsewhere. */
bool demo_tick(demo *app, const map_point *pointer);

/* Counts a frame, and in some frames times batches of calls. */
bool demo_count_frame(demo *app);

/* Each starts a new scene with ten times more or fewer mobs, from 10 to SCENE_MAX_MOBS. */
bool demo_more_mobs(demo *app);
bool demo_fewer_mobs(demo *app);

bool demo_toggle_collisions(demo *app);
bool demo_toggle_horde(demo *app);
bool demo_next_idle_share(demo *app);

/* The mobs that took a turn in the last tick; before the first tick, all of them. */
uint32_t demo_awake(const demo *app);

/* Prints the table of costs to the standard output. */
void demo_print_report(demo *app);

#endif
