/* Fast path: a push among plain boxes looks once at each load, mostly straight into the cells of
 * the index, where the pixel walk would search round it four times.
 *
 * It equals that walk because, with nothing to climb, carry or ask, and nothing overlapping, a push
 * moves all that is flush ahead of the pusher and of its loads, or else nothing. */
#include "../contact/crossing.h"
#include "../contact/standing.h"
#include "../space/index.h"
#include "../space/nearby.h"
#include "../store/memory.h"
#include "footstep.h"

typedef struct {
    pixel_walk *steps;
    uint32_t pushes;
    int axis;
    int32_t sign;
    shove_result result;
    const mob_body *body; /* the one whose way is being looked at */
} shove;

/* Lists the mob in world->loads, unless it is there. */
PM_HOT void add_load(pm_world *world, pixel_walk *steps, uint32_t slot, int axis) {
    journal_entry *entry = pm__journal_entry(steps, slot);
    if (!entry || entry->round[axis] == steps->round[axis]) return;
    entry->round[axis] = steps->round[axis];
    if (!push_key(world, &world->loads, slot)) steps->starved = true;
}

static bool meet_obstacle(void *context, const obstacle *found) {
    shove *job = context;
    pm_world *world = job->steps->world;
    const extent box = extent_at(job->body->pos, job->body->size);
    if (found->only || found->ramp.rise || extents_overlap(&found->box, &box)) return false;
    if (is_mob_of(world, found->what, job->pushes)) {
        add_load(world, job->steps, mob_of_atom(found->what).slot, job->axis);
    } else {
        job->result = SHOVE_STUCK;
    }
    return true;
}

/* False if the mob is in the way, and is not simply a load. */
PM_HOT bool meet_load(pm_world *world, const shove *job, uint32_t slot, int4 box, int4 way) {
    const mob_body *other = body_in(world, slot), *body = job->body;
    if (!sides_overlap(sides_of(other), way) || other == body || !slot) return true;
    const mob_kind *kind = mob_kind_of(world, other->type);
    if (PM_RARELY(sides_overlap(sides_of(other), box) || !(kind->def.groups & job->pushes) ||
                  other->level != body->level || z_of(other->pos) != z_of(body->pos) ||
                  (HAS_HEIGHT && kind->ramp.rise)))
        return false;
    add_load(world, job->steps, slot, job->axis);
    return true;
}

/* Lists the loads in the way of a step. False if anything else may be there. */
PM_HOT bool meet_loads(pm_world *world, const shove *job, int4 step) {
    const mob_body *body = job->body;
    const int4 box = sides_of(body), way = plus(box, step);
    /* A plain turf, or the edge, can be met only where a tile begins. */
    const int32_t front = body->pos[job->axis] + (job->sign > 0 ? body->size[job->axis] : 0);
    tile_window window;
    if (PM_RARELY(world->has_shaped_turfs || front % world->map.side[job->axis] == 0) &&
        (!find_window(&world->map, way, &window) ||
         marks_in(&world->map, PLANE_WALLS, body->level, window)))
        return false;
    const run_link *links = world->mobs.links;
    for (uint32_t grids = dense_grids(world); grids; grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        cell_block block;
        if (!pm__test_block(grid, body->level, way, &block)) return false;
        for (uint32_t lanes = lanes_of_others(world, grid, &block, body); lanes; lanes &= lanes - 1)
            if (!meet_load(world, job, slot_in_block(grid, &block, lowest_bit(lanes)), box, way))
                return false;
        for (uint32_t corner = 0; block.runs && corner < 4; corner++) {
            for (uint32_t run = grid->runs[cell_in_block(grid, &block, corner)]; run;
                 run = links[run].next_run) {
                for (uint32_t slot = run; slot; slot = links[slot].next)
                    if (!meet_load(world, job, slot, box, way)) return false;
            }
        }
    }
    return true;
}

static bool end_at_rider(void *context, uint32_t slot) {
    (void)context, (void)slot;
    return false;
}

/* False if the mob's step needs the whole rule. */
PM_HOT bool look_ahead_of(pm_world *world, shove *job, uint32_t slot, int4 step) {
    const mob_body *body = job->body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    if (PM_RARELY(!is_plain_box(world, body) || (def->pushes & ~job->pushes) ||
                  z_of(body->pos) < 0 ||
                  ((world->index.high_standers | world->index.floors) &&
                   !each_stander(world, body, end_at_rider, NULL))))
        return false;
    if (!PM_RARELY(is_choosy(world, slot)) && meet_loads(world, job, step)) return true;
    extent way = box_of(world, slot);
    (job->sign > 0 ? way.hi : way.lo)[job->axis] += job->sign;
    return pm__each_obstacle(world, slot, &way, meet_obstacle, job);
}

static void shift_loads(pixel_walk *steps, int4 pixel) {
    pm_world *world = steps->world;
    const uint64_t *first = keys_of(&world->loads), *end = first + world->loads.count;
    /* The loads are ahead of the pusher and move away, so none can come into its list's area. */
    if (!has_gathered(world, (uint32_t)*first, sides_of(body_in(world, (uint32_t)*first))))
        forget_nearby(world);
    for (const uint64_t *load = first; load < end; load++) {
        mob_body *body = body_in(world, (uint32_t)*load);
        store_pair(body->pos, plus(load_pair(body->pos), pixel));
        pm__index_move(world, (uint32_t)*load, body);
    }
    if (world->nearby.slot && end - first > 1) pm__recast_shadows(world);
    for (const uint64_t *load = first; steps->notes_passes && load < end; load++)
        steps->starved |= !pm__note_overlaps(world, (uint32_t)*load);
}

shove_result pm__shove(pixel_walk *steps, uint32_t slot, int axis, int32_t sign, uint32_t pushes,
                       bool moves) {
    pm_world *world = steps->world;
    list *loads = &world->loads;
    const mob_body *pusher = body_in(world, slot);
    shove job = {steps, pushes | def_of(world, pusher)->pushes, axis, sign, SHOVE_DONE, pusher};
    const int4 pixel = one_pixel(axis, sign), step = swept_sides(all_lanes(0), all_lanes(0), pixel);
    int32_t thinnest = INT32_MAX, furthest = 0;
    uint32_t seen = 0;
    steps->round[axis]++;
    add_load(world, steps, slot, axis);
    for (; seen < loads->count && look_ahead_of(world, &job, (uint32_t)keys_of(loads)[seen], step);
         seen++) {
        thinnest = min32(thinnest, job.body->size[axis]);
        furthest = max32(furthest, abs32(job.body->pos[axis] - pusher->pos[axis]));
    }
    /* A chain that reaches that far may be too long. */
    if (seen < loads->count || steps->starved || furthest / (LONGEST_CHAIN - 1) >= thinnest)
        job.result = SHOVE_UNSURE;
    if (job.result == SHOVE_DONE && moves) shift_loads(steps, pixel);
    loads->count = 0;
    steps->round[axis]++;
    return job.result;
}
