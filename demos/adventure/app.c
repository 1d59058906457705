#include "app.h"

#include "looks.h"

enum { ZOOM = 3 };

static void restart(pm_sdl_game *app) {
    adventure *game = app->user;
    pm_world_destroy(game->world);
    adventure_start(game, &app->error); /* a failure there ends the run */
    app->world = game->world;
    app->player = game->hero;
    pm_camera_cut(&app->camera);
}

static void on_key(pm_sdl_game *app, pm_sdl_key key) {
    if (key == SDL_SCANCODE_R || key == PM_SDL_PAD(SDL_CONTROLLER_BUTTON_BACK)) restart(app);
}

static void tick(pm_sdl_game *app) {
    const bool *pressed = app->input.pressed;
    if (app->camera.panning) return; /* the world waits while the next room slides in */
    const orders wish = {
        .stick = pm_sdl_get_steering(&app->input, &app->controls),
        .sword = pressed[SDL_SCANCODE_SPACE] || pressed[PM_SDL_PAD(SDL_CONTROLLER_BUTTON_A)],
        .bow = pressed[SDL_SCANCODE_X] || pressed[PM_SDL_PAD(SDL_CONTROLLER_BUTTON_X)]};
    adventure_obey(app->user, wish);
    if (pm_tick(app->world) != PM_OK) app->error = *pm_last_error(app->world);
}

pm_sdl_game adventure_app(adventure *game) {
    const int32_t width = ROOM_WIDTH * TILE, height = ROOM_HEIGHT * TILE;
    pm_sdl_game app = {
        .user = game,
        .name = "adventure",
        .about = "Find the key, open the door and take the slime king's crown.",
        .hint = "arrow keys walk   Space sword   X bow   R restart   F1 debug   Esc quit",
        .window = {.width = width * ZOOM, .height = height * ZOOM},
        .camera = {.projection = {.kind = PM_OVERHEAD, .zoom = ZOOM},
                   .room_width = width,
                   .room_height = height,
                   .pan_speed = 24},
        .start = choose_looks,
        .key = on_key,
        .tick = tick,
        .hud = draw_status};
    app.keys = app.hint;
    *game = (adventure){0};
    restart(&app);
    return app;
}
