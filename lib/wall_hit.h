/* Fast path: the commonest blocked move, straight into a wall that the mob's room ends at.
 *
 *     +---------+#
 *     |   [ ]-> |#      the box is beside the wall at both ends of its way along y,
 *     +---------+       so it is beside it whenever the step in x comes
 *
 * It equals the sweep because the room is clear, and only one axis leaves it. That axis is blocked
 * at the room's side, whatever the order of the steps, and the other goes all its way. */
#ifndef PM_LIB_WALL_HIT_H
#define PM_LIB_WALL_HIT_H

#include "kinds.h"
#include "planes.h"
#include "shots.h"

/* Is there no more to a hit of this mob's than stopping and responding? */
PM_HOT bool hits_silently(const pm_world *world, const mob_body *body) {
    const pm_mob_def *def = def_of(world, body);
    return !def->bump && !def->can_bump && !world->hears_bumps && !(body->bits & MOB_INTRICATE);
}

/* Does every tile in PLANE_WALLS block the mob as a whole? */
PM_HOT bool marks_are_walls(const pm_world *world, const mob_body *body) {
    return z_of(body->pos) == 0 && !def_of(world, body)->ignores && !world->has_shaped_turfs;
}

PM_HOT bool is_plain_wall(const pm_world *world, const mob_body *body, const turf_kind *kind) {
    return kind->top > z_of(body->pos) && !kind->shaped &&
           !(kind->groups & def_of(world, body)->ignores);
}

/* Does the other mob's box, as a whole, block this mob? */
PM_HOT bool is_plain_blocker(const pm_world *world, uint32_t slot, uint32_t other_slot) {
    const mob_body *body = body_in(world, slot), *other = body_in(world, other_slot);
    return (other->bits & (MOB_DENSE | MOB_INTRICATE)) == MOB_DENSE &&
           other->level == body->level &&
           !(def_of(world, other)->groups & def_of(world, body)->ignores) &&
           !spares(world, slot, other_slot);
}

PM_HOT bool wall_blocks(const pm_world *world, const mob_body *body, int axis, int32_t along,
                        int32_t across) {
    const tile_map *map = &world->map;
    const int32_t x = tile_along(map, X, axis == X ? along : across);
    const int32_t y = tile_along(map, Y, axis == X ? across : along);
    if (marks_are_walls(world, body)) return is_marked(map, PLANE_WALLS, x, y, body->level);
    return is_plain_wall(world, body,
                         turf_kind_of(world, map->turfs[tile_number(map, x, y, body->level)]));
}

/* Does the mob that the room was last cut back to serve as such a wall? */
bool pm__fence_blocks(const pm_world *world, uint32_t slot, int axis, int32_t beyond, int32_t first,
                      int32_t last);

/* For a flat move of a mob with a clear room, that hits_silently and does not halt, and may be
 * eased `nudge` aside. Cuts `pixels` short and returns the blocked direction, or 0 if this is not
 * such a hit. */
PM_HOT pm_dir hit_wall(const pm_world *world, uint32_t slot, int32_t nudge, int32_t pixels[AXES]) {
    const mob_body *body = body_in(world, slot);
    if (!(body->bits & (MOB_WALLED | MOB_FENCED))) return 0;
    int32_t kept[2];
    EACH_FLAT_AXIS(a) {
        kept[a] = clamp32(pixels[a], body->room.lo[a] - body->pos[a],
                          body->room.hi[a] - body->pos[a] - body->size[a]);
    }
    if ((kept[X] != pixels[X]) == (kept[Y] != pixels[Y])) return 0;
    const int axis = kept[Y] != pixels[Y], other = !axis;
    const int32_t beyond = pixels[axis] > 0 ? body->room.hi[axis] : body->room.lo[axis] - 1;
    const int32_t first = body->pos[other] + max32(pixels[other], 0) + nudge;
    const int32_t last = body->pos[other] + min32(pixels[other], 0) + body->size[other] - 1 - nudge;
    if (first > last || (uint32_t)beyond >= (uint32_t)world->map.bounds.hi[axis]) return 0;
    const bool hits =
        ((body->bits & MOB_WALLED) && (wall_blocks(world, body, axis, beyond, first) ||
                                       wall_blocks(world, body, axis, beyond, last))) ||
        ((body->bits & MOB_FENCED) && pm__fence_blocks(world, slot, axis, beyond, first, last));
    if (!hits) return 0;
    const pm_dir blocked = dir_along(axis, pixels[axis]);
    pixels[axis] = kept[axis];
    return blocked;
}

#endif
