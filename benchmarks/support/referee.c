#include "referee.h"

#include "give_up.h"

#include <math.h>

enum { WATCHED_TURNS = 2000 }; /* enough to tell a mean speed by */

static void insist(const racer *one, bool holds, const char *fault) {
    if (holds) return;
    const layout_def *def = &one->scene->plan->def;
    char why[120];
    (void)snprintf(why, sizeof why, "in %s with %d mobs on %d px tiles, %s",
                   contest_name(one->scene->kind), (int)def->mobs, (int)def->tile, fault);
    give_up(one->mover->name, why);
}

static void check_score(const racer *one) {
    const script *scene = one->scene;
    const contest kind = scene->kind;
    const uint64_t ticks = scene->tick;
    if (kind == CONTEST_WANDER || kind == CONTEST_HOOKED) {
        insist(one, scene->score.bumps > 0, "no bump was noticed");
    }
    if (kind == CONTEST_HOOKED) {
        insist(one, scene->score.found >= ticks * (QUERIES_PER_TICK - 1), "queries missed mobs");
    }
    if (kind == CONTEST_SHOTS) {
        insist(one, scene->score.hits > ticks * SHOTS_PER_TICK / 10, "hardly a shot hit");
    }
    if (kind == CONTEST_WATCHED) insist(one, scene->score.coordinates > 0, "no position was read");
}

/* Pixels a tick, on both axes together, that the mob covers if nothing is in its way. */
static double free_speed(const script *scene, int32_t mob) {
    const layout_mob *start = &scene->plan->mobs[mob];
    if (contest_steers(scene->kind)) return WALK_SPEED;
    return (double)(abs(start->vx) + abs(start->vy)) / SUBPIXELS;
}

static void check_speed(const racer *one, corner *places) {
    const script *scene = one->scene;
    double covered = 0, expected = 0;
    for (int32_t turns = 0; turns < WATCHED_TURNS; turns += racer_moving_mobs(one)) {
        racer_tick(one, 1);
        for (int32_t i = 0; i < scene->plan->def.mobs; i++) {
            if (!contest_moves(scene->kind, i)) continue;
            const corner now = one->mover->locate(one->state, i);
            covered += fabs(now.x - places[i].x) + fabs(now.y - places[i].y);
            expected += free_speed(scene, i);
            places[i] = now;
        }
    }
    insist(one, covered > expected / 2, "the mobs have lost half their speed");
}

/* A box must keep a core that is out of everything, however much slack its engine is given. */
static int32_t slack_of(const racer *one) {
    const int32_t most = one->scene->plan->def.box / 3;
    return one->mover->slack < most ? one->mover->slack : most;
}

static bool is_in_wall(const layout *plan, int32_t mob, corner place, int32_t slack) {
    const int32_t x = (int32_t)place.x, right = x + plan->mobs[mob].width - 1 - slack;
    const int32_t y = (int32_t)place.y, bottom = y + plan->mobs[mob].height - 1 - slack;
    const int32_t tile = plan->def.tile;
    if (x < 0 || y < 0) return true;
    for (int32_t row = (y + slack) / tile; row <= bottom / tile; row++) {
        for (int32_t column = (x + slack) / tile; column <= right / tile; column++) {
            if (layout_is_wall(plan, column, row)) return true;
        }
    }
    return false;
}

/* Two corners in one cell that is smaller than any box mean an overlap. This misses some, but not a
 * crowd that walks through itself. */
static void check_places(const racer *one, const corner *places) {
    const layout *plan = one->scene->plan;
    const layout_def *def = &plan->def;
    const int32_t slack = slack_of(one);
    const size_t cell = (size_t)((def->types > 1 ? def->box / 2 : def->box) - 2 * slack);
    const size_t across = (size_t)plan->side * (size_t)def->tile / cell + 1;
    bool *taken = zeroed(across * across, sizeof *taken);
    int32_t in_walls = 0, overlapping = 0;
    for (int32_t i = 0; i < def->mobs; i++) {
        if (is_in_wall(plan, i, places[i], slack)) {
            in_walls++;
        } else if (contest_blocks(one->scene->kind)) {
            bool *here = &taken[(size_t)places[i].y / cell * across + (size_t)places[i].x / cell];
            overlapping += *here;
            *here = true;
        }
    }
    free(taken);
    /* An engine with slack drives the odd small box deep into a wall. */
    insist(one, in_walls <= (slack ? 1 + def->mobs / 500 : 0), "mobs are in the walls");
    insist(one, overlapping == 0, "mobs overlap");
}

void referee_check(const racer *one) {
    const int32_t mobs = one->scene->plan->def.mobs;
    corner *places = zeroed((size_t)mobs, sizeof *places);
    for (int32_t i = 0; i < mobs; i++) places[i] = one->mover->locate(one->state, i);
    check_score(one);
    /* A horde is meant to be blocked, and an engine with slack lets it be squashed. */
    const bool pressed = one->scene->kind == CONTEST_HORDE;
    if (racer_moving_mobs(one) > 0 && !pressed) check_speed(one, places);
    if (!pressed || !one->mover->slack) check_places(one, places);
    free(places);
}
