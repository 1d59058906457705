/* What a benchmark needs of anything that moves boxes, so that it can treat them all alike. */
#ifndef SUPPORT_ENGINE_H
#define SUPPORT_ENGINE_H

#include "layout.h"

typedef enum {
    CONTEST_BOUNCE,  /* every mob bounces off the walls, and passes through the others */
    CONTEST_CROWD,   /* they bounce off each other too */
    CONTEST_IDLE,    /* a crowd in which one mob of IDLE_STRIDE moves */
    CONTEST_CHURN,   /* a crowd that stands still, while shots come and go */
    CONTEST_WALKERS, /* a crowd of wanderers, for pixelmove alone: see wanderer.h */
    CONTEST_COUNT
} contest;

enum { IDLE_STRIDE = 100, SHOT_SIDE = 4 };

static inline bool contest_moves(contest kind, int32_t mob) {
    return kind == CONTEST_IDLE ? mob % IDLE_STRIDE == 0 : kind != CONTEST_CHURN;
}

/* The least corner of a box, in pixels. */
typedef struct {
    double x, y;
} corner;

typedef struct {
    const char *name;
    int32_t slack; /* pixels by which a box may sink into a wall or another */
    void *(*open)(const layout *plan, contest kind); /* the layout outlives what this returns */
    void (*tick)(void *state);
    void (*shoot)(void *state, int32_t x, int32_t y); /* spawns a shot there, and destroys it */
    corner (*locate)(const void *state, int32_t mob);
    void (*close)(void *state);
} engine;

extern const engine pixelmove_engine, hand_written_engine;

#endif
