/* Fast path: starts loading what a flier's turn will read. Each step needs what the one before has
 * loaded, and most pay only where the mobs are too many for the cache. None changes anything. */
#ifndef PM_LIB_PREFETCH_H
#define PM_LIB_PREFETCH_H

#include "flight.h"
#include "index.h"
#include "planes.h"

enum { CACHED_MOBS = 30000 };

PM_HOT bool outgrows_cache(const pm_world *world) {
    return world->mobs.count > CACHED_MOBS;
}

/* The walls round it, its own cell, and the mob that it may meet. */
PM_HOT void prefetch_ground(const pm_world *world, uint32_t slot) {
    const tile_map *map = &world->map;
    const mob_body *body = body_in(world, slot);
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const int32_t x = tile_along(map, X, body->room.lo[X]),
                  y = tile_along(map, Y, body->room.lo[Y]);
    const uint8_t *rows = map->planes[PLANE_WALLS] + strip_start(map, x, body->level) + y;
    PM_PREFETCH(rows);
    PM_PREFETCH(rows + map->tiles[Y]);
    PM_PREFETCH(grid->cells + (body->home & grid->mask));
    if (world->index.dense)
        PM_PREFETCH(body_in(world, body->bits & MEETS_MOB ? record_in(world, slot)->hint : slot));
}

/* The cell of its next room, or all four that the search for that will need. */
PM_HOT void prefetch_cells(const pm_world *world, const mob_body *body, const rect *room) {
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    if (!(body->bits & MOB_DENSE)) {
        PM_PREFETCH(grid->cells + (home_of(grid, room, body->level) & grid->mask));
        return;
    }
    const rect cells = to_rect(cells_to_search(grid, room));
    EACH_OF(i, 4) {
        const uint32_t cell = cell_number(grid, i & 1 ? cells.hi[X] : cells.lo[X],
                                          i & 2 ? cells.hi[Y] : cells.lo[Y], body->level);
        PM_PREFETCH(grid->cells + (cell & grid->mask));
    }
}

/* The first few, found or not, since their number cannot be predicted. */
PM_HOT void prefetch_neighbours(const pm_world *world, const mob_body *body,
                                const cell_block *block) {
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    uint32_t lanes = block->lanes;
    EACH_OF(i, 3) {
        PM_PREFETCH(body_in(world, slot_in_block(grid, block, lowest_bit(lanes | 1U << 31))));
        lanes &= lanes - 1;
    }
}

#endif
