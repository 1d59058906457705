/* What paths need of gravity and jumping, and its stand-ins without height. */
#ifndef PM_CORE_PATH_HEIGHT_H
#define PM_CORE_PATH_HEIGHT_H

#include "../contact/ground.h"
#include "../store/extras.h"

#ifndef TWO_DIMENSIONAL

/* The whole pixels that a jump rises by: jump_speed, then less by gravity in each turn. */
static inline int32_t jump_height_of(const mob_speeds *speeds) {
    if (!speeds->gravity) return 0;
    const int64_t turns = speeds->jump_speed / speeds->gravity;
    const int64_t rise = (turns + 1) * (2 * (int64_t)speeds->jump_speed - turns * speeds->gravity);
    const int64_t pixels = rise / 2 / FIXED_ONE;
    return pixels < PM_MAX_EXTENT ? (int32_t)pixels : PM_MAX_EXTENT;
}

/* It may ask the can_jump hook. A refusal is no failure of the game's call. */
static inline bool take_off(pm_world *world, uint32_t slot) {
    const pm_error before = world->error;
    (void)pm_jump(world, handle_in(world, slot));
    world->error = before;
    extra_of(world, slot)->jump_wish_left = 0;
    body_in(world, slot)->carry[Z] = 0;
    return body_in(world, slot)->vel[Z] > 0;
}

static inline void hold_height(mob_body *body) {
    body->vel[Z] = 0;
    body->carry[Z] = 0;
}

#else

static inline int32_t jump_height_of(const mob_speeds *speeds) {
    (void)speeds;
    return 0;
}

static inline bool take_off(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
    return false;
}

static inline void hold_height(mob_body *body) {
    (void)body;
}

#endif

#endif
