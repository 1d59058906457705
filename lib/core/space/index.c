#include "index.h"

#include "../store/kinds.h"
#include "../store/memory.h"
#include "../store/upright.h"
#include "push_grid.h"

enum {
    LEAST_SCALE_SHIFT = 2, /* the first grid is for mobs of up to 4 px */
    LEAST_SPARE = 8,       /* pixels of a dense cell for the move itself */
    WIDE_CELL_SHIFT = 3,   /* a wide cell is 8 times its largest mob */
    LEAST_TABLE = 16,
    ROOMY_TABLE = 4096
};

uint32_t pm__grid_for(const int32_t size[AXES], uint32_t bits) {
    const uint32_t over = (uint32_t)(max32(size[X], size[Y]) - 1) >> LEAST_SCALE_SHIFT;
    const index_layer layer = bits & MOB_DENSE  ? (bits & MOB_SOFT ? LAYER_SOFT : LAYER_DENSE)
                              : bits & MOB_SHOT ? LAYER_SHOTS
                                                : LAYER_REST;
    return layer * INDEX_SCALES +
           (uint32_t)min32((int32_t)highest_bit(2 * over + 1), INDEX_SCALES - 1);
}

/* ---- Runs ---- */

PM_HOT void join_run(run_link *links, uint32_t *first, uint32_t slot) {
    while (*first && links[*first].likeness != links[slot].likeness)
        first = &links[*first].next_run;
    const uint32_t next = *first;
    links[slot] = (run_link){next, 0, links[next].next_run, links[slot].likeness};
    links[next].previous = slot; /* slot 0 takes it if there is none */
    *first = slot;
}

PM_HOT void leave_run(run_link *links, uint32_t *first, uint32_t slot) {
    const run_link link = links[slot];
    links[link.next].previous = link.previous;
    if (link.previous) {
        links[link.previous].next = link.next;
        return;
    }
    while (*first != slot) first = &links[*first].next_run;
    if (link.next) links[link.next].next_run = link.next_run;
    *first = link.next ? link.next : link.next_run;
}

/* ---- Cells ---- */

PM_HOT void file_in(pm_world *world, index_grid *grid, uint32_t slot, uint32_t cell) {
    mob_body *body = body_in(world, slot);
    const uint32_t lane =
        grid->cells ? lowest_bit(zero_lanes(&grid->cells[cell].slots) | 1U << IN_A_RUN) : IN_A_RUN;
    body->cell = cell;
    body->lane = (uint8_t)lane;
    if (lane == IN_A_RUN) {
        grid->in_runs++;
        join_run(world->mobs.links, &grid->runs[cell], slot);
    } else {
        grid->cells[cell].corners.lanes[lane] = packed_point(body->pos[X], body->pos[Y]);
        grid->cells[cell].slots.lanes[lane] = slot;
    }
}

static PM_APART void fill_free_lane(pm_world *world, index_grid *grid, uint32_t cell) {
    const uint32_t slot = grid->runs[cell];
    grid->in_runs--;
    leave_run(world->mobs.links, &grid->runs[cell], slot);
    file_in(world, grid, slot, cell);
}

PM_HOT void unfile(pm_world *world, index_grid *grid, uint32_t slot) {
    const uint32_t cell = body_in(world, slot)->cell, lane = body_in(world, slot)->lane;
    if (lane == IN_A_RUN) {
        grid->in_runs--;
        leave_run(world->mobs.links, &grid->runs[cell], slot);
        return;
    }
    const bool may_have_runs = last_slot(&grid->cells[cell]);
    grid->cells[cell].corners.lanes[lane] = grid->cells[cell].slots.lanes[lane] = 0;
    if (PM_RARELY(may_have_runs && grid->runs[cell])) fill_free_lane(world, grid, cell);
}

static PM_APART void change_cell(pm_world *world, index_grid *grid, uint32_t slot, uint32_t cell) {
    unfile(world, grid, slot);
    file_in(world, grid, slot, cell);
}

void pm__refile(pm_world *world, uint32_t slot, const mob_body *body) {
    index_grid *grid = &world->index.grids[body->grid];
    const uint32_t cell = cell_of(grid, body);
    if (cell != body->cell) {
        change_cell(world, grid, slot, cell);
    } else if (body->lane != IN_A_RUN) {
        grid->cells[cell].corners.lanes[body->lane] = packed_point(body->pos[X], body->pos[Y]);
    }
}

