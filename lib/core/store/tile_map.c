#include "tile_map.h"

#include "../base/digest.h"
#include "areas.h"
#include "error.h"
#include "kinds.h"
#include "memory.h"
#include "names.h"
#include "slots.h"
#include "tile_bits.h"

bool pm__check_map_size(pm_world *world, const pm_world_def *def) {
    const int64_t width = def->width, height = def->height;
    return pm__check_range(world, "tile_width", def->tile_width, 1, PM_MAX_TILE_SIDE) &&
           pm__check_range(world, "tile_height", def->tile_height, 1, PM_MAX_TILE_SIDE) &&
           pm__check_range(world, "width", width, 1, PM_MAX_EXTENT) &&
           pm__check_range(world, "height", height, 1, PM_MAX_EXTENT) &&
           pm__check_range(world, "levels", def->levels, 1, PM_MAX_TILES) &&
           pm__check_range(world, "width * tile_width", width * def->tile_width, 1,
                           PM_MAX_EXTENT) &&
           pm__check_range(world, "height * tile_height", height * def->tile_height, 1,
                           PM_MAX_EXTENT) &&
           pm__check_range(world, "width * height", width * height, 1, PM_MAX_TILES) &&
           pm__check_range(world, "width * height * levels", width * height * def->levels, 1,
                           PM_MAX_TILES);
}

static size_t layer_bytes(const pm_world *world) {
    return tile_count(world) * sizeof(uint16_t);
}

/* The stamps, the turfs and the planes share one block. */
static size_t map_bytes(const pm_world *world) {
    return stretches_in(tile_count(world)) * sizeof(uint64_t) + layer_bytes(world) +
           PLANES * plane_size(&world->map, world->def.levels);
}

bool pm__start_map(pm_world *world) {
    const pm_world_def *def = &world->def;
    tile_map *map = &world->map;
    *map =
        (tile_map){.tiles = {def->width, def->height}, .side = {def->tile_width, def->tile_height}};
    EACH_FLAT_AXIS(a) {
        map->reciprocal[a] = ((UINT64_C(1) << RECIPROCAL_SHIFT) - 1) / (uint64_t)map->side[a] + 1;
        map->bounds.hi[a] = map->tiles[a] * map->side[a];
    }
    fit_windows(map);
    map->strips = ((def->width - 1) >> STRIP_SHIFT) + 1;
    map->stamps = pm__allocate(world, map_bytes(world));
    if (!map->stamps) return false;
    map->turfs = (uint16_t *)(map->stamps + stretches_in(tile_count(world)));
    for (size_t plane = 0; plane < PLANES; plane++) {
        map->planes[plane] =
            (uint8_t *)map->turfs + layer_bytes(world) + plane * plane_size(map, def->levels);
    }
    return !world->area_kinds.count || pm__need_area_map(world);
}

void pm__free_map(pm_world *world) {
    pm__free(world, world->map.stamps, map_bytes(world));
    pm__free(world, world->map.areas, layer_bytes(world));
}

bool pm__need_area_map(pm_world *world) {
    if (!world->map.areas) world->map.areas = pm__allocate(world, layer_bytes(world));
    return world->map.areas != NULL;
}

static uint64_t tile_digest(const pm_world *world, category sort, uint32_t number, uint16_t id) {
    return id ? finished_digest(digest_with(pm__key_of(world, sort, id), number)) : 0;
}

/* Returns the id that was there. */
static uint16_t write_tile(pm_world *world, category sort, pm_tile tile, uint16_t id) {
    tile_map *map = &world->map;
    const uint32_t number = tile_number(map, tile.x, tile.y, tile.level);
    uint16_t *place = (sort == CATEGORY_TURF ? map->turfs : map->areas) + number;
    const uint16_t old = *place;
    if (old == id) return old;
    *place = id;
    map->digest += tile_digest(world, sort, number, id) - tile_digest(world, sort, number, old);
    map->stamp = map->stamps[number / STRETCH_TILES] = ++world->last_stamp;
    return old;
}

static void put_bit(uint8_t *byte, int32_t bit, bool value) {
    *byte = (uint8_t)((*byte & ~(1 << bit)) | value << bit);
}

void pm__write_turf(pm_world *world, pm_tile tile, uint16_t id) {
    const tile_map *map = &world->map;
    write_tile(world, CATEGORY_TURF, tile, id);
    forget_nearby(world);
    for (tile_plane plane = 0; plane < PLANES; plane++) {
        const bool marked = belongs_in(turf_kind_of(world, id), plane);
        uint8_t *row = map->planes[plane] + strip_row(map, tile.x, tile.y, tile.level);
        put_bit(row, tile.x & 3, marked);
        if (tile.x >> STRIP_SHIFT) put_bit(row - map->tiles[Y], 4 + (tile.x & 3), marked);
    }
}

void pm__write_area(pm_world *world, pm_tile tile, uint16_t id) {
    const uint16_t old = write_tile(world, CATEGORY_AREA, tile, id);
    if (old == id) return;
    if (old) {
        area_kind_of(world, old)->bounds.tiles--;
        area_kind_of(world, old)->loose = true;
    }
    if (id) add_to_bounds(&area_kind_of(world, id)->bounds, tile);
}

/* ---- Many tiles at once ---- */

uint32_t pm__end_of_run(const tile_map *map, const uint16_t *layer, uint16_t id, uint32_t first,
                        uint32_t end) {
    while (first < end && layer[first] == id) {
        const uint32_t stretch = first / STRETCH_TILES;
        first = map->stamps[stretch] ? first + 1 : (stretch + 1) * STRETCH_TILES;
    }
    return first < end ? first : end;
}

static const uint16_t *layer_of(const pm_world *world, category sort) {
    return sort == CATEGORY_TURF ? world->map.turfs : world->map.areas;
}

static void write_numbered(pm_world *world, category sort, uint32_t number, uint16_t id) {
    (sort == CATEGORY_TURF ? pm__write_turf
                           : pm__write_area)(world, numbered_tile(&world->map, number), id);
}

void pm__write_run(pm_world *world, category sort, uint16_t id, uint32_t first, uint32_t end) {
    const uint16_t *layer = layer_of(world, sort);
    while (layer && (first = pm__end_of_run(&world->map, layer, id, first, end)) < end)
        write_numbered(world, sort, first++, id);
}

void pm__write_tiles(pm_world *world, category sort, const uint16_t *ids, uint32_t first,
                     uint32_t count) {
    const uint16_t *layer = layer_of(world, sort);
    for (uint32_t i = 0; layer && i < count; i++) {
        if (layer[first + i] != ids[i]) write_numbered(world, sort, first + i, ids[i]);
    }
}
