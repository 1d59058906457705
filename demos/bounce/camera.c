#include "camera.h"

static int first_seen(int focus, int span, int map_span) {
    if (span >= map_span) return (map_span - span) / 2;
    return SDL_max(0, SDL_min(focus - span / 2, map_span - span));
}

camera camera_follow(pm_sdl_canvas *page, SDL_Point size, int zoom, const pm_world *world,
                     pm_mob mob) {
    const pm_world_def *map = pm_get_world_def(world);
    const pm_box box = pm_get_box(world, mob);
    const int scale = 1 << zoom;
    SDL_Rect seen = {.w = size.x * scale, .h = size.y * scale};
    seen.x = first_seen(box.pos.x + box.size.pwidth / 2, seen.w, map->width * map->tile_width);
    seen.y = first_seen(box.pos.y + box.size.pheight / 2, seen.h, map->height * map->tile_height);
    /* Scrolling by whole screen pixels keeps thin edges from flickering. */
    seen.x -= seen.x % scale;
    seen.y -= seen.y % scale;
    return (camera){page, seen, zoom};
}

static SDL_Rect to_screen(const camera *eye, SDL_Rect rect) {
    const int scale = 1 << eye->zoom;
    return (SDL_Rect){(rect.x - eye->seen.x) / scale, (rect.y - eye->seen.y) / scale,
                      (rect.w + scale - 1) / scale, (rect.h + scale - 1) / scale};
}

SDL_Point camera_to_map(const camera *eye, pm_pixel on_page) {
    const int scale = 1 << eye->zoom;
    return (SDL_Point){eye->seen.x + on_page.x * scale, eye->seen.y + on_page.y * scale};
}

void camera_fill(const camera *eye, pm_sdl_color color, SDL_Rect rect) {
    pm_sdl_fill(eye->page, to_screen(eye, rect), color);
}

void camera_fill_rounded(const camera *eye, pm_sdl_color color, SDL_Rect rect) {
    if (eye->zoom == 0) {
        pm_sdl_fill_rounded(eye->page, to_screen(eye, rect), color);
    } else {
        camera_fill(eye, color, rect);
    }
}
