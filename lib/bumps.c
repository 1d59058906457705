#include "bumps.h"

#include "calls.h"
#include "extras.h"
#include "memory.h"
#include "shots.h"
#include "sleep.h"
#include "trace.h"

static void tell_other_party(pm_world *world, thing what, const pm_bump_event *bump,
                             uint16_t mover_type) {
    if (kind_of_thing(what) == THING_EDGE || !thing_remains(world, what)) return;
    const uint16_t type = type_of_thing(world, what);
    pm_bumped_hook *hook = kind_of_thing(what) == THING_TURF
                               ? turf_kind_of(world, type)->def->bumped
                               : mob_kind_of(world, type)->def.bumped;
    if (!hook) return;
    enter_hook(world);
    hook(world, &(pm_bumped_event){atom_of_thing(world, what, type),
                                   bump->self,
                                   {mover_type},
                                   bump->dir,
                                   bump->at,
                                   bump->vel});
    leave_hook(world);
}

static void tell_bumps(pm_world *world, pm_bump_event *event, const sweep_result *swept_to,
                       uint32_t first, const change *news) {
    const int32_t level = event->at.level;
    for (const blocked_step *step = swept_to->steps; step < swept_to->steps + swept_to->count;
         step++) {
        event->dir = step->dir;
        event->at = to_pos(step->at, level);
        for (; first < step->end; first++) {
            if (news->displaced || !is_alive(world, event->self)) return;
            const thing what = keys_of(&world->bumps)[first];
            if (!thing_remains(world, what)) continue;
            const uint16_t type = body_in(world, event->self.slot)->type;
            pm_bump_hook *bump = mob_kind_of(world, type)->def.bump;
            if (bump) {
                event->other = atom_of_thing(world, what, type_of_thing(world, what));
                enter_hook(world);
                bump(world, event);
                leave_hook(world);
            }
            if (world->hears_bumps) tell_other_party(world, what, event, type);
        }
    }
}

void pm__tell_move(pm_world *world, uint32_t slot, const sweep_result *swept_to,
                   uint32_t first_bump, const fixed vel[AXES], change *news) {
    const mob_body *body = body_in(world, slot);
    const bool bumped = world->bumps.count > first_bump;
    for (uint32_t i = first_bump; world->sleep.count && i < world->bumps.count; i++) {
        const thing what = keys_of(&world->bumps)[i];
        if (kind_of_thing(what) == THING_MOB) disturb(world, mob_of_thing(what).slot);
    }
    const mob_extra *extra = extra_of(world, slot);
    if (extra && extra->trace) pm__tell_trace(world, slot, swept_to, first_bump);
    pm_bump_event event = {
        .self = handle_in(world, slot), .at.level = body->level, .vel = to_vec(vel)};
    count_hook_call(world);
    news->mover = slot;
    news->outer = world->telling;
    world->telling = news;
    if (has_news(news)) pm__tell_contacts(world, news);
    if (bumped) tell_bumps(world, &event, swept_to, first_bump, news);
    world->telling = news->outer;
}

void pm__finish_move(pm_world *world, uint32_t slot, const sweep_result *swept_to,
                     uint32_t first_bump, change *news) {
    mob_body *body = body_in(world, slot);
    const pm_mob mob = handle_in(world, slot);
    const bool spent = (body->bits & MOB_SHOT) && swept_to->blocked &&
                       def_of(world, body)->response == PM_HALT && !shot_of(world, slot)->lingers;
    fixed vel[AXES];
    EACH_AXIS(a) vel[a] = body->vel[a];
    if (swept_to->blocked) respond(body, def_of(world, body)->response, swept_to->blocked);
    if (world->bumps.count > first_bump || has_news(news))
        pm__tell_move(world, slot, swept_to, first_bump, vel, news);
    if (spent && is_alive(world, mob)) pm_destroy(world, mob);
}
