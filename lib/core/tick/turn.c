#include "turn.h"

#include "../contact/belts.h"
#include "../contact/hooks.h"
#include "../contact/surfaces.h"
#include "../move/bumps.h"
#include "../move/flags.h"
#include "../move/move.h"
#include "../move/short_move.h"
#include "../path/route.h"
#include "../steer/gravity.h"
#include "../steer/jostle.h"
#include "../steer/running.h"
#include "../store/error.h"
#include "../store/machine.h"
#include "../store/shots.h"
#include "sleep.h"

/* ---- The stages ---- */

/* `ends_turn`: nothing that the game could see follows the mob's move. can_bump may answer by the
 * velocity, so its answers cannot wait. */
PM_HOT void act(pm_world *world, pm_mob mob, pm_mob_hook *action, bool ends_turn) {
    const uint32_t bits = body_in(world, mob.slot)->bits;
    if (bits & MOB_TRACKS) {
        owe_flags(world, mob.slot);
        if (!ends_turn || PM_RARELY(bits & (MOB_ASKS | MOB_SHOT))) pay_flags(world);
    }
    if (!ends_turn) count_hook_call(world); /* a turn starts the count */
    enter_hook(world);
    action(world, &(pm_mob_event){mob});
    leave_hook(world);
}

/* The last stage. */
PM_HOT move_outcome advance(pm_world *world, uint32_t slot, mob_body *body) {
    const surface *feel = surface_under(world, slot);
    const bool nudged = body->bits & MOB_DRIVEN;
    fixed conveyed[AXES];
    if (feel) {
        const int4 belt = belt_move(world, slot, feel);
        EACH_FLAT_AXIS(a)
            conveyed[a] = clamp32(body->vel[a] + LANE(belt, a), -FIXED_MAX_SPEED, FIXED_MAX_SPEED);
        set_z(conveyed, z_of(body->vel));
    }
    body->bits &= ~(uint32_t)MOB_DRIVEN;
    return pm__move(world, slot, feel ? conveyed : body->vel, nudged);
}

/* For a steered mob that may have no corner nudge, or no use for it. */
static PM_APART move_outcome move_among_slopes(pm_world *world, uint32_t slot,
                                               const fixed move[AXES], bool queues) {
    const mob_body *body = body_in(world, slot);
    if (def_of(world, body)->corner_nudge && !queues) return pm__move(world, slot, move, true);
    const int4 way =
        swept_sides(load_pair(body->pos), load_pair(body->size),
                    whole_pixels_of(plus(load_pair(move), load_short_pair(body->carry))));
    tile_window window;
    if (find_window(&world->map, way, &window) &&
        !marks_in(&world->map, PLANE_WALLS, body->level, window))
        return pm__move_straight(world, slot, load_pair(move), z_of(move));
    return pm__move_anyhow(world, slot, load_pair(move), z_of(move), MOVE_SLIDES);
}

/* The same for a mob that may be jostled. In a queue the others ease it round corners. */
PM_HOT move_outcome advance_in_crowd(pm_world *world, uint32_t slot, mob_body *body) {
    const surface *feel = surface_under(world, slot);
    const bool changed = feel || is_crushed(world, slot);
    bool queues = false;
    fixed move[AXES];
    int4 by = pm__ease(world, slot, body, &queues);
    if (feel) by = plus(by, belt_move(world, slot, feel));
    if (PM_RARELY(!is_within(by, FIXED_MAX_SPEED)) && changed)
        EACH_FLAT_AXIS(a) LANE(by, a) = clamp32(LANE(by, a), -FIXED_MAX_SPEED, FIXED_MAX_SPEED);
    store_pair(move, by);
    set_z(move, z_of(body->vel));
    const bool driven = body->bits & MOB_DRIVEN;
    body->bits &= ~(uint32_t)MOB_DRIVEN;
    if (PM_RARELY(world->has_slopes) && driven) return move_among_slopes(world, slot, move, queues);
    return pm__move(world, slot, move, driven && !queues);
}

static PM_APART move_outcome advance_on_ladder(pm_world *world, uint32_t slot) {
    const pm_mob mob = handle_in(world, slot);
    const running_move move = move_on_ladder(world, slot, body_in(world, slot));
    const move_outcome outcome =
        pm__move_anyhow(world, slot, INT4(move.x, move.y, 0, 0), 0, move.help);
    if (is_still_alive(world, mob) && is_climbing(world, slot))
        pm__end_climb_if_over(world, slot, outcome & OUTCOME_BLOCKED);
    return outcome;
}

/* The same for a runner, whom a crowd or a conveyor moves only in x. */
PM_HOT move_outcome advance_running(pm_world *world, uint32_t slot, mob_body *body,
                                    bool ends_turn) {
    if (PM_RARELY(is_climbing(world, slot))) return advance_on_ladder(world, slot);
    bool queues = false;
    const running_move move =
        move_on_foot(world, slot, body, LANE(pm__ease(world, slot, body, &queues), X));
    return pm__move_in_side_view(world, slot, INT4(move.x, move.y, 0, 0), move.help, ends_turn);
}

