/* The last section of a save: the tick and the mobs. A snapshot holds it too. */
#ifndef PM_CORE_SAVE_MOBS_H
#define PM_CORE_SAVE_MOBS_H

#include "../store/state.h"

PM_PRIVATE uint64_t pm__measure_mobs(const pm_world *world);

/* Into as many bytes as were measured. */
PM_PRIVATE void pm__store_mobs(const pm_world *world, uint8_t *bytes);

#endif
