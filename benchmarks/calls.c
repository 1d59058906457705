/* Prints this build's microseconds per call. run.sh sets the four builds side by side. */
#include "../demos/timing/call_timer.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 41 }; /* few, so that a whole run can fall in a quiet spell */

int main(void) {
    pm_error error = {0};
    call_timer *timer = call_timer_create(1, true, &error);
    const bool ok = timer && call_timer_run(timer, ROUNDS, &error);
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
