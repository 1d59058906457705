/* Saving and loading inside other tests. */
#ifndef TESTS_RELOAD_H
#define TESTS_RELOAD_H

#include "arithmetic.h"

typedef struct {
    uint8_t *bytes; /* the caller frees them */
    size_t size;
} saved_world;

saved_world save_of(pm_world *world);
bool same_save(saved_world a, saved_world b);

/* Makes its length and its checksum right again after a change. */
void reseal(saved_world save);

/* Saves and loads the world, or on odd ticks takes and restores a snapshot. False, with the reason
 * printed, if that fails or changes its save, its hash or its counts. */
bool reload(pm_world *world);

#endif
