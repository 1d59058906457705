/* A check of all that a world stores twice, for tests to run between calls. */
#ifndef PM_CORE_VALIDATE_H
#define PM_CORE_VALIDATE_H

#include "../store/state.h"

/* Null if the index and every stored fact are true, or else what is not. It changes nothing, and
 * takes time by the mobs. It is no part of the API, and no shared library exports it. */
const char *pm__find_fault(const pm_world *world);

#endif
