/* Fast path: a run of jostling pursuers is steered first. Then eight at a time are eased, and those
 * that come near nothing are moved together. The rest finish their turns one by one.
 *
 * It equals taking the turns in order because no hook can run, and because these mobs pass through
 * each other: a turn looks only at its own mob, at its target, and at what is in no run. A run ends
 * before a mob that would look at a target that is in it. */
#include "../store/motion.h"
#include "batch_cells.h"
#include "batch_easing.h"

#ifdef PM_AVX2

/* The dense mobs that a run does not pass through. Those of the smallest tables are few enough to
 * be listed, which costs less than to look in the cells for each move. */
enum { MOST_LISTED = 4, LISTED_CELLS = 16 };
typedef struct {
    rect boxes[MOST_LISTED];
    uint32_t count;
    uint32_t grids; /* that hold the rest */
} hard_mobs;

PM_AVX2 PM_HOT void list_hard_mobs(const pm_world *world, hard_mobs *hard) {
    hard->count = 0;
    hard->grids = dense_grids(world) & ~(uint32_t)grids_in(LAYER_SOFT);
    for (uint32_t each = hard->grids; each; each &= each - 1) {
        const index_grid *grid = &world->index.grids[lowest_bit(each)];
        if (grid->size > LISTED_CELLS || grid->in_runs || hard->count + grid->mobs > MOST_LISTED)
            continue;
        hard->grids ^= 1U << lowest_bit(each);
        for (const dense_cell *cell = grid->cells; cell < grid->cells + grid->size; cell++) {
            for (uint32_t lanes = signs8(eight_at(&cell->slots, 0) > 0); lanes; lanes &= lanes - 1)
                hard->boxes[hard->count++] =
                    footprint_of(body_in(world, cell->slots.lanes[lowest_bit(lanes)]));
        }
    }
}

/* Negative where the move or the flags may meet something. */
PM_AVX2 PM_HOT int8 comes_near(const pm_world *world, const wide_map *map, const forecast *next,
                               const hard_mobs *hard) {
    const uint32_t wary = world->index.wary_bits | (world->has_odd_floors ? MOB_STANDS : 0);
    int8 near = next->unusual | ((words_at(map->walls, next->row) & next->mask) > 0) |
                ((next->bits & (int32_t)wary) > 0);
    for (const rect *box = hard->boxes; box < hard->boxes + hard->count; box++) {
        near |= (next->lo[X] - box->hi[X]) & (box->lo[X] - next->hi[X]) &
                (next->lo[Y] - box->hi[Y]) & (box->lo[Y] - next->hi[Y]);
    }
    for (uint32_t grids = hard->grids; grids; grids &= grids - 1)
        near |= meets_grid(world, &world->index.grids[lowest_bit(grids)], next, all8(0), NULL);
    return near;
}

/* The bits after a turn on the open floor. */
PM_AVX2 PM_HOT int8 bits_after(int8 bits, const int8 vel[2], int8 moved) {
    const int8 posed = if_negative((vel[X] | vel[Y]) == 0, bits & ~MOB_STATE, posed8(bits, vel));
    const int8 stands = HAS_HEIGHT ? moved & ((bits & MOB_STANDS) > 0) : all8(0);
    return (posed & ~(MOB_DRIVEN | MOB_FLAGS_DUE)) | (stands & (MOB_GROUND_KNOWN | MOB_GROUNDED));
}

PM_HOT void note_open_floor(pm_world *world, uint32_t slot) {
#ifndef NO_FLAGS
    record_in(world, slot)->flags = (pm_flags){.on_ground = PM_TOUCHING};
#endif
    (void)world, (void)slot;
}

/* What is left to do for the mobs of a run, as masks. */
typedef struct {
    uint64_t held; /* to finish their own turns */
    uint64_t refiled, flagged;
} run_chores;

