/* Plans any move at all, by a sweep or pixel by pixel. */
#ifndef PM_CORE_PIXEL_WALK_H
#define PM_CORE_PIXEL_WALK_H

#include "sweep.h"

/* A move that only meets plain blockers is swept, and no mob has moved yet. One that climbs,
 * pushes, carries or is nudged is made a step at a time; then `walked` is set, and the journal
 * waits to be committed or undone. False, with no change, when out of memory. */
PM_PRIVATE bool pm__plan_move(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                              uint32_t how, move_plan *result);

/* The scratch lists of moves, which start large enough for all but crowds. */
PM_PRIVATE bool pm__start_moves(pm_world *world);
PM_PRIVATE void pm__free_moves(pm_world *world);

#endif
