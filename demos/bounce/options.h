/* The command line. */
#ifndef BOUNCE_OPTIONS_H
#define BOUNCE_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { HEADLESS_FRAMES = 300 }; /* with no window to close, a run needs an end */

typedef struct {
    uint32_t mobs, seed;
    uint32_t frames; /* zero: not given */
    bool headless, help;
    const char *screenshot; /* null: none */
} options;

/* False for a bad option, after one line about it on the standard error. */
bool options_parse(options *chosen, int argc, char **argv);

void options_print_help(void);

#endif
