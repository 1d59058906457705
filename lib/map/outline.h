/* Where Tiled's objects and collision shapes lie in the world. */
#ifndef PM_MAP_OUTLINE_H
#define PM_MAP_OUTLINE_H

#include "cover.h"

/* Takes (x, y) to (xx * x + xy * y + x0, yx * x + yy * y + y0). */
typedef struct {
    double xx, xy, yx, yy, x0, y0;
} map_transform;

/* Each of these three starts from the coordinates of what it is given, and ends in the world's. */

/* From an object's own, whose origin is its anchor. */
map_transform pm__place_object(const pm_map *map, const pm_map_layer *layer,
                               const pm_map_object *object);

/* From the pixels of the picture of a cell, or of a tile object. */
map_transform pm__place_cell_picture(const pm_map *map, const pm_map_layer *layer, pm_tile tile,
                                     uint32_t cell);
map_transform pm__place_object_picture(const pm_map *map, const pm_map_layer *layer,
                                       const pm_map_object *object);

/* From a collision shape's own coordinates, given where its tile's picture is. */
map_transform pm__place_shape(const pm_map_tileset *set, const pm_map_tile *tile,
                              const pm_map_object *shape, map_transform picture);

/* How far a layer's offset moves things in the world. */
map_corner pm__shift_of(const pm_map *map, const pm_map_layer *layer);

/* The object's shape, which has at most PM_MAP_MAX_CORNERS points. A point has one corner. */
void pm__trace_shape(map_outline *outline, const pm_map_object *object, map_transform place);

/* The ground that an object takes: its shape, or a cell at the foot of an isometric picture. */
void pm__trace_object(map_outline *outline, const pm_map *map, const pm_map_layer *layer,
                      const pm_map_object *object);

#endif
