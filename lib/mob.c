/* Reading a mob, and setting its velocity. */
#include "calls.h"
#include "coast.h"
#include "error.h"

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
