#include "draw_map.h"

#include "../scenes/arena.h"
#include "palette.h"

enum { TILE = ARENA_TILE, EDGE = 2, FRONT = 8, SHADOW = 6 };

/* A part of a wall's picture. The light comes from the north-west. */
typedef struct {
    pm_sdl_color color;
    SDL_Rect part;  /* within the tile */
    SDL_Point open; /* drawn only if the tile that way is no wall; zero: always */
} wall_layer;

static const wall_layer shadow = {COLOR_SHADOW, {SHADOW, SHADOW, TILE, TILE}, {0, 0}};

static const wall_layer wall_layers[] = {
    {COLOR_WALL_TOP, {0, 0, TILE, TILE}, {0, 0}},
    {COLOR_WALL_SIDE, {TILE - EDGE, 0, EDGE, TILE}, {1, 0}},
    {COLOR_WALL_LIT, {0, 0, 1, TILE}, {-1, 0}},
    {COLOR_WALL_LIT, {0, 0, TILE, EDGE}, {0, -1}},
    {COLOR_WALL_FRONT, {0, TILE - FRONT, TILE, FRONT}, {0, 1}},
};

/* With a tile to spare on each side, for shadows that fall into view. */
static SDL_Rect tiles_in_view(const camera *eye, const pm_world *world) {
    const pm_world_def *map = pm_get_world_def(world);
    const SDL_Rect near = {eye->seen.x / TILE - 1, eye->seen.y / TILE - 1, eye->seen.w / TILE + 3,
                           eye->seen.h / TILE + 3};
    SDL_Rect tiles = {0};
    SDL_IntersectRect(&near, &(SDL_Rect){0, 0, map->width, map->height}, &tiles);
    return tiles;
}

/* Layer by layer, not tile by tile, so that each layer is one batch. */
static void draw_layer(const camera *eye, const pm_world *world, const wall_layer *layer) {
    const SDL_Rect tiles = tiles_in_view(eye, world);
    const SDL_Rect part = layer->part;
    const bool always = layer->open.x == 0 && layer->open.y == 0;
    for (int y = tiles.y; y < tiles.y + tiles.h; y++) {
        for (int x = tiles.x; x < tiles.x + tiles.w; x++) {
            if (!arena_is_wall(world, x, y)) continue;
            if (!always && arena_is_wall(world, x + layer->open.x, y + layer->open.y)) continue;
            camera_fill(eye, layer->color,
                        (SDL_Rect){x * TILE + part.x, y * TILE + part.y, part.w, part.h});
        }
    }
}

void draw_floor(const camera *eye, const pm_world *world) {
    const SDL_Rect tiles = tiles_in_view(eye, world);
    const SDL_Rect ground = {tiles.x * TILE, tiles.y * TILE, tiles.w * TILE, tiles.h * TILE};
    if (ground.w < eye->seen.w || ground.h < eye->seen.h)
        camera_fill(eye, COLOR_OUTSIDE, eye->seen);
    camera_fill(eye, COLOR_FLOOR, ground);
    for (int y = tiles.y; y < tiles.y + tiles.h; y++) {
        for (int x = tiles.x + (tiles.x + y) % 2; x < tiles.x + tiles.w; x += 2) {
            camera_fill(eye, COLOR_FLOOR_CHECK, (SDL_Rect){x * TILE, y * TILE, TILE, TILE});
        }
    }
    draw_layer(eye, world, &shadow);
}

void draw_walls(const camera *eye, const pm_world *world) {
    for (size_t i = 0; i < SDL_arraysize(wall_layers); i++) draw_layer(eye, world, &wall_layers[i]);
}
