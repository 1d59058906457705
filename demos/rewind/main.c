/* Snapshots: hold R to run time backwards. */
#include "court.h"

#include <inttypes.h>

static void draw_timeline(pm_sdl_game *game) {
    const history *past = game->user;
    pm_sdl_canvas *canvas = game->screen.canvas;
    const bool rewinds = court_rewinds(game);
    const int width = game->camera.width - 24;
    if (rewinds)
        pm_sdl_fill(canvas, (SDL_Rect){0, 0, game->camera.width, game->camera.height}, 0x3F7FFF30);
    pm_sdl_fill(canvas, (SDL_Rect){12, 10, width, 8}, 0x000000A0);
    pm_sdl_fill(canvas, (SDL_Rect){12, 10, width * (int)past->kept / HISTORY_TICKS, 8},
                rewinds ? 0x6FD3FFFF : 0xFFC857FF);
    pm_sdl_text(canvas, (pm_pixel){12, 24}, (pm_sdl_text_style){0},
                "%s tick %" PRIu64 "   hash %016" PRIx64, rewinds ? "<<" : " >",
                pm_get_stats(game->world).tick, pm_hash(game->world));
}

static void draw_ball(const pm_sdl_scene *scene, pm_mob ball, pm_spot at, const pm_sdl_look *look) {
    const pm_pixel corner = pm_to_screen(scene->camera, at);
    const int side = pm_get_box(scene->world, ball).size.pwidth * scene->camera->projection.zoom;
    pm_sdl_fill_ellipse(scene->canvas, (SDL_Rect){corner.x, corner.y, side, side}, look->color);
}

int main(int argc, char **argv) {
    static const char keys[] = "Arrows: walk and push   Hold R: rewind   Esc: quit";
    static const pm_sdl_look looks[] = {{"brick", .color = 0xC8604AFF},
                                        {"ball", .color = 0xF4F1E8FF, .draw = draw_ball},
                                        {"crate", .color = 0xB98A4EFF},
                                        {0}};
    history past = {0};
    pm_sdl_game game = {
        .user = &past,
        .out = stdout,
        .err = stderr,
        .about = "Balls break bricks, and the last ten seconds can be undone.",
        .keys = keys,
        .hint = keys,
        .window = {.width = 2 * COURT_WIDTH * COURT_TILE, .height = 2 * COURT_HEIGHT * COURT_TILE},
        .camera.projection = {PM_OVERHEAD, .zoom = 2},
        .style.looks = looks,
        .start = court_start,
        .tick = court_tick,
        .hud = draw_timeline,
    };
    const int status = pm_sdl_run(&game, argc, argv);
    pm_world_destroy(game.world);
    return status;
}
