/* The figures down the right of the window, and the keys along the bottom. */
#ifndef BOUNCE_OVERLAY_H
#define BOUNCE_OVERLAY_H

#include "demo.h"

#include <pixelmove/sdl.h>

enum {
    PANEL_WIDTH = 320,
    KEY_BAR_HEIGHT = 44,
    OVERLAY_MIN_WIDTH = 960, /* the least window that shows all of it */
    OVERLAY_MIN_HEIGHT = 670
};

void overlay_draw(pm_sdl_canvas *page, const demo *app, bool paused);

#endif
