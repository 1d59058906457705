/* Turning a shot towards its target. */
#ifndef PM_CORE_HOMING_H
#define PM_CORE_HOMING_H

#include "../store/shots.h"

/* For a shot that homes. It flies straight if its target is dead or on another level. */
PM_PRIVATE void pm__home(const pm_world *world, uint32_t slot);

#endif
