/* Maps and worlds written out as short text, for tests of BYOND maps and grids to compare. */
#ifndef TESTS_MAP_SUPPORT_OUTLINE_H
#define TESTS_MAP_SUPPORT_OUTLINE_H

#include "../../support/fixture.h"

#include <pixelmove/map.h>

/* Each outline lasts until the next is made. */

/* The types of a layer's cells, with ' ' between them, ';' between rows and '_' for empty. */
const char *outline_layer(const pm_map *map, size_t layer);

/* As `name=kind:text`, with a list's members in brackets. */
const char *outline_properties(pm_map_properties properties);

/* All its layers, and its objects with their places and properties. */
const char *outline_map(const pm_map *map);

/* '#' for a dense turf, '.' for the plain floor and 'o' for another, with '/' between rows. */
const char *outline_turfs(const pm_world *world, int32_t level);

/* Each fails the test if its call does. */
pm_map *map_from_text(const char *name, const char *text);
pm_map *map_from_file(const char *path);
pm_map_world world_from_map(const pm_map *map, pm_map_build_def def);

/* Loading fails with that status, and a message that starts with `start`. */
void check_unreadable(const char *name, const char *text, pm_status status, const char *start);

/* Both texts give the same map, the second with that many warnings. */
void check_alike(const char *name, const char *clean, const char *other, size_t warnings);

/* Refuses each allocation of loading and building in turn: nothing is made, and nothing leaks. */
void check_each_allocation(const char *path, pm_map_build_def def);

#endif
