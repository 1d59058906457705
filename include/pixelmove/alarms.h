/* Alarms, for cooldowns and respawns. They cost nothing while they wait.
 *
 * An alarm is named by its mob and a tag of the game's choosing. Those that are due call the mob's
 * `alarm` hook at the start of a tick, by slot and then by tag, whether or not the mob is awake.
 * Destroying a mob cancels its alarms. */
#ifndef PIXELMOVE_ALARMS_H
#define PIXELMOVE_ALARMS_H

#include "values.h"

PM_BEGIN_DECLS

/* Rings in the `ticks`-th tick to start from now, which is at least 1. It replaces the mob's alarm
 * with that tag. */
pm_status pm_set_alarm(pm_world *world, pm_mob mob, uint32_t tag, uint32_t ticks);

/* It is no error if there is none. */
pm_status pm_cancel_alarm(pm_world *world, pm_mob mob, uint32_t tag);

/* The `ticks` that would set it as it is now; 0 if there is none, or it rings in this tick. */
uint32_t pm_alarm_ticks(const pm_world *world, pm_mob mob, uint32_t tag);

PM_END_DECLS

#endif
