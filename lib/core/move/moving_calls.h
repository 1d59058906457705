/* The first check of a call that can run hooks, or change what a mob touches. */
#ifndef PM_CORE_MOVING_CALLS_H
#define PM_CORE_MOVING_CALLS_H

#include "../store/calls.h"
#include "flags.h"

PM_HOT bool may_run_hooks(pm_world *world) {
    if (!may_change(world)) return false;
    pay_flags(world);
    if (!PM_RARELY(past_hook_limits(world))) return true;
    pm__refuse_call(world);
    return false;
}

PM_HOT bool may_move_mob(pm_world *world, pm_mob mob) {
    return may_run_hooks(world) && check_alive(world, "mob", mob);
}

#endif
