/* Chipmunk2D, in pixels and seconds, which its defaults are meant for. */
#include "../support/give_up.h"
#include "rigid.h"

#include <chipmunk/chipmunk.h>

enum { GHOSTS = 1 }; /* shapes of one group pass through each other */
enum { HASH_CELL_TILES = 2, HASH_CELLS_PER_MOB = 4 }; /* faster than a tile and ten */

typedef struct {
    const layout *plan;
    cpSpace *space;
    cpShape **shapes; /* the mobs, and then the walls */
    int32_t count;
} room;

static cpShape *add_shape(const room *all, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    cpShapeSetFriction(shape, 0);
    return cpSpaceAddShape(all->space, shape);
}

static void add_wall(void *state, wall_block block) {
    room *all = state;
    const cpBB edges = cpBBNew(block.x, block.y, block.x + block.width, block.y + block.height);
    all->shapes[all->count++] =
        add_shape(all, cpBoxShapeNew2(cpSpaceGetStaticBody(all->space), edges, 0));
}

/* With an infinite moment it cannot turn. */
static cpShape *add_box(const room *all, layout_mob mob, cpFloat mass) {
    cpBody *body = cpBodyNew(mass, INFINITY);
    cpBodySetPosition(body, cpv(mob.x + mob.width / 2.0, mob.y + mob.height / 2.0));
    cpSpaceAddBody(all->space, body);
    return add_shape(all, cpBoxShapeNew(body, mob.width, mob.height, 0));
}

static void add_mob(room *all, layout_mob mob, bool moves, bool blocks) {
    cpShape *shape = add_box(all, mob, moves ? 1 : IDLE_MASS);
    all->shapes[all->count++] = shape;
    if (!blocks) {
        cpShapeSetFilter(shape, cpShapeFilterNew(GHOSTS, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
    if (moves) {
        cpBodySetVelocity(cpShapeGetBody(shape),
                          cpvmult(cpv(mob.vx, mob.vy), (cpFloat)TICKS_PER_SECOND / SUBPIXELS));
    } else {
        cpBodySleep(cpShapeGetBody(shape));
    }
}

static void *open_room(const layout *plan, contest kind, bool hashed) {
    room *all = zeroed(1, sizeof *all);
    const size_t most = (size_t)plan->def.mobs + (size_t)plan->side * (size_t)plan->side;
    *all = (room){.plan = plan, .space = cpSpaceNew(), .shapes = zeroed(most, sizeof(cpShape *))};
    cpSpaceSetIterations(all->space, SOLVER_ITERATIONS);
    cpSpaceSetSleepTimeThreshold(all->space, 0.5);
    cpSpaceSetIdleSpeedThreshold(all->space, 0.5);
    if (hashed) {
        cpSpaceUseSpatialHash(all->space, HASH_CELL_TILES * plan->def.tile,
                              HASH_CELLS_PER_MOB * plan->def.mobs);
    }
    for (int32_t i = 0; i < plan->def.mobs; i++) {
        add_mob(all, plan->mobs[i], contest_moves(kind, i), kind != CONTEST_BOUNCE);
    }
    merge_walls(plan, add_wall, all);
    return all;
}

static void *open_with_tree(const layout *plan, contest kind) {
    return open_room(plan, kind, false);
}

static void *open_with_hash(const layout *plan, contest kind) {
    return open_room(plan, kind, true);
}

static void tick(void *state) {
    cpSpaceStep(((room *)state)->space, 1.0 / TICKS_PER_SECOND);
}

static void shoot(void *state, int32_t x, int32_t y) {
    const room *all = state;
    cpShape *shape =
        add_box(all, (layout_mob){.x = x, .y = y, .width = SHOT_SIDE, .height = SHOT_SIDE}, 1);
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(all->space, shape);
    cpSpaceRemoveBody(all->space, body);
    cpShapeFree(shape);
    cpBodyFree(body);
}

static corner locate(const void *state, int32_t mob) {
    const room *all = state;
    const cpVect centre = cpBodyGetPosition(cpShapeGetBody(all->shapes[mob]));
    const layout_mob *start = &all->plan->mobs[mob];
    return (corner){centre.x - start->width / 2.0, centre.y - start->height / 2.0};
}

static void note_contact(cpBody *body, cpArbiter *contact, void *found) {
    (void)body;
    (void)contact;
    *(bool *)found = true;
}

static void close_room(void *state) {
    room *all = state;
    /* cpSpaceFree leaks the contacts of some bodies that are still asleep. */
    for (int32_t i = 0; i < all->plan->def.mobs; i++) {
        cpBody *body = cpShapeGetBody(all->shapes[i]);
        bool touches = false;
        cpBodyEachArbiter(body, note_contact, &touches);
        if (touches) cpBodyActivate(body);
    }
    cpSpaceFree(all->space);
    for (int32_t i = 0; i < all->count; i++) {
        if (i < all->plan->def.mobs) cpBodyFree(cpShapeGetBody(all->shapes[i]));
        cpShapeFree(all->shapes[i]);
    }
    free((void *)all->shapes);
    free(all);
}

void chipmunk_introduce(void) {
    cpSpaceFree(cpSpaceNew());
}

const engine chipmunk_tree_engine = {"Chipmunk2D", RIGID_SLACK, open_with_tree, tick,
                                     shoot,        locate,      close_room};
const engine chipmunk_hash_engine = {"Chipmunk2D", RIGID_SLACK, open_with_hash, tick,
                                     shoot,        locate,      close_room};
