/* Fast path: a mob claims a room, a rectangle round its box and ahead of it, and moves inside it
 * with no search.
 *
 *     #########
 *     +-------------+------+      A's room ends at the wall above, and at a fence
 *     | [A] ->      | <-[B]|      that shares out the gap between A and B
 *     +-------------+------+
 *
 * It equals the plain rule because a room is MOB_CLEAR only while it overlaps no turf that could
 * block its mob, and no room of a mob that could block, cross, bear or ride it. Every box lies in
 * its room, so every change that could break this passes through this file, and revokes the claim.
 * A room holds for one height: any change of z gives it up. */
#ifndef PM_LIB_ROOM_H
#define PM_LIB_ROOM_H

#include "coast.h"
#include "index.h"
#include "kinds.h"
#include "shots.h"
#include "touching.h"

enum {
    FURTHEST_REACH = 256, /* pixels; keeps a coast's sums within 32 bits */
    MOVES_AHEAD = 127,
    LONERS_PER_DENSE_MOB = 64
};

/* Does the mob's room hold its box after a flat move by `pixels`? */
PM_HOT bool stays_in_room(const mob_body *body, const int32_t pixels[AXES]) {
    const extent after = shifted(extent_at(body->pos, body->size), pixels);
    const rect area = footprint(&after);
    return rect_holds(&body->room, &area);
}

PM_HOT bool has_few_dense_mobs(const pm_world *world) {
    return world->index.dense <= world->mobs.count / LONERS_PER_DENSE_MOB;
}

/* A mob that blocks nobody, where few could block it, loses little by claiming far ahead. */
PM_HOT bool is_loner(const pm_world *world, const mob_body *body) {
    const mob_kind *kind = mob_kind_of(world, body->type);
    return !(body->bits & (MOB_DENSE | MOB_STANDS)) && !kind->social && !kind->zoned &&
           has_few_dense_mobs(world);
}

PM_HOT void take_room(pm_world *world, uint32_t slot, const rect *room, uint32_t bits) {
    mob_body *body = body_in(world, slot);
    set_long_room(world, body, is_loner(world, body));
    body->room = *room;
    body->bits = (body->bits & ~(uint32_t)(MOB_CLEAR | MOB_QUIET | MOB_WALLED | MOB_FLOWN)) | bits;
    update_index(world, slot, room);
}

/* What a flat move by `pixels` needs, and the room that more moves like `move` would use. False if
 * the move is too long for a room, or leaves the map. */
PM_HOT bool room_ahead(const pm_world *world, const mob_body *body, const int32_t pixels[AXES],
                       const fixed move[AXES], rect *needed, rect *room) {
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const bool alone = is_loner(world, body);
    const int32_t widest = alone ? longest_room(grid) : widest_room(grid);
    /* A loner takes some space all round, to bounce back into, and so does a shot that homes. */
    const bool homes =
        (body->bits & MOB_SHOT) && shot_of(world, (uint32_t)(body - world->mobs.bodies))->homes;
    const int32_t spare = min32(widest - max32(body->size[X], body->size[Y]), FURTHEST_REACH);
    const int32_t margin = homes ? spare / 8 : alone ? spare / 4 : room_margin(body);
    const int32_t reach =
        min32(widest - max32(body->size[X], body->size[Y]) - 2 * margin, FURTHEST_REACH);
    const fixed fastest = max32(abs32(move[X]), abs32(move[Y])) + 1;
    const int32_t moves =
        min32((int32_t)((uint32_t)(reach * FIXED_ONE) / (uint32_t)fastest), MOVES_AHEAD);
    if (!moves) return false;
    EACH_FLAT_AXIS(a) {
        /* Rounded away from zero, so that it holds the first move whatever the carry. */
        const int32_t back = move[a] >> 31, end = body->pos[a] + body->size[a];
        const int32_t ahead = (move[a] * moves + ((FIXED_ONE - 1) & ~back)) >> FIXED_SHIFT;
        needed->lo[a] = body->pos[a] + (pixels[a] & back);
        needed->hi[a] = end + (pixels[a] & ~back);
        room->lo[a] = max32(body->pos[a] + (ahead & back) - margin, 0);
        room->hi[a] = min32(end + (ahead & ~back) + margin, world->map.bounds.hi[a]);
    }
    return rect_holds(room, needed);
}

/* Are dense mobs all that it can mind, or be minded by? */
PM_HOT bool meets_only_dense(const pm_world *world, const mob_body *body) {
    return !(body->bits & MOB_DENSE) && !mob_kind_of(world, body->type)->social &&
           !(world->index.floors && (body->bits & MOB_STANDS));
}

/* Cuts `room` and the other mob's apart. False if that one's box is in `needed`. */
bool pm__share_space(pm_world *world, uint32_t my_slot, const rect *needed, rect *room,
                     const fixed move[AXES], uint32_t slot);

bool pm__fit_between_mobs(pm_world *world, uint32_t slot, const rect *needed, rect *room,
                          const fixed move[AXES]);

/* Cuts `room` and the neighbours' rooms apart. False if another's box is in `needed`. */
PM_HOT bool fit_between_mobs(pm_world *world, uint32_t slot, const rect *needed, rect *room,
                             const fixed move[AXES]) {
    if (!world->index.dense && meets_only_dense(world, body_in(world, slot))) return true;
    /* Copies, so that the rectangles stay in registers where there are no dense mobs. */
    rect shared = *room, kept = *needed;
    const bool fits = pm__fit_between_mobs(world, slot, &kept, &shared, move);
    *room = shared;
    return fits;
}

/* Tries for a clear room that holds a flat move by `pixels`, and more moves like `move` after it.
 * On failure the old room stands. */
bool pm__claim_room(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                    const fixed move[AXES]);

/* Makes the mob's box its room, and revokes the claims that it now disturbs. For a mob that is not
 * in the index, `grid_number` says where it goes; otherwise it is ALREADY_FILED. */
enum { ALREADY_FILED = -1 };
void pm__occupy(pm_world *world, uint32_t slot, int32_t grid_number);

PM_HOT void revoke_claim(pm_world *world, uint32_t slot) {
    stop_coasting(world, slot)->bits &= ~(uint32_t)(MOB_CLEAR | MOB_QUIET);
}

/* `body` has taken the area, and is minded by the mob `slot`. Revokes that mob's claim, or if it
 * heads a run, the run's. */
void pm__evict_for(pm_world *world, const mob_body *body, const rect *area, uint32_t slot);

/* Revokes every claim that overlaps the area. */
void pm__revoke_rooms(pm_world *world, int32_t level, const rect *area);

#endif
