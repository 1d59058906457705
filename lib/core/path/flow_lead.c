/* What a field tells one mob. */
#include "flow_lookup.h"
#include "path_height.h"

bool pm__is_on_terrace(const pm_world *world, const mob_body *body) {
    const extent box = extent_at(body->pos, body->size);
    const pm_tile at = centre_tile(&world->map, &box, body->level);
    const turf_kind *kind =
        turf_kind_of(world, world->map.turfs[tile_number(&world->map, at.x, at.y, at.level)]);
    return kind->top == z_of(body->pos) && !kind->ramp.rise;
}

fixed pm__class_pace(const pm_world *world, fixed move_speed) {
    flow_table *flows = &world->planner->flows;
    for (; flows->turf_kinds < world->turf_kinds.count; flows->turf_kinds++) {
        const surface *feel = &turf_kind_of(world, flows->turf_kinds)->feel;
        const int64_t belt = length_of(feel->conveyor[X], feel->conveyor[Y]);
        if (!belt || feel->drag == FIXED_ONE) continue;
        const int64_t speed = (belt + 1) * FIXED_ONE / (FIXED_ONE - feel->drag);
        if (speed > flows->belt_speed) flows->belt_speed = capped_cost(speed);
    }
    /* Rounded down, so that a horde of many speeds is of few classes. */
    return move_speed > flows->belt_speed ? 0 : 1 << highest_bit((uint32_t)move_speed | 1);
}

int32_t pm__climb_of(const pm_world *world, uint32_t slot) {
    return max32(mob_kind_of(world, body_in(world, slot)->type)->step_height,
                 jump_height_of(speeds_of(world, slot)));
}

bool pm__has_fixed_owner(const pm_world *world, uint32_t slot) {
    const pm_mob owner = record_in(world, slot)->owner;
    return owner.slot && is_alive(world, owner) && (body_in(world, owner.slot)->bits & MOB_DENSE) &&
           is_flow_fixture(world, owner.slot);
}

/* Could this mob have a way that the flood knows nothing of? */
static bool may_know_better(const pm_world *world, uint32_t slot, const flood *search) {
    return pm__has_fixed_owner(world, slot) ||
           (search->by_ledge && search->lowest_step <= pm__climb_of(world, slot));
}

/* Over open ground a flood needs about the square of the distance. */
static bool is_beyond_reach(const pm_world *world, const flow_field *field, const int32_t at[2]) {
    const mob_body *prey = body_in(world, field->target.slot);
    int32_t tiles[2];
    EACH_FLAT_AXIS(a) tiles[a] = tile_along(&world->map, a, abs32(prey->pos[a] - at[a]));
    return field->users && squared_length(tiles[X], tiles[Y]) > most_patches_for(field->users);
}

lead_answer pm__look_up_lead(pm_world *world, uint32_t slot, flow_field *field, uint32_t *hint) {
    const tile_map *map = &world->map;
    const mob_body *body = body_in(world, slot);
    const int32_t at[2] = {body->pos[X] + body->size[X] / 2, body->pos[Y] + body->size[Y] / 2};
    const int32_t x = tile_along(map, X, at[X]), y = tile_along(map, Y, at[Y]);
    bool in_shadow = false, outdone = false;
    for (uint32_t i = 0; i < FLOODS; i++) {
        const flood *search = &field->floods[i];
        const flood_page *page = find_page(search, page_key(map, x, y));
        if (!page) continue;
        const patch_run run = patches_in(search, page, x, y);
        patch *part = patch_holding(run, at);
        if (part && !outdone) part->marks &= PATCH_MARKS;
        for (const patch *other = run.first; other < run.end; other++)
            outdone |= (other->marks & PATCH_SETTLED) != 0;
        in_shadow |= !part && i != FLOOD_STALE;
        if (!part || !(part->marks & PATCH_SETTLED)) continue;
        const bool cut_off = part->marks & PATCH_CUT_OFF;
        if (cut_off && may_know_better(world, slot, search)) return LEAD_NONE;
        /* The rest of its region may have a stair. */
        if (cut_off && search->by_ledge && search->waiting) continue;
        *hint = *hint % MOST_FIELDS | i << HINT_FLOOD_SHIFT |
                (uint32_t)(part - patch_at(search, 0)) << HINT_PATCH_SHIFT;
        return cut_off ? LEAD_CUT_OFF : LEAD_FOUND;
    }
    if (in_shadow || is_beyond_reach(world, field, at)) return LEAD_NONE;
    field->demand.lagging = true;
    if (field->floods[FLOOD_FRESH].capped || field->floods[FLOOD_STALE].capped) return LEAD_NONE;
    field->demand.pending = true;
    return LEAD_PENDING;
}

/* A mob that is in line with the opening goes through it, and any other to its near side. */
static void lead_through_gate(const tile_map *map, const flow_spot *spot, int32_t to[2]) {
    if (is_beside_gate(spot)) return;
    const int a = gate_side(spot->part) / 2;
    const patch *next = find_next_patch(map, spot);
    to[a] = clamp32(next->aim[a], next->lo[a], next->lo[a] + next->size[a] - 1);
}

/* As far along the line to the aim as the ground is known to be free. */
PM_HOT void lead_within_reach(const flow_spot *spot, int32_t to[2]) {
    const patch *part = spot->part;
    int64_t room[2], whole[2];
    EACH_FLAT_AXIS(a) {
        const int32_t at = spot->at[a];
        whole[a] = abs32(to[a] - at);
        room[a] = abs32(clamp32(to[a], part->lo[a] + min32(part->reach[a], 0),
                                part->lo[a] + part->size[a] - 1 + max32(part->reach[a], 0)) -
                        at);
    }
    const int tight = !whole[X] || room[Y] * whole[X] < room[X] * whole[Y];
    if (room[tight] == whole[tight]) return;
    EACH_FLAT_AXIS(a) to[a] = spot->at[a] + scaled(to[a] - spot->at[a], room[tight], whole[tight]);
}

void pm__lead_from(const tile_map *map, const flow_spot *spot, int32_t to[2]) {
    EACH_FLAT_AXIS(a) to[a] = spot->part->aim[a];
    if (spot->part->marks & PATCH_GATE) {
        lead_through_gate(map, spot, to);
    } else {
        lead_within_reach(spot, to);
    }
}

lead_answer pm__lead_to(pm_world *world, uint32_t slot, pm_mob target, uint32_t *hint,
                        flow_lead *lead) {
    flow_spot spot;
    const lead_answer answer = find_spot(world, slot, speeds_of(world, slot), target, hint, &spot);
    if (spot.field) spot.field->demand.users++;
    if (answer != LEAD_FOUND && answer != LEAD_CUT_OFF) return answer;
    int32_t to[2] = {spot.part->aim[X], spot.part->aim[Y]};
    lead->left = note_way_left(&spot, length_of(to[X] - spot.at[X], to[Y] - spot.at[Y]));
    pm__lead_from(&world->map, &spot, to);
    EACH_FLAT_AXIS(a) lead->to[a] = to[a] - body_in(world, slot)->size[a] / 2;
    return answer;
}
