/* Fast path: the pixel walk and the corner nudge over world->nearby, where each test of a step is
 * one comparison of all the shadows.
 *
 * It equals pixel_walk.c and nudge.c because it takes the same steps, and among plain boxes a step
 * is blocked just if it enters a shadow. */
#include "nudge.h"
#include "short_move.h"

/* A nudge or a push proves that the whole rule would walk this move too. A turn does not. */
typedef enum { BENT_NOT, BENT_SURELY, BENT_BY_TURN } first_bend;

/* Why a walk stopped short. */
enum {
    WALK_LOST = 1,   /* it went where the list cannot follow */
    WALK_DOUBTS = 2, /* it would push, but has only a turn to go by */
    WALK_STARVED = 4
};

typedef struct {
    pm_world *world;
    uint32_t slot;
    int32_t at[2]; /* its corner, from the list's origin */
    rect covered;  /* the corners, `hi` included, for which the list holds a pixel all round */
    nearby_set level[2]; /* the shadows that hold it along each axis */
    int32_t steered[2];  /* signs; 0 if it is not nudged */
    first_bend bent;     /* what first took it off its line */
    uint32_t stopped;
} short_walk;

PM_HOT void look_round(short_walk *walk) {
    const nearby_list *near = &walk->world->nearby;
    const int4 origin = load_pair(near->origin),
               size = load_pair(body_in(walk->world, walk->slot)->size);
    walk->covered = to_rect(
        minus(sides_grown(load_rect(&near->area), -1), both_pairs(origin, plus(origin, size))));
    EACH_FLAT_AXIS(a) walk->level[a] = shadows_at(near, a, walk->at[a]);
}

/* The shadows that a step would enter along its own axis, whatever the other. */
PM_HOT nearby_set entered(const short_walk *walk, int axis, int32_t sign) {
    return shadows_at(&walk->world->nearby, axis, walk->at[axis] + sign) & ~walk->level[axis];
}

PM_HOT void bend(short_walk *walk, int axis, int32_t sign, first_bend cause) {
    walk->at[axis] += sign;
    walk->level[axis] = shadows_at(&walk->world->nearby, axis, walk->at[axis]);
    if (!walk->bent) walk->bent = cause;
}

/* Makes the list hold a pixel round the box, and `pixels` more along an axis. That renumbers the
 * shadows. */
static PM_APART void widen(short_walk *walk, int axis, int32_t pixels) {
    const nearby_list *near = &walk->world->nearby;
    const mob_body *body = body_in(walk->world, walk->slot);
    rect needed;
    EACH_FLAT_AXIS(a) {
        const int32_t more = a == axis ? pixels : 0, pos = near->origin[a] + walk->at[a];
        needed.lo[a] = pos + min32(more, 0) - 1;
        needed.hi[a] = pos + body->size[a] + max32(more, 0) + 1;
        walk->at[a] = pos - body->pos[a];
    }
    const rect area = rect_round(near->area, &needed),
               most = rect_grown(footprint_of(body), NEARBY_REACH);
    if (!rect_holds(&most, &area) || !pm__gather_apart(walk->world, walk->slot, load_rect(&area)))
        walk->stopped |= WALK_LOST;
    look_round(walk);
}

PM_HOT bool covers(const short_walk *walk, int axis, int32_t pixels) {
    const int32_t at = walk->at[axis] + pixels;
    return ((at - walk->covered.lo[axis]) | (walk->covered.hi[axis] - at)) >= 0;
}

/* ---- The nudge ---- */

/* The pixels along `across` until none of `ahead` is in the way; over `most`: never. */
PM_HOT int32_t way_past(const short_walk *walk, nearby_set ahead, int across, int32_t side,
                        int32_t most) {
    const nearby_list *near = &walk->world->nearby;
    /* Most often one that blocks it here still does at the far end. */
    nearby_set level = walk->level[across];
    if (ahead & level & shadows_at(near, across, walk->at[across] + side * most)) return most + 1;
    for (int32_t way = 1; way <= most; way++) {
        const nearby_set next = shadows_at(near, across, walk->at[across] + side * way);
        if (next & ~level & walk->level[!across]) break;
        if (!(next & ahead)) return way;
        level = next;
    }
    return most + 1;
}

/* What is not on the list could only make an opening further, so the list is widened just to check
 * the one that looks nearest. */
PM_HOT bool nudge_aside(short_walk *walk, int axis, int32_t sign) {
    const int32_t most = sideways_nudge(walk->world, walk->slot, axis);
    while (most && !walk->stopped) {
        const nearby_set ahead = entered(walk, axis, sign);
        const int32_t back = way_past(walk, ahead, !axis, -1, most);
        const int32_t forth = way_past(walk, ahead, !axis, 1, min32(most, back - 1));
        const int32_t way = forth < back ? forth : -back;
        if (abs32(way) > most) break;
        if (covers(walk, !axis, way)) {
            bend(walk, !axis, sign32(way), BENT_SURELY);
            return true;
        }
        widen(walk, !axis, way);
    }
    return false;
}

