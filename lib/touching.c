#include "touching.h"

#ifndef NO_FLAGS

#include "calls.h"
#include "coast.h"
#include "standing.h"

typedef struct {
    const pm_world *world;
    pm_dir dir;
    uint32_t flags;
} flag_sum;

/* What a turf's or a mob's definition shows to a mob that steps `dir` into it. */
#define FLAGS_SHOWN(def, dir)                                                                      \
    ((def)->flags | ((dir) == PM_WEST    ? (def)->flags_right                                      \
                     : (dir) == PM_EAST  ? (def)->flags_left                                       \
                     : (dir) == PM_NORTH ? (def)->flags_bottom                                     \
                     : (dir) == PM_SOUTH ? (def)->flags_top                                        \
                                         : (def)->flags_ground))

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

PM_HOT uint32_t side_flags(const pm_world *world, uint32_t slot, int axis, int32_t sign) {
    const mob_body *body = body_in(world, slot);
    const bool has_space = sign < 0 ? body->room.lo[axis] < body->pos[axis]
                                    : body->room.hi[axis] > body->pos[axis] + body->size[axis];
    if (has_space && (body->bits & MOB_CLEAR)) return 0;
    flag_sum sum = {world, dir_along(axis, sign), 0};
    const extent box = extent_at(body->pos, body->size);
    pm__each_barrier(world, slot, &box, axis, sign, add_flags, &sum);
    return sum.flags;
}

PM_HOT uint32_t ground_flags(const pm_world *world, uint32_t slot) {
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_QUIET) && (bits & MOB_STANDS)) return record_in(world, slot)->room_ground;
    flag_sum sum = {world, PM_DOWN, 0};
    pm__each_underfoot(world, slot, add_flags, &sum);
    return sum.flags;
}

void pm__set_flags(pm_world *world, uint32_t slot) {
    const pm_flags flags = {.on_ground = ground_flags(world, slot),
                            .on_left = side_flags(world, slot, X, -1),
                            .on_right = side_flags(world, slot, X, 1),
                            .on_top = side_flags(world, slot, Y, -1),
                            .on_bottom = side_flags(world, slot, Y, 1)};
    record_in(world, slot)->flags = flags;
    body_in(world, slot)->bits &= ~(uint32_t)MOB_FLAGS_DUE;
}

pm_flags pm_set_flags(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return (pm_flags){0};
    stop_coasting(world, mob.slot);
    pm__set_flags(world, mob.slot);
    return record_in(world, mob.slot)->flags;
}

pm_flags pm_get_flags(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? record_in(world, mob.slot)->flags : (pm_flags){0};
}

#endif
