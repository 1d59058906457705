#include "ground.h"

#ifndef TWO_DIMENSIONAL

bool pm__probe_ground(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    const bool has_pits = world->has_odd_floors || world->has_shaped_turfs;
    const bool grounded = (!body->pos[Z] && !has_pits) || step_blocked(world, slot, Z, -1);
    /* Only a stander hears of changes under it, and can_bump may answer by the velocity. */
    if ((body->bits & MOB_STANDS) && !def_of(world, body)->can_bump) {
        body->bits &= ~(uint32_t)MOB_GROUNDED;
        body->bits |= MOB_GROUND_KNOWN | (grounded ? MOB_GROUNDED : 0);
    }
    return grounded;
}

#endif
