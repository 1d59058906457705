/* Fast path: a bit for each tile, laid out so that the tiles round a box are read as one word. A
 * strip has a byte for each row, and so is 8 columns wide, but one starts at every fourth column:
 *
 *     column   0 1 2 3 4 5 6 7 8 9 . .
 *     strip 0  x x x x x x x x               any 4 columns lie in one strip
 *     strip 1          x x x x x x x x
 *
 * It equals reading the turfs because every change of a turf keeps the bits. */
#ifndef PM_CORE_TILE_BITS_H
#define PM_CORE_TILE_BITS_H

#include "tiles.h"

enum { STRIP_SHIFT = 2, WINDOW_COLUMNS = 4, WINDOW_ROWS = 8 };

PM_HOT size_t strip_row(const tile_map *map, int32_t x, int32_t y, int32_t level) {
    return (uint32_t)((level * map->strips + (x >> STRIP_SHIFT)) * map->tiles[Y] + y);
}

/* A window may start at the last tile, so spare rows follow it. */
static inline size_t plane_size(const tile_map *map, int32_t levels) {
    return strip_row(map, 0, WINDOW_ROWS, levels);
}

PM_HOT bool belongs_in(const turf_kind *kind, tile_plane plane) {
    return plane == PLANE_WALLS ? kind->top > 0 || kind->shaped : kind->odd_floor;
}

/* A batch's floats find a pixel's tile exactly this far, in any rounding mode. On
 * tiles up to this side, no window can hold a move that is too long to be allowed. */
enum { FURTHEST_WINDOW = 1 << 20, WIDEST_WINDOW_TILE = PM_MAX_SPEED / (2 * WINDOW_ROWS) };

static inline void fit_windows(tile_map *map) {
    const int32_t shift = (int32_t)highest_bit((uint32_t)map->side[X]);
    map->side_shift = map->side[X] == 1 << shift && map->side[Y] == 1 << shift ? shift : 0;
    EACH_FLAT_AXIS(a) {
        map->window_limits.hi[a] =
            map->side[a] > WIDEST_WINDOW_TILE ? 0 : min32(map->bounds.hi[a], FURTHEST_WINDOW);
    }
}

/* Some tiles, as two words with x in the low half of each: the first, and how many more. */
typedef struct {
    uint64_t first, more;
} tile_window;

PM_HOT tile_window window_of(int32_t x, int32_t y, int32_t more_x, int32_t more_y) {
    return (tile_window){pair_bits(INT4(x, y, 0, 0)), pair_bits(INT4(more_x, more_y, 0, 0))};
}

/* False if the area is off the map, or its tiles are too many for a window. */
PM_HOT bool find_window(const tile_map *map, int4 area, tile_window *window) {
    const int4 ends = plus(area, INT4(0, 0, -1, -1));
    if (PM_RARELY(!holds_corners(load_rect(&map->window_limits), ends))) return false;
    int4 tiles = shifted_down_by(ends, map->side_shift);
    if (PM_RARELY(!map->side_shift))
        EACH_OF(i, 4) LANE(tiles, i) = tile_along(map, i % 2, LANE(ends, i));
    window->first = pair_bits(tiles);
    window->more = pair_bits(halves_swapped(tiles)) - window->first;
    return !PM_RARELY(window->more & ~window_of(0, 0, WINDOW_COLUMNS - 1, WINDOW_ROWS - 1).more);
}

/* Bit 8 * row + column, counted from the first tile. */
PM_HOT uint64_t marks_in(const tile_map *map, tile_plane plane, int32_t level, tile_window window) {
#define COLUMNS(count, rows)                                                                       \
    (UINT64_C(0x0101010101010101) * ((1 << (count)) - 1) >> (64 - 8 * (rows)))
#define ROWS(count)                                                                                \
    COLUMNS(count, 1), COLUMNS(count, 2), COLUMNS(count, 3), COLUMNS(count, 4), COLUMNS(count, 5), \
        COLUMNS(count, 6), COLUMNS(count, 7), COLUMNS(count, 8)
    static const uint64_t masks[WINDOW_COLUMNS * WINDOW_ROWS] = {ROWS(1), ROWS(2), ROWS(3),
                                                                 ROWS(4)};
#undef ROWS
#undef COLUMNS
    const uint8_t *rows =
        map->planes[plane] + strip_row(map, (int32_t)window.first, 0, level) + (window.first >> 32);
    const uint64_t word = (uint64_t)rows[0] | (uint64_t)rows[1] << 8 | (uint64_t)rows[2] << 16 |
                          (uint64_t)rows[3] << 24 | (uint64_t)rows[4] << 32 |
                          (uint64_t)rows[5] << 40 | (uint64_t)rows[6] << 48 |
                          (uint64_t)rows[7] << 56;
    return word >> (window.first & 3) &
           masks[(uint32_t)(window.more * WINDOW_ROWS + (window.more >> 32))];
}

/* The column and row of the lowest mark. */
PM_HOT pm_tile marked_tile(uint64_t first, uint64_t marks) {
    const uint32_t bit = lowest_bit(marks);
    return (pm_tile){.x = (int32_t)((uint32_t)first + bit % 8),
                     .y = (int32_t)((first >> 32) + bit / 8)};
}

/* Also true if the area is off the map, or too large to tell. */
PM_HOT bool may_hold_wall(const tile_map *map, int32_t level, int4 area) {
    tile_window window;
    return !find_window(map, area, &window) || marks_in(map, PLANE_WALLS, level, window);
}

#endif
