/* Fast path: a mob whose turns would only add its velocity, inside a quiet room, is not visited
 * until the turn that leaves the room. Whoever needs its position works it out.
 *
 * It equals the plain rule because nothing in such a turn can be blocked or call a hook, and n
 * moves of v end where one move of n * v does: the sums are the same, and both round a half
 * towards where the mob came from. Whatever else could affect such a turn calls stop_coasting. */
#ifndef PM_LIB_COAST_H
#define PM_LIB_COAST_H

#include "motion.h"
#include "quad.h"
#include "slots.h"

enum {
    LONGEST_COAST = 250,     /* ticks are kept modulo 256 */
    FARTHEST_COAST = 1 << 16 /* pixels; keeps its sums within 32 bits */
};

/* The turns that the body's fields are behind by, with the cursor there; and as it is now. */
PM_HOT int32_t turns_until(const pm_world *world, uint32_t slot, const mob_body *body,
                           uint32_t cursor) {
    const uint8_t turns = (uint8_t)(world->tick - body->since + (slot < cursor));
    return body->bits & MOB_COASTING ? turns : 0;
}

PM_HOT int32_t coasted_turns(const pm_world *world, uint32_t slot, const mob_body *body) {
    return turns_until(world, slot, body, world->cursor);
}

/* Where the mob is now, coasting or not. */
PM_HOT extent present_box(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const int32_t turns = coasted_turns(world, slot, body);
    extent box = extent_at(body->pos, body->size);
    EACH_FLAT_AXIS(a) {
        const int32_t pixels = whole_pixels(body->carry[a] + turns * body->vel[a]);
        box.lo[a] += pixels;
        box.hi[a] += pixels;
    }
    return box;
}

/* heading_of, for all four directions at once. The velocity is not 0. */
PM_HOT pm_dir heading_along(ints vel) {
    const ints ahead = negated(SHUFFLED(ints, vel, vel, 1, 1, 0, 0), ints_of(-1, 0, 0, -1));
    const ints aside = halves_swapped(negated(ahead, is_negative(ahead)));
    const ints spare = minus(plus(ahead, ahead), aside);
    return signs_of(plus(plus(spare, spare), ahead)) ^ 15;
}

/* The body's bits with the pose that its velocity gives on the ground. */
PM_HOT uint32_t posed_bits(const mob_body *body) {
    const uint32_t bits = body->bits & ~(uint32_t)MOB_STATE;
    if (!(body->vel[X] | body->vel[Y])) return bits;
    const uint32_t moving = bits | PM_MOVING << MOB_STATE_SHIFT;
    return bits & MOB_KEEPS_FACING
               ? moving
               : (moving & ~(uint32_t)MOB_FACING) | heading_along(load_pair(body->vel));
}

PM_HOT uint32_t present_bits(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    return coasted_turns(world, slot, body) ? posed_bits(body) : body->bits;
}

/* The carry with that many turns added. Within a coast the floats are exact. */
PM_HOT ints sum_after(const mob_body *body, floats turns) {
    return plus(load_short_pair(body->carry),
                to_ints(f_times(to_floats(load_pair(body->vel)), turns)));
}

PM_HOT void add_turns(mob_body *body, int32_t turns) {
    const ints sum = sum_after(body, to_floats(all_ints(turns)));
    store_pair(body->pos, plus(load_pair(body->pos), whole_pixels_of(sum)));
    store_short_pair(body->carry, carry_of(sum));
}

/* Its footprint as its fields have it. */
PM_HOT ints sides_of(const mob_body *body) {
    return sides_at(load_pair(body->pos), load_pair(body->size));
}

PM_HOT ints sides_after(const mob_body *body, int32_t turns) {
    return plus(sides_of(body), whole_pixels_of(sum_after(body, to_floats(all_ints(turns)))));
}

/* A copy of the body with its position, carry and pose as they are now. */
PM_HOT mob_body present_body(const pm_world *world, uint32_t slot) {
    mob_body body = *body_in(world, slot);
    if (body.bits & MOB_COASTING) {
        body.bits = present_bits(world, slot);
        add_turns(&body, coasted_turns(world, slot, &body));
    }
    return body;
}

