/* The inside of the reference model.
 *
 * Under TWO_DIMENSIONAL it is the same model with all floors and mobs at height 0 and walls with no
 * top. What blocks a step down is then just the turfs that a mob overlaps. */
#ifndef TESTS_REFERENCE_WORLD_H
#define TESTS_REFERENCE_WORLD_H

#include "reference.h"

#define REF_DECLARE(result, name, ...) result ref_##name(__VA_ARGS__);
ENGINE_CALLS(REF_DECLARE)

typedef struct {
    triple at, size;
    int32_t level;
} ref_box;

typedef struct {
    pm_atom *items;
    size_t count;
} ref_atoms;

typedef struct {
    pm_atom thing;
    uint64_t id; /* tells it from a later contact with the same thing */
    uint32_t ticks;
    bool told;
} ref_contact;

typedef struct {
    ref_contact *items;
    size_t count;
} ref_contacts;

/* A stepped_on or stepped_off that some call in progress has to deliver. */
typedef struct {
    pm_touch_event event;
    uint64_t contact;
    bool is_on, delivered;
} ref_notice;

/* How a mob has been moved. A step that is taken back restores it. */
typedef struct {
    pm_mob carriers[AXIS_COUNT]; /* in this tick or, between ticks, in this move */
    uint64_t last_step;          /* so that one step of a mover takes it only one pixel */
    bool pushed;                 /* in this move */
} ref_haul;

typedef struct {
    bool alive, dense;
    bool flags_due, search_due;
    bool newborn; /* spawned since the latest tick began */
    ref_box box;
    triple start; /* where the latest move of any mob found it */
    ref_haul haul;
    pm_mob handle, owner;
    pm_mob_type type;
    const pm_mob_def *def;
    triple vel, carry;
    uint32_t placements; /* times placed elsewhere */
    pm_dir facing;
    pm_state state;
    ref_contacts contacts;
#ifndef NO_FLAGS
    pm_flags flags;
#endif
} ref_mob;

/* The type is opaque to its users, so the model gives it a body of its own. */
struct pm_world {
    pm_world_def def;
    uint8_t *tiles;
    pm_turf_def turf_defs[REF_MAX_TYPES];
    pm_mob_def mob_defs[REF_MAX_TYPES];
    uint32_t last_turf_type, last_mob_type, last_slot;
    ref_mob *mobs; /* by slot; slot 0 is never alive and is all zeros */
    struct {
        ref_notice *items;
        size_t count;
    } notices;
    uint64_t last_contact;
    uint64_t steps; /* tried by movers */
    bool ticking;
    ref_feats feats;
    pm_stats stats;
};

static inline bool ref_same(pm_mob a, pm_mob b) {
    return a.slot == b.slot && a.generation == b.generation;
}

/* The living mob of that handle, or else the dead one in slot 0. */
static inline ref_mob *ref_find(const pm_world *world, pm_mob mob) {
    ref_mob *found = &world->mobs[mob.slot];
    return found->alive && ref_same(found->handle, mob) ? found : &world->mobs[0];
}

static inline bool ref_overlap_on(const ref_box *a, const ref_box *b, int axis) {
    return a->at.on[axis] < b->at.on[axis] + b->size.on[axis] &&
           b->at.on[axis] < a->at.on[axis] + a->size.on[axis];
}

static inline bool ref_footprints_overlap(const ref_box *a, const ref_box *b) {
    return ref_overlap_on(a, b, AXIS_X) && ref_overlap_on(a, b, AXIS_Y) && a->level == b->level;
}

static inline bool ref_overlap(const ref_box *a, const ref_box *b) {
    return ref_footprints_overlap(a, b) && ref_overlap_on(a, b, AXIS_Z);
}

static inline bool ref_is_on_top(const ref_box *upper, const ref_box *lower) {
    return upper->at.on[AXIS_Z] == lower->at.on[AXIS_Z] + lower->size.on[AXIS_Z] &&
           ref_footprints_overlap(upper, lower);
}

static inline pm_dir ref_dir_along(int axis, int32_t amount) {
    static const pm_dir dirs[AXIS_COUNT][2] = {
        {PM_WEST, PM_EAST}, {PM_NORTH, PM_SOUTH}, {PM_DOWN, PM_UP}};
    return amount ? dirs[axis][amount > 0] : 0;
}

/* reference_world.c */
bool ref_on_map(const pm_world *world, const ref_box *box);
bool ref_within_speed_limit(triple vec);
pm_atom ref_turf_at(const pm_world *world, pm_tile tile);
/* The tile's column, from below the lowest box up to `top`. */
ref_box ref_column(const pm_world *world, pm_tile tile, int32_t top);

/* reference_blockers.c: all that blocks one step from `from`, in the order of the bump calls. The
 * caller frees the items. */
ref_atoms ref_blockers(const pm_world *world, const ref_mob *mob, const ref_box *from, pm_dir dir,
                       bool hits_overlaps);

/* reference_step.c: moves the mob a pixel, with all that it carries and pushes; or else moves
 * nothing and gives what it bumps. The caller frees the items. */
ref_atoms ref_step(pm_world *world, ref_mob *mob, int axis, int32_t sign);

/* reference_move.c */
void ref_forget_carriers(pm_world *world);

/* reference_contacts.c */
void ref_disturb(ref_mob *mob); /* makes its flags and its search due */
void ref_disturb_riders(pm_world *world, const ref_mob *platform);
void ref_settle(pm_world *world); /* makes the searches that are due, and calls the hooks */
void ref_reshape(pm_world *world, ref_mob *mob, ref_box box); /* all three, if the box differs */
void ref_end_contacts(pm_world *world, pm_mob destroyed);
void ref_keep_stepping(pm_world *world, pm_mob mob);

#endif
