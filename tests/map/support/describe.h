/* All of a description as text, so that tests can compare two, or spell one out. */
#ifndef TESTS_MAP_SUPPORT_DESCRIBE_H
#define TESTS_MAP_SUPPORT_DESCRIBE_H

#include <pixelmove/map.h>

/* Each lasts until the next is made. Lines, and the format, are left out. */
const char *describe_map(const pm_map *map);
const char *describe_layer(const pm_map *map, const pm_map_layer *layer);
const char *describe_object(const pm_map_object *object);
const char *describe_tileset(const pm_map_tileset *set);

#endif
