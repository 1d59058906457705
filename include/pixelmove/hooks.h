/* The game's functions that the library calls. Each gets one event, so that events can grow, and
 * `self` always owns the hook. An event is valid only during the call.
 *
 * A hook runs once the change that raised it is complete. It may spawn, destroy, move or place any
 * mob, change turfs and add types; it may not tick or destroy the world. A hook that takes a const
 * world is a question: it may be asked any number of times, and may change nothing. */
#ifndef PIXELMOVE_HOOKS_H
#define PIXELMOVE_HOOKS_H

#include "values.h"

PM_BEGIN_DECLS

typedef struct {
    pm_mob self;
} pm_mob_event;

typedef struct {
    pm_mob self;   /* the mover */
    pm_atom other; /* what it ran into */
    pm_dir dir;    /* the blocked step: one bit */
    pm_pos at;     /* where the mover was before that step */
    pm_vec vel;    /* its velocity before its response */
} pm_bump_event;

typedef struct {
    pm_atom self;   /* what is stepped on, crossed or entered */
    pm_mob visitor; /* stale if the visitor's destruction ended the contact */
    pm_mob_type visitor_type;
    uint32_t ticks; /* stepped_on: 1; stepping_on: 2, 3, ...; stepped_off: the last of those */
} pm_touch_event;

typedef struct {
    pm_atom self; /* what was run into */
    pm_mob mover; /* stale if its own `bump` destroyed it */
    pm_mob_type mover_type;
    pm_dir dir; /* these three are as in the mover's pm_bump_event */
    pm_pos at;
    pm_vec vel;
} pm_bumped_event;

typedef struct {
    pm_mob self; /* stale already */
    pm_mob_type type;
    pm_box box;
    void *data; /* what pm_data gave; freed when the hook returns */
} pm_destroyed_event;

typedef struct {
    pm_mob self;
    uint32_t tag;
} pm_alarm_event;

typedef void pm_mob_hook(pm_world *world, const pm_mob_event *event);
typedef void pm_bump_hook(pm_world *world, const pm_bump_event *event);
typedef void pm_touch_hook(pm_world *world, const pm_touch_event *event);
typedef void pm_alarm_hook(pm_world *world, const pm_alarm_event *event);
typedef void pm_bumped_hook(pm_world *world, const pm_bumped_event *event);
typedef void pm_destroyed_hook(pm_world *world, const pm_destroyed_event *event);
typedef bool pm_can_bump_hook(const pm_world *world, const pm_bump_event *event); /* true: blocks */
typedef bool pm_mob_question(const pm_world *world, const pm_mob_event *event);

PM_END_DECLS

#endif
