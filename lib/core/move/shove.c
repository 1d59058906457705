/* Fast path: a push among plain boxes looks once at each load, mostly at just the cells by its
 * leading face, where the pixel walk would search round it four times.
 *
 * It equals that walk because, with nothing to climb, carry or ask, and no mob astride another's
 * face, a push moves all that is flush ahead of the pusher and of its loads, or else nothing. */
#include "shove.h"

#include "../contact/standing.h"

#define MOB_LISTED (UINT32_C(1) << 31) /* in a body's bits, while it is among a step's loads */

typedef struct {
    pm_world *world;
    shove *job;
    extent box;
} chain_link;

PM_HOT void add_load(pm_world *world, shove *job, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if ((body->bits & MOB_LISTED) || job->result == SHOVE_STARVED) return;
    if (push_key(world, &world->loads, slot | (uint32_t)job->axis * LOAD_IN_Y)) {
        body->bits |= MOB_LISTED;
    } else {
        job->result = SHOVE_STARVED;
    }
}

static bool meet_obstacle(void *context, const obstacle *found) {
    const chain_link *link = context;
    const uint32_t slot = mob_of_atom(found->what).slot;
    const bool gives = is_mob_of(link->world, found->what, link->job->pushes);
    if (gives && link->job->on_grid) return is_on_push_grid(&link->world->push_grid, slot);
    if (found->only || is_sloped(found) || extents_overlap(&found->box, &link->box)) return false;
    gives ? add_load(link->world, link->job, slot) : worsen(link->job, SHOVE_STUCK);
    return true;
}

void pm__search_ahead(pm_world *world, shove *job, uint32_t slot, int4 corner) {
    const mob_body *body = body_in(world, slot);
    mob_body there = *body;
    store_pair(there.pos, corner);
    chain_link link = {world, job, extent_at(there.pos, there.size)};
    extent way = link.box;
    (job->sign > 0 ? way.hi : way.lo)[job->axis] += job->sign;
    if (!is_plain_box(world, body) || (def_of(world, body)->pushes & ~job->pushes) ||
        z_of(body->pos) < 0 || !each_stander(world, &there, end_at_any, NULL) ||
        !pm__each_obstacle(world, slot, &way, meet_obstacle, &link))
        worsen(job, SHOVE_UNSURE);
}

/* The same for a plain load; false if more than loads may be ahead. `step` is what a step adds to
 * its sides, and `rear` marks the side that is left out. */
PM_HOT bool glance_ahead(pm_world *world, shove *job, const mob_body *body, int4 corner, int4 step,
                         int4 rear) {
    const int4 box = both_pairs(corner, plus(corner, load_pair(body->size)));
    if (may_meet_wall(world, body->level, box, job->axis, job->sign)) return false;
    const int4 face = plus(plus(box, step), masked(minus(halves_swapped(box), box), rear));
    uint32_t found[MOST_AT_A_GLANCE];
    const uint32_t count = pm__glance(world, body->level, face, found);
    if (PM_RARELY(count >= MOST_AT_A_GLANCE)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const mob_body *other = body_in(world, found[i]);
        if (!sides_overlap(sides_of(other), face) || other == body || !found[i]) continue;
        if (PM_RARELY(sides_overlap(sides_of(other), box) || other->level != body->level ||
                      z_of(other->pos)))
            return false;
        const mob_kind *kind = mob_kind_of(world, other->type);
        if (PM_RARELY(!(kind->def.groups & job->pushes) || (HAS_HEIGHT && kind->ramp.rise)))
            return false;
        add_load(world, job, found[i]);
    }
    return true;
}

PM_HOT void list_loads(pm_world *world, shove *job, uint32_t first) {
    const int axis = job->axis;
    const int4 step = swept_sides(all_lanes(0), all_lanes(0), one_pixel(axis, job->sign));
    /* Only the leading face matters, unless there may be a pit, and a ramp down into it. */
    const int4 rear = world->has_odd_floors
                          ? all_lanes(0)
                          : halves_swapped(is_negative(merged(step, minus(all_lanes(0), step))));
    const mob_body *pusher = body_in(world, job->slot), *body = pusher;
    const bool unridden = !any_with_roles(world, MOB_STANDS_HIGH) && !is_floor(world, pusher);
    int32_t thinnest = INT32_MAX, furthest = 0;
    int4 corner = load_pair(job->at), unlike = all_lanes(0);
    for (uint32_t slot = job->slot, next = first; job->result < SHOVE_UNSURE;) {
        if (PM_RARELY(!unridden || !is_plain_load(world, slot, job->pushes) ||
                      !glance_ahead(world, job, body, corner, step, rear)))
            pm__search_ahead(world, job, slot, corner);
        thinnest = min32(thinnest, body->size[axis]);
        unlike = merged(unlike, flipped(load_pair(body->size), load_pair(pusher->size)));
        if (next == world->loads.count) break;
        body = body_in(world, slot = slot_of_load(keys_of(&world->loads)[next++]));
        corner = load_pair(body->pos);
        furthest = max32(furthest, abs32(body->pos[axis] - job->at[axis]));
    }
    const bool alike = !pair_bits(unlike);
    const uint32_t count = world->loads.count - first;
    /* A load may be so thin that it lies inside another, behind its face. */
    if (count && thinnest == 1) worsen(job, SHOVE_UNSURE);
    /* Only loads of one size tell by their places just how long the chain is. */
    if (count > (uint32_t)job->longest && furthest > (int64_t)job->longest * thinnest)
        worsen(job, alike ? SHOVE_STUCK : SHOVE_UNSURE);
    if (job->result < SHOVE_UNSURE && unridden && alike)
        pm__want_push_grid(world, job->slot, job->pushes, count);
}

shove_result pm__shove_by_index(pm_world *world, shove *job) {
    const uint32_t first = world->loads.count;
    const int4 pixel = one_pixel(job->axis, job->sign);
    job->result = SHOVE_DONE, job->on_grid = false, job->unsettled = true;
    list_loads(world, job, first);
    /* The furthest go first, and so leave any cells of the push grid to the next. */
    for (uint32_t i = world->loads.count; i > first; i--) {
        const uint32_t slot = slot_of_load(keys_of(&world->loads)[i - 1]);
        body_in(world, slot)->bits &= ~MOB_LISTED;
        if (job->result == SHOVE_DONE) shift_load(world, slot, pixel);
    }
    if (job->result != SHOVE_DONE) world->loads.count = first;
    return job->result;
}
