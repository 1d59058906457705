/* Falling asleep and being woken. Sleepers are found from the observers, so they cost nothing. */
#ifndef PM_LIB_SLEEP_H
#define PM_LIB_SLEEP_H

#include "slots.h"

/* For a mob with a sleep range that only its action hook keeps from being idle. */
void pm__try_to_sleep(pm_world *world, uint32_t slot);

/* For an idle mob with a sleep range. Observers that have searched already do not learn of it. */
void pm__fall_asleep(pm_world *world, uint32_t slot);

/* At the start of a tick: wakes the sleepers that an observer has come near, or whose beat it is.
 */
void pm__wake_sleepers(pm_world *world);

/* For a mob that something else has touched or moved. */
PM_HOT void disturb(pm_world *world, uint32_t slot) {
    if (PM_RARELY(body_in(world, slot)->bits & MOB_ASLEEP)) wake(world, slot);
}

/* Makes space for that many in all. */
bool pm__reserve_observers(pm_world *world, uint32_t count);

/* Makes a mob that has extras an observer, once there is space, or no observer. */
void pm__add_observer(pm_world *world, uint32_t slot);
void pm__drop_observer(pm_world *world, uint32_t slot);

/* Notes a new type's heartbeat; false when out of memory. */
bool pm__note_heartbeat(pm_world *world, uint32_t heartbeat);

void pm__free_sleep(pm_world *world);

#endif
