/* What the tests of triggers, surfaces and changing mobs share, on top of the fixture. */
#ifndef TESTS_SUPPORT_TRIGGERS_H
#define TESTS_SUPPORT_TRIGGERS_H

#include "fixture.h"

#define HEROES PM_GROUP(0)
#define GHOSTS PM_GROUP(1)

/* More entries for the fixture's log, in the world's own x and y. An area is "a1".
 *     "2 crosses m1;"  "2 uncrosses m1;"  "2 enters t3,1;"  "2 exits a1;"  "2 hits m1;"
 *     "2 destroyed;" */
pm_touch_hook log_crossed, log_uncrossed, log_entered, log_exited;
pm_bumped_hook log_bumped;
pm_destroyed_hook log_destroyed;

/* Those that have hooks log them. */
pm_mob_def sensor_def(int32_t pwidth, int32_t pheight); /* senses HEROES */
pm_mob_def plate_def(int32_t side);                     /* a floor object */
pm_mob_def shot_def(int32_t side);                      /* in HEROES, and otherwise plain */
pm_mob_def hero_def(int32_t side);                      /* tracks contacts too */
pm_turf_def doormat_def(void);                          /* entered and exited */
pm_area_def room_def(void);                             /* senses HEROES */

pm_mob_type add_type(pm_world *world, pm_mob_def def);
pm_area add_room(pm_world *world, pm_area_def def);
void paint_row(pm_world *world, pm_area area, int32_t first_column, int32_t last_column);
void steer_for(pm_world *world, pm_mob mob, pm_dir dir, int32_t ticks);

/* The status of a call that returned this id or slot. */
pm_status made_status(const pm_world *world, uint32_t made);

/* Plays the steps in a world of 16 by 16 tiles, once for each allocation that they make, refusing
 * that one. The step that fails must change nothing, and repeating it must lead to the usual end.
 */
typedef pm_status scene_step(pm_world *world, int32_t step);
void refuse_each_allocation(scene_step *take, int32_t steps);

void check_mentions(const pm_world *world, const char *word, const char *file, int line);

/* The call fails with that status, and a message that holds the word. */
#define assert_fails(world, status, want, word)                                                    \
    (assert_int_equal((status), (want)), check_mentions(world, word, __FILE__, __LINE__))

#endif