PM_AVX2 PM_HOT void move_batch(pm_world *world, const wide_map *map, const hard_mobs *hard,
                               uint32_t first, const run_moves *moves, run_chores *chores) {
    const uint32_t at = first % RUN;
    mob_body *bodies[BATCH];
    name_bodies(body_in(world, first), bodies);
    forecast next;
    read_bodies(bodies, &next);
    const int8 *words = next.bodies.words, *pos = words + WORD_OF(pos), bits = words[WORD_OF(bits)];
    const int8 move[2] = {eight_at(moves->by[X], at), eight_at(moves->by[Y], at)};
    const int8 unusual = next.unusual = ~lanes_of((uint32_t)(moves->known >> at));
    foresee_move(map, bodies, move, 1, all8(0), &next);
    const int8 moved = (next.pos[X] != pos[X]) | (next.pos[Y] != pos[Y]);
    const int8 feels =
        with_bit(bits, MOB_FLAGS_DUE) | (HAS_FLAGS ? moved & with_bit(bits, MOB_TRACKS) : all8(0));
    next.bits = bits_after(bits, words + WORD_OF(vel), moved);
    const int8 held = unusual | ((moved | feels) & comes_near(world, map, &next, hard));
    const lane_values by[2] = {{next.pos[X] - pos[X]}, {next.pos[Y] - pos[Y]}};
    const int8 refiled = with_bit(bits, MOB_DENSE) |
                         (LEAST_WIDE_CELL - 1 - ((pos[X] ^ next.pos[X]) | (pos[Y] ^ next.pos[Y])));
    hold_back(&next, held);
    come_true(&next);
    EACH_OF(i, MOVED_WORDS / 4) write_words(bodies, 4 * (size_t)i, &next.bodies);
    for (uint32_t each = world->interpolates ? signs8(moved & ~held) : 0; each; each &= each - 1) {
        const uint32_t lane = lowest_bit(each);
        pm__add_motion(world, first + lane,
                       (int32_t[AXES]){(int32_t)by[X].each[lane], (int32_t)by[Y].each[lane]});
    }
    chores->held |= (uint64_t)signs8(held) << at;
    chores->refiled |= (uint64_t)signs8(moved & ~held & refiled) << at;
    if (HAS_FLAGS) chores->flagged |= (uint64_t)signs8(feels & ~held) << at;
}

/* Returns those that are still to move. */
PM_AVX2 PM_HOT uint64_t move_batches(pm_world *world, const hard_mobs *hard, const swarm_run *run,
                                     const run_moves *moves) {
    const wide_map map = widened_map(world);
    const uint32_t base = run->base;
    run_chores chores = {0};
    for (uint32_t at = 0; at < RUN; at += BATCH) {
        if ((uint8_t)(run->members >> at)) move_batch(world, &map, hard, base + at, moves, &chores);
    }
    for (uint64_t each = chores.refiled; each; each &= each - 1)
        pm__index_move(world, base + lowest_bit(each), body_in(world, base + lowest_bit(each)));
    for (uint64_t each = chores.flagged; each; each &= each - 1)
        note_open_floor(world, base + lowest_bit(each));
    world->turns += (uint32_t)_mm_popcnt_u64(run->members & ~chores.held);
    forget_nearby(world);
    return run->members & chores.held;
}

/* They all coast, so none is slowed down. */
PM_AVX2 PM_HOT void move_run(pm_world *world, const hard_mobs *hard, const swarm_run *run) {
    run_moves moves;
    moves.known = 0;
    uint64_t held = run->members;
    if (!world->has_surfaces && _mm_popcnt_u64(run->members) >= FEWEST_BATCHED) {
        ease_run(world, run, &moves);
        held = move_batches(world, hard, run, &moves);
    }
    for (; held; held &= held - 1) {
        const uint32_t at = lowest_bit(held);
        if (PM_RARELY(!(moves.known >> at & 1))) {
            pm__finish_turn_in_crowd(world, run->base + at);
        } else {
            pm__finish_eased_turn(world, run->base + at,
                                  INT4(moves.by[X][at], moves.by[Y][at], 0, 0));
        }
    }
    spend_crushes(&world->crowd, run);
}

uint32_t pm__take_as_swarm(pm_world *world, uint32_t slot) {
    coming_looks coming = {0};
    hard_mobs hard;
    list_hard_mobs(world, &hard);
    for (;;) {
        const swarm_run run = steer_run(world, slot);
        if (run.members) {
            slot = run.base + highest_bit(run.members) + 1;
            if (slot % RUN == 0) load_looks_ahead(world, run.base, &coming);
            move_run(world, &hard, &run);
        }
        if (run.loner) {
            pm__finish_turn_alone(world, run.loner);
            return run.loner + 1;
        }
        if (!run.members || slot % RUN || slot == world->mobs.capacity) return slot;
    }
}

#endif
