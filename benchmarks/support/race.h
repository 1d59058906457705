/* Timing engines against each other. They take turns, so that a busy spell falls on all alike. */
#ifndef SUPPORT_RACE_H
#define SUPPORT_RACE_H

#include "../../demos/timing/series.h"
#include "engine.h"

enum { RACE_WARM_UP_TICKS = 32 }; /* fewer where they would take over a second */

/* One engine playing one contest. */
typedef struct {
    const engine *mover;
    const layout *plan;
    contest kind;
    void *state;
    series nanoseconds; /* in each round: for a moving mob's tick, or in churn for a shot */
} racer;

const char *contest_name(contest kind);

/* Opens it, and ticks until the mobs have left the even spacing that they start with. */
racer racer_start(const engine *mover, const layout *plan, contest kind);

/* Processor seconds that the ticks took. */
double racer_tick(const racer *one, int32_t ticks);

/* In each round, each runs for a tick or for about `seconds`, whichever is longer. */
void race(racer *racers, size_t count, int32_t rounds, double seconds);

/* The median over the rounds of one's cost divided by the other's. */
double racer_cost_ratio(const racer *one, const racer *other);

/* Ends the program unless the mobs are still moving, and are out of the walls and, if they block,
 * of each other. Then closes it; its figures stay. */
void racer_finish(racer *one);

#endif
