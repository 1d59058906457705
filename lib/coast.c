#include "coast.h"

void pm__stop_coasting(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    body->bits = present_bits(world, slot);
    catch_up(world, slot, body, coasted_turns(world, slot, body));
    end_coast(world, slot, body);
}
