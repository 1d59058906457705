/* Seeded scenarios. A seed chooses a kind of scene, builds a world and plays a script in it, hooks
 * included. Two runs that keep the same rules leave the same trace. */
#ifndef TESTS_SCENARIO_H
#define TESTS_SCENARIO_H

#include "reference.h"
#include "scenario_trace.h"

extern const engine library_engine;

/* What the scenarios are meant to bring about. Only the model tallies carrying and pushing. */
#define SCENARIO_EVENTS(EVENT)                                                                     \
    EVENT(BUMP_EDGE)                                                                               \
    EVENT(BUMP_TURF)                                                                               \
    EVENT(BUMP_MOB)                                                                                \
    EVENT(BUMP_BY_SLIDER)                                                                          \
    EVENT(BUMP_BY_BOUNCER)                                                                         \
    EVENT(BUMP_BY_HALTER)                                                                          \
    EVENT(BUMP_BY_KEEPER)                                                                          \
    EVENT(STEPPED_ON)                                                                              \
    EVENT(STEPPING_ON)                                                                             \
    EVENT(STEPPED_OFF)                                                                             \
    EVENT(OFF_BY_DESTROYED_VISITOR)                                                                \
    EVENT(ACTION)                                                                                  \
    EVENT(OWN_MOVEMENT)                                                                            \
    EVENT(LOOK_IN_HOOK)                                                                            \
    EVENT(SPAWN_IN_HOOK)                                                                           \
    EVENT(DESTROY_IN_HOOK)                                                                         \
    EVENT(MOVE_IN_HOOK)                                                                            \
    EVENT(TELEPORT_IN_HOOK)                                                                        \
    EVENT(TURF_CHANGE_IN_HOOK)                                                                     \
    EVENT(HOOK_IN_HOOK_IN_HOOK)                                                                    \
    EVENT(STALE_HANDLE)                                                                            \
    EVENT(OUT_OF_RANGE)                                                                            \
    EVENT(MOVE_OF_OVER_1000_PX)                                                                    \
    EVENT(OVER_128_SLOTS)                                                                          \
    EVENT(PUSHED)                                                                                  \
    EVENT(PUSHED_SEVERAL)                                                                          \
    EVENT(PILE_OF_30)                                                                              \
    WITH_HEIGHT(EVENT(BUMP_UP) EVENT(BUMP_DOWN) EVENT(STEPPED_ON_MOB) EVENT(JUMPING)               \
                    EVENT(IN_A_PIT) EVENT(CARRIED_SIDEWAYS) EVENT(CARRIED_UP) EVENT(CARRIED_DOWN)  \
                        EVENT(LIFT_BLOCKED_BY_RIDER))

#define SCENARIO_EVENT_ID(name) SEEN_##name,
typedef enum { SCENARIO_EVENTS(SCENARIO_EVENT_ID) SEEN_COUNT } scenario_event;

typedef struct {
    uint64_t seen[SEEN_COUNT];
    ref_feats feats;    /* only the model counts these */
    uint32_t cut_short; /* seeds in which the model came to a move that the rules leave open */
    uint64_t turns;     /* as pm_stats counts them, which the trace leaves out */
} scenario_tally;

typedef struct {
    const engine *engine;
    const char *scene; /* one of those for a feature; null: the seed picks a general one */
    bool flat;         /* use no height and record no flags, so that every build gives one trace */
    bool never_idle;   /* give each type a movement hook, which turns idle skipping off */
    bool hashes;       /* record pm_hash at each tick, which only the library can */
    bool reloads;      /* save and load before each tick */
    scenario_tally *tally; /* added to */
} scenario_options;

/* The caller frees the trace's items. */
trace scenario_play(uint32_t seed, scenario_options options);

/* Plays the seed both ways. If the traces differ, prints the seed and where. */
bool scenario_agree(uint32_t seed, scenario_options expected, scenario_options actual);

/* Does that for the seeds 1 to `usual_last`, or for those that PM_SEEDS gives as N or FIRST-LAST.
 * False also if PM_SEEDS makes no sense. */
bool scenario_agree_on_seeds(uint32_t usual_last, scenario_options expected,
                             scenario_options actual);

/* False if PM_SEEDS chooses the seeds, which may then be too few to bring everything about. */
bool scenario_seeds_are_usual(void);

/* Prints the feat if it took effect fewer times than that. */
bool scenario_saw(const scenario_tally *tally, ref_feat feat, uint64_t fewest);

/* Prints each event that never happened. */
bool scenario_saw_everything(const scenario_tally *tally);

#endif
