/* Making a mob. */
#ifndef PM_CORE_SPAWN_H
#define PM_CORE_SPAWN_H

#include "../contact/contacts.h"

/* What a new mob starts with beyond its type. */
typedef struct {
    fixed vel[AXES];
    pm_mob owner;
    const void *data; /* null: the type's */
    uint32_t bits, shot;
} mob_seed;

/* For a known type. It queues the news but does not tell it. No mob on failure. */
PM_PRIVATE_HOT pm_mob pm__spawn(pm_world *world, pm_mob_type type, pm_pos pos, const mob_seed *seed,
                                change *news);

#endif
