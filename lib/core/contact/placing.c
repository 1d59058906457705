#include "placing.h"

#include "../space/index.h"
#include "crossing.h"

static bool note_neighbours(pm_world *world, const mob_body *body) {
    const extent box = extent_at(body->pos, body->size);
    return each_stander(world, body, pm__note_affected, world) &&
           (!mob_kind_of(world, body->type)->senses ||
            pm__each_crossing(world, body, &box, ITS_SENSED, pm__note_visitor, world));
}

bool pm__note_change(pm_world *world, uint32_t slot, const mob_body *before, bool moved) {
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    const bool visits =
        kind->sensed || kind->zoned || kind->trips_turfs || (before && before->type != body->type);
    if (moved && (body->bits & MOB_STANDS) && !pm__note_affected(world, slot)) return false;
    if (moved && visits && !pm__note_visitor(world, slot)) return false;
    return (!before || note_neighbours(world, before)) && note_neighbours(world, body);
}

void pm__put_box(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level) {
    mob_body *body = body_in(world, slot);
    const bool changes_role = (body->bits & MOB_STANDS) && !(body->bits & stander_role(z_of(pos)));
    if (changes_role) pm__index_remove(world, slot);
    EACH_AXIS(a) body->pos[a] = pos[a];
    body->level = level;
    if (z_of(pos) < 0) world->has_sunk = true;
    forget_nearby(world);
    if (changes_role) {
        pm__index_add(world, slot);
    } else {
        pm__index_move(world, slot, body);
    }
}

void pm__reshape(pm_world *world, uint32_t slot, const mob_body *shape) {
    mob_body *body = body_in(world, slot);
    pm__index_remove(world, slot);
    EACH_AXIS(a) body->pos[a] = shape->pos[a], body->size[a] = shape->size[a];
    body->level = shape->level;
    body->type = shape->type;
    body->bits =
        (body->bits & ~(uint32_t)(MOB_TRAITS | MOB_GROUND_KNOWN)) | (shape->bits & MOB_TRAITS);
    pm__index_add(world, slot);
}

bool pm__review_or_undo(pm_world *world, uint32_t slot, const mob_body *before, bool moved,
                        change *news) {
    world->affected.count = 0;
    if (pm__note_change(world, slot, before, moved) && pm__review_affected(world, news))
        return true;
    pm__reshape(world, slot, before);
    return false;
}

bool pm__relocate(pm_world *world, uint32_t slot, const int32_t pos[AXES], int32_t level,
                  change *news) {
    const mob_body *body = body_in(world, slot);
    const mob_body before = *body;
    pm__put_box(world, slot, pos, level);
    const bool may_bear =
        HAS_HEIGHT && (body->bits & MOB_DENSE) && any_with_roles(world, MOB_STANDS);
    return (!(body->bits & (MOB_STANDS | MOB_WATCHED)) && !may_bear) ||
           pm__review_or_undo(world, slot, &before, true, news);
}
