#include "options.h"

#include "../../benchmarks/support/scene.h"
#include "keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MOBS = 1000, DEFAULT_SEED = 1 };

/* How much of an argument a message can quote and still be one line. */
static int first_line(const char *text) {
    return (int)strcspn(text, "\r\n");
}

static bool has_value(const char *name, const char *value, const char *wanted) {
    if (value && *value && strncmp(value, "--", 2) != 0) return true;
    (void)fprintf(stderr, "bounce: %s needs %s\n", name, wanted);
    return false;
}

static bool parse_number(const char *name, const char *value, uint32_t least, uint32_t most,
                         uint32_t *number) {
    if (!has_value(name, value, "a number")) return false;
    const bool all_digits = value[strspn(value, "0123456789")] == '\0';
    const unsigned long long parsed = strtoull(value, NULL, 10);
    if (all_digits && parsed >= least && parsed <= most) {
        *number = (uint32_t)parsed;
        return true;
    }
    (void)fprintf(stderr,
                  "bounce: %s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%.*s'\n",
                  name, least, most, first_line(value), value);
    return false;
}

static bool parse_pair(options *chosen, const char *name, const char *value) {
    if (strcmp(name, "--mobs") == 0) {
        return parse_number(name, value, 1, SCENE_MAX_MOBS, &chosen->mobs);
    }
    if (strcmp(name, "--seed") == 0) return parse_number(name, value, 0, UINT32_MAX, &chosen->seed);
    if (strcmp(name, "--frames") == 0) {
        return parse_number(name, value, 1, UINT32_MAX, &chosen->frames);
    }
    if (strcmp(name, "--screenshot") == 0) {
        chosen->screenshot = value;
        return has_value(name, value, "a file name");
    }
    (void)fprintf(stderr, "bounce: unknown option '%.*s'; try --help\n", first_line(name), name);
    return false;
}

bool options_parse(options *chosen, int argc, char **argv) {
    *chosen = (options){.mobs = DEFAULT_MOBS, .seed = DEFAULT_SEED};
    for (int i = 1; i < argc; i++) {
        const char *name = argv[i];
        if (strcmp(name, "--help") == 0) {
            chosen->help = true;
        } else if (strcmp(name, "--headless") == 0) {
            chosen->headless = true;
        } else if (!parse_pair(chosen, name, argv[++i])) { /* argv ends with a null */
            return false;
        }
    }
    return true;
}

void options_print_help(void) {
    printf("usage: bounce [OPTION]...\n"
           "Shows mobs bouncing around a map, and what each movement call costs.\n\n"
           "  --mobs N               how many, from 1 to %d (default %d)\n"
           "  --seed N               chooses the map and the mobs (default %d)\n"
           "  --frames N             stop after N frames (default: never; headless, %d)\n"
           "  --headless             open no window, and run one tick a frame at full speed\n"
           "  --screenshot FILE.bmp  save the last frame\n"
           "  --help                 print this\n\nKeys:\n",
           SCENE_MAX_MOBS, DEFAULT_MOBS, DEFAULT_SEED, HEADLESS_FRAMES);
    for (size_t i = 0; i < key_hint_count; i++) {
        printf("  %-22s %s\n", key_hints[i].keys, key_hints[i].effect);
    }
}
