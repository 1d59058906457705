/* Covering shapes with boxes.
 *
 *        /\            +--+
 *       /  \         +-+--+-+
 *      /    \      +-+------+-+
 *     +------+     +----------+      */
#ifndef PM_MAP_COVER_H
#define PM_MAP_COVER_H

#include <pixelmove/map.h>

/* Corners are whole pixels, within 2^28 of zero. */
typedef struct {
    int32_t x, y;
} map_corner;

/* Where a band of a polygon meets one of its edges. */
typedef struct {
    double top, bottom; /* x at those two sides of the band */
} edge_cut;

typedef struct {
    map_corner corners[PM_MAP_MAX_CORNERS];
    size_t count;
    bool closed; /* a filled polygon; otherwise a line, 1 px thick */
    edge_cut cuts[PM_MAP_MAX_CORNERS];
} map_outline;

/* False stops the work. */
typedef bool box_taker(void *user, pm_map_rect box);

pm_map_rect pm__bounds_of(const map_outline *outline);

/* Do boxes give just this shape? */
bool pm__is_made_of_boxes(const map_outline *outline);

/* Gives boxes that hold all of the shape. Along a slope, each reaches about `step` pixels beyond it
 * at most, or a 64th of the shape's size if that is more. */
bool pm__cover(map_outline *outline, int32_t step, box_taker *take, void *user);

#endif
