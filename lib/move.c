#include "move.h"

#include "calls.h"
#include "crossing.h"
#include "error.h"
#include "glide.h"
#include "journal.h"
#include "nudge.h"
#include "placing.h"
#include "shots.h"
#include "sleep.h"
#include "stepwise.h"

static bool commit_sweep(pm_world *world, uint32_t slot, const stride *next,
                         const sweep_result *swept_to, bool clear, change *news) {
    const mob_body *body = body_in(world, slot);
    if (!any_pixels(swept_to->pixels)) return true;
    const extent box = shifted(extent_at(body->pos, body->size), swept_to->pixels);
    const bool may_cross = !clear && (mob_kind_of(world, body->type)->social ||
                                      (world->live_shots && (body->bits & MOB_DENSE)));
    const bool done =
        (!may_cross || pm__note_passes(world, slot, next->pixels, swept_to->pixels)) &&
        pm__relocate(world, slot, box.lo, body->level, news);
    world->passes.count = 0;
    if (done) note_motion(world, slot, swept_to->pixels);
    return done;
}

/* The whole rule, hooks and all. `clear`: the stride is known to meet nothing. */
static PM_APART move_outcome move_with_care(pm_world *world, uint32_t slot, const stride *next,
                                            bool clear, bool nudged) {
    mob_body *body = body_in(world, slot);
    const uint32_t first_bump = world->bumps.count;
    const bool heard =
        def_of(world, body)->bump || world->hears_bumps || (body->bits & MOB_INTRICATE);
    sweep_result swept_to;
    swept_to.blocked = swept_to.count = 0;
    swept_to.met_ramp = swept_to.stepped = false;
    EACH_AXIS(a) swept_to.pixels[a] = next->pixels[a];
    change news = {0};
    const uint32_t how = (heard ? MOVE_LISTS : 0) | (nudged ? MOVE_NUDGED : 0);
    const bool done = (clear || pm__work_out_move(world, slot, next->pixels, how, &swept_to)) &&
                      (swept_to.stepped ? pm__commit_journal(world, &news)
                                        : commit_sweep(world, slot, next, &swept_to, clear, &news));
    if (!done) world->strikes.count = 0;
    if (done) {
        if (world->strikes.count) pm__mark_strikes(world);
        disturb(world, slot);
        EACH_AXIS(a) body->carry[a] = (int16_t)next->carry[a];
        pm__finish_move(world, slot, &swept_to, first_bump, &news);
    }
    world->bumps.count = first_bump;
    if (!done) return failed_outcome(PM_ERR_MEMORY);
    return swept_to.blocked | (any_pixels(swept_to.pixels) ? OUTCOME_MOVED : 0);
}

move_outcome pm__move_searching(pm_world *world, uint32_t slot, fixed x, fixed y, fixed z,
                                bool nudged) {
    mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    fixed move[AXES] = {x, y};
    set_z(move, z);
    stride next = stride_of(body, move);
    if (!any_pixels(next.pixels)) return take_stride(world, slot, body, &next);
    const bool hemmed = body->bits & MOB_HEMMED;
    body->bits &= ~(uint32_t)MOB_HEMMED;
    if (z_of(next.pixels)) return move_with_care(world, slot, &next, false, nudged);
    if ((body->bits & MOB_QUIET) && kind->def.response != PM_HALT && hits_silently(world, body)) {
        const int32_t nudge =
            nudged ? sideways_nudge(world, slot, X) + sideways_nudge(world, slot, Y) : 0;
        const pm_dir blocked = hit_wall(world, slot, nudge, next.pixels);
        if (blocked) return finish_wall_hit(world, slot, &next, blocked);
    }
    const bool clear = ((body->bits & MOB_CLEAR) && stays_in_room(body, next.pixels)) ||
                       (!hemmed && pm__claim_room(world, slot, next.pixels, move));
    if (clear) disturb(world, slot);
    if (clear && (body->bits & MOB_QUIET)) return take_stride(world, slot, body, &next);
    /* A clear room may still have a stair in it that goes down. */
    return move_with_care(world, slot, &next, clear && !kind->step_height, nudged);
}

static PM_APART pm_move_result check_and_move(pm_world *world, pm_mob mob, pm_vec move) {
    fixed by[AXES];
    if (!may_move_mob(world, mob) || !check_vector(world, "move", move, by))
        return move_result(failure(world), false, 0);
    if (!any_pixels(by)) return move_result(PM_OK, false, 0);
    stop_coasting(world, mob.slot);
    return result_of(move_mob(world, mob.slot, by, false));
}

static PM_APART pm_move_result finish_glide(pm_world *world, uint32_t slot) {
    note_quiet_move(world, slot);
    return move_result(PM_OK, true, 0);
}

PM_HOT bool may_glide(const pm_world *world, pm_mob mob, pm_vec move) {
    if (!world || world->depth || world->interpolates || mob.slot >= world->mobs.capacity ||
        !is_flat(move))
        return false;
    const mob_body *body = body_in(world, mob.slot);
    return body->generation == mob.generation &&
           (body->bits & (MOB_QUIET | MOB_COASTING)) == MOB_QUIET;
}

pm_move_result pm_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    bool moved = false;
    if (PM_RARELY(!may_glide(world, mob, move) ||
                  !glide(body_in(world, mob.slot), move.x, move.y, &moved)))
        return check_and_move(world, mob, move);
    if ((body_in(world, mob.slot)->bits & MOB_STANDS) && moved)
        return finish_glide(world, mob.slot);
    return move_result(PM_OK, moved, 0);
}
