/* The spatial index: which mobs overlap an area.
 *
 * Dense mobs, shots and the rest are three layers, so that a walker does not search among coins.
 * Dense mobs that jostle their own type have a fourth, the soft layer, which they skip as a whole.
 * Each layer has a grid for each doubling of size. A mob is filed once, in the cell of its least
 * corner, so a search also looks back by the size of the grid's widest mob:
 *
 *     +---------+---------+
 *     |     +---|--+      |      the box is filed in the left cell,
 *     |     |   | +-----+ |      and found from the right one
 *     |     +---|-|area | |
 *     +---------+-+-----+-+
 *
 * A dense cell is just wide enough that a short move looks at 2 by 2 of them, and has 8 lanes of
 * corners that are tested at once. Other mobs, and any that find the lanes full, go on linked runs:
 * one for each type and set of roles, so that a search skips a pile that it has no use for. The
 * cells of the other layers are wide, since their mobs should seldom pay for changing cell. */
#ifndef PM_CORE_INDEX_H
#define PM_CORE_INDEX_H

#include "../store/slots.h"

enum { LEAST_WIDE_CELL = 64 };  /* the side of a cell for mobs that are not dense: a power of two */
enum { IN_A_RUN = WORD_LANES }; /* as a body's lane */

/* The soft layer counts as a part of the dense one. */
PM_HOT uint64_t grids_in(index_layer layer) {
    return ((UINT64_C(1) << (layer == LAYER_DENSE ? 2 : 1) * INDEX_SCALES) - 1)
           << layer * INDEX_SCALES;
}

PM_HOT uint32_t dense_grids(const pm_world *world) {
    return (uint32_t)(world->index.in_use & grids_in(LAYER_DENSE));
}

PM_HOT uint64_t grids_with_shots(const pm_world *world) {
    return grids_in(LAYER_SHOTS) | (world->index.dense_shots ? grids_in(LAYER_DENSE) : 0);
}

PM_HOT uint32_t cell_along(const index_grid *grid, int32_t pixel) {
    return (uint32_t)(pixel * grid->reciprocal >> 32);
}

/* Not yet wrapped round the table. The next column's is one more. */
PM_HOT uint32_t cell_number(const index_grid *grid, int32_t x, int32_t y, int32_t level) {
    return (uint32_t)level * grid->level_pitch + cell_along(grid, y) * grid->row_pitch +
           cell_along(grid, x);
}

PM_HOT uint32_t cell_of(const index_grid *grid, const mob_body *body) {
    return cell_number(grid, body->pos[X], body->pos[Y], body->level) & grid->mask;
}

PM_HOT uint32_t last_slot(const dense_cell *cell) {
    return cell->slots.lanes[WORD_LANES - 1];
}

/* Mobs that are alike share a run. */
PM_HOT uint32_t likeness_of(const mob_body *body) {
    return (uint32_t)body->type << 16 | (body->bits & MOB_ROLES);
}

/* ---- Filing: index.c ---- */

/* The grid for a mob of that size and those bits. */
PM_PRIVATE_HOT uint32_t pm__grid_for(const int32_t size[AXES], uint32_t bits);

/* Makes space in a grid for that many mobs in all, or for one more of that size and those bits. */
PM_PRIVATE bool pm__fit_grid(pm_world *world, uint32_t grid_number, uint32_t mobs);
PM_PRIVATE_HOT bool pm__reserve_grid(pm_world *world, const int32_t size[AXES], uint32_t bits);

/* Adding needs no memory, once its grid has been reserved or has held it. It sets the mob's role as
 * a stander. Its size, type and roles must then be kept until it is removed. */
PM_PRIVATE_HOT void pm__index_add(pm_world *world, uint32_t slot);
PM_PRIVATE_HOT void pm__index_remove(pm_world *world, uint32_t slot);

/* After a change of the mob's x, y or level. */
PM_PRIVATE_HOT void pm__index_move(pm_world *world, uint32_t slot, const mob_body *body);

/* The same, for a caller that keeps any push grid true itself. */
PM_PRIVATE_HOT void pm__refile(pm_world *world, uint32_t slot, const mob_body *body);

