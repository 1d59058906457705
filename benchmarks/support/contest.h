/* The scenes in which movers are raced. script.h has what their mobs decide. */
#ifndef SUPPORT_CONTEST_H
#define SUPPORT_CONTEST_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CONTEST_WANDER,  /* walkers with a mind, which turn back from what they bump */
    CONTEST_HORDE,   /* walkers pressed round one goal */
    CONTEST_SHOTS,   /* mobs stand still, and their shots fly until they hit or expire */
    CONTEST_WATCHED, /* a crowd, and every position is read in every tick */
    CONTEST_BOUNCE,  /* every mob bounces off the walls, and passes through the others */
    CONTEST_CROWD,   /* they bounce off each other too */
    CONTEST_HOOKED,  /* a crowd with a bump hook, and some queries in every tick */
    CONTEST_CALLS,   /* as bounce, but the game moves each mob by a call of its own */
    CONTEST_IDLE,    /* a crowd in which one mob of IDLE_STRIDE moves */
    CONTEST_CHURN,   /* a crowd that stands still, while shots are spawned and destroyed */
    CONTEST_COUNT
} contest;

enum { GAME_CONTESTS = CONTEST_IDLE }; /* the first so many are the game scenes */
enum { IDLE_STRIDE = 100, SHOT_SIDE = 4 };

static inline const char *contest_name(contest kind) {
    static const char *const names[CONTEST_COUNT] = {"wander", "horde", "shots",  "watched",
                                                     "bounce", "crowd", "hooked", "calls",
                                                     "idle",   "churn"};
    return names[kind];
}

/* Do the mobs block each other? */
static inline bool contest_blocks(contest kind) {
    return kind != CONTEST_BOUNCE && kind != CONTEST_CALLS;
}

/* Are the mobs walkers, which a mind steers in every tick? */
static inline bool contest_steers(contest kind) {
    return kind == CONTEST_WANDER || kind == CONTEST_HORDE;
}

static inline bool contest_moves(contest kind, int32_t mob) {
    if (kind == CONTEST_IDLE) return mob % IDLE_STRIDE == 0;
    return kind != CONTEST_SHOTS && kind != CONTEST_CHURN;
}

/* Does the mob start with the velocity that the layout gives it, rather than none? */
static inline bool contest_bounces(contest kind, int32_t mob) {
    return contest_moves(kind, mob) && !contest_steers(kind);
}

#endif
