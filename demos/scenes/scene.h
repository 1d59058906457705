/* Seeded mobs in an arena: the scene that the bounce demo shows and the benchmarks time. It is
 * flat, so one definition plays out the same in all four builds. */
#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include "horde.h"
#include "random.h"

#include <pixelmove/pixelmove.h>

enum { SCENE_MAX_MOBS = 1000000, SCENE_KINDS = 5 };

typedef struct {
    uint32_t mobs; /* 1 to SCENE_MAX_MOBS, the player included */
    uint32_t seed;
    uint32_t idle_percent; /* of the mobs, that stand still */
    bool collisions;       /* mobs block each other */
    bool wanderers; /* in place of bouncing mobs, and never idle or a horde: see wanderer.h */
    bool horde;     /* in place of bouncing mobs: see horde.h */
    bool player;    /* the first mob is a walker for the caller to steer */
} scene_def;

typedef struct {
    scene_def def;
    pm_world *world;
    pm_mob player;
    pm_mob_type kinds[SCENE_KINDS]; /* they differ in size, smallest first */
    pm_mob_type horde_kinds[SCENE_KINDS];
    horde *pack;
    random_source dice;
} scene;

/* False on failure, with the reason in `error` and `stage` unchanged. */
bool scene_create(scene *stage, scene_def def, pm_error *error);

/* An all-zero scene is allowed. */
void scene_destroy(scene *stage);

/* Each changes the running scene, and is false on failure, with the reason in `error`. */
bool scene_tick(scene *stage, pm_error *error);
bool scene_set_collisions(scene *stage, bool collisions, pm_error *error);
bool scene_set_idle_percent(scene *stage, uint32_t percent, pm_error *error);
bool scene_set_horde(scene *stage, bool on, pm_error *error);

/* Before a tick: puts a horde's goal at that point or, given null, lets it drift near the player.
 */
void scene_lead_horde(scene *stage, const map_point *goal);

/* Of any mob but the player: which of the sizes it has, and whether it is meant to stand still. */
int32_t scene_kind_of(const scene *stage, pm_mob mob);
bool scene_is_idle(const scene *stage, pm_mob mob);

/* A digest of every mob's x and y, to compare two runs by. */
uint32_t scene_checksum(const scene *stage);

#endif
