/* Boxes as arrays over the axes, so that overlap and sweep are written once for 2 or 3 of them. */
#ifndef PM_CORE_GEOMETRY_H
#define PM_CORE_GEOMETRY_H

#include "fixed.h"

enum { X, Y, Z };

/* Beyond every coordinate, yet safe to add to one. */
enum { FAR_AWAY = 4 * PM_MAX_EXTENT };

#ifndef TWO_DIMENSIONAL
enum { AXES = 3, HAS_HEIGHT = 1 };

/* Without height these read 0 and write nothing, so that callers need no #if. */
PM_HOT int32_t z_of(const int32_t axes[AXES]) {
    return axes[Z];
}
PM_HOT void set_z(int32_t axes[AXES], int32_t z) {
    axes[Z] = z;
}
PM_HOT pm_pos to_pos(const int32_t axes[AXES], int32_t level) {
    return (pm_pos){axes[X], axes[Y], level, axes[Z]};
}
PM_HOT pm_size to_size(const int32_t axes[AXES]) {
    return (pm_size){axes[X], axes[Y], axes[Z]};
}
PM_HOT pm_vec to_vec(const fixed axes[AXES]) {
    return (pm_vec){to_float(axes[X]), to_float(axes[Y]), to_float(axes[Z])};
}
/* By its bits, since -ffast-math may take a NaN for 0. */
PM_HOT bool is_flat(pm_vec vec) {
    uint32_t bits;
    memcpy(&bits, &vec.z, sizeof bits);
    return !(bits & INT32_MAX);
}
/* Initializers for an array over the axes. */
#define XYZ_OF(value) (value).x, (value).y, (value).z
#define SIDES_OF(size) (size).pwidth, (size).pheight, (size).pdepth
#else
enum { AXES = 2, HAS_HEIGHT = 0 };

PM_HOT int32_t z_of(const int32_t axes[AXES]) {
    (void)axes;
    return 0;
}
PM_HOT void set_z(const int32_t axes[AXES], int32_t z) {
    (void)axes, (void)z;
}
PM_HOT pm_pos to_pos(const int32_t axes[AXES], int32_t level) {
    return (pm_pos){axes[X], axes[Y], level};
}
PM_HOT pm_size to_size(const int32_t axes[AXES]) {
    return (pm_size){axes[X], axes[Y]};
}
PM_HOT pm_vec to_vec(const fixed axes[AXES]) {
    return (pm_vec){to_float(axes[X]), to_float(axes[Y])};
}
PM_HOT bool is_flat(pm_vec vec) {
    (void)vec;
    return true;
}
#define XYZ_OF(value) (value).x, (value).y
#define SIDES_OF(size) (size).pwidth, (size).pheight
#endif

/* -O2 leaves loops of three rolled, which keeps their arrays out of registers. */
#if defined(__GNUC__)
#define PM_UNROLLED _Pragma("GCC unroll 4")
#else
#define PM_UNROLLED
#endif
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `axis` is being declared */
#define EACH_OF(axis, count) PM_UNROLLED for (int axis = 0; axis < (count); axis++)
#define EACH_AXIS(axis) EACH_OF(axis, AXES)
#define EACH_FLAT_AXIS(axis) EACH_OF(axis, 2)

/* Both cover [lo, hi) on each axis. */
typedef struct {
    int32_t lo[AXES], hi[AXES];
} extent;
typedef struct {
    int32_t lo[2], hi[2];
} rect;

PM_HOT extent extent_at(const int32_t pos[AXES], const int32_t size[AXES]) {
    extent box;
    EACH_AXIS(a) box.lo[a] = pos[a], box.hi[a] = pos[a] + size[a];
    return box;
}

PM_HOT rect footprint(const extent *box) {
    return (rect){{box->lo[X], box->lo[Y]}, {box->hi[X], box->hi[Y]}};
}

PM_HOT extent shifted(extent box, const int32_t by[AXES]) {
    EACH_AXIS(a) box.lo[a] += by[a], box.hi[a] += by[a];
    return box;
}

/* All that the box passes over on its way by `by`, and the corners beside that way. */
PM_HOT extent swept(extent box, const int32_t by[AXES]) {
    EACH_AXIS(a) box.lo[a] += min32(by[a], 0), box.hi[a] += max32(by[a], 0);
    return box;
}

PM_HOT bool any_pixels(const int32_t pixels[AXES]) {
    return (pixels[X] | pixels[Y] | z_of(pixels)) != 0;
}

/* These use & rather than &&: one branch that cannot be predicted costs less than four. */
PM_HOT bool extents_overlap(const extent *a, const extent *b) {
    int all = 1;
    EACH_AXIS(i) all &= (a->lo[i] < b->hi[i]) & (b->lo[i] < a->hi[i]);
    return all;
}

PM_HOT bool rects_overlap(const rect *a, const rect *b) {
    return ((a->lo[X] - b->hi[X]) & (b->lo[X] - a->hi[X]) & (a->lo[Y] - b->hi[Y]) &
            (b->lo[Y] - a->hi[Y])) < 0;
}

PM_HOT bool rect_holds(const rect *outer, const rect *inner) {
    return ((inner->lo[X] - outer->lo[X]) | (outer->hi[X] - inner->hi[X]) |
            (inner->lo[Y] - outer->lo[Y]) | (outer->hi[Y] - inner->hi[Y])) >= 0;
}

PM_HOT rect rect_round(rect a, const rect *b) {
    EACH_FLAT_AXIS(i) a.lo[i] = min32(a.lo[i], b->lo[i]), a.hi[i] = max32(a.hi[i], b->hi[i]);
    return a;
}

PM_HOT rect rect_within(rect area, const rect *bounds) {
    EACH_FLAT_AXIS(a) {
        area.lo[a] = max32(area.lo[a], bounds->lo[a]);
        area.hi[a] = min32(area.hi[a], bounds->hi[a]);
    }
    return area;
}

PM_HOT rect rect_grown(rect area, int32_t margin) {
    EACH_FLAT_AXIS(a) area.lo[a] -= margin, area.hi[a] += margin;
    return area;
}

PM_HOT bool rect_empty(const rect *area) {
    return area->lo[X] >= area->hi[X] || area->lo[Y] >= area->hi[Y];
}

/* `sign` is 1 or -1. */
PM_HOT pm_dir dir_along(int axis, int32_t sign) {
    static const uint8_t dirs[4][2] = {{PM_WEST, PM_EAST}, {PM_NORTH, PM_SOUTH}, {PM_DOWN, PM_UP}};
    return dirs[axis][sign > 0];
}

/* 1, -1, or 0 where `dir` has neither or both of the axis's directions. */
PM_HOT int32_t sign_of_dir(pm_dir dir, int axis) {
    return ((dir & dir_along(axis, 1)) != 0) - ((dir & dir_along(axis, -1)) != 0);
}

/* The nearest of eight directions (2/5 is close to tan 22.5 degrees), or 0 for no vector. */
PM_HOT pm_dir heading_of(int32_t x, int32_t y) {
    const int32_t across = abs32(x), down = abs32(y);
    const pm_dir sideways = (pm_dir)(x > 0) * PM_EAST + (pm_dir)(x < 0) * PM_WEST;
    const pm_dir upright = (pm_dir)(y > 0) * PM_SOUTH + (pm_dir)(y < 0) * PM_NORTH;
    return sideways * (5 * across >= 2 * down) + upright * (5 * down >= 2 * across);
}

#endif
