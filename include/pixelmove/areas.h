/* Areas: named places painted on tiles, such as rooms and regions. A tile is in at most one, and
 * a mob is in the area under its centre, at any height. */
#ifndef PIXELMOVE_AREAS_H
#define PIXELMOVE_AREAS_H

#include "hooks.h"

PM_BEGIN_DECLS

typedef struct {
    const char *name; /* copied; optional, and unique where given */
    uint32_t senses;  /* the groups whose mobs raise its hooks; other mobs pay nothing for it */
    pm_touch_hook *entered, *exited;
    void *user;
} pm_area_def;

/* Copies the definition and returns a new area with no tiles, or zero on failure. */
pm_area pm_add_area(pm_world *world, const pm_area_def *def);

/* The world's copy, which never moves. Null for an unknown area. */
const pm_area_def *pm_get_area_def(const pm_world *world, pm_area area);

/* The area with that name, or zero. */
pm_area pm_area_named(const pm_world *world, const char *name);

/* Puts the tiles of the rectangle with these two corners, on one level, in the area; zero takes
 * them out of any. Mobs on them exit and enter as if they had moved. */
pm_status pm_paint_area(pm_world *world, pm_tile corner, pm_tile opposite, pm_area area);

/* The area of a tile, and the one that a mob is in. Zero: none. */
pm_area pm_get_area(const pm_world *world, pm_tile tile);
pm_area pm_area_of(const pm_world *world, pm_mob mob);

typedef struct {
    pm_tile least, greatest; /* corners of the smallest block that holds all its tiles */
    uint32_t tiles;          /* zero: it has none, and the corners are zero too */
} pm_area_bounds;

/* Kept as tiles are painted. Only the first call after the area has lost a tile reads the map. */
pm_area_bounds pm_get_area_bounds(pm_world *world, pm_area area);

PM_END_DECLS

#endif
