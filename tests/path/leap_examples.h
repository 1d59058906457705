/* What the examples of paths that jump share. */
#ifndef TESTS_PATH_LEAP_EXAMPLES_H
#define TESTS_PATH_LEAP_EXAMPLES_H

#include "../support/platforms.h"

#ifndef TWO_DIMENSIONAL

#define GAP                                                                                        \
    "............|............|............|............|............|####...#####|####...#####|#" \
    "###...#####|####...#####|####...#####"
#define HALL "................|................|................|................|################"

static inline int32_t feet_of(const pm_world *world, pm_mob mob) {
    return pm_get_pos(world, mob).y + pm_get_box(world, mob).size.pheight;
}

static inline void assert_runs_to(pm_world *world, pm_mob mob, int32_t column, int32_t row) {
    const int32_t arrivals = tally_of(world, mob).arrivals;
    assert_ok(pm_move_to(world, mob, tile_at(column, row)));
    run_until_all_end(world, 2000);
    assert_endings(world, mob, arrivals + 1, 0);
    assert_true(centre_is_in(world, mob, tile_at(column, row)));
}

static inline int32_t gap_between(const pm_world *world, pm_mob a, pm_mob b) {
    return pm_gap(world, a, b, PM_EUCLIDEAN);
}

#endif

#endif
