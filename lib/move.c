#include "move.h"

#include "calls.h"
#include "error.h"
#include "glide.h"
#include "memory.h"
#include "placing.h"
#include "sweep.h"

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

/* The whole rule, hooks and all. `clear`: the stride is known to meet nothing. */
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
    return done ? swept_to.blocked | (moved ? OUTCOME_MOVED : 0) : failed_outcome(PM_ERR_MEMORY);
}

move_outcome pm__move_searching(pm_world *world, uint32_t slot, fixed x, fixed y, fixed z) {
    mob_body *body = body_in(world, slot);
    fixed move[AXES] = {x, y};
    set_z(move, z);
    stride next = stride_of(body, move);
    if (z_of(next.pixels)) return move_with_care(world, slot, &next, false);
    const bool hemmed = body->bits & MOB_HEMMED;
    body->bits &= ~(uint32_t)MOB_HEMMED;
    const pm_dir blocked = hit_plain_wall(world, slot, next.pixels);
    if (blocked) return finish_wall_hit(world, slot, &next, blocked);
    const bool clear = ((body->bits & MOB_CLEAR) && stays_in_room(body, next.pixels)) ||
                       (!hemmed && pm__claim_room(world, slot, next.pixels, move));
    if (clear && (body->bits & MOB_QUIET)) return take_stride(world, slot, body, &next);
    return move_with_care(world, slot, &next, clear);
}

static PM_APART move_outcome check_and_move(pm_world *world, pm_mob mob, pm_vec move) {
    fixed by[AXES];
    if (!may_move_mob(world, mob) || !check_vector(world, "move", move, by)) {
        return failed_outcome(failure(world));
    }
    if (!any_pixels(by)) return 0;
    stop_coasting(world, mob.slot);
    return move_mob(world, mob.slot, by);
}

/* Where the layout allows, its first two fields are written as one word. Compilers write them apart
 * and then load both at once, which stalls for longer than the move took. */
PM_HOT pm_move_result move_result(pm_status status, bool moved, pm_dir blocked) {
    pm_move_result result = {status, moved, blocked};
#if defined(__x86_64__)
    const uint64_t both = (uint64_t)moved << 32 | status;
    if (offsetof(pm_move_result, moved) == 4) memcpy(&result, &both, sizeof both);
#endif
    return result;
}

PM_HOT bool may_glide(const pm_world *world, pm_mob mob, pm_vec move) {
    if (!world || world->depth || mob.slot >= world->mobs.capacity || !is_flat(move)) return false;
    const mob_body *body = body_in(world, mob.slot);
    return body->generation == mob.generation &&
           (body->bits & (MOB_QUIET | MOB_COASTING)) == MOB_QUIET;
}

pm_move_result pm_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    bool moved = false;
    if (may_glide(world, mob, move) && glide(body_in(world, mob.slot), move.x, move.y, &moved)) {
        if (moved) make_flags_due(world, mob.slot);
        return move_result(PM_OK, moved, 0);
    }
    const move_outcome outcome = check_and_move(world, mob, move);
    return move_result(status_of(outcome), outcome & OUTCOME_MOVED, outcome & OUTCOME_BLOCKED);
}
