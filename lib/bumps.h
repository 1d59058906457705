/* Finishing a move that is committed: the response, and its hooks. */
#ifndef PM_LIB_BUMPS_H
#define PM_LIB_BUMPS_H

#include "contacts.h"
#include "sweep.h"

PM_HOT void respond(mob_body *body, pm_response response, pm_dir blocked) {
    const bool halts = response == PM_HALT;
    const int32_t factor = response == PM_BOUNCE ? -1 : response == PM_KEEP;
    EACH_AXIS(a) {
        const int32_t sign = sign_of_dir(blocked, a);
        body->carry[a] = (int16_t)either(sign || halts, 0, body->carry[a]);
        body->vel[a] *= either(sign * body->vel[a] > 0 || halts, factor, 1);
    }
}

/* The move's blockers are listed in world->bumps from `first_bump` on, if anyone listens. */
void pm__finish_move(pm_world *world, uint32_t slot, const sweep_result *swept_to,
                     uint32_t first_bump, change *news);

/* Only the hooks, for a mob that has responded, and whose velocity was `vel`. */
void pm__tell_move(pm_world *world, uint32_t slot, const sweep_result *swept_to,
                   uint32_t first_bump, const fixed vel[AXES], change *news);

#endif
