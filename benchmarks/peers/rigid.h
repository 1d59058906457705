/* What the two rigid-body engines share, so that both get the same help. */
#ifndef PEERS_RIGID_H
#define PEERS_RIGID_H

#include "../support/engine.h"

enum {
    TICKS_PER_SECOND = 60,
    SOLVER_ITERATIONS = 4, /* under both defaults: nothing here is stacked */
    /* They find a contact after the move: up to a tick's travel deep, more for a mob that was hit.
     */
    RIGID_SLACK = 2 * TOP_SPEED,
    /* An idle mob is a sleeping body, too heavy to be set going by those that bounce off it. */
    IDLE_MASS = 1000000
};

/* Pixels. */
typedef struct {
    int32_t x, y, width, height;
} wall_block;

/* Covers the walls with few rectangles, and calls `add` for each. */
void merge_walls(const layout *plan, void (*add)(void *state, wall_block block), void *state);

/* A Chipmunk2D with assertions on prints a notice when it is first used. This gets that over with.
 */
void chipmunk_introduce(void);

/* Chipmunk2D has two broad phases, and which is the faster depends on the scene and its size. */
extern const engine chipmunk_tree_engine, chipmunk_hash_engine, box2d_engine;

#endif
