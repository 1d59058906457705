/* The top of a ramp. Under a box it is the highest point, rounded down:
 *
 *            +---+  _.-+ low + rise
 *            |box|-'   |
 *            +---+     |      the box rests on its uphill edge
 *     low  .-'         |
 *          +-----------+      dir: towards the high side */
#ifndef PM_CORE_SLOPE_H
#define PM_CORE_SLOPE_H

#include "geometry.h"

typedef struct {
    int32_t low, rise; /* a rise of 0: it is no ramp */
    pm_dir dir;
} slope;

PM_HOT int slope_axis(const slope *ramp) {
    return ramp->dir & (PM_NORTH | PM_SOUTH) ? Y : X;
}

/* The top under `area` of a ramp that covers `span`; `low` where the area is short of it. */
static inline int32_t slope_top(const slope *ramp, const rect *span, const rect *area) {
    const int a = slope_axis(ramp);
    const int32_t length = span->hi[a] - span->lo[a];
    const int32_t along =
        sign_of_dir(ramp->dir, a) > 0 ? area->hi[a] - span->lo[a] : span->hi[a] - area->lo[a];
    return ramp->low + (int32_t)((int64_t)ramp->rise * clamp32(along, 0, length) / length);
}

/* The most that its top changes by in one pixel. */
static inline int32_t slope_step(const slope *ramp, const rect *span) {
    const int a = slope_axis(ramp);
    return (ramp->rise - 1) / (span->hi[a] - span->lo[a]) + 1;
}

#endif
