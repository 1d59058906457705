#include "coast_end.h"

#include "calls.h"
#include "memory.h"
#include "move.h"
#include "turn.h"

/* Goes on for `turns` more from the mob's next turn, or ends the coast if that is NO_FLIGHT. */
PM_HOT void coast_for(pm_world *world, uint32_t slot, mob_body *body, int32_t turns) {
    if (turns == NO_FLIGHT) {
        end_coast(world, slot, body);
        return;
    }
    const uint64_t since = world->tick + (slot < world->cursor);
    body->bits |= MOB_COASTING;
    world->mobs.coasting[slot >> 6] |= bit_in_word(slot);
    set_coast(world, slot, body, since, turns_to_live(world, slot, since, (uint32_t)turns));
}

/* ---- In a quiet room ---- */

/* Takes the turn if it is a plain bounce off what the room ends at. */
PM_HOT bool bounce_in_room(pm_world *world, uint32_t slot, mob_body *body, stride next) {
    if (room_margin(body) || def_of(world, body)->response != PM_BOUNCE ||
        !hits_silently(world, body))
        return false;
    const pm_dir blocked = hit_wall(world, slot, 0, next.pixels);
    if (!blocked) return false;
    body->bits = posed_bits(body);
    finish_wall_hit(world, slot, &next, blocked);
    world->cursor = slot + 1;
    return true;
}

PM_HOT bool coast_on_in_room(pm_world *world, uint32_t slot, mob_body *body) {
    const stride next = stride_of(body, body->vel);
    const bool taken = bounce_in_room(world, slot, body, next);
    if (!taken && !pm__claim_room(world, slot, next.pixels, body->vel)) {
        body->bits |= MOB_HEMMED;
        return false;
    }
    const uint32_t turns =
        body->bits & MOB_QUIET ? turns_in(body, &body->room, room_margin(body)) : 0;
    if (taken || turns) coast_for(world, slot, body, (int32_t)turns);
    return taken || turns;
}

/* For all but a flier with a good draft. */
static PM_APART bool end_undrafted(pm_world *world, uint32_t slot, mob_body *body) {
    catch_up(world, slot, body, (uint8_t)(world->tick - body->since));
    /* Off for now, so that evicting the mob's own run leaves its coast alone. */
    body->bits &= ~(uint32_t)MOB_COASTING;
    if ((body->bits & MOB_QUIET) && turns_to_live(world, slot, world->tick, 1) &&
        coast_on_in_room(world, slot, body))
        return true;
    body->bits = posed_bits(body);
    end_coast(world, slot, body);
    return false;
}

/* ---- In flight ---- */

/* Whatever changes a flier, or times it anew, shows in its bits. */
PM_HOT bool draft_holds(const pm_world *world, uint32_t slot, const mob_body *body,
                        const turn_draft *draft) {
    if (body->bits != draft->bits || world->map.stamp != draft->map_stamp) return false;
    if (draft->kind != DRAFT_STRIDE) return true;
    if (!sides_hold(load_rect(&body->room), draft->reach)) return false;
    if (!(body->bits & MEETS_MOB)) return true;
    ints solid = draft->solid;
    return find_mob(world, slot, draft->reach, &solid) == (draft->way & WAY_HAS_MOB) &&
           signs_of(is_same(solid, draft->solid)) == 15;
}

PM_HOT int32_t adopt_draft(pm_world *world, uint32_t slot, mob_body *body, turn_draft *draft) {
    if (PM_RARELY(world->interpolates)) {
        pm__add_coasted_motion(world, slot, (uint8_t)(world->tick - body->since));
        if (draft->kind == DRAFT_STRIDE)
            pm__add_motion(world, slot,
                           (int32_t[AXES]){LANE(draft->pixels, X), LANE(draft->pixels, Y)});
    }
    memcpy(body->pos, draft->body.pos, sizeof(int32_t[2]));
    memcpy(body->vel, draft->body.vel, sizeof(fixed[2]));
    memcpy(body->carry, draft->body.carry, sizeof(int16_t[2]));
    body->bits = draft->body.bits & ~(uint32_t)MOB_COASTING;
    world->cursor = slot + (draft->kind == DRAFT_STRIDE);
    const int32_t turns = take_flight(world, slot, body, &draft->plan);
    coast_for(world, slot, body, turns);
    return turns;
}

