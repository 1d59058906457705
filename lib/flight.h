/* Fast path: keeps a mob coasting from one room to the next, and off plain walls. */
#ifndef PM_LIB_FLIGHT_H
#define PM_LIB_FLIGHT_H

#include "state.h"

/* Takes the turn of a mob that has come to the end of its coast, if it can do so by coasting on.
 * Otherwise it ends the coast and returns false, and the turn is still to be taken. */
bool pm__fly_on(pm_world *world, uint32_t slot);

#endif
