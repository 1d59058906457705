/* Fast path: the dense cells round eight moves are found together. It equals pm__test_block for
 * each, but that it also reports what that would have to look into further. */
#ifndef PM_CORE_BATCH_CELLS_H
#define PM_CORE_BATCH_CELLS_H

#include "forecast.h"

#ifdef PM_AVX2

typedef uint32_t numbers8 __attribute__((vector_size(32)));

typedef union {
    int8 all;
    uint32_t each[BATCH];
} lane_values;

PM_AVX2 PM_HOT numbers8 cells_along(const index_grid *grid, int8 pixels) {
    const __m256i by = _mm256_set1_epi64x(grid->reciprocal);
    return (numbers8)_mm256_blend_epi32(
        _mm256_srli_epi64(_mm256_mul_epi32((__m256i)pixels, by), 32),
        _mm256_mul_epi32(_mm256_srli_epi64((__m256i)pixels, 32), by), 0xaa);
}

PM_AVX2 PM_HOT numbers8 cell_numbers(const index_grid *grid, const int8 pixels[2], int8 level) {
    return (numbers8)level * grid->level_pitch + cells_along(grid, pixels[Y]) * grid->row_pitch +
           cells_along(grid, pixels[X]);
}

/* pm__test_block for eight mobs in one grid. */
typedef struct {
    lane_values cells[4];   /* in bytes from the start of the table */
    lane_values most, span; /* packed points */
} wide_block;

/* A bit for each lane of the four cells, in the order of slot_in_wide_block. */
PM_AVX2 PM_HOT uint32_t test_wide_block(const index_grid *grid, const wide_block *block,
                                        size_t lane) {
    const __m256i most = _mm256_set1_epi32((int32_t)block->most.each[lane]),
                  span = _mm256_set1_epi32((int32_t)block->span.each[lane]);
    __m256i excess[4];
    EACH_OF(i, 4) {
        const __m256i *cell =
            (const void *)((const char *)grid->cells + block->cells[i].each[lane]);
        excess[i] = _mm256_subs_epu16(_mm256_sub_epi16(most, cell[0]), span);
    }
    const __m256i packed = _mm256_packs_epi16(_mm256_packs_epi32(excess[0], excess[1]),
                                              _mm256_packs_epi32(excess[2], excess[3]));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(packed, _mm256_setzero_si256()));
}

PM_HOT uint32_t slot_in_wide_block(const index_grid *grid, const wide_block *block, size_t lane,
                                   uint32_t bit) {
    const dense_cell *cell =
        (const void *)((const char *)grid->cells + block->cells[bit / 4 % 4].each[lane]);
    return cell->slots.lanes[bit / 16 * 4 + bit % 4];
}

/* The mobs that the shots of a batch may meet, their owners aside. */
enum { MOST_AHEAD = 8 };
typedef struct {
    uint32_t first_slot, shots; /* the batch's, and a bit for each lane that is a shot */
    uint32_t near;              /* those that may meet any */
    uint8_t counts[BATCH];      /* at MOST_AHEAD, the slots are of no use */
    uint32_t slots[BATCH][MOST_AHEAD];
} mobs_ahead;

PM_HOT void list_ahead(const pm_world *world, const index_grid *grid, const wide_block *block,
                       uint32_t lane, uint32_t found, mobs_ahead *ahead) {
    const pm_mob owner = record_in(world, ahead->first_slot + lane)->owner;
    uint32_t count = ahead->counts[lane];
    do {
        const uint32_t slot = slot_in_wide_block(grid, block, lane, lowest_bit(found));
        PM_PREFETCH(body_in(world, slot));
        ahead->slots[lane][count % MOST_AHEAD] = slot;
        count += slot != owner.slot || body_in(world, slot)->generation != owner.generation;
    } while (found &= found - 1);
    ahead->counts[lane] = (uint8_t)min32((int32_t)count, MOST_AHEAD);
    ahead->near |= (uint32_t)(count != 0) << lane;
}

/* Negative where the move may meet a mob of the grid. `own` is all ones for those that are in it.
 * With `ahead`, what its shots may meet is listed there instead, as far as it can be. */
PM_AVX2 PM_HOT int8 meets_grid(const pm_world *world, const index_grid *grid, const forecast *next,
                               int8 own, mobs_ahead *ahead) {
    int8 least[2], last[2], span[2];
    EACH_FLAT_AXIS(a)
        least[a] = next->lo[a] - (grid->widest[a] - 1), last[a] = next->hi[a] - 1,
        span[a] = last[a] - least[a];
    const numbers8 first = cell_numbers(grid, least, next->level);
    int8 meets = grid->block_span[X] - max8(span[X], span[Y]);
    wide_block block;
    block.most.all = packed8(last), block.span.all = packed8(span);
    EACH_OF(i, 4) {
        const numbers8 cell =
            (first + (uint32_t)(i & 1) + (i & 2 ? grid->row_pitch : 0)) & grid->mask;
        block.cells[i].all = (int8)(cell * (uint32_t)sizeof(dense_cell));
        if (PM_RARELY(grid->in_runs))
            meets |= words_at((const uint8_t *)grid->runs, (int8)cell * 4) > 0;
    }
    lane_values found;
    for (size_t lane = 0; lane < BATCH; lane++)
        found.each[lane] = test_wide_block(grid, &block, lane);
    const numbers8 others = (numbers8)found.all & ((numbers8)found.all + (numbers8)own);
    if (!ahead || !ahead->shots) return meets | (others != 0);
    for (uint32_t near = ahead->shots & ~signs8(found.all == 0); near; near &= near - 1)
        list_ahead(world, grid, &block, lowest_bit(near), found.each[lowest_bit(near)], ahead);
    return meets | ((others != 0) & ~lanes_of(ahead->shots));
}

#endif

#endif
