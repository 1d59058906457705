/* A ring of launchers, each firing a homing missile in every tick at one target that circles among
 * them. The scene is flat and seeded. */
#ifndef SCENES_BARRAGE_H
#define SCENES_BARRAGE_H

#include "random.h"

#include <pixelmove/pixelmove.h>

enum { BARRAGE_LAUNCHERS = 200, BARRAGE_MAX_DEBRIS = 1000000 };
enum { BARRAGE_SIDE = 8192, BARRAGE_RING = 360 }; /* pixels: the map, and the ring at its centre */

typedef enum {
    BARRAGE_PROJECTILES, /* by pm_launch */
    BARRAGE_WALKERS      /* from pm_walker(), with an `action` hook that homes and counts turns */
} barrage_missiles;

typedef struct {
    barrage_missiles missiles;
    uint32_t debris; /* still pieces that block nothing, all over the map */
    uint32_t seed;
} barrage_def;

/* The missiles that are in none of the last three are in flight. */
typedef struct {
    uint64_t fired, hits, expired, strayed; /* strayed: to the map's edge */
    uint64_t damage;                        /* summed from the data of those that hit */
} barrage_score;

/* To draw it, find the mobs in view and tell them apart by type. */
typedef struct {
    barrage_def def;
    pm_world *world;
    pm_mob target, launchers[BARRAGE_LAUNCHERS];
    pm_mob_type target_type, launcher_type, missile_type, debris_type;
    barrage_score score;
    random_source dice;
} barrage;

/* Null on failure, with the reason in `error`. */
barrage *barrage_create(barrage_def def, pm_error *error);

/* Null is allowed. */
void barrage_destroy(barrage *battle);

/* Steers the target, fires, and ticks. False on failure, with the reason in `error`. */
bool barrage_tick(barrage *battle, pm_error *error);

#endif
