/* Prints this build's microseconds per call. run.sh sets the four builds side by side. */
#include "support/call_timer.h"
#include "support/series.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    pm_error error = {0};
    call_timer *timer = call_timer_create(1, true, &error);
    const bool ok = timer && call_timer_run(timer, SERIES_LENGTH, &error);
    if (ok) {
        const call_costs costs = call_timer_costs(timer);
        printf("switches: %s\n", PM_SWITCHES);
        call_costs_print(&costs);
    } else {
        (void)fprintf(stderr, "calls: %s\n", error.message);
    }
    call_timer_destroy(timer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
