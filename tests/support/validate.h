/* Has the core check its index, and every fact that it stores, against the mobs themselves. That
 * takes time in proportion to the mobs, and is for between calls: not from a hook. */
#ifndef TESTS_SUPPORT_VALIDATE_H
#define TESTS_SUPPORT_VALIDATE_H

#include <pixelmove/pixelmove.h>

/* The core's words for the first fault, or "" if there is none. */
const char *fault_in(const pm_world *world);

/* Fails a cmocka test at the caller's line. */
#define assert_valid(world) assert_string_equal(fault_in(world), "")

/* For programs without cmocka. */
void abort_unless_valid(const pm_world *world);

#endif
