/* Alarms wait in a heap, so that a tick looks only at the first. */
#ifndef PM_CORE_ALARMS_H
#define PM_CORE_ALARMS_H

#include "../store/state.h"

typedef struct alarm_node {
    uint64_t due; /* the tick */
    uint32_t slot, tag;
    uint32_t place;          /* in the heap */
    struct alarm_node *next; /* of its mob's, which are sorted by tag */
} alarm_node;

/* At the start of a tick: calls the hooks of those that are due. */
PM_PRIVATE void pm__ring_alarms(pm_world *world);

/* Makes space for that many in all. */
PM_PRIVATE bool pm__reserve_alarms(pm_world *world, uint64_t count);

/* For a mob that has extras and no alarm with that tag, once there is space. */
PM_PRIVATE void pm__add_alarm(pm_world *world, uint32_t slot, uint32_t tag, uint64_t due);

/* For a mob that has extras. */
PM_PRIVATE void pm__cancel_alarms(pm_world *world, uint32_t slot);

PM_PRIVATE void pm__free_alarms(pm_world *world);

#endif
