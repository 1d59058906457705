/* Sleep: a party walks through a dungeon, and only the monsters near it think. The scene is the
 * benchmark's, in demos/scenes/dungeon.c. */
#include "../timing/clocks.h"
#include "../timing/cost_panel.h"
#include "minds.h"

enum { LARGEST = 100 };

static const pm_sdl_color HERO = 0x6FD3FFFF, ASLEEP = 0x8A96A6FF, AWAKE = 0xF2B33DFF,
                          HUNTING = 0xF0504AFF;

typedef struct {
    dungeon scene;
    monster_minds minds;
    uint32_t scale;
    series costs;
} show;

static void start(pm_sdl_game *game) {
    show *demo = game->user;
    dungeon_close(&demo->scene);
    const bool opened =
        dungeon_open(&demo->scene, (dungeon_options){.scale = demo->scale}, &game->error);
    game->world = demo->scene.world;
    if (!opened) return;
    SDL_zero(demo->minds.types);
    change_minds(&demo->scene, &demo->minds);
    game->follow = demo->scene.party[0];
    pm_camera_cut(&game->camera);
}

static void press(pm_sdl_game *game, pm_sdl_key key) {
    show *demo = game->user;
    if (key == SDL_SCANCODE_S) demo->minds.no_sleep = !demo->minds.no_sleep;
    if (key == SDL_SCANCODE_H) demo->minds.heartbeat = !demo->minds.heartbeat;
    if (key == SDL_SCANCODE_S || key == SDL_SCANCODE_H) change_minds(&demo->scene, &demo->minds);
    if (key == SDL_SCANCODE_M) {
        demo->scale = demo->scale < LARGEST ? demo->scale * 10 : 1;
        start(game);
    }
}

static void timed_tick(pm_sdl_game *game) {
    const double since = wall_seconds();
    pm_sdl_default_tick(game);
    series_add(&((show *)game->user)->costs, wall_seconds() - since);
}

/* ---- Drawing ---- */

static pm_sdl_color color_of(const dungeon *scene, pm_mob mob) {
    if (pm_is_observer(scene->world, mob)) return HERO;
    if (pm_is_asleep(scene->world, mob)) return ASLEEP;
    return dungeon_quarry(scene, mob).slot ? HUNTING : AWAKE;
}

static void dress(const pm_sdl_scene *view, pm_mob mob, pm_sdl_look *look) {
    look->color = color_of(&((const show *)view->user)->scene, mob);
    look->eyes = look->color != ASLEEP;
}

static void light_what_is_in_range(const pm_sdl_scene *view) {
    const show *demo = view->user;
    const int32_t radius = DUNGEON_SLEEP_RANGE * view->camera->projection.zoom;
    for (size_t i = 0; i < DUNGEON_HEROES && !demo->minds.no_sleep; i++) {
        const pm_size size = pm_get_box(view->world, demo->scene.party[i]).size;
        pm_spot centre = pm_sdl_spot_of(view, demo->scene.party[i]);
        centre.x += size.pwidth / 2.0;
        centre.y += size.pheight / 2.0;
        const pm_pixel at = pm_to_screen(view->camera, centre);
        const SDL_Rect round = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
        pm_sdl_fill_ellipse(view->canvas, round, 0xFFE0A008);
    }
}

/* The party's floor, in small. The other monsters are on the floors beyond it. */
static void draw_plan(pm_sdl_canvas *canvas, const dungeon *scene) {
    enum { SHRINK = 14, FLOOR_HEIGHT = 1184 };
    const pm_world_def *map = pm_get_world_def(scene->world);
    const pm_box floor = {
        .size = {.pwidth = map->width * map->tile_width, .pheight = FLOOR_HEIGHT}};
    const SDL_Rect plan = {PANEL_WIDTH + 2 * PANEL_MARGIN, PANEL_MARGIN,
                           floor.size.pwidth / SHRINK + 4, FLOOR_HEIGHT / SHRINK + 4};
    pm_sdl_fill_rounded(canvas, plan, 0x10141CE8);
    pm_mob found[DUNGEON_HEROES + DUNGEON_MONSTERS];
    const size_t count =
        pm_find_mobs(scene->world, floor, PM_ALL_GROUPS, found, SDL_arraysize(found));
    for (size_t i = SDL_min(count, SDL_arraysize(found)); i-- > 0;) {
        const pm_pos at = pm_get_pos(scene->world, found[i]);
        const SDL_Rect dot = {plan.x + at.x / SHRINK, plan.y + at.y / SHRINK, 4, 4};
        pm_sdl_fill(canvas, dot, color_of(scene, found[i]));
    }
}

static void draw_hud(pm_sdl_game *game) {
    const show *demo = game->user;
    pm_sdl_canvas *canvas = game->screen.canvas;
    const pm_stats stats = pm_get_stats(game->world);
    pm_sdl_text(canvas, draw_cost_panel(canvas, &demo->costs, 5), (pm_sdl_text_style){0},
                "sleep      %s\nheartbeat  %s\nmonsters   %u\nasleep     %u\nturns      %u",
                demo->minds.no_sleep ? "off" : "on", demo->minds.heartbeat ? "on" : "off",
                stats.mobs - DUNGEON_HEROES, stats.asleep, stats.turns);
    draw_plan(canvas, &demo->scene);
}

int main(int argc, char **argv) {
    static const char keys[] = "S: sleep   H: heartbeat   M: more or fewer monsters   Space: pause "
                               "  F1: debug   Esc: quit";
    static const pm_sdl_look looks[] = {{"wall", .color = 0x6A6480FF}, {0}};
    show demo = {.scale = LARGEST};
    const pm_sdl_option options[] = {
        {"--scale", "times 109 monsters (100)", .number = &demo.scale, .least = 1,
         .most = DUNGEON_MAX_SCALE},
        {"--no-sleep", "start with sleep off", .flag = &demo.minds.no_sleep},
        {0}};
    pm_sdl_game game = {
        .user = &demo,
        .out = stdout,
        .err = stderr,
        .about = "A party walks through a dungeon, and only the monsters near it think.",
        .keys = keys,
        .hint = keys,
        .own_options = options,
        .window = {.width = 1280, .height = 720},
        .controls.pause = {SDL_SCANCODE_SPACE},
        .style = {looks, .floor.color = 0x22242FFF, .dress = dress,
                  .decorate = light_what_is_in_range},
        .camera = {.projection = {PM_OVERHEAD, .zoom = 1}, .slide = 20},
        .start = start,
        .key = press,
        .tick = timed_tick,
        .hud = draw_hud,
    };
    const int status = pm_sdl_run(&game, argc, argv);
    dungeon_close(&demo.scene);
    return status;
}
