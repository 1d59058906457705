#include "nearby.h"

#include "../store/shots.h"
#include "index.h"

/* The lanes that are not in use hold no offset. */
PM_HOT uint32_t open_list(nearby_list *near) {
    if (!near->count) memset(near->hi, INT8_MIN, sizeof near->hi), near->walls = 0;
    return near->count;
}

PM_HOT void put_shadow(nearby_list *near, size_t index, int4 shadow, uint32_t place) {
    const uint32_t bytes = bytes_within(plus(shadow, all_lanes(128)), UINT8_MAX) ^ 0x80808080U;
    near->places[index] = place;
    near->shadows[index] = to_rect(shadow);
    near->lo[X][index] = (int8_t)bytes, near->lo[Y][index] = (int8_t)(bytes >> 8);
    near->hi[X][index] = (int8_t)(bytes >> 16), near->hi[Y][index] = (int8_t)(bytes >> 24);
}

/* ---- Turfs ---- */

static PM_APART bool add_walls(pm_world *world, const mob_body *body, uint64_t first,
                               uint64_t marks) {
    nearby_list *near = &world->nearby;
    const tile_map *map = &world->map;
    const bool all_block = marks_are_walls(world, body);
    const int4 first_shadow = shadow_of_first_tile(map, body);
    uint32_t count = open_list(near);
    do {
        const pm_tile at = marked_tile(first, marks);
        const uint32_t tile = tile_number(map, at.x, at.y, body->level);
        if (PM_RARELY(count == MOST_NEARBY)) return false;
        if (PM_RARELY(!all_block)) {
            const turf_kind *kind = turf_kind_of(world, map->turfs[tile]);
            if (kind->shaped) return false;
            if (kind->top <= z_of(body->pos) || (kind->groups & def_of(world, body)->ignores)) {
                near->plain_ground = false;
                continue;
            }
        }
        PM_PREFETCH(map->turfs + tile); /* a bump hook is told the turf */
        const int4 shadow = shadow_of_tile(map, first_shadow, at);
        if (PM_RARELY(holds_start(shadow))) near->plain_ground = false;
        put_shadow(near, count++, shadow, tile);
    } while (marks &= marks - 1);
    near->count = near->walls = count;
    return true;
}

PM_HOT bool gather_window(pm_world *world, const mob_body *body, tile_window window) {
    const tile_map *map = &world->map;
    if (PM_RARELY(world->has_odd_floors) && marks_in(map, PLANE_ODD_FLOORS, body->level, window))
        world->nearby.plain_ground = false;
    const uint64_t marks = marks_in(map, PLANE_WALLS, body->level, window);
    return !PM_RARELY(marks) || add_walls(world, body, window.first, marks);
}

static PM_APART bool gather_windows(pm_world *world, const mob_body *body) {
    if (!rect_holds(&world->map.bounds, &world->nearby.area)) return false;
    const rect tiles = tiles_under(&world->map, &world->nearby.area);
    for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x += WINDOW_COLUMNS) {
        for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y += WINDOW_ROWS) {
            const tile_window window = window_of(x, y, min32(WINDOW_COLUMNS, tiles.hi[X] - x) - 1,
                                                 min32(WINDOW_ROWS, tiles.hi[Y] - y) - 1);
            if (!gather_window(world, body, window)) return false;
        }
    }
    return true;
}

/* ---- Mobs ---- */

/* The whole test of a dense mob on its level. */
static PM_APART bool add_mob(pm_world *world, uint32_t slot, uint32_t other_slot) {
    nearby_list *near = &world->nearby;
    const mob_body *body = body_in(world, slot), *other = body_in(world, other_slot);
    if (spares(world, slot, other_slot) || passes_through(world, body, other)) return true;
    if (HAS_HEIGHT && mob_kind_of(world, other->type)->unboxed) return false;
    if (HAS_HEIGHT && (top_of(other) <= z_of(body->pos) || top_of(body) <= z_of(other->pos))) {
        near->plain_ground &= top_of(other) != z_of(body->pos);
        return true;
    }
    if (open_list(near) == MOST_NEARBY) return false;
    put_shadow(near, near->count++, minus(sides_of(other), shadow_offset(body)), other_slot);
    return true;
}

static PM_APART bool add_runs(pm_world *world, uint32_t slot, const index_grid *grid,
                              const cell_block *block) {
    const mob_body *body = body_in(world, slot);
    const run_link *links = world->mobs.links;
    uint32_t firsts[4];
    for (uint32_t cells = list_runs(grid, block, firsts); cells--;) {
        for (uint32_t run = firsts[cells]; run; run = links[run].next_run) {
            if (passes_through(world, body, body_in(world, run))) continue;
            for (uint32_t other = run; other; other = links[other].next) {
                const rect box = footprint_of(body_in(world, other));
                if (rects_overlap(&box, &world->nearby.area) && other != slot &&
                    body_in(world, other)->level == body->level && !add_mob(world, slot, other))
                    return false;
            }
        }
    }
    return true;
}

/* A mob that lies just outside the area does no harm on the list. The block comes in parts, since
 * packing it into registers would go through memory and stall. */
