/* Waking mobs on request: one, or all in a place. */
#include "../query/query.h"
#include "../space/index.h"
#include "../store/calls.h"
#include "../store/names.h"

static void wake_fully(pm_world *world, uint32_t slot) {
    world->woken_in_turn |= slot + 1 == world->cursor;
    make_flags_due(world, slot);
    wake(world, slot);
}

pm_status pm_wake(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    wake_fully(world, mob.slot);
    return PM_OK;
}

typedef struct {
    pm_world *world;
    extent box;
    uint32_t groups;
    pm_area area; /* zero: anywhere */
} wake_call;

static bool is_called_kind(void *context, const mob_body *body) {
    const wake_call *call = context;
    return def_of(call->world, body)->groups & call->groups;
}

static bool wake_if_there(void *context, uint32_t slot) {
    const wake_call *call = context;
    const extent box = box_of(call->world, slot);
    if (extents_overlap(&box, &call->box) &&
        (!call->area.id ||
         pm_area_of(call->world, handle_in(call->world, slot)).id == call->area.id)) {
        wake_fully(call->world, slot);
    }
    return true;
}

static void wake_level(wake_call *call, int32_t level) {
    const rect area = rect_within(footprint(&call->box), &call->world->map.bounds);
    if (rect_empty(&area)) return;
    pm__search_index(call->world, level, &area,
                     (index_search){.wants = is_called_kind, .visit = wake_if_there}, call);
}

pm_status pm_wake_box(pm_world *world, pm_box box, uint32_t groups) {
    wake_call call = {.world = world, .groups = groups};
    if (!may_change(world) || !pm__read_query_box(world, box, &call.box)) return failure(world);
    wake_level(&call, box.pos.level);
    return PM_OK;
}

pm_status pm_wake_area(pm_world *world, pm_area area, uint32_t groups) {
    if (!may_change(world) || !pm__check_area(world, area, 1)) return failure(world);
    const pm_area_bounds bounds = pm_get_area_bounds(world, area);
    const rect tiles = {{bounds.least.x, bounds.least.y},
                        {bounds.greatest.x + 1, bounds.greatest.y + 1}};
    const rect pixels = pixels_of(&world->map, &tiles);
    wake_call call = {.world = world, .groups = groups, .area = area};
    EACH_FLAT_AXIS(a) call.box.lo[a] = pixels.lo[a], call.box.hi[a] = pixels.hi[a];
    set_z(call.box.lo, -FAR_AWAY);
    set_z(call.box.hi, FAR_AWAY);
    for (int32_t level = bounds.least.level; level <= bounds.greatest.level; level++)
        wake_level(&call, level);
    return PM_OK;
}
