#include "arena.h"

#include "failure.h"

#include <stdlib.h>

/* Inside the outer wall the map is a grid of plots, each with one obstacle. The rim of a plot stays
 * clear, so all of the floor is connected:
 *
 *     ################
 *     #..............#
 *     #.###......#...#
 *     #.#........#...#
 *     #.#......#####.#
 *     #..........#...#
 *     #..........#...#
 *     #..............#
 */
enum { SHAPE_SIDE = 5, PLOT_SIDE = SHAPE_SIDE + 2, MOBS_PER_PLOT = 20, MIN_COLUMNS = 4 };

static const char shapes[][SHAPE_SIDE][SHAPE_SIDE + 1] = {
    {"###..", "#....", "#....", ".....", "....."}, {"..#..", "..#..", "#####", "..#..", "..#.."},
    {".....", ".##..", ".##..", ".....", "....."}, {".....", "#####", ".....", ".....", "....."},
    {".....", ".#.#.", ".....", ".#.#.", "....."}, {".....", ".###.", "..#..", "..#..", "....."},
    {"##...", ".....", ".....", "...##", "...##"}, {".....", "#..#.", "#..#.", "####.", "....."},
};

static pm_world_def size_for(uint32_t mobs) {
    int32_t columns = MIN_COLUMNS;
    while ((uint32_t)(columns * (columns * 3 / 4) * MOBS_PER_PLOT) < mobs) columns++;
    return (pm_world_def){.width = columns * PLOT_SIDE + 2,
                          .height = columns * 3 / 4 * PLOT_SIDE + 2,
                          .tile_width = ARENA_TILE,
                          .tile_height = ARENA_TILE};
}

static bool put(pm_world *world, int32_t x, int32_t y, pm_turf_type wall) {
    return pm_set_turf(world, (pm_tile){.x = x, .y = y}, wall) == PM_OK;
}

static bool build_outer_wall(pm_world *world, pm_turf_type wall) {
    const pm_world_def *map = pm_get_world_def(world);
    for (int32_t x = 0; x < map->width; x++) {
        if (!put(world, x, 0, wall) || !put(world, x, map->height - 1, wall)) return false;
    }
    for (int32_t y = 0; y < map->height; y++) {
        if (!put(world, 0, y, wall) || !put(world, map->width - 1, y, wall)) return false;
    }
    return true;
}

static bool build_obstacle(pm_world *world, pm_tile corner, pm_turf_type wall,
                           random_source *dice) {
    const uint32_t shape = random_below(dice, sizeof shapes / sizeof shapes[0]);
    const bool transposed = random_below(dice, 2) == 1;
    const bool mirrored = random_below(dice, 2) == 1;
    for (int32_t y = 0; y < SHAPE_SIDE; y++) {
        for (int32_t x = 0; x < SHAPE_SIDE; x++) {
            const int32_t across = mirrored ? SHAPE_SIDE - 1 - x : x;
            const bool solid =
                shapes[shape][transposed ? across : y][transposed ? y : across] == '#';
            if (solid && !put(world, corner.x + x, corner.y + y, wall)) return false;
        }
    }
    return true;
}

static bool build_walls(pm_world *world, random_source *dice) {
    const pm_world_def *map = pm_get_world_def(world);
    const pm_turf_type wall =
        pm_add_turf_type(world, &(pm_turf_def){.name = "wall", .dense = true});
    if (wall.id == 0 || !build_outer_wall(world, wall)) return false;
    for (int32_t y = 2; y + SHAPE_SIDE < map->height; y += PLOT_SIDE) {
        for (int32_t x = 2; x + SHAPE_SIDE < map->width; x += PLOT_SIDE) {
            if (!build_obstacle(world, (pm_tile){.x = x, .y = y}, wall, dice)) return false;
        }
    }
    return true;
}

pm_world *arena_create(uint32_t mobs, void *user, random_source *dice, pm_error *error) {
    pm_world_def def = size_for(mobs);
    def.user = user;
    pm_world *world = pm_world_create(&def, error);
    if (!world || build_walls(world, dice)) return world;
    fail_from_world(error, world);
    pm_world_destroy(world);
    return NULL;
}

bool arena_is_wall(const pm_world *world, int32_t x, int32_t y) {
    return pm_get_turf(world, (pm_tile){.x = x, .y = y}).turf.id != 0;
}

/* The first tile of the plot that holds the middle of a side: it is on the plot's rim. */
static int32_t central_rim(int32_t side) {
    return 1 + (side - 2) / 2 / PLOT_SIDE * PLOT_SIDE;
}

pm_tile *arena_pick_floor(const pm_world *world, uint32_t count, random_source *dice) {
    const pm_world_def *map = pm_get_world_def(world);
    pm_tile *tiles = calloc((size_t)map->width * (size_t)map->height, sizeof *tiles);
    if (!tiles) return NULL;
    const pm_tile centre = {.x = central_rim(map->width), .y = map->height / 2};
    uint32_t listed = 0;
    tiles[listed++] = centre;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            if (arena_is_wall(world, x, y) || (x == centre.x && y == centre.y)) continue;
            tiles[listed++] = (pm_tile){.x = x, .y = y};
        }
    }
    /* In map order, neighbours would also be neighbours in memory, which flatters the timings. */
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t other = i + random_below(dice, listed - i);
        const pm_tile picked = tiles[other];
        tiles[other] = tiles[i];
        tiles[i] = picked;
    }
    return tiles;
}
