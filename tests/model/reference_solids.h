/* Boxes, ramps and directions in the reference model. */
#ifndef TESTS_REFERENCE_SOLIDS_H
#define TESTS_REFERENCE_SOLIDS_H

#include "../support/arithmetic.h"

enum { REF_ENDLESS = 2 * PM_MAX_EXTENT }; /* a height that no box reaches */

typedef struct {
    triple at, size;
    int32_t level;
} ref_box;

/* A box whose top may slope down by `ramp` from its high side. */
typedef struct {
    ref_box box;
    int32_t ramp;
    pm_dir high_side;
} ref_solid;

static inline int32_t ref_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

static inline pm_dir ref_dir_along(int axis, int32_t amount) {
    static const pm_dir dirs[AXIS_COUNT][2] = {
        {PM_WEST, PM_EAST}, {PM_NORTH, PM_SOUTH}, {PM_DOWN, PM_UP}};
    return amount ? dirs[axis][amount > 0] : 0;
}

/* These three are for one of the six directions. */
static inline int ref_axis_of(pm_dir dir) {
    if (dir & (PM_WEST | PM_EAST)) return AXIS_X;
    return dir & (PM_NORTH | PM_SOUTH) ? AXIS_Y : AXIS_Z;
}

static inline int32_t ref_sign_of(pm_dir dir) {
    return dir & (PM_EAST | PM_SOUTH | PM_UP) ? 1 : -1;
}

static inline pm_dir ref_opposite(pm_dir dir) {
    return ref_dir_along(ref_axis_of(dir), -ref_sign_of(dir));
}

static inline ref_box ref_stepped(ref_box box, pm_dir dir) {
    box.at.on[ref_axis_of(dir)] += ref_sign_of(dir);
    return box;
}

/* Where that side of the box is. Boxes that touch have sides in the same place. */
static inline int32_t ref_side(const ref_box *box, pm_dir side) {
    const int axis = ref_axis_of(side);
    return box->at.on[axis] + (ref_sign_of(side) > 0 ? box->size.on[axis] : 0);
}

static inline bool ref_overlap_on(const ref_box *a, const ref_box *b, int axis) {
    return a->at.on[axis] < b->at.on[axis] + b->size.on[axis] &&
           b->at.on[axis] < a->at.on[axis] + a->size.on[axis];
}

static inline bool ref_footprints_overlap(const ref_box *a, const ref_box *b) {
    return ref_overlap_on(a, b, AXIS_X) && ref_overlap_on(a, b, AXIS_Y) && a->level == b->level;
}

static inline bool ref_overlap(const ref_box *a, const ref_box *b) {
    return ref_footprints_overlap(a, b) && ref_overlap_on(a, b, AXIS_Z);
}

static inline int32_t ref_slope_length(const ref_solid *solid) {
    return solid->box.size.on[ref_axis_of(solid->high_side)];
}

/* The highest point under the box, rounded down, which is at the box's uphill side. */
static inline int32_t ref_top_under(const ref_solid *solid, const ref_box *box) {
    const int32_t top = ref_side(&solid->box, PM_UP);
    if (!solid->ramp) return top;
    const pm_dir uphill = solid->high_side;
    const int32_t length = ref_slope_length(solid);
    const int32_t low_end = ref_side(&solid->box, ref_opposite(uphill));
    const int64_t reach =
        greatest(0, least((ref_side(box, uphill) - low_end) * ref_sign_of(uphill), length));
    return top - solid->ramp + (int32_t)(solid->ramp * reach / length);
}

static inline bool ref_is_inside(const ref_box *box, const ref_solid *solid) {
    return ref_overlap(box, &solid->box) && box->at.on[AXIS_Z] < ref_top_under(solid, box);
}

static inline bool ref_solids_overlap(const ref_solid *a, const ref_solid *b) {
    return ref_is_inside(&a->box, b) && ref_is_inside(&b->box, a);
}

#endif
