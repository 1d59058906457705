/* All that NO_FLAGS removes, and what stands in for it. */
#ifndef PM_LIB_TOUCHING_H
#define PM_LIB_TOUCHING_H

#include "coast.h"

#ifndef NO_FLAGS

PM_HOT uint32_t ground_flags_of(const pm_turf_def *def) {
    return PM_TOUCHING | def->flags | def->flags_ground;
}

/* A pixel of room all round shows, with no search, that nothing touches a mob's sides. */
PM_HOT int32_t room_margin(const mob_body *body) {
    return (body->bits & MOB_TRACKS) != 0;
}

PM_HOT void keep_room_ground(pm_world *world, uint32_t slot, const turf_kind *floor) {
    record_in(world, slot)->room_ground = floor->ground_flags;
}

/* The end of the mob's next turn must set its flags. */
PM_HOT void make_flags_due(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_TRACKS)) return;
    body->bits |= MOB_FLAGS_DUE;
    wake(world, slot);
}

void pm__search_flags(pm_world *world, uint32_t slot);

PM_HOT void set_flags(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    const uint32_t known = MOB_QUIET | MOB_TRACKS;
    if ((body->bits & known) == known &&
        !signs_of(is_same(sides_of(body), load_rect(&body->room)))) {
        record_in(world, slot)->flags =
            (pm_flags){.on_ground = record_in(world, slot)->room_ground};
    } else {
        pm__search_flags(world, slot);
    }
    body->bits &= ~(uint32_t)MOB_FLAGS_DUE;
}

/* Sets the mob's flags if it has any of the bits. */
PM_HOT void set_flags_if(pm_world *world, uint32_t slot, uint32_t bits) {
    if (body_in(world, slot)->bits & bits) set_flags(world, slot);
}

/* Would setting the flags in the open change them? */
PM_HOT bool has_side_flags(const pm_world *world, uint32_t slot) {
    if (!(body_in(world, slot)->bits & MOB_TRACKS)) return false;
    const pm_flags *flags = &record_in(world, slot)->flags;
    return flags->on_left | flags->on_right | flags->on_top | flags->on_bottom;
}

#else

PM_HOT uint32_t ground_flags_of(const pm_turf_def *def) {
    (void)def;
    return 0;
}

PM_HOT int32_t room_margin(const mob_body *body) {
    (void)body;
    return 0;
}

PM_HOT void keep_room_ground(pm_world *world, uint32_t slot, const turf_kind *floor) {
    (void)world, (void)slot, (void)floor;
}

PM_HOT void make_flags_due(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

PM_HOT void set_flags_if(pm_world *world, uint32_t slot, uint32_t bits) {
    (void)world, (void)slot, (void)bits;
}

PM_HOT bool has_side_flags(const pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
    return false;
}

#endif

/* For a move inside a quiet room. It wakes whom a move with a search would, so that no room shows
 * in a save. */
PM_HOT void note_quiet_move(pm_world *world, uint32_t slot) {
    if (!(body_in(world, slot)->bits & MOB_STANDS)) return;
    make_flags_due(world, slot);
    wake(world, slot);
}

#endif
