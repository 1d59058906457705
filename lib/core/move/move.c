/* One move, from the call to the hook: gather what is near, plan, commit, tell. It reads best from
 * gather_and_move upwards. */
#include "move.h"

#include "../contact/crossing.h"
#include "../contact/placing.h"
#include "../contact/standing.h"
#include "../space/index.h"
#include "../store/error.h"
#include "../store/extras.h"
#include "../store/machine.h"
#include "../store/motion.h"
#include "bumps.h"
#include "flags.h"
#include "journal.h"
#include "nudge.h"
#include "short_move.h"
#include "terrain_move.h"

/* ---- Committing ---- */

PM_HOT void keep_carry(mob_body *body, const stride *next) {
    EACH_AXIS(a) body->carry[a] = (int16_t)next->carry[a];
}

/* For a flat move that concerns nobody else. */
PM_HOT void commit_quietly(pm_world *world, uint32_t slot, mob_body *body, int4 pixels) {
    const int4 pos = plus(load_pair(body->pos), pixels);
    store_pair(body->pos, pos);
    note_motion(world, slot, (int32_t[AXES]){LANE(pixels, X), LANE(pixels, Y)});
    pm__index_move(world, slot, body);
}

/* And before that, for one over the plain floor. */
PM_HOT void keep_footing(pm_world *world, uint32_t slot, mob_body *body) {
    if (!(body->bits & (MOB_STANDS | MOB_ASLEEP | MOB_IN_CROWD))) return;
    if (HAS_HEIGHT && (body->bits & MOB_STANDS)) body->bits |= MOB_GROUND_KNOWN | MOB_GROUNDED;
    if (HAS_FLAGS) body->bits |= (body->bits & MOB_TRACKS) * (MOB_FLAGS_DUE / MOB_TRACKS);
    if (PM_RARELY(!(body->bits & MOB_AWAKE))) wake(world, slot);
}

static bool commit_and_review(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                              change *news) {
    const extent box = shifted(box_of(world, slot), pixels);
    if (!pm__relocate(world, slot, box.lo, body_in(world, slot)->level, news)) return false;
    note_motion(world, slot, pixels);
    return true;
}

static bool commit_sweep(pm_world *world, uint32_t slot, const stride *next, const move_plan *plan,
                         change *news) {
    if (!any_pixels(plan->pixels)) return true;
    const mob_body *body = body_in(world, slot);
    const mob_kind *kind = mob_kind_of(world, body->type);
    const bool may_cross =
        kind->social || kind->trips_turfs || (world->index.shots && (body->bits & MOB_DENSE));
    const bool done = (!may_cross || pm__note_passes(world, slot, next->pixels, plan->pixels)) &&
                      commit_and_review(world, slot, plan->pixels, news);
    world->passes.count = 0;
    return done;
}

PM_HOT move_outcome finish(pm_world *world, uint32_t slot, const stride *next,
                           const move_plan *plan, uint32_t first_bump, change *news) {
    disturb(world, slot);
    keep_carry(body_in(world, slot), next);
    pm__finish_move(world, slot, plan, first_bump, news);
    world->bumps.count = first_bump;
    return plan->blocked | (any_pixels(plan->pixels) ? OUTCOME_MOVED : 0);
}

static PM_COLD move_outcome starve(pm_world *world, uint32_t first_bump) {
    world->strikes.count = 0;
    world->bumps.count = first_bump;
    return failed_outcome(PM_ERR_MEMORY);
}

/* ---- Moving ---- */

_Static_assert(MOVE_NUDGED == true, "`nudged` serves as `help`");

PM_HOT uint32_t how_to_plan(const pm_world *world, const mob_body *body, uint32_t help) {
    const uint32_t maybe_traced = MOB_INTRICATE | MOB_EXTRA;
    const bool heard = (body->bits & MOB_HEARS) || world->hears_bumps ||
                       (body->bits & maybe_traced) == maybe_traced;
    return (heard ? MOVE_LISTS : 0) | help;
}

/* However gently a sliding mob is steered into a wall, it tries a step that way, to find a gap.
 * This gives the axis that it may be pressing along, or else -1. */
PM_HOT int pressed_axis(const pm_world *world, uint32_t slot, int32_t x, int32_t y) {
    const int axis = x != 0;
    return ((!x != !y) & (record_in(world, slot)->steer[axis] != 0)) ? axis : -1;
}

