/* The contests, played with hand_mover.h. Minds and responses are compiled into the loops. */
#include "engine.h"
#include "give_up.h"
#include "hand_mover.h"

typedef struct {
    stage all;
    script *scene;
    bullets shots;
} game;

SPECIALIZED bool bounce(const stage *all, actor *one, int32_t axis, int32_t tile) {
    if (!advance(all, one, axis, tile)) return false;
    one->speed[axis] = -one->speed[axis];
    return true;
}

/* Returns the number of bumps. */
SPECIALIZED uint32_t bounce_all(const stage *all, int32_t tile) {
    uint32_t bumps = 0;
    for (actor *one = all->actors; one < all->actors + all->count; one++) {
        if (!one->speed[X] && !one->speed[Y]) continue;
        bumps += bounce(all, one, X, tile);
        bumps += bounce(all, one, Y, tile);
        if (all->blocking) keep_listed(all, one, tile);
    }
    return bumps;
}

/* Returns the direction in which it was blocked, or 0. */
SPECIALIZED pm_dir walk(const stage *all, actor *one, tilt steering, int32_t axis, int32_t tile) {
    static const pm_dir directions[2][2] = {{PM_WEST, PM_EAST}, {PM_NORTH, PM_SOUTH}};
    const int32_t speed = one->speed[axis] = accelerated(one->speed[axis], steering.along[axis]);
    if (!advance(all, one, axis, tile)) return 0;
    one->speed[axis] = 0;
    return directions[axis][speed > 0];
}

SPECIALIZED void wander_all(const stage *all, script *scene, int32_t tile) {
    for (int32_t mob = 0; mob < all->count; mob++) {
        actor *one = &all->actors[mob];
        const tilt steering = tilt_of_heading(script_wander(scene, mob));
        const pm_dir across = walk(all, one, steering, X, tile);
        const pm_dir down = walk(all, one, steering, Y, tile);
        if (across) script_turn_back(scene, mob, across);
        if (down) script_turn_back(scene, mob, down);
        keep_listed(all, one, tile);
    }
}

SPECIALIZED void follow_all(const stage *all, const script *scene, int32_t tile) {
    for (actor *one = all->actors; one < all->actors + all->count; one++) {
        const tilt steering = tilt_of_way(script_follow(scene, pixel_of(one, X), pixel_of(one, Y)));
        walk(all, one, steering, X, tile);
        walk(all, one, steering, Y, tile);
        keep_listed(all, one, tile);
    }
}

SPECIALIZED bool bullet_hits(const void *state, rectangle shot, int32_t owner) {
    const stage *all = state;
    bounds box = bounds_of(shot);
    return leave_walls(all, &box, X, true, all->tile) ||
           count_others(all, &all->actors[owner], &box, 1, all->tile);
}

static void read_all(const stage *all, script *scene) {
    int64_t sum = 0;
    for (const actor *one = all->actors; one < all->actors + all->count; one++) {
        sum += pixel_of(one, X) + pixel_of(one, Y);
    }
    scene->score.coordinates += (double)sum;
}

SPECIALIZED void look_around(const stage *all, script *scene, int32_t tile) {
    for (int32_t query = 0; query < QUERIES_PER_TICK; query++) {
        const bounds box = query ? box_of(&all->actors[query]) : bounds_of(script_screen(scene));
        scene->score.found += (uint32_t)count_others(all, NULL, &box, all->count, tile);
    }
}

SPECIALIZED void play_tick(game *play, int32_t tile) {
    script *scene = play->scene;
    stage all = play->all; /* a copy, which no store to a mob can change */
    all.tile = tile;
    if (scene->kind == CONTEST_WANDER) {
        wander_all(&all, scene, tile);
    } else if (scene->kind == CONTEST_HORDE) {
        follow_all(&all, scene, tile);
    } else if (scene->kind == CONTEST_SHOTS) {
        bullets_fire(&play->shots, scene);
        bullets_fly(&play->shots, scene, bullet_hits, &all);
    } else if (scene->kind == CONTEST_HOOKED) {
        scene->score.bumps += bounce_all(&all, tile);
        look_around(&all, scene, tile);
    } else {
        bounce_all(&all, tile);
        if (scene->kind == CONTEST_WATCHED) read_all(&play->all, scene);
    }
}

static void tick(void *state) {
    game *play = state;
    const int32_t tile = play->all.tile;
    if (tile == 16) {
        play_tick(play, 16);
    } else if (tile == 24) {
        play_tick(play, 24);
    } else if (tile == 32) {
        play_tick(play, 32);
    } else if (tile == 48) {
        play_tick(play, 48);
    } else {
        play_tick(play, tile);
    }
}

static actor *add(stage *all, layout_mob mob) {
    actor *one = &all->actors[all->count++];
    *one = (actor){.at = {mob.x * SUBPIXELS, mob.y * SUBPIXELS},
                   .speed = {mob.vx, mob.vy},
                   .size = {mob.width, mob.height}};
    enlist(one, list_under(all, one, all->tile));
    return one;
}

static void *open_game(script *scene) {
    const layout *plan = scene->plan;
    game *play = zeroed(1, sizeof *play);
    play->scene = scene;
    play->all = (stage){.walls = plan->walls,
                        .side = plan->side,
                        .tile = plan->def.tile,
                        .largest = plan->def.box,
                        .blocking = contest_blocks(scene->kind),
                        .actors = zeroed((size_t)plan->def.mobs + 1, sizeof(actor)),
                        .lists = zeroed((size_t)plan->side * (size_t)plan->side, sizeof(actor *))};
    for (int32_t i = 0; i < plan->def.mobs; i++) {
        layout_mob mob = plan->mobs[i];
        if (!contest_bounces(scene->kind, i)) mob.vx = mob.vy = 0;
        add(&play->all, mob);
    }
    return play;
}

static void churn(void *state, int32_t x, int32_t y) {
    stage *all = &((game *)state)->all;
    unlist(add(all, (layout_mob){.x = x, .y = y, .width = SHOT_SIDE, .height = SHOT_SIDE}));
    all->count--;
}

static corner locate(const void *state, int32_t mob) {
    const actor *one = &((const game *)state)->all.actors[mob];
    return (corner){pixel_of(one, X), pixel_of(one, Y)};
}

static void close_game(void *state) {
    game *play = state;
    free(play->all.actors);
    free((void *)play->all.lists);
    free(play);
}

const engine hand_written_engine = {"hand-written", 0, open_game, tick, churn, locate, close_game};
