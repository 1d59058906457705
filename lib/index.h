/* The spatial index: which mobs have a room that overlaps an area.
 *
 * Each doubling of size has a grid for dense mobs and one for the rest, so that a bullet does not
 * search among bullets. Its cells are at least twice as wide as its rooms. A mob is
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

/* The side of the widest usual room. */
PM_HOT int32_t widest_room(const index_grid *grid) {
    return 1 << (grid->shift - 1);
}

/* While the grid holds a room that is longer, up to this, its searches look further back. */
PM_HOT int32_t longest_room(const index_grid *grid) {
    return 2 << grid->shift;
}

PM_HOT void set_long_room(pm_world *world, mob_body *body, bool is_long) {
    if (is_long == ((body->bits & MOB_LONG_ROOM) != 0)) return;
    body->bits ^= MOB_LONG_ROOM;
    world->index.grids[grid_number_of(body)].long_rooms += is_long ? 1 : UINT32_MAX;
}

PM_HOT uint32_t cell_number(const index_grid *grid, int32_t x, int32_t y, int32_t level) {
    return ((uint32_t)level * grid->rows + (uint32_t)y) * grid->pitch + (uint32_t)x;
}

void pm__start_index(pm_world *world);
void pm__free_index(pm_world *world);

/* Forgets every mob, and keeps the memory. */
void pm__clear_index(pm_world *world);

/* The grid for a mob of that size and those bits. A quarter of its widest room is left for the box
 * to move in. */
PM_HOT uint32_t grid_for(const pm_world *world, const int32_t size[AXES], uint32_t bits) {
    uint32_t number = !(bits & MOB_DENSE);
    while (widest_room(&world->index.grids[number]) / 4 * 3 < max32(size[X], size[Y])) number += 2;
    return number;
}

/* Makes space in a grid for that many mobs in all, which is at least 1. */
bool pm__fit_grid(pm_world *world, uint32_t grid_number, uint32_t mobs);

/* Both: the grid, with space made for one more mob; -1 when out of memory. */
int32_t pm__reserve_grid(pm_world *world, const int32_t size[AXES], uint32_t bits);

/* The mob's room and roles must be set before it is added, and its roles kept until removal. */
void pm__index_add(pm_world *world, uint32_t slot, uint32_t grid_number);
void pm__index_remove(pm_world *world, uint32_t slot);

/* Four bytes that are each larger the further the room reaches one way from its cell's corner. */
PM_HOT uint32_t packed_room(const index_grid *grid, const rect *room) {
    uint32_t packed = 0;
    EACH_FLAT_AXIS(a) {
        const int32_t origin = room->lo[a] >> grid->shift << grid->shift;
        const int32_t first = (room->lo[a] - origin) >> grid->unit_shift;
        const int32_t last = min32((room->hi[a] - 1 - origin) >> grid->unit_shift, 254);
        packed |= ((uint32_t)(255 - first) | (uint32_t)(last + 1) << 16) << (8 * a);
    }
    return packed;
}

PM_HOT uint32_t home_of(const index_grid *grid, const rect *room, int32_t level) {
    return cell_number(grid, room->lo[X] >> grid->shift, room->lo[Y] >> grid->shift, level);
}

void pm__index_refile(pm_world *world, uint32_t slot);

/* Files the mob again after its room, which is `room`, or its level changed. */
PM_HOT void update_index(pm_world *world, uint32_t slot, const rect *room) {
    const mob_body *body = body_in(world, slot);
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    if (body->home == home_of(grid, room, body->level) && lane_of(body) != OVERFLOW_LANE) {
        grid->cells[body->home & grid->mask].rooms[lane_of(body)] = packed_room(grid, room);
    } else {
        pm__index_refile(world, slot);
    }
}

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
    /* Optional: a mob that is filed, and that the search may leave out. */
    const mob_body *except;
    bool only_dense; /* it may leave out every mob that is not */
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

/* Searches up to 2 by 2 cells from (x, y). Testing all four before looking at any mob makes one
 * loop whose length cannot be predicted, rather than seven. */
