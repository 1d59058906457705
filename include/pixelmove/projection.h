/* How the world is laid flat on a screen, and in what order to draw it. */
#ifndef PIXELMOVE_PROJECTION_H
#define PIXELMOVE_PROJECTION_H

#include "values.h"

PM_BEGIN_DECLS

typedef enum {
    PM_TOP_DOWN = 0, /* x goes right, y down and z up the screen */
    PM_OVERHEAD,     /* the same, but height moves nothing */
    PM_ISOMETRIC     /* x goes down to the right, y down to the left and z up */
} pm_projection_kind;

enum { PM_MAX_ZOOM = 64 };

/* All zero: top-down, pixel for pixel. */
typedef struct {
    pm_projection_kind kind;
    int32_t zoom; /* screen pixels to a pixel, up to PM_MAX_ZOOM; zero: 1 */
    /* For PM_ISOMETRIC, each up to PM_MAX_TILE_SIDE: the world's tile (zero: 32), and the diamond
     * that it is drawn as before zooming (zero: 64 by 32). */
    int32_t tile_width, tile_height;
    int32_t diamond_width, diamond_height;
} pm_projection;

/* The scratch memory that pm_draw_order needs. SIZE_MAX for more than PM_MAX_MOBS boxes. */
size_t pm_draw_order_bytes(size_t count);

/* Writes the `count` indices of the boxes to `order`, back to front: each box comes after all that
 * it hides, unless they hide each other in a ring. Of two boxes that intersect, the lower comes
 * first where nothing else forbids it. A pdepth of zero is flat, and lower levels come first.
 *
 * `scratch` needs no alignment, and nothing is kept in it. On failure `order` is left alone and the
 * reason is in `error`, which may be null. */
pm_status pm_draw_order(pm_projection projection, const pm_box *boxes, size_t count,
                        uint32_t *order, void *scratch, size_t scratch_bytes, pm_error *error);

PM_END_DECLS

#endif
