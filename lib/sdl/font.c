/* Each glyph's dots are joined by round strokes, so one small bitmap is smooth at any size. */
#include "font.h"

#include "glyphs.h"

#include <math.h>

enum { ATLAS_COLUMNS = 16 };

SDL_Rect pm__sdl_glyph_cell(int half_pitch, int character) {
    const int index = character - GLYPH_FIRST;
    const int width = half_pitch * GLYPH_COLUMNS / 2 + 2 * glyph_margin(half_pitch);
    const int height = half_pitch * GLYPH_ROWS / 2 + 2 * glyph_margin(half_pitch);
    return (SDL_Rect){index % ATLAS_COLUMNS * width, index / ATLAS_COLUMNS * height, width, height};
}

/* From (x, y) to the stroke from (0, 0) to `step`. */
static float distance_to_stroke(float x, float y, SDL_Point step) {
    const float dx = (float)step.x;
    const float dy = (float)step.y;
    const float along = fminf(fmaxf((x * dx + y * dy) / fmaxf(dx * dx + dy * dy, 1), 0), 1);
    return hypotf(x - along * dx, y - along * dy);
}

/* Diagonal neighbours are joined only where no corner joins them already. */
static bool has_stroke(int character, int column, int row, SDL_Point step) {
    if (!pm__sdl_glyph_has_dot(character, column + step.x, row + step.y)) return false;
    return step.x == 0 || step.y == 0 ||
           !(pm__sdl_glyph_has_dot(character, column + step.x, row) ||
             pm__sdl_glyph_has_dot(character, column, row + step.y));
}

/* From a point to the glyph's nearest stroke, in dots. */
static float distance_to_glyph(int character, float x, float y) {
    static const SDL_Point steps[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    float nearest = GLYPH_ROWS;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 2; column++) {
            if (!pm__sdl_glyph_has_dot(character, column, row)) continue;
            for (size_t i = 0; i < SDL_arraysize(steps); i++) {
                if (!has_stroke(character, column, row, steps[i])) continue;
                nearest =
                    fminf(nearest, distance_to_stroke(x - (float)column, y - (float)row, steps[i]));
            }
        }
    }
    return nearest;
}

static void paint_glyph(SDL_Surface *sheet, int half_pitch, int character) {
    const SDL_Rect cell = pm__sdl_glyph_cell(half_pitch, character);
    const int margin = glyph_margin(half_pitch);
    const float pitch = (float)half_pitch / 2;
    const float reach = 0.5F + pitch * 0.45F; /* half a pixel, and half a stroke */
    for (int y = 0; y < cell.h; y++) {
        Uint32 *row = (Uint32 *)sheet->pixels + (ptrdiff_t)(cell.y + y) * (sheet->pitch / 4);
        for (int x = 0; x < cell.w; x++) {
            const float dots = distance_to_glyph(character, (float)(x - margin) / pitch,
                                                 (float)(y - margin) / pitch);
            const float cover = fminf(fmaxf(reach - dots * pitch, 0), 1);
            row[cell.x + x] = (Uint32)(cover * 255) << 24 | 0xffffffU;
        }
    }
}

SDL_Texture *pm__sdl_make_font(SDL_Renderer *renderer, int half_pitch) {
    const SDL_Rect last = pm__sdl_glyph_cell(half_pitch, GLYPH_LAST);
    SDL_Surface *sheet = SDL_CreateRGBSurfaceWithFormat(0, ATLAS_COLUMNS * last.w, last.y + last.h,
                                                        32, SDL_PIXELFORMAT_ARGB8888);
    if (!sheet) return NULL;
    for (int character = GLYPH_FIRST; character <= GLYPH_LAST; character++) {
        paint_glyph(sheet, half_pitch, character);
    }
    SDL_Texture *atlas = SDL_CreateTextureFromSurface(renderer, sheet);
    SDL_FreeSurface(sheet);
    if (atlas) SDL_SetTextureScaleMode(atlas, SDL_ScaleModeLinear);
    return atlas;
}
