/* Ice, mud and conveyors. Only the turf under a mob's centre counts, so each acts once. */
#ifndef PM_LIB_SURFACES_H
#define PM_LIB_SURFACES_H

#include "slots.h"

/* Reads and checks those fields of a definition. */
bool pm__read_surface(pm_world *world, const pm_turf_def *def, surface *feel);

PM_HOT bool has_feel(const surface *feel) {
    return feel->slip | feel->drag | feel->conveyor[X] | feel->conveyor[Y];
}

const surface *pm__find_surface(const pm_world *world, uint32_t slot);

/* What acts on a mob that is not coasting, or null. A quiet room has no such turf. */
PM_HOT const surface *surface_under(const pm_world *world, uint32_t slot) {
    if (!world->has_surfaces || (body_in(world, slot)->bits & MOB_QUIET)) return NULL;
    return pm__find_surface(world, slot);
}

PM_HOT bool on_conveyor(const pm_world *world, uint32_t slot) {
    const surface *feel = surface_under(world, slot);
    return feel && (feel->conveyor[X] | feel->conveyor[Y]);
}

/* The speeds as the surface changes them. */
mob_speeds pm__speeds_on(const surface *feel, mob_speeds speeds);

#endif
