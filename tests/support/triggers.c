#include "triggers.h"

#include <stdio.h>
#include <string.h>

static void log_meeting(pm_world *world, pm_mob mob, const char *verb, pm_atom thing) {
    char name[32] = "";
    if (thing.kind == PM_ATOM_MOB) snprintf(name, sizeof name, " m%u", (unsigned)thing.mob.slot);
    if (thing.kind == PM_ATOM_AREA) snprintf(name, sizeof name, " a%u", (unsigned)thing.area.id);
    if (thing.kind == PM_ATOM_TURF)
        snprintf(name, sizeof name, " t%d,%d", (int)thing.tile.x, (int)thing.tile.y);
    char *log = fixture_of(world)->log;
    const size_t used = strlen(log), room = sizeof fixture_of(world)->log - used;
    const int length =
        snprintf(log + used, room, "%s%u %s%s;", used ? " " : "", (unsigned)mob.slot, verb, name);
    assert_in_range(length, 0, room - 1);
}

void log_crossed(pm_world *world, const pm_touch_event *event) {
    log_meeting(world, event->visitor, "crosses", event->self);
}

void log_uncrossed(pm_world *world, const pm_touch_event *event) {
    log_meeting(world, event->visitor, "uncrosses", event->self);
}

void log_entered(pm_world *world, const pm_touch_event *event) {
    log_meeting(world, event->visitor, "enters", event->self);
}

void log_exited(pm_world *world, const pm_touch_event *event) {
    log_meeting(world, event->visitor, "exits", event->self);
}

void log_bumped(pm_world *world, const pm_bumped_event *event) {
    log_meeting(world, event->mover, "hits", event->self);
}

void log_destroyed(pm_world *world, const pm_destroyed_event *event) {
    assert_false(pm_alive(world, event->self));
    log_meeting(world, event->self, "destroyed", (pm_atom){.kind = PM_ATOM_NONE});
}

pm_mob_def sensor_def(int32_t pwidth, int32_t pheight) {
    return (pm_mob_def){.pwidth = pwidth,
                        .pheight = pheight,
                        .senses = HEROES,
                        .crossed = log_crossed,
                        .uncrossed = log_uncrossed};
}

pm_mob_def plate_def(int32_t side) {
    return (pm_mob_def){.pwidth = side,
                        .pheight = side,
                        .floor = true,
                        .stepped_on = log_on,
                        .stepped_off = log_off};
}

pm_mob_def shot_def(int32_t side) {
    return (pm_mob_def){.pwidth = side, .pheight = side, .groups = HEROES};
}

pm_mob_def hero_def(int32_t side) {
    pm_mob_def def = shot_def(side);
    def.tracks_contacts = true;
    return def;
}

pm_turf_def doormat_def(void) {
    return (pm_turf_def){.entered = log_entered, .exited = log_exited};
}

pm_area_def room_def(void) {
    return (pm_area_def){.senses = HEROES, .entered = log_entered, .exited = log_exited};
}

pm_mob_type add_type(pm_world *world, pm_mob_def def) {
    const pm_mob_type type = pm_add_mob_type(world, &def);
    assert_ok(made_status(world, type.id));
    return type;
}

pm_area add_room(pm_world *world, pm_area_def def) {
    const pm_area area = pm_add_area(world, &def);
    assert_ok(made_status(world, area.id));
    return area;
}

void paint_row(pm_world *world, pm_area area, int32_t first_column, int32_t last_column) {
    assert_ok(
        pm_paint_area(world, (pm_tile){.x = first_column}, (pm_tile){.x = last_column}, area));
}

void steer_for(pm_world *world, pm_mob mob, pm_dir dir, int32_t ticks) {
    while (ticks-- > 0) {
        assert_ok(pm_move(world, mob, dir));
        run_ticks(world, 1);
    }
}

pm_status made_status(const pm_world *world, uint32_t made) {
    if (made) return PM_OK;
    assert_int_not_equal(pm_last_error(world)->status, PM_OK);
    return pm_last_error(world)->status;
}

void check_mentions(const pm_world *world, const char *word, const char *file, int line) {
    if (strstr(pm_last_error(world)->message, word)) return;
    print_error("\"%s\" does not mention \"%s\"\n", pm_last_error(world)->message, word);
    _fail(file, line);
}

enum { SCENE_SIDE = 16 };

static void fold(uint64_t *hash, int64_t value) {
    *hash = *hash * 1000003 + (uint64_t)value;
}

/* Of the mobs, the map and the log. */
static uint64_t outward_state(pm_world *world) {
    uint64_t hash = 1;
    for (const char *at = fixture_of(world)->log; *at; at++) fold(&hash, *at);
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        const pm_box box = pm_get_box(world, mob);
        fold(&hash, pm_get_type(world, mob).id * 2 + pm_is_dense(world, mob));
        fold(&hash, box.pos.x * 1000 + box.pos.y);
        fold(&hash, box.size.pwidth * 1000 + box.size.pheight);
        fold(&hash, (int64_t)(pm_get_speeds(world, mob).move_speed * 4096));
        fold(&hash, pm_area_of(world, mob).id);
        fold(&hash, pm_data(world, mob) != NULL);
    }
    for (int32_t i = 0; i < SCENE_SIDE * SCENE_SIDE; i++) {
        const pm_tile tile = {i % SCENE_SIDE, i / SCENE_SIDE, 0};
        fold(&hash, pm_get_turf(world, tile).turf.id);
        fold(&hash, pm_get_area(world, tile).id);
    }
    for (pm_area area = {1}; pm_get_area_def(world, area); area.id++) {
        const pm_area_bounds bounds = pm_get_area_bounds(world, area);
        fold(&hash, (int64_t)bounds.tiles * 1000 + bounds.least.x + bounds.greatest.y);
    }
    return hash;
}

/* Returns a hash of the state after each step. */
static uint64_t play_refusing(scene_step *take, int32_t steps, size_t refused, size_t *requests) {
    pm_world *world = open_world((pm_world_def){.width = SCENE_SIDE, .height = SCENE_SIDE});
    counting_heap *heap = &fixture_of(world)->heap;
    heap->requests = 0;
    heap->fail_at = refused;
    uint64_t history = 0;
    for (int32_t step = 0; step < steps; step++) {
        const uint64_t before = outward_state(world);
        const pm_status status = take(world, step);
        if (status != PM_OK) {
            assert_fails(world, status, PM_ERR_MEMORY, "memory");
            if (outward_state(world) != before) fail_msg("step %d failed halfway", (int)step);
            assert_ok(take(world, step));
        }
        fold(&history, (int64_t)outward_state(world));
        clear_log(world);
    }
    *requests = heap->requests;
    close_world(world);
    return history;
}

void refuse_each_allocation(scene_step *take, int32_t steps) {
    size_t count = 0, unused = 0;
    const uint64_t usual = play_refusing(take, steps, 0, &count);
    assert_true(count > 0);
    for (size_t refused = 1; refused <= count; refused++) {
        if (play_refusing(take, steps, refused, &unused) != usual)
            fail_msg("refusing allocation %zu changed what followed", refused);
    }
}
