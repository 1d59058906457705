/* The spatial index: which mobs have a room that overlaps an area.
 *
 * Each doubling of size has a grid whose cells are at least twice as wide as its rooms. A mob is
 * filed once, in the cell of its room's least corner, so a search also looks half a cell back:
 *
 *     +---------+---------+
 *     |     +---|--+      |      the room is filed in the left cell,
 *     |     |   | +-----+ |      and found from the right one
 *     |     +---|-|area | |
 *     +---------+-+-----+-+
 *
 * A cell is one cache line with seven rooms in it, tested at once. Further mobs go on linked runs,
 * one for each type and set of roles, so that a search skips a pile that it has no use for. */
#ifndef PM_LIB_INDEX_H
#define PM_LIB_INDEX_H

#include "slots.h"
#include "vector.h"

enum { CELL_LANES = 7, OVERFLOW_LANE = 7, LANE_BITS = 3 };

typedef struct index_cell {
    uint32_t rooms[CELL_LANES + 1]; /* see packed_room; 0: a free lane */
    uint32_t slots[CELL_LANES + 1]; /* the last is the head of the first run */
} index_cell;

PM_HOT uint32_t lane_of(const mob_body *body) {
    return body->shelf & ((1U << LANE_BITS) - 1);
}

PM_HOT uint32_t grid_number_of(const mob_body *body) {
    return (uint32_t)body->shelf >> LANE_BITS;
}

/* The widest room that the grid can hold. */
PM_HOT int32_t widest_room(const index_grid *grid) {
    return 1 << (grid->shift - 1);
}

PM_HOT uint32_t cell_number(const index_grid *grid, int32_t x, int32_t y, int32_t level) {
    return ((uint32_t)level * grid->rows + (uint32_t)y) * grid->pitch + (uint32_t)x;
}

void pm__start_index(pm_world *world);
void pm__free_index(pm_world *world);

/* The grid for a box of that size, with space made for one more mob; -1 when out of memory. */
int32_t pm__reserve_grid(pm_world *world, const int32_t size[AXES]);

/* The mob's room and roles must be set before it is added, and its roles kept until removal. */
void pm__index_add(pm_world *world, uint32_t slot, uint32_t grid_number);
void pm__index_remove(pm_world *world, uint32_t slot);

/* Files the mob again after its room or level changed. */
void pm__index_update(pm_world *world, uint32_t slot);

/* What a search does. The functions are constants, so that each search compiles to a loop of its
 * own; none of them may file a mob. */
typedef struct {
    /* May look only at the body's type and roles, since it answers for whole runs. Null: none. */
    bool (*wants)(void *context, const mob_body *body);
    /* Gets each wanted mob whose room overlaps the area, in no particular order. False ends it. */
    bool (*visit)(void *context, uint32_t slot);
    /* Optional. Gets each unwanted mob in a lane whose room overlaps, and the head of each unwanted
     * run nearby. */
    void (*pass)(void *context, uint32_t slot);
} index_search;

/* The same as search_index for one grid, by reading its whole table. */
bool pm__search_table(const pm_world *world, const index_grid *grid, int32_t level,
                      const rect *area, index_search search, void *context);

/* Searches a cell's runs for mobs filed under cell number `home`, or under any if it is ANY_HOME.
 */
#define ANY_HOME UINT32_MAX
bool pm__search_runs(const pm_world *world, const index_cell *cell, uint32_t home, int32_t level,
                     const rect *area, index_search search, void *context);

PM_HOT bool offer(index_search search, void *context, uint32_t slot, const mob_body *body) {
    if (search.wants && search.wants(context, body)) return search.visit(context, slot);
    if (search.pass) search.pass(context, slot);
    return true;
}

/* One axis of an area, as the least bytes that a packed room must have to overlap it. */
PM_HOT uint32_t packed_limits(const index_grid *grid, const rect *area, int axis, int32_t cell) {
    const int32_t origin = cell << grid->shift;
    const int32_t first = max32((area->lo[axis] - origin) >> grid->unit_shift, 0);
    const int32_t last = min32((area->hi[axis] - 1 - origin) >> grid->unit_shift, 254);
    return ((uint32_t)(255 - last) | (uint32_t)(first + 1) << 16) << (8 * axis);
}

PM_HOT bool search_cell(const pm_world *world, const index_grid *grid, uint32_t home,
                        uint32_t limits, int32_t level, const rect *area, index_search search,
                        void *context) {
    const index_cell *cell = grid->cells + (home & grid->mask);
    for (uint32_t lanes = lanes_at_least(cell->rooms, limits); lanes; lanes &= lanes - 1) {
        const uint32_t slot = cell->slots[lowest_bit(lanes)];
        const mob_body *body = body_in(world, slot);
        if (body->home != home || !rects_overlap(&body->room, area)) continue;
        if (!offer(search, context, slot, body)) return false;
    }
    return !cell->slots[OVERFLOW_LANE] ||
           pm__search_runs(world, cell, home, level, area, search, context);
}

PM_HOT bool search_grid(const pm_world *world, const index_grid *grid, int32_t level,
                        const rect *area, index_search search, void *context) {
    int32_t first[2], last[2];
    EACH_FLAT_AXIS(a) {
        first[a] = max32(area->lo[a] - widest_room(grid) + 1, 0) >> grid->shift;
        last[a] = (area->hi[a] - 1) >> grid->shift;
    }
    if (PM_RARELY((int64_t)(last[X] - first[X] + 1) * (last[Y] - first[Y] + 1) > grid->size)) {
        return pm__search_table(world, grid, level, area, search, context);
    }
    for (int32_t y = first[Y]; y <= last[Y]; y++) {
        const uint32_t row = cell_number(grid, 0, y, level);
        const uint32_t row_limits = packed_limits(grid, area, Y, y);
        for (int32_t x = first[X]; x <= last[X]; x++) {
            const uint32_t limits = row_limits | packed_limits(grid, area, X, x);
            if (!search_cell(world, grid, row + (uint32_t)x, limits, level, area, search,
                             context)) {
                return false;
            }
        }
    }
    return true;
}

/* `area` must lie on the map and not be empty. Returns false if a visit ended the search. */
PM_HOT bool search_index(const pm_world *world, int32_t level, const rect *area,
                         index_search search, void *context) {
    for (uint32_t grids = world->index.in_use; grids; grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        if (!search_grid(world, grid, level, area, search, context)) return false;
    }
    return true;
}

#endif
