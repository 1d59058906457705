#include "index.h"

#include "kinds.h"
#include "memory.h"

enum {
    LEAST_CELL_SHIFT = 5,
    WIDEST_CELL_SHIFT = 26,
    UNITS_SHIFT = 7,
    HANDFUL = 4,
    LEAST_TABLE = 64,
    ROOMY_TABLE = 4096
};

/* Four tiles wide suits the crowds that fit on a map, up to where that is too coarse for small
 * mobs. A cell is never narrower than a tile, so that cell numbers fit 32 bits. */
static int32_t finest_shift(const tile_map *map) {
    const int32_t tile = max32(map->side[X], map->side[Y]);
    int32_t shift = LEAST_CELL_SHIFT;
    while (1 << shift < max32(min32(3 * tile, 256), tile)) shift++;
    return shift;
}

void pm__start_index(pm_world *world) {
    const rect *bounds = &world->map.bounds;
    world->index = (mob_index){0};
    for (int32_t i = 0; i < INDEX_GRIDS; i++) {
        /* Past the sizes that games use, each scale is four times the last. */
        const int32_t scale = i / 2, doublings = scale + max32(scale - 9, 0);
        const int32_t shift = min32(finest_shift(&world->map) + doublings, WIDEST_CELL_SHIFT);
        world->index.grids[i] = (index_grid){
            .shift = shift,
            .unit_shift = max32(shift - UNITS_SHIFT, 0),
            /* Odd, so that a column of cells does not wrap onto a few entries of the table. */
            .pitch = (uint32_t)(((bounds->hi[X] - 1) >> shift) + 1) | 1,
            .rows = (uint32_t)(((bounds->hi[Y] - 1) >> shift) + 1)};
    }
}

void pm__free_index(pm_world *world) {
    for (int i = 0; i < INDEX_GRIDS; i++) pm__free_aligned(world, &world->index.grids[i].memory);
}

/* It goes to the front of its run, which keeps the fresh mobs together for eviction. */
void pm__join_run(pm_world *world, index_cell *cell, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    uint32_t *link = &cell->slots[OVERFLOW_LANE];
    while (*link && (body_in(world, *link)->type != body->type ||
                     ((body_in(world, *link)->bits ^ body->bits) & MOB_ROLES))) {
        link = &record_in(world, *link)->next_run;
    }
    mob_record *record = record_in(world, slot);
    record->previous = 0;
    record->next = *link;
    record->next_run = *link ? record_in(world, *link)->next_run : 0;
    if (*link) record_in(world, *link)->previous = slot;
    *link = slot;
    record->fresh = true;
}

void pm__leave_run(pm_world *world, index_cell *cell, uint32_t slot) {
    const mob_record *record = record_in(world, slot);
    if (record->next) record_in(world, record->next)->previous = record->previous;
    if (record->previous) {
        record_in(world, record->previous)->next = record->next;
        return;
    }
    uint32_t *link = &cell->slots[OVERFLOW_LANE];
    while (*link != slot) link = &record_in(world, *link)->next_run;
    if (record->next) record_in(world, record->next)->next_run = record->next_run;
    *link = record->next ? record->next : record->next_run;
}

void pm__index_refile(pm_world *world, uint32_t slot) {
    unfile_mob(world, slot);
    file_mob(world, slot, grid_number_of(body_in(world, slot)));
}

/* `one` is 1 or, to count down, UINT32_MAX. */
static void count_mob(pm_world *world, const mob_body *body, uint32_t one) {
    mob_index *index = &world->index;
    const uint32_t number = grid_number_of(body);
    index->grids[number].mobs += one;
    index->in_use &= ~(1U << number);
    index->in_use |= (uint32_t)(index->grids[number].mobs != 0) << number;
    if (body->bits & MOB_DENSE) {
        index->dense += one;
        index->grids[number].dense += one;
        index->with_dense &= ~(1U << number);
        index->with_dense |= (uint32_t)(index->grids[number].dense != 0) << number;
    }
    if (body->bits & MOB_STANDS_LOW) index->low_standers += one;
    if (body->bits & MOB_STANDS_HIGH) index->high_standers += one;
    if (def_of(world, body)->floor) index->floors += one;
}

void pm__index_add(pm_world *world, uint32_t slot, uint32_t grid_number) {
    file_mob(world, slot, grid_number);
    count_mob(world, body_in(world, slot), 1);
}

void pm__index_remove(pm_world *world, uint32_t slot) {
    set_long_room(world, body_in(world, slot), false);
    unfile_mob(world, slot);
    count_mob(world, body_in(world, slot), UINT32_MAX);
}

static void refile_cell(pm_world *world, const index_cell *cell, uint32_t grid_number) {
    for (int lane = 0; lane < CELL_LANES; lane++) {
        if (cell->rooms[lane]) file_mob(world, cell->slots[lane], grid_number);
    }
    for (uint32_t run = cell->slots[OVERFLOW_LANE], next_run; run; run = next_run) {
        next_run = record_in(world, run)->next_run;
        for (uint32_t slot = run, next; slot; slot = next) {
            next = record_in(world, slot)->next;
            file_mob(world, slot, grid_number);
        }
    }
}

