/* What the switches mean to the linker. Every other header starts from this one. */
#ifndef PIXELMOVE_LINKAGE_H
#define PIXELMOVE_LINKAGE_H

#include "flags.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PM_BEGIN_DECLS extern "C" {
#define PM_END_DECLS }
#else
#define PM_BEGIN_DECLS
#define PM_END_DECLS
#endif

/* The switches change the layout of structs, so they are part of a symbol that every game needs.
 * PM_SWITCHES names them for people. */
#if defined(TWO_DIMENSIONAL) && defined(NO_FLAGS)
#define PM_SWITCHES "TWO_DIMENSIONAL NO_FLAGS"
#define pm_world_create pm_world_create_needs_library_with_TWO_DIMENSIONAL_with_NO_FLAGS
#elif defined(TWO_DIMENSIONAL)
#define PM_SWITCHES "TWO_DIMENSIONAL"
#define pm_world_create pm_world_create_needs_library_with_TWO_DIMENSIONAL_without_NO_FLAGS
#elif defined(NO_FLAGS)
#define PM_SWITCHES "NO_FLAGS"
#define pm_world_create pm_world_create_needs_library_without_TWO_DIMENSIONAL_with_NO_FLAGS
#else
#define PM_SWITCHES "default"
#define pm_world_create pm_world_create_needs_library_without_TWO_DIMENSIONAL_without_NO_FLAGS
#endif

#endif
