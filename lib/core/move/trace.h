/* Saying why a step was blocked. */
#ifndef PM_CORE_TRACE_H
#define PM_CORE_TRACE_H

#include "sweep.h"

/* Tells a traced mob's hook of the blockers listed from `first` on. */
PM_PRIVATE void pm__tell_trace(pm_world *world, uint32_t slot, const move_plan *plan,
                               uint32_t first);

#endif
