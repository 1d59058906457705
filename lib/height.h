/* All that TWO_DIMENSIONAL removes, and what stands in for it. */
#ifndef PM_LIB_HEIGHT_H
#define PM_LIB_HEIGHT_H

#include "kinds.h"
#include "obstacles.h"

PM_HOT int32_t top_of(const mob_body *body) {
    return z_of(body->pos) + z_of(body->size);
}

/* Do their heights overlap or touch? */
PM_HOT bool heights_meet(const mob_body *a, const mob_body *b) {
    return z_of(a->pos) <= top_of(b) && z_of(b->pos) <= top_of(a);
}

/* Two roles, so that a walker need not look through a crowd on the floor for who is on its head. */
PM_HOT uint32_t stander_role(int32_t z) {
    return z == 0 ? MOB_STANDS_LOW : MOB_STANDS_HIGH;
}

#ifndef TWO_DIMENSIONAL

/* Each reads and checks the fields of a definition that concern height. */
bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind);
bool pm__read_mob_height(pm_world *world, mob_kind *kind);

PM_HOT void give_walker_height(pm_mob_def *def) {
    def->gravity = 1;
    def->fall_speed = 20;
    def->jump_speed = 8;
}

PM_HOT bool has_gravity(const pm_world *world, const mob_body *body) {
    return mob_kind_of(world, body->type)->speeds.gravity != 0;
}

bool pm__probe_ground(pm_world *world, uint32_t slot);

/* Is a step down blocked? The answer is kept until the mob moves or what is under it changes. */
PM_HOT bool on_ground(pm_world *world, uint32_t slot) {
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_QUIET) && (bits & MOB_STANDS)) return true;
    return bits & MOB_GROUND_KNOWN ? bits & MOB_GROUNDED : pm__probe_ground(world, slot);
}

PM_HOT bool may_fall(pm_world *world, uint32_t slot) {
    return has_gravity(world, body_in(world, slot)) && !on_ground(world, slot);
}

PM_HOT void apply_gravity(pm_world *world, uint32_t slot) {
    if (!may_fall(world, slot)) return;
    mob_body *body = body_in(world, slot);
    const mob_speeds *speeds = &mob_kind_of(world, body->type)->speeds;
    body->vel[Z] = max32(body->vel[Z] - speeds->gravity, -speeds->fall_speed);
}

PM_HOT void show_jumping(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!has_gravity(world, body) || (body->vel[Z] <= 0 && on_ground(world, slot))) return;
    body->bits = (body->bits & ~(uint32_t)MOB_STATE) | PM_JUMPING << MOB_STATE_SHIFT;
}

/* Visits what the mob stands on. False if a visit ended it. */
PM_HOT bool each_underfoot(const pm_world *world, uint32_t slot, obstacle_visitor *visit,
                           void *context) {
    const extent box = present_box(world, slot);
    return pm__each_blocker(world, slot, &box, Z, -1, visit, context);
}

bool pm__search_standers(const pm_world *world, const mob_body *body, slot_visitor *visit,
                         void *context);

PM_HOT bool may_have_standers(const pm_world *world, const mob_body *body) {
    return (body->bits & MOB_DENSE) &&
           (top_of(body) == 0 ? world->index.low_standers : world->index.high_standers);
}

/* Visits the mobs with gravity or contacts that are right on top of the body and do not ignore it.
 */
PM_HOT bool each_stander(const pm_world *world, const mob_body *body, slot_visitor *visit,
                         void *context) {
    return !may_have_standers(world, body) || pm__search_standers(world, body, visit, context);
}

#else

PM_HOT bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind) {
    (void)world;
    kind->top = def->dense ? FAR_AWAY : 0;
    return true;
}

PM_HOT bool pm__read_mob_height(pm_world *world, mob_kind *kind) {
    (void)world, (void)kind;
    return true;
}

PM_HOT void give_walker_height(pm_mob_def *def) {
    (void)def;
}

PM_HOT bool has_gravity(const pm_world *world, const mob_body *body) {
    (void)world, (void)body;
    return false;
}

PM_HOT bool may_fall(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
    return false;
}

PM_HOT void apply_gravity(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

PM_HOT void show_jumping(pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

/* On a flat map a mob stands on the turfs that it overlaps. */
PM_HOT bool each_underfoot(const pm_world *world, uint32_t slot, obstacle_visitor *visit,
                           void *context) {
    const mob_body *body = body_in(world, slot);
    const extent box = extent_at(body->pos, body->size);
    const rect area = footprint(&box), tiles = tiles_under(&world->map, &area);
    for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y++) {
        for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x++) {
            const uint32_t tile = tile_number(&world->map, x, y, body->level);
            if (!visit(context, &(obstacle){.what = turf_thing(world, tile)})) return false;
        }
    }
    return true;
}

PM_HOT bool may_have_standers(const pm_world *world, const mob_body *body) {
    (void)world, (void)body;
    return false;
}

PM_HOT bool each_stander(const pm_world *world, const mob_body *body, slot_visitor *visit,
                         void *context) {
    (void)world, (void)body, (void)visit, (void)context;
    return true;
}

#endif

/* The role that the body has where it is now, if it cares what it stands on. */
PM_HOT uint32_t standing_role(const pm_world *world, const mob_body *body) {
    const bool stands = (body->bits & MOB_TRACKS) || has_gravity(world, body);
    return stands ? stander_role(z_of(body->pos)) : 0;
}

#endif
