/* An engine that lost its mobs, or let them stop, would have had less to do than the others. */
#ifndef SUPPORT_REFEREE_H
#define SUPPORT_REFEREE_H

#include "racer.h"

/* Ends the program unless the racer did the contest's work, and its mobs are still moving, out of
 * the walls and, if they block, out of each other. A horde need not move, and only an exact engine
 * must keep one apart. It may play a few more ticks. */
void referee_check(const racer *one);

#endif
