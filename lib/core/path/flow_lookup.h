/* Finding a mob's field, and its place in that. This is done in each turn of every pursuer. */
#ifndef PM_CORE_FLOW_LOOKUP_H
#define PM_CORE_FLOW_LOOKUP_H

#include "../store/coasts.h"
#include "path_state.h"

/* A hint has the number of the field, of the flood and of the patch that last led the mob. */
enum { HINT_FLOOD_SHIFT = 5, HINT_PATCH_SHIFT = 7 };
_Static_assert(MOST_FIELDS == 1 << HINT_FLOOD_SHIFT, "a hint can name every field");

/* Where a mob is in its field. */
typedef struct {
    int32_t at[2]; /* its centre */
    flow_field *field;
    const flood *search;
    const patch *part; /* of that flood, or the clearing */
} flow_spot;

/* The class's pace for a mob that stands on turfs. */
PM_PRIVATE fixed pm__class_pace(const pm_world *world, fixed move_speed);

/* Does it stand on a turf, at a height that is not 0? */
PM_PRIVATE bool pm__is_on_terrace(const pm_world *world, const mob_body *body);

/* The field, which is made if need be; or null if there is none to spare. */
PM_PRIVATE flow_field *pm__claim_field(pm_world *world, pm_mob target, const flow_class *sort,
                                       uint32_t *hint);

/* Finds the patch for a mob whose hint is no good. Unless it is LEAD_FOUND or LEAD_CUT_OFF, it
 * leaves the hint as it is. */
PM_PRIVATE lead_answer pm__look_up_lead(pm_world *world, uint32_t slot, flow_field *field,
                                        uint32_t *hint);

/* The highest that the mob can step or jump. */
PM_PRIVATE int32_t pm__climb_of(const pm_world *world, uint32_t slot);

/* Does it pass through a fixture for being owned by that? */
PM_PRIVATE bool pm__has_fixed_owner(const pm_world *world, uint32_t slot);

/* A place for the centre that it can go straight to from the spot. */
PM_PRIVATE_HOT void pm__lead_from(const tile_map *map, const flow_spot *spot, int32_t to[2]);

/* False if no field can serve the mob. */
PM_HOT bool find_class(const pm_world *world, const mob_body *body, const mob_speeds *speeds,
                       flow_class *sort) {
    const pm_mob_def *def = def_of(world, body);
    *sort = (flow_class){.level = body->level,
                         .z = z_of(body->pos),
                         .ignores = def->ignores,
                         .jostles = def->jostles,
                         .footing = body->bits & MOB_FALLS ? CLASS_FALLS : 0};
    EACH_AXIS(a) sort->size[a] = body->size[a];
    if (PM_RARELY(world->has_surfaces) && (body->bits & MOB_STANDS)) {
        sort->footing |= CLASS_STANDS;
        sort->pace = pm__class_pace(world, speeds->move_speed);
    }
    return !(body->bits & (MOB_ASKS | MOB_SHOT)) &&
           !(PM_RARELY(sort->z) && (body->bits & MOB_FALLS) && !pm__is_on_terrace(world, body));
}

/* By each member, since a class that has just been written is slow to read in wider words. */
PM_HOT bool is_field_for(const flow_field *field, pm_mob target, const flow_class *sort) {
    const flow_class *own = &field->sort;
    uint32_t differs = (field->target.slot ^ target.slot) |
                       (field->target.generation ^ target.generation) |
                       (own->ignores ^ sort->ignores) | (own->jostles ^ sort->jostles) |
                       (own->footing ^ sort->footing) |
                       (uint32_t)((own->level ^ sort->level) | (own->pace ^ sort->pace));
    if (HAS_HEIGHT) differs |= (uint32_t)(own->z ^ sort->z);
    EACH_AXIS(a) differs |= (uint32_t)(own->size[a] ^ sort->size[a]);
    return !differs;
}

PM_HOT flow_field *find_field(pm_world *world, const mob_body *body, const mob_speeds *speeds,
                              pm_mob target, uint32_t *hint) {
    const flow_table *flows = &world->planner->flows;
    flow_class sort;
    if (PM_RARELY(!find_class(world, body, speeds, &sort))) return NULL;
    const uint32_t number = *hint % MOST_FIELDS;
    if (!PM_RARELY(number >= flows->fields.count ||
                   !is_field_for(field_at(flows, number), target, &sort))) {
        return field_at(flows, number);
    }
    const flow_class copy = sort; /* so that `sort` can stay in registers */
    return pm__claim_field(world, target, &copy, hint);
}

PM_HOT const flood *hinted_flood(const flow_field *field, uint32_t hint) {
    return &field->floods[min32(hint >> HINT_FLOOD_SHIFT & 3, FLOOD_STALE)];
}