PM_HOT void turn_into_gap_beside(short_walk *walk, const int32_t pixels[AXES]) {
    const nearby_list *near = &walk->world->nearby;
    const int across = abs32(pixels[Y]) < abs32(pixels[X]), along = !across;
    const nearby_set beside = entered(walk, across, walk->steered[across]);
    if (!(beside & (beside - 1))) return; /* a gap has two sides */
    const nearby_set before = shadows_at(near, along, walk->at[along] - 1);
    const nearby_set after = shadows_at(near, along, walk->at[along] + 1);
    if ((beside & before) && (beside & after) && !(beside & walk->level[along]) &&
        !((before | after) & ~walk->level[along] & walk->level[across]))
        bend(walk, across, walk->steered[across], BENT_BY_TURN);
}

/* ---- Pushing ---- */

PM_HOT bool any_gives_way(const pm_world *world, nearby_set blockers, uint32_t pushes) {
    const nearby_list *near = &world->nearby;
    for (blockers = blockers >> near->walls << near->walls; blockers; blockers &= blockers - 1) {
        if (def_of(world, body_in(world, near->places[lowest_bit(blockers)]))->groups & pushes)
            return true;
    }
    return false;
}

/* Could the list hold a load of the job's that is not right by the mob? */
PM_HOT bool may_list_chain(const pm_world *world, const shove *job, int axis) {
    const push_grid *grid = &world->push_grid;
    const rect *area = &world->nearby.area;
    const int32_t least = area->lo[axis] - world->index.grids[grid->index_grid].widest[axis];
    const int32_t reach = job->sign > 0 ? area->hi[axis] - job->at[axis] : job->at[axis] - least;
    return !job->on_grid || reach >= 2 * grid->size[axis];
}

/* Pushes the blockers of a step out of its way, if they can all go. */
PM_HOT bool push_ahead(short_walk *walk, int axis, int32_t sign, nearby_set blockers, uint32_t how,
                       shove *job) {
    pm_world *world = walk->world;
    const mob_body *body = body_in(world, walk->slot);
    if (walk->bent != BENT_SURELY) {
        if (!any_gives_way(world, blockers, job->pushes)) return false;
        if (walk->bent) {
            walk->stopped |= WALK_DOUBTS;
            return false;
        }
        walk->bent = BENT_SURELY;
    }
    const int4 corner = plus(load_pair(world->nearby.origin), INT4(walk->at[X], walk->at[Y], 0, 0));
    /* Its body is still at the start, where no load may run into it. */
    const shove_result shoved = sign * (body->pos[axis] - LANE(corner, axis)) < body->size[axis]
                                    ? take_shove(world, job, corner, axis, sign)
                                    : SHOVE_UNSURE;
    if (PM_RARELY(shoved != SHOVE_DONE)) {
        /* Of several blockers, the whole rule leaves out those that could have moved. */
        if (shoved != SHOVE_STUCK || ((how & MOVE_LISTS) && (blockers & (blockers - 1))))
            walk->stopped |= shoved == SHOVE_STARVED ? WALK_STARVED : WALK_LOST;
        return false;
    }
    may_list_chain(world, job, axis) ? pm__recast_shadows(world)
                                     : shift_shadows(&world->nearby, blockers, axis, sign);
    return true;
}

/* ---- The walk ---- */

/* False if it is blocked, and cannot be nudged. */
PM_HOT bool try_step(short_walk *walk, int axis, int32_t sign, uint32_t how, shove *job) {
    const nearby_set level = walk->level[axis];
    nearby_set next = shadows_at(&walk->world->nearby, axis, walk->at[axis] + sign);
    const nearby_set blockers = next & ~level & walk->level[!axis];
    if (blockers) {
        if (!job || !push_ahead(walk, axis, sign, blockers, how, job))
            return sign == walk->steered[axis] && nudge_aside(walk, axis, sign);
        next &= ~blockers;
    }
    walk->at[axis] += sign;
    walk->level[axis] = next;
    const nearby_set pressed = entered(walk, !axis, walk->steered[!axis]);
    if (PM_RARELY(((pressed & level) != 0) & !(pressed & next)))
        bend(walk, !axis, walk->steered[!axis], BENT_BY_TURN);
    return true;
}

/* One step of the line along an axis. False if it is blocked. */
PM_HOT bool take_line_step(short_walk *walk, int axis, int32_t pixels, uint32_t how, shove *job,
                           move_plan *plan) {
    const int32_t sign = pixels >> 31 | 1;
    if (try_step(walk, axis, sign, how, job)) return true;
    plan->blocked |= dir_along(axis, sign);
    if ((how & MOVE_LISTS) && !walk->stopped) {
        const int32_t *origin = walk->world->nearby.origin,
                      at[2] = {origin[X] + walk->at[X], origin[Y] + walk->at[Y]};
        pm__note_block(walk->world, body_in(walk->world, walk->slot), at, dir_along(axis, sign),
                       entered(walk, axis, sign) & walk->level[!axis], plan);
    }
    return false;
}

