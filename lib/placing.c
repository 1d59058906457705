#include "placing.h"

#include "calls.h"
#include "error.h"
#include "index.h"
#include "touching.h"

bool pm__review_mob(pm_world *world, uint32_t slot, const mob_body *before, bool own_ground,
                    change *news) {
    const mob_body *body = body_in(world, slot);
    world->affected.count = 0;
    if (own_ground && (body->bits & MOB_STANDS) && !pm__note_affected(world, slot)) return false;
    if (before && !each_stander(world, before, pm__note_affected, world)) return false;
    if (!each_stander(world, body, pm__note_affected, world)) return false;
    return !world->affected.count || pm__review_affected(world, news);
}

/* Takes the mob out of the index and files it again as `shape` is placed, sized and dense. */
static void reshape(pm_world *world, uint32_t slot, const mob_body *shape, int32_t grid_number) {
    mob_body *body = body_in(world, slot);
    pm__index_remove(world, slot);
    EACH_AXIS(a) body->pos[a] = shape->pos[a], body->size[a] = shape->size[a];
    body->level = shape->level;
    body->bits = (body->bits & ~(uint32_t)MOB_DENSE) | (shape->bits & MOB_DENSE);
    pm__occupy(world, slot, grid_number);
}

/* Reviews a change of shape, and takes it back when out of memory. */
static bool review_or_undo(pm_world *world, uint32_t slot, const mob_body *before, bool own_ground,
                           change *news) {
    if (pm__review_mob(world, slot, before, own_ground, news)) return true;
    reshape(world, slot, before, (int32_t)grid_number_of(before));
    return false;
}

/* Returns whether the mob kept its room. */
PM_HOT bool put_box(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level) {
    mob_body *body = body_in(world, slot);
    const extent box = extent_at(pos, body->size);
    const rect area = footprint(&box);
    const bool keeps_room =
        level == body->level && z_of(pos) == z_of(body->pos) && rect_holds(&body->room, &area);
    EACH_AXIS(a) body->pos[a] = pos[a];
    body->level = level;
    if (!keeps_room) pm__occupy(world, slot, ALREADY_FILED);
    return keeps_room;
}

bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                  change *news) {
    const mob_body *body = body_in(world, slot);
    const bool may_carry = HAS_HEIGHT && (body->bits & MOB_DENSE) &&
                           (world->index.low_standers || world->index.high_standers);
    if (!(body->bits & MOB_STANDS) && !may_carry) {
        put_box(world, slot, pos, level);
        return true;
    }
    const mob_body before = *body;
    if (put_box(world, slot, pos, level) && (body->bits & MOB_QUIET)) {
        make_flags_due(world, slot);
        return true;
    }
    return review_or_undo(world, slot, &before, true, news);
}

pm_status pm_set_pos(pm_world *world, pm_mob mob, pm_pos pos) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body *body = stop_coasting(world, mob.slot);
    const int32_t at[AXES] = {XYZ_OF(pos)};
    change news = {0};
    if (pos.level != body->level || memcmp(at, body->pos, sizeof at) != 0) {
        if (!pm__check_place(world, pos, body->size)) return failure(world);
        if (!pm__relocate(world, mob.slot, at, pos.level, &news)) return PM_ERR_MEMORY;
        for (change *outer = world->telling; outer; outer = outer->outer) {
            outer->displaced |= outer->mover == mob.slot;
        }
    }
    EACH_AXIS(a) body->carry[a] = 0;
    pm__tell_news(world, &news);
    return PM_OK;
}

static pm_status change_shape(pm_world *world, uint32_t slot, const mob_body *shape,
                              int32_t grid_number) {
    const mob_body before = *body_in(world, slot);
    const bool resized = memcmp(shape->size, before.size, sizeof before.size) != 0;
    if (!resized && shape->bits == before.bits) return PM_OK;
    reshape(world, slot, shape, grid_number);
    change news = {0};
    if (!review_or_undo(world, slot, &before, resized, &news)) return PM_ERR_MEMORY;
    pm__tell_news(world, &news);
    return PM_OK;
}

pm_status pm_set_size(pm_world *world, pm_mob mob, pm_size size) {
    if (!may_move_mob(world, mob)) return failure(world);
    const mob_body *body = stop_coasting(world, mob.slot);
    int32_t sides[AXES] = {SIDES_OF(size)};
    if (!z_of(sides)) set_z(sides, z_of(body->size));
    if (!pm__check_size(world, sides) ||
        !pm__check_place(world, to_pos(body->pos, body->level), sides)) {
        return failure(world);
    }
    const int32_t grid_number = pm__reserve_grid(world, sides);
    if (grid_number < 0) return PM_ERR_MEMORY;
    mob_body shape = *body;
    EACH_AXIS(a) shape.size[a] = sides[a];
    return change_shape(world, mob.slot, &shape, grid_number);
}

pm_status pm_set_dense(pm_world *world, pm_mob mob, bool dense) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body shape = *stop_coasting(world, mob.slot);
    shape.bits = (shape.bits & ~(uint32_t)MOB_DENSE) | (dense ? MOB_DENSE : 0);
    return change_shape(world, mob.slot, &shape, (int32_t)grid_number_of(&shape));
}

pm_status pm_set_owner(pm_world *world, pm_mob mob, pm_mob owner) {
    if (!may_move_mob(world, mob)) return failure(world);
    if (!pm_same(owner, (pm_mob){0}) && !check_alive(world, "owner", owner)) return failure(world);
    mob_record *record = record_in(world, mob.slot);
    const pm_mob before = record->owner;
    if (pm_same(before, owner)) return PM_OK;
    record->owner = owner;
    if (!(stop_coasting(world, mob.slot)->bits & MOB_STANDS)) return PM_OK;
    change news = {0};
    world->affected.count = 0;
    if (!pm__note_affected(world, mob.slot) || !pm__review_affected(world, &news)) {
        record->owner = before;
        return PM_ERR_MEMORY;
    }
    pm__tell_news(world, &news);
    return PM_OK;
}
