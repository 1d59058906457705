#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

pm_status pm__sdl_fail(pm_error *error, pm_status status, const char *format, ...) {
    if (!error) return status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    return status;
}

pm_status pm__sdl_cannot(pm_error *error, const char *attempt) {
    return pm__sdl_fail(error, PM_ERR_STATE, "cannot %s: %s", attempt, SDL_GetError());
}
