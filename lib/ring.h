/* Fast path: all four side flags from one look at the ring of pixels round a box.
 *
 * It equals trying a step each way because, where nothing slopes, is one-way or can be climbed, and
 * no hook is asked, a thing blocks a step just if it touches that side along at least a pixel. */
#ifndef PM_LIB_RING_H
#define PM_LIB_RING_H

#include "state.h"

#ifndef NO_FLAGS

/* What a turf's or a mob's definition shows to a mob that steps `dir` into it. */
#define FLAGS_SHOWN(def, dir)                                                                      \
    (PM_TOUCHING | (def)->flags |                                                                  \
     ((dir) == PM_WEST    ? (def)->flags_right                                                     \
      : (dir) == PM_EAST  ? (def)->flags_left                                                      \
      : (dir) == PM_NORTH ? (def)->flags_bottom                                                    \
      : (dir) == PM_SOUTH ? (def)->flags_top                                                       \
                          : (def)->flags_ground))

/* Sets the four, and on_ground if that is the plain floor alone, or else leaves that 0. False if it
 * is not so plain. The mob must not be coasting. */
bool pm__feel_ring(const pm_world *world, uint32_t slot, pm_flags *flags);

#endif

#endif
