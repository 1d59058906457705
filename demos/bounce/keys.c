#include "keys.h"

#include <SDL.h>

const key_hint key_hints[] = {
    {"Arrows", "move"}, {"+ -", "mobs x10"}, {"C", "collisions"}, {"I", "idle share"},
    {"Z", "zoom"},      {"Space", "pause"},  {"S", "step"},       {"Esc", "quit"},
};
const size_t key_hint_count = SDL_arraysize(key_hints);

static bool press(demo *app, SDL_Keycode key) {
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
    case SDLK_i:
        return demo_next_idle_share(app);
    case SDLK_s:
        app->paused = true;
        return demo_tick(app);
    case SDLK_z:
        app->zoom = (app->zoom + 1) % ZOOM_LEVELS;
        return true;
    case SDLK_SPACE:
        app->paused = !app->paused;
        return true;
    case SDLK_ESCAPE:
        app->quit = true;
        return true;
    default:
        return true;
    }
}

static pm_dir held_arrows(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    pm_dir dir = 0;
    if (held[SDL_SCANCODE_UP]) dir |= PM_NORTH;
    if (held[SDL_SCANCODE_DOWN]) dir |= PM_SOUTH;
    if (held[SDL_SCANCODE_RIGHT]) dir |= PM_EAST;
    if (held[SDL_SCANCODE_LEFT]) dir |= PM_WEST;
    return dir;
}

bool keys_poll(demo *app) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) app->quit = true;
        if (event.type != SDL_KEYDOWN) continue;
        const SDL_Keycode key = event.key.keysym.sym;
        if (event.key.repeat && key != SDLK_s) continue; /* only stepping is useful held down */
        if (!press(app, key)) return false;
    }
    app->steering = held_arrows();
    return true;
}
