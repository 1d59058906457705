/* Works out where a move ends and what blocks it, without taking its steps one by one. */
#ifndef PM_LIB_SWEEP_H
#define PM_LIB_SWEEP_H

#include "state.h"

typedef struct {
    pm_dir dir;
    int32_t at[AXES];
    uint32_t end; /* its blockers in world->bumps run up to here, from the step before */
} blocked_step;

typedef struct {
    int32_t pixels[AXES]; /* how far the mob gets */
    pm_dir blocked;
    uint32_t count;
    bool met_ramp;            /* the sweep gave up: a ramp needs steps */
    bool stepped;             /* see pm__work_out_move */
    blocked_step steps[AXES]; /* in order; filled in only if blockers are listed */
} sweep_result;

/* Changes no mob, and adds to a `result` that starts as zeros. With `list_blockers`, pushes each
 * blocked step's onto world->bumps. False when out of memory. */
bool pm__sweep(pm_world *world, uint32_t slot, const int32_t pixels[AXES], bool list_blockers,
               sweep_result *result);

#endif
