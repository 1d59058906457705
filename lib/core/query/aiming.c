/* The tile that a mob is on, and velocities that start from it. */
#include "query.h"

pm_tile pm_tile_of(const pm_world *world, pm_mob mob) {
    if (!check_asked_mob(world, "mob", mob)) return (pm_tile){0};
    const extent box = box_of(world, mob.slot);
    return centre_tile(&world->map, &box, body_in(world, mob.slot)->level);
}

/* Along (x, y), or if that is nothing, the way that the mob faces. */
static pm_vec aim(const pm_world *world, pm_mob mob, int32_t x, int32_t y, float speed) {
    fixed length;
    if (!pm__check_speed(for_errors(world), "speed", speed, &length)) return pm_xy(0, 0);
    if (!x && !y) {
        x = sign_of_dir(pm_get_facing(world, mob), X);
        y = sign_of_dir(pm_get_facing(world, mob), Y);
    }
    /* length_of rounds down, which matters less the longer the line. */
    const int32_t stretch = (1 << 28) / max32(max32(abs32(x), abs32(y)), 1);
    x *= stretch;
    y *= stretch;
    const int32_t whole = max32(length_of(x, y), 1);
    return pm_xy(to_float(scaled(length, x, whole)), to_float(scaled(length, y, whole)));
}

pm_vec pm_aim_ahead(const pm_world *world, pm_mob mob, float speed) {
    return check_asked_mob(world, "mob", mob) ? aim(world, mob, 0, 0, speed) : pm_xy(0, 0);
}

pm_vec pm_aim_at(const pm_world *world, pm_mob mob, pm_mob target, float speed) {
    if (!check_asked_mob(world, "mob", mob) || !check_asked_mob(world, "target", target)) {
        return pm_xy(0, 0);
    }
    const extent from = box_of(world, mob.slot), to = box_of(world, target.slot);
    int32_t halves[2];
    EACH_FLAT_AXIS(a) halves[a] = to.lo[a] + to.hi[a] - from.lo[a] - from.hi[a];
    return aim(world, mob, halves[X], halves[Y], speed);
}
