#include "terrain.h"

void play_turned(void (*scene)(pm_world *world), const char *rows) {
    for (uint32_t turning = 0; turning < TURNINGS; turning++) {
        pm_world *world = open_turned(turning, 32, rows);
        scene(world);
        close_world(world);
    }
}

static pm_dir swapped(pm_dir dir, pm_dir a, pm_dir b) {
    return (dir & ~(a | b)) | (dir & a ? b : 0) | (dir & b ? a : 0);
}

pm_dir turned_dir(const pm_world *world, pm_dir dir) {
    const uint32_t turning = fixture_of(world)->turning;
    if (turning & TRANSPOSE) dir = swapped(swapped(dir, PM_EAST, PM_SOUTH), PM_WEST, PM_NORTH);
    if (turning & MIRROR_X) dir = swapped(dir, PM_EAST, PM_WEST);
    if (turning & MIRROR_Y) dir = swapped(dir, PM_NORTH, PM_SOUTH);
    return dir;
}

void hold_key(pm_world *world, pm_mob mob, pm_dir dir, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(pm_move(world, mob, turned_dir(world, dir)));
        run_ticks(world, 1);
    }
}

pm_mob_def pusher_def(int32_t side) {
    pm_mob_def def = crate_def(side);
    def.pushes = PM_GROUP(0);
    return def;
}

pm_mob_def load_def(int32_t side) {
    pm_mob_def def = crate_def(side);
    def.groups = PM_GROUP(0);
    return def;
}

#ifndef TWO_DIMENSIONAL
pm_mob_def slab_def(int32_t side, int32_t pdepth) {
    pm_mob_def def = crate_def(side);
    def.pdepth = pdepth;
    return def;
}

pm_mob_def cube_def(int32_t side) {
    pm_mob_def def = slab_def(side, side);
    def.gravity = 1;
    return def;
}

void put_column(pm_world *world, int32_t top, int32_t column, int32_t row) {
    put_turf(world, (pm_turf_def){.pdepth = top}, column, row);
}

void put_slope(pm_world *world, int32_t low, int32_t rise, pm_dir dir, int32_t column,
               int32_t row) {
    const pm_turf_def def = {.pdepth = low, .ramp = rise, .ramp_dir = turned_dir(world, dir)};
    put_turf(world, def, column, row);
}

pm_mob spawn_raised(pm_world *world, pm_mob_def def, int32_t x, int32_t y, int32_t z) {
    def.ramp_dir = turned_dir(world, def.ramp_dir);
    const pm_mob mob = spawn_new(world, def, x, y);
    pm_pos pos = pm_get_pos(world, mob);
    pos.z = z;
    assert_ok(pm_set_pos(world, mob, pos));
    return mob;
}

pm_move_result move_up(pm_world *world, pm_mob mob, float z) {
    const pm_move_result result = pm_pixel_move(world, mob, (pm_vec){.z = z});
    assert_ok(result.status);
    return result;
}
#endif
