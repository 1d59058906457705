/* One mob's turn, and its stages. */
#ifndef PM_CORE_TURN_H
#define PM_CORE_TURN_H

#include "../base/int8.h"
#include "../store/machine.h"
#include "../store/slots.h"

/* With none of these, a mob's movement is only to take the pose of its velocity, and to add it. */
enum {
    MOB_NEEDS_STAGES = MOB_STAGED | MOB_STANDS | MOB_STEERED | MOB_DRIVEN | MOB_ROUTED | MOB_EXTRA
};

PM_HOT pm_mob start_turn(pm_world *world, uint32_t slot) {
    world->cursor = slot + 1;
    world->turns++;
    world->woken_in_turn = false;
    world->nested_calls = 0;
    return handle_in(world, slot);
}

/* Afterwards the mob may be idle, asleep or dead. */
PM_PRIVATE_HOT void pm__take_turn(pm_world *world, uint32_t slot);

/* The same in a world that has jostlers or diagonal walls, and in any side view. */
PM_PRIVATE_HOT void pm__take_turn_in_crowd(pm_world *world, uint32_t slot);
PM_PRIVATE void pm__take_side_turn(pm_world *world, uint32_t slot);

/* Each is compiled apart, so that a world pays only for what it has. */
typedef enum { TURN_PLAIN, TURN_IN_CROWD, TURN_SIDE_VIEW } turn_mode;

/* The same, as a call, for a mob without MOB_NEEDS_STAGES. */
PM_PRIVATE PM_APART void pm__take_plain_turn(pm_world *world, uint32_t slot);

#ifdef PM_AVX2
/* The rest of such a turn, for a mob on the ground that is no shot: after pm__try_to_swarm has
 * failed, and from the pose on. */
PM_PRIVATE PM_APART void pm__finish_turn_alone(pm_world *world, uint32_t slot);
PM_PRIVATE_HOT void pm__finish_turn_in_crowd(pm_world *world, uint32_t slot);

/* The same as the second, for one whose move has been eased, and is not to be nudged. */
PM_PRIVATE_HOT void pm__finish_eased_turn(pm_world *world, uint32_t slot, int4 move);

/* The turn of a runner that has an action hook, no contacts and is no shot: up to that hook, and
 * from it on. */
#ifndef TWO_DIMENSIONAL
PM_PRIVATE_HOT pm_mob pm__start_side_turn(pm_world *world, uint32_t slot, pm_mob_hook *action);
PM_PRIVATE PM_TUNED PM_APART void pm__finish_side_turn(pm_world *world, pm_mob mob);
#endif
#endif

#endif
