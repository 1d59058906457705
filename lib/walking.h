/* One step of a mob that carries, pushes or climbs. A step that fails leaves all as it was. */
#ifndef PM_LIB_WALKING_H
#define PM_LIB_WALKING_H

#include "journal.h"

enum { LONGEST_CHAIN = 64 }; /* of pushed or stacked mobs, since each is a level of recursion */

/* A plain step, with the mob's riders. `depth` counts the mobs that are moving it. */
bool pm__step_with_riders(stepper *steps, uint32_t slot, int axis, int32_t sign, uint32_t carrier,
                          int32_t depth);

/* A step in x or y that follows the ground, and pushes the mobs in `pushes`. */
bool pm__walk_step(stepper *steps, uint32_t slot, int axis, int32_t sign, uint32_t pushes,
                   int32_t depth);

/* A step in x or y of the mover itself, as a round of its own. */
PM_HOT bool walk_a_round(stepper *steps, uint32_t slot, int axis, int32_t sign) {
    steps->round[axis]++;
    return pm__walk_step(steps, slot, axis, sign, 0, 0);
}

/* The same for a step up or down. */
PM_HOT bool rise_a_round(stepper *steps, uint32_t slot, int32_t sign, int32_t depth) {
    steps->round[AXES - 1]++;
    return pm__step_with_riders(steps, slot, AXES - 1, sign, 0, depth);
}

#endif
