/* Falling and jumping, and what stands in for them without height. */
#ifndef PM_CORE_GRAVITY_H
#define PM_CORE_GRAVITY_H

#include "../contact/ground.h"
#include "../store/extras.h"

#ifndef TWO_DIMENSIONAL

PM_HOT bool may_fall(pm_world *world, uint32_t slot) {
    return (body_in(world, slot)->bits & MOB_FALLS) && !on_ground(world, slot);
}

PM_HOT bool wishes_to_jump(const pm_world *world, uint32_t slot) {
    const mob_extra *extra = extra_of(world, slot);
    return extra && extra->jump_wish_left;
}

/* For a mob with extras. */
PM_PRIVATE void pm__grant_jump_wish(pm_world *world, uint32_t slot);
PM_PRIVATE void pm__count_coyote_time(pm_world *world, uint32_t slot, bool grounded);

PM_HOT void apply_gravity(pm_world *world, uint32_t slot) {
    if (may_fall(world, slot)) {
        mob_body *body = body_in(world, slot);
        const mob_speeds *speeds = speeds_of(world, slot);
        const fixed fastest = speeds->fall_speed ? speeds->fall_speed : FIXED_MAX_SPEED;
        body->vel[Z] = max32(body->vel[Z] - speeds->gravity, -fastest);
    }
    if (wishes_to_jump(world, slot)) pm__grant_jump_wish(world, slot);
}

PM_HOT void show_jumping(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_FALLS)) return;
    const bool grounded = body->vel[Z] <= 0 && on_ground(world, slot);
    if (body->bits & MOB_EXTRA) pm__count_coyote_time(world, slot, grounded);
    if (!grounded) body->bits = (body->bits & ~(uint32_t)MOB_STATE) | PM_JUMPING << MOB_STATE_SHIFT;
}

#else

PM_HOT bool wishes_to_jump(const pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
    return false;
}

PM_HOT bool may_fall(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
    return false;
}

PM_HOT void apply_gravity(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

PM_HOT void show_jumping(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

#endif

#endif
