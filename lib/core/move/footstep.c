/* A step in x or y that is more than plain: up a ramp or a stair, into a mob that gives way, and
 * down to the ground again. */
#include "footstep.h"
#include "../contact/crossing.h"
#include "../space/barriers.h"
#include "../space/index.h"
#include "../space/nearby.h"
#include "../store/memory.h"

typedef struct {
    pixel_walk *steps;
    uint32_t slot, pushes;
    int axis;
    int32_t sign;
    extent before, after;
    bool grounded;
    int32_t step_height; /* 0 off the ground */
    int32_t rise, drop;  /* what the step must climb, or below 0 duck; and what it may descend */
} footstep;

static bool note_footing(void *context, const obstacle *found) {
    footstep *step = context;
    const rect span = footprint(&found->box);
    step->grounded = true;
    if (found->ramp.rise) step->drop = max32(step->drop, slope_step(&found->ramp, &span));
    const pm_world *world = step->steps->world;
    if (is_side_view(world) && found->cut.rise && !found->hangs &&
        follows_slopes(world, body_in(world, step->slot))) {
        step->drop = max32(step->drop, slope_step(&found->cut, &span));
    }
    return true;
}

static bool goes_up_slope(const footstep *step, const obstacle *found) {
    return leads_up(found, &step->before, dir_along(step->axis, step->sign));
}

static bool gives_way(const footstep *step, const obstacle *found) {
    return is_mob_of(step->steps->world, found->what, step->pushes) && !goes_up_slope(step, found);
}

/* False for what can be neither pushed nor climbed. */
static bool note_climb(void *context, const obstacle *found) {
    footstep *step = context;
    if (gives_way(step, found)) return true;
    /* From below height 0, a turf comes as its firm part alone. */
    const pm_world *world = step->steps->world;
    obstacle whole;
    if (found->firm && kind_of_atom(found->what) == ATOM_TURF) {
        const uint32_t tile = tile_of_atom(found->what);
        const pm_tile at = numbered_tile(&world->map, tile);
        const uint32_t ignores = def_of(world, body_in(world, step->slot))->ignores;
        whole = turf_obstacle(world, at.x, at.y, tile);
        const turf_kind *kind = turf_kind_of(world, world->map.turfs[tile]);
        if (!(kind->groups & ignores) &&
            (!kind->partial || obstacle_overlaps(&whole, &step->after)) &&
            pm__confirm_block(world, step->slot, &whole, dir_along(step->axis, step->sign),
                              step->before.lo)) {
            found = &whole;
        }
    }
    const int32_t rise = obstacle_top(found, &step->after) - z_of(step->after.lo);
    step->rise = max32(step->rise, rise);
    return rise <= step->step_height || goes_up_slope(step, found);
}

static bool note_load(void *context, const obstacle *found) {
    const footstep *step = context;
    pm_world *world = step->steps->world;
    if (!gives_way(step, found)) return true;
    step->steps->starved |= !push_key(world, &world->loads, mob_of_atom(found->what).slot);
    return !step->steps->starved;
}

/* Whatever is left in the way stops the step itself. */
static void push_loads(footstep *step, int32_t depth) {
    pixel_walk *steps = step->steps;
    pm_world *world = steps->world;
    const uint32_t first = world->loads.count;
    step->before = box_of(world, step->slot);
    pm__each_blocker(world, step->slot, &step->before, step->axis, step->sign, note_load, step);
    pm__sort_keys(&world->loads, first);
    extent coming = step->before;
    coming.lo[step->axis] += step->sign, coming.hi[step->axis] += step->sign;
    for (uint32_t i = first, end = world->loads.count; i < end; i++) {
        const uint32_t load = (uint32_t)keys_of(&world->loads)[i];
        const journal_entry *entry = pm__journal_entry(steps, load);
        if (entry && entry->round[step->axis] == steps->round[step->axis]) continue;
        if (!pm__walk_step(steps, load, step->axis, step->sign, step->pushes, depth + 1) &&
            !(may_wriggle(world) &&
              pm__wriggle(steps, load, &coming, step->axis, step->sign, depth + 1))) {
            break;
        }
    }
    world->loads.count = first;
}

/* Ground that is further down than the step may drop is left to gravity. */
static void descend(const footstep *step, int32_t depth) {
    pixel_walk *steps = step->steps;
    const uint32_t mark = steps->world->trail.count;
    for (int32_t dropped = 0; dropped < step->drop; dropped++) {
        if (!rise_a_round(steps, step->slot, -1, depth)) return;
    }
    const extent box = box_of(steps->world, step->slot);
    if (!is_borne_at(steps->world, step->slot, &box)) pm__retreat(steps, mark);
}

