#include "flight.h"

#include "flight_plan.h"
#include "minding.h"

/* ---- Cutting coasts ---- */

/* Notes that a coast of `turns` may meet the mob in turn `meeting`, and returns the turns left. */
PM_HOT int32_t note_meeting(uint32_t *bits, uint32_t *hint, int32_t turns, int32_t meeting,
                            uint32_t other) {
    if (meeting > turns) return turns;
    if (meeting < turns) *bits &= ~(uint32_t)MEETINGS;
    *bits |= (*bits & MEETS_MOB) && *hint != other ? MEETS_MANY : MEETS_MOB;
    *hint = other;
    return meeting;
}

PM_HOT int32_t turns_left(const pm_world *world, uint32_t slot, const mob_body *body) {
    return (uint8_t)(world->mobs.due[slot] - body->since) - coasted_turns(world, slot, body);
}

PM_HOT void cut_flight(pm_world *world, uint32_t slot, int32_t meeting, uint32_t other) {
    mob_body *body = body_in(world, slot);
    const int32_t left = turns_left(world, slot, body);
    if (note_meeting(&body->bits, &record_in(world, slot)->hint, left, meeting, other) < left)
        end_coast_sooner(world, slot, body, (uint32_t)meeting);
}

void pm__time_flier(pm_world *world, uint32_t slot, uint32_t other) {
    const mob_body *body = body_in(world, slot);
    const ints origin = load_pair(body->pos);
    const course stride = first_stride(course_of(body, coasted_turns(world, slot, body), origin));
    cut_flight(world, slot,
               turn_of_meeting_box(&stride, pace_of(load_pair(body->vel)), origin,
                                   sides_of(body_in(world, other)), load_rect(&body->room)),
               other);
}

/* ---- Planning ---- */

typedef struct {
    pm_world *world;
    const mob_body *body;
    flight_plan *plan;
    uint32_t slot, hint, neighbours;
    bool fenced;
} flight_search;

/* A mob that has just had its turn has its next after every other's. */
PM_HOT void time_both(flight_search *search, uint32_t slot, bool minded) {
    pm_world *world = search->world;
    const mob_body *other = body_in(world, slot);
    const course its =
        course_of(other, coasted_turns(world, slot, other), load_pair(search->body->pos));
    const bool last = search->slot < world->cursor;
    const ints closing = minus(load_pair(search->body->vel), load_pair(other->vel));
    const ints meetings = turns_of_meeting(&search->plan->own, &its, closing, last);
    if ((signs_of(is_less(all_ints(search->plan->turns), meetings)) & 3) == 3) return;
    const int32_t own = minded ? LANE(meetings, 0) : NO_MEETING;
    const int32_t theirs =
        !minded || may_mind(world, other, search->body, 0) ? LANE(meetings, 1) : NO_MEETING;
    if (own + last <= min32(theirs, turns_left(world, slot, other))) {
        search->plan->turns =
            note_meeting(&search->plan->meets, &search->hint, search->plan->turns, own, slot);
    } else if (theirs < search->plan->turns + last) {
        cut_flight(world, slot, theirs, search->slot);
    }
}

/* A clear room keeps its share of the space, unless its mob is resting or in the way. */
static PM_APART void time_other_than_flier(flight_search *search, uint32_t slot) {
    pm_world *world = search->world;
    const mob_body *body = search->body, *other = body_in(world, slot);
    const rect needed = to_rect(room_for_turns(body, all_ints(1)));
    if ((other->bits & (MOB_CLEAR | MOB_AWAKE)) == (MOB_CLEAR | MOB_AWAKE) &&
        pm__share_space(world, search->slot, &needed, &search->plan->room, body->vel, slot)) {
        search->fenced = true;
        return;
    }
    revoke_claim(world, slot);
    const course stride = first_stride(search->plan->own);
    const int32_t meeting =
        turn_of_meeting_box(&stride, pace_of(load_pair(body->vel)), load_pair(body->pos),
                            sides_of(other), load_rect(&search->plan->room));
    search->plan->turns =
        note_meeting(&search->plan->meets, &search->hint, search->plan->turns, meeting, slot);
}

PM_HOT bool is_minded_by_flier(void *context, const mob_body *other) {
    const flight_search *search = context;
    return may_mind(search->world, search->body, other, roles_on_top(search->world, search->body));
}

PM_HOT bool time_neighbour(void *context, uint32_t slot) {
    flight_search *search = context;
    const mob_body *other = body_in(search->world, slot);
    if (!heights_meet(search->body, other)) return true;
    if (is_flying(other)) {
        time_both(search, slot, true);
    } else {
        time_other_than_flier(search, slot);
    }
    return ++search->neighbours <= MOST_NEIGHBOURS;
}

/* For a mob that the flier does not mind. */
static void warn_neighbour(void *context, uint32_t slot) {
    flight_search *search = context;
    const mob_body *other = body_in(search->world, slot);
    if (!may_mind(search->world, other, search->body, MOB_STANDS)) return;
    if (!is_flying(other) || lane_of(other) == OVERFLOW_LANE) {
        const rect room = search->plan->room;
        pm__evict_for(search->world, search->body, &room, slot);
    } else if (heights_meet(search->body, other)) {
        time_both(search, slot, false);
    }
}

bool pm__time_mobs(pm_world *world, uint32_t slot, flight_plan *plan) {
    const mob_body *body = body_in(world, slot);
    const rect area = plan->room;
    flight_search search = {.world = world, .body = body, .plan = plan, .slot = slot};
    const index_search how = {
        .wants = is_minded_by_flier, .visit = time_neighbour, .pass = warn_neighbour};
    const uint32_t own = grid_number_of(body), foreseen = (uint32_t)(plan->seen.changes != 0)
                                                          << own;
    const uint32_t others =
        (body->bits & MOB_DENSE ? world->index.in_use : world->index.with_dense) & ~foreseen;
    if ((foreseen && !visit_block(world, &world->index.grids[own], &plan->seen.block, body->level,
                                  &area, how, &search)) ||
        !search_grids(world, others, body->level, &area, how, &search)) {
        return false;
    }
    if (search.fenced) plan->turns = min32(plan->turns, (int32_t)turns_in(body, &plan->room, 0));
    record_in(world, slot)->hint = search.hint;
    return true;
}

int32_t pm__plan_flight(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    flight_plan plan;
    survey_flight(world, body, &plan);
    time_walls(world, body, &plan);
    return plan.turns ? take_flight(world, slot, body, &plan) : NO_FLIGHT;
}
