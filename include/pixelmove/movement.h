/* The heart of the library: pixel_move, set_pos and set_flags. docs/movement.md has the rules. */
#ifndef PIXELMOVE_MOVEMENT_H
#define PIXELMOVE_MOVEMENT_H

#include "values.h"

PM_BEGIN_DECLS

typedef struct {
    pm_status status;
    bool moved;     /* by at least one pixel */
    pm_dir blocked; /* the directions of the blocked steps */
} pm_move_result;

/* Moves the mob along a straight line, a pixel at a time, jumping over nothing. Fractions are
 * carried to the next move. A blocked axis stops while the others go on; then the velocity
 * responds as the type says, and the stepping and bump hooks run. */
pm_move_result pm_pixel_move(pm_world *world, pm_mob mob, pm_vec move);

/* Places the mob with no collision test. It clears the carried fractions and keeps the velocity. */
pm_status pm_set_pos(pm_world *world, pm_mob mob, pm_pos pos);

/* All that says where a mob is and where it is going, for a game with saves of its own. */
typedef struct {
    pm_pos pos;
    pm_vec vel;
    pm_vec carry; /* the fractions of a pixel that wait for the next move: -0.5 to 0.5 */
} pm_placement;

/* The floats are exact, so setting what was got changes nothing. Setting is pm_set_pos with a
 * velocity and a carry, which are in place before its hooks run. */
pm_placement pm_get_placement(const pm_world *world, pm_mob mob);
pm_status pm_set_placement(pm_world *world, pm_mob mob, pm_placement placement);

/* Would a one-pixel step that way be blocked? Given several directions: would any of them? What
 * the mob would climb does not block it; what it would push does. */
bool pm_blocked(const pm_world *world, pm_mob mob, pm_dir dir);

#ifndef NO_FLAGS
enum { PM_TOUCHING = 1 };               /* set by anything at all on that side */
#define PM_FLAG(n) (UINT32_C(2) << (n)) /* the game's own; n: 0..30 */

/* The flags of all that a mob stands on, and touches to the west, east, north and south. */
typedef struct {
    uint32_t on_ground, on_left, on_right, on_top, on_bottom;
} pm_flags;

/* Works the flags out now, stores and returns them. The tick does so for mobs that track
 * contacts. */
pm_flags pm_set_flags(pm_world *world, pm_mob mob);

/* The stored flags. A resting mob's side flags do not follow its neighbours. */
pm_flags pm_get_flags(const pm_world *world, pm_mob mob);
#endif

PM_END_DECLS

#endif
