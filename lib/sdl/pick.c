/* What a point shows: the line of sight is followed down until it is inside something. */
#include "frame.h"

#include <math.h>

enum { MOST_MOBS_ON_A_PIXEL = 32 };

static bool reaches(const solid *shape, pm_pos at, int32_t z) {
    return top_at(shape, at.x + 0.5 - shape->x, at.y + 0.5 - shape->y) >= z;
}

/* Of several, the one in the highest slot. */
static pm_mob mob_at(frame *now, pm_pos at, int32_t z) {
    pm_mob found[MOST_MOBS_ON_A_PIXEL];
    const pm_box column = {at, {.pwidth = 1, .pheight = 1}};
    const size_t count =
        pm_find_mobs(now->world, column, PM_ALL_GROUPS, found, SDL_arraysize(found));
    for (size_t i = SDL_min(count, SDL_arraysize(found)); i-- > 0;) {
        const solid shape =
            pm__sdl_mob_solid(now, found[i], pm_spot_at(pm_get_pos(now->world, found[i])));
        if (z >= shape.z && reaches(&shape, at, z) && !pm_same(found[i], now->scene->player) &&
            !pm__sdl_mob_look(now, found[i]).hidden) {
            return found[i];
        }
    }
    return (pm_mob){0};
}

static pm_sdl_picked look_at(const frame *now, pm_pixel point, int32_t z) {
    const pm_pos at = pm_pick(now->scene->camera, point, z);
    const pm_tile tile = {(int32_t)floor((double)at.x / now->map->tile_width),
                          (int32_t)floor((double)at.y / now->map->tile_height), at.level};
    return (pm_sdl_picked){pm_get_turf(now->world, tile), at, tile};
}

pm_sdl_picked pm_sdl_pick(const pm_sdl_scene *scene, pm_pixel point) {
    if (!scene || !scene->world || !scene->camera) return (pm_sdl_picked){0};
    frame now = pm__sdl_start_frame(scene);
    pm__sdl_survey(&now);
    /* With no heights, the line of sight meets only the floor; mobs are still drawn standing. */
    for (int32_t z = now.highest; z >= now.lowest; z--) {
        const int32_t lift = (int32_t)now.eye.up * (z - HEIGHT_OF(z));
        const pm_pixel lowered = {point.x, clamped((int64_t)point.y + lift, -FAR, FAR)};
        pm_sdl_picked seen = look_at(&now, lowered, HEIGHT_OF(z));
        if (seen.atom.kind != PM_ATOM_TURF) continue;
        const pm_mob mob = mob_at(&now, seen.pos, z);
        if (mob.slot) {
            seen.atom = (pm_atom){PM_ATOM_MOB, .mob = mob, .type = pm_get_type(now.world, mob)};
            return seen;
        }
        const turf ground = pm__sdl_turf_at(&now, seen.tile.x, seen.tile.y);
        const pm_sdl_look *look = pm__sdl_turf_entry(&now, ground.type);
        if (z > 0 && look && look->hidden) continue;
        if (reaches(&ground.shape, seen.pos, z)) return seen;
    }
    return look_at(&now, point, 0);
}
