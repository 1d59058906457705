/* Steers a mob along a straight line, so that it lands on the exact pixel at its end. */
#ifndef PM_CORE_ROUTE_DRIVE_H
#define PM_CORE_ROUTE_DRIVE_H

#include "path_state.h"

/* Steers for one turn. The mob is not at the waypoint's x and y. */
PM_PRIVATE void pm__drive_to(pm_world *world, uint32_t slot, const waypoint *to, headway *progress);

/* Keeps the mob where it is for this turn, if its conveyor lets it. */
PM_PRIVATE void pm__hold_still(pm_world *world, uint32_t slot, headway *progress);

#endif