typedef struct {
    first_bend bent;
    uint32_t stopped;
} walk_ending;

PM_HOT walk_ending walk_line(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                             uint32_t how, first_bend bent, shove *job, move_plan *plan) {
    const mob_body *body = body_in(world, slot);
    const nearby_list *near = &world->nearby;
    short_walk walk;
    walk.world = world, walk.slot = slot, walk.bent = bent, walk.stopped = 0;
    EACH_FLAT_AXIS(a) walk.at[a] = body->pos[a] - near->origin[a], walk.steered[a] = 0;
    look_round(&walk);
    if (how & MOVE_NUDGED) {
        EACH_FLAT_AXIS(a) walk.steered[a] = steered_sign(world, slot, a);
        turn_into_gap_beside(&walk, pixels);
    }
    /* The order of the steps is line.h's. */
    const int32_t unit[2] = {max32(abs32(pixels[Y]), 1), max32(abs32(pixels[X]), 1)};
    const int32_t never = 2 * unit[X] * unit[Y];
    int32_t when[2] = {pixels[X] ? unit[X] : never, pixels[Y] ? unit[Y] : never};
    plan->blocked = plan->count = 0;
    while (min32(when[X], when[Y]) < never) {
        if (PM_RARELY(!covers(&walk, X, 0) || !covers(&walk, Y, 0)) && (how & MOVE_NUDGED))
            widen(&walk, X, 0);
        if (PM_RARELY(walk.stopped)) break;
        if (when[X] <= when[Y]) {
            when[X] =
                take_line_step(&walk, X, pixels[X], how, job, plan) ? when[X] + 2 * unit[X] : never;
        } else {
            when[Y] =
                take_line_step(&walk, Y, pixels[Y], how, job, plan) ? when[Y] + 2 * unit[Y] : never;
        }
    }
    EACH_FLAT_AXIS(a) plan->pixels[a] = near->origin[a] + walk.at[a] - body->pos[a];
    return (walk_ending){walk.bent, walk.stopped};
}

static walk_ending walk_alone(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                              uint32_t how, first_bend bent, move_plan *plan) {
    return walk_line(world, slot, pixels, how, bent, NULL, plan);
}

static walk_ending walk_pushing(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                                uint32_t how, first_bend bent, shove *job, move_plan *plan) {
    return walk_line(world, slot, pixels, how, bent, job, plan);
}

PM_HOT walk_ending walk_either(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                               uint32_t how, first_bend bent, shove *job, move_plan *plan) {
    return job ? walk_pushing(world, slot, pixels, how, bent, job, plan)
               : walk_alone(world, slot, pixels, how, bent, plan);
}

/* Returns why it stopped short, or 0. */
PM_HOT uint32_t plan_walk(pm_world *world, uint32_t slot, const int32_t pixels[AXES], uint32_t how,
                          shove *job, move_plan *plan) {
    const pm_mob_def *def = def_of(world, body_in(world, slot));
    if (def->response == PM_HALT || def->corner_nudge > LONGEST_SHORT_MOVE) return WALK_LOST;
    const uint32_t first_bump = world->bumps.count;
    const walk_ending ending = walk_either(world, slot, pixels, how, BENT_NOT, job, plan);
    if (ending.bent != BENT_BY_TURN || (ending.stopped & WALK_LOST)) return ending.stopped;
    /* A mob leaves its line only if the straight move would push, or nudging may help it. */
    const extent way = swept(box_of(world, slot), pixels);
    const rect around = rect_grown(footprint(&way), 1),
               area = rect_round(world->nearby.area, &around);
    if (!pm__gather_apart(world, slot, load_rect(&area))) return WALK_LOST;
    move_plan straight = *plan;
    const bool leaves = walk_either(world, slot, pixels, 0, BENT_BY_TURN, job, &straight).stopped ||
                        (straight.blocked && world->has_slopes) ||
                        pm__nudge_may_help(world, slot, &straight);
    if (leaves && !ending.stopped) return 0;
    world->bumps.count = first_bump;
    return walk_either(world, slot, pixels, leaves ? how : how & ~(uint32_t)MOVE_NUDGED,
                       BENT_SURELY, job, plan)
        .stopped;
}

bool pm__plan_short_walk(pm_world *world, uint32_t slot, const int32_t pixels[AXES], uint32_t how,
                         move_plan *plan) {
    return !plan_walk(world, slot, pixels, how, NULL, plan);
}

shove_result pm__walk_and_push(pm_world *world, shove *job, const int32_t pixels[AXES],
                               uint32_t how, move_plan *plan) {
    const uint32_t stopped = plan_walk(world, job->slot, pixels, how, job, plan);
    return !stopped ? SHOVE_DONE : stopped & WALK_STARVED ? SHOVE_STARVED : SHOVE_UNSURE;
}
