/* Three ways to turn the same keys into movement, each with a mob in one yard. */
#ifndef CONTROLS_SCHEMES_H
#define CONTROLS_SCHEMES_H

#include <pixelmove/pixelmove.h>

enum { TILE = 32, HALF_TILE = TILE / 2 };

typedef enum { EIGHT_WAY, FOUR_WAY, VEHICLE, SCHEMES } scheme;

/* The vehicle's data. Its box stays upright whichever way it points. */
typedef struct {
    float heading; /* radians, clockwise from east */
} vehicle;

typedef struct {
    pm_world *world;
    pm_mob mobs[SCHEMES];
} yard;

/* The caller destroys the world. */
bool open_yard(yard *place, pm_error *error);

/* Steers that scheme's mob for one tick, by the keys that are down or by a stick. */
void steer_by(const yard *place, scheme which, pm_vec stick);

#endif
