#include "old_saves.h"

#include "saga_types.h"

#include <stdio.h>

static const char *check_old_save(const char *path) {
    static pm_error error;
    const pm_world_def def = {
        .width = 1, .height = 1, .tile_width = SAGA_TILE, .tile_height = SAGA_TILE};
    pm_world *played = saga_open(SAGA_EVERYTHING, 1, NULL),
             *loaded = must_have(pm_world_create(&def, NULL));
    saga_add_types(loaded, false);
    saga_play(played, OLD_SAVE_TICK);
    const char *fault = NULL;
    if (pm_load_file(loaded, path)) {
        error = *pm_last_error(loaded);
        fault = error.message;
    } else if (pm_hash(loaded) != pm_hash(played)) {
        fault = "a committed save does not give the world that was saved";
    } else if (saga_play(loaded, 100) != saga_play(played, 100)) {
        fault = "a committed save plays on differently";
    }
    pm_world_destroy(played);
    pm_world_destroy(loaded);
    return fault;
}

const char *check_old_saves(const char *folder) {
    const char *fault = NULL;
    for (int version = 1; version <= PM_SAVE_VERSION && !fault; version++) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/v%d-%s.save", folder, version, BUILD_NAME);
        fault = check_old_save(path);
    }
    return fault;
}
