/* The figures of one run, for the tables and the chart. */
#ifndef PEERS_RESULTS_H
#define PEERS_RESULTS_H

#include "../support/contest.h"

#include <stdio.h>

enum { PIXELMOVE_FLAT, PIXELMOVE_DEFAULT, HAND_WRITTEN, CHIPMUNK, BOX2D, ENTRANTS };
enum { TILE_SIZES = 2 };

/* One entrant in one scene. All zero: it did not play. */
typedef struct {
    double nanoseconds;
    double speed; /* times the hand-written mover's */
    double lead;  /* the speed of pixelmove's default build, in times this one's */
} result;

typedef struct {
    const char *entrants[ENTRANTS];
    int32_t mobs, tiles[TILE_SIZES];
    result of[TILE_SIZES][CONTEST_COUNT][ENTRANTS];
} results;

/* Writes an SVG picture of the game scenes, with a panel for each size of tile. */
void draw_chart(FILE *out, const results *run);

#endif
