/* Drawing the tiles that are in view. */
#ifndef BOUNCE_DRAW_MAP_H
#define BOUNCE_DRAW_MAP_H

#include "camera.h"

/* The floor, and the shadows that walls cast on it. */
void draw_floor(const camera *eye, const pm_world *world);

void draw_walls(const camera *eye, const pm_world *world);

#endif
