#include "calls.h"
#include "error.h"
#include "index.h"
#include "memory.h"
#include "placing.h"

/* Takes back a spawn that ran out of memory. */
static void unspawn(pm_world *world, uint32_t slot) {
    const mob_record *record = record_in(world, slot);
    if (record->data)
        pm__pool_return(&mob_kind_of(world, body_in(world, slot)->type)->data, record->data);
    if (extra_of(world, slot)) pm__pool_return(&world->extras, record->extra);
    body_in(world, slot)->generation--;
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
    void *data = kind->def.data_size ? pm__take_data(world, kind, kind->def.data) : NULL;
    if (kind->def.data_size && !data) return none;

    mob_body *body = body_in(world, slot);
    *body = (mob_body){.pos = {XYZ_OF(pos)},
                       .level = pos.level,
                       .generation = body->generation + 1,
                       .bits = PM_SOUTH | kind->bits,
                       .type = (uint16_t)type.id};
    EACH_AXIS(a) body->size[a] = kind->size[a];
    *record_in(world, slot) = (mob_record){.data = data};
    pm__take_slot(world, slot);
    pm__occupy(world, slot, grid_number);

    change news = {0};
    world->affected.count = 0;
    if ((kind->needs_extra && !pm__need_extra(world, slot)) ||
        !pm__note_change(world, slot, NULL, true) || !pm__review_affected(world, &news)) {
        unspawn(world, slot);
        return none;
    }
    const pm_mob mob = handle_in(world, slot);
    pm__tell_news(world, &news);
    return mob;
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
