#include "meters.h"

#include "../timing/clocks.h"

static const double reading_interval = 0.5;

static double ratio(double amount, double per) {
    return per > 0 ? amount / per : 0;
}

void meters_reset(meters *gauges) {
    const totals start = {.wall = wall_seconds(), .cpu = cpu_seconds()};
    *gauges = (meters){.now = start, .at_start = start, .at_frame = start, .at_reading = start};
}

void meters_count_tick(meters *gauges, double seconds, uint32_t turns) {
    gauges->now.ticks++;
    gauges->now.turns += turns;
    gauges->now.ticking += seconds;
}

static void read_since(meters *gauges, totals then, const call_timer *timer) {
    totals *now = &gauges->now;
    readings *shown = &gauges->shown;
    now->wall = wall_seconds();
    now->cpu = cpu_seconds();
    const double elapsed = now->wall - then.wall;
    const double ticks = (double)(now->ticks - then.ticks);
    if (ticks > 0) { /* a pause keeps the last cost on show */
        shown->tick = (now->ticking - then.ticking) / ticks;
        shown->tick_per_mob = ratio(now->ticking - then.ticking, (double)(now->turns - then.turns));
        shown->tick_share = shown->tick * TICKS_PER_SECOND;
    }
    shown->calls = call_timer_costs(timer);
    shown->process_share = ratio(now->cpu - then.cpu, elapsed);
    shown->frame = ratio(elapsed, (double)(now->frames - then.frames));
    shown->ticks_per_second = ratio(ticks, elapsed);
    gauges->at_reading = *now;
}

void meters_count_frame(meters *gauges, const call_timer *timer) {
    totals *now = &gauges->now;
    now->frames++;
    now->wall = wall_seconds();
    series_add(&gauges->frame_times, now->wall - gauges->at_frame.wall);
    series_add(&gauges->tick_times, now->ticking - gauges->at_frame.ticking);
    gauges->at_frame = *now;
    if (now->frames == 1 || now->wall - gauges->at_reading.wall >= reading_interval) {
        read_since(gauges, gauges->at_reading, timer);
    }
}

void meters_sum_up(meters *gauges, const call_timer *timer) {
    read_since(gauges, gauges->at_start, timer);
}
