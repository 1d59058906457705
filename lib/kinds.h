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

static inline size_t name_size(const char *name) {
    return name ? strlen(name) + 1 : 0;
}

static inline const char *copy_name(char *to, const char *name) {
    return name ? memcpy(to, name, name_size(name)) : NULL;
}

/* Notes groups that a mob type, or an area, senses. */
void pm__watch_groups(pm_world *world, uint32_t sensed, uint32_t zoned);

bool pm__read_speeds(pm_world *world, const pm_speeds *given, mob_speeds *speeds);

/* A block for a mob's data, as `first` or zeros; null when out of memory. */
void *pm__take_data(pm_world *world, mob_kind *kind, const void *first);

/* Adds the plain floor, and the mob type that is none. */
bool pm__start_kinds(pm_world *world);
void pm__free_kinds(pm_world *world);

bool pm__check_turf_type(pm_world *world, pm_turf_type type);
bool pm__check_mob_type(pm_world *world, pm_mob_type type);

#endif
