/* Works out a move by whichever means it needs. */
#ifndef PM_LIB_STEPWISE_H
#define PM_LIB_STEPWISE_H

#include "sweep.h"

enum {
    MOVE_LISTS = 1,  /* list the blockers in world->bumps */
    MOVE_NUDGED = 2, /* it is steered, with a corner nudge */
    MOVE_TRIAL = 4   /* it will be taken back */
};

/* A move that only meets plain blockers is swept, and no mob has moved yet. One that climbs,
 * pushes, carries or is nudged is made a step at a time; then `stepped` is set, and the journal
 * waits to be committed or undone. False, with no change, when out of memory. */
bool pm__work_out_move(pm_world *world, uint32_t slot, const int32_t pixels[AXES], uint32_t how,
                       sweep_result *result);

/* The scratch lists of moves, which start large enough for all but crowds. */
bool pm__start_moves(pm_world *world);
void pm__free_moves(pm_world *world);

#endif
