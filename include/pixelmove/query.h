/* Asking what is where. A query allocates nothing, and costs by the region asked about. */
#ifndef PIXELMOVE_QUERY_H
#define PIXELMOVE_QUERY_H

#include "values.h"

PM_BEGIN_DECLS

/* The mobs, dense or not, in any of the groups that overlap the box, which may reach off the map.
 * Writes the first `capacity` of them by slot, and returns the full count; 0 on failure. */
size_t pm_find_mobs(pm_world *world, pm_box box, uint32_t groups, pm_mob *found, size_t capacity);

PM_END_DECLS

#endif
