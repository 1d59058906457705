/* What a benchmark needs of anything that moves boxes, so that it can treat them all alike. */
#ifndef SUPPORT_ENGINE_H
#define SUPPORT_ENGINE_H

#include "contest.h"
#include "layout.h"

typedef struct script script; /* see script.h */

/* The least corner of a box, in pixels. */
typedef struct {
    double x, y;
} corner;

typedef struct {
    const char *name;
    int32_t slack;                /* pixels by which a box may sink into a wall or another */
    void *(*open)(script *scene); /* the script outlives what this returns */
    void (*tick)(void *state);    /* with all that the contest does in one */
    void (*churn)(void *state, int32_t x, int32_t y); /* spawns a shot there, and destroys it */
    corner (*locate)(const void *state, int32_t mob);
    void (*close)(void *state);
} engine;

extern const engine pixelmove_engine, hand_written_engine;

#endif
