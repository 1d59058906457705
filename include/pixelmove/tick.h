/* The tick, and the stages of a mob's turn. */
#ifndef PIXELMOVE_TICK_H
#define PIXELMOVE_TICK_H

#include "hooks.h"
#include "movement.h"

PM_BEGIN_DECLS

/* Gives each mob its turn, in slot order; idle mobs cost nothing. Out of memory, it skips the move
 * that failed, finishes, and returns the error. PM_ERR_STATE from inside a hook. */
pm_status pm_tick(pm_world *world);

/* Gives the mob its next turn even if it is idle. Call it when the answer of a resting mob's
 * can_bump hook changes. */
pm_status pm_wake(pm_world *world, pm_mob mob);

/* The turn of a mob with no `movement` hook, for such a hook to call: the stages below in their
 * order. To replace one stage, call the others. */
void pm_default_movement(pm_world *world, const pm_mob_event *event);

#ifndef TWO_DIMENSIONAL
/* If a step down is free, takes gravity from the z velocity, down to the fall speed.
 * It also makes a buffered jump. */
pm_status pm_gravity(pm_world *world, pm_mob mob);
#endif

/* Calls the `action` hook, if there is one; for a mob that tracks contacts, after set_flags. */
pm_status pm_action(pm_world *world, pm_mob mob);

/* Steers a mob that has a destination, and calls its `arrived` or `gave_up` hook. */
pm_status pm_follow_path(pm_world *world, pm_mob mob);

/* Takes `decel` from the part of the x and y velocity that is not steered. */
pm_status pm_slow_down(pm_world *world, pm_mob mob);

/* Uses up the steering: adds `accel` that way, up to `move_speed`, and faces that way. */
pm_status pm_accelerate(pm_world *world, pm_mob mob);

/* Works out facing and state from the velocity and the ground, and counts coyote time down. */
pm_status pm_set_state(pm_world *world, pm_mob mob);

/* pm_pixel_move by the velocity and by the conveyor that the mob is on, with its corner nudge. */
pm_move_result pm_advance(pm_world *world, pm_mob mob);

PM_END_DECLS

#endif
