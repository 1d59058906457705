/* Finding tiles on the map. */
#ifndef PM_CORE_TILES_H
#define PM_CORE_TILES_H

#include "state.h"

/* pixel * ceil(2^36 / side) >> 36 is exact while pixel * side < 2^36, and they stay under 2^35. */
enum { RECIPROCAL_SHIFT = 36 };

/* The column or row of a pixel that is not negative. */
PM_HOT int32_t tile_along(const tile_map *map, int axis, int32_t pixel) {
    return (int32_t)((uint32_t)pixel * map->reciprocal[axis] >> RECIPROCAL_SHIFT);
}

/* For the side whose reciprocal that is. A reciprocal of 0 makes it true of every pixel. */
PM_HOT bool is_multiple(int32_t pixel, uint64_t reciprocal) {
    const uint64_t fraction = reciprocal << (64 - RECIPROCAL_SHIFT);
    return (uint32_t)pixel * fraction <= fraction - 1;
}

/* The tiles that an area on the map overlaps. */
PM_HOT rect tiles_under(const tile_map *map, const rect *area) {
    rect tiles;
    EACH_FLAT_AXIS(a) {
        tiles.lo[a] = tile_along(map, a, area->lo[a]);
        tiles.hi[a] = tile_along(map, a, area->hi[a] - 1) + 1;
    }
    return tiles;
}

PM_HOT rect pixels_of(const tile_map *map, const rect *tiles) {
    rect area;
    EACH_FLAT_AXIS(a) {
        area.lo[a] = tiles->lo[a] * map->side[a];
        area.hi[a] = tiles->hi[a] * map->side[a];
    }
    return area;
}

PM_HOT rect pixels_of_tile(const tile_map *map, int32_t x, int32_t y) {
    return pixels_of(map, &(rect){{x, y}, {x + 1, y + 1}});
}

PM_HOT uint32_t tile_number(const tile_map *map, int32_t x, int32_t y, int32_t level) {
    return (uint32_t)((level * map->tiles[Y] + y) * map->tiles[X] + x);
}

PM_HOT pm_tile centre_tile(const tile_map *map, const extent *box, int32_t level) {
    return (pm_tile){tile_along(map, X, (box->lo[X] + box->hi[X]) / 2),
                     tile_along(map, Y, (box->lo[Y] + box->hi[Y]) / 2), level};
}

static inline pm_tile numbered_tile(const tile_map *map, uint32_t number) {
    const int32_t row = (int32_t)number / map->tiles[X];
    return (pm_tile){(int32_t)number % map->tiles[X], row % map->tiles[Y], row / map->tiles[Y]};
}

#endif
