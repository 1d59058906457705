/* Fast path: what batches share whose mobs take their turns in order. A mob that comes near a dense
 * one, or near another of the eight, is held back for an ordinary turn. */
#ifndef PM_CORE_BATCH_ORDER_H
#define PM_CORE_BATCH_ORDER_H

#include "../store/motion.h"
#include "batch_cells.h"

#ifdef PM_AVX2

/* Eight turns, as far as they can be known beforehand. */
typedef struct {
    int4 moved[MOVED_WORDS / 4][BATCH];
    lane_values corners;
    uint32_t held, moved_cell, stops; /* a bit for each lane */
} ordered_batch;

/* Negative where a swept box overlaps another of the eight. */
PM_AVX2 PM_HOT int8 meet_each_other(const forecast *next) {
    const __m256i lo = (__m256i)packed8(next->lo), hi = (__m256i)packed8(next->hi);
    int8 meets = all8(0), other = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int turn = 1; turn < BATCH; turn++) {
        other += 1;
        const int8 both = (int8)(_mm256_sub_epi16(lo, (__m256i)look_up8((int8)hi, other)) &
                                 _mm256_sub_epi16((__m256i)look_up8((int8)lo, other), hi));
        meets |= both & up8(both, 16);
    }
    return meets;
}

/* Adds to the batch's `held`, and fills in the rest but for its `stops`. `ahead` is as for
 * meets_grid. */
PM_AVX2 PM_HOT void finish_batch(const pm_world *world, forecast *next, int8 held, int8 within_cell,
                                 mobs_ahead *ahead, ordered_batch *batch) {
    const int8 *words = next->bodies.words;
    if (signs8(with_bit(next->bits, MOB_DENSE))) held |= meet_each_other(next);
    int8 moved_cell = leaves_cell(next, within_cell);
    for (uint32_t grids = dense_grids(world); grids; grids &= grids - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(grids)];
        const int8 own = (words[WORD_OF(grid)] & UINT8_MAX) == (int32_t)lowest_bit(grids);
        held |= meets_grid(world, grid, next, own, ahead);
        if (signs8(own))
            moved_cell = if_negative(own,
                                     (int8)(cell_numbers(grid, next->pos, next->level) &
                                            grid->mask) != words[WORD_OF(cell)],
                                     moved_cell);
    }
    batch->held |= signs8(held);
    batch->moved_cell = signs8(moved_cell);
    batch->corners.all = packed8(next->pos);
    come_true(next);
    EACH_OF(i, MOVED_WORDS / 4) {
        int8 rows[4];
        transpose(words + 4 * (size_t)i, rows);
        EACH_OF(j, 4)
            _mm256_storeu2_m128i((__m128i *)&batch->moved[i][j + 4], (__m128i *)&batch->moved[i][j],
                                 (__m256i)rows[j]);
    }
}

PM_AVX2 PM_HOT void take_planned_turns(pm_world *world, const ordered_batch *batch, uint32_t first,
                                       uint32_t lanes) {
    mob_body *bodies = body_in(world, first);
    for (uint32_t each = PM_RARELY(world->interpolates) ? lanes : 0; each; each &= each - 1) {
        const size_t lane = lowest_bit(each);
        const int4 moved = batch->moved[0][lane];
        pm__add_motion(world, first + (uint32_t)lane,
                       (int32_t[AXES]){moved[WORD_OF(pos)] - bodies[lane].pos[X],
                                       moved[WORD_OF(pos) + Y] - bodies[lane].pos[Y]});
    }
    index_grid *grids = world->index.grids;
    for (uint32_t each = lanes; each; each &= each - 1) {
        const size_t lane = lowest_bit(each);
        mob_body *body = bodies + lane;
        /* If it is leaving the cell, the lane is about to be freed. */
        if (body->lane != IN_A_RUN)
            grids[body->grid].cells[body->cell].corners.lanes[body->lane] =
                batch->corners.each[lane];
        EACH_OF(i, MOVED_WORDS / 4)
            memcpy((int32_t *)body + 4 * (size_t)i, &batch->moved[i][lane], sizeof(int4));
    }
    const uint32_t refiled = world->push_grid.cells ? lanes : lanes & batch->moved_cell;
    for (uint32_t each = refiled; each; each &= each - 1)
        pm__index_move(world, first + lowest_bit(each), bodies + lowest_bit(each));
    world->turns += (uint32_t)_mm_popcnt_u32(lanes);
    forget_nearby(world);
}

#endif

#endif
