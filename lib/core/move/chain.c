/* Fast path: a push finds its chain on the push grid.
 *
 * It equals shove.c because loads of one size cannot lie astride each other's faces, and because
 * whatever else a load may meet is in its cell's alerts. */
#include "../space/index.h"
#include "shove.h"

/* Until they have moved, loads are listed by their cells' offsets in bytes. */
PM_HOT push_cell *cell_at_byte(push_cell *cells, uint64_t offset) {
    return (void *)((char *)cells + offset);
}

/* ---- Finding the loads ---- */

/* A corner's key, turned so that a step that way raises its high half. */
PM_HOT uint64_t turned_key(uint64_t key, int axis, int32_t sign) {
    return (axis == X ? key << 32 | key >> 32 : key) ^ (sign < 0 ? UINT64_MAX : 0);
}

/* Adds to world->loads the members that a step from that cell and corner pushes. Returns 0 if none
 * of them has any alerts.
 *
 * They are found in the order of their turned keys. So one that two mobs push is listed once, by
 * starting each search where the last one ended. */
PM_HOT uint32_t follow_chain(pm_world *world, size_t place, uint64_t key, int axis, int32_t sign) {
    const push_grid *grid = &world->push_grid;
    push_cell *cells = grid->cells;
    const size_t mask = grid->mask * sizeof(push_cell), column = (size_t)sign * sizeof(push_cell);
    const size_t across = axis == X ? column * grid->pitch : column;
    const size_t ahead = (axis == X ? column : column * grid->pitch) - across;
    const uint64_t span = 2 * (uint64_t)grid->size[!axis] - 1;
    const uint64_t to_first = ((uint64_t)grid->size[axis] << 32) - span / 2;
    uint64_t *const loads = keys_of(&world->loads), searched = 0;
    size_t end = world->loads.count;
    uint32_t alerts = 0;
    for (size_t next = end;; next++) {
        const uint64_t first = turned_key(key, axis, sign) + to_first;
        const uint64_t least = first > searched ? first : searched;
        searched = first + span;
        place += ahead;
        /* Read now, so that the next search need not wait to learn where this one stores. */
        const size_t queued = next < end ? (size_t)loads[next] : SIZE_MAX;
        EACH_OF(i, 3) {
            loads[end] = place &= mask;
            end += turned_key(cell_at_byte(cells, place)->corner, axis, sign) - least <
                   searched - least;
            place += across;
        }
        if (queued == SIZE_MAX && next == end) break;
        place = queued == SIZE_MAX ? (size_t)loads[next] : queued;
        key = cell_at_byte(cells, place)->corner, alerts |= cell_at_byte(cells, place)->alerts;
    }
    world->loads.count = (uint32_t)end;
    return alerts;
}

/* Looks at any walls and strangers ahead of a mob at that corner. */
static PM_APART void heed_alerts(pm_world *world, shove *job, uint32_t slot, int4 corner,
                                 uint32_t alerts) {
    const push_grid *grid = &world->push_grid;
    const int4 size = load_pair(grid->size), box = both_pairs(corner, plus(corner, size));
    const int4 way = swept_sides(corner, size, one_pixel(job->axis, job->sign));
    if (alerts >= 2 * ONE_STRANGER ||
        (alerts >= ONE_STRANGER &&
         sides_overlap(sides_of(body_in(world, (alerts - ONE_STRANGER) / 2)), way)) ||
        ((alerts & BY_WALL) && may_meet_wall(world, grid->level, box, job->axis, job->sign)))
        pm__search_ahead(world, job, slot, corner);
}

/* Holds the loads from `first` on to the rules that follow_chain leaves out. */
static PM_APART void check_chain(pm_world *world, shove *job, uint32_t first, uint32_t alerts) {
    const push_grid *grid = &world->push_grid;
    const uint64_t *loads = keys_of(&world->loads), *end = loads + world->loads.count;
    for (const uint64_t *load = loads + first; alerts && load < end; load++) {
        const push_cell *cell = cell_at_byte(grid->cells, *load);
        if (cell->alerts)
            heed_alerts(world, job, cell->slot, corner_of_key(cell->corner), cell->alerts);
    }
    const int32_t *last = body_in(world, cell_at_byte(grid->cells, end[-1])->slot)->pos;
    if (abs32(last[job->axis] - job->at[job->axis]) > job->longest * grid->size[job->axis])
        worsen(job, SHOVE_STUCK);
}

