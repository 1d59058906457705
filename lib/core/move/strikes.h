/* A dense mob that runs into a shot is hit by it, in the shot's next turn. */
#ifndef PM_CORE_STRIKES_H
#define PM_CORE_STRIKES_H

#include "../store/state.h"

/* Marks the shots in world->strikes, once the moves that went through them are committed. */
PM_PRIVATE void pm__mark_strikes(pm_world *world);

/* Tells the hit that a shot was marked with. It may run hooks. */
PM_PRIVATE void pm__take_strike(pm_world *world, uint32_t slot);

#endif
