/* The game's side of a contest: where mobs steer, who fires and what is looked for. Every engine
 * plays by a script of its own, made alike, so only the moving differs. */
#ifndef SUPPORT_SCRIPT_H
#define SUPPORT_SCRIPT_H

#include "../../demos/scenes/flow.h"
#include "../../demos/scenes/random.h"
#include "../../demos/scenes/wanderer.h"
#include "engine.h"

enum { WALK_SPEED = 2, TICKS_PER_WHIM = 32 };
enum { HORDE_GOALS = 4, TICKS_PER_GOAL = 150 };
enum { SHOTS_PER_TICK = 200, SHOT_SPEED = 6, SHOT_LIFETIME = 60 };
enum { QUERIES_PER_TICK = 20, SCREEN_TILES = 20 };

/* What an engine has done, to tell that it did the work. */
typedef struct {
    uint64_t bumps, hits, found;
    double coordinates; /* the sum of those that it read */
} script_score;

struct script {
    const layout *plan;
    contest kind;
    uint32_t tick; /* the racer counts them */
    random_source dice;
    pm_dir *headings;              /* of each wanderer */
    flow_field flows[HORDE_GOALS]; /* searched beforehand, so that no tick pays for that */
    script_score score;
};

/* The layout outlives the script. */
script *script_create(const layout *plan, contest kind);
void script_destroy(script *scene);

/* A wanderer's heading in this tick. Now and then it picks one of the eight, or stands. */
static inline pm_dir script_wander(script *scene, int32_t mob) {
    static const pm_dir whims[] = {0,        PM_NORTH,     PM_NORTHEAST, PM_EAST,     PM_SOUTHEAST,
                                   PM_SOUTH, PM_SOUTHWEST, PM_WEST,      PM_NORTHWEST};
    if ((scene->tick + (uint32_t)mob) % TICKS_PER_WHIM == 0) {
        scene->headings[mob] = whims[random_below(&scene->dice, sizeof whims / sizeof whims[0])];
    }
    return scene->headings[mob];
}

static inline void script_turn_back(script *scene, int32_t mob, pm_dir blocked) {
    scene->headings[mob] = wanderer_turned_back(scene->headings[mob], blocked);
    scene->score.bumps++;
}

/* Where a member of the horde steers, given its least corner. */
static inline pm_vec script_follow(const script *scene, int32_t x, int32_t y) {
    const int32_t half = scene->plan->def.box / 2;
    return flow_way(&scene->flows[scene->tick / TICKS_PER_GOAL % HORDE_GOALS],
                    (map_point){x + half, y + half});
}

typedef struct {
    int32_t mob;    /* who fires */
    int32_t vx, vy; /* subpixels a tick */
} shot_order;

/* The orders of one tick are numbered from 0. */
shot_order script_fire(script *scene, int32_t number);

/* The first query of a tick is this screenful. The others are the boxes of the mobs from 1 on, as
 * when attacks land. */
rectangle script_screen(const script *scene);

#endif
