/* Fast path: the turns of eight runners of one type are worked out together, and taken in order as
 * in batch_ordered.c. A mind is guessed to steer as it last did.
 *
 * It equals the stages because it does their sums, and holds a mob back for an ordinary turn if
 * that could call a hook other than `action`, take a ladder, make a jump, or end at rest. The
 * action hook runs at its usual time, and if it does anything but what was guessed, the turn goes
 * on in the ordinary way. */
#include "../contact/surfaces.h"
#include "../move/flags.h"
#include "../steer/running.h"
#include "../store/extras.h"
#include "batch_order.h"
#include "batch_terrain.h"

#if defined(PM_AVX2) && !defined(TWO_DIMENSIONAL)

enum { FASTEST_BATCHED = 15 * FIXED_ONE }; /* so that a speed times a tilt fits */

typedef struct {
    ordered_batch turns;
    lane_values rise_before, rise_after, steer, lo, hi;       /* the last three are packed pairs */
    uint32_t was_grounded, steady, moved, grounded, walls[2]; /* a bit for each lane */
} running_batch;

/* ---- The stages ---- */

PM_AVX2 PM_HOT int8 clamped8(int8 value, int8 least, int8 most) {
    return min8(max8(value, least), most);
}

/* running_speed, mirrored so that the goal is ahead. */
PM_AVX2 PM_HOT int8 running_speed8(const mob_kind *kind, int8 vel, int8 tilt, int8 grounded) {
    const mob_speeds *own = &kind->speeds, in_air = speeds_on(&kind->air, *own);
    const int8 accel = if_negative(grounded, all8(own->accel), all8(in_air.accel));
    const int8 decel = if_negative(grounded, all8(own->decel), all8(in_air.decel));
    const int8 sign = tilt >> 31 | 1, lean = abs8(tilt), none = all8(0);
    const int8 goal = lean * own->move_speed >> STEER_SHIFT, has_goal = goal > 0;
    int8 ahead = vel * sign;
    const int8 brakes = has_goal & ahead & ~(accel - decel);
    ahead -=
        if_negative(brakes, none, clamped8(ahead - clamped8(ahead, none, goal), -decel, decel));
    ahead += clamped8(goal - ahead, none, (lean * accel >> STEER_SHIFT) & has_goal);
    return if_negative((accel == 0) & (lean > 0), goal, ahead) * sign;
}

/* As pm__run, running_pose and show_jumping leave them. */
PM_AVX2 PM_HOT int8 running_bits8(int8 bits, int8 tilt, int8 vel, int8 steady) {
    const int8 steered = tilt != 0, moves = vel != 0;
    const int8 turns = steered | (moves & ~with_bit(bits, MOB_KEEPS_FACING));
    const int8 facing = if_negative(if_negative(steered, tilt, vel), all8(PM_WEST), all8(PM_EAST));
    bits = if_negative(turns, (bits & ~MOB_FACING) | facing, bits) | (steered & MOB_KEEPS_FACING);
    return (bits & ~(MOB_STATE | MOB_STEERED | MOB_DRIVEN | MOB_GROUNDED)) |
           if_negative(steady, all8(PM_MOVING << MOB_STATE_SHIFT),
                       all8(PM_JUMPING << MOB_STATE_SHIFT));
}

/* Those whose extras make a difference to their moves. */
PM_HOT uint32_t look_at_extras(const pm_world *world, const mob_kind *kind, uint32_t first,
                               uint32_t lanes) {
    uint32_t busy = 0;
    for (; lanes; lanes &= lanes - 1) {
        const mob_extra *extra = record_in(world, first + lowest_bit(lanes))->extra;
        if (PM_RARELY((extra->jump_wish_left | extra->climbs) ||
                      memcmp(&extra->speeds, &kind->speeds, sizeof kind->speeds) != 0))
            busy |= lanes & (0 - lanes);
    }
    return busy;
}

/* ---- Planning ---- */

