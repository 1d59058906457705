/* Projectiles: 200 launchers each fire a homing missile in every tick. The scene is the
 * benchmark's, in demos/scenes/barrage.c. */
#include "../scenes/barrage.h"
#include "../timing/clocks.h"
#include "../timing/cost_panel.h"

#include <inttypes.h>

enum { DEBRIS = 100000 };

typedef struct {
    barrage *battle;
    bool walkers, debris;
    series costs;
} show;

static void start(pm_sdl_game *game) {
    show *demo = game->user;
    const barrage_def def = {.missiles = demo->walkers ? BARRAGE_WALKERS : BARRAGE_PROJECTILES,
                             .debris = demo->debris ? DEBRIS : 0,
                             .seed = 1};
    barrage *battle = barrage_create(def, &game->error);
    if (!battle) return;
    barrage_destroy(demo->battle);
    demo->battle = battle;
    game->world = battle->world;
    game->follow = battle->target;
}

static void press(pm_sdl_game *game, pm_sdl_key key) {
    show *demo = game->user;
    if (key == SDL_SCANCODE_P) demo->walkers = !demo->walkers;
    if (key == SDL_SCANCODE_D) demo->debris = !demo->debris;
    if (key == SDL_SCANCODE_P || key == SDL_SCANCODE_D) start(game);
}

/* The cost covers the launches too. */
static void timed_tick(pm_sdl_game *game) {
    show *demo = game->user;
    const double since = wall_seconds();
    barrage_tick(demo->battle, &game->error);
    series_add(&demo->costs, wall_seconds() - since);
}

/* ---- Drawing ---- */

static void draw_streak(const pm_sdl_scene *view, pm_mob missile, pm_spot at,
                        const pm_sdl_look *look) {
    const pm_vec vel = pm_get_vel(view->world, missile);
    const pm_size size = pm_get_box(view->world, missile).size;
    at.x += size.pwidth / 2.0;
    at.y += size.pheight / 2.0;
    const pm_pixel head = pm_to_screen(view->camera, at);
    at.x -= vel.x / 2;
    at.y -= vel.y / 2;
    pm_sdl_line(view->canvas, pm_to_screen(view->camera, at), head, look->color);
}

static void dress(const pm_sdl_scene *view, pm_mob mob, pm_sdl_look *look) {
    const show *demo = view->user;
    const uint32_t type = pm_get_type(view->world, mob).id;
    *look = (pm_sdl_look){.color = 0x2E3750FF, .no_shadow = true};
    if (type == demo->battle->target_type.id) look->color = 0xF4F1E8FF;
    if (type == demo->battle->launcher_type.id) look->color = 0x56709CFF;
    if (type == demo->battle->missile_type.id) {
        look->color = demo->walkers ? 0x6FD3FFD0 : 0xFFA83DD0;
        look->draw = draw_streak;
    }
}

static void draw_hud(pm_sdl_game *game) {
    const show *demo = game->user;
    const barrage_score *score = &demo->battle->score;
    const uint64_t missed = score->expired + score->strayed;
    pm_sdl_canvas *canvas = game->screen.canvas;
    pm_sdl_text(canvas, draw_cost_panel(canvas, &demo->costs, 6), (pm_sdl_text_style){0},
                "missiles   %s\ndebris     %" PRIu32 "\nin flight  %" PRIu64 "\nhits       %" PRIu64
                "\nmisses     %" PRIu64 "\nmemory     %zu KiB",
                demo->walkers ? "walkers" : "projectiles", demo->battle->def.debris,
                score->fired - score->hits - missed, score->hits, missed,
                pm_get_stats(game->world).bytes / 1024);
}

int main(int argc, char **argv) {
    static const char keys[] =
        "P: projectiles or walkers   D: debris   Space: pause   + -: zoom   Esc: quit";
    enum { REACH = BARRAGE_RING + 10, CORNER = BARRAGE_SIDE / 2 - REACH };
    show demo = {0};
    const pm_sdl_option options[] = {
        {"--walkers", "start with missiles that are walkers", .flag = &demo.walkers},
        {"--debris", "start amid 100,000 pieces of debris", .flag = &demo.debris},
        {0}};
    pm_sdl_game game = {
        .user = &demo,
        .out = stdout,
        .err = stderr,
        .about = "200 launchers each fire a homing missile in every tick.",
        .keys = keys,
        .hint = keys,
        .own_options = options,
        .window = {.width = 1280, .height = 800},
        .controls.pause = {SDL_SCANCODE_SPACE},
        .style = {.floor.color = 0x161B29FF, .dress = dress},
        .camera = {.projection = {PM_OVERHEAD, .zoom = 1},
                   .bounds = {pm_at(CORNER, CORNER), {.pwidth = 2 * REACH, .pheight = 2 * REACH}}},
        .no_interpolation = true, /* which would add to the cost of each move */
        .start = start,
        .key = press,
        .tick = timed_tick,
        .hud = draw_hud,
    };
    const int status = pm_sdl_run(&game, argc, argv);
    barrage_destroy(demo.battle);
    return status;
}
