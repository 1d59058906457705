/* What example-based tests share: a world drawn as text, a log of hook calls, asserts on places
 * and velocities, and an allocator that counts and fails. A helper fails the test if its call does.
 */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "validate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <pixelmove/pixelmove.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    size_t requests; /* for new or resized blocks */
    size_t fail_at;  /* the number of the request to refuse, from 1; zero: none */
    bool stays_out;  /* refuse all later requests too */
    size_t refusals;
    size_t bytes; /* held now */
} counting_heap;

/* An `allocate` function whose `user` is a counting_heap. */
void *counting_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* A scene is written once and played in each of the eight ways to mirror and transpose it. The
 * helpers below, and the log, speak in the scene's own x and y. Zero: as written. */
enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4, TURNINGS = 8 };

/* The `user` of every world made here. */
typedef struct {
    counting_heap heap; /* first, so that the allocator can share the pointer */
    uint32_t turning;
    pm_turf_type wall, pad, busy_pad;
    pm_bump_event last_bump;
    pm_mob other;  /* free for a test's hooks */
    int32_t count; /* likewise */
    char log[1 << 14];
} fixture;

fixture *fixture_of(const pm_world *world);

/* Rows are split by '/'. '.' is floor, '#' a wall, 'o' a pad that logs stepped_on and stepped_off,
 * and 'O' a busy pad, which logs stepping_on too. Tiles are 32 px unless given. */
pm_world *open_map(const char *rows);
pm_world *open_turned(uint32_t turning, int32_t tile, const char *rows);
pm_world *open_world(pm_world_def def);
pm_world *open_without_pads(pm_world_def def); /* so that it has no contacts to keep */
pm_world *open_field(void);                    /* 512 by 512 tiles of floor */
/* Destroys the world, and asserts that it was valid and gave back every byte. */
void close_world(pm_world *world);

pm_mob_def box_def(int32_t pwidth, int32_t pheight); /* logs its bumps */
pm_mob_def crate_def(int32_t side);                  /* dense too */
pm_mob_def visitor_def(int32_t side);                /* dense, and tracks contacts; logs nothing */

pm_turf_type put_turf(pm_world *world, pm_turf_def def, int32_t column, int32_t row);
void set_tile(pm_world *world, pm_turf_type type, int32_t column, int32_t row);
pm_mob spawn_new(pm_world *world, pm_mob_def def, int32_t x, int32_t y); /* of a new type */
void place_at(pm_world *world, pm_mob mob, int32_t x, int32_t y);
pm_move_result move_by(pm_world *world, pm_mob mob, float x, float y);
void give_vel(pm_world *world, pm_mob mob, float x, float y);
/* Validates the world after each, or in a large world after the last. Returns the number of turns
 * taken in the last. */
uint32_t run_ticks(pm_world *world, int32_t ticks);

/* Hooks that write one entry each. Mobs go by slot, and things are "edge", "m2" or "t3,1":
 *     "1 E t3,1;"   mob 1 bumped, eastward, the turf in column 3 and row 1
 *     "1 on m2;"  "1 stay m2 #2;"  "1 off m2 #2;"   with the event's ticks
 *     "1 acts;" */
pm_bump_hook log_bump;
pm_touch_hook log_on, log_stay, log_off;
pm_mob_hook log_action;
int32_t count_in_log(const pm_world *world, const char *text);
void clear_log(pm_world *world);

/* For the macros below, which keep the caller's line in a failure. */
pm_pos scene_pos(const pm_world *world, pm_mob mob);
pm_vec scene_vel(const pm_world *world, pm_mob mob);
void check_pair(const pm_world *world, double x, double y, double want_x, double want_y,
                const char *file, int line);
void check_log(pm_world *world, const char *want, const char *file, int line);

#define assert_ok(status) assert_int_equal((status), PM_OK)
#define assert_at(world, mob, want_x, want_y)                                                      \
    check_pair(world, scene_pos(world, mob).x, scene_pos(world, mob).y, want_x, want_y, __FILE__,  \
               __LINE__)
#define assert_vel(world, mob, want_x, want_y)                                                     \
    check_pair(world, scene_vel(world, mob).x, scene_vel(world, mob).y, want_x, want_y, __FILE__,  \
               __LINE__)
/* Asserts all that was logged since the last time, and clears the log. */
#define assert_log(world, want) check_log(world, want, __FILE__, __LINE__)

#endif
