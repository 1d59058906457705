#include "placing.h"

#include "calls.h"
#include "crossing.h"
#include "error.h"
#include "index.h"
#include "sleep.h"
#include "touching.h"

static bool note_neighbours(pm_world *world, const mob_body *body) {
    const extent box = extent_at(body->pos, body->size);
    return each_stander(world, body, pm__note_affected, world) &&
           (!mob_kind_of(world, body->type)->senses ||
            pm__each_crossing(world, body, &box, ITS_SENSED, pm__note_visitor, world));
}

bool pm__note_change(pm_world *world, uint32_t slot, const mob_body *before, bool moved) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    const bool visits = kind->sensed || kind->zoned || (before && before->type != body->type);
    if (moved && (body->bits & MOB_STANDS) && !pm__note_affected(world, slot)) return false;
    if (moved && visits && !pm__note_visitor(world, slot)) return false;
    return (!before || note_neighbours(world, before)) && note_neighbours(world, body);
}

void pm__reshape(pm_world *world, uint32_t slot, const mob_body *shape, int32_t grid_number) {
    mob_body *body = body_in(world, slot);
    pm__index_remove(world, slot);
    EACH_AXIS(a) body->pos[a] = shape->pos[a], body->size[a] = shape->size[a];
    body->level = shape->level;
    body->type = shape->type;
    body->bits =
        (body->bits & ~(uint32_t)(MOB_TRAITS | MOB_GROUND_KNOWN)) | (shape->bits & MOB_TRAITS);
    pm__occupy(world, slot, grid_number);
}

bool pm__review_or_undo(pm_world *world, uint32_t slot, const mob_body *before, bool moved,
                        change *news) {
    world->affected.count = 0;
    if (pm__note_change(world, slot, before, moved) && pm__review_affected(world, news))
        return true;
    pm__reshape(world, slot, before, (int32_t)grid_number_of(before));
    return false;
}

bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                  change *news) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    const bool may_bear =
        HAS_HEIGHT && (body->bits & MOB_DENSE) && any_with_roles(world, MOB_STANDS);
    if (!(body->bits & MOB_STANDS) && !may_bear && !kind->social && !kind->zoned) {
        put_box(world, slot, pos, level);
        return true;
    }
    const mob_body before = *body;
    if (put_box(world, slot, pos, level) && (body->bits & MOB_QUIET)) {
        note_quiet_move(world, slot);
        return true;
    }
    return pm__review_or_undo(world, slot, &before, true, news);
}

/* All of pm_set_pos but for the carry, and for telling the news. */
PM_HOT bool teleport(pm_world *world, uint32_t slot, pm_pos pos, change *news) {
    const mob_body *body = stop_coasting(world, slot);
    const int32_t at[AXES] = {XYZ_OF(pos)};
    if (pos.level == body->level && memcmp(at, body->pos, sizeof at) == 0) return true;
    if (!pm__check_place(world, pos, body->size) || !pm__relocate(world, slot, at, pos.level, news))
        return false;
    disturb(world, slot);
    pm__clear_motion(world, slot);
    for (change *outer = world->telling; outer; outer = outer->outer) {
        outer->displaced |= outer->mover == slot;
    }
    return true;
}

pm_status pm_set_pos(pm_world *world, pm_mob mob, pm_pos pos) {
    change news = {0};
    if (!may_move_mob(world, mob) || !teleport(world, mob.slot, pos, &news)) return failure(world);
    EACH_AXIS(a) body_in(world, mob.slot)->carry[a] = 0;
    pm__tell_news(world, &news);
    return PM_OK;
}

pm_placement pm_get_placement(const pm_world *world, pm_mob mob) {
    if (!is_alive(world, mob)) return (pm_placement){0};
    const mob_body now = present_body(world, mob.slot);
    fixed carry[AXES];
    EACH_AXIS(a) carry[a] = now.carry[a];
    return (pm_placement){to_pos(now.pos, now.level), to_vec(now.vel), to_vec(carry)};
}

static bool check_carry(pm_world *world, pm_vec given, fixed carry[AXES]) {
    const float parts[AXES] = {XYZ_OF(given)};
    for (int a = 0; a < AXES; a++) {
        carry[a] = is_speed(parts[a]) ? to_fixed(parts[a]) : FIXED_ONE;
        if (abs32(carry[a]) <= FIXED_HALF) continue;
        pm__fail(world, PM_ERR_RANGE, "carry.%c is %.9g, but must be from -0.5 to 0.5", "xyz"[a],
                 (double)parts[a]);
        return false;
    }
    return true;
}

pm_status pm_set_placement(pm_world *world, pm_mob mob, pm_placement placement) {
    fixed vel[AXES], carry[AXES];
    change news = {0};
    if (!may_move_mob(world, mob) || !check_vector(world, "vel", placement.vel, vel) ||
        !check_carry(world, placement.carry, carry) ||
        !teleport(world, mob.slot, placement.pos, &news)) {
        return failure(world);
    }
    mob_body *body = body_in(world, mob.slot);
    if (memcmp(vel, body->vel, sizeof vel) != 0) wake(world, mob.slot);
    EACH_AXIS(a) body->vel[a] = vel[a], body->carry[a] = (int16_t)carry[a];
    pm__tell_news(world, &news);
    return PM_OK;
}
