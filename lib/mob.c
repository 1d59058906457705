#include "calls.h"
#include "error.h"
#include "index.h"
#include "memory.h"
#include "placing.h"

static void *take_data(pm_world *world, mob_kind *kind) {
    void *data = pm__pool_take(world, &kind->data);
    if (!data) return NULL;
    const pm_mob_def *def = &kind->def;
    return def->data ? memcpy(data, def->data, def->data_size) : memset(data, 0, def->data_size);
}

static void remove_mob(pm_world *world, uint32_t slot) {
    void *data = record_in(world, slot)->data;
    if (data) pm__pool_return(&mob_kind_of(world, body_in(world, slot)->type)->data, data);
    pm__index_remove(world, slot);
    pm__release_slot(world, slot);
}

pm_mob pm_spawn(pm_world *world, pm_mob_type type, pm_pos pos) {
    const pm_mob none = {0};
    if (!may_run_hooks(world) || !pm__check_mob_type(world, type)) return none;
    mob_kind *kind = mob_kind_of(world, type.id);
    if (!pm__check_place(world, pos, kind->size)) return none;
    const uint32_t slot = pm__free_slot(world);
    const int32_t grid_number = slot ? pm__reserve_grid(world, kind->size) : -1;
    if (grid_number < 0) return none;
    void *data = kind->def.data_size ? take_data(world, kind) : NULL;
    if (kind->def.data_size && !data) return none;

    mob_body *body = body_in(world, slot);
    *body = (mob_body){.pos = {XYZ_OF(pos)},
                       .level = pos.level,
                       .generation = body->generation + 1,
                       .bits = PM_SOUTH | (kind->def.dense ? MOB_DENSE : 0) |
                               (kind->def.tracks_contacts ? MOB_TRACKS : 0),
                       .type = (uint16_t)type.id};
    EACH_AXIS(a) body->size[a] = kind->size[a];
    *record_in(world, slot) = (mob_record){.data = data};
    pm__take_slot(world, slot);
    pm__occupy(world, slot, grid_number);

    change news = {0};
    if (!pm__review_mob(world, slot, NULL, true, &news)) {
        body->generation--;
        remove_mob(world, slot);
        return none;
    }
    const pm_mob mob = handle_in(world, slot);
    pm__tell_news(world, &news);
    return mob;
}

pm_status pm_destroy(pm_world *world, pm_mob mob) {
    if (!may_change_mob(world, mob)) return failure(world);
    stop_coasting(world, mob.slot);
    change news = {0};
    pm__end_contacts_of(world, mob.slot, &news);
    remove_mob(world, mob.slot);
    if (past_hook_limits(world)) {
        pm__defer_news(world, &news);
    } else {
        pm__tell_news(world, &news);
    }
    return PM_OK;
}

pm_mob_type pm_get_type(const pm_world *world, pm_mob mob) {
    return (pm_mob_type){is_alive(world, mob) ? body_in(world, mob.slot)->type : 0};
}

void *pm_data(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? record_in(world, mob.slot)->data : NULL;
}

pm_pos pm_get_pos(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_pos){0};
    const extent box = present_box(world, mob.slot);
    return to_pos(box.lo, body_in(world, mob.slot)->level);
}

pm_box pm_get_box(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_box){0};
    return (pm_box){pm_get_pos(world, mob), to_size(body_in(world, mob.slot)->size)};
}

pm_vec pm_get_vel(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? to_vec(body_in(world, mob.slot)->vel) : (pm_vec){0};
}

pm_status pm_set_vel(pm_world *world, pm_mob mob, pm_vec vel) {
    fixed speeds[AXES];
    if (!may_change_mob(world, mob) || !check_vector(world, "vel", vel, speeds))
        return failure(world);
    if (memcmp(speeds, body_in(world, mob.slot)->vel, sizeof speeds) == 0) return PM_OK;
    mob_body *body = stop_coasting(world, mob.slot);
    EACH_AXIS(a) body->vel[a] = speeds[a];
    wake(world, mob.slot);
    return PM_OK;
}

bool pm_is_dense(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) && (body_in(world, mob.slot)->bits & MOB_DENSE);
}

pm_mob pm_get_owner(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? record_in(world, mob.slot)->owner : (pm_mob){0};
}
