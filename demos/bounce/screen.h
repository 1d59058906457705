/* Where frames go: a window, or a picture in memory.
 *
 * A function that returns false has failed, with the reason in `error` or in the demo's own. */
#ifndef BOUNCE_SCREEN_H
#define BOUNCE_SCREEN_H

#include "demo.h"
#include "draw_mobs.h"

/* All zero: closed. */
typedef struct {
    SDL_Window *window;
    SDL_Surface *picture;
    SDL_Renderer *renderer;
    canvas page;
    sprite_list sprites;
} screen;

/* Starts SDL's video. False if there is no display to show a window on. */
bool screen_find_display(void);

/* Close the screen even if opening it fails. */
bool screen_open_window(screen *output, pm_error *error);
bool screen_open_picture(screen *output, pm_error *error);
void screen_close(screen *output);

/* Draws a whole frame, without presenting it. */
bool screen_draw(screen *output, demo *app);

/* Draws a frame and saves it as a BMP file. */
bool screen_save(screen *output, demo *app, const char *path);

#endif
