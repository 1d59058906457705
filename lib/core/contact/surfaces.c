#include "surfaces.h"

#include "../space/obstacles.h"
#include "../store/error.h"

bool pm__read_surface(pm_world *world, const pm_turf_def *def, surface *feel) {
    return pm__check_number(world, "slip", def->slip, 0, 1, &feel->slip) &&
           pm__check_number(world, "drag", def->drag, 0, 1, &feel->drag) &&
           pm__check_number(world, "conveyor_x", def->conveyor_x, -PM_MAX_SPEED, PM_MAX_SPEED,
                            &feel->conveyor[X]) &&
           pm__check_number(world, "conveyor_y", def->conveyor_y, -PM_MAX_SPEED, PM_MAX_SPEED,
                            &feel->conveyor[Y]);
}

const surface *pm__find_surface(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_STANDS)) return NULL;
    const extent box = extent_at(body->pos, body->size);
    const pm_tile at = centre_tile(&world->map, &box, body->level);
    const uint32_t tile = tile_number(&world->map, at.x, at.y, at.level);
    const surface *feel = &turf_kind_of(world, world->map.turfs[tile])->feel;
    if (!has_feel(feel)) return NULL;
    const obstacle turf = turf_obstacle(world, at.x, at.y, tile);
    return obstacle_top(&turf, &box) == z_of(box.lo) ? feel : NULL;
}

mob_speeds pm__speeds_on(const surface *feel, mob_speeds speeds) {
    /* An accel of 0 means at once, so it is never what is left on ice. */
    if (feel->slip)
        speeds.accel = max32(scaled(speeds.accel ? speeds.accel : speeds.move_speed,
                                    FIXED_ONE - feel->slip, FIXED_ONE),
                             1);
    speeds.decel = scaled(speeds.decel, FIXED_ONE - feel->slip, FIXED_ONE);
    speeds.move_speed = scaled(speeds.move_speed, FIXED_ONE - feel->drag, FIXED_ONE);
    return speeds;
}