static PM_APART move_outcome advance_running_by_call(pm_world *world, uint32_t slot) {
    return advance_running(world, slot, body_in(world, slot), false);
}

PM_HOT void stages_after_path(pm_world *world, pm_mob mob, bool ends_turn, turn_mode mode) {
    mob_body *body = body_in(world, mob.slot);
    move_outcome outcome;
    if (mode == TURN_SIDE_VIEW && (body->bits & MOB_FALLS)) {
        run_and_pose(world, mob.slot, body);
        outcome = ends_turn ? advance_running(world, mob.slot, body, true)
                            : advance_running_by_call(world, mob.slot);
    } else {
        pm__change_speed(world, mob.slot, body, mode != TURN_PLAIN);
        body->bits = posed_bits(body);
        if (mode != TURN_SIDE_VIEW) show_jumping(world, mob.slot, false);
        outcome = (mode == TURN_PLAIN ? advance : advance_in_crowd)(world, mob.slot, body);
    }
    if (status_of(outcome)) world->tick_starved = true;
}

PM_HOT void stages_after_action(pm_world *world, pm_mob mob, bool ends_turn, turn_mode mode) {
    if (body_in(world, mob.slot)->bits & MOB_ROUTED) {
        pm__follow_path(world, mob.slot);
        if (!is_still_alive(world, mob)) return;
    }
    stages_after_path(world, mob, ends_turn, mode);
}

PM_HOT void default_movement(pm_world *world, pm_mob mob, bool ends_turn, turn_mode mode) {
    pm_mob_hook *action = def_of(world, body_in(world, mob.slot))->action;
    apply_gravity(world, mob.slot, mode == TURN_SIDE_VIEW);
    if (action) {
        act(world, mob, action, ends_turn);
        if (!is_still_alive(world, mob)) return;
    }
    stages_after_action(world, mob, ends_turn, mode);
}

pm_move_result pm_advance(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return result_of(failed_outcome(failure(world)));
    mob_body *body = body_in(world, mob.slot);
    return result_of(is_runner(world, body) ? advance_running_by_call(world, mob.slot)
                                            : advance_in_crowd(world, mob.slot, body));
}

void pm_default_movement(pm_world *world, const pm_mob_event *event) {
    if (!may_run_hooks(world) || !pm__check_given(world, "event", event)) return;
    const pm_mob mob = event->self;
    if (!check_alive(world, "mob", mob)) return;
    wake(world, mob.slot);
    default_movement(world, mob, false, is_side_view(world) ? TURN_SIDE_VIEW : TURN_IN_CROWD);
}

pm_status pm_action(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    pm_mob_hook *action = def_of(world, body_in(world, mob.slot))->action;
    if (action) act(world, mob, action, false);
    return PM_OK;
}

pm_status pm_set_state(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body *body = body_in(world, mob.slot);
    body->bits = is_runner(world, body) ? running_pose(body) : posed_bits(body);
    show_jumping(world, mob.slot, is_side_view(world));
    return PM_OK;
}

/* ---- The turn ---- */

/* Would its next turn change nothing and call nothing, its action hook aside? */
PM_HOT bool is_at_rest(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    return !any_pixels(body->vel) && !world->woken_in_turn &&
           !(body->bits & (MOB_STEERED | MOB_ROUTED | MOB_STATE)) && !wishes_to_jump(world, slot) &&
           !may_fall(world, slot) && !on_conveyor(world, slot) && !shot_is_busy(world, slot) &&
           !((body->bits & MOB_TRACKS) && pm__has_stepping_hook(world, slot)) &&
           (!(body->bits & MOB_IN_CROWD) || pm__settle(world, slot));
}

static PM_APART void rest_if_it_can(pm_world *world, uint32_t slot) {
    const mob_kind *kind = mob_kind_of(world, body_in(world, slot)->type);
    if (kind->thinks) {
        if (kind->sleepy && is_at_rest(world, slot)) pm__try_to_sleep(world, slot);
    } else if (is_at_rest(world, slot)) {
        rest(world, slot);
    }
}

static PM_APART void expire(pm_world *world, pm_mob mob) {
    pm_mob_hook *expired = def_of(world, body_in(world, mob.slot))->expired;
    if (expired) call_mob_hook(world, expired, mob);
    if (is_still_alive(world, mob)) pm_destroy(world, mob);
}

/* `bits` are as its turn began. */
PM_HOT void end_turn(pm_world *world, pm_mob mob, uint32_t bits) {
    if ((bits & MOB_SHOT) && is_still_alive(world, mob) && !only_flies(world, mob.slot) &&
        shot_of(world, mob.slot)->last_turn <= world->tick)
        expire(world, mob);
    if (!is_still_alive(world, mob)) return;
    if (body_in(world, mob.slot)->bits & MOB_FLAGS_DUE) set_flags(world, mob.slot);
    if (!(body_in(world, mob.slot)->bits & MOB_STATE)) rest_if_it_can(world, mob.slot);
}

