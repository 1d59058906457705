/* A shot's turn. */
#include "shots.h"

#include "bumps.h"
#include "calls.h"
#include "memory.h"
#include "obstacles.h"

enum { BEARING_BITS = 14 };

/* From centre to centre, scaled down so that products with it fit. */
static void bearing_of(const pm_world *world, uint32_t slot, uint32_t target, int32_t bearing[2]) {
    const mob_body *body = body_in(world, slot);
    const extent goal = present_box(world, target);
    EACH_FLAT_AXIS(a) bearing[a] = goal.lo[a] + goal.hi[a] - 2 * body->pos[a] - body->size[a];
    while (max32(abs32(bearing[X]), abs32(bearing[Y])) >> BEARING_BITS)
        EACH_FLAT_AXIS(a) bearing[a] /= 2;
}

/* To the nearest, halves away from zero, so that circling neither slows it nor favours a side. */
static fixed turned_part(int64_t value) {
    const int64_t rounded = (value + (1 << (TURN_SHIFT - 1)) + (value >> 63)) >> TURN_SHIFT;
    return clamp32((int32_t)rounded, -FIXED_MAX_SPEED, FIXED_MAX_SPEED);
}

static void home(const pm_world *world, uint32_t slot, const shot *state) {
    fixed *vel = body_in(world, slot)->vel;
    int32_t bearing[2];
    bearing_of(world, slot, state->target.slot, bearing);
    const int64_t x = vel[X], y = vel[Y];
    const int64_t along = x * bearing[X] + y * bearing[Y], across = x * bearing[Y] - y * bearing[X];
    const int64_t aside = across < 0 ? -across : across;
    if (!aside && along >= 0) return;
    int64_t cos = state->cos, sin = state->sin;
    if (along * sin >= aside * cos && (along > 0 || cos <= 0)) {
        /* The rest of the way is within one turn. */
        const int shift =
            (int)highest_bit((uint64_t)(along < 0 ? -along : along) | (uint64_t)aside) - TURN_SHIFT;
        const int32_t near = (int32_t)(shift > 0 ? along >> shift : along * (1 << -shift));
        const int32_t far = (int32_t)(shift > 0 ? aside >> shift : aside << -shift);
        const int32_t length = length_of(near, far);
        cos = near * ((int64_t)1 << TURN_SHIFT) / length;
        sin = far * ((int64_t)1 << TURN_SHIFT) / length;
    }
    if (across < 0) sin = -sin;
    vel[X] = turned_part(x * cos - y * sin);
    vel[Y] = turned_part(x * sin + y * cos);
}

/* The hit is told as a step along the faster axis of its flight, or south if it is at rest. */
static void hit_striker(pm_world *world, uint32_t slot, uint32_t striker) {
    const mob_body *body = body_in(world, slot);
    const int axis = abs32(body->vel[X]) > abs32(body->vel[Y]) ? X : Y;
    const uint32_t first = world->bumps.count;
    const obstacle found = mob_obstacle(world, striker);
    sweep_result hit = {.blocked = dir_along(axis, body->vel[axis] < 0 ? -1 : 1), .count = 1};
    hit.steps[0] = (blocked_step){.dir = hit.blocked, .end = first + 1};
    EACH_AXIS(a) hit.steps[0].at[a] = body->pos[a];
    if (!pm__confirm_block(world, slot, &found, hit.blocked, body->pos)) return;
    /* No move is under way, so the list is empty, and it starts with space. */
    keys_of(&world->bumps)[world->bumps.count++] = found.what;
    pm__finish_move(world, slot, &hit, first, &(change){0});
    world->bumps.count = first;
}

void pm__start_shot_turn(pm_world *world, pm_mob mob) {
    shot *state = shot_of(world, mob.slot);
    const pm_mob striker = state->struck_by;
    state->struck_by = (pm_mob){0};
    if (striker.slot && is_alive(world, striker)) {
        hit_striker(world, mob.slot, striker.slot);
        if (!is_alive(world, mob)) return;
        state = shot_of(world, mob.slot);
    }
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
        if (!is_alive(world, state->struck_by)) state->struck_by = handle_in(world, (uint32_t)pair);
        stop_coasting(world, slot);
        wake(world, slot);
    }
    world->strikes.count = 0;
}
