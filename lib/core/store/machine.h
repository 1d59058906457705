/* What the machine can do. A world finds out when it first matters, since asking takes
 * microseconds. PM_TUNED marks a function that any machine could run, but that is built for AVX2 if
 * it can be. */
#ifndef PM_CORE_MACHINE_H
#define PM_CORE_MACHINE_H

#include "../base/int8.h"
#include "state.h"

#ifdef PM_AVX2
#define PM_TUNED PM_AVX2

PM_HOT void ask_machine(pm_world *world) {
    if (PM_RARELY(world->avx2 == AVX2_UNKNOWN))
        world->avx2 = machine_has_avx2() ? AVX2_PRESENT : AVX2_ABSENT;
}

PM_HOT bool runs_tuned(const pm_world *world) {
    return world->avx2 == AVX2_PRESENT;
}
#else
#define PM_TUNED

PM_HOT void ask_machine(pm_world *world) {
    (void)world;
}

PM_HOT bool runs_tuned(const pm_world *world) {
    return world;
}
#endif

#endif
