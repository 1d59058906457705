#include "screen.h"

#include "draw_map.h"
#include "overlay.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 780 }; /* the smallest map just fits beside the overlay */

static bool fail_from_sdl(pm_error *error, const char *attempt) {
    error->status = PM_ERR_STATE;
    (void)snprintf(error->message, sizeof error->message, "cannot %s: %s", attempt, SDL_GetError());
    return false;
}

bool screen_find_display(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    /* With no display, SDL may fall back on a driver whose windows nobody can see or close. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) return true;
    SDL_Quit(); /* this also gives Ctrl-C its usual meaning back */
    return false;
}

static bool open_canvas(screen *output, pm_error *error) {
    return (output->renderer && canvas_open(&output->page, output->renderer)) ||
           fail_from_sdl(error, "start drawing");
}

bool screen_open_window(screen *output, pm_error *error) {
    output->window = SDL_CreateWindow("pixelmove: bounce", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    if (!output->window) return fail_from_sdl(error, "open a window");
    output->renderer = SDL_CreateRenderer(output->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!output->renderer) output->renderer = SDL_CreateRenderer(output->window, -1, 0);
    SDL_SetWindowMinimumSize(output->window, OVERLAY_MIN_WIDTH, OVERLAY_MIN_HEIGHT);
    return open_canvas(output, error);
}

bool screen_open_picture(screen *output, pm_error *error) {
    output->picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    if (output->picture) output->renderer = SDL_CreateSoftwareRenderer(output->picture);
    return open_canvas(output, error);
}

void screen_close(screen *output) {
    sprites_free(&output->sprites);
    canvas_close(&output->page);
    if (output->renderer) SDL_DestroyRenderer(output->renderer);
    if (output->window) SDL_DestroyWindow(output->window);
    SDL_FreeSurface(output->picture);
    *output = (screen){0};
}

bool screen_draw(screen *output, demo *app) {
    canvas *page = &output->page;
    const scene *stage = &app->stage;
    const SDL_Rect all = canvas_bounds(page);
    /* A window manager may ignore the least size. */
    const SDL_Point view = {SDL_max(all.w - PANEL_WIDTH, 1), SDL_max(all.h - KEY_BAR_HEIGHT, 1)};
    const camera eye = camera_follow(page, view, app->zoom, stage->world, stage->player);
    if (!sprites_gather(&output->sprites, &eye, stage, &app->error)) return false;
    draw_floor(&eye, stage->world);
    draw_trails(&eye, &output->sprites, stage);
    draw_walls(&eye, stage->world);
    draw_mobs(&eye, &output->sprites, stage);
    overlay_draw(page, app);
    canvas_flush(page);
    return true;
}

bool screen_save(screen *output, demo *app, const char *path) {
    return screen_draw(output, app) && (canvas_save_bmp(&output->page, path) ||
                                        fail_from_sdl(&app->error, "save the screenshot"));
}
