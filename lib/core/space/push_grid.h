/* Fast path: while a horde of one size keeps pushing long chains, its members are also filed in a
 * grid whose cells are just their size. What is flush ahead of one is then in three known cells:
 *
 *     +----+----+
 *     |    | .  |
 *     +----+----+      o  the corner of a mob that is pushed east
 *     | o  | .  |      .  where a corner must be, for its mob to be pushed too
 *     +----+----+
 *     |    | .  |
 *     +----+----+
 *
 * It equals a search of the index because every other dense mob on its level, and any that finds
 * its cell taken, is counted as a stranger in each cell from which a member could touch it.
 *
 * The grid is started by a tick whose chains would have paid for it, and dropped when keeping it
 * has cost more than it saved. No result depends on whether there is one. */
#ifndef PM_CORE_PUSH_GRID_H
#define PM_CORE_PUSH_GRID_H

#include "../store/memory.h"
#include "nearby.h"

/* A cell's alerts: whether its member may touch a wall, and for each stranger ONE_STRANGER and
 * twice its slot. */
enum { BY_WALL = 1, ONE_STRANGER = 1 << 21 };

/* Never that of an empty cell, nor near it. */
PM_HOT uint64_t corner_key(int4 corner) {
    return pair_bits(corner) | UINT64_C(1) << 62 | UINT64_C(1) << 30;
}

PM_HOT int4 corner_of_key(uint64_t key) {
    return masked(INT4((int32_t)key, (int32_t)(key >> 32), 0, 0), all_lanes(PM_MAX_EXTENT - 1));
}

PM_HOT uint32_t push_cell_along(const push_grid *grid, int axis, int32_t pixel) {
    return (uint32_t)((uint32_t)pixel * grid->reciprocal[axis] >> RECIPROCAL_SHIFT);
}

PM_HOT uint32_t push_cell_at(const push_grid *grid, const int32_t pos[2]) {
    return (push_cell_along(grid, Y, pos[Y]) * grid->pitch + push_cell_along(grid, X, pos[X])) &
           grid->mask;
}

PM_HOT bool is_on_push_grid(const push_grid *grid, uint32_t slot) {
    return grid->cells[grid->places[slot] & grid->mask].slot == slot;
}

/* Is it a plain box at height 0 that passes through no mob, and pushes no others than these? */
PM_HOT bool is_plain_load(const pm_world *world, uint32_t slot, uint32_t pushes) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    return !((kind->def.pushes & ~pushes) | kind->passes | (uint32_t)z_of(body->pos)) &&
           is_plain_box(world, body) && !may_spare(world, slot);
}

PM_HOT bool suits_push_grid(const pm_world *world, uint32_t slot) {
    const push_grid *grid = &world->push_grid;
    const mob_body *body = body_in(world, slot);
    return pair_bits(load_pair(body->size)) == pair_bits(load_pair(grid->size)) &&
           body->level == grid->level &&
           ((body->bits & MOB_DENSE) || !def_of(world, body)->floor) &&
           is_plain_load(world, slot, grid->pushes);
}

/* Tells of a chain, all of the mob's size, that the index had to find. It may start the grid. */
PM_PRIVATE void pm__want_push_grid(pm_world *world, uint32_t slot, uint32_t pushes, uint32_t loads);

/* Tells of a chain that the grid found. */
PM_HOT void credit_push_grid(push_grid *grid, uint32_t loads) {
    grid->credit = min32(grid->credit + (int32_t)loads, grid->most_credit);
}

PM_HOT void drop_push_grid(pm_world *world) {
    world->push_grid.cells = NULL;
}

/* For the pushes of one move of the mob. */
PM_HOT bool may_use_push_grid(pm_world *world, uint32_t slot, uint32_t pushes) {
    const push_grid *grid = &world->push_grid;
    if (grid->map_stamp != world->map.stamp) drop_push_grid(world);
    return grid->cells && grid->pushes == pushes && !world->index.high_standers &&
           (is_on_push_grid(grid, slot) || suits_push_grid(world, slot));
}

/* While there is a grid, the index calls these for each mob that it adds, moves or removes. */
PM_PRIVATE PM_APART void pm__enter_push_grid(pm_world *world, uint32_t slot);
PM_PRIVATE PM_APART void pm__move_on_push_grid(pm_world *world, uint32_t slot);
PM_PRIVATE PM_APART void pm__leave_push_grid(pm_world *world, uint32_t slot);

#endif
