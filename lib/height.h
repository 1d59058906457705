/* All that TWO_DIMENSIONAL removes, and what stands in for it. */
#ifndef PM_LIB_HEIGHT_H
#define PM_LIB_HEIGHT_H

#include "extras.h"
#include "obstacles.h"

PM_HOT int32_t top_of(const mob_body *body) {
    return z_of(body->pos) + z_of(body->size);
}

/* Do their heights overlap or touch? */
PM_HOT bool heights_meet(const mob_body *a, const mob_body *b) {
    return z_of(a->pos) <= top_of(b) && z_of(b->pos) <= top_of(a);
}

PM_HOT bool heights_overlap(const mob_body *a, const mob_body *b) {
    return !HAS_HEIGHT || (z_of(a->pos) < top_of(b) && z_of(b->pos) < top_of(a));
}

/* Two roles, so that a walker need not look through a crowd on the floor for who is on its head. */
PM_HOT uint32_t stander_role(int32_t z) {
    return z == 0 ? MOB_STANDS_LOW : MOB_STANDS_HIGH;
}

#ifndef TWO_DIMENSIONAL

/* Each reads and checks the fields of a definition that concern height. */
bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind);
bool pm__read_mob_height(pm_world *world, mob_kind *kind, pm_speeds *speeds);
bool pm__read_height_speeds(pm_world *world, const pm_speeds *given, mob_speeds *speeds);

PM_HOT void give_height_speeds(const mob_speeds *own, pm_speeds *speeds) {
    speeds->gravity = to_float(own->gravity);
    speeds->fall_speed = to_float(own->fall_speed);
    speeds->jump_speed = to_float(own->jump_speed);
}

PM_HOT void give_projectile_height(pm_mob_def *def) {
    def->pdepth = def->pwidth;
}

PM_HOT void give_walker_height(pm_mob_def *def) {
    def->gravity = 1;
    def->fall_speed = 20;
    def->jump_speed = 8;
}

PM_HOT uint32_t falling_bit(const mob_speeds *speeds) {
    return speeds->gravity ? MOB_FALLS : 0;
}

bool pm__probe_ground(pm_world *world, uint32_t slot);

/* Is a step down blocked? The answer is kept until the mob moves or what is under it changes. */
PM_HOT bool on_ground(pm_world *world, uint32_t slot) {
    const uint32_t bits = body_in(world, slot)->bits;
    if ((bits & MOB_QUIET) && (bits & MOB_STANDS)) return true;
    return bits & MOB_GROUND_KNOWN ? bits & MOB_GROUNDED : pm__probe_ground(world, slot);
}

PM_HOT bool may_fall(pm_world *world, uint32_t slot) {
    return (body_in(world, slot)->bits & MOB_FALLS) && !on_ground(world, slot);
}

PM_HOT bool wishes_to_jump(const pm_world *world, uint32_t slot) {
    const mob_extra *extra = extra_of(world, slot);
    return extra && extra->jump_wish_left;
}

/* For a mob with extras: see jumping.c. */
void pm__grant_jump_wish(pm_world *world, uint32_t slot);
void pm__count_coyote_time(pm_world *world, uint32_t slot, bool grounded);

PM_HOT void apply_gravity(pm_world *world, uint32_t slot) {
    if (may_fall(world, slot)) {
        mob_body *body = body_in(world, slot);
        const mob_speeds *speeds = speeds_of(world, slot);
        const fixed fastest = speeds->fall_speed ? speeds->fall_speed : FIXED_MAX_SPEED;
        body->vel[Z] = max32(body->vel[Z] - speeds->gravity, -fastest);
    }
    if (wishes_to_jump(world, slot)) pm__grant_jump_wish(world, slot);
}

PM_HOT void show_jumping(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_FALLS)) return;
    const bool grounded = body->vel[Z] <= 0 && on_ground(world, slot);
    if (body->bits & MOB_EXTRA) pm__count_coyote_time(world, slot, grounded);
    if (!grounded) body->bits = (body->bits & ~(uint32_t)MOB_STATE) | PM_JUMPING << MOB_STATE_SHIFT;
}

/* Visits the turfs and dense mobs that the mob, with that box, stands on. False if a visit ended
 * it. */
PM_HOT bool each_support(const pm_world *world, uint32_t slot, const extent *box,
                         obstacle_visitor *visit, void *context) {
    return pm__each_blocker(world, slot, box, Z, -1, visit, context);
}

#else

PM_HOT bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind) {
    (void)world;
    kind->top = def->dense ? FAR_AWAY : 0;
    return true;
}

PM_HOT bool pm__read_mob_height(pm_world *world, mob_kind *kind, pm_speeds *speeds) {
    (void)world, (void)kind, (void)speeds;
    return true;
}

PM_HOT bool pm__read_height_speeds(pm_world *world, const pm_speeds *given, mob_speeds *speeds) {
    (void)world, (void)given, (void)speeds;
    return true;
}

PM_HOT void give_height_speeds(const mob_speeds *own, pm_speeds *speeds) {
    (void)own, (void)speeds;
}

PM_HOT void give_projectile_height(pm_mob_def *def) {
    (void)def;
}

PM_HOT void give_walker_height(pm_mob_def *def) {
    (void)def;
}

PM_HOT uint32_t falling_bit(const mob_speeds *speeds) {
    (void)speeds;
    return 0;
}

PM_HOT bool wishes_to_jump(const pm_world *world, uint32_t slot) {
    (void)world, (void)slot;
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
PM_HOT bool each_support(const pm_world *world, uint32_t slot, const extent *box,
                         obstacle_visitor *visit, void *context) {
    const rect area = footprint(box), tiles = tiles_under(&world->map, &area);
    obstacle turf = {0};
    for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y++) {
        for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x++) {
            turf.what =
                turf_thing(world, tile_number(&world->map, x, y, body_in(world, slot)->level));
            if (!visit(context, &turf)) return false;
        }
    }
    return true;
}

#endif

/* The role that the body has where it is now, if it cares what it stands on. */
PM_HOT uint32_t standing_role(const mob_body *body) {
    return body->bits & (MOB_TRACKS | MOB_FALLS) ? stander_role(z_of(body->pos)) : 0;
}

#endif
