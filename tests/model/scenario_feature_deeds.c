/* What the scenes of features add to a script: steering, doors, trial moves and areas. */
#include "scenario_run.h"

enum { MOST_BLOCKS = 6 };

typedef void deed(run *play, pm_mob mob);

static pm_tile draw_tile(run *play, int32_t level) {
    const pm_pos pos = draw_place(play, (triple){{1, 1}});
    return (pm_tile){pos.x / play->tile.on[AXIS_X], pos.y / play->tile.on[AXIS_Y], level};
}

static void paint_area(run *play, pm_mob mob) {
    const int32_t level = play->pm->get_pos(play->world, mob).level;
    const pm_tile corner = draw_tile(play, level);
    const pm_tile opposite = draw_tile(play, level);
    const pm_area area = {(uint32_t)draw(play, 0, play->areas)};
    record_status(play, play->pm->paint_area(play->world, corner, opposite, area));
}

void add_areas(run *play) {
    while (play->areas < play->knobs[AREAS]) {
        const pm_area_def def = {.senses =
                                     draw_chance(play, 60) ? PM_ALL_GROUPS : draw_groups(play),
                                 .entered = script_entered,
                                 .exited = script_exited};
        play->areas = (int32_t)play->pm->add_area(play->world, &def).id;
    }
    for (int32_t i = 0; i < 2 * play->areas; i++) paint_area(play, (pm_mob){0});
}

/* Keys, as whole tilts, or else a stick. Either may be at rest. */
static triple draw_stick(run *play) {
    const int32_t grain = draw_chance(play, 70) ? SUBPIXELS : 1;
    triple stick = {{0}};
    for (int axis = 0; axis < AXIS_Z; axis++)
        stick.on[axis] = draw(play, -SUBPIXELS / grain, SUBPIXELS / grain) * grain;
    return stick;
}

static pm_status hold(run *play, pm_mob mob, triple stick) {
    const int32_t x = stick.on[AXIS_X], y = stick.on[AXIS_Y];
    if ((x && abs(x) != SUBPIXELS) || (y && abs(y) != SUBPIXELS))
        return play->pm->steer(play->world, mob, pixels_of(x), pixels_of(y));
    const pm_dir across = (x > 0 ? PM_EAST : 0) | (x < 0 ? PM_WEST : 0);
    return play->pm->move(play->world, mob,
                          across | (y > 0 ? PM_SOUTH : 0) | (y < 0 ? PM_NORTH : 0));
}

/* Odd slots chase with keys and even ones with a stick. */
static triple stick_towards(const run *play, pm_mob mob, pm_mob quarry) {
    const triple from = from_pos(play->pm->get_pos(play->world, mob));
    const triple to = from_pos(play->pm->get_pos(play->world, quarry));
    const int32_t most = mob.slot % 2 ? 1 : 1000;
    triple stick = {{0}};
    for (int axis = 0; axis < AXIS_Z; axis++)
        stick.on[axis] = greatest(-most, least(to.on[axis] - from.on[axis], most)) * SUBPIXELS;
    return stick;
}

void steer_walkers(run *play) {
    const engine *pm = play->pm;
    const pm_mob first = pm->next(play->world, (pm_mob){0});
    for (pm_mob mob = first; mob.slot; mob = pm->next(play->world, mob)) {
        if (play->mob_defs[pm->get_type(play->world, mob).id].move_speed <= 0) continue;
        triple *stick = &play->sticks[mob.slot];
        if (mob.slot != first.slot && draw_feature(play, CHASING)) {
            *stick = stick_towards(play, mob, first);
        } else if (draw_chance(play, 12)) {
            *stick = draw_stick(play);
        }
        if (hold(play, mob, *stick) != PM_OK) abort();
    }
}

static void steer(run *play, pm_mob mob) {
    const triple stick = draw_stick(play);
    record_triple(play, stick);
    record_status(play, hold(play, mob, stick));
}

/* Chance alone seldom leaves a mob level with a door one tile wide, steered past it and into it. */
static void put_at_door(run *play, pm_mob mob) {
    const engine *pm = play->pm;
    const pm_pos pos = pm->get_pos(play->world, mob);
    const int inward = draw(play, AXIS_X, AXIS_Y);
    triple at = from_pos(pos), stick = {{0}};
    for (int axis = 0; axis < AXIS_Z; axis++) {
        at.on[axis] -= at.on[axis] % play->tile.on[axis];
        stick.on[axis] = draw_chance(play, 50) ? SUBPIXELS : -SUBPIXELS;
    }
    for (int32_t post = -1; post <= 1; post++) {
        triple tile = {{pos.x / play->tile.on[AXIS_X], pos.y / play->tile.on[AXIS_Y]}};
        tile.on[inward] += stick.on[inward] / SUBPIXELS;
        tile.on[!inward] += post;
        record_status(play, pm->set_turf(play->world,
                                         (pm_tile){tile.on[AXIS_X], tile.on[AXIS_Y], pos.level},
                                         (pm_turf_type){post != 0}));
    }
    record_status(play, pm->set_pos(play->world, mob, to_pos(at, pos.level)));
    play->sticks[mob.slot] = stick;
}

static void accelerate(run *play, pm_mob mob) {
    record_status(play, play->pm->accelerate(play->world, mob));
}

static void advance(run *play, pm_mob mob) {
    record_outcome(play, play->pm->advance(play->world, mob));
}

static void try_move(run *play, pm_mob mob) {
    const triple move = draw_vector(play);
    record_triple(play, move);
    pm_block blocks[MOST_BLOCKS];
    const pm_trial trial = play->pm->try_move(play->world, mob, to_vec(move), blocks, MOST_BLOCKS);
    trace_begin(&play->log, RECORD_TRIAL);
    trace_put(&play->log, (int32_t)trial.status);
    record_place(play, trial.end);
    trace_put(&play->log, (int32_t)trial.blocked);
    trace_put(&play->log, (int32_t)trial.count);
    for (size_t i = 0; i < trial.count && i < MOST_BLOCKS; i++) {
        record_atom(play, blocks[i].other);
        trace_put(&play->log, (int32_t)blocks[i].dir);
        record_place(play, blocks[i].at);
    }
}

#ifndef TWO_DIMENSIONAL
static void jump(run *play, pm_mob mob) {
    record_status(play, play->pm->jump(play->world, mob));
}
#endif

void do_feature_deed(run *play, pm_mob mob) {
    static deed *const deeds[] = {steer,    put_at_door, accelerate,       advance,
                                  try_move, paint_area,  WITH_HEIGHT(jump)};
    const int32_t number = draw(play, 0, (int32_t)(sizeof deeds / sizeof *deeds) - 1);
    trace_begin(&play->log, RECORD_FEATURE_DEED);
    trace_put(&play->log, number);
    record_handle(play, mob);
    trace_put(&play->log, play->depth);
    deeds[number](play, mob);
}
