/* Steering asks for a goal velocity. Each axis is driven towards its part of the goal, and the rest
 * of the velocity is slowed along its own line. So a mob pressed diagonally into a wall still runs
 * along it at full diagonal speed. */
#include "steering.h"

#include "calls.h"
#include "coast.h"
#include "error.h"
#include "extras.h"
#include "surfaces.h"

enum { DIAGONAL_STEER = 11585 }; /* FIXED_STEER / sqrt(2), rounded down */

PM_HOT fixed steered_part(fixed speed, int32_t steer) {
    return scaled(speed, steer, FIXED_STEER);
}

/* Takes `by` from the vector's length, but leaves `least`. */
static void shorten(fixed vector[2], fixed by, fixed least) {
    const fixed length = length_of(vector[X], vector[Y]), kept = max32(length - by, least);
    if (kept >= length) return;
    EACH_FLAT_AXIS(a) vector[a] = scaled(vector[a], kept, length);
}

/* The mob's speeds where it stands; `changed` holds them if a surface makes a difference. */
PM_HOT const mob_speeds *speeds_here(const pm_world *world, uint32_t slot, mob_speeds *changed) {
    const surface *feel = surface_under(world, slot);
    if (!feel) return speeds_of(world, slot);
    *changed = pm__speeds_on(feel, *speeds_of(world, slot));
    return changed;
}

void pm__slow_down(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    mob_speeds changed;
    const mob_speeds *speeds = speeds_here(world, slot, &changed);
    const bool steered = body->bits & MOB_STEERED;
    if (!steered || faster_than(body->vel, speeds->move_speed)) {
        shorten(body->vel, speeds->decel, steered ? speeds->move_speed : 0);
        return;
    }
    const int16_t *steer = record_in(world, slot)->steer;
    fixed spare[2];
    EACH_FLAT_AXIS(a) {
        const fixed goal = steered_part(speeds->move_speed, steer[a]);
        spare[a] = body->vel[a] - clamp32(body->vel[a], min32(goal, 0), max32(goal, 0));
        /* Steering against the motion brakes it, unless letting go would brake it harder. */
        if (sign32(goal) * body->vel[a] < 0 && speeds->accel >= speeds->decel) spare[a] = 0;
    }
    if (!(spare[X] | spare[Y])) return;
    EACH_FLAT_AXIS(a) body->vel[a] -= spare[a];
    shorten(spare, speeds->decel, 0);
    EACH_FLAT_AXIS(a) body->vel[a] += spare[a];
}

static void drive(fixed vel[2], const mob_speeds *speeds, const int16_t steer[2]) {
    const fixed before[2] = {vel[X], vel[Y]};
    EACH_FLAT_AXIS(a) {
        const fixed goal = steered_part(speeds->move_speed, steer[a]);
        const fixed gained = vel[a] + steered_part(speeds->accel, steer[a]);
        if (!speeds->accel) {
            vel[a] = goal;
        } else if (goal > 0) {
            vel[a] = max32(vel[a], min32(gained, goal));
        } else if (goal < 0) {
            vel[a] = min32(vel[a], max32(gained, goal));
        }
    }
    if (!faster_than(vel, speeds->move_speed)) return;
    shorten(vel, 2 * FIXED_MAX_SPEED, max32(speeds->move_speed, length_of(before[X], before[Y])));
}

void pm__accelerate(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    mob_speeds changed;
    const mob_speeds *speeds = speeds_here(world, slot, &changed);
    const int16_t *steer = record_in(world, slot)->steer;
    face_steering(body, def_of(world, body), heading_of(steer[X], steer[Y]));
    /* A knock-back runs straight until it has faded. */
    if (speeds->decel && faster_than(body->vel, speeds->move_speed)) return;
    drive(body->vel, speeds, steer);
    /* Equal carries make a diagonal step on both axes at once, rather than in a zigzag. */
    if (body->vel[X] && abs32(body->vel[X]) == abs32(body->vel[Y])) {
        body->carry[Y] = (int16_t)(body->vel[X] == body->vel[Y] ? body->carry[X] : -body->carry[X]);
    }
}

pm_status pm_slow_down(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    pm__slow_down(world, mob.slot);
    return PM_OK;
}

pm_status pm_accelerate(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    if (body_in(world, mob.slot)->bits & MOB_STEERED) pm__accelerate(world, mob.slot);
    return PM_OK;
}

PM_HOT pm_status steer_mob(pm_world *world, uint32_t slot, const int16_t tilt[2]) {
    mob_body *body = stop_coasting(world, slot);
    if (!(tilt[X] | tilt[Y])) {
        body->bits &= ~(uint32_t)MOB_STEERED;
        return PM_OK;
    }
    memcpy(record_in(world, slot)->steer, tilt, sizeof(int16_t[2]));
    body->bits |= MOB_STEERED;
    wake(world, slot);
    return PM_OK;
}

pm_status pm_move(pm_world *world, pm_mob mob, pm_dir dir) {
    enum { F = FIXED_STEER, D = DIAGONAL_STEER };
    static const int16_t tilts[16][2] = {{0, 0}, {0, -F}, {0, F},  {0, 0},   {F, 0},  {D, -D},
                                         {D, D}, {F, 0},  {-F, 0}, {-D, -D}, {-D, D}, {-F, 0},
                                         {0, 0}, {0, -F}, {0, F},  {0, 0}};
    if (!may_change_mob(world, mob) || (dir >= 16 && !pm__check_sides(world, "dir", dir)))
        return failure(world);
    return steer_mob(world, mob.slot, tilts[dir % 16]);
}

pm_status pm_steer(pm_world *world, pm_mob mob, float x, float y) {
    fixed stick[2];
    if (!may_change_mob(world, mob) ||
        !pm__check_number(world, "x", x, -PM_MAX_SPEED, PM_MAX_SPEED, &stick[X]) ||
        !pm__check_number(world, "y", y, -PM_MAX_SPEED, PM_MAX_SPEED, &stick[Y])) {
        return failure(world);
    }
    EACH_FLAT_AXIS(a) stick[a] *= FIXED_STEER / FIXED_ONE;
    /* Rounded up, so that no tilt is more than full. */
    int32_t length = length_of(stick[X], stick[Y]);
    length = max32(length + (squared_length(length, 0) < squared_length(stick[X], stick[Y])),
                   FIXED_STEER);
    int16_t tilt[2];
    EACH_FLAT_AXIS(a) tilt[a] = (int16_t)scaled(stick[a], FIXED_STEER, length);
    return steer_mob(world, mob.slot, tilt);
}

pm_status pm_set_facing(pm_world *world, pm_mob mob, pm_dir dir) {
    if (!may_change_mob(world, mob) || !pm__check_sides(world, "dir", dir)) return failure(world);
    if (!dir || dir != heading_of(sign_of_dir(dir, X), sign_of_dir(dir, Y))) {
        return pm__fail(world, PM_ERR_ARGUMENT,
                        "dir is %" PRIu32 ", but must be one of the eight directions", dir);
    }
    mob_body *body = stop_coasting(world, mob.slot);
    body->bits = (body->bits & ~(uint32_t)MOB_FACING) | MOB_KEEPS_FACING | dir;
    return PM_OK;
}

pm_state pm_get_state(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return PM_STANDING;
    return (pm_state)((present_bits(world, mob.slot) & MOB_STATE) >> MOB_STATE_SHIFT);
}

pm_dir pm_get_facing(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? present_bits(world, mob.slot) & MOB_FACING : 0;
}
