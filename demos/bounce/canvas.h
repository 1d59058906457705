/* Drawing rectangles and text. Rectangles of one colour in a row go to SDL as one batch. */
#ifndef BOUNCE_CANVAS_H
#define BOUNCE_CANVAS_H

#include "font.h"

#include <stdbool.h>
#include <stdint.h>

enum { CANVAS_BATCH = 1024 };

typedef uint32_t rgba; /* 0xRRGGBBAA */

typedef enum { TEXT_SMALL, TEXT_BODY, TEXT_TITLE, TEXT_SIZES } text_size;

typedef struct {
    SDL_Renderer *renderer;
    font *fonts[TEXT_SIZES];
    rgba batch_color;
    int batch_size;
    SDL_Rect batch[CANVAS_BATCH];
} canvas;

/* False on failure: see SDL_GetError. Close it either way, before destroying the renderer. */
bool canvas_open(canvas *page, SDL_Renderer *renderer);
void canvas_close(canvas *page);

/* The whole area that can be drawn on. */
SDL_Rect canvas_bounds(const canvas *page);

void canvas_fill(canvas *page, rgba color, SDL_Rect rect);

/* Fills all but the corner pixels. The colour should be opaque. */
void canvas_fill_rounded(canvas *page, rgba color, SDL_Rect rect);

/* Draws from the top left corner, and returns the x at which the text ends. */
int canvas_text(canvas *page, text_size size, rgba color, SDL_Point corner, const char *text);

/* Draws from the top right corner. */
void canvas_text_right(canvas *page, text_size size, rgba color, SDL_Point corner,
                       const char *text);

/* Sends what is waiting to the renderer. */
void canvas_flush(canvas *page);

/* Saves what has been drawn since the last present. False on failure: see SDL_GetError. */
bool canvas_save_bmp(canvas *page, const char *path);

#endif
