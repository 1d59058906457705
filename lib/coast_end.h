/* Fast path: the turn in which a coast ends, with none of a real turn's stages.
 *
 * It equals a real turn because a coasting mob has no mind, steering, gravity or friction. All that
 * its turn does is to set its pose and move it, and the move is taken here only if it is plain. */
#ifndef PM_LIB_COAST_END_H
#define PM_LIB_COAST_END_H

#include "draft.h"

/* For a coasting mob that is due; its draft may be null. It may run hooks. False: the mob has
 * stopped coasting, and still needs its turn. */
bool pm__coast_on(pm_world *world, uint32_t slot, turn_draft *draft);

#endif
