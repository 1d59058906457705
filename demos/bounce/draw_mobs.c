#include "draw_mobs.h"

#include "../scenes/failure.h"
#include "palette.h"

#include <stdlib.h>

enum { TRAIL_GHOSTS = 4, TICKS_PER_GHOST = 2, VIEW_MARGIN = 32, GLOW_RINGS = 12 };
enum { IDLE_TINT = SCENE_KINDS, TINTS };

static const pm_sdl_color tints[TINTS] = {COLOR_AMBER, COLOR_CORAL,  COLOR_MINT,
                                          COLOR_SKY,   COLOR_VIOLET, [IDLE_TINT] = COLOR_IDLE};

struct sprite {
    SDL_Rect rect;
    pm_vec vel;
    int tint;
};

static SDL_Rect rect_of(const pm_world *world, pm_mob mob) {
    const pm_box box = pm_get_box(world, mob);
    return (SDL_Rect){box.pos.x, box.pos.y, box.size.pwidth, box.size.pheight};
}

static SDL_Rect grown(SDL_Rect rect, int by) {
    return (SDL_Rect){rect.x - by, rect.y - by, rect.w + 2 * by, rect.h + 2 * by};
}

static sprite sprite_of(const scene *stage, pm_mob mob) {
    return (sprite){rect_of(stage->world, mob), pm_get_vel(stage->world, mob),
                    scene_is_idle(stage, mob) ? IDLE_TINT : scene_kind_of(stage, mob)};
}

void sprites_free(sprite_list *list) {
    free(list->found);
    free(list->sprites);
    *list = (sprite_list){0};
}

static bool make_room(sprite_list *list, size_t capacity) {
    sprites_free(list);
    list->found = calloc(capacity, sizeof *list->found);
    list->sprites = calloc(capacity, sizeof *list->sprites);
    if (list->found && list->sprites) list->capacity = capacity;
    return list->capacity > 0;
}

bool sprites_gather(sprite_list *list, const camera *eye, const scene *stage, pm_error *error) {
    const SDL_Rect near = grown(eye->seen, VIEW_MARGIN);
    const pm_box box = {pm_at(near.x, near.y), {.pwidth = near.w, .pheight = near.h}};
    size_t count = pm_find_mobs(stage->world, box, PM_ALL_GROUPS, list->found, list->capacity);
    if (count > list->capacity) {
        if (!make_room(list, count * 2)) {
            return fail_with(error, PM_ERR_MEMORY, "out of memory for the mobs in view");
        }
        count = pm_find_mobs(stage->world, box, PM_ALL_GROUPS, list->found, list->capacity);
    }
    if (count == 0) return fail_from_world(error, stage->world); /* the player is always in view */
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (pm_same(list->found[i], stage->player)) continue;
        list->sprites[list->count++] = sprite_of(stage, list->found[i]);
    }
    return true;
}

typedef void sprite_painter(const camera *eye, const sprite *mob);

/* Tint by tint, so that each is one batch. */
static void paint_all(const camera *eye, const sprite_list *list, sprite_painter *paint) {
    for (int tint = 0; tint < TINTS; tint++) {
        for (size_t i = 0; i < list->count; i++) {
            if (list->sprites[i].tint == tint) paint(eye, &list->sprites[i]);
        }
    }
}

/* Faint copies that shrink and overlap, so the trail fades along its length. */
static void paint_trail(const camera *eye, const sprite *mob) {
    if (mob->tint == IDLE_TINT) return;
    const pm_sdl_color faint = (tints[mob->tint] & 0xffffff00U) | 0x1cU;
    for (int ghost = 1; ghost <= TRAIL_GHOSTS; ghost++) {
        SDL_Rect rect = grown(mob->rect, -ghost * mob->rect.w / 12);
        rect.x -= (int)(mob->vel.x * (float)(ghost * TICKS_PER_GHOST));
        rect.y -= (int)(mob->vel.y * (float)(ghost * TICKS_PER_GHOST));
        camera_fill(eye, faint, rect);
    }
}

static void paint_body(const camera *eye, const sprite *mob) {
    camera_fill_rounded(eye, tints[mob->tint], mob->rect);
}

static void paint_shade(const camera *eye, const sprite *mob) {
    const SDL_Rect rect = mob->rect;
    const int depth = rect.h / 4;
    camera_fill(eye, COLOR_MOB_SHADE, (SDL_Rect){rect.x, rect.y + rect.h - depth, rect.w, depth});
}

static void paint_glint(const camera *eye, const sprite *mob) {
    if (mob->tint == IDLE_TINT) return;
    const SDL_Rect rect = mob->rect;
    camera_fill(eye, COLOR_MOB_GLINT, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, 1});
}

static void draw_disc(const camera *eye, pm_sdl_color color, SDL_Point centre, int radius) {
    const int step = 1 << eye->zoom;
    for (int y = -radius; y < radius; y += step) {
        const int half = (int)SDL_sqrt((double)(radius * radius - y * y));
        camera_fill(eye, color, (SDL_Rect){centre.x - half, centre.y + y, 2 * half, step});
    }
}

void draw_trails(const camera *eye, const sprite_list *list, const scene *stage) {
    const SDL_Rect player = rect_of(stage->world, stage->player);
    const SDL_Point centre = {player.x + player.w / 2, player.y + player.h / 2};
    for (int ring = 0; ring < GLOW_RINGS; ring++) {
        draw_disc(eye, COLOR_PLAYER_GLOW, centre, player.w - 4 + ring * 3);
    }
    if (eye->zoom == 0) paint_all(eye, list, paint_trail);
}

/* Its eyes look the way that it faces. */
static void draw_player(const camera *eye, const scene *stage) {
    const sprite player = {.rect = rect_of(stage->world, stage->player)};
    const pm_dir facing = pm_get_facing(stage->world, stage->player);
    const int east = ((facing & PM_EAST) != 0) - ((facing & PM_WEST) != 0);
    const int south = ((facing & PM_SOUTH) != 0) - ((facing & PM_NORTH) != 0);
    const int x = player.rect.x + player.rect.w / 2 + 3 * east;
    const int y = player.rect.y + 5 + 2 * south;
    camera_fill_rounded(eye, COLOR_PLAYER, player.rect);
    paint_shade(eye, &player);
    camera_fill(eye, COLOR_PANEL, (SDL_Rect){x - 5, y, 3, 6});
    camera_fill(eye, COLOR_PANEL, (SDL_Rect){x + 2, y, 3, 6});
}

/* A target, of the same size on screen at every zoom. */
static void draw_goal(const camera *eye, map_point goal) {
    for (int ring = 4; ring > 0; ring--) {
        draw_disc(eye, ring % 2 ? COLOR_PLAYER : COLOR_PANEL, (SDL_Point){goal.x, goal.y},
                  (4 * ring) << eye->zoom);
    }
}

void draw_mobs(const camera *eye, const sprite_list *list, const scene *stage) {
    paint_all(eye, list, paint_body);
    if (eye->zoom == 0) {
        paint_all(eye, list, paint_shade);
        paint_all(eye, list, paint_glint);
    }
    if (stage->def.horde) draw_goal(eye, stage->pack->flow.goal);
    draw_player(eye, stage);
}
