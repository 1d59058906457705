#include "turn.h"

#include "calls.h"
#include "cruise.h"
#include "error.h"
#include "flight.h"
#include "height.h"
#include "move.h"
#include "nudge.h"
#include "route.h"
#include "shots.h"
#include "sleep.h"
#include "steering.h"
#include "surfaces.h"

/* ---- The stages ---- */

PM_HOT void set_state(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    body->bits = posed_bits(body);
    show_jumping(world, slot);
}

PM_HOT void act(pm_world *world, pm_mob mob, pm_mob_hook *action) {
    set_flags_if(world, mob.slot, MOB_TRACKS);
    call_mob_hook(world, action, mob);
}

/* However gently a sliding mob is steered into a wall, it tries a step that way, to find a gap. */
static PM_APART void press_on(const pm_world *world, uint32_t slot, fixed move[AXES]) {
    const stride next = stride_of(body_in(world, slot), move);
    EACH_FLAT_AXIS(a) {
        if (next.pixels[a] || !next.pixels[!a] || !pm__is_pressing(world, slot, a)) continue;
        move[a] = steered_sign(world, slot, a) * FIXED_ONE - body_in(world, slot)->carry[a];
    }
}

PM_HOT move_outcome advance(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    const surface *feel = surface_under(world, slot);
    const bool nudged = body->bits & MOB_DRIVEN;
    fixed move[AXES];
    EACH_AXIS(a) move[a] = body->vel[a];
    if (feel) EACH_FLAT_AXIS(a)
    move[a] = clamp32(move[a] + feel->conveyor[a], -FIXED_MAX_SPEED, FIXED_MAX_SPEED);
    if (nudged) {
        const int16_t *steer = record_in(world, slot)->steer;
        body->bits &= ~(uint32_t)MOB_DRIVEN;
        if ((steer[X] && abs32(move[X]) <= FIXED_ONE) || (steer[Y] && abs32(move[Y]) <= FIXED_ONE))
            press_on(world, slot, move);
    }
    return move_mob(world, slot, move, nudged);
}

PM_HOT void change_speed(pm_world *world, uint32_t slot) {
    const mob_speeds *speeds = speeds_of(world, slot);
    const bool steered = body_in(world, slot)->bits & MOB_STEERED;
    if (steered && !surface_under(world, slot) && cruise(world, slot, speeds)) return;
    if (speeds->decel) pm__slow_down(world, slot);
    if (steered) pm__accelerate(world, slot);
}

/* A hook cannot start a mob coasting, so it is enough that the mob is not coasting at the start. */
PM_HOT void default_movement(pm_world *world, pm_mob mob) {
    pm_mob_hook *action = def_of(world, body_in(world, mob.slot))->action;
    apply_gravity(world, mob.slot);
    if (action) {
        act(world, mob, action);
        if (!is_alive(world, mob)) return;
    }
    if (body_in(world, mob.slot)->bits & MOB_ROUTED) {
        pm__follow_path(world, mob.slot);
        if (!is_alive(world, mob)) return;
    }
    change_speed(world, mob.slot);
    set_state(world, mob.slot);
    if (status_of(advance(world, mob.slot))) world->tick_starved = true;
}

pm_move_result pm_advance(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return result_of(failed_outcome(failure(world)));
    stop_coasting(world, mob.slot);
    return result_of(advance(world, mob.slot));
}

void pm_default_movement(pm_world *world, const pm_mob_event *event) {
    if (!may_run_hooks(world) || !pm__check_given(world, "event", event)) return;
    const pm_mob mob = event->self;
    if (!check_alive(world, "mob", mob)) return;
    wake(world, mob.slot);
    stop_coasting(world, mob.slot);
    default_movement(world, mob);
}

pm_status pm_action(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    pm_mob_hook *action = def_of(world, body_in(world, mob.slot))->action;
    if (action) act(world, mob, action);
    return PM_OK;
}

pm_status pm_set_state(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    set_state(world, mob.slot);
    return PM_OK;
}

/* ---- The turn ---- */

