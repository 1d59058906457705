/* An axis with n steps takes its k-th at time (2k - 1) / 2n. Over a common denominator, with the
 * axis in the low bits to break ties, every step of a move is one integer, its stamp.
 *
 * Each axis moves one way only, so the box overlaps an obstacle over one unbroken stretch: from
 * the last step that brings an axis into range, to the first that takes one out of it.
 *
 *     x in range      |-----------|
 *     y in range            |----------|
 *     overlap               |-----|         the step at the left end is the one it blocks
 *
 * So the earliest such step over all obstacles is the first that the pixel walk finds blocked. */
#include "sweep.h"

#include "kinds.h"
#include "memory.h"
#include "obstacles.h"

#define NEVER INT64_MAX

enum {
    AXIS_BITS = 2,
    LEG_PIXELS = 32 /* a long move is searched in legs, so that it costs by its line */
};

typedef struct {
    pm_world *world;
    uint32_t slot;
    bool halts, asks, lists;
    extent start;
    int32_t sign[AXES];
    int32_t limit[AXES]; /* the steps that each axis will take, as far as is known */
    int64_t unit[AXES];
    int64_t now; /* the stamp of the last step dealt with */
} walk;

PM_HOT int64_t stamp_of(const walk *line, int axis, int32_t step) {
    return (2 * step - 1) * line->unit[axis] + axis;
}

/* The steps taken on the axis up to and including `stamp`. */
PM_HOT int32_t steps_by(const walk *line, int axis, int64_t stamp) {
    if (stamp < line->unit[axis]) return 0;
    const int64_t steps = ((stamp - axis) / line->unit[axis] + 1) / 2;
    return steps < line->limit[axis] ? (int32_t)steps : line->limit[axis];
}

static int64_t next_step_along(const walk *line, int axis) {
    const int32_t taken = steps_by(line, axis, line->now);
    return taken < line->limit[axis] ? stamp_of(line, axis, taken + 1) : NEVER;
}

static int64_t next_step(const walk *line) {
    int64_t first = NEVER;
    for (int a = 0; a < AXES; a++) {
        const int64_t stamp = next_step_along(line, a);
        if (stamp < first) first = stamp;
    }
    return first;
}

/* For an obstacle that the box is in until the step `leaving`. */
static PM_APART int64_t step_blocked_from_inside(const walk *line, const obstacle *found,
                                                 int64_t leaving) {
    if (line->halts) return next_step(line);
    if (!found->firm || z_of(line->sign) >= 0) return NEVER;
    const int64_t down = next_step_along(line, AXES - 1);
    return down < leaving ? down : NEVER;
}

PM_HOT int64_t step_blocked_by(const walk *line, const obstacle *found) {
    int64_t entering = 0, leaving = NEVER;
    int misses = 0;
    EACH_AXIS(a) {
        const int32_t to_pass = found->box.hi[a] - line->start.lo[a];
        const int32_t to_pass_back = line->start.hi[a] - found->box.lo[a];
        const int32_t in = 1 - (line->sign[a] < 0 ? to_pass : to_pass_back);
        const int32_t out = line->sign[a] < 0 ? to_pass_back : to_pass;
        const int64_t enters = stamp_of(line, a, in);
        const int64_t leaves = out <= line->limit[a] ? stamp_of(line, a, out) : NEVER;
        misses |= in > line->limit[a];
        entering = enters > entering ? enters : entering;
        leaving = leaves < leaving ? leaves : leaving;
    }
    if (misses || entering >= leaving || leaving <= line->now) return NEVER;
    return entering > line->now ? entering : step_blocked_from_inside(line, found, leaving);
}

static bool keep_obstacle(void *context, const obstacle *found) {
    pm_world *world = context;
    if (!list_reserve(world, &world->obstacles, sizeof *found, 1)) return false;
    ((obstacle *)world->obstacles.items)[world->obstacles.count++] = *found;
    return true;
}

