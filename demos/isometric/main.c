/* How the hill looks. The layer draws the blocks, the ramps and the shadows, in the right order. */
#include "hill.h"

static void draw_flag(const pm_sdl_scene *view, pm_mob flag, pm_spot at, const pm_sdl_look *look) {
    const hill *scene = view->user;
    const pm_size size = pm_get_box(view->world, flag).size;
    at.x += size.pwidth / 2.0 - 1;
    at.y += size.pheight / 2.0 - 1;
    pm_sdl_draw_box(view, at, (pm_size){2, 2, size.pdepth}, 0xF4F1E8FF);
    at.x += 2;
    at.z += size.pdepth - 13;
    pm_sdl_draw_box(view, at, (pm_size){16, 1, 12}, scene->at_top ? 0xFFD84AFF : look->color);
}

static const pm_sdl_look looks[] = {
    {"stream", .color = 0x4A9BD8FF},
    {"low ramp", .color = 0xD9BE8AFF},
    {"middle ramp", .color = 0xD9BE8AFF},
    {"high ramp", .color = 0xD9BE8AFF},
    {"terrace", .color = 0xC9A772FF},
    {"shaft", .color = 0x857358FF},
    {"ledge", .color = 0xA5A9B8FF},
    {"summit", .color = 0xE6ECF5FF},
    {"bridge", .color = 0x9A5F36FF},
    {"crate", .color = 0xB87A44FF},
    {"lift", .color = 0xF2C230FF},
    {"hero", .color = 0xE8524AFF},
    {"flag", .color = 0xE8524AFF, .no_shadow = true, .draw = draw_flag},
    {0}};

static void draw_hud(pm_sdl_game *game) {
    const hill *scene = game->user;
    const char *news = scene->at_top ? "You reached the top!" : "Climb to the flag.";
    if (scene->no_way) news = "No path: the lift and the gap need the keys.";
    const pm_sdl_scene view = pm_sdl_get_scene(game);
    pm_sdl_draw_debug(&view, PM_SDL_DEBUG_PATHS, &game->error);
    pm_sdl_text(game->screen.canvas, (pm_pixel){20, 16},
                (pm_sdl_text_style){.background = 0x10141CD0}, "%s\nHeight %d of %d", news,
                (int)pm_get_pos(game->world, game->player).z, SUMMIT);
}

int main(int argc, char **argv) {
    hill scene;
    pm_sdl_game *game = &scene.game;
    int status = 1;
    if (hill_open(&scene)) {
        game->out = stdout;
        game->err = stderr;
        game->about = "Climb to the flag by a ramp, a bridge, a lift and a jump.";
        game->hint = game->keys = "Arrows or WASD: walk   Space: jump   Click: walk there   + -: "
                                  "zoom   F1: debug   Esc: quit";
        game->style = (pm_sdl_style){looks, .floor.color = 0x6DAA5CFF, .background = 0x1B2436FF};
        game->hud = draw_hud;
        status = pm_sdl_run(game, argc, argv);
    } else {
        fprintf(stderr, "isometric: %s\n", game->error.message);
    }
    pm_world_destroy(game->world);
    return status;
}
