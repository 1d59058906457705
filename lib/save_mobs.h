/* The last section of a save: the tick and the mobs. A snapshot holds it too. */
#ifndef PM_LIB_SAVE_MOBS_H
#define PM_LIB_SAVE_MOBS_H

#include "state.h"

uint64_t pm__measure_mobs(const pm_world *world);

/* Into as many bytes as were measured. */
void pm__store_mobs(const pm_world *world, uint8_t *bytes);

#endif
