/* A layout's walls as shapes for a rigid-body engine. */
#ifndef PEERS_WALLS_H
#define PEERS_WALLS_H

#include "../support/layout.h"

/* Covers the walls with few rectangles, and calls `add` for each. */
void merge_walls(const layout *plan, void (*add)(void *state, rectangle block), void *state);

#endif