void pm__index_move(pm_world *world, uint32_t slot, const mob_body *body) {
    if (PM_RARELY(world->push_grid.cells)) pm__move_on_push_grid(world, slot);
    pm__refile(world, slot, body);
}

/* ---- Grids ---- */

static size_t table_bytes(uint32_t size, bool has_lanes) {
    return size * (sizeof(uint32_t) + (has_lanes ? sizeof(dense_cell) : 0));
}

static void clear_table(index_grid *grid) {
    memset(grid->memory.start, 0, table_bytes(grid->size, grid->cells));
    grid->in_runs = 0;
}

/* Chains all of a grid's mobs through their links' `next`, and returns the first. */
static uint32_t chain_mobs(pm_world *world, const index_grid *grid) {
    run_link *links = world->mobs.links;
    uint32_t chain = 0;
    for (uint32_t cell = 0; cell < grid->size; cell++) {
        for (uint32_t lane = 0; grid->cells && lane < WORD_LANES; lane++) {
            const uint32_t slot = grid->cells[cell].slots.lanes[lane];
            if (slot) links[slot].next = chain, chain = slot;
        }
        for (uint32_t run = grid->runs[cell]; run; run = links[run].next_run) {
            uint32_t last = run;
            while (links[last].next) last = links[last].next;
            links[last].next = chain, chain = run;
        }
    }
    return chain;
}

static void file_chain(pm_world *world, index_grid *grid, uint32_t chain) {
    for (uint32_t next; chain; chain = next) {
        next = world->mobs.links[chain].next;
        file_in(world, grid, chain, cell_of(grid, body_in(world, chain)));
    }
}

/* The table grows with the mobs rather than the map: by two mobs a dense cell once it is large. */
PM_HOT uint32_t cells_for(uint32_t mobs) {
    return (uint32_t)max32(min32(4 * (int32_t)mobs, ROOMY_TABLE), (int32_t)mobs / 2);
}

bool pm__fit_grid(pm_world *world, uint32_t grid_number, uint32_t mobs) {
    index_grid *grid = &world->index.grids[grid_number];
    const bool has_lanes = grid_number / INDEX_SCALES <= LAYER_SOFT;
    if (grid->size >= cells_for(mobs)) return true;

    const uint32_t shift = highest_bit((cells_for(mobs) - 1) | (LEAST_TABLE - 1)) + 1;
    aligned_block memory;
    if (!pm__allocate_aligned(world, &memory, table_bytes(1U << shift, has_lanes))) return false;
    const uint32_t chain = chain_mobs(world, grid);
    pm__free_aligned(world, &grid->memory);
    grid->memory = memory;
    grid->size = 1U << shift;
    grid->mask = grid->size - 1;
    grid->cells = has_lanes ? memory.start : NULL;
    grid->runs = has_lanes ? (void *)(grid->cells + grid->size) : memory.start;
    /* Irrational shares of the table, so that a crowd of any shape spreads evenly over it. */
    grid->row_pitch = UINT32_C(0x9e3779b9) >> (32 - shift) | 1;
    grid->level_pitch = UINT32_C(0x6a09e667) >> (32 - shift) | 1;
    grid->in_runs = 0;
    file_chain(world, grid, chain);
    return true;
}

bool pm__reserve_grid(pm_world *world, const int32_t size[AXES], uint32_t bits) {
    const uint32_t number = pm__grid_for(size, bits);
    const index_grid *grid = &world->index.grids[number];
    return grid->size >= cells_for(grid->mobs + 1) || pm__fit_grid(world, number, grid->mobs + 1);
}

/* A dense cell holds 8 mobs when they are packed. Rounding the mob up to three bits means that a
 * grid is filed anew at most four times as its mobs grow. */
static int32_t side_for(uint32_t grid_number, int32_t widest) {
    const uint32_t scale = grid_number % INDEX_SCALES;
    if (grid_number / INDEX_SCALES > LAYER_SOFT)
        return max32(1 << (scale + LEAST_SCALE_SHIFT + WIDE_CELL_SHIFT), LEAST_WIDE_CELL);
    const int32_t rounded =
        ((widest - 1) | ((1 << highest_bit((uint32_t)widest >> 2 | 1)) - 1)) + 1;
    return 2 * rounded + max32(2 * rounded / 3, LEAST_SPARE);
}

