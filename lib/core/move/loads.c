/* Fast path: loads that are far from all that could be told of them need no review. A review would
 * find no contact, and only wake them and make their flags due. */
#include "loads.h"

#include "../contact/standing.h"
#include "../space/nearby.h"
#include "../store/memory.h"
#include "../store/motion.h"

PM_HOT bool is_bare_floor(const tile_map *map, int32_t level, int4 area) {
    tile_window window;
    return find_window(map, area, &window) && !(marks_in(map, PLANE_WALLS, level, window) |
                                                marks_in(map, PLANE_ODD_FLOORS, level, window));
}

static bool may_any_touch_turf(const pm_world *world) {
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const uint32_t slot = slot_of_load(keys_of(&world->loads)[i]);
        const mob_body *body = body_in(world, slot);
        if (record_in(world, slot)->contacts ||
            !is_bare_floor(&world->map, body->level, sides_of(body)))
            return true;
    }
    return false;
}

static bool is_shot_or_floor(void *world, const mob_body *body) {
    return (body->bits & MOB_SHOT) || is_floor(world, body);
}

bool pm__loads_have_bystanders(pm_world *world, int4 pixels) {
    if (!world->loads.count) return false;
    const uint64_t *load = keys_of(&world->loads), *end = load + world->loads.count;
    const mob_body *body = body_in(world, slot_of_load(*load));
    int4 all = sides_of(body);
    uint32_t bits = 0;
    for (; load < end; load++) {
        body = body_in(world, slot_of_load(*load));
        all = sides_round(all, sides_of(body));
        bits |= body->bits;
    }
    const rect ways =
        to_rect(plus(all, swept_sides(all_lanes(0), all_lanes(0), minus(all_lanes(0), pixels))));
    const rect area = rect_within(ways, &world->map.bounds);
    uint64_t grids = world->index.shots ? grids_with_shots(world) : 0;
    if (world->has_contacts) {
        if ((bits & MOB_WATCHED) || (HAS_HEIGHT && world->has_sunk) ||
            (!is_bare_floor(&world->map, body->level, load_rect(&area)) &&
             may_any_touch_turf(world)))
            return true;
        if (world->index.floors) grids |= ~grids_in(LAYER_DENSE);
    }
    return grids && !pm__search_index(world, body->level, &area,
                                      (index_search){is_shot_or_floor, end_at_any, grids}, world);
}

PM_HOT int4 pixel_of_load(uint64_t load, int4 pixels) {
    return load & LOAD_IN_Y ? one_pixel(Y, sign32(LANE(pixels, Y)))
                            : one_pixel(X, sign32(LANE(pixels, X)));
}

void pm__settle_loads(pm_world *world, int4 pixels) {
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const uint32_t slot = slot_of_load(keys_of(&world->loads)[i]);
        const int4 pixel = pixel_of_load(keys_of(&world->loads)[i], pixels);
        mob_body *body = body_in(world, slot);
        note_motion(world, slot, (int32_t[AXES]){LANE(pixel, X), LANE(pixel, Y)});
        body->bits = pushed_bits(body->bits, MOB_FLAGS_DUE);
        if (body->bits & MOB_STANDS) wake(world, slot);
        disturb(world, slot);
    }
}

void pm__take_back_loads(pm_world *world, int4 pixels, uint32_t left) {
    while (world->loads.count > left) {
        const uint64_t load = keys_of(&world->loads)[--world->loads.count];
        body_in(world, slot_of_load(load))->bits ^= (uint32_t)(load >> 32);
        shift_load(world, slot_of_load(load), minus(all_lanes(0), pixel_of_load(load, pixels)));
    }
}
