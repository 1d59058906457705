
#include "../space/obstacles.h"
#include "../store/memory.h"
#include "../store/shots.h"
#include "bumps.h"

/* The hit is told as a step along the faster axis of its flight, or south if it is at rest. */
static pm_dir dir_of_hit(const mob_body *body) {
    const int axis = abs32(body->vel[X]) > abs32(body->vel[Y]) ? X : Y;
    return dir_along(axis, body->vel[axis] < 0 ? -1 : 1);
}

static bool would_hit(const pm_world *world, uint32_t slot, pm_mob striker) {
    if (!is_alive(world, striker)) return false;
    const obstacle found = mob_obstacle(world, striker.slot);
    const extent box = box_of(world, slot);
    return pm__confirm_block(world, slot, &found, dir_of_hit(body_in(world, slot)), box.lo);
}

static void hit_striker(pm_world *world, uint32_t slot, uint32_t striker) {
    const mob_body *body = body_in(world, slot);
    const uint32_t first = world->bumps.count;
    move_plan hit = {.blocked = dir_of_hit(body), .count = 1};
    hit.steps[0] = (blocked_step){.dir = hit.blocked, .end = first + 1};
    EACH_AXIS(a) hit.steps[0].at[a] = body->pos[a];
    shot_of(world, slot)->used = true;
    /* No move is under way, so the list is empty, and it starts with space. */
    keys_of(&world->bumps)[world->bumps.count++] = mob_atom(world, striker);
    pm__finish_move(world, slot, &hit, first, &(change){0});
    world->bumps.count = first;
}

void pm__take_strike(pm_world *world, uint32_t slot) {
    const pm_mob striker = shot_of(world, slot)->struck_by;
    shot_of(world, slot)->struck_by = (pm_mob){0};
    if (would_hit(world, slot, striker)) hit_striker(world, slot, striker.slot);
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
        note_flight(world, slot, state);
        wake(world, slot);
    }
    world->strikes.count = 0;
}
