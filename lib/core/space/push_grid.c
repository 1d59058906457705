#include "push_grid.h"

#include "index.h"

enum {
    CELLS_PER_MOB = 8,  /* so that distant mobs seldom share a cell */
    SHORTEST_CHAIN = 3, /* that the grid would find sooner */
    LEAST_DEMAND = 64
};

#define OFF_THE_GRID UINT32_MAX

/* `one` is 1 or, to count down, UINT32_MAX. */
static void count_stranger(pm_world *world, uint32_t slot, uint32_t one) {
    push_grid *grid = &world->push_grid;
    const int32_t *size = body_in(world, slot)->size;
    uint32_t span[2];
    EACH_FLAT_AXIS(a) span[a] = (uint32_t)((size[a] - 1) / grid->size[a]) + 3;
    if ((uint64_t)span[X] * span[Y] > grid->mask) {
        drop_push_grid(world);
        return;
    }
    grid->credit -= (int32_t)(span[X] * span[Y] / 8);
    uint32_t sums = 0;
    for (uint32_t y = 0; y < span[Y]; y++) {
        const uint32_t row = grid->places[slot] + (y - 1) * grid->pitch - 1;
        for (uint32_t x = 0; x < span[X]; x++)
            sums |= grid->cells[(row + x) & grid->mask].alerts += one * (ONE_STRANGER + 2 * slot);
    }
    if (sums > INT32_MAX) drop_push_grid(world); /* the next could overflow */
}

/* Could a member touch one from anywhere in the cell of that corner? */
static bool is_cell_by_wall(const pm_world *world, const int32_t pos[2]) {
    const push_grid *grid = &world->push_grid;
    int32_t least[2];
    EACH_FLAT_AXIS(a) least[a] = (int32_t)push_cell_along(grid, a, pos[a]) * grid->size[a];
    const int4 size = load_pair(grid->size), boxes = swept_sides(load_pair(least), size, size);
    return may_hold_wall(&world->map, grid->level, minus(boxes, INT4(1, 1, 0, 0)));
}

void pm__enter_push_grid(pm_world *world, uint32_t slot) {
    push_grid *grid = &world->push_grid;
    const mob_body *body = body_in(world, slot);
    if (slot >= grid->slots || --grid->credit < 0) drop_push_grid(world);
    if (!grid->cells || !(body->bits & MOB_DENSE) || body->level != grid->level) return;
    push_cell *cell = grid->cells + (grid->places[slot] = push_cell_at(grid, body->pos));
    if (!cell->slot && (def_of(world, body)->groups & grid->pushes) &&
        suits_push_grid(world, slot)) {
        cell->corner = corner_key(load_pair(body->pos)), cell->slot = slot;
        if (is_cell_by_wall(world, body->pos)) cell->alerts |= BY_WALL;
    } else {
        count_stranger(world, slot, 1);
    }
}

void pm__leave_push_grid(pm_world *world, uint32_t slot) {
    push_grid *grid = &world->push_grid;
    if (grid->places[slot] == OFF_THE_GRID) return;
    push_cell *cell = grid->cells + grid->places[slot];
    if (cell->slot == slot) {
        *cell = (push_cell){.alerts = cell->alerts & ~(uint32_t)BY_WALL};
    } else {
        count_stranger(world, slot, UINT32_MAX);
    }
    grid->places[slot] = OFF_THE_GRID;
}

void pm__move_on_push_grid(pm_world *world, uint32_t slot) {
    push_grid *grid = &world->push_grid;
    const mob_body *body = body_in(world, slot);
    push_cell *cell = grid->cells + push_cell_at(grid, body->pos);
    const int4 corner = load_pair(body->pos), size = load_pair(grid->size);
    /* Distant cells share a place in the table. */
    const int4 gone = minus(corner, corner_of_key(cell->corner));
    if (cell->slot == slot && !signs_of(merged(plus(size, gone), minus(size, gone))) &&
        !z_of(body->pos) && body->level == grid->level && --grid->credit >= 0) {
        cell->corner = corner_key(corner);
        return;
    }
    pm__leave_push_grid(world, slot);
    pm__enter_push_grid(world, slot);
}

/* The world does as well without, so a lack of memory is no error. */
static bool fit_push_grid(pm_world *world, uint64_t bytes) {
    aligned_block *memory = &world->push_grid.memory;
    const pm_error error = world->error;
    if (memory->size < bytes + CACHE_LINE) pm__free_aligned(world, memory);
    const bool fits = (memory->block || pm__allocate_aligned(world, memory, bytes)) &&
                      list_reserve(world, &world->loads, sizeof(uint64_t), 2 * world->index.dense);
    world->error = error;
    return fits;
}

static PM_COLD void start_push_grid(pm_world *world, const mob_body *body, uint32_t pushes) {
    push_grid *grid = &world->push_grid;
    const uint32_t shift = highest_bit((uint64_t)world->index.dense * CELLS_PER_MOB) + 1;
    const uint32_t cells = 1U << shift, slots = world->mobs.capacity;
    if (!fit_push_grid(world, cells * sizeof(push_cell) + slots * sizeof(uint32_t))) return;
    *grid = (push_grid){.cells = memset(grid->memory.start, 0, cells * sizeof(push_cell)),
                        .mask = cells - 1,
                        .pitch = (1U << (shift + 1) / 2) + 5,
                        .slots = slots,
                        .size = {body->size[X], body->size[Y]},
                        .level = body->level,
                        .map_stamp = world->map.stamp,
                        .pushes = pushes,
                        .index_grid = pm__grid_for(body->size, MOB_DENSE),
                        .most_credit = (int32_t)(4 * world->mobs.count) + LEAST_DEMAND,
                        .memory = grid->memory};
    grid->credit = grid->most_credit;
    EACH_FLAT_AXIS(a)
        grid->reciprocal[a] = ((UINT64_C(1) << RECIPROCAL_SHIFT) - 1) / (uint32_t)grid->size[a] + 1;
    grid->places = memset(grid->cells + cells, 0xff, slots * sizeof(uint32_t));
    for (uint32_t slot = 0; (slot = pm__bitset_next(&world->mobs.alive, slot + 1)) != BITSET_END;)
        pm__enter_push_grid(world, slot);
}

void pm__want_push_grid(pm_world *world, uint32_t slot, uint32_t pushes, uint32_t loads) {
    push_grid *grid = &world->push_grid;
    const mob_body *body = body_in(world, slot);
    if (grid->cells || loads < SHORTEST_CHAIN || min32(body->size[X], body->size[Y]) < 2 ||
        world->mobs.capacity > ONE_STRANGER / 2 ||
        max32(body->size[X], body->size[Y]) > PM_MAX_TILE_SIDE)
        return;
    if (grid->demand_tick != world->tick) grid->demand_tick = world->tick, grid->demand = 0;
    /* Starting it reads every mob, and writes a word for every slot. */
    grid->demand += loads;
    if (grid->demand < 2 * world->mobs.count + world->mobs.capacity / 16 + LEAST_DEMAND) return;
    grid->demand = 0;
    start_push_grid(world, body, pushes);
}
