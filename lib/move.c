#include "move.h"

#include "calls.h"
#include "error.h"
#include "memory.h"
#include "placing.h"
#include "sweep.h"

static void respond(mob_body *body, pm_response response, pm_dir blocked) {
    EACH_AXIS(a) {
        const int32_t sign = sign_of_dir(blocked, a);
        const bool pressing = sign * body->vel[a] > 0;
        if (sign || response == PM_HALT) body->carry[a] = 0;
        if (response == PM_HALT || (pressing && response == PM_SLIDE)) body->vel[a] = 0;
        if (pressing && response == PM_BOUNCE) body->vel[a] = -body->vel[a];
    }
}

static void tell_bumps(pm_world *world, pm_bump_event *event, pm_bump_hook *bump,
                       const sweep_result *swept_to, uint32_t first, const change *news) {
    const int32_t level = event->at.level;
    for (const blocked_step *step = swept_to->steps; step < swept_to->steps + swept_to->count;
         step++) {
        event->dir = step->dir;
        event->at = to_pos(step->at, level);
        for (; first < step->end; first++) {
            if (news->displaced || !is_alive(world, event->self)) return;
            const thing what = keys_of(&world->bumps)[first];
            if (!thing_remains(world, what)) continue;
            event->other = atom_of_thing(world, what, type_of_thing(world, what));
            enter_hook(world);
            bump(world, event);
            leave_hook(world);
        }
    }
}

/* Responds to what blocked a move that is committed, and runs its hooks. */
static void finish_move(pm_world *world, uint32_t slot, const sweep_result *swept_to,
                        uint32_t first_bump, change *news) {
    mob_body *body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    const pm_vec vel = to_vec(body->vel);
    if (swept_to->blocked) respond(body, def->response, swept_to->blocked);
    const bool bumped = world->bumps.count > first_bump;
    if (!bumped && !has_news(news)) return;

    pm_bump_event event = {.self = handle_in(world, slot), .at.level = body->level, .vel = vel};
    count_hook_call(world);
    news->mover = slot;
    news->outer = world->telling;
    world->telling = news;
    if (has_news(news)) pm__tell_contacts(world, news);
    if (bumped) tell_bumps(world, &event, def->bump, swept_to, first_bump, news);
    world->telling = news->outer;
}

static PM_APART move_outcome move_with_care(pm_world *world, uint32_t slot, const stride *next,
                                            bool clear) {
    mob_body *body = body_in(world, slot);
    const uint32_t first_bump = world->bumps.count;
    sweep_result swept_to;
    swept_to.blocked = swept_to.count = 0;
    EACH_AXIS(a) swept_to.pixels[a] = next->pixels[a];
    bool done =
        clear || pm__sweep(world, slot, next->pixels, def_of(world, body)->bump != NULL, &swept_to);

    const bool moved = any_pixels(swept_to.pixels);
    change news = {0};
    if (done && moved) {
        const extent box = shifted(extent_at(body->pos, body->size), swept_to.pixels);
        done = pm__relocate(world, slot, box.lo, body->level, &news);
    }
    if (done) {
        EACH_AXIS(a) body->carry[a] = (int16_t)next->carry[a];
        finish_move(world, slot, &swept_to, first_bump, &news);
    }
    world->bumps.count = first_bump;
    return done ? swept_to.blocked | (moved ? OUTCOME_MOVED : 0) : OUTCOME_NO_MEMORY;
}

move_outcome pm__move_searching(pm_world *world, uint32_t slot, fixed x, fixed y, fixed z) {
    mob_body *body = body_in(world, slot);
    fixed move[AXES] = {x, y};
    set_z(move, z);
    const stride next = stride_of(body, move);
    const bool clear =
        !z_of(next.pixels) && (((body->bits & MOB_CLEAR) && stays_in_room(body, next.pixels)) ||
                               pm__claim_room(world, slot, next.pixels, move));
    if (clear && (body->bits & MOB_QUIET)) return take_stride(world, slot, body, &next);
    return move_with_care(world, slot, &next, clear);
}

pm_move_result pm_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    fixed by[AXES];
    if (!may_move_mob(world, mob) || !check_vector(world, "move", move, by)) {
        return (pm_move_result){.status = failure(world)};
    }
    if (!any_pixels(by)) return (pm_move_result){.status = PM_OK};
    stop_coasting(world, mob.slot);
    const move_outcome outcome = move_mob(world, mob.slot, by);
    return (pm_move_result){outcome & OUTCOME_NO_MEMORY ? PM_ERR_MEMORY : PM_OK,
                            (outcome & OUTCOME_MOVED) != 0, outcome & OUTCOME_BLOCKED};
}
