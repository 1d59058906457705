/* The built-in font as a texture. A half pitch is twice the pixels between a glyph's dots. */
#ifndef PM_SDL_FONT_H
#define PM_SDL_FONT_H

#include <SDL.h>

/* White glyphs on nothing. Null on failure. */
SDL_Texture *pm__sdl_make_font(SDL_Renderer *renderer, int half_pitch);

/* Where a glyph is in that texture. */
SDL_Rect pm__sdl_glyph_cell(int half_pitch, int character);

/* The pixels of a cell that are left of its first dot, and above it. */
static inline int glyph_margin(int half_pitch) {
    return 2 + half_pitch / 5;
}

#endif