/* The same, as a quick test: is there such an axis? */
PM_HOT bool steers_without_step(const pm_world *world, uint32_t slot, int4 pixels) {
    const int4 none = all_lanes(0), steer = load_short_pair(record_in(world, slot)->steer);
    return signs_of(
        cleared(merged(steer, minus(none, steer)), merged(pixels, minus(none, pixels))));
}

move_outcome pm__move_anyhow(pm_world *world, uint32_t slot, int4 flat, fixed z, uint32_t help) {
    const bool nudged = help & MOVE_NUDGED;
    pay_flags(world);
    fixed move[AXES] = {LANE(flat, X), LANE(flat, Y)};
    set_z(move, z);
    stride next = stride_of(body_in(world, slot), move);
    if (!any_pixels(next.pixels)) {
        keep_carry(body_in(world, slot), &next);
        return 0;
    }
    const int pressed = nudged ? pressed_axis(world, slot, next.pixels[X], next.pixels[Y]) : -1;
    if (pressed >= 0 && pm__is_pressing(world, slot, pressed))
        next.pixels[pressed] = steered_sign(world, slot, pressed), next.carry[pressed] = 0;
    const uint32_t first_bump = world->bumps.count;
    move_plan plan = {0};
    change news = {0};
    if (!pm__plan_move(world, slot, next.pixels, how_to_plan(world, body_in(world, slot), help),
                       &plan) ||
        !(plan.walked ? pm__commit_journal(world, &news)
                      : commit_sweep(world, slot, &next, &plan, &news)))
        return starve(world, first_bump);
    if (world->strikes.count) pm__mark_strikes(world);
    return finish(world, slot, &next, &plan, first_bump, &news);
}

/* For a flat move that must tell what the mob stands on. */
static PM_APART move_outcome finish_on_odd_ground(pm_world *world, uint32_t slot, stride *next,
                                                  move_plan *plan, uint32_t first_bump) {
    change news = {0};
    set_z(next->carry, body_in(world, slot)->carry[AXES - 1]);
    EACH_AXIS(a) plan->pixels[a] = next->pixels[a];
    if (any_pixels(plan->pixels) && !commit_and_review(world, slot, plan->pixels, &news))
        return starve(world, first_bump);
    return finish(world, slot, next, plan, first_bump, &news);
}

/* A short move's whole pixels, and what it leaves over. */
typedef struct {
    int4 pixels, carry;
} short_stride;

PM_HOT short_stride stride_among(const pm_world *world, uint32_t slot, int4 move, bool nudged) {
    const mob_body *body = body_in(world, slot);
    const nearby_list *near = &world->nearby;
    const int4 sum = plus(move, load_short_pair(body->carry));
    const int4 pixels = whole_pixels_of(sum), carry = carry_of(sum, pixels);
    const int pressed =
        nudged && near->count ? pressed_axis(world, slot, LANE(pixels, X), LANE(pixels, Y)) : -1;
    if (pressed < 0 ||
        !nearby_blockers(near, body->pos, pressed, steered_sign(world, slot, pressed)))
        return (short_stride){pixels, carry};
    const int4 lane = INT4(pressed - 1, -pressed, 0, 0);
    return (short_stride){plus(pixels, masked(all_lanes(steered_sign(world, slot, pressed)), lane)),
                          cleared(carry, lane)};
}

/* For a short move that concerns only the mob and its blockers. */
PM_HOT move_outcome finish_among(pm_world *world, uint32_t slot, short_stride taken,
                                 const move_plan *plan, uint32_t first_bump) {
    mob_body *body = body_in(world, slot);
    const bool moved = pair_bits(taken.pixels);
    disturb(world, slot);
    store_short_pair(body->carry, taken.carry);
    if (moved) keep_footing(world, slot, body);
    commit_quietly(world, slot, body, taken.pixels);
    if (plan->count || (body->bits & MOB_SHOT)) {
        pm__finish_move(world, slot, plan, first_bump, &(change){0});
        world->bumps.count = first_bump;
    } else if (plan->blocked) {
        pm__respond(world, body, plan->blocked);
    }
    return plan->blocked | (moved ? OUTCOME_MOVED : 0);
}

