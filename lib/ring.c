#include "ring.h"

#ifndef NO_FLAGS

#include "height.h"
#include "index.h"
#include "wall_hit.h"

typedef struct {
    ints box;
    const pm_world *world;
    const mob_body *body;
    uint32_t slot;
    uint32_t sides[4]; /* east, south, west and north */
    bool floor_alone;
} ring_search;

/* Adds what a definition shows on the side of the box that `solid` touches, if any. */
#define FEEL(search, solid, def)                                                                   \
    feel(search, solid,                                                                            \
         ints_of((int32_t)FLAGS_SHOWN(def, PM_EAST), (int32_t)FLAGS_SHOWN(def, PM_SOUTH),          \
                 (int32_t)FLAGS_SHOWN(def, PM_WEST), (int32_t)FLAGS_SHOWN(def, PM_NORTH)))

PM_HOT void feel(ring_search *search, ints solid, ints shown) {
    const ints gaps = gaps_between(search->box, solid), apart = is_negative(gaps);
    const ints beside = axes_swapped(masked(apart, halves_swapped(apart)));
    const ints felt = masked(shown, masked(is_same(gaps, all_ints(0)), beside));
    EACH_OF(i, 4) search->sides[i] |= (uint32_t)LANE(felt, i);
}

PM_HOT bool feel_turfs(ring_search *search, const rect *ring) {
    const pm_world *world = search->world;
    const tile_map *map = &world->map;
    const rect tiles = tiles_under(map, ring);
    if (!fits_window(&tiles)) return false;
    for (uint64_t marks = marks_in(map, PLANE_WALLS, search->body->level, &tiles); marks;
         marks &= marks - 1) {
        const pm_tile at = marked_tile(marks, &tiles, search->body->level);
        const turf_kind *kind =
            turf_kind_of(world, map->turfs[tile_number(map, at.x, at.y, at.level)]);
        const rect tile = pixels_of_tile(map, at.x, at.y);
        const ints solid = ints_of(tile.lo[X], tile.lo[Y], tile.hi[X], tile.hi[Y]);
        if (kind->shaped) return false;
        search->floor_alone &= !sides_overlap(search->box, solid);
        if (is_plain_wall(world, search->body, kind)) FEEL(search, solid, kind->def);
    }
    return true;
}

PM_HOT bool is_dense_kind(void *context, const mob_body *body) {
    (void)context;
    return body->bits & MOB_DENSE;
}

PM_HOT bool feel_mob(void *context, uint32_t slot) {
    ring_search *search = context;
    const pm_world *world = search->world;
    const mob_body *body = search->body, *other = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, other->type);
    if (slot == search->slot) return true;
    if (HAS_HEIGHT && kind->ramp.rise) return false;
    if (!heights_overlap(body, other)) {
        search->floor_alone &= top_of(other) != z_of(body->pos);
    } else if (!(kind->def.groups & def_of(world, body)->ignores) &&
               !spares(world, search->slot, slot)) {
        FEEL(search, sides_after(other, coasted_turns(world, slot, other)), &kind->def);
    }
    return true;
}

bool pm__feel_ring(const pm_world *world, uint32_t slot, pm_flags *flags) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    ring_search search = {sides_of(body),
                          world,
                          body,
                          slot,
                          {0},
                          !z_of(body->pos) && !world->has_unusual_floors && !world->index.floors};
    const ints grown = plus(search.box, ints_of(-1, -1, 1, 1));
    const rect ring = to_rect(grown);
    if (kind->def.can_bump || kind->step_height || kind->ramp.rise || z_of(body->pos) < 0 ||
        !sides_hold(load_rect(&world->map.bounds), grown) || !feel_turfs(&search, &ring) ||
        !search_index(
            world, body->level, &ring,
            (index_search){
                .wants = is_dense_kind, .visit = feel_mob, .except = body, .only_dense = true},
            &search)) {
        return false;
    }
    *flags = (pm_flags){.on_ground = search.floor_alone ? PM_TOUCHING : 0,
                        .on_right = search.sides[0],
                        .on_bottom = search.sides[1],
                        .on_left = search.sides[2],
                        .on_top = search.sides[3]};
    return true;
}

#endif
