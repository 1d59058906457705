/* A walker with a small mind: it steers along its heading, and turns back from what it bumps. It
 * tracks contacts and has hooks, so its turn goes through every stage of the default movement. */
#ifndef SCENES_WANDERER_H
#define SCENES_WANDERER_H

#include <pixelmove/pixelmove.h>

/* The definition, but for a size. */
pm_mob_def wanderer_def(void);

/* The way that a living wanderer is going: a diagonal, to be set once it is spawned. */
pm_dir *wanderer_heading(const pm_world *world, pm_mob mob);

#endif
