/* Turning sleep and heartbeats off and on in a dungeon that is being played. */
#ifndef DUNGEON_MINDS_H
#define DUNGEON_MINDS_H

#include "../scenes/dungeon.h"

enum { HEARTBEAT = 240 }; /* ticks */

typedef struct {
    bool no_sleep, heartbeat;
    pm_mob_type types[2][2]; /* by those two; all zero for a new dungeon */
} monster_minds;

/* Sleep is set in a type, so the monsters change type. They keep their places and their plans. */
void change_minds(dungeon *scene, monster_minds *minds);

#endif
