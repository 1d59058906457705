/* Checks the core's index, and every fact that it stores, against the mobs themselves. That
 * takes time in proportion to the mobs, and is for between calls: not from a hook. */
#ifndef TESTS_SUPPORT_VALIDATE_H
#define TESTS_SUPPORT_VALIDATE_H

#include <pixelmove/pixelmove.h>

/* The first fault in words; if there is none, null from the one and "" from the other. */
const char *find_fault(const pm_world *world);
const char *fault_in(const pm_world *world);

/* Fails a cmocka test at the caller's line. */
#define assert_valid(world) assert_string_equal(fault_in(world), "")

/* For programs without cmocka. */
void abort_unless_valid(const pm_world *world);

/* So that a test of pushing can tell that it has met that fast path. */
bool has_push_grid(const pm_world *world);

/* Makes the world work as it would on a machine without AVX2. */
void forbid_avx2(pm_world *world);

#endif
