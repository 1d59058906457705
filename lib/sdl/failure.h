/* Saying what went wrong, in an error that may be null. */
#ifndef PM_SDL_FAILURE_H
#define PM_SDL_FAILURE_H

#include <pixelmove/sdl_canvas.h>

/* Each records the failure and returns its status. The second adds SDL's own reason. */
pm_status pm__sdl_fail(pm_error *error, pm_status status, const char *format, ...) PM_SDL_PRINTF(3);
pm_status pm__sdl_cannot(pm_error *error, const char *attempt);

#endif
