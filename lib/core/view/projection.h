/* What the camera and the draw order share. They stand on the public API alone. */
#ifndef PM_CORE_PROJECTION_H
#define PM_CORE_PROJECTION_H

#include "../../../include/pixelmove/camera.h"
#include "../base/fixed.h"

#include <stdio.h>

#ifdef TWO_DIMENSIONAL
#define HEIGHT_PART(value) 0
#define AND_HEIGHT(value)
#else
#define HEIGHT_PART(value) (value)
#define AND_HEIGHT(value) , (value)
#endif

/* A place in the world in 1/4096 pixels, with three axes in every build. */
typedef struct {
    int64_t on[3];
} fine_spot;

/* Whole screen pixels from where the world's origin is drawn. */
typedef struct {
    int64_t on[2];
} flat_spot;

/* A box in whole pixels, with three axes in every build. */
typedef struct {
    int64_t least[3], most[3];
} solid_box;

/* A value to check, and how to speak of it. */
typedef struct {
    const char *name;
    int64_t value, least, most;
} limited_value;

static inline int64_t held_within(int64_t value, int64_t least, int64_t most) {
    if (value < least) return least;
    return value > most ? most : value;
}

/* For a divisor above zero. */
static inline int64_t quotient_below(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* value * over / under, rounded down, where the product alone might overflow. */
static inline int64_t ratio_below(int64_t value, int64_t over, int64_t under) {
    return value / under * over + quotient_below(value % under * over, under);
}

static inline solid_box solid_of(pm_box box) {
    const int64_t x = box.pos.x, y = box.pos.y, z = HEIGHT_PART(box.pos.z);
    return (solid_box){
        {x, y, z}, {x + box.size.pwidth, y + box.size.pheight, z + HEIGHT_PART(box.size.pdepth)}};
}

/* This and the checks record a failure in `error`, which may be null. */
static inline pm_status view_failure(pm_error *error, pm_status status, const char *message) {
    if (!error) return status;
    error->status = status;
    snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

PM_PRIVATE pm_status pm__check_limits(pm_error *error, const char *owner,
                                      const limited_value *values, size_t count);
PM_PRIVATE pm_status pm__check_projection(pm_error *error, pm_projection projection);
PM_PRIVATE pm_status pm__check_drawn_box(pm_error *error, const char *owner, pm_box box);

/* With its defaults filled in and every field within its limits, as pm__project needs it. */
PM_PRIVATE pm_projection pm__whole_projection(pm_projection projection);

/* False if a part was past its limit or a NaN; `fine` is usable all the same. */
PM_PRIVATE bool pm__to_fine(pm_spot spot, fine_spot *fine);

PM_PRIVATE flat_spot pm__project(const pm_projection *projection, fine_spot spot);

#endif
