/* Messages, memory and the parts of a description. */
#include "reader.h"

#include <inttypes.h>

bool pm__map_fail(map_reader *reader, pm_status status, uint32_t line, const char *format, ...) {
    if (reader->error.status) return false;
    va_list arguments;
    va_start(arguments, format);
    pm__describe(&reader->error, reader->file, line, format, arguments);
    va_end(arguments);
    reader->error.status = status;
    return false;
}

bool pm__map_warn(map_reader *reader, uint32_t line, const char *format, ...) {
    pm_map *map = reader->map;
    if (map->warning_count > PM_MAP_MAX_WARNINGS) return true;
    pm_error warning;
    va_list arguments;
    va_start(arguments, format);
    if (map->warning_count == PM_MAP_MAX_WARNINGS) format = "further warnings are left out";
    pm__describe(&warning, reader->file, line, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < map->warning_count; i++) {
        if (strcmp(map->warnings[i], warning.message) == 0) return true;
    }
    const char *copy =
        pm__map_copy(reader, &reader->kept, warning.message, strlen(warning.message));
    const char **warnings = (const char **)pm__map_grow(
        reader, &reader->kept, (void *)map->warnings, map->warning_count, sizeof copy);
    if (!copy || !warnings) return false;
    map->warnings = warnings;
    warnings[map->warning_count++] = copy;
    return true;
}

static void *checked(map_reader *reader, void *memory) {
    if (!memory) pm__map_fail(reader, PM_ERR_MEMORY, 0, "out of memory");
    return memory;
}

void *pm__map_take(map_reader *reader, map_arena *arena, size_t count, size_t size) {
    return checked(reader, pm__arena_take(arena, count, size));
}

void *pm__map_grow(map_reader *reader, map_arena *arena, void *items, size_t count, size_t size) {
    return checked(reader, pm__arena_grow(arena, items, count, size));
}

char *pm__map_copy(map_reader *reader, map_arena *arena, const char *text, size_t length) {
    char *copy = pm__map_take(reader, arena, length + 1, 1);
    if (copy && length) memcpy(copy, text, length);
    return copy;
}

pm_map_layer *pm__add_layer(map_reader *reader, pm_map_layer_kind kind) {
    pm_map *map = reader->map;
    pm_map_layer *layers =
        pm__map_grow(reader, &reader->kept, map->layers, map->layer_count, sizeof *layers);
    if (!layers) return NULL;
    map->layers = layers;
    layers[map->layer_count] = (pm_map_layer){.kind = kind,
                                              .name = "",
                                              .type = "",
                                              .visible = true,
                                              .opacity = 1,
                                              .parallax_x = 1,
                                              .parallax_y = 1,
                                              .tint = UINT32_MAX,
                                              .image.path = ""};
    return &layers[map->layer_count++];
}

pm_map_tileset *pm__add_tileset(map_reader *reader, uint32_t first_id) {
    pm_map *map = reader->map;
    pm_map_tileset *tilesets =
        pm__map_grow(reader, &reader->kept, map->tilesets, map->tileset_count, sizeof *tilesets);
    if (!tilesets) return NULL;
    map->tilesets = tilesets;
    tilesets[map->tileset_count] = (pm_map_tileset){.name = "",
                                                    .type = "",
                                                    .first_id = first_id,
                                                    .tile_width = map->tile_width,
                                                    .tile_height = map->tile_height,
                                                    .image.path = ""};
    return &tilesets[map->tileset_count++];
}

pm_map_tile *pm__add_tile(map_reader *reader, pm_map_tileset *tileset, uint32_t id) {
    pm_map_tile *tiles =
        pm__map_grow(reader, &reader->kept, tileset->tiles, tileset->tile_count, sizeof *tiles);
    if (!tiles) return NULL;
    tileset->tiles = tiles;
    tiles[tileset->tile_count] = (pm_map_tile){.id = id, .type = "", .image.path = ""};
    return &tiles[tileset->tile_count++];
}

pm_map_object *pm__add_object(map_reader *reader, pm_map_object **objects, size_t *count) {
    if (++reader->map->object_count > PM_MAP_MAX_OBJECTS) {
        pm__map_fail(reader, PM_ERR_RANGE, 0, "it has more than the limit of %d objects",
                     PM_MAP_MAX_OBJECTS);
        return NULL;
    }
    pm_map_object *grown = pm__map_grow(reader, &reader->kept, *objects, *count, sizeof *grown);
    if (!grown) return NULL;
    *objects = grown;
    grown[*count] = (pm_map_object){.name = "", .type = "", .visible = true, .text = ""};
    return &grown[(*count)++];
}

pm_map_property *pm__add_property(map_reader *reader, pm_map_properties *properties) {
    pm_map_property *items =
        pm__map_grow(reader, &reader->kept, properties->items, properties->count, sizeof *items);
    if (!items) return NULL;
    properties->items = items;
    items[properties->count] = (pm_map_property){.name = "", .text = ""};
    return &items[properties->count++];
}

bool pm__set_map_size(map_reader *reader, uint32_t line, int64_t width, int64_t height,
                      int64_t levels) {
    if (width < 1 || height < 1 || levels < 1) {
        return pm__map_fail(reader, PM_ERR_FORMAT, line,
                            "a map of %" PRId64 " by %" PRId64 " by %" PRId64 " has no cells",
                            width, height, levels);
    }
    if (width > PM_MAP_MAX_CELLS / height / levels) {
        return pm__map_fail(reader, PM_ERR_RANGE, line,
                            "a map of %" PRId64 " by %" PRId64 " by %" PRId64
                            " is past the limit of %d cells",
                            width, height, levels, PM_MAP_MAX_CELLS);
    }
    reader->map->width = (int32_t)width;
    reader->map->height = (int32_t)height;
    reader->map->levels = (int32_t)levels;
    return true;
}

uint32_t *pm__take_cells(map_reader *reader, uint32_t line) {
    const size_t count = (size_t)reader->map->width * (size_t)reader->map->height;
    if (count > PM_MAP_MAX_CELLS - reader->cells_taken) {
        pm__map_fail(reader, PM_ERR_RANGE, line,
                     "its layers together are past the limit of %d cells", PM_MAP_MAX_CELLS);
        return NULL;
    }
    reader->cells_taken += count;
    return pm__map_take(reader, &reader->kept, count, sizeof(uint32_t));
}
