#include "keys.h"

const key_hint key_hints[] = {
    {"Arrows", "move"}, {"+ -", "mobs x10"}, {"H", "horde"}, {"C", "collisions"}, {"I", "idle"},
    {"Z", "zoom"},      {"Space", "pause"},  {"S", "step"},  {"Esc", "quit"},
};
const size_t key_hint_count = SDL_arraysize(key_hints);

/* S steps, so WASD does not steer. */
const pm_sdl_controls key_controls = {
    .north = {SDL_SCANCODE_UP, PM_SDL_PAD(SDL_CONTROLLER_BUTTON_DPAD_UP)},
    .south = {SDL_SCANCODE_DOWN, PM_SDL_PAD(SDL_CONTROLLER_BUTTON_DPAD_DOWN)},
    .east = {SDL_SCANCODE_RIGHT, PM_SDL_PAD(SDL_CONTROLLER_BUTTON_DPAD_RIGHT)},
    .west = {SDL_SCANCODE_LEFT, PM_SDL_PAD(SDL_CONTROLLER_BUTTON_DPAD_LEFT)},
    .jump = {PM_SDL_UNBOUND},
    .pause = {SDL_SCANCODE_SPACE, PM_SDL_PAD(SDL_CONTROLLER_BUTTON_START)},
};

bool keys_press(demo *app, pm_sdl_game *game, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    if (event->repeat && key != SDLK_s) return true; /* only stepping is useful held down */
    switch (key) {
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        return demo_more_mobs(app);
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        return demo_fewer_mobs(app);
    case SDLK_c:
        return demo_toggle_collisions(app);
    case SDLK_h:
        return demo_toggle_horde(app);
    case SDLK_i:
        return demo_next_idle_share(app);
    case SDLK_s:
        game->paused = true;
        game->tick(game);
        return true;
    case SDLK_z:
        app->zoom = (app->zoom + 1) % ZOOM_LEVELS;
        return true;
    default:
        return true;
    }
}
