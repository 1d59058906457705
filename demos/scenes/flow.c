#include "flow.h"

#include <stdlib.h>
#include <string.h>

static size_t tile_count(const flow_field *flow) {
    return (size_t)flow->width * (size_t)flow->height;
}

bool flow_create(flow_field *flow, int32_t width, int32_t height, int32_t tile) {
    *flow = (flow_field){.width = width, .height = height, .tile = tile, .goal_tile = -1};
    flow->walls = calloc(tile_count(flow), sizeof *flow->walls);
    flow->steps = calloc(tile_count(flow), sizeof *flow->steps);
    flow->distances = calloc(tile_count(flow), sizeof *flow->distances);
    flow->queue = calloc(tile_count(flow), sizeof *flow->queue);
    if (flow->walls && flow->steps && flow->distances && flow->queue) return true;
    flow_destroy(flow);
    return false;
}

void flow_destroy(flow_field *flow) {
    free(flow->walls);
    free(flow->steps);
    free(flow->distances);
    free(flow->queue);
    *flow = (flow_field){0};
}

static bool is_unreached_floor(const flow_field *flow, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= flow->width || y >= flow->height) return false;
    const int32_t index = y * flow->width + x;
    return !flow->walls[index] && !flow->distances[index];
}

/* Breadth first. Each tile starts with another side, or the horde would all favour one axis. */
static void search(flow_field *flow) {
    static const flow_step sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    memset(flow->steps, 0, tile_count(flow) * sizeof *flow->steps);
    memset(flow->distances, 0, tile_count(flow) * sizeof *flow->distances);
    flow->distances[flow->goal_tile] = 1;
    int32_t queued = 0;
    flow->queue[queued++] = flow->goal_tile;
    for (int32_t next = 0; next < queued; next++) {
        for (int32_t side = 0; side < 4; side++) {
            const flow_step step = sides[(next + side) % 4];
            const int32_t x = flow->queue[next] % flow->width - step.x;
            const int32_t y = flow->queue[next] / flow->width - step.y;
            if (!is_unreached_floor(flow, x, y)) continue;
            const int32_t index = y * flow->width + x;
            flow->steps[index] = step;
            flow->distances[index] = flow->distances[flow->queue[next]] + 1;
            flow->queue[queued++] = index;
        }
    }
}

static int32_t within(int32_t pixel, int32_t span) {
    if (pixel < 0) return 0;
    return pixel < span ? pixel : span - 1;
}

void flow_aim(flow_field *flow, map_point goal) {
    flow->goal = (map_point){within(goal.x, flow->width * flow->tile),
                             within(goal.y, flow->height * flow->tile)};
    const int32_t index = flow->goal.y / flow->tile * flow->width + flow->goal.x / flow->tile;
    if (index == flow->goal_tile) return;
    flow->goal_tile = index;
    search(flow);
}

/* `stride` is from a tile to the next along an axis, on which the goal is `gap` tiles further. */
static bool gets_nearer(const int32_t *distance, int32_t stride, int32_t gap) {
    return gap == 0 || distance[gap > 0 ? stride : -stride] == *distance - 1;
}

bool flow_allows_straight(const flow_field *flow, map_point from) {
    const int32_t column = from.x / flow->tile, row = from.y / flow->tile;
    const int32_t *distance = &flow->distances[row * flow->width + column];
    return gets_nearer(distance, 1, flow->goal.x / flow->tile - column) &&
           gets_nearer(distance, flow->width, flow->goal.y / flow->tile - row);
}
