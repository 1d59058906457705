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
PM_HOT uint32_t packed_room(const index_grid *grid, ints room) {
    const ints origin = masked(low_twice(room), all_ints(-(1 << grid->shift)));
    const ints units = shifted_down(minus(corners_of(room), origin), grid->unit_shift);
    return packed_bytes(minus(flipped(units, ints_of(255, 255, 0, 0)), high_lanes()));
}

PM_HOT uint32_t home_of(const index_grid *grid, const rect *room, int32_t level) {
    return cell_number(grid, room->lo[X] >> grid->shift, room->lo[Y] >> grid->shift, level);
}

PM_HOT index_cell *cell_to_change(pm_world *world, const index_grid *grid, uint32_t home) {
    world->index.changed[home % INDEX_STAMPS] = ++world->index.changes;
    return grid->cells + (home & grid->mask);
}

void pm__join_run(pm_world *world, index_cell *cell, uint32_t slot);
void pm__leave_run(pm_world *world, index_cell *cell, uint32_t slot);

/* These two leave the counts alone, so the mob must be filed again in the same grid. */
PM_HOT void file_mob(pm_world *world, uint32_t slot, uint32_t grid_number) {
    const index_grid *grid = &world->index.grids[grid_number];
    mob_body *body = body_in(world, slot);
    body->home = home_of(grid, &body->room, body->level);
    index_cell *cell = cell_to_change(world, grid, body->home);
    const uint32_t lane = lowest_bit(zero_lanes(cell->rooms)); /* the overflow lane's is always 0 */
    body->shelf = (uint8_t)(grid_number << LANE_BITS | lane);
    if (PM_RARELY(lane == OVERFLOW_LANE)) {
        pm__join_run(world, cell, slot);
    } else {
        cell->rooms[lane] = packed_room(grid, load_rect(&body->room));
        cell->slots[lane] = slot;
    }
}

PM_HOT void unfile_mob(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    index_cell *cell = cell_to_change(world, grid, body->home);
    if (PM_RARELY(lane_of(body) == OVERFLOW_LANE)) {
        pm__leave_run(world, cell, slot);
    } else {
        cell->rooms[lane_of(body)] = 0;
    }
}

void pm__index_refile(pm_world *world, uint32_t slot);

