/* Making a change to a mob's box, density or type take effect. The mob must not be coasting. */
#ifndef PM_LIB_PLACING_H
#define PM_LIB_PLACING_H

#include "contacts.h"
#include "room.h"
#include "standing.h"

/* Moves the box and keeps the index true, but reviews nothing. Returns whether it kept its room. */
PM_HOT bool put_box(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level) {
    mob_body *body = body_in(world, slot);
    const extent box = extent_at(pos, body->size);
    const rect area = footprint(&box);
    const bool keeps_room = (body->bits & MOB_CLEAR) && level == body->level &&
                            z_of(pos) == z_of(body->pos) && rect_holds(&body->room, &area);
    EACH_AXIS(a) body->pos[a] = pos[a];
    body->level = level;
    if (!keeps_room) pm__occupy(world, slot, ALREADY_FILED);
    return keeps_room;
}

/* The same for the place, size, type and traits of `shape`. */
void pm__reshape(pm_world *world, uint32_t slot, const mob_body *shape, int32_t grid_number);

/* Adds to world->affected whom it concerns that the mob differs from `before`, which is null for a
 * new one. `moved`: what it touches itself may differ too. False when out of memory. */
bool pm__note_change(pm_world *world, uint32_t slot, const mob_body *before, bool moved);

/* Reviews such a change and queues the news. Out of memory it makes the mob `before` again. */
bool pm__review_or_undo(pm_world *world, uint32_t slot, const mob_body *before, bool moved,
                        change *news);

/* Moves the box and queues the news. Out of memory it changes nothing and returns false. */
bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                  change *news);

#endif
