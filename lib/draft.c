#include "draft.h"

#include "prefetch.h"

PM_HOT void draft_start(const pm_world *world, uint32_t slot, turn_draft *draft) {
    mob_body *body = &draft->body;
    *body = *body_in(world, slot);
    draft->bits = body->bits;
    draft->kind = DRAFT_NOTHING;
    draft->map_stamp = world->map.stamp;
    if (!is_flying(body)) return;
    add_turns(body, (uint8_t)(world->tick - body->since));
    draft->whole = whole_pixels_of(plus(load_short_pair(body->carry), load_pair(body->vel)));
    draft->reach = sides_swept(sides_of(body), draft->whole);
    const bool is_timed =
        ((body->bits & MEETINGS) != 0) & sides_hold(load_rect(&body->room), draft->reach);
    draft->way = body->bits & MEETS_MANY ? WAY_IS_INTRICATE : WAY_IS_FREE;
    draft->solid = all_ints(0);
    draft->kind = is_timed ? DRAFT_STRIDE : DRAFT_NEW_ROOM;
}

PM_HOT void draft_stride(const pm_world *world, turn_draft *draft) {
    mob_body *body = &draft->body;
    const pm_mob_def *def = def_of(world, body);
    const ints box = sides_of(body), vel = load_pair(body->vel);
    draft->pixels = draft->whole;
    draft->stopped = all_ints(0);
    if (draft->way != WAY_IS_FREE) {
        if (draft->way == WAY_IS_INTRICATE || def->response != PM_BOUNCE || def->can_bump ||
            (body->bits & MOB_INTRICATE) || sides_overlap(box, draft->solid)) {
            draft->kind = DRAFT_NOTHING;
            return;
        }
        draft->stopped = run_into(box, draft->solid, &draft->pixels);
    }
    body->bits = posed_bits(body);
    store_pair(body->pos, plus(box, draft->pixels));
    store_short_pair(body->carry,
                     cleared(carry_of(plus(load_short_pair(body->carry), vel)), draft->stopped));
    store_pair(body->vel, negated(vel, draft->stopped));
}

PM_HOT bool has_plan(const turn_draft *draft) {
    return draft->kind && draft->plan.turns != NO_FLIGHT;
}

static PM_APART void look_round(const pm_world *world, turn_draft *first, const turn_draft *end) {
    for (const turn_draft *draft = first; draft < end; draft++) {
        if (has_plan(draft)) prefetch_cells(world, &draft->body, &draft->plan.room);
    }
    for (turn_draft *draft = first; outgrows_cache(world) && world->index.dense && draft < end;
         draft++) {
        if (!has_plan(draft) || !(draft->bits & MOB_DENSE)) continue;
        foresee(world, &draft->body, &draft->plan.room, &draft->plan.seen);
        prefetch_neighbours(world, &draft->body, &draft->plan.seen.block);
    }
}

void pm__draft_turns(const pm_world *world, uint32_t base, const uint16_t *offsets, uint32_t count,
                     turn_draft *drafts) {
    uint32_t strides = 0, at_walls = 0, at_mobs = 0; /* a bit for each draft */
    for (uint32_t i = 0; i < count; i++) {
        draft_start(world, base + offsets[i], &drafts[i]);
        strides |= (uint32_t)(drafts[i].kind == DRAFT_STRIDE) << i;
        at_walls |= (uint32_t)((drafts[i].bits & MEETS_WALL) != 0) << i;
        at_mobs |= (uint32_t)((drafts[i].bits & MEETS_MOB) != 0) << i;
    }
    for (uint32_t i = 0; outgrows_cache(world) && i < count; i++) {
        if (drafts[i].kind) prefetch_ground(world, base + offsets[i]);
    }
    for (at_walls &= strides; at_walls; at_walls &= at_walls - 1) {
        turn_draft *draft = drafts + lowest_bit(at_walls);
        draft->way |= find_walls(world, &draft->body, draft->reach, &draft->solid);
    }
    for (at_mobs &= strides; at_mobs; at_mobs &= at_mobs - 1) {
        turn_draft *draft = drafts + lowest_bit(at_mobs);
        draft->way |= find_mob(world, base + offsets[draft - drafts], draft->reach, &draft->solid);
    }
    for (; strides; strides &= strides - 1) draft_stride(world, drafts + lowest_bit(strides));
    for (turn_draft *draft = drafts; draft < drafts + count; draft++) {
        if (draft->kind) survey_flight(world, &draft->body, &draft->plan);
    }
    for (turn_draft *draft = drafts; draft < drafts + count; draft++) {
        if (draft->kind) time_walls(world, &draft->body, &draft->plan);
    }
    if (outgrows_cache(world) || world->index.dense) look_round(world, drafts, drafts + count);
}
