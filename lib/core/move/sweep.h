/* Works out where a move ends and what blocks it, without taking its steps one by one. */
#ifndef PM_CORE_SWEEP_H
#define PM_CORE_SWEEP_H

#include "plan.h"

/* Changes no mob, and adds to a `result` that starts as zeros. With `list_blockers`, pushes each
 * blocked step's onto world->bumps. False when out of memory. */
PM_PRIVATE bool pm__sweep(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                          bool list_blockers, move_plan *result);

#endif
