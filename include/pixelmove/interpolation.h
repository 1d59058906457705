/* Drawing mobs between ticks, for screens that are faster or slower than the tick. */
#ifndef PIXELMOVE_INTERPOLATION_H
#define PIXELMOVE_INTERPOLATION_H

#include "camera.h"

PM_BEGIN_DECLS

/* Makes the world remember each mob's last move. It is off at first, since it costs each move a
 * little. It changes no result. */
pm_status pm_set_interpolation(pm_world *world, bool on);

/* Where to draw the mob's least corner, `fraction` (0 to 1) of the way through what it moved in
 * the last tick and in the calls just before that. A mob that has been placed or spawned since is
 * drawn where it is, so nothing smears; so is every mob while interpolation is off. */
pm_spot pm_get_draw_pos(const pm_world *world, pm_mob mob, float fraction);

PM_END_DECLS

#endif
