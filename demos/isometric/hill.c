#include "hill.h"

enum { DECK = 6 };         /* how thick the bridge and the lift are */
enum { LIFT_TICKS = 120 }; /* for a trip one way, and the wait after it */

/* North is up here, and up to the right on the screen. */
static const char map[] = "FS-LLL.~.....\n" /* F the flag, on S the summit     */
                          "SS-LLL.~....o\n" /* L a ledge, across a gap from it */
                          "----E-.~.....\n" /* E the lift                      */
                          "..----.~.---.\n" /* - terraces                      */
                          "..----B~.---.\n" /* B the west end of the bridge    */
                          "..----.~.---.\n" /* ~ a stream                      */
                          ".......~..3..\n" /* 1 2 3 a ramp                    */
                          "..o....~..2..\n" /* o crates, to push or to jump on */
                          "....~~~~..1..\n"
                          "~~~~~........\n"
                          ".......o..@..\n" /* @ the hero                      */
                          ".............\n";

/* It only sets its velocity: the library carries whoever stands on it. */
static void run_lift(pm_world *world, const pm_mob_event *event) {
    const int32_t stop = pm_get_stats(world).tick / LIFT_TICKS % 2 ? LEDGE : TERRACE;
    const int32_t top = pm_get_pos(world, event->self).z + DECK;
    pm_set_vel(world, event->self, (pm_vec){.z = (float)((top < stop) - (top > stop))});
}

static void reach_flag(pm_world *world, const pm_touch_event *event) {
    (void)event;
    ((hill *)pm_world_user(world))->at_top = true;
}

static pm_mob_def hero_def(void) {
    pm_mob_def hero = pm_walker();
    hero.name = "hero";
    hero.pwidth = hero.pheight = 14;
    hero.pdepth = 26;
    hero.move_speed = 2.5f;
    hero.accel = hero.decel = 0.5f;
    hero.gravity = 0.4f;
    hero.jump_speed = 5;
    hero.step_height = DECK;
    hero.coyote_ticks = hero.jump_buffer_ticks = 6;
    hero.pushes = PM_GROUP(0);
    return hero;
}

static pm_turf_type add_turf(pm_world *world, pm_turf_def def) {
    return pm_add_turf_type(world, &def);
}

static pm_turf_type add_ramp(pm_world *world, const char *name, int32_t foot) {
    return add_turf(world, (pm_turf_def){name, .pdepth = foot, .ramp = 16, .ramp_dir = PM_NORTH});
}

static pm_mob_type add_mob(pm_world *world, pm_mob_def def) {
    return pm_add_mob_type(world, &def);
}

static void build(hill *scene) {
    pm_world *world = scene->game.world;
    const pm_mob_def crate = {
        "crate", 22, 22, .pdepth = 14, .dense = true, .groups = PM_GROUP(0), .gravity = 0.4f};
    const pm_mob_def bridge = {"bridge", 3 * TILE, TILE, .pdepth = DECK, .dense = true};
    const pm_mob_def lift = {"lift", .pdepth = DECK, .dense = true, .action = run_lift};
    const pm_mob_def flag = {
        "flag", 20, 20, .pdepth = 44, .senses = PM_GROUP_MOB, .crossed = reach_flag};
    const pm_turf_type summit = add_turf(world, (pm_turf_def){"summit", .pdepth = SUMMIT});
    pm_mob span = {0};
    const pm_legend_entry legend[] = {
        {'~', .turf = add_turf(world, (pm_turf_def){"stream", .pdepth = STREAM_BED, .drag = 0.4f})},
        {'1', .turf = add_ramp(world, "low ramp", 0)},
        {'2', .turf = add_ramp(world, "middle ramp", 16)},
        {'3', .turf = add_ramp(world, "high ramp", 32)},
        {'-', .turf = add_turf(world, (pm_turf_def){"terrace", .pdepth = TERRACE})},
        {'L', .turf = add_turf(world, (pm_turf_def){"ledge", .pdepth = LEDGE})},
        {'S', .turf = summit},
        {'F', .turf = summit, .mob = add_mob(world, flag)},
        {'E', .turf = add_turf(world, (pm_turf_def){"shaft", .pdepth = TERRACE - DECK}),
         .mob = add_mob(world, lift), .spawned = &scene->lift},
        {'B', .mob = add_mob(world, bridge), .spawned = &span},
        {'o', .mob = add_mob(world, crate)},
        {'@', .mob = add_mob(world, hero_def()), .spawned = &scene->game.player},
        {0}};
    if (pm_place_text(world, (pm_tile){0}, map, legend) != PM_OK) return;

    /* A turf is solid all the way down, so a bridge is a mob in the air, with no gravity. */
    pm_pos aloft = pm_get_pos(world, span);
    aloft.z = TERRACE - DECK;
    pm_set_pos(world, span, aloft);
}

/* The layer steers and jumps by the keys, and a key takes the destination away. */
static void walk_to_click(pm_sdl_game *game) {
    hill *scene = game->user;
    if (pm_sdl_get_dir(&game->input, &game->controls)) scene->no_way = false;
    if (!game->input.pressed[PM_SDL_MOUSE(SDL_BUTTON_LEFT)]) return;
    const pm_sdl_scene view = pm_sdl_get_scene(game);
    const pm_sdl_picked clicked = pm_sdl_pick(&view, game->input.mouse);
    if (clicked.atom.kind == PM_ATOM_EDGE) return;
    /* The height tells the bridge from the stream. Halfway up a cliff there is no floor to tell. */
    scene->no_way =
        pm_move_to_height(game->world, game->player, clicked.tile, clicked.pos.z) != PM_OK &&
        pm_move_to(game->world, game->player, clicked.tile) != PM_OK;
}

bool hill_open(hill *scene) {
    *scene = (hill){.game = {.user = scene, .update = walk_to_click}};
    pm_sdl_game *game = &scene->game;
    game->camera.projection.kind = PM_ISOMETRIC;
    game->controls.along_axes = true; /* so that one key follows a ramp or a bridge */

    pm_world_def def = pm_measure_text(map);
    def.user = scene;
    game->world = pm_world_create(&def, &game->error);
    if (!game->world) return false;
    build(scene);
    game->error = *pm_last_error(game->world);
    return game->error.status == PM_OK;
}
