/* Fast path: one search lists all that could block a mob in an area, and its move, its nudge, its
 * flags and its ground are all answered from that list. Mostly the list is empty.
 *
 * Each obstacle is kept as its shadow: the offsets from the mob's corner at which the two overlap.
 *
 *      . . . . . .
 *      . o . # # #     o  where the mob is
 *      . . . # # #     #  the shadow of one obstacle
 *
 * It equals asking obstacles.h about each step, because the list is refused wherever something is
 * more than a plain box: at the map's edge, below height 0, or near anything that is shaped. */
#ifndef PM_CORE_NEARBY_H
#define PM_CORE_NEARBY_H

#include "../store/atoms.h"
#include "../store/kinds.h"
#include "../store/tile_bits.h"

/* How far the area may reach past the mob's box. Offsets have to fit a byte. */
enum { NEARBY_REACH = 48 };

PM_HOT bool has_gathered(const pm_world *world, uint32_t slot, int4 area) {
    return world->nearby.slot == slot && sides_hold(load_rect(&world->nearby.area), area);
}

/* Fills world->nearby for the mob, unless it holds the area already. The area holds the mob's box.
 * False if it is not all plain, or too crowded. can_bump is not asked. */
PM_PRIVATE_HOT bool pm__gather(pm_world *world, uint32_t slot, int4 area);

/* The same, for a caller that is not hot. */
PM_PRIVATE PM_APART bool pm__gather_apart(pm_world *world, uint32_t slot, int4 area);

/* After mobs on the list have moved, and none has come into its area. */
PM_PRIVATE void pm__recast_shadows(pm_world *world);

/* Might the mob pass through a dense one that it does not ignore? */
PM_HOT bool may_spare(const pm_world *world, uint32_t slot) {
    return (body_in(world, slot)->bits & MOB_SHOT) ||
           (world->has_owners && record_in(world, slot)->owner.slot);
}

/* Does the list alone say what blocks the mob's steps? */
PM_HOT bool is_plain_box(const pm_world *world, const mob_body *body) {
    if (!PM_RARELY(body->bits & (MOB_INTRICATE | MOB_ASKS))) return true;
    const mob_kind *kind = mob_kind_of(world, body->type);
    return !kind->def.can_bump && !kind->step_height && !kind->unboxed;
}

/* Does every tile in PLANE_WALLS block the mob as a whole? */
PM_HOT bool marks_are_walls(const pm_world *world, const mob_body *body) {
    return !z_of(body->pos) && !def_of(world, body)->ignores && !world->has_shaped_turfs;
}

/* What an obstacle's sides lose to become its shadow. */
PM_HOT int4 shadow_offset(const mob_body *body) {
    return minus(halves_swapped(sides_of(body)), INT4(1, 1, 0, 0));
}

PM_HOT int4 shadow_of_first_tile(const tile_map *map, const mob_body *body) {
    return minus(both_pairs(all_lanes(0), load_pair(map->side)), shadow_offset(body));
}

PM_HOT int4 shadow_of_tile(const tile_map *map, int4 first_shadow, pm_tile tile) {
    const int4 corner = INT4(tile.x * map->side[X], tile.y * map->side[Y], 0, 0);
    return plus(first_shadow, both_pairs(corner, corner));
}

PM_HOT bool holds_start(int4 shadow) {
    return signs_of(minus(shadow, all_lanes(1))) == 3;
}

PM_HOT int4 one_pixel(int axis, int32_t sign) {
    return axis == X ? INT4(sign, 0, 0, 0) : INT4(0, sign, 0, 0);
}

/* Does the list alone say what blocks a flat move of the mob from the corner `pos`? */
PM_HOT bool lists_way(const pm_world *world, uint32_t slot, const int32_t pos[2], int4 pixels) {
    const mob_body *body = body_in(world, slot);
    return has_gathered(world, slot, swept_sides(load_pair(pos), load_pair(body->size), pixels)) &&
           is_plain_box(world, body);
}

/* A bit for each of the obstacles. */
typedef uint32_t nearby_set;

/* For a list that is not empty: those that the mob would overlap along one axis, were its corner
 * that far from the list's origin. */
PM_HOT nearby_set shadows_at(const nearby_list *near, int axis, int32_t offset) {
    return ranges_holding(near->lo[axis], near->hi[axis], offset);
}

/* Might the mob meet any in a part of the list's area? */
PM_HOT bool any_nearby(const nearby_list *near, const mob_body *body, int4 area) {
    const int4 origin = load_pair(near->origin);
    const int4 ends =
        halves_swapped(minus(area, both_pairs(origin, plus(origin, load_pair(body->size)))));
    bool any = false;
    for (uint32_t i = 0; i < near->count; i++)
        any |= holds_start(minus(load_rect(&near->shadows[i]), ends));
    return any;
}

/* Those that block a step from the corner `pos`. */
PM_HOT nearby_set nearby_blockers(const nearby_list *near, const int32_t pos[2], int axis,
                                  int32_t sign) {
    const int32_t along = pos[axis] - near->origin[axis];
    return shadows_at(near, axis, along + sign) & ~shadows_at(near, axis, along) &
           shadows_at(near, !axis, pos[!axis] - near->origin[!axis]);
}

/* As pm__recast_shadows, for some that have gone one pixel. */
PM_HOT void shift_shadows(nearby_list *near, nearby_set moved, int axis, int32_t sign) {
    for (; moved; moved &= moved - 1) {
        const uint32_t i = lowest_bit(moved);
        near->lo[axis][i] = (int8_t)max32(near->shadows[i].lo[axis] += sign, INT8_MIN);
        near->hi[axis][i] = (int8_t)min32(near->shadows[i].hi[axis] += sign, INT8_MAX);
    }
}

PM_HOT atom_id nearby_atom(const pm_world *world, uint32_t index) {
    const uint32_t place = world->nearby.places[index];
    return index < world->nearby.walls ? turf_atom(world, place) : mob_atom(world, place);
}

#endif