/* Brings a coasting body's position up to date, but not its pose. */
PM_HOT void catch_up(pm_world *world, uint32_t slot, mob_body *body, int32_t turns) {
    if (PM_RARELY(world->interpolates)) pm__add_coasted_motion(world, slot, turns);
    add_turns(body, turns);
}

void pm__stop_coasting(pm_world *world, uint32_t slot);

/* The body, up to date and safe to change. */
PM_HOT mob_body *stop_coasting(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    if (body->bits & MOB_COASTING) pm__stop_coasting(world, slot);
    return body;
}

/* The turns for which the box stays `margin` inside a rectangle that holds it. */
PM_HOT uint32_t turns_in(const mob_body *body, const rect *room, int32_t margin) {
    uint32_t turns = LONGEST_COAST;
    EACH_FLAT_AXIS(a) {
        const int32_t ahead = min32(room->hi[a] - body->pos[a] - body->size[a], FARTHEST_COAST);
        const int32_t behind = min32(body->pos[a] - room->lo[a], FARTHEST_COAST);
        if (margin && min32(ahead, behind) < margin) return 0;
        const fixed forwards = ahead * FIXED_ONE - body->carry[a],
                    backwards = behind * FIXED_ONE + body->carry[a];
        const fixed way =
            either(body->vel[a] < 0, backwards, forwards) + FIXED_HALF - margin * FIXED_ONE;
        const uint32_t fits = body->vel[a] ? (uint32_t)way / (uint32_t)abs32(body->vel[a]) : turns;
        turns = fits < turns ? fits : turns;
    }
    return turns;
}

/* The body's fields are as of the start of tick `since`, and it may coast for `turns` from then. */
PM_HOT void set_coast(pm_world *world, uint32_t slot, mob_body *body, uint64_t since,
                      uint32_t turns) {
    body->since = (uint8_t)since;
    const uint8_t due = (uint8_t)(since + turns);
    world->mobs.due[slot] = due;
    world->mobs.agendas[slot >> AGENDA_SHIFT].due[due] |= bit_in_word(slot >> 6);
}

/* Leaves a coast `left` more turns. The tick may have looked at its due mobs already, so one that
 * now ends in this tick is shown to it as not coasting. */
PM_HOT void end_coast_sooner(pm_world *world, uint32_t slot, mob_body *body, uint32_t left) {
    set_coast(world, slot, body, body->since, (uint32_t)coasted_turns(world, slot, body) + left);
    if (left || slot < world->cursor) return;
    world->mobs.coasting[slot >> 6] &= ~bit_in_word(slot);
    stir(world, slot);
}

/* After the mob's room was cut. */
PM_HOT void shorten_coast(pm_world *world, uint32_t slot, int32_t margin) {
    mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_COASTING)) return;
    const uint32_t fits = turns_in(body, &body->room, margin);
    const uint32_t done = (uint32_t)coasted_turns(world, slot, body);
    if (fits < done) {
        pm__stop_coasting(world, slot);
    } else if (fits < (uint8_t)(world->mobs.due[slot] - body->since)) {
        end_coast_sooner(world, slot, body, fits - done);
    }
}

/* At the end of the mob's turn. */
PM_HOT void start_coasting(pm_world *world, uint32_t slot, mob_body *body, uint32_t turns) {
    set_coast(world, slot, body, world->tick + 1, turns);
    body->bits |= MOB_COASTING;
    world->mobs.coasting[slot >> 6] |= bit_in_word(slot);
    world->coasters++;
}

/* For a body that has caught up. */
PM_HOT void end_coast(pm_world *world, uint32_t slot, mob_body *body) {
    body->bits &= ~(uint32_t)MOB_COASTING;
    world->mobs.coasting[slot >> 6] &= ~bit_in_word(slot);
    world->coasters--;
    stir(world, slot);
    /* The tick counted this turn in advance, and will count it again when it comes. */
    world->turns -= slot >= world->cursor;
}

#endif
