/* Asking why a move stops: beforehand with a trial move, or as it happens with a trace. */
#ifndef PIXELMOVE_TRACE_H
#define PIXELMOVE_TRACE_H

#include "values.h"

PM_BEGIN_DECLS

/* The rule by which something blocks a step. */
typedef enum {
    PM_RULE_NONE = 0,
    PM_RULE_EDGE,
    PM_RULE_WALL,    /* a dense turf with no top */
    PM_RULE_ONE_WAY, /* a turf's no_entry or no_exit side */
    PM_RULE_DENSE_MOB,
    PM_RULE_STUCK_LOAD, /* a mob that it pushes, which could not move */
    PM_RULE_OVERLAP,    /* a PM_HALT mob was already inside it */
#ifndef TWO_DIMENSIONAL
    PM_RULE_GROUND,   /* it is under the mob */
    PM_RULE_TOO_HIGH, /* a turf whose top the mob could not step onto */
    PM_RULE_RAMP,     /* a ramp's side or high end, or a climb under a ceiling */
    PM_RULE_RIDER     /* a rider that would be pressed into something */
#endif
} pm_rule;

/* The rule in a few words, such as "a dense turf". Never null. */
const char *pm_rule_text(pm_rule rule);

/* One blocker of one step. */
typedef struct {
    pm_atom other;
    pm_dir dir; /* the step, and so the mover's side that met it */
    pm_pos at;  /* where the mover was before the step */
    pm_rule rule;
} pm_block;

typedef struct {
    pm_status status;
    pm_pos end;     /* where the mob would be */
    pm_dir blocked; /* the directions of the blocked steps */
    size_t count;   /* of blockers, however many were written */
} pm_trial;

/* What pm_pixel_move would do, pushing and climbing included. It changes nothing, and calls no hook
 * but can_bump. Writes the first `capacity` blockers, in the order of their bumps. It works in the
 * scratch memory of real moves, so a question hook may not call it. */
pm_trial pm_try_move(pm_world *world, pm_mob mob, pm_vec move, pm_block *blocks, size_t capacity);

typedef struct {
    pm_mob self;
    pm_block block;
} pm_trace_event;

/* It may read the world, but not change it. */
typedef void pm_trace_hook(const pm_world *world, const pm_trace_event *event);

/* Calls the hook for each blocker of each of the mob's moves, before the move's other hooks. Null
 * turns it off; an untraced mob pays nothing. */
pm_status pm_set_trace(pm_world *world, pm_mob mob, pm_trace_hook *hook);

PM_END_DECLS

#endif
