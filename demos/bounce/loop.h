/* The two ways to run. Each returns false on failure, with the reason in the demo's `error`. */
#ifndef BOUNCE_LOOP_H
#define BOUNCE_LOOP_H

#include "screen.h"

/* Ticks at a fixed rate, whatever the display's, until the user quits or `frames` are shown.
 * Zero frames: no limit. */
bool loop_in_window(demo *app, screen *output, uint32_t frames);

/* One tick a frame at full speed, drawing nothing. */
bool loop_headless(demo *app, uint32_t frames);

#endif