/* Gives the velocity and the bits that the stages before the move leave. */
PM_AVX2 PM_HOT void foresee_stages(const pm_world *world, const mob_kind *kind, uint32_t first,
                                   int8 vel[2], forecast *next, running_batch *batch) {
    _Static_assert(offsetof(mob_record, contacts) == 0 && offsetof(mob_record, steer) == 4,
                   "they are read as words");
    const mob_speeds *speeds = &kind->speeds;
    const int8 bits = next->bodies.words[WORD_OF(bits)], *old = next->bodies.words + WORD_OF(vel);
    const int8 grounded = with_bit(bits, MOB_GROUNDED);
    int8 record[4];
    read_items(record_in(world, first), sizeof(mob_record), record);
    const int8 steer =
        kind->thinks ? record[1] : if_negative(with_bit(bits, MOB_STEERED), record[1], all8(0));
    const int8 tilt = up8(steer, 16) >> 16;
    vel[X] = running_speed8(kind, old[X], tilt, grounded);
    vel[Y] = if_negative(grounded, old[Y],
                         min8(old[Y] + speeds->gravity,
                              all8(speeds->fall_speed ? speeds->fall_speed : FIXED_MAX_SPEED)));
    const int8 steady = grounded & ~vel[Y];
    next->bits = running_bits8(bits, tilt, vel[X], steady);
    next->unusual = ~with_bit(bits, MOB_GROUND_KNOWN) | (record[0] != 0) | (steer >> 16 != 0) |
                    (speeds->move_speed + SPEED_TOLERANCE - abs8(old[X])) |
                    (steady & (vel[X] == 0));
    batch->rise_before.all = -old[Y], batch->rise_after.all = -vel[Y], batch->steer.all = steer;
    batch->was_grounded = signs8(grounded), batch->steady = signs8(steady);
}

PM_AVX2 PM_HOT void plan_runners(const pm_world *world, const wide_map *map, int8 within_cell,
                                 const mob_kind *kind, uint32_t first, forecast *next,
                                 running_batch *batch) {
    mob_body *bodies[BATCH];
    EACH_OF(i, 4) bodies[i] = body_in(world, first) + i, bodies[i + 4] = bodies[i] + 4;
    int8 *words = next->bodies.words, vel[2], pixels[2];
    foresee_stages(world, kind, first, vel, next, batch);
    foresee_move(map, bodies, vel, 1,
                 ((abs8(vel[X]) + (2 * FIXED_ONE - 1)) >> FIXED_SHIFT) * world->steepest, next);
    EACH_FLAT_AXIS(a) pixels[a] = next->pos[a] - words[WORD_OF(pos) + (size_t)a];
    const wide_terrain near = read_terrain(world, map, next);
    const bool feels = HAS_FLAGS && kind->def.tracks_contacts;
    const wide_ending end =
        walk_wide_terrain(&near, map, pixels, kind->def.corner_nudge, feels, &next->unusual);
    if (kind->def.bump || world->hears_bumps) next->unusual |= end.blocked[X] | end.blocked[Y];
    if (world->has_side_flags) next->unusual |= end.walls[0] | end.walls[1];

    const int8 moved = (end.x | end.y) != 0;
    batch->moved = signs8(moved | with_bit(next->bits, MOB_FLAGS_DUE));
    next->bits = (next->bits & ~MOB_FLAGS_DUE) | (end.grounded & MOB_GROUNDED);
    next->pos[X] = words[WORD_OF(pos)] + end.x, next->pos[Y] = words[WORD_OF(pos) + Y] + end.y;
    next->carry &= ~packed8((int8[2]){end.blocked[X] >> 31, end.blocked[Y] >> 31});
    EACH_FLAT_AXIS(a)
        words[WORD_OF(vel) + (size_t)a] = if_negative(end.blocked[a], all8(0), vel[a]);
    batch->grounded = signs8(end.grounded);
    batch->lo.all = packed8(next->lo), batch->hi.all = packed8(next->hi);
    /* The stages up to its mind are taken for real, and leave its flags owing. */
    if (kind->thinks) batch->was_grounded = batch->moved = UINT8_MAX;
    EACH_OF(i, 2) batch->walls[i] = signs8(end.walls[i]);
    finish_batch(world, next, next->unusual, within_cell, NULL, &batch->turns);
}

/* ---- Taking the turns ---- */

