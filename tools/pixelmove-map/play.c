/* `play`: walk a map, to see that its walls are where its art says. */
#include "commands.h"

#include <pixelmove/map.h>
#include <pixelmove/sdl.h>

typedef struct {
    const char *path;
    uint32_t level; /* from 1; zero: the start's */
    pm_map *map;
} visit;

static void warn(void *user, const char *message) {
    (void)user;
    fprintf(stderr, PROGRAM ": warning: %s\n", message);
}

/* Small enough for a door one tile wide, and as quick in tiles on every map. */
static pm_mob_def walker_for(const pm_map *map) {
    const int32_t tile = map->tile_width < map->tile_height && map->orientation != PM_MAP_ISOMETRIC
                             ? map->tile_width
                             : map->tile_height;
    pm_mob_def walker = pm_walker();
    walker.name = "player";
    walker.pwidth = walker.pheight = tile - tile / 4;
    walker.move_speed = (float)tile / 8;
    walker.accel = walker.decel = (float)tile / 32;
    walker.corner_nudge = tile / 4;
    return walker;
}

/* To the nearest free place on that level. */
static bool go_to_level(pm_sdl_game *game, int32_t level) {
    pm_box box = pm_get_box(game->world, game->player);
    box.pos.level = level;
    const pm_place place =
        pm_nearest_free(game->world, box, PM_MAX_EXTENT, PM_ALL_GROUPS, game->player);
    return place.status == PM_OK && pm_set_pos(game->world, game->player, place.pos) == PM_OK;
}

static void start(pm_sdl_game *game) {
    visit *self = game->user;
    pm_error error;
    game->map = self->map = pm_map_load(self->path, NULL, &error);
    if (!self->map) {
        pm_sdl_fail(game, "%s", error.message);
        return;
    }
    for (size_t i = 0; i < self->map->warning_count; i++) warn(NULL, self->map->warnings[i]);

    const pm_mob_def walker = walker_for(self->map);
    const pm_map_world built =
        pm_map_build(self->map, &(pm_map_build_def){.player = &walker, .warn = warn}, &error);
    game->world = built.world;
    game->player = built.player;
    game->camera.projection = pm_map_projection(self->map);
    if (!built.world) {
        pm_sdl_fail(game, "%s", error.message);
    } else if (self->level && !go_to_level(game, (int32_t)self->level - 1)) {
        pm_sdl_fail(game, "%s has no level %u: its last is %d", self->path, (unsigned)self->level,
                    (int)self->map->levels);
    }
}

static void on_key(pm_sdl_game *game, pm_sdl_key key) {
    const int32_t levels = game->map->levels, level = pm_get_pos(game->world, game->player).level;
    if (key == SDL_SCANCODE_PAGEUP) go_to_level(game, (level + 1) % levels);
    if (key == SDL_SCANCODE_PAGEDOWN) go_to_level(game, (level + levels - 1) % levels);
}

/* Names the tile under the player, and its area. */
static void draw_place(pm_sdl_game *game) {
    const pm_tile tile = pm_tile_of(game->world, game->player);
    const pm_area_def *area = pm_get_area_def(game->world, pm_area_of(game->world, game->player));
    const char *area_name = area && area->name ? area->name : "";
    pm_sdl_text(game->screen.canvas, (pm_pixel){12, 12},
                (pm_sdl_text_style){.background = 0x000000B0}, "tile %d, %d  level %d of %d%s%s",
                (int)tile.x, (int)tile.y, (int)tile.level + 1, (int)game->map->levels,
                *area_name ? "  " : "", area_name);
}

int run_play(int argc, char **argv) {
    visit self = {0};
    const pm_sdl_option options[] = {
        {.name = "FILE", .help = "a Tiled, BYOND, CSV or text map", .text = &self.path},
        {.name = "--level",
         .help = "the level to start on, from 1",
         .number = &self.level,
         .least = 1,
         .most = PM_MAP_MAX_LEVELS},
        {0}};
    pm_sdl_game game = {
        .user = &self,
        .out = stdout,
        .err = stderr,
        .name = PROGRAM " play",
        .about = "Lets you walk a map, with its own art where the images are there.",
        .keys = "Arrows or WASD walk. Page Up and Page Down change level. + and - zoom.\n"
                "F1 shows boxes and areas. Escape quits.",
        .hint = "Arrows: walk   F1: boxes   + -: zoom   Esc: quit",
        .own_options = options,
        .start = start,
        .key = on_key,
        .hud = draw_place};
    const int status = pm_sdl_run(&game, argc, argv);
    pm_world_destroy(game.world);
    pm_map_destroy(self.map);
    return status;
}
