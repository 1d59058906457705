/* The bitmaps of a small font: printable ASCII, five dots wide. */
#ifndef PM_SDL_GLYPHS_H
#define PM_SDL_GLYPHS_H

#include <stdbool.h>

enum {
    GLYPH_FIRST = ' ',
    GLYPH_LAST = '~',
    GLYPH_COLUMNS = 5,
    GLYPH_ROWS = 9 /* a capital fills seven; the rest are for tails */
};

/* Is the dot set? None is outside the bitmap, or for a character that the font lacks. */
bool pm__sdl_glyph_has_dot(int character, int column, int row);

#endif
