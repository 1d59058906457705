/* The mover that a game would write for itself: an array of structs, a move along x and then along
 * y, and for each tile a list of the mobs whose corner is on it. It tests only where a move ends,
 * so a box must be larger than its speed. It has no handles, groups, contacts or hooks. */
#include "engine.h"
#include "give_up.h"

/* Such a game has its tile size as a constant, so that the compiler can shift or multiply where the
 * code divides. Forcing the functions into a copy for each usual size gives the same code. */
#define SPECIALIZED static inline __attribute__((always_inline))

enum { X, Y, SUBPIXEL_BITS = 8 };
_Static_assert(SUBPIXELS == 1 << SUBPIXEL_BITS, "the layout's speeds are taken as they are");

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

SPECIALIZED int32_t tile_of(int32_t pixel, int32_t tile) {
    return (int32_t)((uint32_t)pixel / (uint32_t)tile);
}

SPECIALIZED int32_t pixel_of(const actor *one, int32_t axis) {
    return one->at[axis] >> SUBPIXEL_BITS;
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

SPECIALIZED void leave_walls(const stage *all, bounds *box, int32_t axis, bool forwards,
                             int32_t tile) {
    const int32_t left = tile_of(box->low[X], tile), right = tile_of(box->high[X] - 1, tile);
    const int32_t top = tile_of(box->low[Y], tile), bottom = tile_of(box->high[Y] - 1, tile);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            if (!all->walls[row * all->side + column]) continue;
            const int32_t face = (axis == X ? column : row) * tile;
            back_off(box, axis, forwards, face, face + tile);
            return;
        }
    }
}

SPECIALIZED bool overlaps(const bounds *box, const actor *other, int32_t axis) {
    const int32_t low = pixel_of(other, axis);
    return low < box->high[axis] && low + other->size[axis] > box->low[axis];
}

SPECIALIZED void leave_others(const stage *all, const actor *one, bounds *box, int32_t axis,
                              bool forwards, int32_t tile) {
    const int32_t left = tile_of(box->low[X] - all->largest + 1, tile);
    const int32_t top = tile_of(box->low[Y] - all->largest + 1, tile);
    const int32_t right = tile_of(box->high[X] - 1, tile), bottom = tile_of(box->high[Y] - 1, tile);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            for (const actor *other = all->lists[row * all->side + column]; other;
                 other = other->next) {
                if (other == one || !overlaps(box, other, X) || !overlaps(box, other, Y)) continue;
                const int32_t face = pixel_of(other, axis);
                back_off(box, axis, forwards, face, face + other->size[axis]);
            }
        }
    }
}

SPECIALIZED void advance(const stage *all, actor *one, int32_t axis, int32_t tile) {
    const int32_t was = pixel_of(one, axis);
    one->at[axis] += one->speed[axis];
    const int32_t wanted = pixel_of(one, axis);
    if (wanted == was) return;
    const int32_t x = pixel_of(one, X), y = pixel_of(one, Y);
    bounds box = {{x, y}, {x + one->size[X], y + one->size[Y]}};
    leave_walls(all, &box, axis, wanted > was, tile);
    if (all->blocking) leave_others(all, one, &box, axis, wanted > was, tile);
    if (box.low[axis] == wanted) return;
    one->at[axis] = box.low[axis] * SUBPIXELS;
    one->speed[axis] = -one->speed[axis];
}

SPECIALIZED void advance_all(stage all, int32_t tile) {
    for (actor *one = all.actors; one < all.actors + all.count; one++) {
        if (!one->speed[X] && !one->speed[Y]) continue;
        advance(&all, one, X, tile);
        advance(&all, one, Y, tile);
        if (all.blocking) keep_listed(&all, one, tile);
    }
}

static void tick(void *state) {
    const stage *all = state;
    if (all->tile == 16) {
        advance_all(*all, 16);
    } else if (all->tile == 24) {
        advance_all(*all, 24);
    } else if (all->tile == 32) {
        advance_all(*all, 32);
    } else if (all->tile == 48) {
        advance_all(*all, 48);
    } else {
        advance_all(*all, all->tile);
    }
}

static actor *add(stage *all, layout_mob mob) {
    actor *one = &all->actors[all->count++];
    *one = (actor){.at = {mob.x * SUBPIXELS, mob.y * SUBPIXELS},
                   .speed = {mob.vx, mob.vy},
                   .size = {mob.width, mob.height}};
    enlist(one, list_under(all, one, all->tile));
    return one;
}

static void *open_stage(const layout *plan, contest kind) {
    stage *all = zeroed(1, sizeof *all);
    *all = (stage){.walls = plan->walls,
                   .side = plan->side,
                   .tile = plan->def.tile,
                   .largest = plan->def.box,
                   .blocking = kind != CONTEST_BOUNCE,
                   .actors = zeroed((size_t)plan->def.mobs + 1, sizeof(actor)),
                   .lists = zeroed((size_t)plan->side * (size_t)plan->side, sizeof(actor *))};
    for (int32_t i = 0; i < plan->def.mobs; i++) {
        layout_mob mob = plan->mobs[i];
        if (!contest_moves(kind, i)) mob.vx = mob.vy = 0;
        add(all, mob);
    }
    return all;
}

static void shoot(void *state, int32_t x, int32_t y) {
    stage *all = state;
    unlist(add(all, (layout_mob){.x = x, .y = y, .width = SHOT_SIDE, .height = SHOT_SIDE}));
    all->count--;
}

static corner locate(const void *state, int32_t mob) {
    const actor *one = &((const stage *)state)->actors[mob];
    return (corner){pixel_of(one, X), pixel_of(one, Y)};
}

static void close_stage(void *state) {
    stage *all = state;
    free(all->actors);
    free((void *)all->lists);
    free(all);
}

const engine hand_written_engine = {"hand-written", 0,      open_stage, tick,
                                    shoot,          locate, close_stage};
