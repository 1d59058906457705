/* What a mob would not get past, even by climbing, and the flags that follow from that. */
#include "reference_world.h"

/* Its riders count as a ceiling here, though a real climb lifts them. */
static bool has_headroom(const pm_world *world, const ref_mob *mob, ref_box box, pm_dir dir,
                         int32_t rise) {
    for (; rise > 0; rise--) {
        if (!ref_is_free(world, mob, box, PM_UP)) return false;
        box = ref_stepped(box, PM_UP);
    }
    return ref_is_free(world, mob, box, dir);
}

ref_blockers ref_barriers_of(const pm_world *world, const ref_mob *mob, ref_box from, pm_dir dir) {
    ref_blockers found = ref_blockers_of(world, mob, from, dir);
    if (!found.count || ref_axis_of(dir) == AXIS_Z) return found;
    int32_t step_height = HEIGHT_OR_ZERO(mob->def->step_height);
    if (step_height && ref_is_free(world, mob, from, PM_DOWN)) step_height = 0;
    size_t too_high = 0;
    int32_t rise = 0;
    for (size_t i = 0; i < found.count; i++) {
        const ref_blocker blocker = found.items[i];
        rise = greatest(rise, blocker.apparent_rise);
        if (blocker.apparent_rise > step_height && !blocker.leads_up)
            found.items[too_high++] = blocker;
    }
    if (too_high || has_headroom(world, mob, from, dir, rise)) found.count = too_high;
    return found;
}

bool ref_is_open(const pm_world *world, const ref_mob *mob, ref_box from, pm_dir dir) {
    const ref_blockers found = ref_barriers_of(world, mob, from, dir);
    free(found.items);
    return !found.count;
}

bool ref_blocked(const pm_world *world, pm_mob mob, pm_dir dir) {
    const ref_mob *self = ref_find(world, mob);
    for (pm_dir one = PM_NORTH; self->alive && one <= PM_DOWN; one <<= 1) {
        if ((dir & one) && !ref_is_open(world, self, self->box, one)) return true;
    }
    return false;
}

#ifndef NO_FLAGS
/* What a step that way meets on a turf's or a mob's definition: a step west meets a right side. */
#define FLAGS_MET(def, dir)                                                                        \
    ((def)->flags | ((dir) == PM_WEST ? (def)->flags_right : 0) |                                  \
     ((dir) == PM_EAST ? (def)->flags_left : 0) | ((dir) == PM_NORTH ? (def)->flags_bottom : 0) |  \
     ((dir) == PM_SOUTH ? (def)->flags_top : 0) | ((dir) == PM_DOWN ? (def)->flags_ground : 0))

static uint32_t flags_of(const pm_world *world, pm_atom atom, pm_dir dir) {
    if (atom.kind == PM_ATOM_TURF) return FLAGS_MET(&world->turf_defs[atom.turf.id], dir);
    if (atom.kind == PM_ATOM_MOB) return FLAGS_MET(&world->mob_defs[atom.type.id], dir);
    return 0;
}

static uint32_t flags_toward(pm_world *world, const ref_mob *mob, pm_dir dir) {
    const ref_blockers met =
        dir == PM_DOWN ? ref_underfoot(world, mob) : ref_barriers_of(world, mob, mob->box, dir);
    uint32_t flags = 0;
    for (size_t i = 0; i < met.count; i++) {
        flags |= PM_TOUCHING | flags_of(world, met.items[i].atom, dir);
        ref_count(world, FEAT_FLAGGED_A_MOB, met.items[i].atom.kind == PM_ATOM_MOB);
    }
    free(met.items);
    return flags;
}

pm_flags ref_set_flags(pm_world *world, pm_mob mob) {
    ref_mob *self = ref_find(world, mob);
    if (!self->alive) return (pm_flags){0};
    self->flags_due = false;
    self->flags = (pm_flags){.on_ground = flags_toward(world, self, PM_DOWN),
                             .on_left = flags_toward(world, self, PM_WEST),
                             .on_right = flags_toward(world, self, PM_EAST),
                             .on_top = flags_toward(world, self, PM_NORTH),
                             .on_bottom = flags_toward(world, self, PM_SOUTH)};
    return self->flags;
}

pm_flags ref_get_flags(const pm_world *world, pm_mob mob) {
    return ref_find(world, mob)->flags;
}
#endif
