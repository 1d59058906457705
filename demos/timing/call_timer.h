/* What each movement call costs.
 *
 * One call is shorter than reading a clock, so a batch is timed: one real call for each mob of a
 * sample world. Those mobs track contacts, and no other world is disturbed. */
#ifndef TIMING_CALL_TIMER_H
#define TIMING_CALL_TIMER_H

#include <pixelmove/pixelmove.h>

enum { CALL_BATCH = 500 }; /* mobs in the sample world */

typedef enum {
    CALL_SET_FLAGS,
    CALL_GRAVITY,
    CALL_ACTION,
    CALL_SET_STATE,
    CALL_PIXEL_MOVE,
    CALL_SET_POS,
    CALL_MOVEMENT,
    CALL_COUNT
} call_id;

typedef struct call_timer call_timer;

/* Microseconds per call: the median of the latest batches. */
typedef struct {
    double microseconds[CALL_COUNT];
} call_costs;

/* Null on failure, with the reason in `error`. */
call_timer *call_timer_create(uint32_t seed, bool collisions, pm_error *error);

/* Null is allowed. */
void call_timer_destroy(call_timer *timer);

/* Times `rounds` batches of each call. False if a call failed, with the reason in `error`. */
bool call_timer_run(call_timer *timer, uint32_t rounds, pm_error *error);

call_costs call_timer_costs(const call_timer *timer);

/* The name of the call's row in a table. */
const char *call_name(call_id call);

/* Does a switch remove the call from this build? */
bool call_is_removed(call_id call);

/* Prints a row for each call to the standard output. */
void call_costs_print(const call_costs *costs);

#endif
