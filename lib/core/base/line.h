/* The order of a move's steps. An axis with n steps takes its k-th at time (2k - 1) / 2n. Over a
 * common denominator, with the axis in the low bits to break ties, every step of a move is one
 * integer, its stamp.
 *
 * Each axis moves one way only, so the box overlaps another over one unbroken stretch: from the
 * last step that brings an axis into range, to the first that takes one out of it.
 *
 *     x in range      |-----------|
 *     y in range            |----------|
 *     overlap               |-----| */
#ifndef PM_CORE_LINE_H
#define PM_CORE_LINE_H

#include "geometry.h"

#define NEVER INT64_MAX

enum {
    AXIS_BITS = 2,
    LEG_PIXELS = 32 /* a long move is searched in legs, so that it costs by its line */
};

typedef struct {
    extent start;
    int32_t sign[AXES];
    int32_t limit[AXES]; /* the steps that each axis will take, as far as is known */
    int64_t unit[AXES];
    int64_t now; /* the stamp of the last step dealt with */
    int longest; /* of x and y */
} move_line;

PM_HOT move_line line_from(extent start, const int32_t pixels[AXES]) {
    move_line line;
    line.start = start;
    line.now = 0;
    EACH_AXIS(a) {
        line.sign[a] = pixels[a] < 0 ? -1 : 1;
        line.limit[a] = abs32(pixels[a]);
    }
    EACH_AXIS(a) {
        line.unit[a] = 1 << AXIS_BITS;
        EACH_AXIS(other) line.unit[a] *= other == a ? 1 : max32(line.limit[other], 1);
    }
    line.longest = line.limit[Y] > line.limit[X];
    return line;
}

PM_HOT int64_t stamp_of(const move_line *line, int axis, int32_t step) {
    return (2 * step - 1) * line->unit[axis] + axis;
}

PM_HOT int axis_of_stamp(int64_t stamp) {
    return (int)(stamp & ((1 << AXIS_BITS) - 1));
}

/* The steps taken on the axis up to and including `stamp`. */
PM_HOT int32_t steps_by(const move_line *line, int axis, int64_t stamp) {
    if (stamp < line->unit[axis]) return 0;
    const int64_t steps = ((stamp - axis) / line->unit[axis] + 1) / 2;
    return steps < line->limit[axis] ? (int32_t)steps : line->limit[axis];
}

static inline int64_t next_step_along(const move_line *line, int axis) {
    const int32_t taken = steps_by(line, axis, line->now);
    return taken < line->limit[axis] ? stamp_of(line, axis, taken + 1) : NEVER;
}

static inline int64_t next_step(const move_line *line) {
    int64_t first = NEVER;
    for (int a = 0; a < AXES; a++) {
        const int64_t stamp = next_step_along(line, a);
        if (stamp < first) first = stamp;
    }
    return first;
}

/* The step `stamp` is blocked: its axis takes no more, or with `all`, none does. */
PM_HOT void stop_at(move_line *line, int64_t stamp, bool all) {
    if (all) {
        EACH_AXIS(a) line->limit[a] = steps_by(line, a, stamp - 1);
    } else {
        line->limit[axis_of_stamp(stamp)] = steps_by(line, axis_of_stamp(stamp), stamp - 1);
    }
}

/* The step into an overlap (0 if there is one at the start), and the step out. Empty: no overlap.
 */
typedef struct {
    int64_t from, until;
} stretch;

PM_HOT stretch overlap_with(const move_line *line, const extent *box) {
    stretch inside = {0, NEVER};
    int misses = 0;
    EACH_AXIS(a) {
        const int32_t to_pass = box->hi[a] - line->start.lo[a];
        const int32_t to_pass_back = line->start.hi[a] - box->lo[a];
        const int32_t in = 1 - (line->sign[a] < 0 ? to_pass : to_pass_back);
        const int32_t out = line->sign[a] < 0 ? to_pass_back : to_pass;
        const int64_t enters = stamp_of(line, a, in);
        const int64_t leaves = out <= line->limit[a] ? stamp_of(line, a, out) : NEVER;
        misses |= in > line->limit[a];
        inside.from = enters > inside.from ? enters : inside.from;
        inside.until = leaves < inside.until ? leaves : inside.until;
    }
    if (misses) inside.until = 0;
    return inside;
}

/* Legs count from 1. */
PM_HOT int64_t end_of_leg(const move_line *line, int32_t leg) {
    return stamp_of(line, line->longest, leg * LEG_PIXELS);
}

/* All that the box can cover from now to the stamp `until`. */
static inline extent region_until(const move_line *line, int64_t until) {
    int32_t done[AXES], ahead[AXES];
    EACH_AXIS(a) {
        done[a] = line->sign[a] * steps_by(line, a, line->now);
        ahead[a] = line->sign[a] * steps_by(line, a, until) - done[a];
    }
    return swept(shifted(line->start, done), ahead);
}

#endif
