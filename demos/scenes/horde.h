/* Walkers that all make for one goal, round the walls of an arena, and press on each other there.
 */
#ifndef SCENES_HORDE_H
#define SCENES_HORDE_H

#include "flow.h"
#include "random.h"

/* It must be the `user` of its members' world. All zero: not yet opened. */
typedef struct {
    flow_field flow;    /* which has the goal */
    map_point waypoint; /* where the goal is drifting to */
} horde;

/* A member's definition, but for a size. */
pm_mob_def horde_member_def(void);

/* Learns the arena's walls, unless it has already. False if out of memory. */
bool horde_open(horde *pack, const pm_world *world, map_point goal);
void horde_close(horde *pack);

/* Puts the goal there, or as near as the map allows. */
void horde_lead(horde *pack, map_point goal);

/* Lets the goal drift for one tick, between random places near `home`. */
void horde_drift(horde *pack, map_point home, random_source *dice);

#endif