static PM_APART bool add_block(pm_world *world, uint32_t slot, const index_grid *grid,
                               uint32_t first, uint32_t lanes, uint32_t runs) {
    cell_block block = {first, lanes, runs};
    nearby_list *near = &world->nearby;
    const mob_body *bodies = world->mobs.bodies, *body = bodies + slot;
    const bool choosy = mob_kind_of(world, body->type)->passes || may_spare(world, slot);
    const int4 offset = shadow_offset(body);
    const int32_t level = body->level, z = z_of(body->pos);
    if (grid == &world->index.grids[body->grid] && body->lane != IN_A_RUN)
        block.lanes &= ~own_lane(grid, &block, body);
    uint32_t count = open_list(near);
    for (; block.lanes; block.lanes &= block.lanes - 1) {
        const uint32_t found = slot_in_block(grid, &block, lowest_bit(block.lanes));
        const mob_body *other = bodies + found;
        if (PM_RARELY(!found || other->level != level)) continue;
        if (PM_RARELY(choosy || count == MOST_NEARBY ||
                      (HAS_HEIGHT &&
                       (z_of(other->pos) != z || ((other->bits & MOB_INTRICATE) &&
                                                  mob_kind_of(world, other->type)->unboxed))))) {
            near->count = count;
            if (!add_mob(world, slot, found)) return false;
            count = near->count;
        } else {
            put_shadow(near, count++, minus(sides_of(other), offset), found);
        }
    }
    near->count = count;
    return !PM_RARELY(block.runs) || add_runs(world, slot, grid, &block);
}

typedef struct {
    pm_world *world;
    uint32_t slot;
} gatherer;

static bool is_heeded_kind(void *context, const mob_body *other) {
    const gatherer *by = context;
    return !passes_through(by->world, body_in(by->world, by->slot), other);
}

static bool add_found_mob(void *context, uint32_t slot) {
    const gatherer *by = context;
    return slot == by->slot || add_mob(by->world, by->slot, slot);
}

static PM_APART bool gather_widely(pm_world *world, uint32_t slot, uint32_t grid_number) {
    return pm__search_index(world, body_in(world, slot)->level, &world->nearby.area,
                            (index_search){is_heeded_kind, add_found_mob, bit_in_word(grid_number)},
                            &(gatherer){world, slot});
}

PM_HOT bool gather_grid(pm_world *world, uint32_t slot, const mob_body *body, uint32_t number,
                        int4 area) {
    const index_grid *grid = &world->index.grids[number];
    cell_block block;
    if (PM_RARELY(!pm__test_block(grid, body->level, area, &block)))
        return gather_widely(world, slot, number);
    return !PM_RARELY(has_others(&block, number, body)) ||
           add_block(world, slot, grid, block.first, block.lanes, block.runs);
}

/* Apart, since a loop would cost the commonest case its registers. */
static PM_APART bool gather_grids(pm_world *world, uint32_t slot, uint32_t grids) {
    grids &= ~mob_kind_of(world, body_in(world, slot)->type)->passed_grids;
    for (; grids; grids &= grids - 1) {
        if (!gather_grid(world, slot, body_in(world, slot), lowest_bit(grids),
                         load_rect(&world->nearby.area)))
            return false;
    }
    return true;
}

/* ---- Both ---- */

bool pm__gather(pm_world *world, uint32_t slot, int4 area) {
    if (has_gathered(world, slot, area)) return true;
    nearby_list *near = &world->nearby;
    const mob_body *body = body_in(world, slot);
    near->slot = near->count = 0;
    near->area = to_rect(area);
    store_pair(near->origin, load_pair(body->pos));
    near->plain_ground = !(z_of(body->pos) | (HAS_HEIGHT && world->side_view));
    tile_window window;
    if (PM_RARELY(z_of(body->pos) < 0) ||
        !(find_window(&world->map, area, &window) ? gather_window(world, body, window)
                                                  : gather_windows(world, body)))
        return false;
    const uint32_t grids = dense_grids(world);
    const bool several_or_soft = grids & ((grids - 1) | (uint32_t)grids_in(LAYER_SOFT));
    if (grids && !(several_or_soft ? gather_grids(world, slot, grids)
                                   : gather_grid(world, slot, body, lowest_bit(grids), area)))
        return false;
    near->slot = slot;
    return true;
}

void pm__recast_shadows(pm_world *world) {
    nearby_list *near = &world->nearby;
    const mob_body *body = body_in(world, near->slot);
    const int4 moved = minus(load_pair(body->pos), load_pair(near->origin));
    const int4 offset = minus(shadow_offset(body), both_pairs(moved, moved));
    /* Not by a counter: GCC 12 for 32-bit x86 then takes this function for pure, and drops it. */
    for (nearby_set mobs = ((1U << near->count) - 1) & ~0U << near->walls; mobs; mobs &= mobs - 1) {
        const uint32_t i = lowest_bit(mobs), slot = near->places[i];
        put_shadow(near, i, minus(sides_of(body_in(world, slot)), offset), slot);
    }
}

bool pm__gather_apart(pm_world *world, uint32_t slot, int4 area) {
    return pm__gather(world, slot, area);
}
