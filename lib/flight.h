/* Fast path: a mob that does not care what it stands on needs only its line to be free, not its
 * whole room. Such a flier shares its room with walls, still mobs and other fliers, and coasts
 * until the first turn in which it may meet one of them:
 *
 *     +-----------------+
 *     |[A]-.    +-##----|---+     A passes the walls and B at no cost,
 *     |     `-. | ##  [B]   |     although their rooms overlap
 *     | ##     `|-.   / |   |
 *     +---------|----/--+   |
 *
 * It equals the plain rule because a turn that meets nothing only adds the velocity, and every
 * meeting is timed (meeting.h). Whoever takes a room times itself against all that are in it, and
 * the fliers there against itself. Of two fliers, the one that is due first will do that again, so
 * only its coast is cut. A mob that appears or moves in a flier's room has it timed anew, and so
 * does one that was a flier and has not gone on as foretold. A clear room overlaps no flier's. */
#ifndef PM_LIB_FLIGHT_H
#define PM_LIB_FLIGHT_H

#include "coast.h"
#include "kinds.h"

/* What a flier's coast ends at, if its next stride is in its room: a wall, the mob in its hint, or
 * several mobs. */
enum { MEETS_WALL = MOB_WALLED, MEETS_MOB = MOB_FENCED, MEETS_MANY = MOB_HEMMED };
enum { MEETINGS = MEETS_WALL | MEETS_MOB | MEETS_MANY };

PM_HOT bool is_flying(const mob_body *body) {
    return (body->bits & (MOB_FLOWN | MOB_COASTING)) == (MOB_FLOWN | MOB_COASTING);
}

PM_HOT bool may_fly(const pm_world *world, const mob_body *body) {
    const mob_kind *kind = mob_kind_of(world, body->type);
    return !(body->bits & MOB_STANDS) && !kind->social && !kind->zoned && z_of(body->pos) >= 0;
}

enum { NO_FLIGHT = -1 };

/* Takes a room along the line of a mob that may_fly and has just had a real turn, and returns the
 * turns that it can coast for. It gives up if the very next may meet a wall. */
int32_t pm__plan_flight(pm_world *world, uint32_t slot);

/* Cuts a flier's coast short if it may meet the mob `other`, which stays where it is. */
void pm__time_flier(pm_world *world, uint32_t slot, uint32_t other);

#endif
