/* This build, as the tables head its columns. */
#ifndef SUPPORT_BUILD_NAME_H
#define SUPPORT_BUILD_NAME_H

#include <pixelmove/pixelmove.h>

#if defined(TWO_DIMENSIONAL) && defined(NO_FLAGS)
#define BUILD_NAME "both switches"
#else
#define BUILD_NAME PM_SWITCHES
#endif

#endif
