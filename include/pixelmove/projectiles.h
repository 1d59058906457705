/* Projectiles: mobs that are launched, fly and hit, with no mind, path, contacts or flags. */
#ifndef PIXELMOVE_PROJECTILES_H
#define PIXELMOVE_PROJECTILES_H

#include "types.h"

PM_BEGIN_DECLS

/* A start for bullets and missiles: 4 px each way, not dense, and PM_HALT. */
pm_mob_def pm_projectile(void);

/* One shot. A launcher can keep one of these, and change only the velocity. */
typedef struct {
    pm_mob_type type; /* with no action or movement hook, and not tracking contacts */
    pm_vec vel;
    const void *data;  /* the type's data_size bytes, copied; zero: the type's first value */
    uint32_t lifetime; /* turns until its `expired` hook runs and it is destroyed; zero: no end */
    pm_mob target;     /* optional. Once it is gone or on another level, the shot flies straight */
    float turn_rate;   /* degrees a turn towards the target, in x and y: 0 to 180 */
    bool only_target;  /* it passes through every mob but the target */
    bool lingers;      /* a PM_HALT shot stays after its hit, rather than being destroyed */
} pm_launch_def;

/* Spawns a shot centred on the launcher, which becomes its owner. No mob on failure.
 *
 * A PM_HALT shot loses no hit: if a dense mob's own move goes through it, it bumps that mob in its
 * next turn. */
pm_mob pm_launch(pm_world *world, pm_mob launcher, const pm_launch_def *def);

/* A shot's target, stale if that is gone; no mob if it has none or was not launched. */
pm_mob pm_get_target(const pm_world *world, pm_mob mob);

/* Gives a launched mob another target, or with no mob, none. */
pm_status pm_set_target(pm_world *world, pm_mob mob, pm_mob target);

PM_END_DECLS

#endif