/* Works out how the ground changes. False if it is too high. */
static bool survey(footstep *step, bool rising, bool takes_stairs) {
    const pm_world *world = step->steps->world;
    const mob_body *body = body_in(world, step->slot);
    if (!rising) each_below(world, step->slot, &step->before, note_footing, step);
    if (step->grounded) step->step_height = mob_kind_of(world, body->type)->step_height;
    if (body->bits & MOB_STANDS) step->drop = max32(step->drop, step->step_height);
    if (!is_side_view(world)) {
        return pm__each_blocker(world, step->slot, &step->before, step->axis, step->sign,
                                note_climb, step);
    }
    step->rise = pm__lift_for(
        &(side_step){world, step->slot, step->before, step->sign, step->step_height, step->pushes},
        takes_stairs);
    return step->rise != NO_LIFT;
}

static bool take_footstep(footstep step, bool takes_stairs, int32_t depth) {
    pixel_walk *steps = step.steps;
    const uint32_t mark = steps->world->trail.count;
    if (HAS_HEIGHT && !is_upright(is_side_view(steps->world), step.axis) &&
        !survey(&step, depth == 0 && steps->rising, takes_stairs)) {
        return false;
    }
    for (int32_t left = abs32(step.rise); left; left--) {
        if (!rise_a_round(steps, step.slot, sign32(step.rise), depth))
            return pm__retreat(steps, mark);
    }
    if (step.pushes) push_loads(&step, depth);
    if (!pm__step_with_riders(steps, step.slot, step.axis, step.sign, 0, depth))
        return pm__retreat(steps, mark);
    if (step.drop && !step.rise) descend(&step, depth);
    return true;
}

bool pm__walk_step(pixel_walk *steps, uint32_t slot, int axis, int32_t sign, uint32_t pushes,
                   int32_t depth) {
    pm_world *world = steps->world;
    journal_entry *entry = pm__journal_entry(steps, slot);
    if (!entry || depth > LONGEST_CHAIN) return false;
    /* What it pushes must not carry it along too. */
    entry->round[axis] = steps->round[axis];

    footstep step = {.steps = steps,
                     .slot = slot,
                     .pushes = pushes | pushes_along(world, body_in(world, slot), axis),
                     .axis = axis,
                     .sign = sign,
                     .before = box_of(world, slot)};
    step.after = step.before;
    step.after.lo[axis] += sign, step.after.hi[axis] += sign;
    /* A stair that cannot be climbed is walked through. */
    const bool may_meet_stairs = HAS_HEIGHT && world->has_stairs && axis == X;
    return (may_meet_stairs && take_footstep(step, true, depth)) ||
           take_footstep(step, false, depth);
}

/* Takes the pusher's step, once its loads have gone, and notes them all in the journal. */
static void follow_loads(pixel_walk *steps, const shove *job) {
    pm_world *world = steps->world;
    const uint64_t *first = keys_of(&world->loads), *end = first + world->loads.count;
    mob_body *body = body_in(world, job->slot);
    pm__journal_entry(steps, job->slot);
    for (const uint64_t *load = first; load < end; load++) {
        const uint32_t known = world->journal.count;
        journal_entry *entry = pm__journal_entry(steps, slot_of_load(*load));
        if (world->journal.count > known) entry->start[job->axis] -= job->sign;
    }
    /* The loads are ahead of the pusher and move away, so none can come into its list's area. */
    if (!has_gathered(world, job->slot, sides_of(body))) forget_nearby(world);
    body->pos[job->axis] += job->sign;
    pm__index_move(world, job->slot, body);
    if (world->nearby.slot && end > first) pm__recast_shadows(world);
    if (steps->notes_passes) steps->starved |= !pm__note_overlaps(world, job->slot);
    for (const uint64_t *load = first; steps->notes_passes && load < end; load++)
        steps->starved |= !pm__note_overlaps(world, slot_of_load(*load));
}

shove_result pm__shove(pixel_walk *steps, uint32_t slot, int axis, int32_t sign, uint32_t pushes,
                       bool moves) {
    pm_world *world = steps->world;
    const mob_body *body = body_in(world, slot);
    steps->round[axis]++;
    if (may_wriggle(world) || steps->starved) return SHOVE_UNSURE;
    shove job = start_shoves(world, slot, pushes | def_of(world, body)->pushes, 0);
    job.longest -= !moves; /* that asks of a load, which is one of a chain itself */
    const shove_result result = take_shove(world, &job, load_pair(body->pos), axis, sign);
    moves &= result == SHOVE_DONE;
    steps->starved = result == SHOVE_STARVED ||
                     (moves && !list_reserve(world, &world->journal, sizeof(journal_entry),
                                             world->loads.count + 1));
    if (moves && !steps->starved) {
        follow_loads(steps, &job);
        world->loads.count = 0;
    }
    pm__take_back_loads(world, one_pixel(axis, sign), 0);
    return steps->starved ? SHOVE_UNSURE : result;
}