/* The hit that it was struck with, and homing. False if that was its end. */
PM_HOT bool start_shot_turn(pm_world *world, pm_mob mob) {
    if (only_flies(world, mob.slot)) return true;
    if (PM_RARELY(shot_of(world, mob.slot)->struck_by.slot)) {
        pm__take_strike(world, mob.slot);
        if (!is_still_alive(world, mob)) return false;
    }
    shot *state = shot_of(world, mob.slot);
    if (state->lingers && any_pixels(body_in(world, mob.slot)->vel)) state->used = true;
    note_flight(world, mob.slot, state);
    if (state->homes) pm__home(world, mob.slot);
    return true;
}

PM_HOT void take_staged_turn(pm_world *world, uint32_t slot, turn_mode mode) {
    const pm_mob mob = start_turn(world, slot);
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_TRACKS) && world->has_contacts && record_in(world, slot)->contacts) {
        pm__tell_stepping(world, mob);
        if (!is_still_alive(world, mob)) return;
    }
    if (PM_RARELY(bits & MOB_SHOT) && !start_shot_turn(world, mob)) return;
    pm_mob_hook *movement = def_of(world, body_in(world, slot))->movement;
    if (movement) {
        call_mob_hook(world, movement, mob);
    } else {
        default_movement(world, mob, true, mode);
    }
    end_turn(world, mob, bits);
}

void pm__take_turn(pm_world *world, uint32_t slot) {
    take_staged_turn(world, slot, TURN_PLAIN);
}

void pm__take_turn_in_crowd(pm_world *world, uint32_t slot) {
    take_staged_turn(world, slot, TURN_IN_CROWD);
}

PM_TUNED static PM_APART void take_tuned_side_turn(pm_world *world, uint32_t slot) {
    take_staged_turn(world, slot, TURN_SIDE_VIEW);
}

static PM_APART void take_untuned_side_turn(pm_world *world, uint32_t slot) {
    take_staged_turn(world, slot, TURN_SIDE_VIEW);
}

void pm__take_side_turn(pm_world *world, uint32_t slot) {
    if (HAS_HEIGHT)
        (world->tuned == TUNED_RUNS ? take_tuned_side_turn : take_untuned_side_turn)(world, slot);
}

#ifdef PM_AVX2
void pm__finish_turn_alone(pm_world *world, uint32_t slot) {
    const pm_mob mob = start_turn(world, slot);
    pm__follow_alone(world, slot);
    if (is_still_alive(world, mob)) stages_after_path(world, mob, true, TURN_IN_CROWD);
    end_turn(world, mob, 0);
}

void pm__finish_turn_in_crowd(pm_world *world, uint32_t slot) {
    const pm_mob mob = start_turn(world, slot);
    mob_body *body = body_in(world, slot);
    body->bits = posed_bits(body);
    if (status_of(advance_in_crowd(world, slot, body))) world->tick_starved = true;
    end_turn(world, mob, 0);
}

void pm__finish_eased_turn(pm_world *world, uint32_t slot, int4 move) {
    const pm_mob mob = start_turn(world, slot);
    mob_body *body = body_in(world, slot);
    body->bits = posed_bits(body);
    if (status_of(pm__move_straight(world, slot, move, 0))) world->tick_starved = true;
    end_turn(world, mob, 0);
}

#ifndef TWO_DIMENSIONAL
pm_mob pm__start_side_turn(pm_world *world, uint32_t slot, pm_mob_hook *action) {
    const pm_mob mob = start_turn(world, slot);
    apply_gravity(world, slot, true);
    act(world, mob, action, true);
    return mob;
}

PM_TUNED void pm__finish_side_turn(pm_world *world, pm_mob mob) {
    if (is_still_alive(world, mob)) stages_after_action(world, mob, true, TURN_SIDE_VIEW);
    end_turn(world, mob, 0);
}
#endif
#endif

/* Every stage but the last two would do nothing, unless a shot's hit has changed that. */
void pm__take_plain_turn(pm_world *world, uint32_t slot) {
    const pm_mob mob = start_turn(world, slot);
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_SHOT) && !start_shot_turn(world, mob)) return;
    mob_body *body = body_in(world, slot);
    if (PM_RARELY(body->bits & MOB_NEEDS_STAGES)) {
        pm_mob_hook *movement = def_of(world, body)->movement;
        movement ? call_mob_hook(world, movement, mob)
                 : pm_default_movement(world, &(pm_mob_event){mob});
    } else {
        body->bits = posed_bits(body);
        world->tick_starved |= status_of(pm__move_straight(world, slot, load_pair(body->vel),
                                                           z_of(body->vel))) != PM_OK;
    }
    end_turn(world, mob, bits);
}
