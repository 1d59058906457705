/* Sleep: a monster far from every observer stops thinking, and costs nothing.
 *
 * A mob with a `sleep_range` falls asleep at the end of a turn if only its `action` hook keeps it
 * from being idle, `can_sleep` agrees, and no observer is in range. It wakes when an observer comes
 * in range, when it is bumped or moved, and for all that wakes an idle mob. */
#ifndef PIXELMOVE_SLEEP_H
#define PIXELMOVE_SLEEP_H

#include "values.h"

PM_BEGIN_DECLS

/* Minds stay awake near observers: the players, and what a camera follows. */
pm_status pm_set_observer(pm_world *world, pm_mob mob, bool observes);
bool pm_is_observer(const pm_world *world, pm_mob mob);

/* Is it asleep now? A mob that has been woken is not, even before its turn. */
bool pm_is_asleep(const pm_world *world, pm_mob mob);

/* A call for help: pm_wake for each mob in any of the groups that overlaps the box, or whose centre
 * is in the area. */
pm_status pm_wake_box(pm_world *world, pm_box box, uint32_t groups);
pm_status pm_wake_area(pm_world *world, pm_area area, uint32_t groups);

PM_END_DECLS

#endif
