/* The keyboard. */
#ifndef BOUNCE_KEYS_H
#define BOUNCE_KEYS_H

#include "demo.h"

#include <pixelmove/sdl.h>

typedef struct {
    const char *keys, *effect;
} key_hint;

/* For the overlay and for --help. */
extern const key_hint key_hints[];
extern const size_t key_hint_count;

/* The keys that the SDL layer acts on. */
extern const pm_sdl_controls key_controls;

/* Acts on one of the demo's own keys. False on failure: see `app->error`. */
bool keys_press(demo *app, pm_sdl_game *game, const SDL_KeyboardEvent *event);

#endif
