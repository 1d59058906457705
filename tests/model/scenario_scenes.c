/* The kinds of scene. The calm ones are there for the library's fast paths, which it leaves as soon
 * as a game interferes; the wild ones for the order of hooks. A knob left out is 0. */
#include "scenario_run.h"

#define ROOM [TILE_SIDE] = {7, 48}, [MAP_TILES] = {12, 40}, [ARENA_SIDE] = {2000, 2000}
#define CALM [SPEED] = {1, 7}, [DEEDS] = {0, 20}, [LEVELS] = {1, 1}, [LOOKING] = {0, 100}
#define WILD                                                                                       \
    [LEVELS] = {1, 3}, [TICKS] = {30, 60}, [DEEDS] = {50, 600}, [DENSE] = {30, 100},               \
    [TRACKING] = {30, 100}, [FALLING] = {0, 100}, [SLOWING] = {0, 60}, [FILTERING] = {0, 60},      \
    [BUMP_HOOK] = {40, 100}, [ACTION_HOOK] = {0, 50}, [MOVEMENT_HOOK] = {0, 25},                   \
    [TOUCH_HOOK] = {50, 100}, [LOOKING] = {0, 40}, [MEDDLING] = {2, 60}, [BY_HAND] = {0, 15},      \
    [PUSHING] = {0, 50}

