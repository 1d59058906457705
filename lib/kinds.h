/* The world's turf types and mob types. */
#ifndef PM_LIB_KINDS_H
#define PM_LIB_KINDS_H

#include "state.h"

PM_HOT const turf_kind *turf_kind_of(const pm_world *world, uint32_t id) {
    return (const turf_kind *)world->turf_kinds.items + id;
}

PM_HOT mob_kind *mob_kind_of(const pm_world *world, uint32_t id) {
    return ((mob_kind **)world->mob_kinds.items)[id];
}

PM_HOT const pm_mob_def *def_of(const pm_world *world, const mob_body *body) {
    return &mob_kind_of(world, body->type)->def;
}

/* Adds the plain floor, and the mob type that is none. */
bool pm__start_kinds(pm_world *world);
void pm__free_kinds(pm_world *world);

bool pm__check_turf_type(pm_world *world, pm_turf_type type);
bool pm__check_mob_type(pm_world *world, pm_mob_type type);

#endif
