/* Putting the cells of layers and chunks in their places, and giving an infinite map its size. */
#include "tiled_reader.h"

#include <inttypes.h>

/* ---- Reading ---- */

static bool read_patch(tiled_reader *tiled, const tiled_node *data, const tiled_node *holder,
                       pm_map_rect place) {
    map_reader *reader = tiled->reader;
    const int64_t count = (int64_t)place.width * place.height;
    if (!all_is_well(reader)) return false;
    if (count > PM_MAP_MAX_CELLS - (int64_t)tiled->patch_cells) {
        return pm__map_fail(reader, PM_ERR_RANGE, holder->line,
                            "its layers together are past the limit of %d cells", PM_MAP_MAX_CELLS);
    }
    tiled->patch_cells += (size_t)count;
    cell_patch *patch = pm__map_take(reader, &reader->scratch, 1, sizeof *patch);
    uint32_t *cells = pm__map_take(reader, &reader->scratch, (size_t)count, sizeof *cells);
    if (!patch || !cells) return false;
    *patch = (cell_patch){.layer = reader->map->layer_count - 1, .place = place, .cells = cells};
    *(tiled->last_patch ? &tiled->last_patch->next : &tiled->first_patch) = patch;
    tiled->last_patch = patch;
    return pm__decode_cells(reader, data, holder, cells, (size_t)count);
}

static pm_map_rect place_of(map_reader *reader, const tiled_node *node, int32_t width,
                            int32_t height) {
    enum { MOST = PM_MAP_MAX_CELLS };
    return (pm_map_rect){pm__whole(reader, node, "x", -FURTHEST, FURTHEST, 0),
                         pm__whole(reader, node, "y", -FURTHEST, FURTHEST, 0),
                         pm__whole(reader, node, "width", 0, MOST, width),
                         pm__whole(reader, node, "height", 0, MOST, height)};
}

bool pm__read_cells(tiled_reader *tiled, const tiled_node *layer) {
    map_reader *reader = tiled->reader;
    pm_map *map = reader->map;
    const tiled_node *data = child_of(layer, "data");
    EACH_CHILD(chunk, data, "chunk") {
        if (!pm__require(reader, chunk, "width") || !pm__require(reader, chunk, "height") ||
            !read_patch(tiled, data, chunk, place_of(reader, chunk, 0, 0))) {
            return false;
        }
    }
    const bool empty = !data || !data->text || !*skip_blanks(data->text);
    if (child_of(data, "chunk") || (empty && map->infinite)) return true;
    if (empty) return pm__map_fail(reader, PM_ERR_FORMAT, layer->line, "the layer has no data");
    const pm_map_rect place = place_of(reader, layer, map->width, map->height);
    if (map->infinite || place.x || place.y || place.width != map->width ||
        place.height != map->height) {
        return read_patch(tiled, data, data, place);
    }
    uint32_t *cells = pm__take_cells(reader, layer->line);
    map->layers[map->layer_count - 1].cells = cells;
    return cells &&
           pm__decode_cells(reader, data, data, cells, (size_t)map->width * (size_t)map->height);
}

/* ---- An infinite map's size ---- */

typedef struct {
    int64_t left, top, right, bottom; /* all four are inside it */
} cell_bounds;

static void take_in(cell_bounds *bounds, const cell_patch *patch) {
    const pm_map_rect place = patch->place;
    for (int64_t i = 0; i < (int64_t)place.width * place.height; i++) {
        if (!(patch->cells[i] & PM_MAP_ID_BITS)) continue;
        const int64_t x = place.x + i % place.width, y = place.y + i / place.width;
        if (x < bounds->left) bounds->left = x;
        if (x > bounds->right) bounds->right = x;
        if (y < bounds->top) bounds->top = y;
        if (y > bounds->bottom) bounds->bottom = y;
    }
}

/* How far apart objects are that stand in neighbouring cells. */
static pm_map_point step_between_cells(const pm_map *map) {
    pm_map_point step = {map->tile_width, map->tile_height};
    const int32_t side = map->orientation == PM_MAP_HEXAGONAL ? map->hexagon_side : 0;
    if (map->orientation == PM_MAP_ISOMETRIC) {
        step.x = step.y;
    } else if (map->orientation != PM_MAP_ORTHOGONAL) {
        double *staggered = map->staggers_x ? &step.x : &step.y;
        *staggered = (*staggered + side) / 2;
    }
    return step;
}

