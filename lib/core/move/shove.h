/* Steps that push, where it is all plain. */
#ifndef PM_CORE_SHOVE_H
#define PM_CORE_SHOVE_H

#include "../space/push_grid.h"
#include "loads.h"

enum { LONGEST_CHAIN = 64 }; /* of pushed or stacked mobs, since each is a level of recursion */

typedef enum { SHOVE_DONE, SHOVE_STUCK, SHOVE_UNSURE, SHOVE_STARVED } shove_result;

/* The pushes of one move. */
typedef struct {
    uint32_t slot, pushes;
    uint32_t due;    /* MOB_FLAGS_DUE if they will be settled rather than reviewed, or else 0 */
    int32_t longest; /* chain that they can move */
    bool on_grid;    /* the pusher suits the push grid, and that has found every load so far */
    bool unsettled;  /* some load needs pm__settle_loads */
    /* The step in hand. */
    int32_t at[2]; /* the pusher's corner; its body may lag behind */
    int axis;
    int32_t sign;
    shove_result result;
} shove;

PM_HOT shove start_shoves(pm_world *world, uint32_t slot, uint32_t pushes, uint32_t due) {
    return (shove){slot, pushes, due, LONGEST_CHAIN,
                   .on_grid = may_use_push_grid(world, slot, pushes)};
}

/* Each moves a pixel all that the step in hand would push, and adds them to world->loads. It
 * reviews nothing, leaves world->nearby as it was, and changes nothing unless it is done. */
PM_PRIVATE PM_APART shove_result pm__shove_by_index(pm_world *world, shove *job);
PM_PRIVATE_HOT shove_result pm__shove_by_grid(pm_world *world, shove *job, int axis); /* chain.c */

PM_HOT shove_result take_shove(pm_world *world, shove *job, int4 corner, int axis, int32_t sign) {
    store_pair(job->at, corner);
    job->axis = axis, job->sign = sign;
    const shove_result result = job->on_grid ? pm__shove_by_grid(world, job, axis) : SHOVE_UNSURE;
    return result == SHOVE_UNSURE ? pm__shove_by_index(world, job) : result;
}

/* ---- For the two ways of finding loads ---- */

/* The results are in order, from the best to the worst. */
PM_HOT void worsen(shove *job, shove_result result) {
    job->result = result > job->result ? result : job->result;
}

/* Could a step of the box meet a turf or the edge? A plain one is met only where a tile begins. */
PM_HOT bool may_meet_wall(const pm_world *world, int32_t level, int4 box, int axis, int32_t sign) {
    const rect sides = to_rect(box);
    return PM_RARELY(is_multiple((sign > 0 ? sides.hi : sides.lo)[axis],
                                 world->has_shaped_turfs ? 0 : world->map.reciprocal[axis])) &&
           may_hold_wall(&world->map, level,
                         plus(box, swept_sides(all_lanes(0), all_lanes(0), one_pixel(axis, sign))));
}

/* Asks what the step of one mob from that corner meets, and puts it in the job's result. On the
 * grid, members are passed over and any other load makes it unsure; off it, loads are listed. */
PM_PRIVATE PM_APART void pm__search_ahead(pm_world *world, shove *job, uint32_t slot, int4 corner);

#endif
