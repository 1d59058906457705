#include "height.h"

#ifndef TWO_DIMENSIONAL

#include "calls.h"
#include "coast.h"
#include "error.h"
#include "index.h"

static bool check_ramp(pm_world *world, int32_t ramp, pm_dir dir, int32_t most) {
    if (!pm__check_range(world, "ramp", ramp, 0, most)) return false;
    if (!ramp || dir == PM_NORTH || dir == PM_SOUTH || dir == PM_EAST || dir == PM_WEST)
        return true;
    pm__fail(world, PM_ERR_ARGUMENT,
             "ramp_dir is %" PRIu32 ", but must be PM_NORTH, PM_SOUTH, PM_EAST or PM_WEST", dir);
    return false;
}

bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind) {
    if (!pm__check_range(world, "pdepth", def->pdepth, -PM_MAX_EXTENT, PM_MAX_EXTENT) ||
        !check_ramp(world, def->ramp, def->ramp_dir, PM_MAX_SPEED)) {
        return false;
    }
    kind->top = def->dense && !def->pdepth && !def->ramp ? FAR_AWAY : def->pdepth + def->ramp;
    kind->ramp = (slope){def->pdepth, def->ramp, def->ramp_dir};
    return true;
}

bool pm__read_mob_height(pm_world *world, mob_kind *kind) {
    pm_mob_def *def = &kind->def;
    mob_speeds *speeds = &kind->speeds;
    if (!def->pdepth) def->pdepth = world->def.tile_width;
    kind->size[Z] = def->pdepth;
    if (!pm__check_speed(world, "gravity", def->gravity, &speeds->gravity) ||
        !pm__check_speed(world, "fall_speed", def->fall_speed, &speeds->fall_speed) ||
        !pm__check_speed(world, "jump_speed", def->jump_speed, &speeds->jump_speed)) {
        return false;
    }
    if (!speeds->fall_speed) speeds->fall_speed = FIXED_MAX_SPEED;
    return true;
}

bool pm__probe_ground(pm_world *world, uint32_t slot) {
    const bool grounded = step_blocked(world, slot, Z, -1);
    mob_body *body = body_in(world, slot);
    /* Only a stander hears of changes under it, and can_bump may answer by the velocity. */
    if ((body->bits & MOB_STANDS) && !def_of(world, body)->can_bump) {
        body->bits &= ~(uint32_t)MOB_GROUNDED;
        body->bits |= MOB_GROUND_KNOWN | (grounded ? MOB_GROUNDED : 0);
    }
    return grounded;
}

typedef struct {
    const pm_world *world;
    rect area;
    int32_t top;
    uint32_t groups;
    slot_visitor *visit;
    void *context;
} stander_search;

PM_HOT bool is_stander_kind(void *context, const mob_body *body) {
    const stander_search *search = context;
    return (body->bits & stander_role(search->top)) &&
           !(def_of(search->world, body)->ignores & search->groups);
}

PM_HOT bool visit_stander(void *context, uint32_t slot) {
    const stander_search *search = context;
    const extent box = present_box(search->world, slot);
    const rect area = footprint(&box);
    return box.lo[Z] != search->top || !rects_overlap(&area, &search->area) ||
           search->visit(search->context, slot);
}

bool pm__search_standers(const pm_world *world, const mob_body *body, slot_visitor *visit,
                         void *context) {
    const extent box = extent_at(body->pos, body->size);
    stander_search search = {world, footprint(&box), box.hi[Z], def_of(world, body)->groups,
                             visit, context};
    return search_index(world, body->level, &search.area,
                        (index_search){.wants = is_stander_kind, .visit = visit_stander}, &search);
}

pm_status pm_gravity(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    apply_gravity(world, mob.slot);
    if (body_in(world, mob.slot)->vel[Z]) wake(world, mob.slot);
    return PM_OK;
}

pm_status pm_jump(pm_world *world, pm_mob mob) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body *body = stop_coasting(world, mob.slot);
    const fixed speed = mob_kind_of(world, body->type)->speeds.jump_speed;
    if (!speed) return pm__fail(world, PM_ERR_STATE, "mob cannot jump: its jump_speed is 0");
    if (!on_ground(world, mob.slot)) {
        return pm__fail(world, PM_ERR_STATE, "mob cannot jump: it is not on the ground");
    }
    body->vel[Z] = speed;
    wake(world, mob.slot);
    return PM_OK;
}

#endif