static const scene scenes[] = {
    {"chaos",
     16,
     {WILD, [TILE_SIDE] = {5, 33}, [MAP_TILES] = {2, 9}, [ARENA_SIDE] = {300, 300},
      [MOBS] = {3, 16}, [BOX_SIDE] = {4, 40}, [SPEED] = {2, 20}, [WALLS] = {5, 60},
      [RESTING] = {0, 60}, [ADJACENT] = {0, 50}, [ALOFT] = {0, 50}, [FAST] = {0, 5}}},
    {"tiny tiles",
     8,
     {WILD, [TILE_SIDE] = {1, 4}, [MAP_TILES] = {6, 40}, [ARENA_SIDE] = {200, 200},
      [MOBS] = {2, 12}, [BOX_SIDE] = {1, 9}, [SPEED] = {1, 12}, [WALLS] = {1, 25},
      [RESTING] = {0, 60}, [ADJACENT] = {0, 50}, [ALOFT] = {0, 50}, [FAST] = {0, 5}}},
    {"stacks",
     16,
     {WILD, [TILE_SIDE] = {6, 20}, [MAP_TILES] = {3, 6}, [ARENA_SIDE] = {20, 100}, [MOBS] = {6, 24},
      [BOX_SIDE] = {6, 24}, [SPEED] = {1, 3}, [WALLS] = {0, 50}, [RESTING] = {50, 95},
      [ADJACENT] = {60, 100}, [ALOFT] = {0, 60}}},
    {"long moves",
     2,
     {WILD, [TILE_SIDE] = {31, 200}, [MAP_TILES] = {30, 150}, [ARENA_SIDE] = {300, 5000},
      [MOBS] = {2, 8}, [BOX_SIDE] = {8, 120}, [SPEED] = {10, 100}, [WALLS] = {0, 6},
      [RESTING] = {0, 50}, [ADJACENT] = {0, 30}, [ALOFT] = {0, 20}, [FAST] = {10, 40}}},
    {"plain bouncers",
     1,
     {ROOM, CALM, [MOBS] = {40, 200}, [TICKS] = {100, 300}, [BOX_SIDE] = {4, 24}, [WALLS] = {0, 10},
      [DENSE] = {0, 100}, [BOUNCING] = {100, 100}}},
    {"watchful bouncers",
     1,
     {ROOM, CALM, [MOBS] = {30, 150}, [TICKS] = {100, 250}, [BOX_SIDE] = {4, 24}, [WALLS] = {0, 10},
      [DENSE] = {0, 100}, [BOUNCING] = {60, 100}, [BUMP_HOOK] = {30, 100}, [MEDDLING] = {0, 5},
      [RESTING] = {0, 50}, [FILTERING] = {0, 20}, [ALOFT] = {0, 10}, [PUSHING] = {0, 20}}},
    {"pile",
     1,
     {ROOM, CALM, [MOBS] = {45, 80}, [TICKS] = {30, 100}, [BOX_SIDE] = {2, 20}, [WALLS] = {0, 5},
      [DENSE] = {0, 100}, [BOUNCING] = {0, 100}, [BUMP_HOOK] = {0, 50}, [PILED] = {80, 100},
      [RESTING] = {0, 90}, [TRACKING] = {0, 30}, [MEDDLING] = {0, 2}}},
    {"walkers",
     1,
     {ROOM, CALM, [MOBS] = {10, 90}, [TICKS] = {80, 200}, [BOX_SIDE] = {8, 32}, [WALLS] = {0, 8},
      [DENSE] = {0, 100}, [TRACKING] = {70, 100}, [FALLING] = {0, 100}, [SLOWING] = {0, 100},
      [ACTION_HOOK] = {50, 100}, [BUMP_HOOK] = {0, 50}, [TOUCH_HOOK] = {0, 20}, [RESTING] = {0, 50},
      [MEDDLING] = {0, 1}, [PUSHING] = {0, 50}}},
    {"moved by hand",
     1,
     {ROOM, CALM, [MOBS] = {10, 140}, [TICKS] = {60, 150}, [BOX_SIDE] = {4, 24}, [WALLS] = {0, 10},
      [DENSE] = {0, 100}, [BOUNCING] = {50, 100}, [BUMP_HOOK] = {0, 50}, [TRACKING] = {0, 50},
      [TOUCH_HOOK] = {0, 20}, [BY_HAND] = {50, 100}}},
    {"vast world",
     1,
     {CALM, [TILE_SIDE] = {16, PM_MAX_TILE_SIDE}, [MAP_TILES] = {200, 16384},
      [ARENA_SIDE] = {150, 3000}, [MOBS] = {5, 70}, [TICKS] = {100, 300}, [BOX_SIDE] = {2, 40},
      [WALLS] = {0, 10}, [DENSE] = {0, 100}, [BOUNCING] = {50, 100}, [BUMP_HOOK] = {0, 100},
      [TRACKING] = {0, 30}, [ADJACENT] = {0, 30}}},
    {"small among huge",
     1,
     {ROOM, CALM, [MOBS] = {20, 80}, [TICKS] = {60, 160}, [BOX_SIDE] = {1, 6},
      [HUGE_BOX] = {15, 40}, [WALLS] = {0, 2}, [DENSE] = {20, 100}, [BOUNCING] = {50, 100},
      [BUMP_HOOK] = {0, 60}, [FALLING] = {0, 40}, [ADJACENT] = {0, 40}, [RESTING] = {0, 40}}},
    {"mostly at rest", 1, {[TILE_SIDE] = {8, 32}, [MAP_TILES] = {6, 16}, [ARENA_SIDE] = {100, 500},
                           [LEVELS] = {1, 2},     [MOBS] = {20, 140},    [TICKS] = {50, 120},
                           [BOX_SIDE] = {6, 24},  [SPEED] = {1, 7},      [DEEDS] = {20, 200},
                           [WALLS] = {0, 30},     [DENSE] = {50, 100},   [BOUNCING] = {0, 50},
                           [TRACKING] = {0, 100}, [FALLING] = {30, 100}, [SLOWING] = {0, 100},
                           [FILTERING] = {0, 30}, [BUMP_HOOK] = {0, 50}, [TOUCH_HOOK] = {0, 30},
                           [RESTING] = {70, 95},  [ADJACENT] = {20, 80}, [ALOFT] = {0, 40},
                           [LOOKING] = {0, 30},   [MEDDLING] = {0, 10},  [PUSHING] = {0, 50}}},
};

const scene *scene_for(uint32_t seed, const char *name) {
    if (name) return feature_scene(name);
    uint32_t total = 0;
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) total += scenes[i].share;
    const scene *kind = scenes;
    for (uint32_t left = seed % total; left >= kind->share; kind++) left -= kind->share;
    return kind;
}
