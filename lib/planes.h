/* Fast path: a bit for each tile, laid out so that any 8 by 8 tiles are read as one word. A strip
 * is 8 columns wide, with a byte for each row.
 *
 * It equals reading the turfs because pm_set_turf keeps the bits, and they are used only for mobs
 * to which a set bit means what the plane says. */
#ifndef PM_LIB_PLANES_H
#define PM_LIB_PLANES_H

#include "tiles.h"

enum { WINDOW_SIDE = 8 };
#define EVERY_ROW UINT64_C(0x0101010101010101)

PM_HOT size_t strip_start(const tile_map *map, int32_t x, int32_t level) {
    return ((size_t)level * (size_t)map->strips + (size_t)(x >> 3)) * (size_t)map->tiles[Y];
}

/* A window may start at the last tile, so a spare strip and 8 spare rows follow it. */
static inline size_t plane_size(const tile_map *map, int32_t levels) {
    return strip_start(map, WINDOW_SIDE, levels) + WINDOW_SIDE;
}

static inline void mark_planes(tile_map *map, pm_tile tile, const turf_kind *kind) {
    const bool marks[PLANES] = {
        [PLANE_WALLS] = kind->top > 0 || kind->shaped, [PLANE_UNUSUAL] = !kind->plain};
    for (int plane = 0; plane < PLANES; plane++) {
        uint8_t *row = map->planes[plane] + strip_start(map, tile.x, tile.level) + tile.y;
        *row = (uint8_t)((*row & ~(1 << (tile.x & 7))) | marks[plane] << (tile.x & 7));
    }
}

/* What a mob's room must keep clear of. Where walls are all that is unusual, one plane serves all,
 * and takes less of the cache. */
PM_HOT tile_plane plane_for(const pm_world *world, const mob_body *body) {
    return (body->bits & MOB_STANDS) && world->has_unusual_floors ? PLANE_UNUSUAL : PLANE_WALLS;
}

PM_HOT bool is_marked(const tile_map *map, tile_plane plane, int32_t x, int32_t y, int32_t level) {
    return map->planes[plane][strip_start(map, x, level) + (size_t)y] >> (x & 7) & 1;
}

PM_HOT uint64_t eight_rows(const uint8_t *rows) {
    return (uint64_t)rows[0] | (uint64_t)rows[1] << 8 | (uint64_t)rows[2] << 16 |
           (uint64_t)rows[3] << 24 | (uint64_t)rows[4] << 32 | (uint64_t)rows[5] << 40 |
           (uint64_t)rows[6] << 48 | (uint64_t)rows[7] << 56;
}

/* A window's bits for its first 0 to 8 columns, or rows. */
PM_HOT uint64_t first_columns(int32_t count) {
    static const uint64_t masks[] = {0,
                                     EVERY_ROW,
                                     3 * EVERY_ROW,
                                     7 * EVERY_ROW,
                                     15 * EVERY_ROW,
                                     31 * EVERY_ROW,
                                     63 * EVERY_ROW,
                                     127 * EVERY_ROW,
                                     UINT64_MAX};
    return masks[count];
}

PM_HOT uint64_t first_rows(int32_t count) {
    static const uint64_t masks[] = {0,
                                     UINT64_MAX >> 56,
                                     UINT64_MAX >> 48,
                                     UINT64_MAX >> 40,
                                     UINT64_MAX >> 32,
                                     UINT64_MAX >> 24,
                                     UINT64_MAX >> 16,
                                     UINT64_MAX >> 8,
                                     UINT64_MAX};
    return masks[count];
}

/* Bit 8 * row + column, counted from tile (x, y). Bits for tiles off the map mean nothing. */
PM_HOT uint64_t window_at(const tile_map *map, tile_plane plane, int32_t x, int32_t y,
                          int32_t level) {
    const uint8_t *rows = map->planes[plane] + strip_start(map, x, level) + y;
    const int32_t skipped = x & 7;
    const uint64_t left = first_columns(8 - skipped);
    return (eight_rows(rows) >> skipped & left) |
           (eight_rows(rows + map->tiles[Y]) << (8 - skipped) & ~left);
}

/* The window's bits for columns or rows [lo, hi), which is not empty. */
PM_HOT uint64_t window_columns(int32_t lo, int32_t hi) {
    return first_columns(hi) & ~first_columns(lo);
}

