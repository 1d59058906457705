/* One engine playing one contest. */
#ifndef SUPPORT_RACER_H
#define SUPPORT_RACER_H

#include "../../demos/timing/series.h"
#include "script.h"

typedef struct {
    const engine *mover;
    script *scene;
    void *state;
    series nanoseconds; /* in each round: for a moving mob's tick, or for a shot */
} racer;

/* The layout outlives the racer. */
racer racer_open(const engine *mover, const layout *plan, contest kind);

/* Its figures stay. */
void racer_close(racer *one);

/* Returns the processor seconds that the ticks took. */
double racer_tick(const racer *one, int32_t ticks);

int32_t racer_moving_mobs(const racer *one);

#endif
