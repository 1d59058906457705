/* The figures of one run, for the table and the chart. */
#ifndef PEERS_RESULTS_H
#define PEERS_RESULTS_H

#include "../support/engine.h"

#include <stdio.h>

enum { PIXELMOVE_FLAT, PIXELMOVE_DEFAULT, HAND_WRITTEN, CHIPMUNK, BOX2D, ENTRANTS };
enum { SCENES = CONTEST_CHURN + 1, MAX_SIZES = 4 };

typedef struct {
    const char *entrants[ENTRANTS];
    const char *about[SCENES], *unit[SCENES];
    int32_t mobs[MAX_SIZES], sizes; /* each is ten times the one before */
    double nanoseconds[SCENES][MAX_SIZES][ENTRANTS];
} results;

/* Writes an SVG picture with a panel for each scene. */
void draw_chart(FILE *out, const results *run);

#endif
