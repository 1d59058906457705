#include "describe.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static char text[1 << 18];
static size_t length;

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);
    if (length >= sizeof text) abort();
}

static void add_properties(pm_map_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const pm_map_property *property = &properties.items[i];
        add("%s%s=%c:%s", i ? " " : " {", property->name, "snbcfoCL"[property->kind],
            property -> text);
        add_properties(property->members);
    }
    if (properties.count) add("}");
}

static void add_cell(uint32_t cell) {
    add("%u", (unsigned)(cell & PM_MAP_ID_BITS));
    for (int bit = 0; bit < 4; bit++) {
        if (cell & PM_MAP_FLIP_X >> bit) add("%c", "xydh"[bit]);
    }
}

static void add_image(const pm_map_image *image) {
    if (!*image->path) return;
    add(" %s %dx%d%s", image->path, (int)image->width, (int)image->height,
        image->missing ? " missing" : "");
    if (image->transparent) add(" trans %08X", (unsigned)image->transparent);
}

static void add_object(const pm_map_object *object) {
    static const char *const shapes[] = {"rectangle", "ellipse", "point",  "polygon",
                                         "polyline",  "label",   "capsule"};
    add("#%u %s/%s %s %g,%g %gx%g", (unsigned)object->id, object->name, object->type,
        shapes[object->shape], object->x, object->y, object->width, object->height);
    if (object->cell) {
        add(" anchor %g,%g tile ", object->anchor_x, object->anchor_y);
        add_cell(object->cell);
    }
    if (object->rotation != 0) add(" turned %g", object->rotation);
    if (!object->visible) add(" hidden");
    if (*object->text) add(" \"%s\"", object->text);
    for (size_t i = 0; i < object->point_count; i++)
        add(" (%g,%g)", object->points[i].x, object->points[i].y);
    add_properties(object->properties);
}

static void add_objects(const pm_map_object *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add("\n  ");
        add_object(&objects[i]);
    }
}

static void add_layer(const pm_map *map, const pm_map_layer *layer) {
    add("%s/%s", layer->name, layer->type);
    if (layer->group) add(" in %s", map->layers[layer->group - 1].name);
    if (!layer->visible) add(" hidden");
    if (layer->opacity != 1) add(" opacity %g", layer->opacity);
    if (layer->offset_x != 0 || layer->offset_y != 0)
        add(" offset %g,%g", layer->offset_x, layer->offset_y);
    if (layer->parallax_x != 1 || layer->parallax_y != 1)
        add(" parallax %g,%g", layer->parallax_x, layer->parallax_y);
    if (layer->tint != UINT32_MAX) add(" tint %08X", (unsigned)layer->tint);
    if (layer->repeat_x || layer->repeat_y) add(" repeats %d,%d", layer->repeat_x, layer->repeat_y);
    if (layer->in_file_order) add(" in order");
    add_image(&layer->image);
    add_properties(layer->properties);
    for (int32_t i = 0; layer->cells && i < map->width * map->height; i++) {
        add("%s", i % map->width ? "," : " |");
        add_cell(layer->cells[i]);
    }
    add_objects(layer->objects, layer->object_count);
}

static void add_tileset(const pm_map_tileset *set) {
    add("%s/%s from %u: %u of %dx%d in %d columns, margin %d spacing %d offset %d,%d", set->name,
        set->type, (unsigned)set->first_id, (unsigned)set->size, (int)set->tile_width,
        (int)set->tile_height, (int)set->columns, (int)set->margin, (int)set->spacing,
        (int)set->offset_x, (int)set->offset_y);
    add_image(&set->image);
    add_properties(set->properties);
    for (size_t i = 0; i < set->tile_count; i++) {
        const pm_map_tile *tile = &set->tiles[i];
        add("\n %u/%s", (unsigned)tile->id, tile->type);
        add_image(&tile->image);
        for (size_t k = 0; k < tile->frame_count; k++)
            add(" %u for %u", (unsigned)tile->frames[k].id, (unsigned)tile->frames[k].milliseconds);
        add_properties(tile->properties);
        add_objects(tile->shapes, tile->shape_count);
    }
}

const char *describe_map(const pm_map *map) {
    length = 0;
    add("%dx%d of %dx%d from %d,%d orientation %d background %08X", (int)map->width,
        (int)map->height, (int)map->tile_width, (int)map->tile_height, (int)map->origin_x,
        (int)map->origin_y, (int)map->orientation, (unsigned)map->background);
    add_properties(map->properties);
    for (size_t i = 0; i < map->tileset_count; i++) add("\n"), add_tileset(&map->tilesets[i]);
    for (size_t i = 0; i < map->layer_count; i++) add("\n"), add_layer(map, &map->layers[i]);
    return text;
}

const char *describe_layer(const pm_map *map, const pm_map_layer *layer) {
    length = 0;
    add_layer(map, layer);
    return text;
}

const char *describe_object(const pm_map_object *object) {
    length = 0;
    add_object(object);
    return text;
}

const char *describe_tileset(const pm_map_tileset *set) {
    length = 0;
    add_tileset(set);
    return text;
}
