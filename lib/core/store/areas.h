/* Areas, as the rest of the library needs them. */
#ifndef PM_CORE_AREAS_H
#define PM_CORE_AREAS_H

#include "tiles.h"

typedef struct {
    pm_area_def *def;
    uint64_t key; /* see names.h */
    pm_area_bounds bounds;
    bool loose; /* it has lost a tile, so the bounds may be too wide */
} area_kind;

typedef struct painting {
    rect tiles;
    int32_t level;
    uint16_t id;
} painting;

PM_HOT area_kind *area_kind_of(const pm_world *world, uint32_t id) {
    return (area_kind *)world->area_kinds.items + id - 1;
}

static inline void add_to_bounds(pm_area_bounds *bounds, pm_tile tile) {
    if (bounds->tiles++ == 0) bounds->least = bounds->greatest = tile;
    const pm_tile least = bounds->least, greatest = bounds->greatest;
    bounds->least =
        (pm_tile){min32(least.x, tile.x), min32(least.y, tile.y), min32(least.level, tile.level)};
    bounds->greatest = (pm_tile){max32(greatest.x, tile.x), max32(greatest.y, tile.y),
                                 max32(greatest.level, tile.level)};
}

static inline void clear_bounds(area_kind *kind) {
    *kind = (area_kind){.def = kind->def, .key = kind->key};
}

PM_HOT uint16_t area_on(const pm_world *world, uint32_t tile) {
    return world->map.areas ? world->map.areas[tile] : 0;
}

/* Is that part of the map all in one area, or all in none? */
static inline bool is_one_area(const pm_world *world, int32_t level, const rect *pixels) {
    const rect tiles = tiles_under(&world->map, pixels);
    const uint16_t first =
        area_on(world, tile_number(&world->map, tiles.lo[X], tiles.lo[Y], level));
    for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y++) {
        for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x++) {
            if (area_on(world, tile_number(&world->map, x, y, level)) != first) return false;
        }
    }
    return true;
}

/* area_on, counting the tiles that are about to be painted. */
PM_HOT uint16_t coming_area(const pm_world *world, pm_tile tile) {
    const painting *paint = world->painting;
    if (paint && paint->level == tile.level &&
        rect_holds(&paint->tiles, &(rect){{tile.x, tile.y}, {tile.x + 1, tile.y + 1}})) {
        return paint->id;
    }
    return area_on(world, tile_number(&world->map, tile.x, tile.y, tile.level));
}

#endif