PM_HOT uint64_t window_rows(int32_t lo, int32_t hi) {
    return first_rows(hi) & ~first_rows(lo);
}

/* Widens the columns [*lo, *hi) until they meet a bit of `marks`, or reach 0 and `limit`. */
PM_HOT void widen_columns(uint64_t marks, int32_t *lo, int32_t *hi, int32_t limit) {
    marks |= marks >> 32;
    marks |= marks >> 16;
    const uint32_t columns = (uint32_t)(marks | marks >> 8) & 0xff;
    *hi += (int32_t)lowest_bit((columns | 1U << limit) >> *hi);
    *lo = (int32_t)highest_bit((columns & ((1U << *lo) - 1)) << 1 | 1);
}

PM_HOT void widen_rows(uint64_t marks, int32_t *lo, int32_t *hi, int32_t limit) {
    const uint64_t below = marks >> (8 * *hi - 8) >> 8, above = marks & ~(UINT64_MAX << 8 * *lo);
    *hi = min32(*hi + (int32_t)lowest_bit(below | UINT64_C(1) << 63) / 8, limit);
    *lo = (int32_t)highest_bit(above << 8 | 1) / 8;
}

PM_HOT bool fits_window(const rect *tiles) {
    return max32(tiles->hi[X] - tiles->lo[X], tiles->hi[Y] - tiles->lo[Y]) <= WINDOW_SIDE;
}

/* The first tile that has its bit among the marks of those tiles. */
PM_HOT pm_tile marked_tile(uint64_t marks, const rect *tiles, int32_t level) {
    const int32_t bit = (int32_t)lowest_bit(marks);
    return (pm_tile){tiles->lo[X] + (bit & 7), tiles->lo[Y] + (bit >> 3), level};
}

/* The bits of tiles that fit a window, counted from the first of them. */
PM_HOT uint64_t marks_in(const tile_map *map, tile_plane plane, int32_t level, const rect *tiles) {
    return window_at(map, plane, tiles->lo[X], tiles->lo[Y], level) &
           window_columns(0, tiles->hi[X] - tiles->lo[X]) &
           window_rows(0, tiles->hi[Y] - tiles->lo[Y]);
}

/* Do the tiles fit a window, with none of their bits set? */
PM_HOT bool plane_is_blank(const tile_map *map, tile_plane plane, int32_t level,
                           const rect *tiles) {
    return fits_window(tiles) && !marks_in(map, plane, level, tiles);
}

/* Cuts `wanted` down to a window that holds `tiles`; false, with no change, if none can. */
PM_HOT bool clip_to_window(rect *wanted, const rect *tiles) {
    if (max32(tiles->hi[X] - tiles->lo[X], tiles->hi[Y] - tiles->lo[Y]) >= WINDOW_SIDE)
        return false;
    EACH_FLAT_AXIS(a) {
        wanted->lo[a] = max32(wanted->lo[a], tiles->hi[a] - WINDOW_SIDE + 1);
        wanted->hi[a] = min32(wanted->hi[a], wanted->lo[a] + WINDOW_SIDE);
    }
    return true;
}

/* Grows `tiles` within `wanted`, which fits a window, over tiles whose bits are not set: first
 * along `axis`, then across it. False if one of `tiles` is set itself. */
PM_HOT bool spread_in_plane(const tile_map *map, tile_plane plane, int32_t level, int axis,
                            const rect *wanted, rect *tiles) {
    const int32_t x = wanted->lo[X], y = wanted->lo[Y];
    const int32_t width = wanted->hi[X] - x, height = wanted->hi[Y] - y;
    const uint64_t marks = window_at(map, plane, x, y, level);
    int32_t left = tiles->lo[X] - x, right = tiles->hi[X] - x;
    int32_t top = tiles->lo[Y] - y, bottom = tiles->hi[Y] - y;
    const uint64_t columns = window_columns(left, right);
    if (marks & columns & window_rows(top, bottom)) return false;
    if (axis == Y) widen_rows(marks & columns, &top, &bottom, height);
    widen_columns(marks & window_rows(top, bottom), &left, &right, width);
    if (axis == X) widen_rows(marks & window_columns(left, right), &top, &bottom, height);
    *tiles = (rect){{x + left, y + top}, {x + right, y + bottom}};
    return true;
}

#endif
