/* Searching the index. Distant cells share a place in the table, so every mob that is found there
 * is checked against the area. */
#include "index.h"

typedef struct {
    const pm_world *world;
    const index_grid *grid;
    int32_t level;
    const rect *area;
    index_search search;
    void *context;
    int4 least, span; /* of the corners that could overlap */
} grid_search;

/* A cell by column and row, or the whole table. */
typedef struct {
    uint32_t at[2];
    bool anywhere;
} cell_place;

PM_HOT bool is_found_in(const grid_search *job, cell_place place, const mob_body *body) {
    const rect box = footprint_of(body);
    return rects_overlap(&box, job->area) && body->level == job->level &&
           (place.anywhere || (cell_along(job->grid, box.lo[X]) == place.at[X] &&
                               cell_along(job->grid, box.lo[Y]) == place.at[Y]));
}

PM_HOT bool visit_lanes(const grid_search *job, cell_place place, uint32_t slot) {
    const mob_body *body = body_in(job->world, slot);
    return !is_found_in(job, place, body) || !job->search.wants(job->context, body) ||
           job->search.visit(job->context, slot);
}

PM_HOT bool search_runs(const grid_search *job, uint32_t cell, cell_place place) {
    const index_grid *grid = job->grid;
    const run_link *links = job->world->mobs.links;
    for (uint32_t run = grid->in_runs ? grid->runs[cell] : 0; run; run = links[run].next_run) {
        if (!job->search.wants(job->context, body_in(job->world, run))) continue;
        for (uint32_t slot = run; slot; slot = links[slot].next) {
            if (is_found_in(job, place, body_in(job->world, slot)) &&
                !job->search.visit(job->context, slot))
                return false;
        }
    }
    return true;
}

PM_HOT bool search_cell(const grid_search *job, uint32_t cell, cell_place place) {
    const index_grid *grid = job->grid;
    if (grid->cells) {
        const word_lanes *corners = &grid->cells[cell].corners;
        for (uint32_t lanes = points_within(corners, corners, job->least, job->span) & 0xff; lanes;
             lanes &= lanes - 1) {
            if (!visit_lanes(job, place, grid->cells[cell].slots.lanes[lowest_bit(lanes)]))
                return false;
        }
    }
    return search_runs(job, cell, place);
}

static bool search_block(const grid_search *job, const cell_block *block) {
    for (uint32_t lanes = block->lanes; lanes; lanes &= lanes - 1) {
        const uint32_t slot = slot_in_block(job->grid, block, lowest_bit(lanes));
        if (!visit_lanes(job, (cell_place){.anywhere = true}, slot)) return false;
    }
    for (uint32_t corner = 0; block->runs && corner < 4; corner++) {
        if (!search_runs(job, cell_in_block(job->grid, block, corner),
                         (cell_place){.anywhere = true}))
            return false;
    }
    return true;
}

static bool search_grid(grid_search *job) {
    const index_grid *grid = job->grid;
    cell_block block;
    if (grid->cells && pm__test_block(grid, job->level, load_rect(job->area), &block))
        return search_block(job, &block);
    rect corners = *job->area;
    EACH_FLAT_AXIS(a)
        corners.lo[a] = max32(corners.lo[a] - grid->widest[a] + 1, 0), corners.hi[a]--;
    job->least = load_pair(corners.lo);
    job->span = INT4(min32(corners.hi[X] - corners.lo[X], UINT16_MAX),
                     min32(corners.hi[Y] - corners.lo[Y], UINT16_MAX), 0, 0);
    uint32_t first[2], last[2];
    EACH_FLAT_AXIS(a)
        first[a] = cell_along(grid, corners.lo[a]), last[a] = cell_along(grid, corners.hi[a]);
    if ((uint64_t)(last[X] - first[X] + 1) * (last[Y] - first[Y] + 1) >= grid->size) {
        for (uint32_t cell = 0; cell < grid->size; cell++) {
            if (!search_cell(job, cell, (cell_place){.anywhere = true})) return false;
        }
        return true;
    }
    uint32_t row = cell_number(grid, 0, corners.lo[Y], job->level);
    for (uint32_t y = first[Y]; y <= last[Y]; y++, row += grid->row_pitch) {
        for (uint32_t x = first[X]; x <= last[X]; x++) {
            if (!search_cell(job, (row + x) & grid->mask, (cell_place){{x, y}, false}))
                return false;
        }
    }
    return true;
}

bool pm__search_index(const pm_world *world, int32_t level, const rect *area, index_search search,
                      void *context) {
    grid_search job = {
        .world = world, .level = level, .area = area, .search = search, .context = context};
    for (uint64_t grids = world->index.in_use & (search.grids ? search.grids : UINT64_MAX); grids;
         grids &= grids - 1) {
        job.grid = &world->index.grids[lowest_bit(grids)];
        if (!search_grid(&job)) return false;
    }
    return true;
}

uint32_t pm__glance(const pm_world *world, int32_t level, int4 area,
                    uint32_t found[MOST_AT_A_GLANCE]) {
    uint32_t count = 0;
    const run_link *links = world->mobs.links;
    for (uint32_t grids = dense_grids(world); grids; grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        cell_block block;
        if (!pm__test_block(grid, level, area, &block)) return MOST_AT_A_GLANCE;
        for (; block.lanes; block.lanes &= block.lanes - 1)
            found[count++ % MOST_AT_A_GLANCE] =
                slot_in_block(grid, &block, lowest_bit(block.lanes));
        if (!block.runs) continue;
        uint32_t firsts[4];
        for (uint32_t cells = list_runs(grid, &block, firsts); cells--;) {
            for (uint32_t run = firsts[cells]; run; run = links[run].next_run) {
                for (uint32_t slot = run; slot && count < MOST_AT_A_GLANCE;
                     slot = links[slot].next) {
                    found[count] = slot;
                    count += sides_overlap(sides_of(body_in(world, slot)), area);
                }
            }
        }
    }
    return count;
}

bool pm__test_block(const index_grid *grid, int32_t level, int4 area, cell_block *block) {
    const int4 least = minus(minus(area, load_pair(grid->widest)), all_lanes(-1));
    const int4 span = plus(minus(halves_swapped(area), least), all_lanes(-1));
    if (PM_RARELY(signs_of(minus(load_pair(grid->block_span), span)) & 3)) return false;
    const uint32_t first = cell_number(grid, LANE(least, X), LANE(least, Y), level);
    const uint32_t below = first + grid->row_pitch, mask = grid->mask;
    const uint32_t cells[4] = {first & mask, (first + 1) & mask, below & mask, (below + 1) & mask};
    const dense_cell *table = grid->cells;
    block->runs = 0;
    /* Only a full cell has runs, and that can be seen without reading more memory. */
    if (PM_RARELY(grid->in_runs))
        EACH_OF(i, 4) block->runs |= last_slot(table + cells[i]);
    block->first = first;
    block->lanes = points_within(&table[cells[0]].corners, &table[cells[1]].corners, least, span) |
                   points_within(&table[cells[2]].corners, &table[cells[3]].corners, least, span)
                       << 16;
    return true;
}
