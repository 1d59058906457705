/* A seeded map with scattered walls, and where each mob starts on it. It is plain data, so every
 * engine can be given the same one. */
#ifndef SUPPORT_LAYOUT_H
#define SUPPORT_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

enum { LAYOUT_MAX_TYPES = 8, SUBPIXELS = 256, TOP_SPEED = 4 /* pixels a tick on each axis */ };

enum { DIAGONAL_SUBPIXELS = 181 }; /* on each axis, in a diagonal pixel */
enum { STANDARD_MOBS = 10000, SMALL_TILE = 16, LARGE_TILE = 32 };

typedef struct {
    int32_t mobs, seed;
    int32_t tile, box; /* their sides, in pixels */
    int32_t wall_percent;
    int32_t types; /* the first is `box` square; the others go down to half of that */
} layout_def;

typedef struct {
    int32_t x, y, width, height; /* pixels */
    int32_t vx, vy;              /* subpixels a tick */
    int32_t type;
} layout_mob;

typedef struct {
    int32_t x, y, width, height; /* pixels */
} rectangle;

typedef struct {
    layout_def def;
    int32_t side; /* tiles; the map is square, with a wall all round that is as thick as a box */
    bool *walls;  /* row by row */
    layout_mob *mobs; /* in no order on the map; none overlaps a wall or another */
} layout;

/* A tenth of the tiles are walls, and a box is three quarters of a tile. */
layout_def layout_standard(int32_t mobs, int32_t tile);

/* The map grows with the mobs, so that every count is equally crowded. */
layout layout_create(layout_def def);
void layout_destroy(layout *plan);

/* Off the map counts as wall. */
bool layout_is_wall(const layout *plan, int32_t x, int32_t y);

#endif
