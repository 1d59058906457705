/* Sending a mob somewhere. */
#ifndef PIXELMOVE_PATHS_H
#define PIXELMOVE_PATHS_H

#include "values.h"

PM_BEGIN_DECLS

PM_END_DECLS

#endif
