/* Fast path: a dense flier's search of its own grid, made with its draft, so that its neighbours
 * are known and loaded by its turn. It pays only where the mobs are too many for the cache.
 *
 * It equals searching then, because it is used only if none of its cells has changed since. */
#ifndef PM_LIB_FORESIGHT_H
#define PM_LIB_FORESIGHT_H

#include "index.h"

typedef struct {
    cell_block block;
    uint64_t changes; /* of the index by then; 0: nothing was foreseen */
} foresight;

/* A dense mob's room is never a long one, so it needs no more than one block. */
PM_HOT void foresee(const pm_world *world, const mob_body *body, const rect *room,
                    foresight *seen) {
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const rect cells = to_rect(cells_to_search(grid, room));
    seen->block =
        cell_block_at(grid, (pm_tile){cells.lo[X], cells.lo[Y], body->level},
                      cells.lo[X] < cells.hi[X], cells.lo[Y] < cells.hi[Y], load_rect(room));
    seen->block.lanes = lanes_but_for(&seen->block, body);
    seen->changes = world->index.changes;
}

/* Where cell numbers wrap round the table, a lane may have gone to another cell's mob. That one is
 * passed over, as in any search. */
PM_HOT bool still_holds(const pm_world *world, const foresight *seen) {
    if (!seen->changes) return false;
    uint64_t changed = 0;
    EACH_OF(i, 4)
    changed |= seen->changes - world->index.changed[seen->block.homes[i] % INDEX_STAMPS];
    return !(changed >> 63);
}

#endif
