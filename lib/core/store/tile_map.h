/* The map's memory, and the one way in which a tile changes. */
#ifndef PM_CORE_TILE_MAP_H
#define PM_CORE_TILE_MAP_H

#include "tiles.h"

/* A stretch is this many tiles by number. Its stamp is new whenever one of them changes. */
enum { STRETCH_TILES = 4096 };

static inline uint32_t stretches_in(uint32_t tiles) {
    return (tiles + STRETCH_TILES - 1) / STRETCH_TILES;
}

static inline uint32_t tile_count(const pm_world *world) {
    return tile_number(&world->map, 0, 0, world->def.levels);
}

static inline bool same_map_size(const pm_world_def *a, const pm_world_def *b) {
    return a->width == b->width && a->height == b->height && a->levels == b->levels;
}

/* Are the sizes within the limits? */
PM_PRIVATE bool pm__check_map_size(pm_world *world, const pm_world_def *def);

/* Makes world->map plain floor of the size in world->def. It frees nothing.
 * After a failure pm__free_map is still due. */
PM_PRIVATE bool pm__start_map(pm_world *world);
PM_PRIVATE void pm__free_map(pm_world *world);

PM_PRIVATE bool pm__need_area_map(pm_world *world);

/* Each keeps the planes, the areas' bounds, the digest and the stamps true, but tells no mob. */
PM_PRIVATE void pm__write_turf(pm_world *world, pm_tile tile, uint16_t id);
PM_PRIVATE void pm__write_area(pm_world *world, pm_tile tile, uint16_t id);

/* The same by tile numbers, for turfs or areas: one id from `first` to before `end`, or an id each.
 */
PM_PRIVATE void pm__write_run(pm_world *world, category sort, uint16_t id, uint32_t first,
                              uint32_t end);
PM_PRIVATE void pm__write_tiles(pm_world *world, category sort, const uint16_t *ids, uint32_t first,
                                uint32_t count);

/* The first tile from `first` on that is not `id` in the map's turfs or areas, or else `end`. */
PM_PRIVATE uint32_t pm__end_of_run(const tile_map *map, const uint16_t *layer, uint16_t id,
                                   uint32_t first, uint32_t end);

#endif
