/* A flow field: for each tile, the neighbour that is a step nearer to one goal. One search then
 * steers a horde of any size round the walls. It is plain data, and knows no world. */
#ifndef SCENES_FLOW_H
#define SCENES_FLOW_H

#include <pixelmove/pixelmove.h>

#include <math.h>

/* A pixel of the map. */
typedef struct {
    int32_t x, y;
} map_point;

/* In tiles. Zero where there is no step to take: on the goal's tile, or cut off from it. */
typedef struct {
    int8_t x, y;
} flow_step;

typedef struct {
    int32_t width, height; /* tiles */
    int32_t tile;          /* pixels */
    bool *walls;           /* row by row; the caller fills them in before the first flow_aim */
    map_point goal;
    flow_step *steps;
    int32_t *distances; /* in steps, the goal's tile counted as one; zero: cut off, or a wall */
    int32_t *queue;
    int32_t goal_tile; /* that the steps lead to; -1: none yet */
} flow_field;

/* False if out of memory, with nothing left to destroy. */
bool flow_create(flow_field *flow, int32_t width, int32_t height, int32_t tile);

/* An all-zero field is allowed. */
void flow_destroy(flow_field *flow);

/* Moves the goal to the nearest pixel on the map. It searches only if that is on another tile. */
void flow_aim(flow_field *flow, map_point goal);

/* The unit vector from one point to another, or zero if they are the same. */
static inline pm_vec way_between(map_point from, map_point to) {
    const float x = (float)(to.x - from.x), y = (float)(to.y - from.y);
    const float length = sqrtf(x * x + y * y);
    const float scale = length > 0 ? 1 / length : 0;
    return (pm_vec){.x = x * scale, .y = y * scale};
}

/* The way to steer from a point on the map: to the middle of the next tile or, with no step to
 * take, straight at the goal. */
static inline pm_vec flow_way(const flow_field *flow, map_point from) {
    const int32_t column = from.x / flow->tile, row = from.y / flow->tile;
    const flow_step step = flow->steps[row * flow->width + column];
    const map_point middle = {(column + step.x) * flow->tile + flow->tile / 2,
                              (row + step.y) * flow->tile + flow->tile / 2};
    return way_between(from, step.x || step.y ? middle : flow->goal);
}

/* Is every tile that a straight line to the goal could enter next a step nearer to it? */
bool flow_allows_straight(const flow_field *flow, map_point from);

#endif
