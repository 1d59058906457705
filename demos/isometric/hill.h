/* Height: a hill to climb by a ramp, a bridge, a lift and a jump. */
#ifndef ISOMETRIC_HILL_H
#define ISOMETRIC_HILL_H

#include <pixelmove/sdl.h>

enum { TILE = 32 };
enum { STREAM_BED = -6, TERRACE = 48, LEDGE = 112, SUMMIT = 128 }; /* heights */

/* It must stay put while it is open, since the hooks point to it. */
typedef struct {
    pm_sdl_game game; /* its player is the hero */
    pm_mob lift;
    bool at_top; /* the hero has touched the flag */
    bool no_way; /* to what was last clicked */
} hill;

/* Makes the world and sets the rules. On failure the reason is in the game's `error`. Either way,
 * the caller destroys the world. */
bool hill_open(hill *scene);

#endif
