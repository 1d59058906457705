/* Fast path: a push among plain boxes looks once at each load, where the pixel walk would search
 * round it four times.
 *
 * It equals that walk because, with nothing to climb, carry or ask, and nothing overlapping, a push
 * moves all that is flush ahead of the pusher and of its loads, or else nothing. */
#include "../space/nearby.h"
#include "../store/memory.h"
#include "footstep.h"

typedef struct {
    pixel_walk *steps;
    int axis;
    int32_t sign;
    uint32_t pushes;
    shove_result result;
} shove;

/* Lists the mob in world->loads, unless it is there. */
PM_HOT void add_load(shove *job, uint32_t slot) {
    pm_world *world = job->steps->world;
    journal_entry *entry = pm__journal_entry(job->steps, slot);
    if (entry && entry->round[job->axis] == job->steps->round[job->axis]) return;
    if (entry && push_key(world, &world->loads, slot)) {
        entry->round[job->axis] = job->steps->round[job->axis];
    } else {
        job->steps->starved = true;
        job->result = SHOVE_UNSURE;
    }
}

PM_HOT void look_ahead_of(shove *job, uint32_t slot) {
    pm_world *world = job->steps->world;
    const mob_body *body = body_in(world, slot);
    const nearby_list *near = &world->nearby;
    const int4 step = job->axis == X ? INT4(job->sign, 0, 0, 0) : INT4(0, job->sign, 0, 0);
    forget_nearby(world); /* so that the list holds no more than this step meets */
    if (!is_plain_box(world, body) || (def_of(world, body)->pushes & ~job->pushes) ||
        !pm__gather(world, slot, swept_sides(load_pair(body->pos), load_pair(body->size), step))) {
        job->result = SHOVE_UNSURE;
    }
    for (uint32_t i = 0; i < near->count && job->result != SHOVE_UNSURE; i++) {
        const int4 shadow = load_rect(&near->shadows[i]);
        if (holds_start(shadow)) {
            job->result = SHOVE_UNSURE;
        } else if (!holds_start(minus(shadow, both_pairs(step, step)))) {
            continue;
        } else if (i >= near->walls &&
                   (def_of(world, body_in(world, near->places[i]))->groups & job->pushes)) {
            add_load(job, near->places[i]);
        } else {
            job->result = SHOVE_STUCK;
        }
    }
}

shove_result pm__shove(pixel_walk *steps, uint32_t slot, int axis, int32_t sign) {
    pm_world *world = steps->world;
    list *loads = &world->loads;
    shove job = {steps, axis, sign, def_of(world, body_in(world, slot))->pushes, SHOVE_DONE};
    if (world->index.high_standers || world->index.floors) return SHOVE_UNSURE;
    const uint32_t first = loads->count;
    const int32_t start = body_in(world, slot)->pos[axis];
    int32_t thinnest = INT32_MAX, furthest = 0;
    add_load(&job, slot);
    for (uint32_t i = first; i < loads->count && job.result != SHOVE_UNSURE; i++) {
        const mob_body *body = body_in(world, (uint32_t)keys_of(loads)[i]);
        thinnest = min32(thinnest, body->size[axis]),
        furthest = max32(furthest, abs32(body->pos[axis] - start));
        look_ahead_of(&job, (uint32_t)keys_of(loads)[i]);
    }
    if (furthest / LONGEST_CHAIN >= thinnest)
        job.result = SHOVE_UNSURE; /* a chain may be too long */
    for (; loads->count > first; loads->count--) {
        const uint32_t load = (uint32_t)keys_of(loads)[loads->count - 1];
        if (job.result == SHOVE_DONE) {
            pm__shift(steps, load, axis, sign, 0);
        } else {
            pm__journal_entry(steps, load)->round[axis] = 0;
        }
    }
    return job.result;
}
