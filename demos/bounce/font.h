/* Fixed-width ASCII text for an SDL renderer, with no font file. */
#ifndef BOUNCE_FONT_H
#define BOUNCE_FONT_H

#include <SDL.h>

typedef struct font font;

/* `pitch` is the pixels between a glyph's dots; multiples of 0.5 are sharpest. Null on failure:
 * see SDL_GetError. Destroy the font before its renderer. */
font *font_create(SDL_Renderer *renderer, float pitch);

/* Null is allowed. */
void font_destroy(font *face);

/* The pixels that font_draw advances by. */
int font_width(const font *face, const char *text);

/* Draws one line from its top left corner. A character that the font lacks is left blank. */
void font_draw(const font *face, SDL_Point corner, SDL_Color color, const char *text);

#endif
