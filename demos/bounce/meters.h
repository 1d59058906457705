/* Where the demo's time goes. Times are in seconds. */
#ifndef BOUNCE_METERS_H
#define BOUNCE_METERS_H

#include "../timing/call_timer.h"
#include "../timing/series.h"

enum { TICKS_PER_SECOND = 60 };

/* The figures on show. They change twice a second, slowly enough to read. */
typedef struct {
    call_costs calls;
    double tick, tick_per_mob; /* means; the second is per mob that took a turn */
    double tick_share;         /* of one core, that TICKS_PER_SECOND such ticks need */
    double process_share;      /* of one core, used with drawing and timing too */
    double frame, ticks_per_second;
} readings;

typedef struct {
    uint64_t frames, ticks, turns;
    double wall, cpu, ticking;
} totals;

typedef struct {
    readings shown;
    series frame_times, tick_times; /* a value for each frame */
    totals now, at_start, at_frame, at_reading;
} meters;

/* Forgets all that was measured. */
void meters_reset(meters *gauges);

void meters_count_tick(meters *gauges, double seconds, uint32_t turns);

/* Ends a frame, and renews `shown` if that is due. */
void meters_count_frame(meters *gauges, const call_timer *timer);

/* Makes `shown` cover all the time since the reset. */
void meters_sum_up(meters *gauges, const call_timer *timer);

#endif
