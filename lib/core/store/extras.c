#include "extras.h"

#include "memory.h"

mob_extra *pm__need_extra(pm_world *world, uint32_t slot) {
    mob_extra *extra = extra_of(world, slot);
    if (extra) return extra;
    extra = pm__pool_take(world, &world->extras);
    if (!extra) return NULL;
    *extra = (mob_extra){.speeds = *speeds_of(world, slot)};
    record_in(world, slot)->extra = extra;
    body_in(world, slot)->bits |= MOB_EXTRA;
    return extra;
}
