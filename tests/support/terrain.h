/* More for scenes that are played in all eight turnings: directions, slopes and heights. */
#ifndef TESTS_SUPPORT_TERRAIN_H
#define TESTS_SUPPORT_TERRAIN_H

#include "fixture.h"

/* A test whose body runs once in each turning, with `world` made from the rows. */
#define SCENE(name, rows)                                                                          \
    static void name##_scene(pm_world *world);                                                     \
    TEST(name) {                                                                                   \
        play_turned(name##_scene, rows);                                                           \
    }                                                                                              \
    static void name##_scene(pm_world *world)

void play_turned(void (*scene)(pm_world *world), const char *rows);

/* The world's directions for the scene's. */
pm_dir turned_dir(const pm_world *world, pm_dir dir);

/* Steers the mob in each of so many ticks. */
void hold_key(pm_world *world, pm_mob mob, pm_dir dir, int32_t ticks);

pm_mob_def pusher_def(int32_t side); /* dense, pushes PM_GROUP(0), and logs its bumps */
pm_mob_def load_def(int32_t side);   /* dense, in PM_GROUP(0), and logs its bumps */

#ifndef TWO_DIMENSIONAL
pm_mob_def cube_def(int32_t side);                 /* dense, with gravity 1; logs its bumps */
pm_mob_def slab_def(int32_t side, int32_t pdepth); /* dense, with no gravity; logs its bumps */

void put_column(pm_world *world, int32_t top, int32_t column, int32_t row);
void put_slope(pm_world *world, int32_t low, int32_t rise, pm_dir dir, int32_t column, int32_t row);
pm_mob spawn_raised(pm_world *world, pm_mob_def def, int32_t x, int32_t y, int32_t z);
pm_move_result move_up(pm_world *world, pm_mob mob, float z);

#define assert_xyz(world, mob, want_x, want_y, want_z)                                             \
    (assert_at(world, mob, want_x, want_y),                                                        \
     check_pair(world, 0, pm_get_pos(world, mob).z, 0, want_z, __FILE__, __LINE__))
#endif

#endif
