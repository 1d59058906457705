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

static bool is_shot_or_floor(void *world, const mob_body *body) {
    return (body->bits & MOB_SHOT) || is_floor(world, body);
}

static bool end_at_any(void *context, uint32_t slot) {
    (void)context, (void)slot;
    return false;
}

bool pm__loads_have_bystanders(const pm_world *world, int4 pixels) {
    const uint64_t *first = keys_of(&world->loads), *end = first + world->loads.count;
    if (first == end) return false;
    if (HAS_HEIGHT && world->has_contacts && world->has_sunk) return true;
    const mob_body *body = body_in(world, slot_of_load(*first));
    const int4 back = swept_sides(all_lanes(0), all_lanes(0), minus(all_lanes(0), pixels));
    int4 all = sides_of(body);
    uint32_t bits = 0;
    for (const uint64_t *load = first; load < end; load++) {
        body = body_in(world, slot_of_load(*load));
        all = sides_round(all, sides_of(body));
        bits |= body->bits;
    }
    const rect swept_area = to_rect(plus(all, back)),
               area = rect_within(swept_area, &world->map.bounds);
    if (bits & MOB_WATCHED) return true;
    if (world->has_contacts && !is_bare_floor(&world->map, body->level, load_rect(&area))) {
        for (const uint64_t *load = first; load < end; load++) {
            const uint32_t slot = slot_of_load(*load);
            if (record_in(world, slot)->contacts ||
                !is_bare_floor(&world->map, body->level, sides_of(body_in(world, slot))))
                return true;
        }
    }
    const uint64_t grids =
        (world->index.shots ? grids_with_shots(world) : 0) |
        (world->has_contacts && world->index.floors ? ~grids_in(LAYER_DENSE) : 0);
    return grids && !pm__search_index(world, body->level, &area,
                                      (index_search){is_shot_or_floor, end_at_any, grids},
                                      (pm_world *)world);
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
        body->bits &MOB_STANDS ? wake(world, slot) : disturb(world, slot);
    }
}

void pm__take_back_loads(pm_world *world, int4 pixels, uint32_t left) {
    while (world->loads.count > left) {
        const uint64_t load = keys_of(&world->loads)[--world->loads.count];
        body_in(world, slot_of_load(load))->bits ^= (uint32_t)(load >> 32);
        shift_load(world, slot_of_load(load), minus(all_lanes(0), pixel_of_load(load, pixels)));
    }
}
