/* The last few seconds of a world, as a ring of snapshots. */
#ifndef REWIND_HISTORY_H
#define REWIND_HISTORY_H

#include <pixelmove/pixelmove.h>

enum { HISTORY_TICKS = 600 };

/* All zero: nothing yet. The world frees the snapshots. */
typedef struct {
    pm_snapshot *ring[HISTORY_TICKS];
    uint32_t next, kept;
} history;

/* Before a tick: keeps the world as it is, in place of the oldest if the ring is full. */
pm_status history_keep(history *past, pm_world *world);

/* Goes back one tick, if any is left. */
pm_status history_undo(history *past, pm_world *world);

#endif