static PM_APART void fit_cells(pm_world *world, uint32_t grid_number, const int32_t size[AXES]) {
    index_grid *grid = &world->index.grids[grid_number];
    EACH_FLAT_AXIS(a) grid->widest[a] = max32(grid->mobs ? grid->widest[a] : 0, size[a]);
    const int32_t side = side_for(grid_number, max32(grid->widest[X], grid->widest[Y]));
    if (side == grid->side) return;
    grid->side = side;
    grid->reciprocal = (INT64_C(1) << 32) / side;
    EACH_FLAT_AXIS(a) grid->block_span[a] = min32(side, UINT16_MAX);
    grid->wide_cell_bits = pair_bits(all_lanes(-side));
    if (!grid->mobs) return;
    const uint32_t chain = chain_mobs(world, grid);
    clear_table(grid);
    file_chain(world, grid, chain);
}

/* `one` is 1 or, to count down, UINT32_MAX. */
static PM_APART void count_roles(pm_world *world, const mob_body *body, uint32_t one) {
    mob_index *index = &world->index;
    const uint32_t bits = body->bits;
    if (bits & MOB_DENSE) index->dense += one, world->open_slots = 0;
    if (bits & MOB_SHOT) index->shots += one, index->dense_shots += bits & MOB_DENSE ? one : 0;
    if (bits & MOB_STANDS)
        *(bits & MOB_STANDS_LOW ? &index->low_standers : &index->high_standers) += one;
    if (HAS_HEIGHT && (bits & MOB_STANDS) && !(bits & MOB_DENSE)) index->loose_standers += one;
    if (bits & (MOB_WATCHED | MOB_IN_CROWD)) {
        if (def_of(world, body)->floor) index->floors += one;
        if (def_of(world, body)->jostles) index->jostlers += one;
    }
    index->wary_bits = MOB_WATCHED | MOB_INTRICATE | (index->floors ? MOB_STANDS : 0) |
                       (index->shots | index->high_standers ? MOB_DENSE : 0);
    if (is_side_view(world) && index->low_standers) index->wary_bits |= MOB_STANDS | MOB_DENSE;
    index->in_use &= ~bit_in_word(body->grid);
    index->in_use |= (uint64_t)(index->grids[body->grid].mobs != 0) << body->grid;
}

PM_HOT void count_mob(pm_world *world, const mob_body *body, index_grid *grid, uint32_t one) {
    enum { COUNTED = MOB_SHOT | MOB_DENSE | MOB_STANDS | MOB_WATCHED | MOB_IN_CROWD };
    /* One more or fewer among plain shots changes only their number. */
    if ((grid->mobs += one) > 1 && (body->bits & COUNTED) == MOB_SHOT) {
        world->index.shots += one;
    } else {
        count_roles(world, body, one);
    }
    forget_nearby(world);
}

void pm__index_add(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    body->bits = (body->bits & ~(uint32_t)MOB_STANDS) | standing_role(body);
    body->grid = (uint8_t)pm__grid_for(body->size, body->bits);
    index_grid *grid = &world->index.grids[body->grid];
    if (!grid->mobs || body->size[X] > grid->widest[X] || body->size[Y] > grid->widest[Y])
        fit_cells(world, body->grid, body->size);
    world->mobs.links[slot].likeness = likeness_of(body);
    if (PM_RARELY(z_of(body->pos) < 0)) world->has_sunk = true;
    file_in(world, grid, slot, cell_of(grid, body));
    count_mob(world, body, grid, 1);
    if (PM_RARELY(world->push_grid.cells)) pm__enter_push_grid(world, slot);
}

void pm__index_remove(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    index_grid *grid = &world->index.grids[body->grid];
    unfile(world, grid, slot);
    count_mob(world, body, grid, UINT32_MAX);
    if (PM_RARELY(world->push_grid.cells)) pm__leave_push_grid(world, slot);
}

void pm__clear_index(pm_world *world) {
    mob_index *index = &world->index;
    for (; index->in_use; index->in_use &= index->in_use - 1) {
        index_grid *grid = &index->grids[lowest_bit(index->in_use)];
        clear_table(grid);
        grid->mobs = 0;
    }
    index->dense = index->shots = index->dense_shots = index->floors = index->jostlers = 0;
    index->low_standers = index->high_standers = index->loose_standers = 0;
    drop_push_grid(world);
    forget_nearby(world);
}

void pm__free_index(pm_world *world) {
    for (int i = 0; i < INDEX_GRIDS; i++) pm__free_aligned(world, &world->index.grids[i].memory);
    pm__free_aligned(world, &world->push_grid.memory);
}