/* What gravity and pm_set_state do to its extras. */
PM_HOT void keep_jumps(mob_extra *extra, const mob_kind *kind, const running_batch *batch,
                       uint32_t lane) {
    const bool steady = batch->steady >> lane & 1;
    const fixed before = (fixed)batch->rise_before.each[lane],
                after = (fixed)batch->rise_after.each[lane];
    if (extra->own_rise && !(batch->was_grounded >> lane & 1))
        extra->own_rise = either(extra->own_rise == before, max32(after, 0), 0);
    extra->own_rise &= (fixed)steady - 1;
    extra->coyote_left = (uint32_t)either(steady, (int32_t)kind->def.coyote_ticks,
                                          max32((int32_t)extra->coyote_left - 1, 0));
}

PM_AVX2 PM_HOT void take_running_turns(pm_world *world, const mob_kind *kind,
                                       const running_batch *batch, uint32_t first, uint32_t lanes,
                                       uint32_t with_extras) {
    take_planned_turns(world, &batch->turns, first, lanes);
    for (uint32_t each = lanes & with_extras; each; each &= each - 1)
        keep_jumps(record_in(world, first + lowest_bit(each))->extra, kind, batch,
                   lowest_bit(each));
    for (uint32_t each = HAS_FLAGS && kind->def.tracks_contacts ? lanes & batch->moved : 0; each;
         each &= each - 1) {
        const uint32_t lane = lowest_bit(each);
        set_plain_flags(world, first + lane,
                        (batch->walls[0] >> lane & 1) * PM_WEST |
                            (batch->walls[1] >> lane & 1) * PM_EAST,
                        batch->grounded >> lane & 1);
    }
}

/* What tells whether the rest of a batch still holds. */
typedef struct {
    uint32_t edits, sleepers;
    uint8_t awake;
} batch_premises;

/* Steering is no edit to a mob with a mind, since it is looked at after that mind has run. */
PM_HOT batch_premises premises_of(const pm_world *world, uint32_t slot, bool thinks) {
    return (batch_premises){world->edits - (thinks ? world->steerings : 0), world->sleep.count,
                            awake_in_batch(world, slot)};
}

/* A mob may come to rest in its own turn, so only the lanes after it count. */
PM_HOT bool still_hold(const pm_world *world, batch_premises old, uint32_t slot, bool thinks) {
    const batch_premises now = premises_of(world, slot, thinks);
    return now.edits == old.edits && now.sleepers == old.sleepers &&
           !((uint32_t)(now.awake ^ old.awake) >> 1 >> slot % BATCH);
}

/* After the ordinary turn of a dense mob: has it kept to its swept box, and moved no other? Only a
 * pixel walk does that with no hook, and it writes the journal. */
static bool kept_to_itself(const pm_world *world, const running_batch *batch, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const uint32_t lo = batch->lo.each[slot % BATCH], hi = batch->hi.each[slot % BATCH];
    bool inside = true;
    EACH_FLAT_AXIS(a) {
        const uint32_t pos = (uint32_t)body->pos[a], end = pos + (uint32_t)body->size[a];
        inside &= (int16_t)(pos - (lo >> 16 * a)) >= 0 && (int16_t)((hi >> 16 * a) - end) >= 0;
    }
    return inside && !world->journal.count;
}

/* Each of these two is false if the rest of the batch no longer holds. */
static PM_APART bool take_held_turn(pm_world *world, const running_batch *batch, uint32_t slot,
                                    bool thinks) {
    const batch_premises premises = premises_of(world, slot, thinks);
    const bool dense = body_in(world, slot)->bits & MOB_DENSE;
    world->journal.count = 0;
    pm__take_side_turn(world, slot);
    return still_hold(world, premises, slot, thinks) &&
           (!dense || kept_to_itself(world, batch, slot));
}