/* Would its next turn change nothing and call nothing, its mind aside? */
PM_HOT bool is_at_rest(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    return !any_pixels(body->vel) && !world->woken_in_turn &&
           !(body->bits & (MOB_STEERED | MOB_ROUTED | MOB_STATE)) && !wishes_to_jump(world, slot) &&
           !may_fall(world, slot) && !on_conveyor(world, slot) &&
           !shot_is_busy(world, slot, true) &&
           !((body->bits & MOB_TRACKS) && pm__has_stepping_hook(world, slot));
}

/* Would its next turns only add its velocity, so long as they met nothing? */
PM_HOT bool keeps_its_velocity(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    return !(body->bits & (MOB_STEERED | MOB_DRIVEN | MOB_ROUTED)) &&
           (body->vel[X] | body->vel[Y]) && !z_of(body->vel) && !wishes_to_jump(world, slot) &&
           !speeds_of(world, slot)->decel && !has_side_flags(world, slot) &&
           !shot_is_busy(world, slot, false);
}

static PM_APART void try_to_coast(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    int32_t turns = may_fly(world, body) ? pm__plan_flight(world, slot) : NO_FLIGHT;
    if (turns == NO_FLIGHT) {
        turns =
            body->bits & MOB_QUIET ? (int32_t)turns_in(body, &body->room, room_margin(body)) : 0;
        if (!turns) return;
    }
    start_coasting(world, slot, body, turns_to_live(world, slot, world->tick + 1, (uint32_t)turns));
}

PM_HOT void end_turn(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    set_flags_if(world, slot, MOB_FLAGS_DUE);
    if (kind->minded) {
        if (kind->sleepy && is_at_rest(world, slot)) pm__try_to_sleep(world, slot);
    } else if (keeps_its_velocity(world, slot)) {
        try_to_coast(world, slot);
    } else if (is_at_rest(world, slot)) {
        rest(world, slot);
    }
    /* It has left the line that fliers were timed against. */
    if (PM_RARELY((body->bits & (MOB_FLOWN | MOB_COASTING)) == MOB_FLOWN))
        pm__occupy(world, slot, ALREADY_FILED);
}

void pm__end_turn(pm_world *world, uint32_t slot) {
    end_turn(world, slot);
}

static void run_movement(pm_world *world, pm_mob mob) {
    pm_mob_hook *movement = def_of(world, body_in(world, mob.slot))->movement;
    if (movement) {
        call_mob_hook(world, movement, mob);
    } else {
        default_movement(world, mob);
    }
}

/* For most shots every stage but the last two does nothing. */
PM_HOT void take_shot_turn(pm_world *world, pm_mob mob) {
    pm__start_shot_turn(world, mob);
    if (!is_alive(world, mob)) return;
    mob_body *body = body_in(world, mob.slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    if ((body->bits & (MOB_STANDS | MOB_STEERED | MOB_DRIVEN | MOB_EXTRA)) || kind->minded ||
        kind->speeds.decel) {
        run_movement(world, mob);
    } else {
        body->bits = posed_bits(body);
        if (status_of(move_mob(world, mob.slot, body->vel, false))) world->tick_starved = true;
    }
    if (is_alive(world, mob) && shot_of(world, mob.slot)->last_turn <= world->tick)
        pm__end_shot_turn(world, mob);
}

void pm__take_turn(pm_world *world, uint32_t slot) {
    const pm_mob mob = handle_in(world, slot);
    world->cursor = slot + 1;
    world->turns++;
    world->woken_in_turn = false;
    world->nested_calls = 0;
    if ((body_in(world, slot)->bits & MOB_TRACKS) && world->has_contacts &&
        record_in(world, slot)->contacts) {
        pm__tell_stepping(world, mob);
        if (!is_alive(world, mob)) return;
    }
    if (body_in(world, slot)->bits & MOB_SHOT) {
        take_shot_turn(world, mob);
    } else {
        run_movement(world, mob);
    }
    if (is_alive(world, mob)) end_turn(world, slot);
}
