/* Drawing the mobs that are in view. */
#ifndef BOUNCE_DRAW_MOBS_H
#define BOUNCE_DRAW_MOBS_H

#include "../scenes/scene.h"
#include "camera.h"

typedef struct sprite sprite;

/* The mobs in view. Its memory serves from frame to frame. All zero: empty. */
typedef struct {
    pm_mob *found;
    sprite *sprites;
    size_t count, capacity;
} sprite_list;

/* Lists all that the camera sees but the player. False on failure, with the reason in `error`. */
bool sprites_gather(sprite_list *list, const camera *eye, const scene *stage, pm_error *error);
void sprites_free(sprite_list *list);

/* What lies on the floor, to be drawn before the walls: trails and the player's glow. */
void draw_trails(const camera *eye, const sprite_list *list, const scene *stage);

void draw_mobs(const camera *eye, const sprite_list *list, const scene *stage);

#endif
