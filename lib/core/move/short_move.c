/* Fast path: a move of up to 7 pixels each way can reach only 8 by 8 offsets, so one word says
 * where the box may not go. The line's steps are another word, and the lowest bit that the two
 * share is the first blocked step.
 *
 *     o - . . # # # #      o  the start, with the axes mirrored so that the move is positive
 *     . - - . # # # #      -  the line
 *     . . - - X # # #      #  the shadow of an obstacle
 *     . . . | # # # #      X  the blocked step; the other axis goes on along |
 *
 * It equals the pixel walk because each axis goes one way only, so a step is blocked just if it
 * ends in a shadow that does not hold the start. */
#include "short_move.h"

#include "../base/line.h"
#include "../store/memory.h"

#define FIRST_COLUMN UINT64_C(0x0101010101010101)

void pm__draw_lines(pm_world *world) {
    for (int32_t end = 0; end < MASK_SIDE * MASK_SIDE; end++) {
        move_line line = line_from((extent){0}, (int32_t[AXES]){end % MASK_SIDE, end / MASK_SIDE});
        world->lines[end] = 1;
        for (uint32_t at = 0; (line.now = next_step(&line)) != NEVER;) {
            at += axis_of_stamp(line.now) == X ? 1 : MASK_SIDE;
            world->lines[end] |= bit_in_word(at);
        }
    }
}

void pm__note_block(pm_world *world, const mob_body *body, const int32_t at[2], pm_dir dir,
                    nearby_set blockers, move_plan *plan) {
    list *bumps = &world->bumps;
    const uint32_t first = bumps->count;
    for (; blockers; blockers &= blockers - 1)
        keys_of(bumps)[bumps->count++] = nearby_atom(world, lowest_bit(blockers));
    if (bumps->count - first > 1) pm__sort_keys(bumps, first);
    blocked_step *step = &plan->steps[plan->count++];
    *step = (blocked_step){dir, {at[X], at[Y]}, bumps->count};
    set_z(step->at, z_of(body->pos));
    plan->blocked |= dir;
}

/* The columns, or the rows, from one on, which is at most MASK_SIDE. */
PM_HOT uint64_t lines_from(int axis, uint32_t first) {
#define EACH_FIRST(mask)                                                                           \
    { mask(0), mask(1), mask(2), mask(3), mask(4), mask(5), mask(6), mask(7), mask(8) }
#define COLUMNS_FROM(i) (FIRST_COLUMN * (uint8_t)(0xff << (i)))
#define ROWS_FROM(i) (UINT64_MAX << 4 * (i) << 4 * (i))
    static const uint64_t masks[2][MASK_SIDE + 1] = {EACH_FIRST(COLUMNS_FROM),
                                                     EACH_FIRST(ROWS_FROM)};
#undef EACH_FIRST
#undef COLUMNS_FROM
#undef ROWS_FROM
    return masks[axis][first];
}

/* `back` is all ones for an axis that is mirrored. That swaps a shadow's ends, which makes no
 * difference to what lies between them. */
PM_HOT uint64_t shadow_mask(int4 shadow, int4 back) {
    const uint32_t ends = bytes_within(minus(negated(shadow, back), back), MASK_SIDE);
    return (lines_from(X, ends & 0xff) ^ lines_from(X, ends >> 16 & 0xff)) &
           (lines_from(Y, ends >> 8 & 0xff) ^ lines_from(Y, ends >> 24));
}

/* The move to a bit. */
PM_HOT int4 pixels_to(uint32_t bit, int4 back) {
    return negated(INT4((int32_t)(bit % MASK_SIDE), (int32_t)(bit / MASK_SIDE), 0, 0), back);
}

/* The last bit of a way before it meets `shut`. */
PM_HOT uint32_t last_free(uint64_t way, uint64_t shut) {
    const uint64_t met = way & shut;
    return highest_bit(way & ~met & (met - 1));
}

/* Lists the blockers of the step `dir` from the bit `from`. */
static PM_APART void list_masked_step(pm_world *world, const mob_body *body,
                                      const uint64_t *shadows, uint32_t count, uint32_t from,
                                      int4 back, pm_dir dir, move_plan *plan) {
    const uint32_t into = from + (dir & (PM_EAST | PM_WEST) ? 1 : MASK_SIDE);
    nearby_set blockers = 0;
    for (uint32_t i = 0; i < count; i++) blockers |= (uint32_t)(shadows[i] >> into & 1) << i;
    int32_t at[2];
    store_pair(at, plus(load_pair(body->pos), pixels_to(from, back)));
    pm__note_block(world, body, at, dir, blockers, plan);
}