PM_HOT bool search_block(const pm_world *world, const index_grid *grid, const int32_t at[2],
                         const int32_t last[2], int32_t level, const rect *area,
                         index_search search, void *context) {
    const int32_t wide = at[X] < last[X], tall = at[Y] < last[Y];
    const uint32_t corner = cell_number(grid, at[X], at[Y], level),
                   below = grid->pitch * (uint32_t)tall;
    const uint32_t homes[4] = {corner, corner + (uint32_t)wide, corner + below,
                               corner + below + (uint32_t)wide};
    int32_t least[4]; /* the bytes that a packed room in the first cell must have to overlap */
    EACH_FLAT_AXIS(a) {
        const int32_t origin = at[a] << grid->shift;
        least[a] = 255 - ((area->hi[a] - 1 - origin) >> grid->unit_shift);
        least[a + 2] = ((area->lo[a] - origin) >> grid->unit_shift) + 1;
    }
    const uint32_t distinct = (wide ? 0xffffU : 0xffU) * (tall ? 0x10001U : 1U);
    const uint32_t *rooms[4];
    uint32_t runs = 0, own = 0;
    EACH_OF(i, 4) {
        const index_cell *cell = grid->cells + (homes[i] & grid->mask);
        rooms[i] = cell->rooms;
        runs |= cell->slots[OVERFLOW_LANE];
        if (search.except) own |= (uint32_t)(homes[i] == search.except->home) << 8 * i;
    }
    uint32_t lanes = lanes_in_block(rooms, least, 1 << (grid->shift - grid->unit_shift));
    if (search.except && grid == &world->index.grids[grid_number_of(search.except)]) {
        lanes &= ~(own << lane_of(search.except));
    }
    for (lanes &= distinct; lanes; lanes &= lanes - 1) {
        const uint32_t bit = lowest_bit(lanes), home = homes[bit / 8];
        const uint32_t slot = grid->cells[home & grid->mask].slots[bit % 8];
        const mob_body *body = body_in(world, slot);
        if (body->home != home || !rects_overlap(&body->room, area)) continue;
        if (!offer(search, context, slot, body)) return false;
    }
    for (int i = 0; PM_RARELY(runs) && i < 4; i++) {
        const index_cell *cell = grid->cells + (homes[i] & grid->mask);
        if (!(distinct >> 8 * i & 1) || !cell->slots[OVERFLOW_LANE]) continue;
        if (!pm__search_runs(world, cell, homes[i], level, area, search, context)) return false;
    }
    return true;
}

PM_HOT bool search_grid(const pm_world *world, const index_grid *grid, int32_t level,
                        const rect *area, index_search search, void *context) {
    const int32_t behind = grid->long_rooms ? longest_room(grid) : widest_room(grid);
    int32_t first[2], last[2];
    EACH_FLAT_AXIS(a) {
        first[a] = max32(area->lo[a] - behind + 1, 0) >> grid->shift;
        last[a] = (area->hi[a] - 1) >> grid->shift;
    }
    if (PM_RARELY((int64_t)(last[X] - first[X] + 1) * (last[Y] - first[Y] + 1) > grid->size)) {
        return pm__search_table(world, grid, level, area, search, context);
    }
    int32_t at[2];
    for (at[Y] = first[Y]; at[Y] <= last[Y]; at[Y] += 2) {
        for (at[X] = first[X]; at[X] <= last[X]; at[X] += 2) {
            if (!search_block(world, grid, at, last, level, area, search, context)) return false;
        }
    }
    return true;
}

/* `area` must lie on the map and not be empty. Returns false if a visit ended the search. */
PM_HOT bool search_index(const pm_world *world, int32_t level, const rect *area,
                         index_search search, void *context) {
    for (uint32_t grids = search.only_dense ? world->index.with_dense : world->index.in_use; grids;
         grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        if (!search_grid(world, grid, level, area, search, context)) return false;
    }
    return true;
}

#endif
