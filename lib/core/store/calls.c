#include "calls.h"

#include "error.h"

void pm__refuse_call(pm_world *world) {
    if (world->depth >= PM_MAX_HOOK_DEPTH) {
        pm__fail(world, PM_ERR_STATE, "hooks are nested %d deep, which is the limit",
                 PM_MAX_HOOK_DEPTH);
    } else if (world->nested_calls >= PM_MAX_NESTED_CALLS) {
        pm__fail(world, PM_ERR_STATE,
                 "%d nested calls have run hooks under one call or turn, which is the limit",
                 PM_MAX_NESTED_CALLS);
    } else {
        pm__fail(world, PM_ERR_STATE,
                 "a question hook, such as can_bump, may not change the world");
    }
}

bool pm__check_outside_hooks(pm_world *world, const char *call) {
    if (world->depth) pm__fail(world, PM_ERR_STATE, "%s may not be called from a hook", call);
    return !world->depth;
}
