/* Fast path: finds which of 4,096 mobs have come to the end of their coast, with one vector
 * comparison for each word of 64 that may hold one. The others have had their turn as soon as the
 * cursor passes them. Knowing who comes next also lets their cache misses overlap.
 *
 * It misses none because a coast that is planned or cut short in a tick never ends in that tick. */
#ifndef PM_LIB_AGENDA_H
#define PM_LIB_AGENDA_H

#include "index.h"
#include "planes.h"

enum { BODIES_AHEAD = 6, SURROUNDINGS_AHEAD = 3 };

typedef struct {
    uint64_t words, due[64]; /* `due` is set only for the bits in `words` */
    uint32_t base, count, taken;
    uint16_t offsets[1 << AGENDA_SHIFT];
} due_mobs;

PM_HOT void prefetch_body(const pm_world *world, const due_mobs *mobs, uint32_t index) {
    if (index >= mobs->count) return;
    PM_PREFETCH(body_in(world, mobs->base + mobs->offsets[index]));
    if (world->index.dense) PM_PREFETCH(&record_in(world, mobs->base + mobs->offsets[index])->hint);
}

/* The four cells and the walls that a new room is most likely to need. */
PM_HOT void prefetch_surroundings(const pm_world *world, const due_mobs *mobs, uint32_t index) {
    if (index >= mobs->count || !world->index.dense) return;
    const uint32_t slot = mobs->base + mobs->offsets[index];
    const mob_body *body = body_in(world, slot);
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const tile_map *map = &world->map;
    int32_t corner[2], first[2];
    EACH_FLAT_AXIS(a) {
        const int32_t size = body->size[a], widest = widest_room(grid);
        corner[a] = max32(either(body->vel[a] < 0, body->room.lo[a] - (widest - size) / 2,
                                 body->room.hi[a] - size),
                          0);
        first[a] = max32(corner[a] - widest, 0) >> grid->shift;
    }
    const uint32_t home = cell_number(grid, first[X], first[Y], body->level);
    EACH_OF(i, 4) {
        const uint32_t cell = (home + (i & 1) + (i & 2 ? grid->pitch : 0)) & grid->mask;
        PM_PREFETCH(grid->cells + (cell < grid->size ? cell : 0));
    }
    const uint8_t *rows = map->planes[plane_for(world, body)] +
                          strip_start(map, tile_along(map, X, corner[X]), body->level) +
                          tile_along(map, Y, corner[Y]);
    PM_PREFETCH(rows);
    PM_PREFETCH(rows + map->tiles[Y]);
    PM_PREFETCH(body_in(world, body->bits & MOB_FENCED ? record_in(world, slot)->hint : slot));
}

PM_HOT void find_due_mobs(const pm_world *world, uint32_t group, due_mobs *mobs) {
    const mob_table *table = &world->mobs;
    const uint8_t now = (uint8_t)world->tick;
    mobs->words = table->agendas[group].due[now];

    mobs->base = group << AGENDA_SHIFT;
    mobs->taken = 0;
    uint32_t count = 0;
    for (uint64_t words = mobs->words; words; words &= words - 1) {
        const uint32_t word = lowest_bit(words), first = mobs->base + word * 64;
        uint64_t due = mobs->due[word] =
            equal_bytes(table->due + first, now) & table->coasting[first / 64];
        for (; due; due &= due - 1)
            mobs->offsets[count++] = (uint16_t)(word * 64 + lowest_bit(due));
    }
    mobs->count = count;
    for (uint32_t i = 0; i < BODIES_AHEAD; i++) prefetch_body(world, mobs, i);
}

/* Before the group's first turn, by when its first bodies should have come. */
PM_HOT void start_looking_ahead(const pm_world *world, const due_mobs *mobs) {
    for (uint32_t i = 0; i < SURROUNDINGS_AHEAD; i++) prefetch_surroundings(world, mobs, i);
}

PM_HOT uint64_t due_in_word(const due_mobs *mobs, uint32_t word) {
    return mobs->words >> word & 1 ? mobs->due[word] : 0;
}

/* Before each due mob's turn. */
PM_HOT void look_ahead(const pm_world *world, due_mobs *mobs) {
    prefetch_body(world, mobs, mobs->taken + BODIES_AHEAD);
    prefetch_surroundings(world, mobs, mobs->taken + SURROUNDINGS_AHEAD);

    mobs->taken++;
}

#endif
