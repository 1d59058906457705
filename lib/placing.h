/* Making a change to a mob's box or density take effect. */
#ifndef PM_LIB_PLACING_H
#define PM_LIB_PLACING_H

#include "contacts.h"
#include "height.h"
#include "room.h"

/* Reviews who is affected now that the mob differs from `before`, which is null for a new one.
 * `own_ground`: what it stands on itself may differ too. False when out of memory. */
bool pm__review_mob(pm_world *world, uint32_t slot, const mob_body *before, bool own_ground,
                    change *news);

/* Moves the box of a mob that is not coasting, and queues the news. Out of memory it changes
 * nothing and returns false. */
bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                  change *news);

#endif