/* Lists the blockers of a step, which are the mob in the hint or the walls that it would enter. */
PM_HOT void list_blockers(pm_world *world, uint32_t slot, way_ahead way, const rect *entered) {
    thing *blockers = keys_of(&world->bumps); /* empty between turns, and it starts with space */
    if (way == WAY_HAS_MOB) {
        blockers[world->bumps.count++] = mob_thing(world, record_in(world, slot)->hint);
        return;
    }
    const rect tiles = tiles_under(&world->map, entered);
    for (int32_t y = tiles.lo[Y]; y < tiles.hi[Y]; y++) {
        for (int32_t x = tiles.lo[X]; x < tiles.hi[X]; x++) {
            blockers[world->bumps.count++] =
                turf_thing(world, tile_number(&world->map, x, y, body_in(world, slot)->level));
        }
    }
}

/* The blocked step, and what it would have entered. */
PM_HOT blocked_step step_of(const turn_draft *draft, rect *entered) {
    const mob_body *body = &draft->body;
    const ints back = is_negative(draft->whole), steps = negated(draft->whole, back);
    const int axis = LANE(draft->stopped, Y) & 1;
    const rect all = to_rect(steps), taken = to_rect(negated(draft->pixels, back));
    const int32_t time = (2 * taken.lo[axis] + 1) * all.lo[!axis];
    const ints before = negated(all_ints((time + all.lo[axis] - !axis) / (2 * all.lo[axis])), back);
    const ints undone = cleared(minus(before, draft->pixels), draft->stopped);
    const ints step = negated(masked(draft->stopped, all_ints(1)), back);
    const rect block = to_rect(draft->solid);
    *entered = rect_within(to_rect(plus(plus(sides_of(body), undone), step)), &block);
    blocked_step blocked = {.dir = dir_along(axis, to_rect(step).lo[axis])};
    set_z(blocked.at, z_of(body->pos));
    store_pair(blocked.at, plus(load_pair(body->pos), undone));
    return blocked;
}

/* The hooks find the mob coasting again, and may stop it as they could any other. */
static PM_APART void adopt_and_tell(pm_world *world, uint32_t slot, turn_draft *draft) {
    mob_body *body = body_in(world, slot);
    const pm_mob mob = handle_in(world, slot);
    const fixed vel[AXES] = {body->vel[X], body->vel[Y]};
    rect entered;
    sweep_result swept_to;
    swept_to.steps[0] = step_of(draft, &entered);
    list_blockers(world, slot, draft->way, &entered);
    swept_to.steps[0].end = world->bumps.count;
    swept_to.count = 1;
    adopt_draft(world, slot, body, draft);
    world->woken_in_turn = false;
    world->nested_calls = 0;
    pm__tell_move(world, slot, &swept_to, 0, vel, &(change){0});
    world->bumps.count = 0;
    if (is_alive(world, mob) && !(body_in(world, slot)->bits & MOB_COASTING))
        pm__end_turn(world, slot);
}

static PM_APART bool draft_and_coast_on(pm_world *world, uint32_t slot) {
    turn_draft draft;
    pm__draft_turns(world, slot, &(uint16_t){0}, 1, &draft);
    return pm__coast_on(world, slot, &draft);
}

bool pm__coast_on(pm_world *world, uint32_t slot, turn_draft *draft) {
    mob_body *body = body_in(world, slot);
    world->cursor = slot;
    if (!(body->bits & MOB_FLOWN)) return end_undrafted(world, slot, body);
    if (PM_RARELY(!draft || !draft_holds(world, slot, body, draft)))
        return draft_and_coast_on(world, slot);
    if (PM_RARELY(!draft->kind || !may_fly(world, body) ||
                  !turns_to_live(world, slot, world->tick, 1))) {
        body->bits |= MOB_HEMMED; /* a claim would most likely fail */
        return end_undrafted(world, slot, body);
    }
    if ((def_of(world, body)->bump || world->hears_bumps) && draft->kind == DRAFT_STRIDE &&
        signs_of(draft->stopped)) {
        adopt_and_tell(world, slot, draft);
        return true;
    }
    const int32_t turns = adopt_draft(world, slot, body, draft);
    if (!PM_RARELY(turns <= 0)) return true;
    if (draft->kind == DRAFT_STRIDE) {
        if (turns == NO_FLIGHT) pm__end_turn(world, slot);
        return true;
    }
    body->bits = posed_bits(body);
    return !turns && draft_and_coast_on(world, slot);
}
