/* All of the game is in the world, the broken bricks too, so a snapshot is all that it needs. */
#include "court.h"

static const char map[] = "##########################\n"
                          "#o.......=======.......o.#\n"
                          "#..o....=========....o...#\n"
                          "#......====.o.====.......#\n"
                          "#.==...====o..====...==..#\n"
                          "#.==....=========....==..#\n"
                          "#........=======.........#\n"
                          "#..o..................o..#\n"
                          "#....x..x...@...x..x.....#\n"
                          "#........................#\n"
                          "#=====...##.....##..=====#\n"
                          "#=====...##..x..##..=====#\n"
                          "#..o==..............==.o.#\n"
                          "#o..==..............==..o#\n"
                          "##########################\n";

#define CRATES PM_GROUP(0)

static void break_brick(pm_world *world, const pm_bump_event *event) {
    const pm_turf_type brick = pm_turf_type_named(world, "brick");
    if (event->other.turf.id == brick.id) pm_set_turf(world, event->other.tile, (pm_turf_type){0});
}

static void serve(pm_world *world, pm_mob_type ball) {
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        const pm_vec vel =
            pm_xy(0.5F + (float)(mob.slot % 4) / 4, (float)(mob.slot % 5) / 2 - 1.25F);
        if (pm_get_type(world, mob).id == ball.id) pm_set_vel(world, mob, vel);
    }
}

void court_start(pm_sdl_game *game) {
    const pm_world_def size = {COURT_WIDTH, COURT_HEIGHT, .tile_width = COURT_TILE,
                               .tile_height = COURT_TILE};
    pm_world *world = game->world = pm_world_create(&size, &game->error);
    if (!world) return;
    pm_mob_def walker = pm_walker();
    walker.pwidth = walker.pheight = 18;
    walker.move_speed = 3;
    walker.pushes = CRATES;
    const pm_mob_def crate = {
        .name = "crate", .pwidth = 20, .pheight = 20, .dense = true, .groups = CRATES};
    const pm_mob_def bouncer = {.name = "ball",
                                .pwidth = 10,
                                .pheight = 10,
                                .dense = true,
                                .response = PM_BOUNCE,
                                .bump = break_brick};
    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    const pm_turf_type brick =
        pm_add_turf_type(world, &(pm_turf_def){.name = "brick", .dense = true});
    const pm_mob_type ball = pm_add_mob_type(world, &bouncer), box = pm_add_mob_type(world, &crate);
    const pm_mob_type hero = pm_add_mob_type(world, &walker);
    const pm_legend_entry legend[] = {{'#', .turf = wall},
                                      {'=', .turf = brick},
                                      {'o', .mob = ball},
                                      {'x', .mob = box},
                                      {'@', .mob = hero, .spawned = &game->player},
                                      {0}};
    if (pm_place_text(world, (pm_tile){0}, map, legend)) game->error = *pm_last_error(world);
    serve(world, ball);
}

bool court_rewinds(const pm_sdl_game *game) {
    return game->input.held[SDL_SCANCODE_R] ||
           game->input.held[PM_SDL_PAD(SDL_CONTROLLER_BUTTON_X)];
}

void court_tick(pm_sdl_game *game) {
    if ((court_rewinds(game) ? history_undo : history_keep)(game->user, game->world)) {
        game->error = *pm_last_error(game->world);
    } else if (!court_rewinds(game)) {
        pm_sdl_default_tick(game);
    }
}
