/* Reading a mob, and setting its velocity. */
#include "../store/calls.h"
#include "../store/error.h"

pm_mob_type pm_get_type(const pm_world *world, pm_mob mob) {
    return (pm_mob_type){is_alive(world, mob) ? body_in(world, mob.slot)->type : 0};
}

void *pm_data(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? record_in(world, mob.slot)->data : NULL;
}

pm_pos pm_get_pos(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_pos){0};
    return to_pos(body_in(world, mob.slot)->pos, body_in(world, mob.slot)->level);
}

PM_HOT pm_box public_box(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_box){0};
    const mob_body *body = body_in(world, mob.slot);
    return (pm_box){to_pos(body->pos, body->level), to_size(body->size)};
}

pm_box pm_get_box(const pm_world *world, pm_mob mob) {
    return public_box(world, mob);
}

size_t pm_get_boxes(const pm_world *world, const pm_mob *mobs, size_t count, pm_box *boxes) {
    /* No world is truly const, so the cast is safe. */
    if (!world || !count || !pm__check_given((pm_world *)world, "mobs", mobs) ||
        !pm__check_given((pm_world *)world, "boxes", boxes))
        return 0;
    size_t alive = 0;
    for (size_t i = 0; i < count; i++) {
        alive += is_alive(world, mobs[i]);
        boxes[i] = public_box(world, mobs[i]);
    }
    return alive;
}

pm_vec pm_get_vel(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) ? to_vec(body_in(world, mob.slot)->vel) : (pm_vec){0};
}

pm_status pm_set_vel(pm_world *world, pm_mob mob, pm_vec vel) {
    fixed speeds[AXES];
    if (!may_change_mob(world, mob) || !check_vector(world, "vel", vel, speeds))
        return failure(world);
    if (memcmp(speeds, body_in(world, mob.slot)->vel, sizeof speeds) == 0) return PM_OK;
    mob_body *body = body_in(world, mob.slot);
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
