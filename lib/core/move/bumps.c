#include "bumps.h"

#include "../contact/hooks.h"
#include "../store/memory.h"
#include "../store/shots.h"

static void tell_other_party(pm_world *world, atom_id what, const pm_bump_event *bump,
                             uint16_t mover_type, bool squished) {
    if (kind_of_atom(what) == ATOM_EDGE || !atom_remains(world, what)) return;
    const uint16_t type = type_of_atom(world, what);
    pm_bumped_hook *hook = kind_of_atom(what) == ATOM_TURF ? turf_kind_of(world, type)->def->bumped
                                                           : mob_kind_of(world, type)->def.bumped;
    if (squished) hook = mob_kind_of(world, type)->squished;
    if (!hook) return;
    enter_hook(world);
    hook(world, &(pm_bumped_event){public_atom(world, what, type),
                                   bump->self,
                                   {mover_type},
                                   bump->dir,
                                   bump->at,
                                   bump->vel});
    leave_hook(world);
}

static void tell_bumps(pm_world *world, pm_bump_event *event, const move_plan *plan, uint32_t first,
                       const change *news) {
    const int32_t level = event->at.level;
    for (const blocked_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        event->dir = step->dir;
        event->at = to_pos(step->at, level);
        for (; first < step->end; first++) {
            if (news->displaced || !is_alive(world, event->self)) return;
            const bool squished = HAS_HEIGHT && (keys_of(&world->bumps)[first] & SQUISHED);
            const atom_id what = keys_of(&world->bumps)[first] & ~SQUISHED;
            if (!atom_remains(world, what)) continue;
            const uint16_t type = body_in(world, event->self.slot)->type;
            pm_bump_hook *bump = mob_kind_of(world, type)->def.bump;
            if (bump) {
                event->other = public_atom(world, what, type_of_atom(world, what));
                enter_hook(world);
                bump(world, event);
                leave_hook(world);
            }
            if (world->hears_bumps) tell_other_party(world, what, event, type, false);
            if (PM_RARELY(squished)) tell_other_party(world, what, event, type, true);
        }
    }
}

/* For a mob that has responded, and whose velocity was `vel`. */
static void tell_move(pm_world *world, uint32_t slot, const move_plan *plan, uint32_t first_bump,
                      const fixed vel[AXES], change *news) {
    const mob_body *body = body_in(world, slot);
    const bool bumped = world->bumps.count > first_bump;
    for (uint32_t i = first_bump; world->sleep.count && i < world->bumps.count; i++) {
        const atom_id what = keys_of(&world->bumps)[i];
        if (kind_of_atom(what) == ATOM_MOB) disturb(world, mob_of_atom(what).slot);
    }
    const mob_extra *extra = extra_of(world, slot);
    if (extra && extra->trace) pm__tell_trace(world, slot, plan, first_bump);
    if (HAS_HEIGHT && PM_RARELY(world->has_squishes))
        pm__mark_squished(world, slot, plan, first_bump);
    pm_bump_event event = {
        .self = handle_in(world, slot), .at.level = body->level, .vel = to_vec(vel)};
    count_hook_call(world);
    news->mover = slot;
    news->outer = world->telling;
    world->telling = news;
    if (has_news(news)) pm__tell_contacts(world, news);
    if (bumped) tell_bumps(world, &event, plan, first_bump, news);
    world->telling = news->outer;
}

void pm__respond(const pm_world *world, mob_body *body, pm_dir blocked) {
    const pm_response response = def_of(world, body)->response;
    if (response == PM_HALT) {
        EACH_AXIS(a) body->vel[a] = body->carry[a] = 0;
        return;
    }
    /* All ones where the axis is blocked going back, and going forth. */
    const int4 dirs = all_lanes((int32_t)blocked);
    const int4 ways =
        is_negative(minus(all_lanes(0), masked(dirs, INT4(PM_WEST, PM_NORTH, PM_EAST, PM_SOUTH))));
    const int4 forth = halves_swapped(ways), vel = load_pair(body->vel);
    const int4 into = flipped(forth, masked(flipped(forth, ways), is_negative(vel)));
    store_short_pair(body->carry, cleared(load_short_pair(body->carry), merged(ways, forth)));
    if (response != PM_KEEP)
        store_pair(body->vel, response == PM_BOUNCE ? negated(vel, into) : cleared(vel, into));
    if (!HAS_HEIGHT || !PM_RARELY(blocked & (PM_UP | PM_DOWN))) return;
    body->carry[AXES - 1] = 0;
    if (sign_of_dir(blocked, Z) * z_of(body->vel) > 0)
        body->vel[AXES - 1] *= response == PM_BOUNCE ? -1 : response == PM_KEEP;
}

void pm__finish_move(pm_world *world, uint32_t slot, const move_plan *plan, uint32_t first_bump,
                     change *news) {
    mob_body *body = body_in(world, slot);
    const pm_mob mob = handle_in(world, slot);
    const bool spent = (body->bits & MOB_SHOT) && plan->blocked &&
                       def_of(world, body)->response == PM_HALT &&
                       (only_flies(world, slot) || !shot_of(world, slot)->lingers);
    fixed vel[AXES];
    EACH_AXIS(a) vel[a] = body->vel[a];
    if (plan->blocked) pm__respond(world, body, plan->blocked);
    if (world->bumps.count > first_bump || has_news(news))
        tell_move(world, slot, plan, first_bump, vel, news);
    if (spent && is_alive(world, mob)) pm_destroy(world, mob);
}
