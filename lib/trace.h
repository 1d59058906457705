/* Saying why a step was blocked. */
#ifndef PM_LIB_TRACE_H
#define PM_LIB_TRACE_H

#include "sweep.h"

/* Tells a traced mob's hook of the blockers listed from `first` on. */
void pm__tell_trace(pm_world *world, uint32_t slot, const sweep_result *swept_to, uint32_t first);

#endif
