#include "canvas.h"

static SDL_Color unpack(rgba color) {
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8),
                       (Uint8)color};
}

bool canvas_open(canvas *page, SDL_Renderer *renderer) {
    static const float pitches[TEXT_SIZES] = {
        [TEXT_SMALL] = 1, [TEXT_BODY] = 1.5F, [TEXT_TITLE] = 3};
    *page = (canvas){.renderer = renderer};
    for (text_size size = 0; size < TEXT_SIZES; size++) {
        page->fonts[size] = font_create(renderer, pitches[size]);
        if (!page->fonts[size]) return false;
    }
    return true;
}

void canvas_close(canvas *page) {
    for (text_size size = 0; size < TEXT_SIZES; size++) font_destroy(page->fonts[size]);
    *page = (canvas){0};
}

SDL_Rect canvas_bounds(const canvas *page) {
    SDL_Rect bounds = {0};
    SDL_GetRendererOutputSize(page->renderer, &bounds.w, &bounds.h);
    return bounds;
}

void canvas_flush(canvas *page) {
    if (page->batch_size == 0) return;
    const SDL_Color color = unpack(page->batch_color);
    const bool opaque = color.a == SDL_ALPHA_OPAQUE;
    SDL_SetRenderDrawBlendMode(page->renderer, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(page->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRects(page->renderer, page->batch, page->batch_size);
    page->batch_size = 0;
}

void canvas_fill(canvas *page, rgba color, SDL_Rect rect) {
    if (rect.w <= 0 || rect.h <= 0) return;
    if (color != page->batch_color || page->batch_size == CANVAS_BATCH) canvas_flush(page);
    page->batch_color = color;
    page->batch[page->batch_size++] = rect;
}

void canvas_fill_rounded(canvas *page, rgba color, SDL_Rect rect) {
    canvas_fill(page, color, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, rect.h});
    canvas_fill(page, color, (SDL_Rect){rect.x, rect.y + 1, rect.w, rect.h - 2});
}

int canvas_text(canvas *page, text_size size, rgba color, SDL_Point corner, const char *text) {
    canvas_flush(page);
    font_draw(page->fonts[size], corner, unpack(color), text);
    return corner.x + font_width(page->fonts[size], text);
}

void canvas_text_right(canvas *page, text_size size, rgba color, SDL_Point corner,
                       const char *text) {
    corner.x -= font_width(page->fonts[size], text);
    canvas_text(page, size, color, corner, text);
}

bool canvas_save_bmp(canvas *page, const char *path) {
    canvas_flush(page);
    const SDL_Rect bounds = canvas_bounds(page);
    const Uint32 format = SDL_PIXELFORMAT_BGR24;
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, bounds.w, bounds.h, 24, format);
    const bool saved =
        shot &&
        SDL_RenderReadPixels(page->renderer, &bounds, format, shot->pixels, shot->pitch) == 0 &&
        SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved;
}
