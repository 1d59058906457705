/* Fast path: nearly every shot ends in a hit, so a batch keeps what it found near its shots, and
 * one that halts is swept against just those walls and mobs.
 *
 * It equals the plain turn because it is sweep.c's rule for whole boxes, and because a shot that
 * comes near anything shaped, or near a dense mob of its own batch, takes that turn. */
#ifndef PM_CORE_BATCH_HITS_H
#define PM_CORE_BATCH_HITS_H

#include "../base/line.h"
#include "../move/bumps.h"
#include "../move/flags.h"
#include "../move/short_move.h"
#include "../space/obstacles.h"
#include "batch_order.h"

#ifdef PM_AVX2

/* What the shots of a batch may meet. */
typedef struct {
    uint32_t lanes;                   /* those that are held for no other reason */
    lane_values first_tile[2], walls; /* as in a forecast */
    mobs_ahead mobs;
} shots_ahead;

/* The earliest blocked step so far, whose blockers are written past the end of world->bumps. */
typedef struct {
    move_line line;
    int64_t first_step, step;
    atom_id *blockers;
    uint32_t count;
} first_hit;

_Static_assert(MOST_AHEAD + (BATCH_WINDOW * BATCH_WINDOW) < 2 * MOST_NEARBY,
               "has_space_for_bumps allows for every blocker");

/* What it is already inside stops it at once. */
PM_HOT void meet(first_hit *hit, const obstacle *found) {
    const stretch inside = overlap_with(&hit->line, &found->box);
    const int64_t from = inside.from > hit->first_step ? inside.from : hit->first_step;
    const int64_t step = inside.from < inside.until ? from : NEVER;
    hit->count = step < hit->step ? 0 : hit->count;
    hit->blockers[hit->count] = found->what;
    hit->count += step <= hit->step;
    hit->step = step < hit->step ? step : hit->step;
}

/* Both are false if one is more than a box. */
PM_HOT bool meet_turfs(const pm_world *world, const mob_body *body, const shots_ahead *ahead,
                       uint32_t lane, first_hit *hit) {
    const uint32_t ignores = def_of(world, body)->ignores;
    const uint64_t strip_start =
        (ahead->first_tile[X].each[lane] & ~3U) | (uint64_t)ahead->first_tile[Y].each[lane] << 32;
    for (uint32_t marks = ahead->walls.each[lane]; marks; marks &= marks - 1) {
        const pm_tile at = marked_tile(strip_start, marks);
        const uint32_t tile = tile_number(&world->map, at.x, at.y, body->level);
        const turf_kind *kind = turf_kind_of(world, world->map.turfs[tile]);
        if (PM_RARELY(world->has_shaped_turfs) && kind->shaped) return false;
        if (PM_RARELY(ignores) && (kind->groups & ignores)) continue;
        const obstacle wall = whole_turf(world, at.x, at.y, tile);
        meet(hit, &wall);
    }
    return true;
}

PM_HOT bool meet_mobs(const pm_world *world, const mob_body *body, const mobs_ahead *ahead,
                      uint32_t lane, first_hit *hit) {
    for (uint32_t i = 0; i < ahead->counts[lane]; i++) {
        const uint32_t slot = ahead->slots[lane][i];
        const mob_body *other = body_in(world, slot);
        if (PM_RARELY(!slot || other->level != body->level || passes_through(world, body, other)))
            continue;
        if (HAS_HEIGHT && PM_RARELY(mob_kind_of(world, other->type)->unboxed)) return false;
        meet(hit, &(obstacle){.box = box_of(world, slot), .what = mob_atom(world, slot)});
    }
    return true;
}

/* `posed` are the bits that its turn gives it. It is never drawn again, so no motion is noted. */
PM_HOT void halt_at(pm_world *world, uint32_t slot, uint32_t posed, const first_hit *hit) {
    mob_body *body = body_in(world, slot);
    const int axis = axis_of_stamp(hit->step);
    move_plan plan;
    plan.count = 1;
    plan.blocked = plan.steps[0].dir =
        dir_along(axis, axis == X ? hit->line.sign[X] : hit->line.sign[Y]);
    set_z(plan.pixels, 0);
    EACH_FLAT_AXIS(a) plan.pixels[a] = hit->line.sign[a] * steps_by(&hit->line, a, hit->step - 1);
    start_turn(world, slot);
    pay_flags(world);
    body->bits = posed;
    EACH_AXIS(a) plan.steps[0].at[a] = body->pos[a] += plan.pixels[a];
    pm__index_move(world, slot, body);

    const uint32_t first_bump = world->bumps.count;
    if ((posed & MOB_HEARS) || world->hears_bumps) {
        world->bumps.count += hit->count;
        if (PM_RARELY(hit->count > 1)) pm__sort_keys(&world->bumps, first_bump);
    }
    plan.steps[0].end = world->bumps.count;
    pm__finish_move(world, slot, &plan, first_bump, &(change){0});
    world->bumps.count = first_bump;
}

typedef enum { SHOT_FLIES_ON, SHOT_HAS_HIT, SHOT_NEEDS_TURN } shot_fate;

/* For a shot that only flies. It changes nothing unless it hits, and that is its whole turn. */
PM_AVX2 static PM_APART shot_fate try_hit(pm_world *world, const ordered_batch *batch,
                                          const shots_ahead *ahead, uint32_t first, uint32_t lane) {
    const mob_body *body = body_in(world, first + lane);
    if (def_of(world, body)->response != PM_HALT || PM_RARELY(body->bits & MOB_ASKS) ||
        !has_space_for_bumps(world, MOVE_LISTS) ||
        PM_RARELY(ahead->mobs.counts[lane] == MOST_AHEAD))
        return SHOT_NEEDS_TURN;
    const int4 planned = batch->moved[0][lane];
    int32_t pixels[AXES] = {0};
    EACH_FLAT_AXIS(a) pixels[a] = planned[WORD_OF(pos) + (size_t)a] - body->pos[a];
    if (PM_RARELY(!any_pixels(pixels))) return SHOT_FLIES_ON;
    first_hit hit = {.line = line_from(box_of(world, first + lane), pixels),
                     .step = NEVER,
                     .blockers = keys_of(&world->bumps) + world->bumps.count};
    hit.first_step = stamp_of(&hit.line, hit.line.longest, 1);
    if (!meet_turfs(world, body, ahead, lane, &hit) ||
        !meet_mobs(world, body, &ahead->mobs, lane, &hit))
        return SHOT_NEEDS_TURN;
    if (hit.step == NEVER) return SHOT_FLIES_ON;
    halt_at(world, first + lane, (uint32_t)planned[WORD_OF(bits)], &hit);
    return SHOT_HAS_HIT;
}

#endif

#endif