/* Asks about the obstacles that meet the step, and lists those that block it. */
static bool review_step(const walk *line, int64_t stamp, blocked_step *step, bool *blocked) {
    pm_world *world = line->world;
    EACH_AXIS(a) step->at[a] = line->start.lo[a] + line->sign[a] * steps_by(line, a, stamp - 1);
    const obstacle *found = world->obstacles.items, *end = found + world->obstacles.count;
    const uint32_t first = world->bumps.count;
    *blocked = false;
    for (thing last = 0; found < end; found++) {
        if (found->step != stamp || (*blocked && found->what == last)) continue;
        if (!pm__confirm_block(world, line->slot, found, step->dir, step->at)) continue;
        *blocked = true;
        last = found->what;
        if (!line->lists) break;
        if (!push_key(world, &world->bumps, last)) return false;
        if (kind_of_thing(last) == THING_EDGE) break;
    }
    pm__sort_keys(&world->bumps, first);
    step->end = world->bumps.count;
    return true;
}

PM_HOT int64_t first_step_met(const walk *line) {
    obstacle *found = line->world->obstacles.items;
    int64_t first = NEVER;
    for (uint32_t i = 0; i < line->world->obstacles.count; i++) {
        found[i].step = step_blocked_by(line, &found[i]);
        first = found[i].step < first ? found[i].step : first;
    }
    return first;
}

/* Deals with the steps up to the stamp `until`, all of which stay in `region`. */
PM_HOT bool walk_leg(walk *line, const extent *region, int64_t until, sweep_result *result) {
    line->world->obstacles.count = 0;
    if (!pm__each_obstacle(line->world, line->slot, region, keep_obstacle, line->world))
        return false;
    for (int64_t stamp; (stamp = first_step_met(line)) <= until; line->now = stamp) {
        const int axis = (int)(stamp % (1 << AXIS_BITS));
        blocked_step *step = &result->steps[result->count];
        bool blocked = true;
        step->dir = dir_along(axis, line->sign[axis]);
        if ((line->asks || line->lists) && !review_step(line, stamp, step, &blocked)) return false;
        if (!blocked) continue;
        result->blocked |= step->dir;
        result->count++;
        if (line->halts) {
            EACH_AXIS(a) line->limit[a] = steps_by(line, a, stamp - 1);
        } else {
            line->limit[axis] = steps_by(line, axis, stamp - 1);
        }
    }
    line->now = until;
    return true;
}

static PM_APART bool walk_in_legs(walk *line, int longest, sweep_result *result) {
    for (int32_t steps = LEG_PIXELS; next_step(line) != NEVER; steps += LEG_PIXELS) {
        const int64_t until = stamp_of(line, longest, steps);
        int32_t done[AXES], ahead[AXES];
        for (int a = 0; a < AXES; a++) {
            done[a] = line->sign[a] * steps_by(line, a, line->now);
            ahead[a] = line->sign[a] * steps_by(line, a, until) - done[a];
        }
        const extent region = swept(shifted(line->start, done), ahead);
        if (!walk_leg(line, &region, until, result)) return false;
    }
    return true;
}

bool pm__sweep(pm_world *world, uint32_t slot, const int32_t pixels[AXES], bool list_blockers,
               sweep_result *result) {
    const mob_body *body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    walk line = {.world = world,
                 .slot = slot,
                 .halts = def->response == PM_HALT,
                 .asks = def->can_bump != NULL,
                 .lists = list_blockers,
                 .start = extent_at(body->pos, body->size)};
    EACH_AXIS(a) {
        line.sign[a] = pixels[a] < 0 ? -1 : 1;
        line.limit[a] = abs32(pixels[a]);
    }
    EACH_AXIS(a) {
        line.unit[a] = 1 << AXIS_BITS;
        EACH_AXIS(other) line.unit[a] *= other == a ? 1 : max32(line.limit[other], 1);
    }
    result->blocked = 0;
    result->count = 0;
    const int longest = line.limit[Y] > line.limit[X];
    const extent region = swept(line.start, pixels);
    const bool walked = line.limit[longest] > LEG_PIXELS
                            ? walk_in_legs(&line, longest, result)
                            : walk_leg(&line, &region, NEVER - 1, result);
    EACH_AXIS(a) result->pixels[a] = line.sign[a] * line.limit[a];
    return walked;
}

void pm__free_sweep(pm_world *world) {
    pm__free_list(world, &world->obstacles, sizeof(obstacle));
    pm__free_list(world, &world->bumps, sizeof(thing));
}
