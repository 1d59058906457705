/* What part of the world is on the screen. */
#ifndef PIXELMOVE_CAMERA_H
#define PIXELMOVE_CAMERA_H

#include "values.h"

PM_BEGIN_DECLS

PM_END_DECLS

#endif
