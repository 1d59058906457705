/* Making boxes to ask about, and measuring between them. A call that fails returns an empty box,
 * in which no query finds anything. */
#ifndef PIXELMOVE_BOXES_H
#define PIXELMOVE_BOXES_H

#include "values.h"

PM_BEGIN_DECLS

/* The pixel at pos + size / 2. */
pm_pos pm_box_centre(pm_box box);

/* The same box at every height. */
pm_box pm_box_column(pm_box box);

/* The box that a mob of this type would have there. */
pm_box pm_box_of_type(const pm_world *world, pm_mob_type type, pm_pos pos);

/* The box that reaches `depth` pixels beyond the side that the mob faces, at the mob's heights. It
 * is `width` across, centred on the mob; zero: as wide as the mob. Facing a diagonal, it reaches
 * `depth` beyond both sides, and half of `width` back from their corner:
 *
 *                            +-------+
 *     +-----+---+            |       |
 *     | mob |   |         +--|--+    |
 *     +-----+---+         |  +-------+
 *                         +-----+
 *        east              northeast      */
pm_box pm_box_in_front(const pm_world *world, pm_mob mob, int32_t depth, int32_t width);

/* The box, `depth` pixels thick, that lies against one side of the mob: PM_UP is above it and
 * PM_DOWN below. A diagonal gives the square beyond that corner. */
pm_box pm_box_beside(const pm_world *world, pm_mob mob, pm_dir dir, int32_t depth);

/* Do they share a pixel? Boxes that only touch do not. */
bool pm_boxes_overlap(pm_box a, pm_box b);

typedef enum {
    PM_EUCLIDEAN = 0, /* the straight line */
    PM_MANHATTAN,     /* the sum over the axes */
    PM_CHEBYSHEV      /* the longest axis */
} pm_metric;

/* The distance to another level, to an empty box or a stale mob, by an unknown metric, or of more
 * than 2^30 px along an axis. It is greater than any other. */
#define PM_NO_DISTANCE INT32_MAX

/* Pixels from the exact middle of one box to that of the other, rounded up, so that `<= range` is
 * an exact test. Height counts unless a box is at every height. */
int32_t pm_box_distance(pm_box a, pm_box b, pm_metric metric);

/* The same for the space between them: 0 if they touch or overlap. */
int32_t pm_box_gap(pm_box a, pm_box b, pm_metric metric);

/* Those two, for the boxes of two mobs. */
int32_t pm_distance(const pm_world *world, pm_mob a, pm_mob b, pm_metric metric);
int32_t pm_gap(const pm_world *world, pm_mob a, pm_mob b, pm_metric metric);

/* The tile under the mob's centre. Zeros on failure. */
pm_tile pm_tile_of(const pm_world *world, pm_mob mob);

/* A velocity in x and y, of that speed, for a shot or a knock-back: the way that the mob faces, or
 * from its middle to the target's. If the middles are at one place, that too is the way that it
 * faces. Heights and levels play no part. Zeros on failure. */
pm_vec pm_aim_ahead(const pm_world *world, pm_mob mob, float speed);
pm_vec pm_aim_at(const pm_world *world, pm_mob mob, pm_mob target, float speed);

PM_END_DECLS

#endif
