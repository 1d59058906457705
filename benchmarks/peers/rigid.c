#include "rigid.h"

#include "../support/game_code.h"
#include "../support/give_up.h"

/* They find a contact after the move: up to a tick's travel deep, more for a mob that was hit. */
enum { RIGID_SLACK = 2 * TOP_SPEED };

typedef struct {
    const physics *peer;
    void *world;
    script *scene;
    bullets shots;
} game;

/* Neither can move one body by a call. */
bool rigid_plays(contest kind) {
    return kind != CONTEST_CALLS;
}

bool rigid_wants_contacts(contest kind) {
    return kind == CONTEST_WANDER || kind == CONTEST_HOOKED;
}

static void bump(script *scene, int32_t mob, double x, double y) {
    if (mob == NO_MOB) return;
    if (scene->kind == CONTEST_WANDER) {
        const pm_dir across = x > 0 ? PM_EAST : PM_WEST, down = y > 0 ? PM_SOUTH : PM_NORTH;
        script_turn_back(scene, mob, fabs(x) > fabs(y) ? across : down);
    } else {
        scene->score.bumps++;
    }
}

void rigid_report_contact(script *scene, int32_t first, int32_t second, double x, double y) {
    bump(scene, first, x, y);
    bump(scene, second, -x, -y);
}

static rectangle box_of(const game *play, int32_t mob) {
    const corner place = play->peer->locate(play->world, mob);
    const layout_mob *start = &play->scene->plan->mobs[mob];
    return (rectangle){(int32_t)place.x, (int32_t)place.y, start->width, start->height};
}

static tilt steering_of(const game *play, int32_t mob) {
    script *scene = play->scene;
    if (scene->kind == CONTEST_WANDER) return tilt_of_heading(script_wander(scene, mob));
    const rectangle box = box_of(play, mob);
    return tilt_of_way(script_follow(scene, box.x, box.y));
}

static void steer_all(const game *play) {
    for (int32_t mob = 0; mob < play->scene->plan->def.mobs; mob++) {
        const tilt steering = steering_of(play, mob);
        const velocity was = play->peer->get_velocity(play->world, mob);
        const velocity now = {accelerated(was.x, steering.along[X]),
                              accelerated(was.y, steering.along[Y])};
        if (now.x != was.x || now.y != was.y) play->peer->set_velocity(play->world, mob, now);
    }
}

/* A query for each bullet spares the engine a body for it. */
static bool bullet_hits(const void *state, rectangle box, int32_t owner) {
    const game *play = state;
    return play->peer->count_in(play->world, box, owner, true) > 0;
}

static void read_all(const game *play) {
    for (int32_t mob = 0; mob < play->scene->plan->def.mobs; mob++) {
        const corner place = play->peer->locate(play->world, mob);
        play->scene->score.coordinates += place.x + place.y;
    }
}

static void look_around(const game *play) {
    for (int32_t query = 0; query < QUERIES_PER_TICK; query++) {
        const rectangle box = query ? box_of(play, query) : script_screen(play->scene);
        play->scene->score.found += play->peer->count_in(play->world, box, NO_MOB, false);
    }
}

static void tick(void *state) {
    game *play = state;
    const contest kind = play->scene->kind;
    if (contest_steers(kind)) steer_all(play);
    play->peer->step(play->world);
    if (kind == CONTEST_SHOTS) {
        bullets_fire(&play->shots, play->scene);
        bullets_fly(&play->shots, play->scene, bullet_hits, play);
    }
    if (kind == CONTEST_WATCHED) read_all(play);
    if (kind == CONTEST_HOOKED) look_around(play);
}

static void *open_game(const physics *peer, script *scene) {
    game *play = zeroed(1, sizeof *play);
    play->peer = peer;
    play->scene = scene;
    play->world = peer->open(scene->plan, scene->kind, scene);
    return play;
}

static void *open_chipmunk_tree(script *scene) {
    return open_game(&chipmunk_tree_physics, scene);
}

static void *open_chipmunk_hash(script *scene) {
    return open_game(&chipmunk_hash_physics, scene);
}

static void *open_box2d(script *scene) {
    return open_game(&box2d_physics, scene);
}

static void churn(void *state, int32_t x, int32_t y) {
    const game *play = state;
    play->peer->churn(play->world, x, y);
}

static corner locate(const void *state, int32_t mob) {
    const game *play = state;
    return play->peer->locate(play->world, mob);
}

static void close_game(void *state) {
    game *play = state;
    play->peer->close(play->world);
    free(play);
}

#define RIGID_ENGINE(name, open)                                                                   \
    { name, RIGID_SLACK, open, tick, churn, locate, close_game }
const engine chipmunk_tree_engine = RIGID_ENGINE("Chipmunk2D", open_chipmunk_tree);
const engine chipmunk_hash_engine = RIGID_ENGINE("Chipmunk2D", open_chipmunk_hash);
const engine box2d_engine = RIGID_ENGINE("Box2D", open_box2d);