/* Files the mob again after its room, which is `room`, or its level changed. */
PM_HOT void update_index(pm_world *world, uint32_t slot, const rect *room) {
    const mob_body *body = body_in(world, slot);
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    if (body->home == home_of(grid, room, body->level) && lane_of(body) != OVERFLOW_LANE) {
        cell_to_change(world, grid, body->home)->rooms[lane_of(body)] =
            packed_room(grid, load_rect(room));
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

/* The same as search_index for one grid, where the area needs more than 2 by 2 cells. */
bool pm__search_widely(const pm_world *world, const index_grid *grid, int32_t level,
                       const rect *area, index_search search, void *context);

/* Searches the runs of those cells of a block whose byte of `distinct` is set. */
bool pm__search_block_runs(const pm_world *world, const index_grid *grid, const uint32_t homes[4],
                           uint32_t distinct, int32_t level, const rect *area, index_search search,
                           void *context);

PM_HOT bool offer(index_search search, void *context, uint32_t slot, const mob_body *body) {
    if (search.wants && search.wants(context, body)) return search.visit(context, slot);
    if (search.pass) search.pass(context, slot);
    return true;
}

/* Up to 2 by 2 cells, and a bit for each of their lanes whose room may overlap an area. Testing all
 * four before looking at any mob makes one loop whose length cannot be predicted, not seven. */
typedef struct {
    uint32_t homes[4];
    uint32_t distinct; /* a byte of ones for each cell that is not another over again */
    uint32_t lanes;
    bool has_runs;
} cell_block;

PM_HOT cell_block cell_block_at(const index_grid *grid, pm_tile first, uint32_t wide, uint32_t tall,
                                ints area) {
    const uint32_t corner = cell_number(grid, first.x, first.y, first.level),
                   below = corner + (grid->pitch & -tall);
    cell_block block = {.homes = {corner, corner + wide, below, below + wide},
                        .distinct = (0xffU | 0xff00U * wide) * (1U | tall << 16)};
    const ints origin = load_pair((int32_t[2]){first.x << grid->shift, first.y << grid->shift});
    /* The bytes that a packed room in the first cell must have to overlap. */
    const ints units =
        shifted_down(minus(halves_swapped(corners_of(area)), origin), grid->unit_shift);
    const ints least = plus(flipped(units, ints_of(-1, -1, 0, 0)), ints_of(256, 256, 1, 1));
    const uint32_t *rooms[4];
    uint32_t runs = 0;
    EACH_OF(i, 4) {
        const index_cell *cell = grid->cells + (block.homes[i] & grid->mask);
        rooms[i] = cell->rooms;
        runs |= cell->slots[OVERFLOW_LANE];
    }
    block.lanes =
        lanes_in_block(rooms, least, 1 << (grid->shift - grid->unit_shift)) & block.distinct;
    block.has_runs = runs;
    return block;
}

PM_HOT uint32_t slot_in_block(const index_grid *grid, const cell_block *block, uint32_t bit) {
    return grid->cells[block->homes[bit / 8] & grid->mask].slots[bit % 8];
}

/* Leaves out a mob that is filed in that grid. */
PM_HOT uint32_t lanes_but_for(const cell_block *block, const mob_body *body) {
    uint32_t own = 0;
    EACH_OF(i, 4) own |= (uint32_t)(block->homes[i] == body->home) << 8 * i;
    return block->lanes & ~(own << lane_of(body));
}

PM_HOT bool visit_block(const pm_world *world, const index_grid *grid, const cell_block *block,
                        int32_t level, const rect *area, index_search search, void *context) {
    const ints sides = load_rect(area);
    for (uint32_t lanes = block->lanes; lanes; lanes &= lanes - 1) {
        const uint32_t bit = lowest_bit(lanes), slot = slot_in_block(grid, block, bit);
        const mob_body *body = body_in(world, slot);
        if (body->home != block->homes[bit / 8] || !sides_overlap(load_rect(&body->room), sides))
            continue;
        if (!offer(search, context, slot, body)) return false;
    }
    return !PM_RARELY(block->has_runs) ||
           pm__search_block_runs(world, grid, block->homes, block->distinct, level, area, search,
                                 context);
}

PM_HOT bool search_block(const pm_world *world, const index_grid *grid, pm_tile first,
                         uint32_t wide, uint32_t tall, const rect *area, index_search search,
                         void *context) {
    cell_block block = cell_block_at(grid, first, wide, tall, load_rect(area));
    if (search.except && grid == &world->index.grids[grid_number_of(search.except)])
        block.lanes = lanes_but_for(&block, search.except);
    return visit_block(world, grid, &block, first.level, area, search, context);
}

/* The first and the last cell in which a room that overlaps the area can be filed. */
PM_HOT ints cells_to_search(const index_grid *grid, const rect *area) {
    const int32_t behind = grid->long_rooms ? longest_room(grid) : widest_room(grid);
    const ints reach =
        minus(corners_of(load_rect(area)), cleared(all_ints(behind - 1), high_lanes()));
    return shifted_down(cleared(reach, is_negative(reach)), grid->shift);
}

PM_HOT bool search_grid(const pm_world *world, const index_grid *grid, int32_t level,
                        const rect *area, index_search search, void *context) {
    const rect cells = to_rect(cells_to_search(grid, area));
    const uint32_t wide = (uint32_t)(cells.hi[X] - cells.lo[X]),
                   tall = (uint32_t)(cells.hi[Y] - cells.lo[Y]);
    if ((wide | tall) > 1 || grid->size == 1)
        return pm__search_widely(world, grid, level, area, search, context);
    return search_block(world, grid, (pm_tile){cells.lo[X], cells.lo[Y], level}, wide, tall, area,
                        search, context);
}

/* Searches the grids that have their bit set. */
PM_HOT bool search_grids(const pm_world *world, uint32_t grids, int32_t level, const rect *area,
                         index_search search, void *context) {
    for (; grids; grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        if (!search_grid(world, grid, level, area, search, context)) return false;
    }
    return true;
}

/* `area` must lie on the map and not be empty. Returns false if a visit ended the search. */
PM_HOT bool search_index(const pm_world *world, int32_t level, const rect *area,
                         index_search search, void *context) {
    return search_grids(world, search.only_dense ? world->index.with_dense : world->index.in_use,
                        level, area, search, context);
}

#endif
