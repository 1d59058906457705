/* Fast path: slowing down and accelerating together, for a steered mob that is on its way to the
 * velocity that it is steered to, or has it.
 *
 * It equals the two stages because such a mob is no faster than its goal on either axis. So it is
 * within its move_speed before and after, has nothing to slow, and only gains up to the goal. */
#ifndef PM_LIB_CRUISE_H
#define PM_LIB_CRUISE_H

#include "coast.h"
#include "extras.h"
#include "steering.h"

/* Each speed's share at that tilt, rounded down, in two parts so that the products stay small. */
PM_HOT ints shares_of(ints speeds, ints tilt) {
    const ints low = small_product(masked(speeds, all_ints(FIXED_STEER - 1)), tilt);
    return plus(small_product(shifted_down(speeds, STEER_SHIFT), tilt),
                shifted_down(low, STEER_SHIFT));
}

/* For a mob that is MOB_STEERED and on no surface. False, with no change, if it is not so simple.
 */
PM_HOT bool cruise(pm_world *world, uint32_t slot, const mob_speeds *speeds) {
    mob_body *body = body_in(world, slot);
    const ints steer = load_short_pair(record_in(world, slot)->steer), back = is_negative(steer);
    const fixed accel = speeds->accel;
    /* All is mirrored so that the goal is ahead. */
    const ints shares = shares_of(ints_of(speeds->move_speed, speeds->move_speed, accel, accel),
                                  negated(steer, back));
    const ints goal = low_twice(shares), own = negated(load_pair(body->vel), back);
    /* Going the other way is left to the steering, unless letting go would brake it harder. */
    const ints least = masked(minus(all_ints(0), goal), all_ints(-(accel >= speeds->decel)));
    if (signs_of(minus(goal, own)) | signs_of(minus(own, least)) ||
        !signs_of(is_less(all_ints(0), goal)) ||
        faster_than((fixed[2]){LANE(goal, X), LANE(goal, Y)}, speeds->move_speed)) {
        return false;
    }
    const ints gained = plus(own, halves_swapped(shares));
    const ints driven = low_twice(accel ? chosen(is_less(gained, goal), gained, goal) : goal);
    const ints vel = negated(driven, back), sign = is_negative(vel), speed = negated(vel, sign);
    const ints diagonal = cleared(is_same(speed, axes_swapped(speed)), is_same(speed, all_ints(0)));
    const ints carry = load_short_pair(body->carry);
    const ints aligned = negated(SHUFFLED(ints, carry, carry, 0, 0, 0, 0),
                                 flipped(sign, SHUFFLED(ints, sign, sign, 0, 0, 0, 0)));
    store_pair(body->vel, vel);
    store_short_pair(body->carry, chosen(diagonal, aligned, carry));
    face_steering(body, def_of(world, body), heading_along(steer));
    return true;
}

#endif
