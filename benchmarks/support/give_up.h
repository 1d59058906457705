/* For programs that only measure: once anything fails, no figure is worth printing. */
#ifndef SUPPORT_GIVE_UP_H
#define SUPPORT_GIVE_UP_H

#include <pixelmove/pixelmove.h>

#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void give_up(const char *who, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", who, why);
    exit(EXIT_FAILURE);
}

/* Gives up with the world's last error, unless all is fine. */
static inline void require(const pm_world *world, bool fine) {
    if (!fine) give_up("pixelmove", world ? pm_last_error(world)->message : "no world");
}

/* `count` items of zeros, never null. */
static inline void *zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("benchmark", "out of memory");
    return block;
}

#endif
