/* A fixed-step clock: it turns the time that the game reads into ticks. It is a plain value, and
 * all zero is a clock of 60 ticks a second. Times are nanoseconds from any start.
 *
 *     pm_clock_start_frame(&clock, now());
 *     while (pm_clock_take_tick(&clock, now())) pm_tick(world);
 *     draw(pm_clock_fraction(&clock));
 *
 * Every setting and every time is valid. Given a null clock, a call does nothing and returns 0. */
#ifndef PIXELMOVE_CLOCK_H
#define PIXELMOVE_CLOCK_H

#include "linkage.h"

PM_BEGIN_DECLS

#define PM_SECOND UINT64_C(1000000000)

typedef struct {
    /* Settings, which can change at any time. */
    uint32_t rate;      /* ticks a second; zero: 60 */
    uint32_t max_ticks; /* in one frame; zero: a quarter of a second's, rounded up */
    uint64_t budget;    /* this far into a frame, no further tick starts; zero: 1/60 s */

    /* Counts, for the game to read or reset. They stop at UINT64_MAX. */
    uint64_t ticks;   /* taken */
    uint64_t dropped; /* due, but never taken: the game ran slow by this much */

    /* The clock's own. */
    struct {
        uint64_t frame_start;
        uint32_t phase;      /* billionths of a tick */
        uint32_t due, taken; /* in this frame */
        bool running;
    } state;
} pm_clock;

/* Makes the ticks since the last frame due, up to `max_ticks`. It drops the rest, and any that the
 * last frame left. The first frame has none, nor has one whose time went backwards. */
void pm_clock_start_frame(pm_clock *clock, uint64_t now);

/* Should a tick run now? A frame's first always does, if due. Once the budget is spent the others
 * are dropped, so slow ticks slow the game down and never pile up. */
bool pm_clock_take_tick(pm_clock *clock, uint64_t now);

/* How far the frame is from the last tick to the next: from 0 to just under 1. */
float pm_clock_fraction(const pm_clock *clock);

/* The time from `now` until a new frame would have a tick: how long a server may sleep. */
uint64_t pm_clock_time_to_tick(const pm_clock *clock, uint64_t now);

/* The time until the next frame does not count, as while a level loads. The fraction is kept. */
void pm_clock_pause(pm_clock *clock);

PM_END_DECLS

#endif
