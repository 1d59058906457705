/* A mob's route, and the memory that searches share. */
#ifndef PM_CORE_PATH_STATE_H
#define PM_CORE_PATH_STATE_H

#include "../store/extras.h"
#include "../store/memory.h"
#include "../store/tiles.h"

/* How a mob gets to a waypoint from the one before. */
typedef enum {
    GAIT_WALK,
    GAIT_DROP, /* its last pixel leaves the ground, and it falls straight down */
    GAIT_JUMP  /* straight up, then one pixel onto the ledge */
} gait;

typedef struct {
    int32_t at[AXES];
    int32_t to_halt; /* pixels from here to where it next stands still, up to PM_MAX_EXTENT */
    uint8_t gait;
} waypoint;

typedef enum { AIM_PATH, AIM_TILE, AIM_MOB } route_aim;

enum { ANY_HEIGHT = FAR_AWAY }; /* of a goal */

/* How a mob is getting on. All but `pace` is for noticing that it is stuck. */
typedef struct {
    fixed pace;             /* its speed along the path */
    int32_t best_at[2];     /* where it last got on */
    uint32_t stalled_turns; /* since then */
    fixed stalled_effort;   /* the distance that it tried to go in them */
    bool started;           /* best_at is set */
    bool jumped;            /* for the next waypoint */
} headway;

typedef struct route {
    uint8_t aim;       /* route_aim */
    bool pursues;      /* pm_move_to_mob: AIM_PATH to the target's tile, and AIM_MOB inside it */
    pm_tile goal;      /* for pm_move_towards_mob, only its level */
    int32_t goal_z;    /* AIM_PATH */
    pm_mob target;     /* no mob, on the way to a tile */
    list waypoints;    /* waypoint; AIM_PATH. The first is where the plan began */
    uint32_t next;     /* the waypoint that it is making for */
    uint32_t setbacks; /* weighed, since it last came nearer than `nearest` */
    int32_t nearest;   /* pixels from the goal, at the best of its setbacks */
    headway progress;
    struct route *next_made, *next_spare;
} route;

typedef struct planner {
    uint32_t budget, made_count;
    route *made, *spare; /* a spare route keeps its list, so that steady use allocates nothing */
    /* Scratch for one search. */
    list nodes, table, open, nearby, waypoints;
} planner;

PM_HOT waypoint *waypoint_at(const list *waypoints, uint32_t index) {
    return (waypoint *)waypoints->items + index;
}

PM_HOT void restart_headway(headway *progress) {
    *progress = (headway){.pace = progress->pace};
}

PM_HOT route *route_of(const pm_world *world, uint32_t slot) {
    return record_in(world, slot)->extra->route;
}

/* The positions at which a box of that size has its centre in the tile. */
PM_HOT rect centred_in(const tile_map *map, pm_tile tile, const int32_t size[AXES]) {
    const int32_t x = tile.x * map->side[X] - size[X] / 2, y = tile.y * map->side[Y] - size[Y] / 2;
    return (rect){{x, y}, {x + map->side[X], y + map->side[Y]}};
}

/* Those at which it overlaps the tile. */
PM_HOT rect overlapping(const tile_map *map, pm_tile tile, const int32_t size[AXES]) {
    rect area = pixels_of_tile(map, tile.x, tile.y);
    EACH_FLAT_AXIS(a) area.lo[a] -= size[a] - 1;
    return area;
}

/* How far a coordinate is outside the area. */
PM_HOT int32_t gap_to(const rect *area, int axis, int32_t at) {
    return max32(max32(area->lo[axis] - at, at - area->hi[axis] + 1), 0);
}

PM_HOT int32_t distance_to(const rect *area, const int32_t at[AXES]) {
    return gap_to(area, X, at[X]) + gap_to(area, Y, at[Y]);
}

/* Leaves a path in the planner's waypoints. With `in_crowd`, mobs next to the planning one are
 * obstacles even if they are on their way somewhere. A `target` is no obstacle, and with one
 * it is enough to overlap the goal. */
PM_PRIVATE pm_status pm__find_path(pm_world *world, uint32_t slot, pm_tile goal, int32_t goal_z,
                                   pm_mob target, bool in_crowd);

PM_PRIVATE bool pm__need_planner(pm_world *world);
PM_PRIVATE void pm__free_search(pm_world *world, planner *shared);

/* Makes a spare route, and puts it at that link of the list of all. */
PM_PRIVATE bool pm__make_route(pm_world *world, route **link);

/* Starts the route on the planner's waypoints. Out of memory, it changes nothing. */
PM_PRIVATE bool pm__adopt_path(pm_world *world, route *way);

/* Where a route that is not AIM_PATH wants the mob's box. Its target must be alive. */
PM_PRIVATE waypoint pm__straight_aim(const pm_world *world, uint32_t slot, const route *way);

/* Steers for one turn. The mob is not at the waypoint's x and y. */
PM_PRIVATE void pm__drive_to(pm_world *world, uint32_t slot, const waypoint *to, headway *progress);

/* Keeps the mob where it is for this turn, if its conveyor lets it. */
PM_PRIVATE void pm__hold_still(pm_world *world, uint32_t slot, headway *progress);

#endif
