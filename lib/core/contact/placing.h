/* Making a change to a mob's box, density or type take effect. */
#ifndef PM_CORE_PLACING_H
#define PM_CORE_PLACING_H

#include "contacts.h"
#include "standing.h"

/* Moves the box and keeps the index true, but reviews nothing. */
PM_PRIVATE void pm__put_box(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level);

/* The same for the place, size, type and traits of `shape`, whose grid has space. */
PM_PRIVATE void pm__reshape(pm_world *world, uint32_t slot, const mob_body *shape);

/* Adds to world->affected whom it concerns that the mob differs from `before`, which is null for a
 * new one. `moved`: what it touches itself may differ too. False when out of memory. */
PM_PRIVATE bool pm__note_change(pm_world *world, uint32_t slot, const mob_body *before, bool moved);

/* Reviews such a change and queues the news. Out of memory it makes the mob `before` again. */
PM_PRIVATE bool pm__review_or_undo(pm_world *world, uint32_t slot, const mob_body *before,
                                   bool moved, change *news);

/* Moves the box and queues the news. Out of memory it changes nothing and returns false. */
PM_PRIVATE bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                             change *news);

#endif
