/* Steering and bullets as a game writes them, for the engines that have none of their own. It is
 * all inline, so that the hand-written mover pays for no call. */
#ifndef SUPPORT_GAME_CODE_H
#define SUPPORT_GAME_CODE_H

#include "script.h"

/* Such a game has its tile size as a constant, so that the compiler can shift or multiply where the
 * code divides. Forcing the functions into a copy for each usual size gives the same code. */
#define SPECIALIZED static inline __attribute__((always_inline))

enum { X, Y, SUBPIXEL_BITS = 8 };
_Static_assert(SUBPIXELS == 1 << SUBPIXEL_BITS, "the layout's speeds are taken as they are");

/* How hard a walker steers along each axis: SUBPIXELS is all the way. */
typedef struct {
    int32_t along[2];
} tilt;

SPECIALIZED tilt tilt_of_heading(pm_dir heading) {
    const int32_t x = ((heading & PM_EAST) != 0) - ((heading & PM_WEST) != 0);
    const int32_t y = ((heading & PM_SOUTH) != 0) - ((heading & PM_NORTH) != 0);
    const int32_t length = x && y ? DIAGONAL_SUBPIXELS : SUBPIXELS;
    return (tilt){{x * length, y * length}};
}

SPECIALIZED tilt tilt_of_way(pm_vec way) {
    return (tilt){{(int32_t)(way.x * SUBPIXELS), (int32_t)(way.y * SUBPIXELS)}};
}

/* A speed in subpixels, brought at most a pixel nearer to what the steering asks for. */
SPECIALIZED int32_t accelerated(int32_t speed, int32_t steering) {
    const int32_t least = speed - SUBPIXELS, most = speed + SUBPIXELS;
    const int32_t wanted = steering * WALK_SPEED, raised = wanted < least ? least : wanted;
    return raised > most ? most : raised;
}

typedef struct {
    int32_t at[2], speed[2]; /* subpixels */
    int32_t life, owner;
} bullet;

typedef struct {
    bullet flying[SHOTS_PER_TICK * SHOT_LIFETIME];
    int32_t count;
} bullets;

/* Does a wall, or a mob other than the owner, overlap the box? */
typedef bool hit_test(const void *state, rectangle box, int32_t owner);

/* Those who fire stand still, so they are where the layout put them. */
SPECIALIZED void bullets_fire(bullets *all, script *scene) {
    for (int32_t number = 0; number < SHOTS_PER_TICK; number++) {
        const shot_order order = script_fire(scene, number);
        const layout_mob *from = &scene->plan->mobs[order.mob];
        all->flying[all->count++] =
            (bullet){.at = {(from->x + (from->width - SHOT_SIDE) / 2) * SUBPIXELS,
                            (from->y + (from->height - SHOT_SIDE) / 2) * SUBPIXELS},
                     .speed = {order.vx, order.vy},
                     .life = SHOT_LIFETIME,
                     .owner = order.mob};
    }
}

/* A bullet is tested only where it lands, so it can jump a corner. Nothing can look it up. */
SPECIALIZED void bullets_fly(bullets *all, script *scene, hit_test *hits, const void *state) {
    for (bullet *one = all->flying; one < all->flying + all->count;) {
        one->at[X] += one->speed[X];
        one->at[Y] += one->speed[Y];
        const rectangle box = {one->at[X] >> SUBPIXEL_BITS, one->at[Y] >> SUBPIXEL_BITS, SHOT_SIDE,
                               SHOT_SIDE};
        const bool hit = hits(state, box, one->owner);
        if (hit || --one->life == 0) {
            scene->score.hits += hit;
            *one = all->flying[--all->count];
        } else {
            one++;
        }
    }
}

#endif
