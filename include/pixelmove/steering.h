/* Walking and jumping, and what a sprite needs to show them. */
#ifndef PIXELMOVE_STEERING_H
#define PIXELMOVE_STEERING_H

#include "values.h"

PM_BEGIN_DECLS

/* Steers the mob for one turn in one of eight directions; a diagonal is no faster. The last call
 * before the turn wins. Opposite directions cancel, and 0 takes the steering back. */
pm_status pm_move(pm_world *world, pm_mob mob, pm_dir dir);

#ifndef TWO_DIMENSIONAL
/* Sets the z velocity to `jump_speed`. PM_ERR_STATE off the ground, or with no jump speed. */
pm_status pm_jump(pm_world *world, pm_mob mob);
#endif

typedef enum {
    PM_STANDING = 0,
    PM_MOVING, /* it has an x or y velocity */
#ifndef TWO_DIMENSIONAL
    PM_JUMPING /* it has gravity, and is rising or off the ground */
#endif
} pm_state;

/* The state as of the mob's last turn. */
pm_state pm_get_state(const pm_world *world, pm_mob mob);

/* One of eight directions; a new mob faces south. A mob faces the way that it was last steered, so
 * a knock-back does not turn it. One that has never been steered faces along its velocity. */
pm_dir pm_get_facing(const pm_world *world, pm_mob mob);

PM_END_DECLS

#endif
