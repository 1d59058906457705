/* What must be the same on every platform: the sagas' hashes, and a save byte for byte.
 *
 *     golden SAVES SCRATCH    checks them, given tests/saves and a file that it may write
 *     golden --print FILE     prints the hashes, and writes the save that tests/saves would hold */
#include "../support/old_saves.h"
#include "../support/reload.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t hash_of(saga scene) {
    pm_world *world = saga_open(scene, 1, NULL);
    const uint64_t hash = saga_play(world, SAGA_TICKS);
    pm_world_destroy(world);
    return hash;
}

/* Twice, since replacing a file is what differs between systems. */
static bool write_save(const char *path) {
    pm_world *world = saga_open(SAGA_EVERYTHING, 1, NULL);
    const bool saved =
        !pm_save_file(world, path) && saga_play(world, OLD_SAVE_TICK) && !pm_save_file(world, path);
    if (!saved) fprintf(stderr, "%s\n", pm_last_error(world)->message);
    pm_world_destroy(world);
    return saved;
}

static bool same_file(const char *first_path, const char *second_path) {
    FILE *first = fopen(first_path, "rb"), *second = fopen(second_path, "rb");
    int byte = 0;
    bool same = first && second;
    while (same && byte != EOF) same = (byte = getc(first)) == getc(second);
    if (first) (void)fclose(first);
    if (second) (void)fclose(second);
    return same;
}

static const char *check_saves(const char *saves, const char *scratch) {
    char committed[1024];
    (void)snprintf(committed, sizeof committed, "%s/v%d-%s.save", saves, PM_SAVE_VERSION,
                   BUILD_NAME);
    if (!write_save(scratch)) return "saving failed";
    return same_file(committed, scratch) ? check_old_saves(saves)
                                         : "its save is not the committed one";
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: golden SAVES SCRATCH, or golden --print FILE\n", stderr), 2;
    const bool prints = !strcmp(argv[1], "--print");
    int wrong = 0;
    for (saga scene = 0; scene < SAGA_COUNT; scene++) {
        const uint64_t hash = hash_of(scene);
        wrong += hash != saga_golden_hash(scene);
        if (prints || hash != saga_golden_hash(scene))
            printf("UINT64_C(0x%016" PRIx64 "), /* %s */\n", hash, saga_name(scene));
    }
    if (prints) return !write_save(argv[2]);
    const char *fault =
        wrong ? "those hashes are not the golden ones" : check_saves(argv[1], argv[2]);
    if (fault) fprintf(stderr, "%s\n", fault);
    return fault != NULL;
}
