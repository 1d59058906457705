/* Each glyph's dots are joined by round strokes, so one small bitmap is smooth at any size. */
#include "font.h"

#include "glyphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2, GLYPH_COUNT = GLYPH_LAST - GLYPH_FIRST + 1, ATLAS_COLUMNS = 16 };

struct font {
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    float pitch;
    int advance, cell_width, cell_height;
};

static SDL_Rect cell_of(const font *face, int character) {
    const int index = character - GLYPH_FIRST;
    return (SDL_Rect){index % ATLAS_COLUMNS * face->cell_width,
                      index / ATLAS_COLUMNS * face->cell_height, face->cell_width,
                      face->cell_height};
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
    if (!glyph_has_dot(character, column + step.x, row + step.y)) return false;
    return step.x == 0 || step.y == 0 ||
           !(glyph_has_dot(character, column + step.x, row) ||
             glyph_has_dot(character, column, row + step.y));
}

/* From a point to the glyph's nearest stroke, in dots. */
static float distance_to_glyph(int character, float x, float y) {
    static const SDL_Point steps[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    float nearest = GLYPH_ROWS;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 2; column++) {
            if (!glyph_has_dot(character, column, row)) continue;
            for (size_t i = 0; i < SDL_arraysize(steps); i++) {
                if (!has_stroke(character, column, row, steps[i])) continue;
                nearest =
                    fminf(nearest, distance_to_stroke(x - (float)column, y - (float)row, steps[i]));
            }
        }
    }
    return nearest;
}

static void paint_glyph(const font *face, SDL_Surface *sheet, int character) {
    const SDL_Rect cell = cell_of(face, character);
    const float reach = 0.5F + face->pitch * 0.45F; /* half a pixel, and half a stroke */
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            const float dots = distance_to_glyph(character, (float)(x - MARGIN) / face->pitch,
                                                 (float)(y - MARGIN) / face->pitch);
            const float cover = fminf(fmaxf(reach - dots * face->pitch, 0), 1);
            SDL_FillRect(sheet, &(SDL_Rect){cell.x + x, cell.y + y, 1, 1},
                         SDL_MapRGBA(sheet->format, 255, 255, 255, (Uint8)(cover * 255)));
        }
    }
}

static SDL_Texture *make_atlas(const font *face) {
    const int rows = (GLYPH_COUNT + ATLAS_COLUMNS - 1) / ATLAS_COLUMNS;
    SDL_Surface *sheet =
        SDL_CreateRGBSurfaceWithFormat(0, ATLAS_COLUMNS * face->cell_width,
                                       rows * face->cell_height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!sheet) return NULL;
    for (int character = GLYPH_FIRST; character <= GLYPH_LAST; character++) {
        paint_glyph(face, sheet, character);
    }
    SDL_Texture *atlas = SDL_CreateTextureFromSurface(face->renderer, sheet);
    SDL_FreeSurface(sheet);
    return atlas;
}

font *font_create(SDL_Renderer *renderer, float pitch) {
    font *face = malloc(sizeof *face);
    if (!face) {
        SDL_OutOfMemory();
        return NULL;
    }
    *face = (font){.renderer = renderer,
                   .pitch = pitch,
                   .advance = (int)(pitch * (GLYPH_COLUMNS + 1)),
                   .cell_width = (int)(pitch * GLYPH_COLUMNS) + 2 * MARGIN,
                   .cell_height = (int)(pitch * GLYPH_ROWS) + 2 * MARGIN};
    face->atlas = make_atlas(face);
    if (face->atlas) return face;
    free(face);
    return NULL;
}

void font_destroy(font *face) {
    if (face) SDL_DestroyTexture(face->atlas);
    free(face);
}

int font_width(const font *face, const char *text) {
    return (int)strlen(text) * face->advance;
}

void font_draw(const font *face, SDL_Point corner, SDL_Color color, const char *text) {
    SDL_SetTextureColorMod(face->atlas, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(face->atlas, color.a);
    for (; *text; text++, corner.x += face->advance) {
        const int character = (unsigned char)*text;
        if (character <= GLYPH_FIRST || character > GLYPH_LAST) continue;
        const SDL_Rect from = cell_of(face, character);
        const SDL_Rect to = {corner.x - MARGIN + 1, corner.y - MARGIN, from.w, from.h};
        SDL_RenderCopy(face->renderer, face->atlas, &from, &to);
    }
}
