/* A walled map with obstacles, sized for its mobs so that every count is about equally crowded. */
#ifndef SCENES_ARENA_H
#define SCENES_ARENA_H

#include "random.h"

#include <pixelmove/pixelmove.h>

enum { ARENA_TILE = 32 }; /* pixels */

/* A world with no mobs yet. Null on failure, with the reason in `error`. */
pm_world *arena_create(uint32_t mobs, void *user, random_source *dice, pm_error *error);

/* Is there a wall on the tile? There is none off the map. */
bool arena_is_wall(const pm_world *world, int32_t x, int32_t y);

/* `count` different floor tiles: one near the centre, then others in random order. `count` is at
 * most the mobs that the arena was made for. The caller frees them. Null if out of memory. */
pm_tile *arena_pick_floor(const pm_world *world, uint32_t count, random_source *dice);

#endif
