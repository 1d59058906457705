/* The stages of a turn that change the x and y velocity. */
#ifndef PM_LIB_STEERING_H
#define PM_LIB_STEERING_H

#include "state.h"

enum { STEER_SHIFT = 14, FIXED_STEER = 1 << STEER_SHIFT };

void pm__slow_down(pm_world *world, uint32_t slot);

/* For a mob that is steered. */
void pm__accelerate(pm_world *world, uint32_t slot);

#endif
