#include "outline.h"

#include <stdio.h>

static char outline[1 << 13];

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    const size_t used = strlen(outline);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(outline + used, sizeof outline - used, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof outline - used - 1);
}

static void add_cells(const pm_map *map, const pm_map_layer *layer) {
    for (int32_t i = 0; layer->cells && i < map->width * map->height; i++) {
        const pm_map_tile *tile = pm_map_tile_of(map, layer->cells[i]);
        if (i) add("%c", i % map->width ? ' ' : ';');
        add("%s", tile ? tile->type : "_");
    }
}

static void add_properties(pm_map_properties properties) {
    static const char *const kinds[] = {"string", "number", "bool", "color", "file",
                                        "id",     "class",  "list", "path",  "null"};
    for (size_t i = 0; i < properties.count; i++) {
        const pm_map_property *property = &properties.items[i];
        add("%s%s=%s:%s", i ? " " : "", property->name, kinds[property->kind], property->text);
        if (property->kind != PM_MAP_LIST) continue;
        add("[");
        add_properties(property->members);
        add("]");
    }
}

const char *outline_layer(const pm_map *map, size_t layer) {
    assert_true(layer < map->layer_count);
    outline[0] = '\0';
    add_cells(map, &map->layers[layer]);
    return outline;
}

const char *outline_properties(pm_map_properties properties) {
    outline[0] = '\0';
    add_properties(properties);
    return outline;
}

const char *outline_map(const pm_map *map) {
    outline[0] = '\0';
    for (const pm_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        add("\n%s %d: ", layer->name, (int)layer->level);
        add_cells(map, layer);
        for (size_t i = 0; i < layer->object_count; i++) {
            const pm_map_object *object = &layer->objects[i];
            add(" %s at %g,%g ", object->type, object->x, object->y);
            add_properties(object->properties);
        }
    }
    return outline;
}

const char *outline_turfs(const pm_world *world, int32_t level) {
    const pm_world_def *size = pm_get_world_def(world);
    outline[0] = '\0';
    for (pm_tile at = {.level = level}; at.y < size->height; at.y++) {
        if (at.y) add("/");
        for (at.x = 0; at.x < size->width; at.x++) {
            const pm_turf_type turf = pm_get_turf(world, at).turf;
            add("%c", turf.id ? "o#"[pm_get_turf_def(world, turf)->dense] : '.');
        }
    }
    return outline;
}

pm_map *map_from_text(const char *name, const char *text) {
    pm_error error;
    pm_map *map = pm_map_load_memory(text, strlen(text), name, NULL, &error);
    if (!map) fail_msg("%s\nin: %s", error.message, text);
    return map;
}

pm_map *map_from_file(const char *path) {
    pm_error error;
    pm_map *map = pm_map_load(path, NULL, &error);
    if (!map) fail_msg("%s", error.message);
    return map;
}

pm_map_world world_from_map(const pm_map *map, pm_map_build_def def) {
    pm_error error;
    const pm_map_world built = pm_map_build(map, &def, &error);
    if (!built.world) fail_msg("%s", error.message);
    return built;
}

void check_unreadable(const char *name, const char *text, pm_status status, const char *start) {
    pm_error error = {0};
    if (pm_map_load_memory(text, strlen(text), name, NULL, &error)) fail_msg("loaded: %s", text);
    if (strncmp(error.message, start, strlen(start)) != 0)
        fail_msg("wanted \"%s\", not \"%s\"", start, error.message);
    assert_int_equal(error.status, status);
}

void check_alike(const char *name, const char *clean, const char *other, size_t warnings) {
    static char wanted[sizeof outline];
    pm_map *first = map_from_text(name, clean), *second = map_from_text(name, other);
    memcpy(wanted, outline_map(first), sizeof wanted);
    if (strcmp(outline_map(second), wanted) != 0 || second->warning_count != warnings)
        fail_msg("%s\ngave %zu warnings and%s\nnot%s", other, second->warning_count, outline,
                 wanted);
    pm_map_destroy(first);
    pm_map_destroy(second);
}

void check_each_allocation(const char *path, pm_map_build_def def) {
    counting_heap heap = {.refusals = 1};
    const pm_map_load_def loading = {.allocate = counting_allocate, .user = &heap};
    def.allocate = counting_allocate;
    def.user = &heap;
    for (size_t nth = 1; heap.refusals; nth++) {
        heap = (counting_heap){.fail_at = nth, .stays_out = true};
        pm_error error = {0};
        pm_map *map = pm_map_load(path, &loading, &error);
        const pm_map_world built = pm_map_build(map, &def, &error);
        if (!built.world) assert_int_equal(error.status, PM_ERR_MEMORY);
        assert_true(nth > 1 || !built.world);
        pm_world_destroy(built.world);
        pm_map_destroy(map);
        assert_int_equal(heap.bytes, 0);
    }
}
