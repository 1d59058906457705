/* Plans a short, flat move from world->nearby alone. */
#ifndef PM_CORE_SHORT_MOVE_H
#define PM_CORE_SHORT_MOVE_H

#include "../space/nearby.h"
#include "plan.h"
#include "shove.h"

enum { LONGEST_SHORT_MOVE = 32 };

PM_HOT bool is_within(int4 pixels, int32_t most) {
    return !signs_of(merged(plus(all_lanes(most), pixels), minus(all_lanes(most), pixels)));
}

/* world->nearby holds the move, with a pixel all round if it is nudged, and may come to hold more.
 * `pixels` becomes how far the mob gets. False if the move needs the whole rule; world->bumps may
 * then have grown. */
PM_PRIVATE_HOT bool pm__plan_short_move(pm_world *world, uint32_t slot, int4 *pixels, uint32_t how,
                                        move_plan *plan);

/* The same with no list, for a mob that only a window's marks can block, and a move of less than
 * MASK_SIDE each way. Returns the ways that it is blocked. */
PM_PRIVATE_HOT pm_dir pm__plan_past_walls(pm_world *world, const mob_body *body, uint64_t first,
                                          uint64_t marks, int4 *pixels);

/* The same for a mob that may push: see short_push.c. If it is done, its loads have moved and the
 * mob has yet to; otherwise no mob has changed. */
PM_PRIVATE_HOT shove_result pm__take_short_push(pm_world *world, uint32_t slot, int4 *pixels,
                                                uint32_t how, move_plan *plan);

/* The list starts with enough space, but the moves that a hook makes stack up on it. */
PM_HOT bool has_space_for_bumps(const pm_world *world, uint32_t how) {
    return !(how & MOVE_LISTS) ||
           !PM_RARELY(world->bumps.capacity - world->bumps.count < 2 * MOST_NEARBY);
}

/* Fills in world->lines. */
PM_PRIVATE void pm__draw_lines(pm_world *world);

/* ---- For the two ways of planning one ---- */

/* Adds a blocked step from the corner `at` to a plan, and lists its blockers if there are any. */
PM_PRIVATE_HOT void pm__note_block(pm_world *world, const mob_body *body, const int32_t at[2],
                                   pm_dir dir, nearby_set blockers, move_plan *plan);

/* Pixel by pixel: see short_walk.c. */
PM_PRIVATE bool pm__plan_short_walk(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                                    uint32_t how, move_plan *plan);

/* The same with pushes, which move their loads at once, however the walk ends. */
PM_PRIVATE shove_result pm__walk_and_push(pm_world *world, shove *job, const int32_t pixels[AXES],
                                          uint32_t how, move_plan *plan);

#endif