/* move_among for a mob that pushes, climbs, asks or is traced. */
static PM_APART move_outcome push_among(pm_world *world, uint32_t slot, int4 move, bool nudged) {
    const uint32_t first_bump = world->bumps.count;
    short_stride next = stride_among(world, slot, move, nudged);
    move_plan plan;
    const shove_result pushed = pm__take_short_push(
        world, slot, &next.pixels, how_to_plan(world, body_in(world, slot), nudged), &plan);
    if (pushed == SHOVE_DONE) return finish_among(world, slot, next, &plan, first_bump);
    pay_flags(world);
    if (pushed == SHOVE_STARVED) return starve(world, first_bump);
    world->bumps.count = first_bump;
    return pm__move_anyhow(world, slot, move, 0, nudged);
}

/* For a short move whose surroundings are in world->nearby. */
PM_HOT move_outcome move_among(pm_world *world, uint32_t slot, int4 move, bool nudged) {
    const mob_body *body = body_in(world, slot);
    const nearby_list *near = &world->nearby;
    if (PM_RARELY(body->bits & (MOB_INTRICATE | MOB_ASKS)) && (near->count || !near->plain_ground))
        return push_among(world, slot, move, nudged);
    const uint32_t first_bump = world->bumps.count, how = how_to_plan(world, body, nudged);
    if (how & MOVE_LISTS) pay_flags(world);
    short_stride next = stride_among(world, slot, move, nudged);
    move_plan plan;
    if (PM_RARELY(!pm__plan_short_move(world, slot, &next.pixels, how, &plan)) ||
        (may_have_bystanders(world, body) && ((is_side_view(world) && (body->bits & MOB_STANDS)) ||
                                              pm__has_bystanders(world, slot, &near->area)))) {
        world->bumps.count = first_bump;
        return pm__move_anyhow(world, slot, move, 0, nudged);
    }
    if (PM_RARELY(!near->plain_ground && (body->bits & MOB_STANDS))) {
        stride wide = {{LANE(next.pixels, X), LANE(next.pixels, Y)},
                       {LANE(next.carry, X), LANE(next.carry, Y)}};
        pay_flags(world);
        return finish_on_odd_ground(world, slot, &wide, &plan, first_bump);
    }
    pair_bits(next.pixels) ? forgive_flags(world) : pay_flags(world);
    return finish_among(world, slot, next, &plan, first_bump);
}

static PM_APART move_outcome move_among_nudged(pm_world *world, uint32_t slot, int4 move) {
    return move_among(world, slot, move, true);
}

static PM_APART move_outcome move_among_straight(pm_world *world, uint32_t slot, int4 move) {
    return move_among(world, slot, move, false);
}

PM_HOT move_outcome gather_and_move(pm_world *world, uint32_t slot, int4 move, bool nudged) {
    mob_body *body = body_in(world, slot);
    const int4 sum = plus(move, load_short_pair(body->carry)), pixels = whole_pixels_of(sum);
    if (!pair_bits(pixels)) {
        store_short_pair(body->carry, sum);
        pay_flags(world);
        return 0;
    }
    const int4 way = swept_sides(load_pair(body->pos), load_pair(body->size), pixels);
    /* A pixel all round serves its nudge and its flags too. */
    const bool feels = nudged || (body->bits & (MOB_INTRICATE | (HAS_FLAGS ? MOB_TRACKS : 0)));
    const int4 area = feels ? sides_grown(way, 1) : way;
    if (PM_RARELY(!is_within(pixels, LONGEST_SHORT_MOVE) || !pm__gather(world, slot, area)))
        return pm__move_anyhow(world, slot, move, 0, nudged);
    const nearby_list *near = &world->nearby;
    if ((near->count && (!feels || any_nearby(near, body, way) ||
                         (nudged && steers_without_step(world, slot, pixels)))) ||
        PM_RARELY(!near->plain_ground && (body->bits & MOB_STANDS)) ||
        may_have_bystanders(world, body))
        return nudged ? move_among_nudged(world, slot, move)
                      : move_among_straight(world, slot, move);
    /* Nothing is in its way. */
    forgive_flags(world);
    store_short_pair(body->carry, carry_of(sum, pixels));
    keep_footing(world, slot, body);
    commit_quietly(world, slot, body, pixels);
    return OUTCOME_MOVED;
}

