/* A shot's turn. */
#include "shots.h"

#include "bumps.h"
#include "calls.h"
#include "memory.h"
#include "move.h"
#include "obstacles.h"

enum { BEARING_BITS = 14, ROOT_BITS = 28, REMAINDER_BITS = 12 };

/* From centre to centre, scaled down so that products with it fit. */
static void bearing_of(const pm_world *world, uint32_t slot, uint32_t target, int32_t bearing[2]) {
    const mob_body *body = body_in(world, slot);
    const extent goal = present_box(world, target);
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

static void home(const pm_world *world, uint32_t slot, shot *state) {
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

/* The hit is told as a step along the faster axis of its flight, or south if it is at rest. */
static pm_dir dir_of_hit(const mob_body *body) {
    const int axis = abs32(body->vel[X]) > abs32(body->vel[Y]) ? X : Y;
    return dir_along(axis, body->vel[axis] < 0 ? -1 : 1);
}

static bool would_hit(const pm_world *world, uint32_t slot, pm_mob striker) {
    if (!is_alive(world, striker)) return false;
    const obstacle found = mob_obstacle(world, striker.slot);
    const extent box = present_box(world, slot);
    return pm__confirm_block(world, slot, &found, dir_of_hit(body_in(world, slot)), box.lo);
}

static void hit_striker(pm_world *world, uint32_t slot, uint32_t striker) {
    const mob_body *body = body_in(world, slot);
    const uint32_t first = world->bumps.count;
    sweep_result hit = {.blocked = dir_of_hit(body), .count = 1};
    hit.steps[0] = (blocked_step){.dir = hit.blocked, .end = first + 1};
    EACH_AXIS(a) hit.steps[0].at[a] = body->pos[a];
    shot_of(world, slot)->used = true;
    /* No move is under way, so the list is empty, and it starts with space. */
    keys_of(&world->bumps)[world->bumps.count++] = mob_thing(world, striker);
    pm__finish_move(world, slot, &hit, first, &(change){0});
    world->bumps.count = first;
}

void pm__start_shot_turn(pm_world *world, pm_mob mob) {
    shot *state = shot_of(world, mob.slot);
    const pm_mob striker = state->struck_by;
    state->struck_by = (pm_mob){0};
    if (striker.slot && would_hit(world, mob.slot, striker)) {
        hit_striker(world, mob.slot, striker.slot);
        if (!is_alive(world, mob)) return;
        state = shot_of(world, mob.slot);
    }
    if (state->lingers && any_pixels(body_in(world, mob.slot)->vel)) state->used = true;
    if (state->homes && is_alive(world, state->target) &&
        body_in(world, state->target.slot)->level == body_in(world, mob.slot)->level) {
        home(world, mob.slot, state);
    }
}

void pm__end_shot_turn(pm_world *world, pm_mob mob) {
    if (shot_of(world, mob.slot)->last_turn > world->tick) return;
    pm_mob_hook *expired = def_of(world, body_in(world, mob.slot))->expired;
    if (expired) call_mob_hook(world, expired, mob);
    if (is_alive(world, mob)) pm_destroy(world, mob);
}

void pm__mark_strikes(pm_world *world) {
    pm__sort_keys(&world->strikes, 0);
    for (uint32_t i = 0; i < world->strikes.count; i++) {
        const uint64_t pair = keys_of(&world->strikes)[i];
        const uint32_t slot = (uint32_t)(pair >> 32);
        shot *state = shot_of(world, slot);
        if (state->lingers && state->used && !any_pixels(body_in(world, slot)->vel)) continue;
        /* One that can_bump lets through must not take the place of one that it does not. */
        if (would_hit(world, slot, state->struck_by)) continue;
        state->struck_by = handle_in(world, (uint32_t)pair);
        stop_coasting(world, slot);
        wake(world, slot);
    }
    world->strikes.count = 0;
}
