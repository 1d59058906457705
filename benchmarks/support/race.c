#include "race.h"

#include "../../demos/timing/clocks.h"
#include "give_up.h"

#include <math.h>

enum { LEAST_WARM_UP_TICKS = 8, WARM_UP_SECONDS = 1 };
enum { VOLLEYS = 15, SHOTS_PER_VOLLEY = 200 };
enum { WATCHED_TURNS = 2000 }; /* enough to tell a mean speed by */

const char *contest_name(contest kind) {
    static const char *const names[CONTEST_COUNT] = {"bounce", "crowd", "idle", "churn", "walkers"};
    return names[kind];
}

static int32_t moving_mobs(const racer *one) {
    const int32_t mobs = one->plan->def.mobs;
    if (one->kind == CONTEST_CHURN) return 0;
    return one->kind == CONTEST_IDLE ? (mobs + IDLE_STRIDE - 1) / IDLE_STRIDE : mobs;
}

double racer_tick(const racer *one, int32_t ticks) {
    const double start = cpu_seconds();
    for (int32_t tick = 0; tick < ticks; tick++) one->mover->tick(one->state);
    return cpu_seconds() - start;
}

racer racer_start(const engine *mover, const layout *plan, contest kind) {
    const racer one = {
        .mover = mover, .plan = plan, .kind = kind, .state = mover->open(plan, kind)};
    double spent = racer_tick(&one, LEAST_WARM_UP_TICKS);
    for (int32_t tick = LEAST_WARM_UP_TICKS; tick < RACE_WARM_UP_TICKS && spent < WARM_UP_SECONDS;
         tick++)
        spent += racer_tick(&one, 1);
    return one;
}

/* The batches grow, so that the clock is read only a few times. */
static double seconds_per_turn(const racer *one, double seconds) {
    double spent = 0;
    int32_t ticks = 0;
    do {
        const int32_t batch = 1 + ticks / 2;
        spent += racer_tick(one, batch);
        ticks += batch;
    } while (spent < seconds);
    return spent / ticks / moving_mobs(one);
}

/* A tick that is not timed follows each volley, since some engines tidy up only then. A volley is
 * too short for the processor clock. */
static double seconds_per_shot(const racer *one) {
    const layout *plan = one->plan;
    series volleys = {0};
    while (volleys.added < VOLLEYS) {
        const double start = wall_seconds();
        for (int32_t shot = 0, mob = 0; shot < SHOTS_PER_VOLLEY; shot++) {
            one->mover->shoot(one->state, plan->mobs[mob].x, plan->mobs[mob].y);
            if (++mob == plan->def.mobs) mob = 0;
        }
        series_add(&volleys, wall_seconds() - start);
        one->mover->tick(one->state);
    }
    return series_median(&volleys) / SHOTS_PER_VOLLEY;
}

void race(racer *racers, size_t count, int32_t rounds, double seconds) {
    for (int32_t round = 0; round < rounds; round++) {
        for (racer *one = racers; one < racers + count; one++) {
            const bool shots = one->kind == CONTEST_CHURN;
            series_add(&one->nanoseconds,
                       1e9 * (shots ? seconds_per_shot(one) : seconds_per_turn(one, seconds)));
        }
    }
}

double racer_cost_ratio(const racer *one, const racer *other) {
    series ratios = {0};
    for (size_t age = 0; age < one->nanoseconds.added; age++) {
        series_add(&ratios,
                   series_recent(&one->nanoseconds, age) / series_recent(&other->nanoseconds, age));
    }
    return series_median(&ratios);
}

static _Noreturn void disqualify(const racer *one, const char *fault) {
    char why[100];
    (void)snprintf(why, sizeof why, "in %s with %d mobs, %s", contest_name(one->kind),
                   (int)one->plan->def.mobs, fault);
    give_up(one->mover->name, why);
}

/* An engine whose mobs ran down, or stuck, would have had less to do than the others. */
static void check_speed(const racer *one, corner *places) {
    double covered = 0, expected = 0;
    for (int32_t turns = 0; turns < WATCHED_TURNS; turns += moving_mobs(one)) {
        one->mover->tick(one->state);
        for (int32_t i = 0; i < one->plan->def.mobs; i++) {
            if (!contest_moves(one->kind, i)) continue;
            const corner now = one->mover->locate(one->state, i);
            covered += fabs(now.x - places[i].x) + fabs(now.y - places[i].y);
            expected += (double)(abs(one->plan->mobs[i].vx) + abs(one->plan->mobs[i].vy));
            places[i] = now;
        }
    }
    if (covered * SUBPIXELS < expected / 2) disqualify(one, "the mobs have lost half their speed");
}

static void check_walls(const racer *one, const corner *places) {
    const layout *plan = one->plan;
    const int32_t slack = one->mover->slack, tile = plan->def.tile;
    for (int32_t i = 0; i < plan->def.mobs; i++) {
        const int32_t x = (int32_t)places[i].x, right = x + plan->mobs[i].width - 1 - slack;
        const int32_t y = (int32_t)places[i].y, bottom = y + plan->mobs[i].height - 1 - slack;
        for (int32_t row = (y + slack) / tile; row <= bottom / tile; row++) {
            for (int32_t column = (x + slack) / tile; column <= right / tile; column++) {
                if (layout_is_wall(plan, column, row)) disqualify(one, "a mob is in a wall");
            }
        }
    }
}

/* Two corners in one cell that is smaller than any box mean an overlap. This misses some, but not a
 * crowd that walks through itself. */
static void check_apart(const racer *one, const corner *places) {
    const layout_def *def = &one->plan->def;
    const size_t cell =
        (size_t)((def->types > 1 ? def->box / 2 : def->box) - 2 * one->mover->slack);
    const size_t across = (size_t)one->plan->side * (size_t)def->tile / cell + 1;
    bool *taken = zeroed(across * across, sizeof *taken);
    for (int32_t i = 0; i < def->mobs; i++) {
        bool *here = &taken[(size_t)places[i].y / cell * across + (size_t)places[i].x / cell];
        if (*here) disqualify(one, "two mobs overlap");
        *here = true;
    }
    free(taken);
}

void racer_finish(racer *one) {
    corner *places = zeroed((size_t)one->plan->def.mobs, sizeof *places);
    for (int32_t i = 0; i < one->plan->def.mobs; i++) places[i] = one->mover->locate(one->state, i);
    if (moving_mobs(one) > 0) check_speed(one, places);
    check_walls(one, places);
    if (one->kind != CONTEST_BOUNCE) check_apart(one, places);
    free(places);
    one->mover->close(one->state);
    one->state = NULL;
}
