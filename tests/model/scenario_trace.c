#include "scenario_trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_WORDS = 2, RECORDS_OF_CONTEXT = 12 };

/* A mob is its slot and which of that slot's mobs it is. A place is x y z level. */
#define ATOM "kind mob:2 type tile:3 turf [area]"
#define TOUCH "(" ATOM " visitor:2 alive type ticks)"
static const char *const legends[RECORD_KIND_COUNT] = {
    [RECORD_TICK] = "tick (status tick mobs)",
    [RECORD_MOB] = "mob (mob:2 alive place:4 size:3 vel:3 dense owner:2 facing state [carry:3])",
    [RECORD_FLAGS] = "flags (mob:2 ground left right top bottom)",
    [RECORD_FOUND] = "find_mobs (place:4 size:3 count mob:2...)",
    [RECORD_BLOCKED] = "blocked (mob:2 dir answer)",
    [RECORD_DEED] = "deed (deed mob:2 depth arguments...)",
    [RECORD_STATUS] = "status (status)",
    [RECORD_SPAWNED] = "spawned (mob:2)",
    [RECORD_MOVED] = "moved (status moved blocked)",
    [RECORD_BUMP] = "bump (self:2 " ATOM " dir at:4 vel:3)",
    [RECORD_STEPPED_ON] = "stepped_on " TOUCH,
    [RECORD_STEPPING_ON] = "stepping_on " TOUCH,
    [RECORD_STEPPED_OFF] = "stepped_off " TOUCH,
    [RECORD_ACTION] = "action (self:2)",
    [RECORD_MOVEMENT] = "movement (self:2)",
    [RECORD_ENTERED] = "entered " TOUCH,
    [RECORD_EXITED] = "exited " TOUCH,
    [RECORD_CROSSED] = "crossed " TOUCH,
    [RECORD_UNCROSSED] = "uncrossed " TOUCH,
    [RECORD_BUMPED] = "bumped (" ATOM " mover:2 type dir at:4 vel:3)",
    [RECORD_DESTROYED] = "destroyed (self:2 type place:4 size:3)",
    [RECORD_FEATURE_DEED] = "feature deed (deed mob:2 depth arguments...)",
    [RECORD_TRIAL] = "trial (status end:4 blocked count, then for each: " ATOM " dir at:4)",
};

void trace_begin(trace *log, record_kind kind) {
    log->open = log->count;
    APPEND(*log, (int32_t)kind);
    APPEND(*log, 0);
}

void trace_put(trace *log, int32_t value) {
    APPEND(*log, value);
    log->items[log->open + 1]++;
}

void trace_put_all(trace *log, const int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) trace_put(log, values[i]);
}

static size_t words_at(const trace *log, size_t at) {
    return at < log->count ? HEADER_WORDS + (size_t)log->items[at + 1] : 0;
}

static void print_record(const char *label, const trace *log, size_t at) {
    fprintf(stderr, "%9s %s", label, at < log->count ? legends[log->items[at]] : "the end");
    for (size_t i = HEADER_WORDS; i < words_at(log, at); i++) {
        fprintf(stderr, " %" PRId32, log->items[at + i]);
    }
    fputc('\n', stderr);
}

static bool same_record(const trace *a, const trace *b, size_t at) {
    const size_t words = words_at(a, at);
    return words && words == words_at(b, at) &&
           memcmp(&a->items[at], &b->items[at], words * sizeof *a->items) == 0;
}

bool trace_equal(const trace *expected, const trace *actual) {
    size_t at = 0;
    size_t records = 0;
    size_t ticks = 0;
    for (; same_record(expected, actual, at); at += words_at(expected, at)) {
        records++;
        ticks += expected->items[at] == RECORD_TICK;
    }
    if (at == expected->count && (at == actual->count || expected->cut_short)) return true;

    fprintf(stderr, "The traces differ at record %zu, after %zu ticks:\n", records, ticks);
    for (size_t before = 0; before < at; before += words_at(expected, before)) {
        if (records-- <= RECORDS_OF_CONTEXT) print_record("", expected, before);
    }
    print_record("expected:", expected, at);
    print_record("actual:", actual, at);
    return false;
}

uint64_t trace_hash(const trace *log, uint64_t hash) {
    for (size_t i = 0; i < log->count; i++) {
        hash = (hash ^ (uint32_t)log->items[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return hash;
}
