/* Chipmunk2D, in pixels and seconds, which its defaults are meant for. */
#include "../support/give_up.h"
#include "rigid.h"
#include "walls.h"

#include <chipmunk/chipmunk.h>

enum { GHOSTS = 1 }; /* shapes of one group pass through each other */
enum { HASH_CELL_TILES = 2, HASH_CELLS_PER_MOB = 4 }; /* faster than a tile and ten */

static const cpFloat one_subpixel_a_tick = (cpFloat)TICKS_PER_SECOND / SUBPIXELS;

typedef struct {
    const layout *plan;
    contest kind;
    script *scene;
    cpSpace *space;
    cpShape **shapes; /* the mobs, and then the walls */
    int32_t count;
} room;

static cpShape *add_shape(const room *all, cpShape *shape) {
    cpShapeSetElasticity(shape, contest_steers(all->kind) ? 0 : 1);
    cpShapeSetFriction(shape, 0);
    return cpSpaceAddShape(all->space, shape);
}

static cpBB edges_of(rectangle box) {
    return cpBBNew(box.x, box.y, box.x + box.width, box.y + box.height);
}

static void add_wall(void *state, rectangle block) {
    room *all = state;
    all->shapes[all->count++] =
        add_shape(all, cpBoxShapeNew2(cpSpaceGetStaticBody(all->space), edges_of(block), 0));
}

/* With an infinite moment it cannot turn. */
static cpShape *add_box(const room *all, layout_mob mob, cpFloat mass) {
    cpBody *body = cpBodyNew(mass, INFINITY);
    cpBodySetPosition(body, cpv(mob.x + mob.width / 2.0, mob.y + mob.height / 2.0));
    cpSpaceAddBody(all->space, body);
    return add_shape(all, cpBoxShapeNew(body, mob.width, mob.height, 0));
}

static velocity get_velocity(const void *state, int32_t mob) {
    const cpVect speed = cpBodyGetVelocity(cpShapeGetBody(((const room *)state)->shapes[mob]));
    return (velocity){(int32_t)(speed.x / one_subpixel_a_tick),
                      (int32_t)(speed.y / one_subpixel_a_tick)};
}

static void set_velocity(void *state, int32_t mob, velocity speed) {
    cpBodySetVelocity(cpShapeGetBody(((room *)state)->shapes[mob]),
                      cpvmult(cpv(speed.x, speed.y), one_subpixel_a_tick));
}

static void add_mob(room *all, int32_t number) {
    const contest kind = all->kind;
    const layout_mob mob = all->plan->mobs[number];
    cpShape *shape = add_box(all, mob, contest_moves(kind, number) ? 1 : IDLE_MASS);
    all->shapes[all->count++] = shape;
    cpShapeSetUserData(shape, (void *)&all->shapes[number]);
    if (!contest_blocks(kind)) {
        cpShapeSetFilter(shape, cpShapeFilterNew(GHOSTS, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
    if (contest_bounces(kind, number)) set_velocity(all, number, (velocity){mob.vx, mob.vy});
    if (!contest_moves(kind, number)) cpBodySleep(cpShapeGetBody(shape));
}

static int32_t mob_of(const room *all, const cpShape *shape) {
    cpShape **entry = (cpShape **)cpShapeGetUserData(shape);
    return entry ? (int32_t)(entry - all->shapes) : NO_MOB;
}

static cpBool report_contact(cpArbiter *contact, cpSpace *space, void *state) {
    (void)space;
    const room *all = state;
    CP_ARBITER_GET_SHAPES(contact, first, second);
    const cpVect normal = cpArbiterGetNormal(contact);
    rigid_report_contact(all->scene, mob_of(all, first), mob_of(all, second), normal.x, normal.y);
    return cpTrue;
}

static void *open_room(const layout *plan, contest kind, script *scene, bool hashed) {
    room *all = zeroed(1, sizeof *all);
    const size_t most = (size_t)plan->def.mobs + (size_t)plan->side * (size_t)plan->side;
    *all = (room){.plan = plan,
                  .kind = kind,
                  .scene = scene,
                  .space = cpSpaceNew(),
                  .shapes = zeroed(most, sizeof(cpShape *))};
    cpSpaceSetIterations(all->space, SOLVER_ITERATIONS);
    cpSpaceSetSleepTimeThreshold(all->space, 0.5);
    cpSpaceSetIdleSpeedThreshold(all->space, 0.5);
    if (hashed) {
        cpSpaceUseSpatialHash(all->space, HASH_CELL_TILES * plan->def.tile,
                              HASH_CELLS_PER_MOB * plan->def.mobs);
    }
    if (rigid_wants_contacts(kind)) {
        cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(all->space);
        handler->preSolveFunc = report_contact;
        handler->userData = all;
    }
    for (int32_t i = 0; i < plan->def.mobs; i++) add_mob(all, i);
    merge_walls(plan, add_wall, all);
    return all;
}

static void *open_with_tree(const layout *plan, contest kind, script *scene) {
    return open_room(plan, kind, scene, false);
}

static void *open_with_hash(const layout *plan, contest kind, script *scene) {
    return open_room(plan, kind, scene, true);
}

static void step(void *state) {
    cpSpaceStep(((room *)state)->space, 1.0 / TICKS_PER_SECOND);
}

typedef struct {
    const room *all;
    int32_t except;
    bool walls;
    uint32_t count;
} tally;

static void count_shape(cpShape *shape, void *state) {
    tally *found = state;
    const int32_t mob = mob_of(found->all, shape);
    found->count += mob == NO_MOB ? found->walls : mob != found->except;
}

static uint32_t count_in(const void *state, rectangle box, int32_t except, bool walls) {
    tally found = {state, except, walls, 0};
    cpSpaceBBQuery(found.all->space, edges_of(box), CP_SHAPE_FILTER_ALL, count_shape, &found);
    return found.count;
}

static void churn(void *state, int32_t x, int32_t y) {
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

const physics chipmunk_tree_physics = {open_with_tree, step,  get_velocity, set_velocity,
                                       count_in,       churn, locate,       close_room};
const physics chipmunk_hash_physics = {open_with_hash, step,  get_velocity, set_velocity,
                                       count_in,       churn, locate,       close_room};
