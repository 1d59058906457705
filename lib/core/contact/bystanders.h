/* Whom a move concerns beyond those that block it: sensors and the sensed, shots, riders, floors
 * and areas. With none about, a move has no contacts to review. */
#ifndef PM_CORE_BYSTANDERS_H
#define PM_CORE_BYSTANDERS_H

#include "standing.h"

/* By the counts alone: could a move of the mob, at height 0 or above, concern any? */
PM_HOT bool may_have_bystanders(const pm_world *world, const mob_body *body) {
    return body->bits & world->index.wary_bits;
}

/* Could a flat move that keeps the mob inside the area, which is on the map, concern any? */
PM_PRIVATE bool pm__has_bystanders(const pm_world *world, uint32_t slot, const rect *area);

#endif
