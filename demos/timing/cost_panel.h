/* What the big-world demos share: the cost of the latest ticks, as a figure and a graph. */
#ifndef TIMING_COST_PANEL_H
#define TIMING_COST_PANEL_H

#include "series.h"

#include <pixelmove/sdl.h>

enum { PANEL_MARGIN = 10, PANEL_WIDTH = 2 * SERIES_LENGTH + 2 * PANEL_MARGIN };

/* Draws a panel in the top left corner, with room for some lines of text under the graph, and
 * returns where they go. `costs` holds seconds. */
static inline pm_pixel draw_cost_panel(pm_sdl_canvas *canvas, const series *costs, int32_t lines) {
    enum { LEFT = 2 * PANEL_MARGIN, BASE = 110, TALLEST = 46, LINE = 18 };
    const double usual = series_median(costs);
    double scale = 1e-9; /* twice the mean, so that one interruption does not flatten the rest */
    for (size_t age = 0; age < SERIES_LENGTH; age++)
        scale += 2 * series_recent(costs, age) / SERIES_LENGTH;

    const SDL_Rect panel = {PANEL_MARGIN, PANEL_MARGIN, PANEL_WIDTH,
                            BASE + PANEL_MARGIN + lines * LINE};
    pm_sdl_fill_rounded(canvas, panel, 0x10141CE8);
    pm_sdl_text(canvas, (pm_pixel){LEFT, LEFT}, (pm_sdl_text_style){.color = 0xFFD84AFF},
                "%.1f us a tick\n%.2f%% of one core", usual * 1e6, usual * 60 * 100);
    for (int32_t age = 0; age < SERIES_LENGTH; age++) {
        const double share = series_recent(costs, (size_t)age) / scale;
        const int32_t tall = 1 + (int32_t)(SDL_min(share, 1) * TALLEST);
        const SDL_Rect bar = {LEFT + 2 * (SERIES_LENGTH - 1 - age), BASE - tall, 2, tall};
        pm_sdl_fill(canvas, bar, 0x5CC8A0FF);
    }
    return (pm_pixel){LEFT, BASE + PANEL_MARGIN};
}

#endif
