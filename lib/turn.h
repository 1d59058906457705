/* One mob's turn, and its stages. */
#ifndef PM_LIB_TURN_H
#define PM_LIB_TURN_H

#include "state.h"

/* For a mob that is not coasting. Afterwards it may be idle or coasting. */
void pm__take_turn(pm_world *world, uint32_t slot);

/* What follows a turn's movement: flags, and whether the mob coasts, rests or sleeps. */
void pm__end_turn(pm_world *world, uint32_t slot);

#endif
