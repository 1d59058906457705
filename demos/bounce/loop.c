#include "loop.h"

#include "../../benchmarks/support/clocks.h"
#include "keys.h"

static const double tick_length = 1.0 / TICKS_PER_SECOND;
static const double longest_debt = 0.1; /* seconds; the rest of a stall is not made up */

/* Runs the ticks that are due, and moves `due` on to the time of the next. When ticks cost more
 * than they last, the world slows down and the window stays responsive. */
static bool catch_up(demo *app, double *due) {
    const double start = wall_seconds();
    *due = app->paused ? start + tick_length : SDL_max(*due, start - longest_debt);
    while (*due <= start && wall_seconds() - start < tick_length) {
        if (!demo_tick(app)) return false;
        *due += tick_length;
    }
    return true;
}

/* Nothing changes between ticks, and vsync does not hold back a hidden window or every driver. */
static void sleep_until(double time) {
    const double left = time - wall_seconds();
    if (left > 0) SDL_Delay((Uint32)SDL_ceil(left * 1e3));
}

bool loop_in_window(demo *app, screen *output, uint32_t frames) {
    meters_reset(&app->gauges);
    double due = wall_seconds();
    while (!app->quit && (frames == 0 || app->frames < frames)) {
        if (!keys_poll(app) || !catch_up(app, &due)) return false;
        if (!demo_count_frame(app) || !screen_draw(output, app)) return false;
        SDL_RenderPresent(output->renderer);
        sleep_until(due);
    }
    return true;
}

bool loop_headless(demo *app, uint32_t frames) {
    while (app->frames < frames) {
        if (!demo_tick(app) || !demo_count_frame(app)) return false;
    }
    meters_sum_up(&app->gauges, app->timer);
    return true;
}
