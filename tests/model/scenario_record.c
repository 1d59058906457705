/* Writing what a scenario sees into its trace. */
#include "scenario_run.h"

enum { MOST_FOUND = 40 };

void note(run *play, scenario_event event, bool happened) {
    play->options.tally->seen[event] += happened;
}

/* The rules leave generations open, so the trace numbers a slot's mobs as it meets them. */
static int32_t number_in_slot(run *play, pm_mob mob) {
    if (mob.slot == 0 || mob.slot >= REF_MAX_SLOTS) return 0;
    slot_history *history = &play->history[mob.slot];
    for (size_t number = history->count; number > 0; number--) {
        if (history->items[number - 1] == mob.generation) return (int32_t)number;
    }
    APPEND(*history, mob.generation);
    play->slots = greatest(play->slots, (int32_t)mob.slot);
    return (int32_t)history->count;
}

void record_handle(run *play, pm_mob mob) {
    trace_put(&play->log, (int32_t)mob.slot);
    trace_put(&play->log, number_in_slot(play, mob));
}

void record_atom(run *play, pm_atom atom) {
    trace_put(&play->log, (int32_t)atom.kind);
    record_handle(play, atom.mob);
    const int32_t rest[] = {(int32_t)atom.type.id, atom.tile.x, atom.tile.y, atom.tile.level,
                            (int32_t)atom.turf.id};
    trace_put_all(&play->log, rest, sizeof rest / sizeof *rest);
    if (atom.area.id) trace_put(&play->log, (int32_t)atom.area.id);
}

void record_triple(run *play, triple value) {
    trace_put_all(&play->log, value.on, AXIS_COUNT);
}

/* A flat scene leaves the depth out, as not every build has one. */
void record_size(run *play, triple size) {
    if (play->flat) size.on[AXIS_Z] = 0;
    record_triple(play, size);
}

void record_place(run *play, pm_pos pos) {
    record_triple(play, from_pos(pos));
    trace_put(&play->log, pos.level);
}

void record_status(run *play, pm_status status) {
    trace_begin(&play->log, RECORD_STATUS);
    trace_put(&play->log, (int32_t)status);
    note(play, SEEN_STALE_HANDLE, status == PM_ERR_STALE);
    note(play, SEEN_OUT_OF_RANGE, status == PM_ERR_RANGE);
}

void record_outcome(run *play, pm_move_result result) {
    trace_begin(&play->log, RECORD_MOVED);
    trace_put(&play->log, (int32_t)result.status);
    trace_put(&play->log, result.moved);
    trace_put(&play->log, (int32_t)result.blocked);
}

void record_move(run *play, pm_mob mob, pm_vec move) {
    const pm_pos from = play->pm->get_pos(play->world, mob);
    const pm_move_result result = play->pm->pixel_move(play->world, mob, move);
    record_outcome(play, result);
    const pm_pos to = play->pm->get_pos(play->world, mob);
    note(play, SEEN_MOVE_OF_OVER_1000_PX, move.x > 1000 && to.x - from.x > 1000);
    note(play, SEEN_MOVE_IN_HOOK, play->depth && result.moved);
}

#ifndef NO_FLAGS
static void record_flags(run *play, pm_mob mob) {
    const pm_flags flags = play->pm->get_flags(play->world, mob);
    const int32_t sides[] = {(int32_t)flags.on_ground, (int32_t)flags.on_left,
                             (int32_t)flags.on_right, (int32_t)flags.on_top,
                             (int32_t)flags.on_bottom};
    trace_begin(&play->log, RECORD_FLAGS);
    record_handle(play, mob);
    trace_put_all(&play->log, sides, sizeof sides / sizeof *sides);
}
#endif

void record_mob(run *play, pm_mob mob) {
    const engine *pm = play->pm;
    const pm_state state = pm->get_state(play->world, mob);
    const pm_pos pos = pm->get_pos(play->world, mob);
    trace_begin(&play->log, RECORD_MOB);
    record_handle(play, mob);
    trace_put(&play->log, pm->alive(play->world, mob));
    record_place(play, pos);
    record_size(play, from_size(pm->get_box(play->world, mob).size));
    record_triple(play, from_vec(pm->get_vel(play->world, mob)));
    trace_put(&play->log, pm->is_dense(play->world, mob));
    record_handle(play, pm->get_owner(play->world, mob));
    trace_put(&play->log, (int32_t)pm->get_facing(play->world, mob));
    trace_put(&play->log, (int32_t)state);
    if (play->options.scene)
        record_triple(play, from_vec(pm->get_placement(play->world, mob).carry));
    WITH_FLAGS(if (!play->options.flat) record_flags(play, mob);)
    WITH_HEIGHT(note(play, SEEN_JUMPING, state == PM_JUMPING);)
    WITH_HEIGHT(note(play, SEEN_IN_A_PIT, pos.z < -6);)
}

static void record_blocked(run *play, pm_mob mob) {
    const pm_dir one = (pm_dir)PM_NORTH << draw(play, 0, play->flat ? 3 : 5);
    const pm_dir dir = draw_chance(play, 20) ? one | PM_WEST : one;
    trace_begin(&play->log, RECORD_BLOCKED);
    record_handle(play, mob);
    trace_put(&play->log, (int32_t)dir);
    trace_put(&play->log, play->pm->blocked(play->world, mob, dir));
}

static void record_neighbours(run *play, pm_pos near) {
    const int32_t reach = draw_chance(play, 10) ? 600 : 2 * play->knobs[BOX_SIDE];
    triple at = from_pos(near);
    triple size;
    for (int axis = 0; axis < AXIS_Z; axis++) {
        at.on[axis] -= draw(play, 0, reach);
        size.on[axis] = draw(play, 1, 2 * reach);
    }
    at.on[AXIS_Z] = draw_height(play, -4, 16);
    size.on[AXIS_Z] = draw_chance(play, 50) ? 0 : draw_height(play, 1, 12);
    const pm_box box = {to_pos(at, near.level), to_size(size)};
    const uint32_t groups = draw_chance(play, 70) ? PM_ALL_GROUPS : draw_groups(play);
    const size_t capacity = (size_t)draw_from(play, (span){0, MOST_FOUND});
    pm_mob found[MOST_FOUND] = {{0}};
    const size_t count = play->pm->find_mobs(play->world, box, groups, found, capacity);
    trace_begin(&play->log, RECORD_FOUND);
    record_place(play, box.pos);
    record_triple(play, size);
    trace_put(&play->log, (int32_t)count);
    for (size_t i = 0; i < count && i < capacity; i++) record_handle(play, found[i]);
    note(play, SEEN_PILE_OF_30, count >= 30 && play->knobs[PILED] && reach <= 40);
}

void record_surroundings(run *play, pm_mob mob) {
    record_blocked(play, mob);
    record_neighbours(play, play->pm->get_pos(play->world, mob));
}
