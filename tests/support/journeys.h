/* What the tests of paths share: a walker that logs how its journeys end, and walking one out. */
#ifndef TESTS_SUPPORT_JOURNEYS_H
#define TESTS_SUPPORT_JOURNEYS_H

#include "fixture.h"

/* A map with one door, a tile wide. */
#define TWO_ROOMS "...#.../...#.../......./...#.../...#..."

/* A walker with no corner nudge, that logs "arrived;", "gave up;" and its sideways bumps as
 * "bump;".
 */
pm_mob_def traveller_def(int32_t side);

pm_tile tile_at(int32_t x, int32_t y);
bool centre_is_in(const pm_world *world, pm_mob mob, pm_tile tile);

/* Ticks until the mob has no destination, but at most `limit` times. Returns how many. */
int32_t walk_out(pm_world *world, pm_mob mob, int32_t limit);

/* Sends the mob, and asserts that it comes to rest in the tile with no bump. Returns the ticks. */
int32_t assert_journey(pm_world *world, pm_mob mob, int32_t x, int32_t y);

#endif
