#include "reload.h"

#include <stdio.h>
#include <string.h>

saved_world save_of(pm_world *world) {
    const size_t size = pm_save(world, NULL, 0);
    const saved_world save = {must_have(malloc(size + !size)), size};
    if (pm_save(world, save.bytes, size) != size) abort();
    return save;
}

bool same_save(saved_world a, saved_world b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* A bit at a time, from the format's description. */
void reseal(saved_world save) {
    if (save.size < 28) return;
    for (size_t i = 0; i < 8; i++) save.bytes[16 + i] = (uint8_t)((uint64_t)save.size >> 8 * i);
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < save.size - 4; i++) {
        sum ^= save.bytes[i];
        for (int bit = 0; bit < 8; bit++) sum = sum & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
    }
    for (size_t i = 0; i < 4; i++) save.bytes[save.size - 4 + i] = (uint8_t)(~sum >> 8 * i);
}

static bool roll_back(pm_world *world) {
    pm_snapshot *snapshot = pm_snapshot_create(world);
    return !pm_snapshot_take(world, snapshot) && !pm_snapshot_restore(world, snapshot) &&
           !pm_snapshot_destroy(world, snapshot);
}

bool reload(pm_world *world) {
    const uint64_t hash = pm_hash(world);
    const pm_stats counts = pm_get_stats(world);
    const saved_world before = save_of(world);
    const bool loaded =
        counts.tick % 2 ? roll_back(world) : !pm_load(world, before.bytes, before.size);
    const saved_world after = save_of(world);
    const pm_stats now = pm_get_stats(world);
    const bool same = same_save(before, after) && hash == pm_hash(world) &&
                      counts.mobs == now.mobs && counts.awake == now.awake &&
                      counts.asleep == now.asleep;
    if (!loaded || !same)
        fprintf(stderr, "reloading: %s\n",
                loaded ? "it changed the world" : pm_last_error(world)->message);
    free(before.bytes);
    free(after.bytes);
    return loaded && same;
}
