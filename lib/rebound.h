/* Fast path: a flier's stride that has one thing in its way, a mob or a block of walls.
 *
 * It equals the sweep because it orders the steps as line.h does, for one obstacle. The flight's
 * plan has ruled out all others, and an axis that is stopped outside a rectangle keeps the other
 * axis out of it too. Whatever else is in the stride's reach is left to a real turn. */
#ifndef PM_LIB_REBOUND_H
#define PM_LIB_REBOUND_H

#include "flight.h"
#include "height.h"
#include "room.h"
#include "wall_hit.h"

/* Walls and a mob together make it intricate. */
typedef enum { WAY_IS_FREE, WAY_HAS_WALLS, WAY_HAS_MOB, WAY_IS_INTRICATE } way_ahead;

/* Would each of these marked tiles block the mob as a whole? */
static inline bool are_plain_walls(const pm_world *world, const mob_body *body, rect tiles) {
    const tile_map *map = &world->map;
    for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y++) {
        for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x++) {
            const turf_kind *kind =
                turf_kind_of(world, map->turfs[tile_number(map, x, y, body->level)]);
            if (!is_plain_wall(world, body, kind)) return false;
        }
    }
    return true;
}

PM_HOT way_ahead find_walls(const pm_world *world, const mob_body *body, ints reach, ints *solid) {
    const rect area = to_rect(reach), tiles = tiles_under(&world->map, &area);
    const uint64_t marks = marks_in(&world->map, PLANE_WALLS, body->level, &tiles);
    if (!marks) return WAY_IS_FREE;
    const int32_t first = (int32_t)lowest_bit(marks), last = (int32_t)highest_bit(marks);
    const int32_t left = first & 7, right = (last & 7) + 1, top = first >> 3,
                  bottom = (last >> 3) + 1;
    const rect walls = {{tiles.lo[X] + left, tiles.lo[Y] + top},
                        {tiles.lo[X] + right, tiles.lo[Y] + bottom}};
    const rect block = pixels_of(&world->map, &walls);
    *solid = ints_of(block.lo[X], block.lo[Y], block.hi[X], block.hi[Y]);
    const bool plain = left < right &&
                       marks == (window_columns(left, right) & window_rows(top, bottom)) &&
                       (marks_are_walls(world, body) || are_plain_walls(world, body, walls));
    return plain ? WAY_HAS_WALLS : WAY_IS_INTRICATE;
}

/* The same for the mob in its hint, as that will be when this one's turn in this tick comes. */
PM_HOT way_ahead find_mob(const pm_world *world, uint32_t slot, ints reach, ints *solid) {
    const uint32_t hint = record_in(world, slot)->hint;
    const mob_body *body = body_in(world, slot), *other = body_in(world, hint);
    const uint32_t cursor = slot;
    const ints area = sides_after(other, turns_until(world, hint, other, cursor));
    if (!sides_overlap(area, reach) || !(other->bits & MOB_ALIVE) || other->level != body->level)
        return WAY_IS_FREE;
    *solid = area;
    return heights_overlap(body, other) && !(other->bits & MOB_SHOT) &&
                   is_plain_blocker(world, slot, hint)
               ? WAY_HAS_MOB
               : WAY_IS_INTRICATE;
}

/* For a box that starts outside `solid`, with it in reach. Cuts `pixels` short if it is hit, and
 * returns all ones for the axis that is blocked. */
PM_HOT ints run_into(ints box, ints solid, ints *pixels) {
    const ints back = is_negative(*pixels);
    const ints gaps = gaps_between(box, solid);
    /* The free steps before each axis is in range, and minus the steps until it is out of it. */
    const ints steps = chosen(back, halves_swapped(gaps), gaps);
    const floats halves =
        f_plus(f_times(to_floats(steps), floats_of(2, 2, -2, -2)), floats_of(1, 1, -1, -1));
    /* When those steps come, with x first on a tie. Those within the stride are exact. */
    const floats times = f_plus(f_times(halves, f_size(to_floats(axes_swapped(*pixels)))),
                                floats_of(0, 0.5F, 0, 0.5F));
    const floats others = f_axes_swapped(times);
    const ints stopped =
        low_twice(masked(f_is_less(others, times), f_is_less(times, f_halves_swapped(others))));
    *pixels = chosen(stopped, negated(low_twice(steps), back), *pixels);
    return stopped;
}

#endif
