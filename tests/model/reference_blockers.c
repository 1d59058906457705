/* What blocks a one-pixel step in the reference model, and the flags that follow from it. */
#include "reference_world.h"

typedef struct {
    const pm_world *world;
    const ref_mob *mob;
    ref_box before, after;
    pm_dir dir;
    bool hits_overlaps;
} step;

static bool runs_into(const step *taken, const ref_box *solid) {
    if (ref_overlap(&taken->before, solid)) return taken->hits_overlaps;
    return ref_overlap(&taken->after, solid);
}

static bool passes_through(const step *taken, pm_atom other, uint32_t groups) {
    const ref_mob *mob = taken->mob;
    if (groups & mob->def->ignores) return true;
    if (other.kind == PM_ATOM_MOB && ref_same(other.mob, mob->owner)) return true;
    const pm_bump_event event = {mob->handle, other, taken->dir,
                                 to_pos(taken->before.at, taken->before.level), to_vec(mob->vel)};
    return mob->def->can_bump && !mob->def->can_bump(taken->world, &event);
}

static bool column_blocks(const step *taken, pm_tile tile, int32_t top) {
    const ref_box column = ref_column(taken->world, tile, top);
    const bool sinking = taken->dir == PM_DOWN && taken->before.at.on[AXIS_Z] <= 0;
    return runs_into(taken, &column) || (sinking && ref_overlap(&taken->before, &column));
}

static bool turf_blocks(const step *taken, pm_atom turf) {
    const pm_turf_def *def = &taken->world->turf_defs[turf.turf.id];
    const int32_t depth = HEIGHT_OR_ZERO(def->pdepth);
    const int32_t top = def->dense && !depth ? 2 * PM_MAX_EXTENT : depth;
    if (column_blocks(taken, turf.tile, least(top, 0))) return true;
    return column_blocks(taken, turf.tile, top) && !passes_through(taken, turf, def->groups);
}

static void add_turfs(const step *taken, ref_atoms *blockers) {
    const pm_world_def *def = &taken->world->def;
    const triple side = {{def->tile_width, def->tile_height, 1}};
    triple first;
    triple last;
    for (int axis = 0; axis < AXIS_Z; axis++) {
        const int32_t from = taken->before.at.on[axis];
        const int32_t to = taken->after.at.on[axis];
        first.on[axis] = least(from, to) / side.on[axis];
        last.on[axis] = (greatest(from, to) + taken->before.size.on[axis] - 1) / side.on[axis];
    }
    for (int32_t y = first.on[AXIS_Y]; y <= last.on[AXIS_Y]; y++) {
        for (int32_t x = first.on[AXIS_X]; x <= last.on[AXIS_X]; x++) {
            const pm_atom turf = ref_turf_at(taken->world, (pm_tile){x, y, taken->before.level});
            if (turf_blocks(taken, turf)) APPEND(*blockers, turf);
        }
    }
}

static void add_mobs(const step *taken, ref_atoms *blockers) {
    for (uint32_t slot = 1; slot <= taken->world->last_slot; slot++) {
        const ref_mob *other = &taken->world->mobs[slot];
        if (!other->dense || !other->alive || other == taken->mob) continue;
        if (!runs_into(taken, &other->box)) continue;
        const pm_atom atom = {.kind = PM_ATOM_MOB, .mob = other->handle, .type = other->type};
        if (!passes_through(taken, atom, other->def->groups)) APPEND(*blockers, atom);
    }
}

ref_atoms ref_blockers(const pm_world *world, const ref_mob *mob, const ref_box *from, pm_dir dir,
                       bool hits_overlaps) {
    step taken = {world, mob, *from, *from, dir, hits_overlaps};
    taken.after.at.on[AXIS_X] += (dir == PM_EAST) - (dir == PM_WEST);
    taken.after.at.on[AXIS_Y] += (dir == PM_SOUTH) - (dir == PM_NORTH);
    taken.after.at.on[AXIS_Z] += (dir == PM_UP) - (dir == PM_DOWN);
    ref_atoms blockers = {0};
    if (ref_on_map(world, &taken.after)) {
        add_turfs(&taken, &blockers);
        add_mobs(&taken, &blockers);
    } else {
        APPEND(blockers, (pm_atom){.kind = PM_ATOM_EDGE});
    }
    return blockers;
}

bool ref_blocked(const pm_world *world, pm_mob mob, pm_dir dir) {
    const ref_mob *self = ref_find(world, mob);
    bool blocked = false;
    for (pm_dir one = PM_NORTH; self->alive && one <= PM_DOWN; one <<= 1) {
        if (!(dir & one)) continue;
        const ref_atoms blockers = ref_blockers(world, self, &self->box, one, false);
        if (blockers.count) blocked = true;
        free(blockers.items);
    }
    return blocked;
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

static uint32_t flags_toward(const pm_world *world, const ref_mob *mob, pm_dir dir) {
    const ref_atoms blockers = ref_blockers(world, mob, &mob->box, dir, false);
    uint32_t flags = 0;
    for (size_t i = 0; i < blockers.count; i++) {
        flags |= PM_TOUCHING | flags_of(world, blockers.items[i], dir);
    }
    free(blockers.items);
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
