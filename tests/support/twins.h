/* Plays one seeded game in two worlds, of which only one may take the fast paths, and fails the
 * test in the tick in which they part. */
#ifndef TESTS_SUPPORT_TWINS_H
#define TESTS_SUPPORT_TWINS_H

#include "arithmetic.h"
#include "dice.h"
#include "fixture.h"

/* The `user` of its world. */
typedef struct {
    pm_world *world;
    bool is_slow;
    uint64_t seed, random, trace;
    uint32_t bumps;  /* that trace_bump has heard */
    pm_pos from, to; /* the arena, for roll_place: the whole map unless the game narrows it */
} twin;

typedef struct {
    void (*open)(twin *play);        /* calls open_twin, and fills the world */
    void (*before_tick)(twin *play); /* optional */
    uint32_t seeds;
    int32_t ticks;
} twin_game;

/* Returns the bumps that were heard. TWIN_SEEDS=N in the environment plays N times as many. */
uint32_t play_twins(twin_game game);

/* Turf type 1 is a wall. */
void open_twin(twin *play, pm_world_def def);
void scatter_walls(twin *play, int32_t count);

/* Opens a square map and scatters walls on it. By the seed, it has one level or three, and tiles
 * that are square or oblong, whose sides may be powers of two. Returns the shorter side. */
int32_t open_tiles(twin *play, int32_t tiles);

/* In the slow world the type gets a movement hook, which keeps it out of batches, and a can_bump
 * hook that always agrees, which keeps it from short moves. */
pm_mob_type add_twin_type(twin *play, pm_mob_def def);

int32_t roll(twin *play, int32_t low, int32_t high);
pm_pos roll_place(twin *play);
pm_vec roll_vel(twin *play, int32_t fastest); /* pixels; often in whole or half ones */
pm_mob roll_mob(twin *play);                  /* or no mob */

/* In the arena, moved back onto the map if need be. */
pm_mob spawn_anywhere(twin *play, pm_mob_type type);

pm_bump_hook trace_bump;
pm_bumped_hook trace_bumped;
bool blocks_going_east(const pm_world *world, const pm_bump_event *event); /* a can_bump hook */

#endif
