/* The keyboard. */
#ifndef BOUNCE_KEYS_H
#define BOUNCE_KEYS_H

#include "demo.h"

typedef struct {
    const char *keys, *effect;
} key_hint;

/* For the overlay and for --help. */
extern const key_hint key_hints[];
extern const size_t key_hint_count;

/* Acts on all waiting events, and steers by the arrows held. False on failure: see `app->error`. */
bool keys_poll(demo *app);

#endif
