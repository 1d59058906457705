/* Alarms wait in a heap, so that a tick looks only at the first. */
#ifndef PM_LIB_ALARMS_H
#define PM_LIB_ALARMS_H

#include "state.h"

/* At the start of a tick: calls the hooks of those that are due. */
void pm__ring_alarms(pm_world *world);

/* For a mob that has extras. */
void pm__cancel_alarms(pm_world *world, uint32_t slot);

void pm__free_alarms(pm_world *world);

#endif
