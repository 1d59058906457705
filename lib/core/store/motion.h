/* How far each mob has moved lately, for drawing between ticks. Kept only if the game asks. */
#ifndef PM_CORE_MOTION_H
#define PM_CORE_MOTION_H

#include "state.h"

/* Adds to what the mob has moved since the last tick ended. */
PM_PRIVATE void pm__add_motion(pm_world *world, uint32_t slot, const int32_t pixels[AXES]);

/* After a spawn or a teleport. */
PM_PRIVATE void pm__clear_motion(pm_world *world, uint32_t slot);

/* Makes space for that many slots; false when out of memory. */
PM_PRIVATE bool pm__reserve_motions(pm_world *world, uint32_t slots);
PM_PRIVATE void pm__free_motions(pm_world *world);

PM_HOT void note_motion(pm_world *world, uint32_t slot, const int32_t pixels[AXES]) {
    if (!PM_RARELY(world->interpolates)) return;
    /* A copy, so that the caller's pixels can stay in registers. */
    int32_t copy[AXES];
    EACH_AXIS(a) copy[a] = pixels[a];
    pm__add_motion(world, slot, copy);
}

#endif
