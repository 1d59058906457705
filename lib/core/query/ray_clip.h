/* Where a line first touches a solid, exactly. Lengths here are in half pixels, so that the middle
 * of a pixel is odd and every side of a box is even. */
#ifndef PM_CORE_RAY_CLIP_H
#define PM_CORE_RAY_CLIP_H

#include "../space/obstacles.h"

/* A share of the way along a line: over >= 0, under > 0. */
typedef struct {
    int64_t over, under;
} ray_time;

/* From the middle of pixel `from` to that of `from + by`. */
typedef struct {
    int32_t from[AXES], by[AXES];
} ray_line;

typedef struct {
    ray_time time;
    pm_dir side; /* 0: the line starts inside */
} ray_touch;

/* Negative if a is earlier, 0 if they are equal, positive if it is later. */
PM_PRIVATE int pm__compare_times(ray_time a, ray_time b);

/* False if the line misses the solid, whose surface counts as part of it. */
PM_PRIVATE bool pm__clip_ray(const ray_line *line, const obstacle *solid, ray_touch *touch);

/* The pixel that the line is in just before that time. */
PM_PRIVATE void pm__pixel_before(const ray_line *line, ray_time time, int32_t pixel[AXES]);

#endif
