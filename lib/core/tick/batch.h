/* The turns of mobs that only add their velocity: eight at a time, where the machine has AVX2. */
#ifndef PM_CORE_BATCH_H
#define PM_CORE_BATCH_H

#include "turn.h"

/* For an awake mob without MOB_NEEDS_STAGES. Takes its turn, and those after it for as long as that
 * pays. Returns the first slot that is still to be looked at. */
PM_PRIVATE PM_APART uint32_t pm__take_plain_turns(pm_world *world, uint32_t slot);

#endif
