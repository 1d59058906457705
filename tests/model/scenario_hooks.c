/* A scenario's hooks. Each records its event, and then may look about and meddle. */
#include "scenario_run.h"

enum { DEEPEST_MEDDLING = 5 };

static run *current;

void script_hooks_for(run *play) {
    current = play;
}

/* Mostly one of the two that the event is about. */
static pm_mob draw_target(run *play, pm_mob first, pm_mob second) {
    if (draw_chance(play, 30)) return draw_mob(play);
    return second.slot && draw_chance(play, 50) ? second : first;
}

static void react(run *play, pm_mob first, pm_mob second) {
    play->depth++;
    note(play, SEEN_HOOK_IN_HOOK_IN_HOOK, play->depth >= 3);
    if (draw_knob(play, LOOKING)) {
        note(play, SEEN_LOOK_IN_HOOK, true);
        record_mob(play, draw_target(play, first, second));
        record_mob(play, draw_mob(play));
        if (draw_chance(play, 20)) record_surroundings(play, draw_target(play, first, second));
    }
    while (play->depth <= DEEPEST_MEDDLING && play->budget > 0 && draw_knob(play, MEDDLING)) {
        play->budget--;
        do_random_deed(play, draw_target(play, first, second));
    }
    play->depth--;
}

/* It may be asked any number of times, so it neither draws nor records. */
bool script_can_bump(const pm_world *world, const pm_bump_event *event) {
    (void)world;
    const pm_atom *other = &event->other;
    const triple at = from_pos(event->at);
    const uint32_t parts[] = {
        other->mob.slot,         other->type.id,          other->turf.id,
        (uint32_t)other->tile.x, (uint32_t)other->tile.y, event->dir,
        (uint32_t)at.on[AXIS_X], (uint32_t)at.on[AXIS_Y], (uint32_t)at.on[AXIS_Z]};
    uint32_t hash = 1;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = (hash + parts[i]) * 2654435761U;
    return hash >> 30 != 0;
}

static void note_bump(run *play, const pm_bump_event *event) {
    const pm_mob_type type = play->pm->get_type(play->world, event->self);
    const pm_response response = play->mob_defs[type.id].response;
    note(play, SEEN_BUMP_EDGE, event->other.kind == PM_ATOM_EDGE);
    note(play, SEEN_BUMP_TURF, event->other.kind == PM_ATOM_TURF);
    note(play, SEEN_BUMP_MOB, event->other.kind == PM_ATOM_MOB);
    note(play, SEEN_BUMP_BY_SLIDER, response == PM_SLIDE);
    note(play, SEEN_BUMP_BY_BOUNCER, response == PM_BOUNCE);
    note(play, SEEN_BUMP_BY_HALTER, response == PM_HALT);
    note(play, SEEN_BUMP_BY_KEEPER, response == PM_KEEP);
    WITH_HEIGHT(note(play, SEEN_BUMP_UP, event->dir == PM_UP);)
    WITH_HEIGHT(note(play, SEEN_BUMP_DOWN, event->dir == PM_DOWN);)
}

void script_bump(pm_world *world, const pm_bump_event *event) {
    (void)world;
    run *play = current;
    trace_begin(&play->log, RECORD_BUMP);
    record_handle(play, event->self);
    record_atom(play, event->other);
    trace_put(&play->log, (int32_t)event->dir);
    record_place(play, event->at);
    record_triple(play, from_vec(event->vel));
    note_bump(play, event);
    react(play, event->self, event->other.mob);
}

static void touch(pm_world *world, const pm_touch_event *event, record_kind kind) {
    run *play = current;
    const bool alive = play->pm->alive(world, event->visitor);
    trace_begin(&play->log, kind);
    record_atom(play, event->self);
    record_handle(play, event->visitor);
    trace_put(&play->log, alive);
    trace_put(&play->log, (int32_t)event->visitor_type.id);
    trace_put(&play->log, (int32_t)event->ticks);
    note(play, SEEN_STEPPED_ON, kind == RECORD_STEPPED_ON);
    note(play, SEEN_STEPPING_ON, kind == RECORD_STEPPING_ON);
    note(play, SEEN_STEPPED_OFF, kind == RECORD_STEPPED_OFF);
    note(play, SEEN_OFF_BY_DESTROYED_VISITOR, !alive);
    WITH_HEIGHT(note(play, SEEN_STEPPED_ON_MOB, event->self.kind == PM_ATOM_MOB);)
    react(play, event->visitor, event->self.mob);
}

void script_stepped_on(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_STEPPED_ON);
}

void script_stepping_on(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_STEPPING_ON);
}

void script_stepped_off(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_STEPPED_OFF);
}

void script_entered(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_ENTERED);
}

void script_exited(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_EXITED);
}

void script_crossed(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_CROSSED);
}

void script_uncrossed(pm_world *world, const pm_touch_event *event) {
    touch(world, event, RECORD_UNCROSSED);
}

void script_bumped(pm_world *world, const pm_bumped_event *event) {
    (void)world;
    run *play = current;
    trace_begin(&play->log, RECORD_BUMPED);
    record_atom(play, event->self);
    record_handle(play, event->mover);
    trace_put(&play->log, (int32_t)event->mover_type.id);
    trace_put(&play->log, (int32_t)event->dir);
    record_place(play, event->at);
    record_triple(play, from_vec(event->vel));
    react(play, event->mover, event->self.mob);
}

void script_destroyed(pm_world *world, const pm_destroyed_event *event) {
    (void)world;
    run *play = current;
    trace_begin(&play->log, RECORD_DESTROYED);
    record_handle(play, event->self);
    trace_put(&play->log, (int32_t)event->type.id);
    record_place(play, event->box.pos);
    record_size(play, from_size(event->box.size));
    react(play, event->self, (pm_mob){0});
}

void script_action(pm_world *world, const pm_mob_event *event) {
    run *play = current;
    trace_begin(&play->log, RECORD_ACTION);
    record_handle(play, event->self);
    note(play, SEEN_ACTION, true);
    if (draw_chance(play, 15)) {
        record_status(play, play->pm->set_vel(world, event->self, to_vec(draw_vector(play))));
    }
    react(play, event->self, (pm_mob){0});
}

/* Meddles, and then takes the default turn, only moves, or does nothing. */
void script_own_movement(pm_world *world, const pm_mob_event *event) {
    run *play = current;
    trace_begin(&play->log, RECORD_MOVEMENT);
    record_handle(play, event->self);
    note(play, SEEN_OWN_MOVEMENT, true);
    react(play, event->self, (pm_mob){0});
    const int32_t choice = draw(play, 0, 2);
    if (choice == 0) play->pm->default_movement(world, event);
    if (choice == 1) record_move(play, event->self, play->pm->get_vel(world, event->self));
}

void script_default_movement(pm_world *world, const pm_mob_event *event) {
    current->pm->default_movement(world, event);
}
