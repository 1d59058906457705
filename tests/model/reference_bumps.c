/* Whom a blocked step bumps in the reference model, and telling both parties. */
#include "reference_step.h"

static ref_blockers halted_by(const pm_world *world, const ref_mob *mover, pm_dir dir) {
    return mover->def->response == PM_HALT ? ref_overlapped_by(world, mover, dir)
                                           : (ref_blockers){0};
}

bool ref_halts_inside(const pm_world *world, const ref_mob *mover, pm_dir dir) {
    const ref_blockers inside = halted_by(world, mover, dir);
    free(inside.items);
    return inside.count > 0;
}

/* Frees `more`. A rider is in the way of its lift only if it is stuck. */
static void add_all(const pm_world *world, const ref_mob *mover, pm_dir dir, ref_blockers more,
                    ref_blockers *bumped) {
    for (size_t i = 0; i < more.count; i++) {
        if (dir == PM_UP && ref_rides(world, ref_find(world, more.items[i].atom.mob), mover))
            continue;
        ref_add_in_order(bumped, more.items[i]);
    }
    free(more.items);
}

static bool is_load(const pm_world *world, const ref_mob *pusher, pm_atom atom) {
    const ref_mob *mob = ref_find(world, atom.mob);
    return mob->alive && (mob->def->groups & pusher->def->pushes);
}

static bool would_give_way(pm_world *world, const ref_mob *pusher, pm_atom atom, pm_dir dir) {
    if (!is_load(world, pusher, atom)) return false;
    ref_memento before = ref_remember(world);
    ref_begin_step(world, dir);
    const bool gave = ref_walk_step(world, ref_find(world, atom.mob), dir, pusher->def->pushes, 1);
    ref_keep_if(world, false, &before);
    return gave;
}

/* A load that could have moved is not bumped, unless that would leave nothing to bump. */
static void excuse_loads(pm_world *world, const ref_mob *pusher, pm_dir dir, ref_blockers *bumped) {
    size_t kept = 0;
    for (size_t i = 0; i < bumped->count; i++) {
        const ref_blocker blocker = bumped->items[i];
        if (would_give_way(world, pusher, blocker.atom, dir)) continue;
        bumped->items[kept++] = blocker;
        ref_count(world, FEAT_LOAD_STUCK, is_load(world, pusher, blocker.atom));
    }
    ref_count(world, FEAT_LOAD_EXCUSED, kept && kept < bumped->count);
    if (kept) bumped->count = kept;
}

ref_blockers ref_bumped_by(pm_world *world, const ref_mob *mover, pm_dir dir) {
    ref_blockers bumped = halted_by(world, mover, dir);
    add_all(world, mover, dir, ref_barriers_of(world, mover, mover->box, dir), &bumped);
    /* A climb that looks possible fails if the mob is rising, or its rider has no room. */
    if (!bumped.count)
        add_all(world, mover, dir, ref_blockers_of(world, mover, mover->box, dir), &bumped);
    if (world->stuck_rider && (dir == PM_UP || !bumped.count)) {
        ref_add_in_order(&bumped, (ref_blocker){.atom = ref_atom_of(world->stuck_rider)});
        ref_count(world, FEAT_LIFT_BLOCKED, dir == PM_UP);
    }
    if (bumped.count && bumped.items[0].atom.kind == PM_ATOM_EDGE) bumped.count = 1;
    if (ref_axis_of(dir) != AXIS_Z) excuse_loads(world, mover, dir, &bumped);
    for (size_t i = 0; i < bumped.count; i++) {
        ref_count(world, FEAT_NO_ENTRY, bumped.items[i].no_entry);
        ref_count(world, FEAT_NO_EXIT, bumped.items[i].no_exit);
        ref_count(world, FEAT_BLOCKED_BY_RAMP, bumped.items[i].steepness && dir != PM_DOWN);
    }
    return bumped;
}

static bool still_there(const pm_world *world, pm_atom atom) {
    if (atom.kind == PM_ATOM_MOB) return ref_alive(world, atom.mob);
    if (atom.kind == PM_ATOM_TURF) return ref_turf_at(world, atom.tile).turf.id == atom.turf.id;
    return true;
}

static pm_bumped_hook *bumped_hook_of(const pm_world *world, pm_atom atom) {
    if (atom.kind == PM_ATOM_MOB) return world->mob_defs[atom.type.id].bumped;
    return atom.kind == PM_ATOM_TURF ? world->turf_defs[atom.turf.id].bumped : NULL;
}

void ref_tell_bump(pm_world *world, const pm_bump_event *bump) {
    const ref_mob *mover = ref_find(world, bump->self);
    const pm_bumped_event echo = {bump->other, bump->self, mover->type,
                                  bump->dir,   bump->at,   bump->vel};
    if (mover->def->bump && still_there(world, bump->other)) mover->def->bump(world, bump);
    pm_bumped_hook *bumped = bumped_hook_of(world, bump->other);
    if (!bumped || !still_there(world, bump->other)) return;
    ref_count(world, FEAT_TOLD_BUMPED, true);
    bumped(world, &echo);
}
