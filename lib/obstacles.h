/* What can block a mob: the edge, turfs and dense mobs, all as boxes. */
#ifndef PM_LIB_OBSTACLES_H
#define PM_LIB_OBSTACLES_H

#include "things.h"

typedef struct {
    extent box;
    thing what;
    /* The edge, or a turf's part below height 0: can_bump is not asked, and it stops a step down
     * even from inside. A turf that reaches above 0 is a second obstacle that is not firm. */
    bool firm;
    int64_t step; /* the sweep's note of when it next blocks */
} obstacle;

/* False ends the search. */
typedef bool obstacle_visitor(void *context, const obstacle *found);
typedef bool thing_visitor(void *context, thing what);
typedef bool slot_visitor(void *context, uint32_t slot);

/* Visits all that overlaps `region` and that the mob does not pass through by group or as its
 * owner: the edge, turfs by row and column, then mobs in no order. False if a visit ended it. */
bool pm__each_obstacle(const pm_world *world, uint32_t slot, const extent *region,
                       obstacle_visitor *visit, void *context);

/* Does the mob's can_bump hook, if it has one, let this block a step from `at`? */
bool pm__confirm_block(const pm_world *world, uint32_t slot, const obstacle *found, pm_dir dir,
                       const int32_t at[AXES]);

/* Visits what would block one step from where the mob is. With no visitor
 * it stops at the first. False if it ended early. */
bool pm__each_blocker(const pm_world *world, uint32_t slot, int axis, int32_t sign,
                      thing_visitor *visit, void *context);

PM_HOT bool step_blocked(const pm_world *world, uint32_t slot, int axis, int32_t sign) {
    return !pm__each_blocker(world, slot, axis, sign, NULL, NULL);
}

#endif
