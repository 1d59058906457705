/* What the contests need of a rigid-body engine. rigid.c plays them on either, so that both get the
 * same help. */
#ifndef PEERS_RIGID_H
#define PEERS_RIGID_H

#include "../support/engine.h"

enum {
    TICKS_PER_SECOND = 60,
    SOLVER_ITERATIONS = 4, /* under both defaults, which favours them */
    /* An idle mob is a sleeping body, too heavy to be set going by those that bounce off it. */
    IDLE_MASS = 1000000,
    NO_MOB = -1
};

/* Subpixels a tick. */
typedef struct {
    int32_t x, y;
} velocity;

typedef struct {
    void *(*open)(const layout *plan, contest kind, script *scene);
    void (*step)(void *world);
    velocity (*get_velocity)(const void *world, int32_t mob);
    void (*set_velocity)(void *world, int32_t mob, velocity speed);
    /* The mobs but one that overlap the box, and the walls too if asked. */
    uint32_t (*count_in)(const void *world, rectangle box, int32_t except, bool walls);
    void (*churn)(void *world, int32_t x, int32_t y);
    corner (*locate)(const void *world, int32_t mob);
    void (*close)(void *world);
} physics;

/* Chipmunk2D has two broad phases, and which is the faster depends on the scene and its size. */
extern const physics chipmunk_tree_physics, chipmunk_hash_physics, box2d_physics;
extern const engine chipmunk_tree_engine, chipmunk_hash_engine, box2d_engine;

/* Can such an engine do the contest's work? */
bool rigid_plays(contest kind);

/* In a contest that wants them, an engine reports each contact in each step. The normal points from
 * the first to the second, and a wall is NO_MOB. */
bool rigid_wants_contacts(contest kind);
void rigid_report_contact(script *scene, int32_t first, int32_t second, double x, double y);

/* A Chipmunk2D with assertions on prints a notice when it is first used. This gets that over. */
void chipmunk_introduce(void);

#endif
