/* A walker with a small mind: it steers along its heading, and turns back from what it bumps. It
 * tracks contacts and has hooks, so its turn goes through every stage of the default movement. */
#ifndef SCENES_WANDERER_H
#define SCENES_WANDERER_H

#include <pixelmove/pixelmove.h>

/* The definition, but for a size. */
pm_mob_def wanderer_def(void);

/* The way that a living wanderer is going: a diagonal, to be set once it is spawned. */
pm_dir *wanderer_heading(const pm_world *world, pm_mob mob);

/* The heading after a blocked step. It stays if it has turned already, as it has by the second of
 * two blockers at a seam. */
static inline pm_dir wanderer_turned_back(pm_dir heading, pm_dir blocked) {
    if (!(heading & blocked)) return heading;
    return heading ^ (blocked & (PM_EAST | PM_WEST) ? PM_EAST | PM_WEST : PM_NORTH | PM_SOUTH);
}

#endif
