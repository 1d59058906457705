/* The mobs that a move has pushed. world->loads has a key for each pixel that one of them went. */
#ifndef PM_CORE_LOADS_H
#define PM_CORE_LOADS_H

#include "../space/index.h"

/* A key is a slot, this bit if it went in y, and in its high half the body's bits that changed. */
enum { LOAD_IN_Y = 1 << 30 };

PM_HOT uint32_t slot_of_load(uint64_t load) {
    return (uint32_t)load & (LOAD_IN_Y - 1);
}

/* What a push makes of a load's bits. */
PM_HOT uint32_t pushed_bits(uint32_t bits, uint32_t due) {
    return (bits & ~(uint32_t)MOB_GROUND_KNOWN) |
           (HAS_FLAGS ? bits * (MOB_FLAGS_DUE / MOB_TRACKS) & due : 0);
}

PM_HOT void shift_load(pm_world *world, uint32_t slot, int4 pixel) {
    mob_body *body = body_in(world, slot);
    store_pair(body->pos, plus(load_pair(body->pos), pixel));
    pm__index_move(world, slot, body);
}

/* Each is for the loads of a move by `pixels`. Could they have concerned a contact or a shot? If
 * not, settling them does all that a review would. Taking them back leaves that many keys. */
PM_PRIVATE bool pm__loads_have_bystanders(pm_world *world, int4 pixels);
PM_PRIVATE void pm__settle_loads(pm_world *world, int4 pixels);
PM_PRIVATE void pm__take_back_loads(pm_world *world, int4 pixels, uint32_t left);

#endif
