/* A trace: all that a script saw of a world, in order, as plain integers. */
#ifndef TESTS_SCENARIO_TRACE_H
#define TESTS_SCENARIO_TRACE_H

#include "../support/arithmetic.h"

typedef enum {
    RECORD_TICK,
    RECORD_MOB,
    RECORD_FLAGS,
    RECORD_FOUND,
    RECORD_BLOCKED,
    RECORD_DEED,
    RECORD_STATUS,
    RECORD_SPAWNED,
    RECORD_MOVED,
    RECORD_BUMP,
    RECORD_STEPPED_ON,
    RECORD_STEPPING_ON,
    RECORD_STEPPED_OFF,
    RECORD_ACTION,
    RECORD_MOVEMENT,
    RECORD_ENTERED,
    RECORD_EXITED,
    RECORD_CROSSED,
    RECORD_UNCROSSED,
    RECORD_BUMPED,
    RECORD_DESTROYED,
    RECORD_FEATURE_DEED,
    RECORD_TRIAL,
    RECORD_KIND_COUNT
} record_kind;

/* Each record is its kind, the number of its values, and those values. */
typedef struct {
    int32_t *items;
    size_t count;
    size_t open;    /* where the latest record starts */
    bool cut_short; /* any trace that begins with this one equals it */
} trace;

void trace_begin(trace *log, record_kind kind);
void trace_put(trace *log, int32_t value);
void trace_put_all(trace *log, const int32_t *values, size_t count);

/* Prints the first record that differs, after a few that led to it. */
bool trace_equal(const trace *expected, const trace *actual);

/* Folds the trace into a running hash, the same on every platform. */
uint64_t trace_hash(const trace *log, uint64_t hash);

#endif