/* Forgets every mob, and keeps the memory. */
PM_PRIVATE void pm__clear_index(pm_world *world);
PM_PRIVATE void pm__free_index(pm_world *world);

/* ---- Searching: search.c ---- */

/* Neither function may file a mob. */
typedef struct {
    /* May look only at the body's type and roles, since it answers for whole runs. */
    bool (*wants)(void *context, const mob_body *body);
    /* Gets each wanted mob that overlaps the area, once, in no particular order. False ends it. */
    bool (*visit)(void *context, uint32_t slot);
    uint64_t grids; /* those that can hold a wanted mob; 0: all */
} index_search;

/* For a search that only asks whether there is one. */
static inline bool end_at_any(void *context, uint32_t slot) {
    (void)context, (void)slot;
    return false;
}

/* `area` must lie on the map and not be empty. Returns false if a visit ended the search. */
PM_PRIVATE bool pm__search_index(const pm_world *world, int32_t level, const rect *area,
                                 index_search search, void *context);

PM_HOT bool sides_overlap(int4 a, int4 b) {
    return signs_of(minus(a, plus(halves_swapped(b), INT4(0, 0, 1, 1)))) == 3;
}

/* Lists the dense mobs that overlap a small area, perhaps with repeats, other mobs and slot 0, and
 * returns how many. MOST_AT_A_GLANCE or more means that the list is of no use. */
enum { MOST_AT_A_GLANCE = 16 };
PM_PRIVATE PM_APART uint32_t pm__glance(const pm_world *world, int32_t level, int4 area,
                                        uint32_t found[MOST_AT_A_GLANCE]);

/* 2 by 2 dense cells, tested before any mob is looked at: that makes one loop whose length cannot
 * be predicted, rather than four. */
typedef struct {
    uint32_t first; /* the first cell's number */
    uint32_t lanes; /* 8 bits for each cell: the mobs that may overlap the area */
    uint32_t runs;  /* 0 unless one of the cells may have more mobs than lanes */
} cell_block;

/* False if the area needs more cells than that. */
PM_PRIVATE_HOT bool pm__test_block(const index_grid *grid, int32_t level, int4 area,
                                   cell_block *block);

/* Starts loading most of the cells that a short move of a dense mob will look at. */
PM_HOT void load_cells_round(const pm_world *world, const mob_body *body) {
    const index_grid *grid = &world->index.grids[body->grid];
    EACH_OF(row, 3) {
        const uint32_t left = body->cell + (uint32_t)(row - 1) * grid->row_pitch - 1;
        EACH_OF(column, 3) PM_PREFETCH(grid->cells + (left & grid->mask) + column);
    }
}

/* Are any but the mob's own among a block's lanes? An area that holds its box finds that one. */
PM_HOT bool has_others(const cell_block *block, uint32_t grid_number, const mob_body *body) {
    return (block->lanes & (block->lanes - (body->grid == grid_number))) | block->runs;
}

/* The bit of a mob that is filed in the block. */
PM_HOT uint32_t own_lane(const index_grid *grid, const cell_block *block, const mob_body *body) {
    const uint32_t ahead = (body->cell - block->first) & grid->mask;
    const uint32_t lower = ahead > 1;
    /* The pitch is odd, so the lower row's cells are odd and then even. */
    return 1U << (8 * (2 * lower + ((ahead ^ lower) & 1)) + body->lane);
}

/* One of the four, by its place in the table. */
PM_HOT uint32_t cell_in_block(const index_grid *grid, const cell_block *block, uint32_t corner) {
    return (block->first + (corner >> 1) * grid->row_pitch + (corner & 1)) & grid->mask;
}

/* The first run of each cell that has one, and how many do: with no branch, since that cannot be
 * predicted. */
PM_HOT uint32_t list_runs(const index_grid *grid, const cell_block *block, uint32_t firsts[4]) {
    uint32_t count = 0;
    EACH_OF(i, 4)
        count += (firsts[count] = grid->runs[cell_in_block(grid, block, (uint32_t)i)]) != 0;
    return count;
}

PM_HOT uint32_t slot_in_block(const index_grid *grid, const cell_block *block, uint32_t bit) {
    return grid->cells[cell_in_block(grid, block, bit / WORD_LANES)].slots.lanes[bit % WORD_LANES];
}

#endif
