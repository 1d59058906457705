/* Passing a reason up to main, in the library's own error type. */
#ifndef SCENES_FAILURE_H
#define SCENES_FAILURE_H

#include <pixelmove/pixelmove.h>

#include <stdio.h>

/* Each fills `error` and returns false. */

static inline bool fail_with(pm_error *error, pm_status status, const char *message) {
    error->status = status;
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

static inline bool fail_from_world(pm_error *error, const pm_world *world) {
    *error = *pm_last_error(world);
    return false;
}

#endif