move_outcome pm__move(pm_world *world, uint32_t slot, const fixed move[AXES], bool nudged) {
    if (PM_RARELY(z_of(move)))
        return pm__move_anyhow(world, slot, load_pair(move), z_of(move), nudged);
    return gather_and_move(world, slot, load_pair(move), nudged);
}

move_outcome pm__move_straight(pm_world *world, uint32_t slot, int4 move, fixed z) {
    if (HAS_HEIGHT && PM_RARELY(z)) return pm__move_anyhow(world, slot, move, z, 0);
    return gather_and_move(world, slot, move, false);
}

/* ---- In side view ---- */

static PM_APART bool has_bystanders_in(const pm_world *world, uint32_t slot, int4 sides) {
    const rect area = to_rect(sides);
    return pm__has_bystanders(world, slot, &area);
}

PM_HOT bool has_bystanders_on_terrain(const pm_world *world, uint32_t slot,
                                      const terrain_ending *ending) {
    const uint32_t bits = body_in(world, slot)->bits;
    const mob_index *index = &world->index;
    return (((bits & MOB_WATCHED) | index->floors) ||
            ((bits & MOB_DENSE) && (ending->ridden | index->shots | index->loose_standers))) &&
           has_bystanders_in(world, slot, ending->area);
}

/* For a move that has hooks to call, or may have. */
static PM_APART move_outcome finish_on_terrain(pm_world *world, uint32_t slot, int4 carry,
                                               terrain_ending ending, move_plan *plan) {
    const uint32_t first_bump = world->bumps.count;
    change news = {0};
    pay_flags(world);
    if (!pm__finish_terrain_plan(world, slot, &ending, plan) ||
        (any_pixels(plan->pixels) && !commit_and_review(world, slot, plan->pixels, &news)))
        return starve(world, first_bump);
    return finish(world, slot, &(stride){.carry = {LANE(carry, X), LANE(carry, Y)}}, plan,
                  first_bump, &news);
}

move_outcome pm__move_in_side_view(pm_world *world, uint32_t slot, int4 move, uint32_t help,
                                   bool ends_turn) {
    mob_body *body = body_in(world, slot);
    const int4 sum = plus(move, load_short_pair(body->carry)), pixels = whole_pixels_of(sum);
    const bool feels = HAS_FLAGS && ends_turn && (body->bits & MOB_TRACKS);
    move_plan plan;
    terrain_ending ending;
    if (PM_RARELY(!suits_terrain(world, body) ||
                  !pm__plan_on_terrain(world, slot, pixels, how_to_plan(world, body, help), feels,
                                       &plan, &ending) ||
                  has_bystanders_on_terrain(world, slot, &ending)))
        return pm__move_anyhow(world, slot, move, 0, help);
    if (PM_RARELY(plan.count ||
                  (world->has_contacts && (ending.lively || record_in(world, slot)->contacts))))
        return finish_on_terrain(world, slot, carry_of(sum, pixels), ending, &plan);
    const bool moved = ending.x | ending.y;
    const bool sets_flags =
        ending.has_sides && (moved || world->flags_owed || (body->bits & MOB_FLAGS_DUE));
    sets_flags || (moved && ends_turn) ? forgive_flags(world) : pay_flags(world);
    if (!ends_turn && pair_bits(pixels)) disturb(world, slot);
    if (!ends_turn && moved) wake(world, slot);
    const uint32_t due =
        HAS_FLAGS && moved ? (body->bits & MOB_TRACKS) * (MOB_FLAGS_DUE / MOB_TRACKS) : 0;
    body->bits = (body->bits & ~(uint32_t)MOB_GROUNDED) | MOB_GROUND_KNOWN |
                 ending.grounded * (uint32_t)MOB_GROUNDED | due;
    store_short_pair(body->carry, carry_of(sum, pixels));
    forget_nearby(world);
    commit_quietly(world, slot, body, INT4(ending.x, ending.y, 0, 0));
    if (ending.blocked) pm__respond(world, body, ending.blocked);
    if (sets_flags) set_plain_flags(world, slot, ending.sides, ending.grounded);
    return ending.blocked | (moved ? OUTCOME_MOVED : 0);
}

