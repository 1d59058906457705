/* pixelmove: moves boxes pixel by pixel over a tile map. This includes all that needs only libc. */
#ifndef PIXELMOVE_PIXELMOVE_H
#define PIXELMOVE_PIXELMOVE_H

#include "areas.h"
#include "camera.h"
#include "hooks.h"
#include "mob.h"
#include "movement.h"
#include "paths.h"
#include "query.h"
#include "steering.h"
#include "tick.h"
#include "trace.h"
#include "types.h"
#include "values.h"
#include "world.h"

#endif