static void move_to_origin(pm_map *map, int32_t old_height) {
    const pm_map_point step = step_between_cells(map);
    const pm_map_point shift = {map->origin_x * step.x, map->origin_y * step.y};
    pm_map_point picture = shift;
    if (map->orientation == PM_MAP_ISOMETRIC) {
        const double across = (double)map->origin_x - map->origin_y + old_height - map->height;
        picture = (pm_map_point){across * map->tile_width / 2, (shift.x + shift.y) / 2};
    } else if (map->orientation != PM_MAP_ORTHOGONAL) {
        map->staggers_even ^= (map->staggers_x ? map->origin_x : map->origin_y) % 2 != 0;
    }
    map->parallax_origin.x -= picture.x;
    map->parallax_origin.y -= picture.y;
    for (size_t i = 0; i < map->layer_count; i++) {
        pm_map_layer *layer = &map->layers[i];
        if (layer->kind == PM_MAP_IMAGE_LAYER)
            layer->offset_x -= picture.x, layer->offset_y -= picture.y;
        for (size_t k = 0; k < layer->object_count; k++)
            layer->objects[k].x -= shift.x, layer->objects[k].y -= shift.y;
    }
}

/* With no cells at all, it keeps the size in its header. */
static bool measure(tiled_reader *tiled, uint32_t line) {
    pm_map *map = tiled->reader->map;
    const int32_t old_height = map->height;
    cell_bounds bounds = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (const cell_patch *patch = tiled->first_patch; patch; patch = patch->next)
        take_in(&bounds, patch);
    if (bounds.left > bounds.right)
        bounds =
            (cell_bounds){0, 0, map->width - (map->width > 0), map->height - (map->height > 0)};
    if (!pm__set_map_size(tiled->reader, line, bounds.right - bounds.left + 1,
                          bounds.bottom - bounds.top + 1, 1)) {
        return false;
    }
    map->origin_x = (int32_t)bounds.left;
    map->origin_y = (int32_t)bounds.top;
    move_to_origin(map, old_height);
    return true;
}

/* ---- Placing ---- */

static bool place_patch(map_reader *reader, const cell_patch *patch) {
    const pm_map *map = reader->map;
    const pm_map_layer *layer = &map->layers[patch->layer];
    const pm_map_rect place = patch->place;
    bool lost = false;
    for (int64_t i = 0; i < (int64_t)place.width * place.height; i++) {
        if (!(patch->cells[i] & PM_MAP_ID_BITS)) continue;
        const int64_t x = place.x + i % place.width - map->origin_x;
        const int64_t y = place.y + i / place.width - map->origin_y;
        if (x >= 0 && x < map->width && y >= 0 && y < map->height) {
            layer->cells[y * map->width + x] = patch->cells[i];
        } else {
            lost = true;
        }
    }
    return !lost || pm__map_warn(reader, layer->line,
                                 "the layer \"%.60s\" has cells off the map, which are left out",
                                 layer->name);
}

static bool is_in_a_tileset(const pm_map *map, uint32_t cell) {
    const pm_map_tileset *set = pm_map_tileset_of(map, cell);
    return set && (!set->size || (cell & PM_MAP_ID_BITS) - set->first_id < set->size ||
                   pm_map_tile_of(map, cell));
}

/* An image that has shrunk leaves such tiles behind, and Tiled still opens the map. */
static bool check_tiles(map_reader *reader, pm_map_layer *layer) {
    const pm_map *map = reader->map;
    const size_t count = layer->cells ? (size_t)map->width * (size_t)map->height : 0;
    uint32_t stray = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = layer->cells[i] & PM_MAP_ID_BITS;
        if (!id && layer->cells[i]) layer->cells[i] = 0;
        if (id && !stray && !is_in_a_tileset(map, id)) stray = id;
    }
    for (size_t i = 0; i < layer->object_count && !stray; i++) {
        const uint32_t id = layer->objects[i].cell & PM_MAP_ID_BITS;
        if (id && !is_in_a_tileset(map, id)) stray = id;
    }
    return !stray ||
           pm__map_warn(reader, layer->line,
                        "the layer \"%.60s\" has tile %" PRIu32 ", which is in no tileset",
                        layer->name, stray);
}

bool pm__place_cells(tiled_reader *tiled, uint32_t line) {
    map_reader *reader = tiled->reader;
    pm_map *map = reader->map;
    if (map->infinite && !measure(tiled, line)) return false;
    for (size_t i = 0; i < map->layer_count; i++) {
        pm_map_layer *layer = &map->layers[i];
        if (layer->kind != PM_MAP_TILE_LAYER || layer->cells) continue;
        layer->cells = pm__take_cells(reader, layer->line);
        if (!layer->cells) return false;
    }
    for (const cell_patch *patch = tiled->first_patch; patch; patch = patch->next) {
        if (!place_patch(reader, patch)) return false;
    }
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!check_tiles(reader, &map->layers[i])) return false;
    }
    return true;
}
