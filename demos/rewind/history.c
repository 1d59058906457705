#include "history.h"

pm_status history_keep(history *past, pm_world *world) {
    pm_snapshot **place = &past->ring[past->next];
    if (!*place) *place = pm_snapshot_create(world);
    if (!*place || pm_snapshot_take(world, *place)) return pm_last_error(world)->status;
    past->next = (past->next + 1) % HISTORY_TICKS;
    past->kept += past->kept < HISTORY_TICKS;
    return PM_OK;
}

pm_status history_undo(history *past, pm_world *world) {
    if (!past->kept) return PM_OK;
    past->kept--;
    past->next = (past->next + HISTORY_TICKS - 1) % HISTORY_TICKS;
    return pm_snapshot_restore(world, past->ring[past->next]);
}
