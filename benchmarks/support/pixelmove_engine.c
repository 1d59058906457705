/* The library behind engine.h, through its public API. */
#include "../../demos/scenes/wanderer.h"
#include "engine.h"
#include "give_up.h"

#include <pixelmove/pixelmove.h>

typedef struct {
    pm_world *world;
    pm_mob *mobs;
    pm_mob_type types[LAYOUT_MAX_TYPES], shot;
    uint64_t bumps;
} game;

static void count_bump(pm_world *world, const pm_bump_event *event) {
    (void)event;
    ((game *)pm_world_user(world))->bumps++;
}

static void build_walls(const game *play, const layout *plan) {
    const pm_turf_type wall = pm_add_turf_type(play->world, &(pm_turf_def){.dense = true});
    for (pm_tile tile = {0}; tile.y < plan->side; tile.y++) {
        for (tile.x = 0; tile.x < plan->side; tile.x++) {
            if (layout_is_wall(plan, tile.x, tile.y)) (void)pm_set_turf(play->world, tile, wall);
        }
    }
}

static pm_mob_type add_type(const game *play, const layout_mob *mob, contest kind, bool hooked) {
    const pm_mob_def ball = {.response = PM_BOUNCE, .bump = hooked ? count_bump : NULL};
    pm_mob_def def = kind == CONTEST_WALKERS ? wanderer_def() : ball;
    def.dense = kind != CONTEST_BOUNCE;
    def.pwidth = mob->width;
    def.pheight = mob->height;
    return pm_add_mob_type(play->world, &def);
}

static void add_mob(game *play, const layout *plan, contest kind, int32_t index) {
    const layout_mob *start = &plan->mobs[index];
    pm_mob_type *type = &play->types[start->type];
    if (!type->id) *type = add_type(play, start, kind, start->type < plan->def.hooked);
    const pm_mob mob = pm_spawn(play->world, *type, pm_at(start->x, start->y));
    require(play->world, mob.slot);
    play->mobs[index] = mob;
    if (kind == CONTEST_WALKERS) {
        *wanderer_heading(play->world, mob) =
            (start->vx < 0 ? PM_WEST : PM_EAST) | (start->vy < 0 ? PM_NORTH : PM_SOUTH);
    } else if (contest_moves(kind, index)) {
        const pm_vec vel = pm_xy((float)start->vx / SUBPIXELS, (float)start->vy / SUBPIXELS);
        (void)pm_set_vel(play->world, mob, vel);
    }
}

static void *open_game(const layout *plan, contest kind) {
    game *play = zeroed(1, sizeof *play);
    const pm_world_def def = {.width = plan->side,
                              .height = plan->side,
                              .tile_width = plan->def.tile,
                              .tile_height = plan->def.tile,
                              .user = play};
    pm_error error = {0};
    play->world = pm_world_create(&def, &error);
    if (!play->world) give_up("pixelmove", error.message);
    play->mobs = zeroed((size_t)plan->def.mobs, sizeof *play->mobs);
    play->shot = pm_add_mob_type(
        play->world, &(pm_mob_def){.pwidth = SHOT_SIDE, .pheight = SHOT_SIDE, .response = PM_HALT});
    build_walls(play, plan);
    for (int32_t i = 0; i < plan->def.mobs; i++) add_mob(play, plan, kind, i);
    require(play->world, pm_last_error(play->world)->status == PM_OK);
    return play;
}

static void tick(void *state) {
    const game *play = state;
    require(play->world, pm_tick(play->world) == PM_OK);
}

static void shoot(void *state, int32_t x, int32_t y) {
    const game *play = state;
    require(play->world,
            pm_destroy(play->world, pm_spawn(play->world, play->shot, pm_at(x, y))) == PM_OK);
}

static corner locate(const void *state, int32_t mob) {
    const game *play = state;
    const pm_pos pos = pm_get_pos(play->world, play->mobs[mob]);
    return (corner){pos.x, pos.y};
}

static void close_game(void *state) {
    game *play = state;
    (void)pm_world_destroy(play->world);
    free(play->mobs);
    free(play);
}

const engine pixelmove_engine = {"pixelmove", 0, open_game, tick, shoot, locate, close_game};