static PM_APART move_outcome move_by_call_in_side_view(pm_world *world, uint32_t slot, int4 move) {
    return pm__move_in_side_view(world, slot, move, 0, false);
}

/* ---- The call ---- */

/* Until a mob is dense or interpolation is turned on, which each end it. */
PM_HOT void allow_moves_in_open(pm_world *world) {
    if (world->index.dense || world->interpolates) return;
    ask_machine(world);
    if (world->tuned == TUNED_RUNS) world->open_slots = world->mobs.capacity;
}

static PM_APART pm_move_result check_and_move(pm_world *world, pm_mob mob, pm_vec move) {
    fixed by[AXES];
    if (world) allow_moves_in_open(world);
    if (!may_move_mob(world, mob) || !check_vector(world, "move", move, by))
        return move_result(failure(world), false, 0);
    const int4 flat = INT4(by[X], by[Y], 0, 0);
    if (is_side_view(world) && (body_in(world, mob.slot)->bits & MOB_STANDS) &&
        !is_climbing(world, mob.slot))
        return result_of(move_by_call_in_side_view(world, mob.slot, flat));
    return result_of(pm__move_straight(world, mob.slot, flat, z_of(by)));
}

static PM_APART pm_move_result finish_in_new_cell(pm_world *world, uint32_t slot) {
    pm__index_move(world, slot, body_in(world, slot));
    return move_result(PM_OK, true, 0);
}

/* `sum` is the move and the carry. */
PM_TUNED static PM_APART pm_move_result move_among_walls(pm_world *world, pm_mob mob, pm_vec move,
                                                         int4 sum, uint64_t first, uint64_t marks) {
    mob_body *body = body_in(world, mob.slot);
    int4 pixels = whole_pixels_of(sum);
    if (PM_RARELY((body->bits & (MOB_HEARS | MOB_ASKS | MOB_SHOT)) || world->hears_bumps ||
                  !marks_are_walls(world, body) || !is_within(pixels, MASK_SIDE - 1)))
        return check_and_move(world, mob, move);
    store_short_pair(body->carry, carry_of(sum, pixels));
    const pm_dir blocked = pm__plan_past_walls(world, body, first, marks, &pixels);
    if (blocked) pm__respond(world, body, blocked);
    commit_quietly(world, mob.slot, body, pixels);
    return move_result(PM_OK, pair_bits(pixels) != 0, blocked);
}

/* Where no mob is dense, a plain mob needs no list. A move that is too long to be allowed fits no
 * window. */
PM_TUNED static PM_APART pm_move_result move_in_open(pm_world *world, pm_mob mob, pm_vec move) {
    enum { UNPLAIN = MOB_STANDS | MOB_INTRICATE | MOB_WATCHED | MOB_ASLEEP | MOB_IN_CROWD };
    mob_body *body = body_in(world, mob.slot);
    if (PM_RARELY(world->depth || body->generation != mob.generation ||
                  (body->bits & (UNPLAIN | MOB_ALIVE)) != MOB_ALIVE || z_of(body->pos) < 0 ||
                  !is_flat(move)))
        return check_and_move(world, mob, move);
    const int4 sum = plus(to_fixed_pair(move), load_short_pair(body->carry));
    const int4 pixels = whole_pixels_of(sum), from = load_pair(body->pos), to = plus(from, pixels);
    const int4 area = sides_between(from, to, load_pair(body->size));
    tile_window window;
    if (PM_RARELY(!find_window(&world->map, area, &window)))
        return check_and_move(world, mob, move);
    const uint64_t marks = marks_in(&world->map, PLANE_WALLS, body->level, window);
    if (PM_RARELY(marks)) return move_among_walls(world, mob, move, sum, window.first, marks);
    store_short_pair(body->carry, carry_of(sum, pixels));
    store_pair(body->pos, to);
    const uint64_t changed = pair_bits(flipped(from, to));
    if (PM_RARELY(changed & world->index.grids[body->grid].wide_cell_bits))
        return finish_in_new_cell(world, mob.slot);
    return move_result(PM_OK, changed != 0, 0);
}

pm_move_result pm_pixel_move(pm_world *world, pm_mob mob, pm_vec move) {
    if (PM_RARELY(!world || mob.slot >= world->open_slots)) return check_and_move(world, mob, move);
    return move_in_open(world, mob, move);
}
