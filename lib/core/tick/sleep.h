/* Falling asleep and being woken. Sleepers are found from the observers, so they cost nothing. */
#ifndef PM_CORE_SLEEP_H
#define PM_CORE_SLEEP_H

#include "../store/slots.h"

/* For a mob with a sleep range that only its action hook keeps from being idle. */
PM_PRIVATE void pm__try_to_sleep(pm_world *world, uint32_t slot);

/* For an idle mob with a sleep range. */
PM_PRIVATE void pm__fall_asleep(pm_world *world, uint32_t slot);

/* At the start of a tick: wakes the sleepers that an observer has come near, or whose beat it is.
 */
PM_PRIVATE void pm__wake_sleepers(pm_world *world);

/* Makes space for that many in all. */
PM_PRIVATE bool pm__reserve_observers(pm_world *world, uint32_t count);

/* Makes a mob that has extras an observer, once there is space, or no observer. That is a role, so
 * the mob must be out of the index. */
PM_PRIVATE void pm__add_observer(pm_world *world, uint32_t slot);
PM_PRIVATE void pm__drop_observer(pm_world *world, uint32_t slot);

/* Notes a new type's heartbeat; false when out of memory. */
PM_PRIVATE bool pm__note_heartbeat(pm_world *world, uint32_t heartbeat);

PM_PRIVATE void pm__free_sleep(pm_world *world);

#endif