/* ---- Moving them ---- */

static PM_APART void refile_load(pm_world *world, shove *job, uint32_t slot) {
    job->unsettled |= !(body_in(world, slot)->bits & MOB_AWAKE);
    pm__refile(world, slot, body_in(world, slot));
}

/* It leaves each in its cell, wherever its corner has gone. */
PM_HOT void shift_members(pm_world *world, shove *job, uint32_t first, int axis, int32_t sign) {
    push_cell *cells = world->push_grid.cells;
    mob_body *bodies = world->mobs.bodies;
    const index_grid *index = &world->index.grids[world->push_grid.index_grid];
    dense_cell *filed = index->cells;
    const uint32_t fraction = (uint32_t)index->reciprocal, due = job->due;
    const uint64_t *end = keys_of(&world->loads) + world->loads.count;
    for (uint64_t *load = keys_of(&world->loads) + first; load < end; load++) {
        push_cell *cell = cell_at_byte(cells, *load);
        const uint32_t slot = cell->slot;
        mob_body *body = bodies + slot;
        const uint32_t bits = body->bits;
        const uint64_t key = cell->corner += (uint64_t)sign << 32 * axis;
        const uint32_t line = (uint32_t)((body->pos[axis] += sign) + (sign < 0));
        body->bits = pushed_bits(bits, due);
        *load = (uint64_t)(bits ^ body->bits) << 32 | slot | (uint64_t)axis * LOAD_IN_Y;
        if (PM_RARELY(line * fraction < fraction || body->lane == IN_A_RUN ||
                      !(bits & MOB_AWAKE))) {
            refile_load(world, job, slot);
        } else {
            filed[body->cell].corners.lanes[body->lane] =
                packed_point((int32_t)key, (int32_t)(key >> 32));
        }
    }
}

/* The furthest go first, and so leave their cells to the next. */
static PM_APART void change_cells(pm_world *world, uint32_t first) {
    for (uint32_t i = world->loads.count; i > first && world->push_grid.cells; i--)
        pm__move_on_push_grid(world, slot_of_load(keys_of(&world->loads)[i - 1]));
}

/* ---- Both ---- */

PM_HOT shove_result shove_one_way(pm_world *world, shove *job, int axis, int32_t sign) {
    push_grid *grid = &world->push_grid;
    const uint32_t first = world->loads.count, place = push_cell_at(grid, job->at);
    job->result = SHOVE_DONE;
    /* Only a member's cell knows of walls. */
    if (PM_RARELY(grid->cells[place].alerts || grid->cells[place].slot != job->slot))
        heed_alerts(world, job, job->slot, load_pair(job->at), grid->cells[place].alerts | BY_WALL);
    const uint32_t alerts =
        follow_chain(world, place * sizeof(push_cell), corner_key(load_pair(job->at)), axis, sign);
    const uint32_t count = world->loads.count - first;
    if (PM_RARELY(alerts || count >= LONGEST_CHAIN)) check_chain(world, job, first, alerts);
    if (job->result != SHOVE_UNSURE) credit_push_grid(grid, count);
    if (PM_RARELY(job->result != SHOVE_DONE)) {
        world->loads.count = first;
        return job->result;
    }
    shift_members(world, job, first, axis, sign);
    if (PM_RARELY(is_multiple(job->at[axis] + (sign > 0), grid->reciprocal[axis])))
        change_cells(world, first);
    return SHOVE_DONE;
}

static PM_APART shove_result shove_in_x(pm_world *world, shove *job) {
    return job->sign > 0 ? shove_one_way(world, job, X, 1) : shove_one_way(world, job, X, -1);
}

static PM_APART shove_result shove_in_y(pm_world *world, shove *job) {
    return job->sign > 0 ? shove_one_way(world, job, Y, 1) : shove_one_way(world, job, Y, -1);
}

shove_result pm__shove_by_grid(pm_world *world, shove *job, int axis) {
    if (PM_RARELY(!world->push_grid.cells ||
                  world->loads.capacity - world->loads.count <= world->index.dense))
        return SHOVE_UNSURE;
    return (axis == X ? shove_in_x : shove_in_y)(world, job);
}
