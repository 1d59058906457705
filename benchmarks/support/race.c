#include "race.h"

#include "../../demos/timing/clocks.h"
#include "referee.h"

enum { GATHERING_TICKS = 1000, LEAST_WARM_UP_TICKS = 8, WARM_UP_SECONDS = 1 };
enum { VOLLEYS = 15 };

/* One mover gathers the horde for all, so that all start from the same press. */
layout race_layout(layout_def def, contest kind) {
    const layout plan = layout_create(def);
    if (kind != CONTEST_HORDE) return plan;
    racer one = racer_open(&hand_written_engine, &plan, kind);
    racer_tick(&one, GATHERING_TICKS);
    for (int32_t i = 0; i < def.mobs; i++) {
        const corner place = one.mover->locate(one.state, i);
        plan.mobs[i].x = (int32_t)place.x;
        plan.mobs[i].y = (int32_t)place.y;
    }
    racer_close(&one);
    return plan;
}

racer race_enter(const engine *mover, const layout *plan, contest kind) {
    const racer one = racer_open(mover, plan, kind);
    double spent = racer_tick(&one, LEAST_WARM_UP_TICKS);
    while (one.scene->tick < RACE_WARM_UP_TICKS && spent < WARM_UP_SECONDS) {
        spent += racer_tick(&one, 1);
    }
    return one;
}

/* The batches grow, so that the clock is read only a few times. */
static double seconds_per_tick(const racer *one, double seconds) {
    double spent = 0;
    int32_t ticks = 0;
    do {
        const int32_t batch = 1 + ticks / 2;
        spent += racer_tick(one, batch);
        ticks += batch;
    } while (spent < seconds);
    return spent / ticks;
}

/* A tick that is not timed follows each volley, since some engines tidy up only then. A volley is
 * too short for the processor clock. */
static double seconds_per_volley(const racer *one) {
    const layout *plan = one->scene->plan;
    series volleys = {0};
    while (volleys.added < VOLLEYS) {
        const double start = wall_seconds();
        for (int32_t shot = 0, mob = 0; shot < SHOTS_PER_TICK; shot++) {
            one->mover->churn(one->state, plan->mobs[mob].x, plan->mobs[mob].y);
            if (++mob == plan->def.mobs) mob = 0;
        }
        series_add(&volleys, wall_seconds() - start);
        racer_tick(one, 1);
    }
    return series_median(&volleys);
}

static double seconds_per_mob_or_shot(const racer *one, double seconds) {
    const contest kind = one->scene->kind;
    if (kind == CONTEST_CHURN) return seconds_per_volley(one) / SHOTS_PER_TICK;
    return seconds_per_tick(one, seconds) /
           (kind == CONTEST_SHOTS ? SHOTS_PER_TICK : racer_moving_mobs(one));
}

void race(racer *racers, size_t count, int32_t rounds, double seconds) {
    for (int32_t round = 0; round < rounds; round++) {
        for (racer *one = racers; one < racers + count; one++) {
            series_add(&one->nanoseconds, 1e9 * seconds_per_mob_or_shot(one, seconds));
        }
    }
    for (racer *one = racers; one < racers + count; one++) {
        referee_check(one);
        racer_close(one);
    }
}

double race_speed_over(const racer *one, const racer *other) {
    series ratios = {0};
    for (size_t age = 0; age < one->nanoseconds.added; age++) {
        series_add(&ratios,
                   series_recent(&other->nanoseconds, age) / series_recent(&one->nanoseconds, age));
    }
    return series_median(&ratios);
}
