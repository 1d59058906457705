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
    flow->queue = calloc(tile_count(flow), sizeof *flow->queue);
    if (flow->walls && flow->steps && flow->queue) return true;
    flow_destroy(flow);
    return false;
}

void flow_destroy(flow_field *flow) {
    free(flow->walls);
    free(flow->steps);
    free(flow->queue);
    *flow = (flow_field){0};
}

static bool is_unreached_floor(const flow_field *flow, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= flow->width || y >= flow->height) return false;
    const int32_t index = y * flow->width + x;
    return index != flow->goal_tile && !flow->walls[index] && !flow->steps[index].x &&
           !flow->steps[index].y;
}

/* Breadth first. Each tile starts with another side, or the horde would all favour one axis. */
static void search(flow_field *flow) {
    static const flow_step sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    memset(flow->steps, 0, tile_count(flow) * sizeof *flow->steps);
    int32_t queued = 0;
    flow->queue[queued++] = flow->goal_tile;
    for (int32_t next = 0; next < queued; next++) {
        for (int32_t side = 0; side < 4; side++) {
            const flow_step step = sides[(next + side) % 4];
            const int32_t x = flow->queue[next] % flow->width - step.x;
            const int32_t y = flow->queue[next] / flow->width - step.y;
            if (!is_unreached_floor(flow, x, y)) continue;
            flow->steps[y * flow->width + x] = step;
            flow->queue[queued++] = y * flow->width + x;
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
