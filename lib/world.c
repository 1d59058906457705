#include "alarms.h"
#include "areas.h"
#include "calls.h"
#include "contacts.h"
#include "error.h"
#include "index.h"
#include "kinds.h"
#include "memory.h"
#include "motion.h"
#include "planes.h"
#include "route.h"
#include "shots.h"
#include "sleep.h"
#include "stepwise.h"

enum { DEFAULT_TILE_SIDE = 32 };

static size_t turf_bytes(const pm_world *world) {
    return tile_number(&world->map, 0, 0, world->def.levels) * sizeof(uint16_t);
}

/* The planes follow the turfs in one block. */
static size_t map_bytes(const pm_world *world) {
    return turf_bytes(world) + PLANES * plane_size(&world->map, world->def.levels);
}

static bool check_world_def(pm_world *world) {
    const pm_world_def *def = &world->def;
    const int64_t width = def->width, height = def->height;
    return pm__check_range(world, "tile_width", def->tile_width, 1, PM_MAX_TILE_SIDE) &&
           pm__check_range(world, "tile_height", def->tile_height, 1, PM_MAX_TILE_SIDE) &&
           pm__check_range(world, "width", width, 1, PM_MAX_EXTENT) &&
           pm__check_range(world, "height", height, 1, PM_MAX_EXTENT) &&
           pm__check_range(world, "levels", def->levels, 1, PM_MAX_TILES) &&
           pm__check_range(world, "width * tile_width", width * def->tile_width, 1,
                           PM_MAX_EXTENT) &&
           pm__check_range(world, "height * tile_height", height * def->tile_height, 1,
                           PM_MAX_EXTENT) &&
           pm__check_range(world, "width * height", width * height, 1, PM_MAX_TILES) &&
           pm__check_range(world, "width * height * levels", width * height * def->levels, 1,
                           PM_MAX_TILES);
}

static bool read_world_def(pm_world *world, const pm_world_def *given) {
    if (!pm__check_given(world, "def", given)) return false;
    pm_world_def *def = &world->def;
    *def = *given;
    if (!def->levels) def->levels = 1;
    if (!def->tile_width) def->tile_width = DEFAULT_TILE_SIDE;
    if (!def->tile_height) def->tile_height = DEFAULT_TILE_SIDE;
    if (!def->allocate) def->allocate = pm__libc_allocate;
    return check_world_def(world);
}

static bool start_map(pm_world *world) {
    const pm_world_def *def = &world->def;
    tile_map *map = &world->map;
    *map =
        (tile_map){.tiles = {def->width, def->height}, .side = {def->tile_width, def->tile_height}};
    EACH_FLAT_AXIS(a) {
        map->reciprocal[a] = ((UINT64_C(1) << RECIPROCAL_SHIFT) - 1) / (uint64_t)map->side[a] + 1;
        map->bounds.hi[a] = map->tiles[a] * map->side[a];
    }
    pm__start_index(world);
    map->strips = (def->width + WINDOW_SIDE - 1) / WINDOW_SIDE;
    map->turfs = pm__allocate(world, map_bytes(world));
    if (!map->turfs) return false;
    for (size_t plane = 0; plane < PLANES; plane++) {
        map->planes[plane] =
            (uint8_t *)map->turfs + turf_bytes(world) + plane * plane_size(map, def->levels);
    }
    return true;
}

static void free_parts(pm_world *world) {
    pm__free_routes(world);
    pm__free_pool(world, &world->extras);
    pm__free(world, world->map.turfs, map_bytes(world));
    pm__free_aligned(world, &world->mobs.memory);
    pm__free_index(world);
    pm__free_contacts(world);
    pm__free_moves(world);
    pm__free_areas(world);
    pm__free_sleep(world);
    pm__free_alarms(world);
    pm__free_motions(world);
    pm__free_list(world, &world->shots, sizeof(shot));
    pm__free_list(world, &world->strikes, sizeof(uint64_t));
    pm__free_kinds(world);
}

pm_world *pm_world_create(const pm_world_def *def, pm_error *error) {
    /* It is built on the stack, so that every failure has somewhere to leave its reason. */
    pm_world draft = {0};
    pm_world *world = NULL;
    if (read_world_def(&draft, def)) {
        if (start_map(&draft) && pm__start_kinds(&draft) && pm__start_moves(&draft))
            world = pm__allocate(&draft, sizeof draft);
        if (world) {
            *world = draft;
        } else {
            free_parts(&draft);
        }
    }
    if (error) *error = draft.error;
    return world;
}

pm_status pm_world_destroy(pm_world *world) {
    if (!world) return PM_OK;
    if (!pm__check_outside_hooks(world, "pm_world_destroy")) return failure(world);
    free_parts(world);
    pm__free(world, world, sizeof *world);
    return PM_OK;
}

void *pm_world_user(const pm_world *world) {
    return world ? world->def.user : NULL;
}

const pm_world_def *pm_get_world_def(const pm_world *world) {
    return world ? &world->def : NULL;
}

pm_stats pm_get_stats(const pm_world *world) {
    if (!world) return (pm_stats){0};
    const uint32_t mobs = world->mobs.count, awake = world->mobs.awake_count,
                   asleep = world->sleep.count;
    return (pm_stats){world->tick,           mobs,  world->last_turns, world->bytes, awake,
                      mobs - awake - asleep, asleep};
}
