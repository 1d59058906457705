/* The parts of one step in the reference model. A step that fails leaves all as it was. */
#ifndef TESTS_REFERENCE_STEP_H
#define TESTS_REFERENCE_STEP_H

#include "reference_world.h"

enum { LONGEST_CHAIN = 64 }; /* `depth` counts the mobs that push or carry the one that steps */

typedef struct {
    triple at;
    ref_haul haul;
} ref_whereabouts;

/* All that steps change. */
typedef struct {
    ref_whereabouts *mobs;
    ref_feats feats;
} ref_memento;

/* One step of a mover takes each other mob at most a pixel, however many push or carry it. */
static inline void ref_begin_step(pm_world *world, pm_dir dir) {
    world->steps[ref_axis_of(dir)]++;
}

static inline void ref_mark_stepped(const pm_world *world, ref_mob *mob, pm_dir dir) {
    mob->haul.last_step[ref_axis_of(dir)] = world->steps[ref_axis_of(dir)];
}

static inline bool ref_has_stepped(const pm_world *world, const ref_mob *mob, pm_dir dir) {
    return mob->haul.last_step[ref_axis_of(dir)] == world->steps[ref_axis_of(dir)];
}

/* reference_riders.c */
ref_memento ref_remember(const pm_world *world);
/* Goes back to the copy unless told to keep what has happened since. Frees it, and gives `keep`. */
bool ref_keep_if(pm_world *world, bool keep, ref_memento *copy);
bool ref_rides(const pm_world *world, const ref_mob *rider, const ref_mob *platform);
bool ref_step_with_riders(pm_world *world, ref_mob *mob, pm_dir dir, int depth);

/* reference_step.c: a step that follows the ground, and pushes the groups given and the mob's own.
 */
bool ref_walk_step(pm_world *world, ref_mob *mob, pm_dir dir, uint32_t pushes, int depth);
bool ref_step(pm_world *world, ref_mob *mover, pm_dir dir); /* the same for the mover itself */

/* reference_bumps.c. The caller frees the items. */
bool ref_halts_inside(const pm_world *world, const ref_mob *mover, pm_dir dir);
ref_blockers ref_bumped_by(pm_world *world, const ref_mob *mover, pm_dir dir);
void ref_tell_bump(pm_world *world, const pm_bump_event *bump);

/* reference_nudge.c */
pm_dir ref_steered_along(const ref_mob *mob, int axis); /* 0 if it is not */
int32_t ref_sideways_reach(const ref_mob *mob, int axis);
triple ref_press_on(pm_world *world, const ref_mob *mob, triple move);
void ref_turn_at_start(pm_world *world, ref_mob *mob, triple pixels);
bool ref_nudged_step(pm_world *world, ref_mob *mob, pm_dir dir);

/* What came of walking a line, before any hook is told. */
typedef struct {
    triple taken; /* steps on each axis */
    pm_dir blocked;
    struct {
        pm_bump_event *items;
        size_t count;
    } bumps;
} ref_walk;

/* reference_walk.c. The caller frees the bumps' items. */
triple ref_whole_pixels(const ref_mob *mob, triple move);
ref_walk ref_walk_line(pm_world *world, ref_mob *mob, triple pixels, bool nudged);
ref_walk ref_walk_steered(pm_world *world, ref_mob *mob, triple pixels);
ref_walk ref_try_line(pm_world *world, ref_mob *mob, triple pixels, triple *end);

/* reference_nudge_limits.c */
typedef enum { NOT_NUDGED, NUDGED, NUDGED_OR_NOT } ref_nudging;
ref_nudging ref_nudging_of(pm_world *world, ref_mob *mob, triple pixels);

#endif
