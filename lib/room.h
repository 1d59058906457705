/* Fast path: a mob claims a room, a rectangle round its box and ahead of it, and moves inside it
 * with no search.
 *
 *     #########
 *     +-------------+------+      A's room ends at the wall above, and at a fence
 *     | [A] ->      | <-[B]|      that shares out the gap between A and B
 *     +-------------+------+
 *
 * It equals the plain rule because a room is MOB_CLEAR only while it overlaps no turf that could
 * block its mob, and no room of a mob that could block it or stand on it. Every box lies in its
 * room, so every change that could break this passes through this file, and revokes the claim.
 * A room holds for one height: any change of z gives it up. */
#ifndef PM_LIB_ROOM_H
#define PM_LIB_ROOM_H

#include "coast.h"

/* Does the mob's room hold its box after a flat move by `pixels`? */
PM_HOT bool stays_in_room(const mob_body *body, const int32_t pixels[AXES]) {
    const extent after = shifted(extent_at(body->pos, body->size), pixels);
    const rect area = footprint(&after);
    return rect_holds(&body->room, &area);
}

/* Tries for a clear room that holds a flat move by `pixels`, and more moves like `move` after it.
 * On failure the old room stands. */
bool pm__claim_room(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                    const fixed move[AXES]);

/* Makes the mob's box its room, and revokes the claims that it now disturbs. For a mob that is not
 * in the index, `grid_number` says where it goes; otherwise it is ALREADY_FILED. */
enum { ALREADY_FILED = -1 };
void pm__occupy(pm_world *world, uint32_t slot, int32_t grid_number);

/* Revokes every claim that overlaps the area. */
void pm__revoke_rooms(pm_world *world, int32_t level, const rect *area);

#endif
