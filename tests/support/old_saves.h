/* tests/saves holds the last saga at one tick, from each build in each version of the format. Those
 * files are never changed or removed: a new version adds its own. */
#ifndef TESTS_OLD_SAVES_H
#define TESTS_OLD_SAVES_H

#include "saga.h"

enum { OLD_SAVE_TICK = 300 };

/* What the build's folder and its saves are called. */
#define BUILD_NAME                                                                                 \
    (HEIGHT_OR_ZERO(1) ? (0 WITH_FLAGS(+1) ? "default" : "noflags")                                \
                       : (0 WITH_FLAGS(+1) ? "2d" : "2d-noflags"))

/* Each of this build's must load, be the saga at that tick, and play on as it does. Returns what is
 * wrong, or null. */
const char *check_old_saves(const char *folder);

#endif
