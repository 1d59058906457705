#include "wall_hit.h"

#include "coast.h"

bool pm__fence_blocks(const pm_world *world, uint32_t slot, int axis, int32_t beyond, int32_t first,
                      int32_t last) {
    const mob_record *record = record_in(world, slot);
    const mob_body *body = body_in(world, slot);
    if (!is_plain_blocker(world, slot, record->hint)) return false;
    extent entered = extent_at(body->pos, body->size);
    entered.lo[axis] = beyond, entered.hi[axis] = beyond + 1;
    entered.lo[!axis] = first, entered.hi[!axis] = last + 1;
    const extent box = present_box(world, record->hint);
    return extents_overlap(&box, &entered);
}
