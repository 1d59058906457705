/* The library behind engine.h, through its public API. */
#include "give_up.h"
#include "script.h"

#include <pixelmove/pixelmove.h>

enum { MOST_FOUND = 4096 };

typedef struct {
    pm_world *world;
    script *scene;
    pm_mob *mobs, found[MOST_FOUND];
    pm_mob_type types[LAYOUT_MAX_TYPES], shot;
} game;

/* ---- Hooks ---- */

static script *script_of(const pm_world *world) {
    return pm_world_user(world);
}

/* A spawn takes the lowest free slot, from 1. */
static int32_t number_of(pm_mob mob) {
    return (int32_t)mob.slot - 1;
}

static void wander(pm_world *world, const pm_mob_event *event) {
    (void)pm_move(world, event->self, script_wander(script_of(world), number_of(event->self)));
}

static void turn_back(pm_world *world, const pm_bump_event *event) {
    script_turn_back(script_of(world), number_of(event->self), event->dir);
}

static void follow(pm_world *world, const pm_mob_event *event) {
    const pm_pos pos = pm_get_pos(world, event->self);
    const pm_vec way = script_follow(script_of(world), pos.x, pos.y);
    (void)pm_steer(world, event->self, way.x, way.y);
}

static void count_bump(pm_world *world, const pm_bump_event *event) {
    (void)event;
    script_of(world)->score.bumps++;
}

static void count_hit(pm_world *world, const pm_bump_event *event) {
    (void)event;
    script_of(world)->score.hits++;
}

/* ---- The world ---- */

static pm_vec from_subpixels(int32_t x, int32_t y) {
    return pm_xy((float)x / SUBPIXELS, (float)y / SUBPIXELS);
}

static void build_walls(const game *play, const layout *plan) {
    const pm_turf_type wall = pm_add_turf_type(play->world, &(pm_turf_def){.dense = true});
    for (pm_tile tile = {0}; tile.y < plan->side; tile.y++) {
        for (tile.x = 0; tile.x < plan->side; tile.x++) {
            if (layout_is_wall(plan, tile.x, tile.y)) (void)pm_set_turf(play->world, tile, wall);
        }
    }
}

/* A walker is pm_walker() as it comes: with contacts, a corner nudge and any gravity. */
static pm_mob_def mob_def_for(contest kind) {
    if (!contest_steers(kind)) {
        return (pm_mob_def){.dense = contest_blocks(kind),
                            .response = PM_BOUNCE,
                            .bump = kind == CONTEST_HOOKED ? count_bump : NULL};
    }
    pm_mob_def def = pm_walker();
    def.move_speed = WALK_SPEED;
    def.action = kind == CONTEST_WANDER ? wander : follow;
    def.bump = kind == CONTEST_WANDER ? turn_back : NULL;
    return def;
}

static void add_mob(game *play, int32_t number) {
    const layout_mob *start = &play->scene->plan->mobs[number];
    pm_mob_type *type = &play->types[start->type];
    if (!type->id) {
        pm_mob_def def = mob_def_for(play->scene->kind);
        def.pwidth = start->width;
        def.pheight = start->height;
        *type = pm_add_mob_type(play->world, &def);
    }
    const pm_mob mob = pm_spawn(play->world, *type, pm_at(start->x, start->y));
    require(play->world, number_of(mob) == number);
    play->mobs[number] = mob;
    if (contest_bounces(play->scene->kind, number)) {
        (void)pm_set_vel(play->world, mob, from_subpixels(start->vx, start->vy));
    }
}

static pm_mob_type add_shot_type(pm_world *world) {
    pm_mob_def def = pm_projectile();
    def.pwidth = def.pheight = SHOT_SIDE;
    def.bump = count_hit;
    return pm_add_mob_type(world, &def);
}

static void *open_game(script *scene) {
    const layout *plan = scene->plan;
    game *play = zeroed(1, sizeof *play);
    const pm_world_def def = {.width = plan->side,
                              .height = plan->side,
                              .tile_width = plan->def.tile,
                              .tile_height = plan->def.tile,
                              .user = scene};
    pm_error error = {0};
    play->scene = scene;
    play->world = pm_world_create(&def, &error);
    if (!play->world) give_up("pixelmove", error.message);
    play->mobs = zeroed((size_t)plan->def.mobs, sizeof *play->mobs);
    play->shot = add_shot_type(play->world);
    build_walls(play, plan);
    for (int32_t i = 0; i < plan->def.mobs; i++) add_mob(play, i);
    require(play->world, pm_last_error(play->world)->status == PM_OK);
    return play;
}

/* ---- What the game does round a tick ---- */

static void fire(const game *play) {
    pm_launch_def shot = {.type = play->shot, .lifetime = SHOT_LIFETIME};
    for (int32_t number = 0; number < SHOTS_PER_TICK; number++) {
        const shot_order order = script_fire(play->scene, number);
        shot.vel = from_subpixels(order.vx, order.vy);
        (void)pm_launch(play->world, play->mobs[order.mob], &shot);
    }
}

static void move_each(const game *play) {
    const pm_mob *end = play->mobs + play->scene->plan->def.mobs;
    for (const pm_mob *mob = play->mobs; mob < end; mob++) {
        (void)pm_pixel_move(play->world, *mob, pm_get_vel(play->world, *mob));
    }
}

static void read_all(const game *play) {
    const pm_mob *end = play->mobs + play->scene->plan->def.mobs;
    int64_t sum = 0;
    for (const pm_mob *mob = play->mobs; mob < end; mob++) {
        const pm_pos pos = pm_get_pos(play->world, *mob);
        sum += pos.x + pos.y;
    }
    play->scene->score.coordinates += (double)sum;
}

static void look_around(game *play) {
    const rectangle screen = script_screen(play->scene);
    const pm_box view = {pm_at(screen.x, screen.y),
                         {.pwidth = screen.width, .pheight = screen.height}};
    for (int32_t query = 0; query < QUERIES_PER_TICK; query++) {
        const pm_box box = query ? pm_get_box(play->world, play->mobs[query]) : view;
        play->scene->score.found +=
            pm_find_mobs(play->world, box, PM_GROUP_MOB, play->found, MOST_FOUND);
    }
}

static void tick(void *state) {
    game *play = state;
    const contest kind = play->scene->kind;
    if (kind == CONTEST_SHOTS) fire(play);
    if (kind == CONTEST_CALLS) {
        move_each(play);
    } else {
        require(play->world, pm_tick(play->world) == PM_OK);
    }
    if (kind == CONTEST_WATCHED) read_all(play);
    if (kind == CONTEST_HOOKED) look_around(play);
}

static void churn(void *state, int32_t x, int32_t y) {
    const game *play = state;
    (void)pm_destroy(play->world, pm_spawn(play->world, play->shot, pm_at(x, y)));
}

static corner locate(const void *state, int32_t mob) {
    const game *play = state;
    const pm_pos pos = pm_get_pos(play->world, play->mobs[mob]);
    return (corner){pos.x, pos.y};
}

static void close_game(void *state) {
    game *play = state;
    /* A call that fails returns early, and would pass for a fast one. */
    require(play->world, pm_last_error(play->world)->status == PM_OK);
    (void)pm_world_destroy(play->world);
    free(play->mobs);
    free(play);
}

const engine pixelmove_engine = {"pixelmove", 0, open_game, tick, churn, locate, close_game};
