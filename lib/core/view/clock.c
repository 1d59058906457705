/* The phase counts billionths of a tick, so a nanosecond adds exactly `rate` and nothing rounds. */
#include "../../../include/pixelmove/clock.h"

enum { USUAL_RATE = 60, BUDGETS_IN_SECOND = 60, CATCH_UPS_IN_SECOND = 4 };
enum { FRACTION_STEPS = 1 << 24 }; /* a float holds each exactly, so none rounds up to 1 */

static uint64_t clock_rate(const pm_clock *clock) {
    return clock->rate ? clock->rate : USUAL_RATE;
}

static uint64_t most_ticks_in_frame(const pm_clock *clock) {
    if (clock->max_ticks) return clock->max_ticks;
    return (clock_rate(clock) + CATCH_UPS_IN_SECOND - 1) / CATCH_UPS_IN_SECOND;
}

static uint64_t time_in_frame(const pm_clock *clock, uint64_t now) {
    const uint64_t start = clock->state.frame_start;
    return clock->state.running && now > start ? now - start : 0;
}

static uint64_t saturated_sum(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* Returns the whole ticks that the time completes. */
static uint64_t advance_phase(pm_clock *clock, uint64_t elapsed) {
    const uint64_t rate = clock_rate(clock), seconds = elapsed / PM_SECOND;
    const uint64_t phase = clock->state.phase + elapsed % PM_SECOND * rate;
    clock->state.phase = (uint32_t)(phase % PM_SECOND);
    if (seconds > UINT64_MAX / rate) return UINT64_MAX;
    return saturated_sum(seconds * rate, phase / PM_SECOND);
}

static void drop_due_ticks(pm_clock *clock) {
    clock->dropped = saturated_sum(clock->dropped, clock->state.due);
    clock->state.due = 0;
}

void pm_clock_start_frame(pm_clock *clock, uint64_t now) {
    if (!clock) return;
    drop_due_ticks(clock);
    const uint64_t owed = advance_phase(clock, time_in_frame(clock, now));
    const uint64_t most = most_ticks_in_frame(clock);
    clock->state.due = (uint32_t)(owed < most ? owed : most);
    clock->dropped = saturated_sum(clock->dropped, owed - clock->state.due);
    clock->state.taken = 0;
    clock->state.frame_start = now;
    clock->state.running = true;
}

bool pm_clock_take_tick(pm_clock *clock, uint64_t now) {
    if (!clock) return false;
    const uint64_t budget = clock->budget ? clock->budget : PM_SECOND / BUDGETS_IN_SECOND;
    if (clock->state.taken && time_in_frame(clock, now) >= budget) drop_due_ticks(clock);
    if (!clock->state.due) return false;
    clock->state.due--;
    clock->state.taken++;
    clock->ticks = saturated_sum(clock->ticks, 1);
    return true;
}

float pm_clock_fraction(const pm_clock *clock) {
    if (!clock) return 0;
    const uint64_t steps = (uint64_t)clock->state.phase * FRACTION_STEPS / PM_SECOND;
    return (float)steps / (float)FRACTION_STEPS;
}

uint64_t pm_clock_time_to_tick(const pm_clock *clock, uint64_t now) {
    if (!clock) return 0;
    const uint64_t rate = clock_rate(clock), passed = time_in_frame(clock, now);
    const uint64_t wait = (PM_SECOND - clock->state.phase + rate - 1) / rate;
    return wait > passed ? wait - passed : 0;
}

void pm_clock_pause(pm_clock *clock) {
    if (!clock) return;
    drop_due_ticks(clock);
    clock->state.running = false;
}