/* The hint's patch or the clearing, with no branch, since mobs come in no order. */
PM_HOT void follow_hint(flow_spot *spot, uint32_t hint) {
    const flow_field *field = spot->field;
    const flood *search = spot->search = hinted_flood(field, hint);
    const uint32_t number = hint >> HINT_PATCH_SHIFT;
    const bool hinted = (number < search->patches.count) & !patch_has(&field->clearing, spot->at);
    const patch *const firsts[2] = {&field->clearing, search->patches.items};
    spot->part = firsts[hinted] + (number & (0U - hinted));
}

/* Unless it is LEAD_FOUND or LEAD_CUT_OFF, the spot has no patch, and perhaps no field. The
 * caller counts the mob as a user of that. */
PM_HOT lead_answer find_spot(pm_world *world, uint32_t slot, const mob_speeds *speeds,
                             pm_mob target, uint32_t *hint, flow_spot *spot) {
    const mob_body *body = body_in(world, slot);
    spot->field = NULL;
    if (PM_RARELY(body->level != body_in(world, target.slot)->level)) return LEAD_NONE;
    flow_field *field = spot->field = find_field(world, body, speeds, target, hint);
    if (PM_RARELY(!field)) return LEAD_NONE;
    if (PM_RARELY(field->aloof)) return LEAD_NONE;
    EACH_FLAT_AXIS(a) spot->at[a] = body->pos[a] + (body->size[a] >> 1);
    follow_hint(spot, *hint);
    const uint32_t marks = spot->part->marks & (PATCH_SETTLED | PATCH_OUTDONE | PATCH_CUT_OFF);
    lead_answer answer = marks & PATCH_CUT_OFF ? LEAD_CUT_OFF : LEAD_FOUND;
    /* Whether a mob is cut off can depend on how it climbs, and on its owner. */
    if (PM_RARELY(!patch_has(spot->part, spot->at) ||
                  (marks & ~(uint32_t)PATCH_CUT_OFF) != PATCH_SETTLED ||
                  (answer == LEAD_CUT_OFF &&
                   (spot->search->by_ledge || record_in(world, slot)->owner.slot)))) {
        answer = pm__look_up_lead(world, slot, field, hint);
        if (answer != LEAD_FOUND && answer != LEAD_CUT_OFF) return answer;
        follow_hint(spot, *hint);
    }
    field->demand.lagging |=
        (spot->search == &field->floods[FLOOD_STALE]) & (spot->part != &field->clearing);
    return answer;
}

/* The pixels that are left, from a spot that is `length` from its aim. It tells the field. */
PM_HOT int32_t note_way_left(const flow_spot *spot, int32_t length) {
    flow_demand *demand = &spot->field->demand;
    const int64_t cost = spot->part->base + (int64_t)length * spot->part->weight;
    const int32_t left = (int32_t)((cost < HIGHEST_COST ? cost : HIGHEST_COST) >> COST_SHIFT);
    if (PM_RARELY(left < demand->nearest)) demand->nearest = left;
    if (PM_RARELY(left > demand->furthest)) demand->furthest = left;
    return left;
}

/* Is it a gate that the mob is not yet in line with? Beside the opening may be a longer way. */
PM_HOT bool is_beside_gate(const flow_spot *spot) {
    const patch *part = spot->part;
    const int32_t along =
        either(gate_side(part) / 2, spot->at[X] - part->lo[X], spot->at[Y] - part->lo[Y]);
    return ((part->marks & PATCH_GATE) != 0) &
           ((along < part->reach[0]) | (along > part->reach[1]));
}

/* The patch's aim, or for a gate the pixel across from that. */
PM_HOT void find_next_point(const patch *part, int32_t point[2]) {
    static const int32_t across[8][2] = {[1] = {-1, 0}, [3] = {1, 0}, [5] = {0, -1}, [7] = {0, 1}};
    EACH_FLAT_AXIS(a) point[a] = part->aim[a] + across[part->marks / PATCH_GATE % 8][a];
}

/* The patch that holds that point, which only a damaged save can lack. */
static inline const patch *find_next_patch(const tile_map *map, const flow_spot *spot) {
    int32_t point[2];
    find_next_point(spot->part, point);
    const patch *next = rect_has(&map->bounds, point) ? find_patch(map, spot->search, point) : NULL;
    return next ? next : spot->part;
}

/* A mob that follows the field asks it at least this often. A field is advanced only when asked, so
 * it takes a horde to ask seldom. */
PM_HOT uint32_t turns_between_looks(const flow_field *field) {
    enum { HORDE = 1 << 8 };
    return (field->users | field->demand.users) < HORDE ? TURNS_FOR_A_LOOK : LONGEST_COAST;
}

/* The patches that a flood may have. A few mobs do better to search for themselves. */
static inline uint32_t most_patches_for(uint32_t users) {
    enum { FOR_ANY = 1024, FOR_EACH = 512 };
    return users < MOST_PATCHES / FOR_EACH - 2 ? FOR_ANY + FOR_EACH * users : MOST_PATCHES;
}

#endif
