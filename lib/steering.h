/* The stages of a turn that change the x and y velocity. */
#ifndef PM_LIB_STEERING_H
#define PM_LIB_STEERING_H

#include "state.h"

enum { STEER_SHIFT = 14, FIXED_STEER = 1 << STEER_SHIFT };

enum { SPEED_TOLERANCE = 2 }; /* what rounding can add to a length */

PM_HOT bool faster_than(const fixed vel[2], fixed speed) {
    return squared_length(vel[X], vel[Y]) > squared_length(speed + SPEED_TOLERANCE, 0);
}

/* What accelerating does to a mob's bits. */
PM_HOT void face_steering(mob_body *body, const pm_mob_def *def, pm_dir heading) {
    body->bits = (body->bits & ~(uint32_t)(MOB_STEERED | MOB_FACING)) | MOB_KEEPS_FACING | heading |
                 (def->corner_nudge ? MOB_DRIVEN : 0);
}

void pm__slow_down(pm_world *world, uint32_t slot);

/* For a mob that is steered. */
void pm__accelerate(pm_world *world, uint32_t slot);

#endif
