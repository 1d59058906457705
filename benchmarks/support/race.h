/* Timing engines against each other. They take turns, so that a busy spell falls on all alike. */
#ifndef SUPPORT_RACE_H
#define SUPPORT_RACE_H

#include "racer.h"

/* By then the mobs have left the even spacing that they start with, and the first shots are gone.
 */
enum { RACE_WARM_UP_TICKS = 64 };

/* The layout, with the mobs where the contest starts: a horde has gathered already. */
layout race_layout(layout_def def, contest kind);

/* Opens it and warms it up, for fewer ticks where those would take over a second. */
racer race_enter(const engine *mover, const layout *plan, contest kind);

/* In each round, each runs for a tick or for about `seconds`, whichever is longer. Then the referee
 * checks each, and it is closed. */
void race(racer *racers, size_t count, int32_t rounds, double seconds);

/* How many times as fast one was as the other: the median over the rounds. */
double race_speed_over(const racer *one, const racer *other);

#endif