/* The table grows with the mobs rather than the map: by two mobs a cell once it is large. */
bool pm__fit_grid(pm_world *world, uint32_t grid_number, uint32_t mobs) {
    index_grid *grid = &world->index.grids[grid_number];
    const uint32_t roomy = 4 * mobs < ROOMY_TABLE ? 4 * mobs : ROOMY_TABLE;
    /* A handful are quicker to look at one by one, which is what a table of one cell comes to. */
    const uint32_t wanted = mobs <= HANDFUL ? 1 : mobs / 2 > roomy ? mobs / 2 : roomy;
    if (grid->mask == UINT32_MAX || grid->size >= wanted) return true;

    const uint32_t whole_map = cell_number(grid, 0, 0, world->def.levels);
    uint32_t doubled = wanted > 1 ? LEAST_TABLE : 1;
    while (doubled < wanted) doubled *= 2;
    const uint32_t size = doubled < whole_map ? doubled : whole_map;
    index_grid old = *grid;
    if (!pm__allocate_aligned(world, &grid->memory, (uint64_t)size * sizeof(index_cell)))
        return false;
    grid->cells = grid->memory.start;
    grid->size = size;
    grid->mask = size == whole_map ? UINT32_MAX : size - 1;
    for (uint32_t i = 0; i < old.size; i++) refile_cell(world, &old.cells[i], grid_number);
    pm__free_aligned(world, &old.memory);
    return true;
}

int32_t pm__reserve_grid(pm_world *world, const int32_t size[AXES], uint32_t bits) {
    const uint32_t number = grid_for(world, size, bits);
    return pm__fit_grid(world, number, world->index.grids[number].mobs + 1) ? (int32_t)number : -1;
}

void pm__clear_index(pm_world *world) {
    mob_index *index = &world->index;
    for (; index->in_use; index->in_use &= index->in_use - 1) {
        index_grid *grid = &index->grids[lowest_bit(index->in_use)];
        memset(grid->cells, 0, grid->size * sizeof(index_cell));
        grid->mobs = grid->dense = grid->long_rooms = 0;
    }
    index->with_dense = index->dense = index->floors = 0;
    index->low_standers = index->high_standers = 0;
}

static bool is_near(const mob_body *body, int32_t level, const rect *area) {
    return body->level == level && rects_overlap(&body->room, area);
}

#define ANY_HOME UINT32_MAX

/* Searches a cell's runs for mobs filed under cell number `home`, or under any. */
static bool search_runs(const pm_world *world, const index_cell *cell, uint32_t home, int32_t level,
                        const rect *area, index_search search, void *context) {
    for (uint32_t run = cell->slots[OVERFLOW_LANE]; run; run = record_in(world, run)->next_run) {
        if (!search.wants || !search.wants(context, body_in(world, run))) {
            if (search.pass) search.pass(context, run);
            continue;
        }
        for (uint32_t slot = run; slot; slot = record_in(world, slot)->next) {
            const mob_body *body = body_in(world, slot);
            if ((home != ANY_HOME && body->home != home) || !is_near(body, level, area)) continue;
            if (!search.visit(context, slot)) return false;
        }
    }
    return true;
}

static bool search_table(const pm_world *world, const index_grid *grid, int32_t level,
                         const rect *area, index_search search, void *context) {
    for (const index_cell *cell = grid->cells; cell < grid->cells + grid->size; cell++) {
        for (uint32_t lanes = ~zero_lanes(cell->rooms) & 0xff; lanes; lanes &= lanes - 1) {
            const uint32_t slot = cell->slots[lowest_bit(lanes)];
            const mob_body *body = body_in(world, slot);
            if (is_near(body, level, area) && !offer(search, context, slot, body)) return false;
        }
        if (cell->slots[OVERFLOW_LANE] &&
            !search_runs(world, cell, ANY_HOME, level, area, search, context))
            return false;
    }
    return true;
}

bool pm__search_block_runs(const pm_world *world, const index_grid *grid, const uint32_t homes[4],
                           uint32_t distinct, int32_t level, const rect *area, index_search search,
                           void *context) {
    for (int i = 0; i < 4; i++) {
        const index_cell *cell = grid->cells + (homes[i] & grid->mask);
        if ((distinct >> 8 * i & 1) &&
            !search_runs(world, cell, homes[i], level, area, search, context))
            return false;
    }
    return true;
}

bool pm__search_widely(const pm_world *world, const index_grid *grid, int32_t level,
                       const rect *area, index_search search, void *context) {
    const rect cells = to_rect(cells_to_search(grid, area));
    const int32_t *first = cells.lo, *last = cells.hi;
    if ((int64_t)(last[X] - first[X] + 1) * (last[Y] - first[Y] + 1) >= grid->size)
        return search_table(world, grid, level, area, search, context);
    for (int32_t y = first[Y]; y <= last[Y]; y += 2) {
        for (int32_t x = first[X]; x <= last[X]; x += 2) {
            if (!search_block(world, grid, (pm_tile){x, y, level}, x < last[X], y < last[Y], area,
                              search, context))
                return false;
        }
    }
    return true;
}
