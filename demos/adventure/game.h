/* The rules of a small adventure. They know nothing of SDL: a test can play them. */
#ifndef ADVENTURE_GAME_H
#define ADVENTURE_GAME_H

#include <pixelmove/pixelmove.h>

enum { TILE = 16, ROOM_WIDTH = 16, ROOM_HEIGHT = 11 }; /* pixels; tiles */
enum { FULL_HEALTH = 5, SWING_TICKS = 12 };

/* Alarms. Nothing happens when one rings: what counts is the time that it has left. */
enum { HURTING, SWINGING, RELOADING };

typedef enum { PLAYING, WON, LOST } outcome;

/* The data of the hero and of each monster. */
typedef struct {
    int32_t health;
} creature;

/* What the player asks for in one tick. */
typedef struct {
    pm_vec stick;
    bool sword, bow;
} orders;

/* The world's `user`, so it must stay where it is. */
typedef struct {
    pm_world *world;
    pm_mob hero;
    bool has_key;
    outcome outcome;
} adventure;

/* Starts afresh, in a new world that the caller destroys. Only a failure sets `error`. */
void adventure_start(adventure *game, pm_error *error);

/* Call it before each pm_tick. */
void adventure_obey(adventure *game, orders wish);

#endif
