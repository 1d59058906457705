/* Destroying a mob needs no memory, and works at any depth of hooks. */
#include "alarms.h"
#include "calls.h"
#include "error.h"
#include "extras.h"
#include "memory.h"
#include "placing.h"
#include "route.h"
#include "shots.h"
#include "sleep.h"

/* Calls the `destroyed` hook, if there is one, and frees what the mob left. */
static void bury(pm_world *world, mob_extra *remains) {
    const pm_destroyed_event *event = &remains->last_words;
    mob_kind *kind = mob_kind_of(world, event->type.id);
    if (kind->def.destroyed) {
        enter_hook(world);
        kind->def.destroyed(world, event);
        leave_hook(world);
    }
    if (event->data) pm__pool_return(kind->data, event->data);
    pm__pool_return(&world->extras, remains);
}

/* The outermost hook still counts as running, so these do not come back here. */
void pm__tell_deferred(pm_world *world) {
    while (world->has_deferred) {
        pm__tell_offs(world, &world->contacts.deferred);
        mob_extra *remains = world->unburied;
        if (remains) world->unburied = remains->next_dead;
        world->has_deferred = remains != NULL;
        if (remains) bury(world, remains);
    }
}

static void defer(pm_world *world, const change *news, mob_extra *remains) {
    pm__defer_news(world, news);
    world->has_deferred = true;
    if (!remains) return;
    remains->next_dead = NULL;
    *(world->unburied ? &world->last_unburied->next_dead : &world->unburied) = remains;
    world->last_unburied = remains;
}

pm_status pm_destroy(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    const mob_body *body = stop_coasting(world, mob.slot);
    mob_kind *kind = mob_kind_of(world, body->type);
    void *data = record_in(world, mob.slot)->data;
    mob_extra *remains = extra_of(world, mob.slot);
    if (body->bits & MOB_ROUTED) pm__drop_route(world, mob.slot);
    if (body->bits & MOB_SHOT) pm__free_shot(world, mob.slot);
    if (remains) {
        pm__cancel_alarms(world, mob.slot);
        pm__drop_observer(world, mob.slot);
        remains->last_words = (pm_destroyed_event){mob, {body->type}, pm_get_box(world, mob), data};
    } else if (data) {
        pm__pool_return(kind->data, data);
    }
    change news = {0};
    pm__end_contacts_of(world, mob.slot, &news);
    pm__index_remove(world, mob.slot);
    pm__release_slot(world, mob.slot);
    if (past_hook_limits(world)) {
        defer(world, &news, remains);
        return PM_OK;
    }
    if (kind->def.destroyed && !has_news(&news)) count_hook_call(world);
    pm__tell_news(world, &news);
    if (remains) bury(world, remains);
    return PM_OK;
}
