/* The mover that a game would write for itself: an array of structs, a move along x and then along
 * y, and for each tile a list of the mobs whose corner is on it. It tests only where a move ends,
 * so a box must be larger than its speed. It has no handles, groups, contacts or corner nudge. */
#ifndef SUPPORT_HAND_MOVER_H
#define SUPPORT_HAND_MOVER_H

#include "game_code.h"

typedef struct actor {
    int32_t at[2], speed[2]; /* subpixels */
    int32_t size[2];
    struct actor *next, **link, **list; /* `link` is what points to this one */
} actor;

typedef struct {
    const bool *walls;
    int32_t side, tile, largest, count;
    bool blocking;
    actor *actors; /* with room for a shot at the end */
    actor **lists;
} stage;

/* Pixels: `high` is just past the box. */
typedef struct {
    int32_t low[2], high[2];
} bounds;

SPECIALIZED bounds bounds_of(rectangle box) {
    return (bounds){{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

SPECIALIZED int32_t tile_of(int32_t pixel, int32_t tile) {
    return (int32_t)((uint32_t)pixel / (uint32_t)tile);
}

SPECIALIZED int32_t pixel_of(const actor *one, int32_t axis) {
    return one->at[axis] >> SUBPIXEL_BITS;
}

SPECIALIZED bounds box_of(const actor *one) {
    return bounds_of((rectangle){pixel_of(one, X), pixel_of(one, Y), one->size[X], one->size[Y]});
}

SPECIALIZED void unlist(actor *one) {
    *one->link = one->next;
    if (one->next) one->next->link = one->link;
}

SPECIALIZED actor **list_under(const stage *all, const actor *one, int32_t tile) {
    const int32_t column = tile_of(pixel_of(one, X), tile), row = tile_of(pixel_of(one, Y), tile);
    return &all->lists[row * all->side + column];
}

SPECIALIZED void enlist(actor *one, actor **list) {
    one->next = *list;
    if (one->next) one->next->link = &one->next;
    one->link = one->list = list;
    *list = one;
}

SPECIALIZED void keep_listed(const stage *all, actor *one, int32_t tile) {
    actor **list = list_under(all, one, tile);
    if (list == one->list) return;
    unlist(one);
    enlist(one, list);
}

SPECIALIZED void shift(bounds *box, int32_t axis, int32_t pixels) {
    box->low[axis] += pixels;
    box->high[axis] += pixels;
}

/* Takes the box back the way that it came, until it touches the span from `low` to `high`. */
SPECIALIZED void back_off(bounds *box, int32_t axis, bool forwards, int32_t low, int32_t high) {
    shift(box, axis, forwards ? low - box->high[axis] : high - box->low[axis]);
}

/* Says whether it was in one. */
SPECIALIZED bool leave_walls(const stage *all, bounds *box, int32_t axis, bool forwards,
                             int32_t tile) {
    const int32_t left = tile_of(box->low[X], tile), right = tile_of(box->high[X] - 1, tile);
    const int32_t top = tile_of(box->low[Y], tile), bottom = tile_of(box->high[Y] - 1, tile);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            if (!all->walls[row * all->side + column]) continue;
            const int32_t face = (axis == X ? column : row) * tile;
            back_off(box, axis, forwards, face, face + tile);
            return true;
        }
    }
    return false;
}

SPECIALIZED bool overlaps(const bounds *box, const actor *other, int32_t axis) {
    const int32_t low = pixel_of(other, axis);
    return low < box->high[axis] && low + other->size[axis] > box->low[axis];
}

/* The tiles that can list a mob that overlaps the box. */
SPECIALIZED bounds tiles_near(const stage *all, const bounds *box, int32_t tile) {
    return (bounds){{tile_of(box->low[X] - all->largest + 1, tile),
                     tile_of(box->low[Y] - all->largest + 1, tile)},
                    {tile_of(box->high[X] - 1, tile) + 1, tile_of(box->high[Y] - 1, tile) + 1}};
}

SPECIALIZED void leave_others(const stage *all, const actor *one, bounds *box, int32_t axis,
                              bool forwards, int32_t tile) {
    const bounds near = tiles_near(all, box, tile);
    for (int32_t row = near.low[Y]; row < near.high[Y]; row++) {
        for (int32_t column = near.low[X]; column < near.high[X]; column++) {
            for (const actor *other = all->lists[row * all->side + column]; other;
                 other = other->next) {
                if (other == one || !overlaps(box, other, X) || !overlaps(box, other, Y)) continue;
                const int32_t face = pixel_of(other, axis);
                back_off(box, axis, forwards, face, face + other->size[axis]);
            }
        }
    }
}

/* Counts up to `most` of the mobs but `one` in the box, which must be clear of the map's rim. */
SPECIALIZED int32_t count_others(const stage *all, const actor *one, const bounds *box,
                                 int32_t most, int32_t tile) {
    const bounds near = tiles_near(all, box, tile);
    int32_t count = 0;
    for (int32_t row = near.low[Y]; row < near.high[Y]; row++) {
        for (int32_t column = near.low[X]; column < near.high[X]; column++) {
            for (const actor *other = all->lists[row * all->side + column]; other;
                 other = other->next) {
                if (other == one || !overlaps(box, other, X) || !overlaps(box, other, Y)) continue;
                if (++count == most) return count;
            }
        }
    }
    return count;
}

/* Moves along one axis, and says whether it was blocked. */
SPECIALIZED bool advance(const stage *all, actor *one, int32_t axis, int32_t tile) {
    const int32_t was = pixel_of(one, axis);
    one->at[axis] += one->speed[axis];
    const int32_t wanted = pixel_of(one, axis);
    if (wanted == was) return false;
    bounds box = box_of(one);
    leave_walls(all, &box, axis, wanted > was, tile);
    if (all->blocking) leave_others(all, one, &box, axis, wanted > was, tile);
    if (box.low[axis] == wanted) return false;
    one->at[axis] = box.low[axis] * SUBPIXELS;
    return true;
}

#endif
