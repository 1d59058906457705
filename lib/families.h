/* Turf types, mob types and areas alike: things with an id from 1, and perhaps a name. */
#ifndef PM_LIB_FAMILIES_H
#define PM_LIB_FAMILIES_H

#include "state.h"

/* The last id, which is 0 if none has been added. */
uint32_t pm__last_id(const pm_world *world, family kin);

/* Null if it has none. */
const char *pm__name_of(const pm_world *world, family kin, uint32_t id);

/* The id with that name, or 0. Both pointers may be null. */
uint32_t pm__id_named(const pm_world *world, family kin, const char *name);

/* May one more with this name join? */
bool pm__check_newcomer(pm_world *world, family kin, const char *name);

/* For one that is joining: a number that stands for it in any world that a save could match it in,
 * whatever its id there. */
uint64_t pm__new_key(pm_world *world, family kin, const char *name);

/* That number; 0 for id 0. */
uint64_t pm__key_of(const pm_world *world, family kin, uint32_t id);

#endif