PM_AVX2 PM_HOT bool take_guessed_turn(pm_world *world, const mob_kind *kind,
                                      const running_batch *batch, uint32_t slot,
                                      uint32_t with_extras) {
    const batch_premises premises = premises_of(world, slot, true);
    const pm_mob mob = pm__start_side_turn(world, slot, kind->def.action);
    const uint32_t lane = slot % BATCH, bits = body_in(world, slot)->bits;
    uint32_t steer = 0;
    if (bits & MOB_STEERED) memcpy(&steer, record_in(world, slot)->steer, sizeof steer);
    if (PM_RARELY(steer != batch->steer.each[lane] || !still_hold(world, premises, slot, true))) {
        pm__finish_side_turn(world, mob);
        return !(bits & MOB_DENSE) && still_hold(world, premises, slot, true);
    }
    forgive_flags(world);
    world->turns--; /* it is about to be counted again */
    take_running_turns(world, kind, batch, slot - lane, 1U << lane, with_extras);
    return true;
}

/* Each gives 0 if it took all of `todo`, and otherwise the slot after the last that it took. */
PM_AVX2 PM_HOT uint32_t take_mindless(pm_world *world, const mob_kind *kind,
                                      const running_batch *batch, uint32_t first, uint32_t todo,
                                      uint32_t with_extras) {
    for (; todo; todo &= todo - 1) {
        const uint32_t held = todo & batch->turns.held, clear = todo & ~held & (held - 1);
        take_running_turns(world, kind, batch, first, clear, with_extras);
        if (!held) break;
        todo &= ~clear;
        const uint32_t slot = first + lowest_bit(held);
        if (!take_held_turn(world, batch, slot, false)) return slot + 1;
    }
    return 0;
}

PM_AVX2 PM_HOT uint32_t take_with_minds(pm_world *world, const mob_kind *kind,
                                        const running_batch *batch, uint32_t first, uint32_t todo,
                                        uint32_t with_extras) {
    for (; todo; todo &= todo - 1) {
        const uint32_t slot = first + lowest_bit(todo);
        if (!(batch->turns.held >> slot % BATCH & 1
                  ? take_held_turn(world, batch, slot, true)
                  : take_guessed_turn(world, kind, batch, slot, with_extras)))
            return slot + 1;
    }
    return 0;
}

PM_HOT bool may_batch_runners(const pm_world *world, const mob_kind *kind) {
    return world->profiles.items && world->map.tiles[X] > 1 && !world->index.floors &&
           kind->def.response == PM_SLIDE && !(kind->def.ignores & world->turf_groups) &&
           max32(kind->speeds.move_speed, kind->speeds.accel) <= FASTEST_BATCHED;
}

uint32_t pm__take_as_runners(pm_world *world, uint32_t slot) {
    const uint16_t type = body_in(world, slot)->type;
    const mob_kind *kind = mob_kind_of(world, type);
    if (!may_batch_runners(world, kind)) return slot;
    const wide_map map = widened_map(world);
    const int8 within_cell = within_wide_cell(world);
    for (uint32_t todo; slot < world->mobs.capacity && (todo = awake_lanes(world, slot)) != 0;) {
        const uint32_t first = slot & ~(BATCH - 1U);
        mob_body *bodies[BATCH];
        forecast next;
        EACH_OF(i, 4) bodies[i] = body_in(world, first) + i, bodies[i + 4] = bodies[i] + 4;
        EACH_OF(i, BODY_WORDS / 4) read_words(bodies, 4 * (size_t)i, &next.bodies);
        const int8 bits = next.bodies.words[WORD_OF(bits)];
        const uint32_t stops =
            todo &
            signs8(((bits & (int32_t)(bits_against_running(world) | MOB_FALLS)) != MOB_FALLS) |
                   ((next.bodies.words[WORD_OF(type)] >> 16 & UINT16_MAX) != type));
        const uint32_t with_extras = signs8(with_bit(bits, MOB_EXTRA));
        todo &= ~stops & (stops - 1);
        running_batch batch;
        batch.turns.held = look_at_extras(world, kind, first, todo & with_extras);
        if (todo) plan_runners(world, &map, within_cell, kind, first, &next, &batch);
        if (kind->thinks && !(todo & ~batch.turns.held)) break;
        const uint32_t stale = kind->thinks
                                   ? take_with_minds(world, kind, &batch, first, todo, with_extras)
                                   : take_mindless(world, kind, &batch, first, todo, with_extras);
        if (stale) return stale;
        slot = first + lowest_bit(stops | 1U << BATCH);
        if (stops) break;
    }
    return slot;
}

#endif
