/* Forwards to the flags.h that people edit. A build that names both switches on the command line
 * defines PM_SWITCHES_GIVEN, so that an edit there cannot contradict it. */
#if !defined(PIXELMOVE_FLAGS_H) && !defined(PM_SWITCHES_GIVEN)
#define PIXELMOVE_FLAGS_H
#include "../../flags.h"
#endif
