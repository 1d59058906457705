/* Snapshots, for rollback and rewinding: saves that stay in memory and are quick to use again.
 *
 * Once a snapshot and its world have held that much, taking and restoring allocate nothing. They
 * copy only the parts of the map that differ. None of these may be called from a hook. */
#ifndef PIXELMOVE_SNAPSHOTS_H
#define PIXELMOVE_SNAPSHOTS_H

#include "values.h"

PM_BEGIN_DECLS

/* It belongs to one world, whose allocator it uses, and which frees it at the latest. */
typedef struct pm_snapshot pm_snapshot;

/* A snapshot that holds nothing yet, or null on failure. */
pm_snapshot *pm_snapshot_create(pm_world *world);

/* Frees it before its world does. Null is allowed. */
pm_status pm_snapshot_destroy(pm_world *world, pm_snapshot *snapshot);

/* Makes it hold the world as it is now. On failure it keeps what it held. */
pm_status pm_snapshot_take(pm_world *world, pm_snapshot *snapshot);

/* Makes the world what the snapshot holds, as pm_load would. It can be restored again. */
pm_status pm_snapshot_restore(pm_world *world, const pm_snapshot *snapshot);

PM_END_DECLS

#endif
