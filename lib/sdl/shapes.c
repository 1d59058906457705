/* Shapes, all made of rectangles: so they join the batch, and every renderer gives the same
 * pixels. */
#include "canvas.h"

#include <math.h>
#include <pixelmove/sdl_screen.h>
#include <stdlib.h>

void pm_sdl_fill_rounded(pm_sdl_canvas *canvas, SDL_Rect rect, pm_sdl_color color) {
    rect = near_part(rect);
    if (rect.w < 3 || rect.h < 3) {
        pm_sdl_fill(canvas, rect, color);
        return;
    }
    if (unpack(color).a == SDL_ALPHA_OPAQUE) { /* overlap does no harm, and saves a rectangle */
        pm_sdl_fill(canvas, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, rect.h}, color);
    } else {
        pm_sdl_fill(canvas, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, 1}, color);
        pm_sdl_fill(canvas, (SDL_Rect){rect.x + 1, rect.y + rect.h - 1, rect.w - 2, 1}, color);
    }
    pm_sdl_fill(canvas, (SDL_Rect){rect.x, rect.y + 1, rect.w, rect.h - 2}, color);
}

void pm_sdl_outline(pm_sdl_canvas *canvas, SDL_Rect rect, pm_sdl_color color) {
    rect = near_part(rect);
    if (rect.w < 3 || rect.h < 3) {
        pm_sdl_fill(canvas, rect, color);
        return;
    }
    pm_sdl_fill(canvas, (SDL_Rect){rect.x, rect.y, rect.w, 1}, color);
    pm_sdl_fill(canvas, (SDL_Rect){rect.x, rect.y + rect.h - 1, rect.w, 1}, color);
    pm_sdl_fill(canvas, (SDL_Rect){rect.x, rect.y + 1, 1, rect.h - 2}, color);
    pm_sdl_fill(canvas, (SDL_Rect){rect.x + rect.w - 1, rect.y + 1, 1, rect.h - 2}, color);
}

/* The first row or column, of those that a screen can have, whose middle is at or past the edge. */
static int32_t first_from(double edge) {
    if (edge <= 0.5) return 0;
    if (edge >= PM_SDL_MAX_SIDE) return PM_SDL_MAX_SIDE;
    const int32_t whole = (int32_t)(edge - 0.5);
    return whole + (whole < edge - 0.5);
}

/* Adds a row to a run of equal rows, or draws the run and starts another. */
static void add_row(pm_sdl_canvas *canvas, SDL_Rect *run, int32_t y, double left, double right,
                    pm_sdl_color color) {
    const int32_t x = first_from(left), width = first_from(right) - x;
    if (run->x != x || run->w != width || run->h == 0) {
        pm_sdl_fill(canvas, *run, color);
        *run = (SDL_Rect){x, y, width, 0};
    }
    run->h++;
}

void pm_sdl_fill_ellipse(pm_sdl_canvas *canvas, SDL_Rect rect, pm_sdl_color color) {
    if (rect.w <= 0 || rect.h <= 0) return;
    const double middle = rect.x + rect.w / 2.0;
    const int32_t end = first_from((double)rect.y + rect.h);
    SDL_Rect run = {0};
    for (int32_t y = first_from(rect.y); y < end; y++) {
        const double down = 2 * (y + 0.5 - rect.y) / rect.h - 1;
        const double half = sqrt(1 - down * down) * rect.w / 2;
        add_row(canvas, &run, y, middle - half, middle + half, color);
    }
    pm_sdl_fill(canvas, run, color);
}

/* Worked out from the upper end, so that both polygons on an edge get the same answer. */
static double crossing(pm_pixel a, pm_pixel b, int32_t y) {
    const pm_pixel upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
    return upper.x +
           ((double)lower.x - upper.x) * (y + 0.5 - upper.y) / ((double)lower.y - upper.y);
}

void pm_sdl_fill_polygon(pm_sdl_canvas *canvas, const pm_pixel *corners, size_t count,
                         pm_sdl_color color) {
    if (!corners || count < 3) return;
    int32_t top = INT32_MAX, bottom = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        top = SDL_min(top, corners[i].y);
        bottom = SDL_max(bottom, corners[i].y);
    }
    const int32_t end = first_from(bottom);
    SDL_Rect run = {0};
    for (int32_t y = first_from(top); y < end; y++) {
        double left = INT32_MAX, right = INT32_MIN;
        for (size_t i = 0, before = count - 1; i < count; before = i++) {
            if ((corners[before].y <= y) == (corners[i].y <= y)) continue;
            const double x = crossing(corners[before], corners[i], y);
            left = SDL_min(left, x);
            right = SDL_max(right, x);
        }
        add_row(canvas, &run, y, left, right, color);
    }
    pm_sdl_fill(canvas, run, color);
}

static pm_pixel transposed(pm_pixel point) {
    return (pm_pixel){point.y, point.x};
}

/* A line that is no steeper than a diagonal; `turned`, it is drawn with x and y swapped. */
static void draw_flat_line(pm_sdl_canvas *canvas, pm_pixel a, pm_pixel b, bool turned,
                           pm_sdl_color color) {
    const pm_pixel from = a.x < b.x ? a : b, to = a.x < b.x ? b : a;
    const double slope = to.x == from.x ? 0 : ((double)to.y - from.y) / ((double)to.x - from.x);
    const int32_t last = SDL_min(to.x, PM_SDL_MAX_SIDE);
    SDL_Rect run = {0};
    for (int32_t x = SDL_max(from.x, 0); x <= last; x++) {
        const double exact = from.y + slope * ((double)x - from.x);
        const int32_t y = clamped((int64_t)floor(exact + 0.5), -1, PM_SDL_MAX_SIDE);
        if (run.w > 0 && run.y != y) {
            pm_sdl_fill(canvas, turned ? (SDL_Rect){run.y, run.x, 1, run.w} : run, color);
            run.w = 0;
        }
        run = (SDL_Rect){x - run.w, y, run.w + 1, 1};
    }
    pm_sdl_fill(canvas, turned ? (SDL_Rect){run.y, run.x, 1, run.w} : run, color);
}

void pm_sdl_line(pm_sdl_canvas *canvas, pm_pixel from, pm_pixel to, pm_sdl_color color) {
    if (llabs((int64_t)to.y - from.y) > llabs((int64_t)to.x - from.x)) {
        draw_flat_line(canvas, transposed(from), transposed(to), true, color);
    } else {
        draw_flat_line(canvas, from, to, false, color);
    }
}
