/* Changing what one mob is: its size, density, type, speeds and owner. */
#include "../contact/hooks.h"
#include "../contact/placing.h"
#include "../move/flags.h"
#include "../space/index.h"
#include "../space/push_grid.h"
#include "../space/room.h"
#include "../store/coasts.h"
#include "../store/error.h"
#include "../store/memory.h"
#include "../store/names.h"
#include "type_height.h"
#include "types.h"

/* Makes the mob what `shape` is, but does not tell the news. */
static bool take_shape(pm_world *world, uint32_t slot, const mob_body *shape, bool own_ground,
                       change *news) {
    if (!pm__reserve_grid(world, shape->size, shape->bits)) return false;
    const mob_body before = *body_in(world, slot);
    pm__reshape(world, slot, shape);
    return pm__review_or_undo(world, slot, &before, own_ground, news);
}

static pm_status change_shape(pm_world *world, uint32_t slot, const mob_body *shape) {
    const mob_body *body = body_in(world, slot);
    const bool resized = memcmp(shape->size, body->size, sizeof body->size) != 0;
    if (!resized && shape->bits == body->bits) return PM_OK;
    change news = {0};
    if (!take_shape(world, slot, shape, resized, &news)) return PM_ERR_MEMORY;
    disturb(world, slot);
    pm__tell_news(world, &news);
    return PM_OK;
}

static uint32_t with_bits(uint32_t bits, uint32_t which, uint32_t values) {
    return (bits & ~which) | (values & which);
}

static bool read_size(pm_world *world, pm_size size, mob_body *shape) {
    int32_t sides[AXES] = {SIDES_OF(size)};
    if (!z_of(sides) || is_side_view(world)) set_z(sides, z_of(shape->size));
    EACH_AXIS(a) shape->size[a] = sides[a];
    return pm__check_size(world, sides);
}

pm_status pm_set_size(pm_world *world, pm_mob mob, pm_size size) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body shape = *body_in(world, mob.slot);
    if (!read_size(world, size, &shape) ||
        !pm__check_place(world, to_pos(shape.pos, shape.level), shape.size))
        return failure(world);
    return change_shape(world, mob.slot, &shape);
}

pm_status pm_resize(pm_world *world, pm_mob mob, pm_size size) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body shape = *body_in(world, mob.slot);
    if (!read_size(world, size, &shape) || !pm__find_room(world, mob.slot, shape.size, shape.pos))
        return failure(world);
    return change_shape(world, mob.slot, &shape);
}

pm_status pm_set_dense(pm_world *world, pm_mob mob, bool dense) {
    if (!may_move_mob(world, mob)) return failure(world);
    mob_body shape = *body_in(world, mob.slot);
    shape.bits = with_bits(shape.bits, MOB_DENSE, dense ? MOB_DENSE : 0);
    return change_shape(world, mob.slot, &shape);
}

pm_status pm_set_owner(pm_world *world, pm_mob mob, pm_mob owner) {
    if (!may_move_mob(world, mob)) return failure(world);
    if (!pm_same(owner, (pm_mob){0}) && !check_alive(world, "owner", owner)) return failure(world);
    mob_record *record = record_in(world, mob.slot);
    const pm_mob before = record->owner;
    if (pm_same(before, owner)) return PM_OK;
    record->owner = owner;
    world->has_owners = true;
    drop_push_grid(world);
    forget_nearby(world);
    if (!(body_in(world, mob.slot)->bits & MOB_STANDS)) return PM_OK;
    change news = {0};
    world->affected.count = 0;
    if (!pm__note_affected(world, mob.slot) || !pm__review_affected(world, &news)) {
        record->owner = before;
        return PM_ERR_MEMORY;
    }
    pm__tell_news(world, &news);
    return PM_OK;
}

static bool check_same_data(pm_world *world, const mob_kind *old, const mob_kind *kind) {
    if (!old->def.data_size || old->def.data_size == kind->def.data_size) return true;
    pm__fail(world, PM_ERR_ARGUMENT,
             "type has a data_size of %" PRIu64 ", but must have the mob's %" PRIu64
             ", since its data stays put",
             (uint64_t)kind->def.data_size, (uint64_t)old->def.data_size);
    return false;
}

pm_status pm_set_type(pm_world *world, pm_mob mob, pm_mob_type type) {
    if (!may_move_mob(world, mob) || !pm__check_mob_type(world, type)) return failure(world);
    mob_body shape = *body_in(world, mob.slot);
    mob_kind *kind = mob_kind_of(world, type.id);
    mob_record *record = record_in(world, mob.slot);
    if (shape.type == type.id) return PM_OK;
    if (!check_same_data(world, mob_kind_of(world, shape.type), kind) ||
        !pm__check_place(world, to_pos(shape.pos, shape.level), kind->size) ||
        (kind->needs_extra && !pm__need_extra(world, mob.slot))) {
        return failure(world);
    }
    const bool needs_data = kind->def.data_size && !record->data;
    void *data = needs_data ? pm__take_data(world, kind, kind->def.data) : NULL;
    if (needs_data && !data) return PM_ERR_MEMORY;

    mob_extra *extra = extra_of(world, mob.slot);
    shape.type = (uint16_t)type.id;
    shape.bits =
        with_bits(shape.bits, MOB_TRAITS, kind->bits | (extra && extra->trace ? MOB_INTRICATE : 0));
    EACH_AXIS(a) shape.size[a] = kind->size[a];
    change news = {0};
    if (!take_shape(world, mob.slot, &shape, true, &news)) {
        if (data) pm__pool_return(kind->data, data);
        return PM_ERR_MEMORY;
    }
    if (data) record->data = data;
    if (extra) {
        extra->speeds = kind->speeds;
        const bool climbs = extra->climbs && kind->climb_speed && (kind->bits & MOB_FALLS);
        forget_jumps(extra);
        extra->climbs = climbs;
    }
    end_coast(world, mob.slot);
    wake(world, mob.slot);
    pm__tell_news(world, &news);
    return PM_OK;
}

pm_speeds pm_get_speeds(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_speeds){0};
    const mob_speeds *own = speeds_of(world, mob.slot);
    pm_speeds speeds = {.move_speed = to_float(own->move_speed),
                        .accel = to_float(own->accel),
                        .decel = to_float(own->decel)};
    give_height_speeds(own, &speeds);
    return speeds;
}

pm_status pm_set_speeds(pm_world *world, pm_mob mob, pm_speeds speeds) {
    mob_speeds own;
    if (!may_move_mob(world, mob) || !pm__read_speeds(world, &speeds, &own)) return failure(world);
    mob_extra *extra = pm__need_extra(world, mob.slot);
    if (!extra) return PM_ERR_MEMORY;
    const mob_body *body = body_in(world, mob.slot);
    mob_body shape = *body;
    shape.bits = with_bits(shape.bits, MOB_FALLS, falling_bit(&own));
    /* Gravity changes only who listens for the ground, so there is no news. */
    if (shape.bits != body->bits) pm__reshape(world, mob.slot, &shape);
    extra->speeds = own;
    /* Nothing would end either. */
    if (!falling_bit(&own)) extra->coyote_left = 0, extra->climbs = false;
    end_coast(world, mob.slot);
    wake(world, mob.slot);
    return PM_OK;
}
