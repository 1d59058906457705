/* Which part of the map is on screen, and drawing in the map's own pixels. Unlike a
 * pm_camera, it zooms out. */
#ifndef BOUNCE_CAMERA_H
#define BOUNCE_CAMERA_H

#include <pixelmove/sdl.h>

typedef struct {
    pm_sdl_canvas *page;
    SDL_Rect seen; /* in the map's pixels; it may reach off the map */
    int zoom;      /* each level halves the picture */
} camera;

/* Fills `size` pixels at the top left of the page. It centres the mob, but stops at the map's
 * edges, and centres a map that fits whole. */
camera camera_follow(pm_sdl_canvas *page, SDL_Point size, int zoom, const pm_world *world,
                     pm_mob mob);

/* The pixel of the map that is at this one of the page. It may be off the map. */
SDL_Point camera_to_map(const camera *eye, pm_pixel on_page);

void camera_fill(const camera *eye, pm_sdl_color color, SDL_Rect rect);

/* Rounds the corners if they are large enough to see. The colour should be opaque. */
void camera_fill_rounded(const camera *eye, pm_sdl_color color, SDL_Rect rect);

#endif