/* What a mob is already inside stops it at once if it halts, and otherwise never. */
PM_HOT uint64_t shut_by(int4 shadow, int4 back, bool halts) {
    const uint64_t mask = shadow_mask(shadow, back);
    return !PM_RARELY(mask & 1) ? mask : halts ? ~UINT64_C(1) : 0;
}

/* `shut` is all of the `count` shadows together. They are read only to list blockers. */
PM_HOT int4 follow_line(pm_world *world, const mob_body *body, int4 pixels, const uint64_t *shadows,
                        uint32_t count, uint64_t shut, uint32_t how, move_plan *plan) {
    const bool halts = def_of(world, body)->response == PM_HALT;
    const int4 back = is_negative(both_pairs(pixels, pixels));
    const uint64_t steps = pair_bits(negated(pixels, back));
    const uint32_t across = (uint32_t)steps, down = (uint32_t)(steps >> 32);
    const uint64_t line = world->lines[down * MASK_SIDE + across];
    if (!(line & shut)) return pixels;

    static const uint8_t diagonals[4] = {PM_SOUTHEAST, PM_SOUTHWEST, PM_NORTHEAST, PM_NORTHWEST};
    const pm_dir both = diagonals[signs_of(back) & 3];
    const uint32_t hit = last_free(line, shut);
    const bool in_x = line >> hit & 2 && hit % MASK_SIDE < across;
    plan->blocked = both & (pm_dir)either(in_x, PM_EAST | PM_WEST, PM_NORTH | PM_SOUTH);
    if (how & MOVE_LISTS)
        list_masked_step(world, body, shadows, count, hit, back, plan->blocked, plan);
    if (halts) return pixels_to(hit, back);

    const uint64_t ways[2] = {0xffU >> hit % MASK_SIDE, FIRST_COLUMN};
    const uint64_t slide =
        ways[in_x] << hit & ~(lines_from(X, across + 1) | lines_from(Y, down + 1));
    const uint32_t end = last_free(slide, shut);
    if (PM_RARELY(slide & shut)) {
        if (how & MOVE_LISTS)
            list_masked_step(world, body, shadows, count, end, back, both ^ plan->blocked, plan);
        plan->blocked = both;
    }
    return pixels_to(end, back);
}

PM_HOT int4 plan_with_masks(pm_world *world, const mob_body *body, int4 pixels, uint32_t how,
                            move_plan *plan) {
    const nearby_list *near = &world->nearby;
    const bool halts = def_of(world, body)->response == PM_HALT;
    const int4 moved = minus(load_pair(body->pos), load_pair(near->origin));
    const int4 offset = both_pairs(moved, moved), back = is_negative(both_pairs(pixels, pixels));
    const uint32_t count = near->count;
    uint64_t shadows[MOST_NEARBY], shut = 0;
    for (uint32_t i = 0; i < count; i++)
        shut |= shadows[i] = shut_by(minus(load_rect(&near->shadows[i]), offset), back, halts);
    return follow_line(world, body, pixels, shadows, count, shut, how, plan);
}

pm_dir pm__plan_past_walls(pm_world *world, const mob_body *body, uint64_t first, uint64_t marks,
                           int4 *pixels) {
    const bool halts = def_of(world, body)->response == PM_HALT;
    const int4 back = is_negative(both_pairs(*pixels, *pixels));
    const int4 first_shadow = shadow_of_first_tile(&world->map, body);
    uint64_t shut = 0;
    do {
        const pm_tile tile = marked_tile(first, marks);
        shut |= shut_by(shadow_of_tile(&world->map, first_shadow, tile), back, halts);
    } while (marks &= marks - 1);
    move_plan plan;
    plan.blocked = 0;
    *pixels = follow_line(world, body, *pixels, NULL, 0, shut, 0, &plan);
    return plan.blocked;
}

bool pm__plan_short_move(pm_world *world, uint32_t slot, int4 *pixels, uint32_t how,
                         move_plan *plan) {
    plan->blocked = plan->count = 0;
    if (!world->nearby.count) return true;
    if (!has_space_for_bumps(world, how)) return false;
    if (!(how & MOVE_NUDGED) && is_within(*pixels, MASK_SIDE - 1)) {
        *pixels = plan_with_masks(world, body_in(world, slot), *pixels, how, plan);
        return true;
    }
    if (!pm__plan_short_walk(world, slot, (int32_t[AXES]){LANE(*pixels, X), LANE(*pixels, Y)}, how,
                             plan))
        return false;
    *pixels = INT4(plan->pixels[X], plan->pixels[Y], 0, 0);
    return true;
}
