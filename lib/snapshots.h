#ifndef PM_LIB_SNAPSHOTS_H
#define PM_LIB_SNAPSHOTS_H

#include "state.h"

/* Frees those that the game has not. */
void pm__free_snapshots(pm_world *world);

#endif
