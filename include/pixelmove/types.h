/* Turf types and mob types: what all turfs or mobs of one kind share.
 *
 * Fill a definition with designated initializers. Zero means zero (no gravity, no friction, no
 * hook) but where a comment says otherwise. Speeds are pixels per tick, 0 to PM_MAX_SPEED. */
#ifndef PIXELMOVE_TYPES_H
#define PIXELMOVE_TYPES_H

#include "hooks.h"

PM_BEGIN_DECLS

typedef struct {
    const char *name; /* copied; optional, and unique where given */
    bool dense;       /* it blocks mobs */
    uint32_t groups;
#ifndef TWO_DIMENSIONAL
    int32_t pdepth; /* height of its top; below zero: a pit; zero and dense: it has no top */
#endif
#ifndef NO_FLAGS
    /* What a mob that touches it reads: on any side, then on each side of the turf. */
    uint32_t flags, flags_left, flags_right, flags_top, flags_bottom, flags_ground;
#endif
    pm_touch_hook *stepped_on, *stepping_on, *stepped_off;
    void *user;
} pm_turf_def;

/* What a blocked step does to the velocity. */
typedef enum {
    PM_SLIDE = 0, /* zeroes the blocked component */
    PM_BOUNCE,    /* reverses it */
    PM_HALT,      /* ends the move and zeroes it all; also hits what the mob already overlaps */
    PM_KEEP       /* leaves it */
} pm_response;

/* BYOND's objs are mobs that stand still. */
typedef struct {
    const char *name;        /* copied; optional, and unique where given */
    int32_t pwidth, pheight; /* zero: one tile */
    bool dense;              /* it blocks others; a mob that is not dense still hits things */
    uint32_t groups;
    uint32_t ignores; /* the groups that it passes through */
    pm_response response;
    bool tracks_contacts; /* it keeps flags and raises stepping events; off for projectiles */
    float move_speed;     /* the most that steering reaches */
    float accel;          /* gained in a steered turn; zero: full speed at once */
    float decel;          /* lost in a turn by what is not steered, and above move_speed */
#ifndef TWO_DIMENSIONAL
    int32_t pdepth;   /* zero: the tile width */
    float gravity;    /* taken from the z velocity in each turn off the ground */
    float fall_speed; /* the fastest fall; zero: PM_MAX_SPEED */
    float jump_speed;
#endif
#ifndef NO_FLAGS
    /* What a mob that touches it reads: on any side, then on each side of this mob. */
    uint32_t flags, flags_left, flags_right, flags_top, flags_bottom, flags_ground;
#endif
    size_t data_size;           /* the game's own bytes in each mob: see pm_data */
    const void *data;           /* their first value, copied; zero: zeros */
    pm_can_bump_hook *can_bump; /* asked about what would block it; zero: all of that does */
    pm_bump_hook *bump;         /* called for each blocker of each blocked step */
    pm_mob_hook *action;        /* the mob's mind, inside the default movement */
    pm_mob_hook *movement;      /* replaces the default movement */
    pm_touch_hook *stepped_on, *stepping_on, *stepped_off; /* another mob stands on this one */
    void *user;
} pm_mob_def;

/* A start for players and monsters: dense and tracking contacts, with speed 5, accel 1, decel 1,
 * and where there is height, gravity 1, fall speed 20 and jump speed 8. */
pm_mob_def pm_walker(void);

/* Each copies the definition and returns the new type, or zero on failure: see pm_last_error. */
pm_turf_type pm_add_turf_type(pm_world *world, const pm_turf_def *def);
pm_mob_type pm_add_mob_type(pm_world *world, const pm_mob_def *def);

/* The world's copy, with default sizes and groups filled in. It never moves, and lives as long as
 * the world. Null for an unknown type. */
const pm_turf_def *pm_get_turf_def(const pm_world *world, pm_turf_type type);
const pm_mob_def *pm_get_mob_def(const pm_world *world, pm_mob_type type);

PM_END_DECLS

#endif
