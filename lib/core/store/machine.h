/* What the machine can do. A world finds out when it first matters, since asking takes
 * microseconds. PM_TUNED marks a function that is built for AVX2 wherever some machines have that.
 */
#ifndef PM_CORE_MACHINE_H
#define PM_CORE_MACHINE_H

#include "../base/int8.h"
#include "state.h"

#ifdef PM_AVX2
#define PM_TUNED PM_AVX2
#define machine_runs_tuned() machine_has_avx2()
#else
#define PM_TUNED
#define machine_runs_tuned() true
#endif

PM_HOT void ask_machine(pm_world *world) {
    if (PM_RARELY(world->tuned == TUNED_UNKNOWN))
        world->tuned = machine_runs_tuned() ? TUNED_RUNS : TUNED_FAILS;
}

#endif
