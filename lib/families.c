#include "families.h"

#include "areas.h"
#include "digest.h"
#include "error.h"
#include "kinds.h"

uint32_t pm__last_id(const pm_world *world, family kin) {
    if (kin == FAMILY_AREA) return world->area_kinds.count;
    return (kin == FAMILY_TURF ? world->turf_kinds.count : world->mob_kinds.count) - 1;
}

const char *pm__name_of(const pm_world *world, family kin, uint32_t id) {
    if (kin == FAMILY_AREA) return area_kind_of(world, id)->def->name;
    return kin == FAMILY_TURF ? turf_kind_of(world, id)->def->name
                              : mob_kind_of(world, id)->def.name;
}

uint32_t pm__id_named(const pm_world *world, family kin, const char *name) {
    const uint32_t last = world && name ? pm__last_id(world, kin) : 0;
    for (uint32_t id = 1; id <= last; id++) {
        const char *own = pm__name_of(world, kin, id);
        if (own && strcmp(own, name) == 0) return id;
    }
    return 0;
}

bool pm__check_newcomer(pm_world *world, family kin, const char *name) {
    if (!pm__check_range(world, "the number of types", pm__last_id(world, kin) + 1, 0,
                         PM_MAX_TYPES)) {
        return false;
    }
    if (!name) return true;
    if (!pm__check_range(world, "the length of name", (int64_t)strlen(name), 0, PM_MAX_NAME))
        return false;
    const uint32_t id = pm__id_named(world, kin, name);
    if (id)
        pm__fail(world, PM_ERR_ARGUMENT, "name must be unique, but type %" PRIu32 " is \"%s\" too",
                 id, name);
    return !id;
}

uint64_t pm__new_key(pm_world *world, family kin, const char *name) {
    uint64_t digest = digest_with(kin, name ? 0 : (uint64_t)++world->unnamed[kin] << 8);
    for (; name && *name; name++) digest = digest_with(digest, (unsigned char)*name);
    return finished_digest(digest);
}

uint64_t pm__key_of(const pm_world *world, family kin, uint32_t id) {
    if (!id) return 0;
    if (kin == FAMILY_AREA) return area_kind_of(world, id)->key;
    return kin == FAMILY_TURF ? turf_kind_of(world, id)->key : mob_kind_of(world, id)->key;
}

pm_turf_type pm_turf_type_named(const pm_world *world, const char *name) {
    return (pm_turf_type){pm__id_named(world, FAMILY_TURF, name)};
}

pm_mob_type pm_mob_type_named(const pm_world *world, const char *name) {
    return (pm_mob_type){pm__id_named(world, FAMILY_MOB, name)};
}

pm_area pm_area_named(const pm_world *world, const char *name) {
    return (pm_area){pm__id_named(world, FAMILY_AREA, name)};
}
