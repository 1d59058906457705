/* A CSV or text grid as a whole. */
#include "grid_writer.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b) {
    const pm_map_tile *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static bool note_minus_one(map_reader *reader) {
    pm_map_property *property = pm__add_property(reader, &reader->map->properties);
    if (!property) return false;
    *property = (pm_map_property){
        .name = GRID_HAS_MINUS_ONE, .kind = PM_MAP_BOOL, .text = "true", .number = 1};
    return true;
}

bool pm__read_grid(map_reader *reader, map_text text) {
    pm_map *map = reader->map;
    grid_writer writer = {.reader = reader};
    if (!map->format) map->format = pm__looks_like_csv(text.bytes) ? PM_MAP_CSV : PM_MAP_TEXT;
    pm_map_tileset *tileset = pm__add_tileset(reader, 1);
    if (!tileset || !(map->format == PM_MAP_CSV ? pm__read_csv(&writer, text.bytes)
                                                : pm__read_text_grid(&writer, text.bytes))) {
        return false;
    }
    if (tileset->tiles) qsort(tileset->tiles, tileset->tile_count, sizeof(pm_map_tile), by_id);
    return !writer.has_minus_one || note_minus_one(reader);
}
