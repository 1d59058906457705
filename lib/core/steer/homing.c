#include "../store/shots.h"
#include "steering.h"

enum { BEARING_BITS = 14, ROOT_BITS = 28, REMAINDER_BITS = 12 };

/* From centre to centre, scaled down so that products with it fit. */
static void bearing_of(const pm_world *world, uint32_t slot, uint32_t target, int32_t bearing[2]) {
    const mob_body *body = body_in(world, slot);
    const extent goal = box_of(world, target);
    EACH_FLAT_AXIS(a) bearing[a] = goal.lo[a] + goal.hi[a] - 2 * body->pos[a] - body->size[a];
    while (max32(abs32(bearing[X]), abs32(bearing[Y])) >> BEARING_BITS)
        EACH_FLAT_AXIS(a) bearing[a] /= 2;
}

/* To the nearest, halves away from zero, so that circling neither slows it nor favours a side. */
PM_HOT int64_t without_low_bits(int64_t value, int bits) {
    return (value + (1 << (bits - 1)) + (value >> 63)) >> bits;
}

/* What the velocity cannot hold is kept for the next turn: a slow shot's speed would drift. */
PM_HOT void turn_velocity(fixed vel[AXES], shot *state, int64_t cos, int64_t sin) {
    int64_t fine[2];
    EACH_FLAT_AXIS(a) fine[a] = vel[a] * (int64_t)(1 << REMAINDER_BITS) + state->remainder[a];
    const int64_t turned[2] = {fine[X] * cos - fine[Y] * sin, fine[X] * sin + fine[Y] * cos};
    EACH_FLAT_AXIS(a) {
        const int64_t exact = without_low_bits(turned[a], TURN_SHIFT);
        const int64_t whole = without_low_bits(exact, REMAINDER_BITS);
        state->remainder[a] = (int16_t)(exact - whole * (1 << REMAINDER_BITS));
        vel[a] = clamp32((int32_t)whole, -FIXED_MAX_SPEED, FIXED_MAX_SPEED);
    }
}

/* The cosine and sine of the angle of (along, aside), which is not (0, 0); aside is not negative.
 */
PM_HOT void angle_of(int64_t along, int64_t aside, int64_t *cos, int64_t *sin) {
    const int64_t one = 1 << TURN_SHIFT, half = one / 2;
    if (along > 0 && aside < along / 16) {
        /* Fast path, for a shot that is on course: below 1/16, three terms of 1 / sqrt(1 + t * t)
         * are exact to the last bit, and need no root. */
        const int64_t tangent = aside * one / along, square = tangent * tangent;
        const int64_t fourth = (square >> TURN_SHIFT) * (square >> TURN_SHIFT);
        *cos = one - ((square / 2 - 3 * fourth / 8 + half) >> TURN_SHIFT);
        *sin = (tangent * *cos + half) >> TURN_SHIFT;
        return;
    }
    const int shift =
        (int)highest_bit((uint64_t)(along < 0 ? -along : along) | (uint64_t)aside) - ROOT_BITS;
    const int32_t near = (int32_t)(shift > 0 ? along >> shift : along * (1 << -shift));
    const int32_t far = (int32_t)(shift > 0 ? aside >> shift : aside << -shift);
    const int32_t length = max32(length_of(near, far), 1);
    *cos = (near * one + (int64_t)sign32(near) * (length / 2)) / length;
    *sin = (far * one + length / 2) / length;
}

void pm__home(const pm_world *world, uint32_t slot) {
    shot *state = shot_of(world, slot);
    if (!is_alive(world, state->target) ||
        body_in(world, state->target.slot)->level != body_in(world, slot)->level)
        return;
    fixed *vel = body_in(world, slot)->vel;
    int32_t bearing[2];
    bearing_of(world, slot, state->target.slot, bearing);
    const int64_t x = vel[X], y = vel[Y];
    const int64_t along = x * bearing[X] + y * bearing[Y], across = x * bearing[Y] - y * bearing[X];
    const int64_t aside = across < 0 ? -across : across;
    if (!aside && along >= 0) return;
    int64_t cos = state->cos, sin = state->sin;
    if (along * sin >= aside * cos && (along > 0 || cos <= 0)) {
        angle_of(along, aside, &cos, &sin); /* the rest of the way is within one turn */
    }
    turn_velocity(vel, state, cos, across < 0 ? -sin : sin);
}
