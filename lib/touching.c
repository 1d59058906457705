#include "touching.h"

#ifndef NO_FLAGS

#include "calls.h"
#include "ring.h"
#include "room.h"
#include "standing.h"

typedef struct {
    const pm_world *world;
    pm_dir dir;
    uint32_t flags;
} flag_sum;

static uint32_t turf_flags(const pm_turf_def *def, pm_dir dir) {
    return FLAGS_SHOWN(def, dir);
}

static uint32_t mob_flags(const pm_mob_def *def, pm_dir dir) {
    return FLAGS_SHOWN(def, dir);
}

static bool add_flags(void *context, const obstacle *found) {
    const thing what = found->what;
    flag_sum *sum = context;
    const uint16_t type = type_of_thing(sum->world, what);
    sum->flags |= PM_TOUCHING;
    if (kind_of_thing(what) == THING_TURF) {
        sum->flags |= turf_flags(turf_kind_of(sum->world, type)->def, sum->dir);
    } else if (kind_of_thing(what) == THING_MOB) {
        sum->flags |= mob_flags(&mob_kind_of(sum->world, type)->def, sum->dir);
    }
    return true;
}

/* The sides at which the box is not known to have a clear pixel beside it. */
PM_HOT pm_dir unknown_sides(const mob_body *body) {
    if (!(body->bits & MOB_CLEAR)) return PM_NORTHEAST | PM_SOUTHWEST;
    const ints flush = is_same(sides_of(body), load_rect(&body->room));
    return signs_of(SHUFFLED(ints, flush, flush, 1, 3, 2, 0));
}

static PM_APART uint32_t side_flags(const pm_world *world, uint32_t slot, int axis, int32_t sign) {
    const mob_body *body = body_in(world, slot);
    const extent box = extent_at(body->pos, body->size);
    flag_sum sum = {world, dir_along(axis, sign), 0};
    pm__each_barrier(world, slot, &box, axis, sign, add_flags, &sum);
    return sum.flags;
}

/* A room saves the searches of all the turns to come. A sleeper must have none, and a mob that is
 * moving will claim one for that. */
PM_HOT void claim_margin(pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    if ((body->bits & (MOB_TRACKS | MOB_CLEAR | MOB_ASLEEP)) != MOB_TRACKS || body->vel[X] ||
        body->vel[Y] || z_of(body->vel))
        return;
    pm__claim_room(world, slot, (const int32_t[AXES]){0}, body->vel);
}

PM_HOT uint32_t ground_flags(const pm_world *world, uint32_t slot) {
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_QUIET) && (bits & MOB_STANDS)) return record_in(world, slot)->room_ground;
    flag_sum sum = {world, PM_DOWN, 0};
    pm__each_underfoot(world, slot, add_flags, &sum);
    return sum.flags;
}

void pm__search_flags(pm_world *world, uint32_t slot) {
    claim_margin(world, slot);
    const pm_dir sides = unknown_sides(body_in(world, slot));
    pm_flags flags = {0};
    if (sides && !pm__feel_ring(world, slot, &flags)) {
        if (sides & PM_WEST) flags.on_left = side_flags(world, slot, X, -1);
        if (sides & PM_EAST) flags.on_right = side_flags(world, slot, X, 1);
        if (sides & PM_NORTH) flags.on_top = side_flags(world, slot, Y, -1);
        if (sides & PM_SOUTH) flags.on_bottom = side_flags(world, slot, Y, 1);
    }
    if (!flags.on_ground) flags.on_ground = ground_flags(world, slot);
    record_in(world, slot)->flags = flags;
}

pm_flags pm_set_flags(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return (pm_flags){0};
    stop_coasting(world, mob.slot);
    set_flags(world, mob.slot);
    return record_in(world, mob.slot)->flags;
}

pm_flags pm_get_flags(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? record_in(world, mob.slot)->flags : (pm_flags){0};
}

#endif
