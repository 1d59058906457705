/* Reading and replacing turfs. */
#include "calls.h"
#include "contacts.h"
#include "error.h"
#include "index.h"
#include "kinds.h"
#include "room.h"
#include "tile_map.h"

pm_atom pm_get_turf(const pm_world *world, pm_tile tile) {
    if (!world) return (pm_atom){.kind = PM_ATOM_NONE};
    const pm_world_def *def = &world->def;
    if (tile.x < 0 || tile.x >= def->width || tile.y < 0 || tile.y >= def->height ||
        tile.level < 0 || tile.level >= def->levels) {
        return (pm_atom){.kind = PM_ATOM_EDGE};
    }
    const uint16_t id = world->map.turfs[tile_number(&world->map, tile.x, tile.y, tile.level)];
    return (pm_atom){.kind = PM_ATOM_TURF, .tile = tile, .turf = {id}};
}

typedef struct {
    pm_world *world;
    rect area;
} tile_search;

PM_HOT bool stands(void *context, const mob_body *body) {
    (void)context;
    return body->bits & MOB_STANDS;
}

PM_HOT bool note_if_over_tile(void *context, uint32_t slot) {
    const tile_search *search = context;
    const extent box = present_box(search->world, slot);
    const rect area = footprint(&box);
    return !rects_overlap(&area, &search->area) || pm__note_affected(search->world, slot);
}

pm_status pm_set_turf(pm_world *world, pm_tile tile, pm_turf_type type) {
    if (!may_run_hooks(world) || !pm__check_tile(world, tile) ||
        !pm__check_turf_type(world, type)) {
        return failure(world);
    }
    const uint16_t before = world->map.turfs[tile_number(&world->map, tile.x, tile.y, tile.level)];
    if (before == type.id) return PM_OK;

    tile_search search = {world, pixels_of_tile(&world->map, tile.x, tile.y)};
    pm__revoke_rooms(world, tile.level, &search.area);
    pm__write_turf(world, tile, (uint16_t)type.id);
    world->affected.count = 0;
    change news = {0};
    if (!search_index(world, tile.level, &search.area,
                      (index_search){.wants = stands, .visit = note_if_over_tile}, &search) ||
        !pm__review_affected(world, &news)) {
        pm__write_turf(world, tile, before);
        return PM_ERR_MEMORY;
    }
    pm__tell_news(world, &news);
    return PM_OK;
}
