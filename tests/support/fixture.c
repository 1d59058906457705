#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A tick skips idle mobs, but the validator cannot. */
enum { MOST_MOBS_ALWAYS_VALIDATED = 1000 };

void *counting_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    counting_heap *heap = user;
    if (new_size == 0) {
        if (block) heap->bytes -= old_size;
        free(block);
        return NULL;
    }
    heap->requests++;
    if (heap->requests == heap->fail_at || (heap->stays_out && heap->refusals > 0)) {
        heap->refusals++;
        return NULL;
    }
    void *resized = realloc(block, new_size);
    if (resized) heap->bytes = heap->bytes - old_size + new_size;
    return resized;
}

fixture *fixture_of(const pm_world *world) {
    return pm_world_user(world);
}

static bool is_turned(const pm_world *world, uint32_t way) {
    return (fixture_of(world)->turning & way) != 0;
}

/* The scene is transposed first and mirrored second, so the way back runs in the other order. */
static pm_pos transposed(const pm_world *world, pm_pos pos) {
    if (!is_turned(world, TRANSPOSE)) return pos;
    return pm_at(pos.y, pos.x);
}

static pm_pos mirrored(const pm_world *world, pm_pos pos, int32_t last_x, int32_t last_y) {
    if (is_turned(world, MIRROR_X)) pos.x = last_x - pos.x;
    if (is_turned(world, MIRROR_Y)) pos.y = last_y - pos.y;
    return pos;
}

static pm_pos mirrored_tile(const pm_world *world, pm_pos tile) {
    const pm_world_def *map = pm_get_world_def(world);
    return mirrored(world, tile, map->width - 1, map->height - 1);
}

static pm_pos mirrored_box(const pm_world *world, pm_pos pos, pm_mob_type type) {
    const pm_world_def *map = pm_get_world_def(world);
    const pm_mob_def *def = pm_get_mob_def(world, type);
    if (!def) return pos;
    return mirrored(world, pos, map->width * map->tile_width - def->pwidth,
                    map->height * map->tile_height - def->pheight);
}

static pm_vec mirrored_vec(const pm_world *world, pm_vec vec) {
    return pm_xy(is_turned(world, MIRROR_X) ? -vec.x : vec.x,
                 is_turned(world, MIRROR_Y) ? -vec.y : vec.y);
}

static pm_vec world_vec(const pm_world *world, float x, float y) {
    return mirrored_vec(world, is_turned(world, TRANSPOSE) ? pm_xy(y, x) : pm_xy(x, y));
}

static pm_vec scene_vec(const pm_world *world, pm_vec vec) {
    vec = mirrored_vec(world, vec);
    return is_turned(world, TRANSPOSE) ? pm_xy(vec.y, vec.x) : vec;
}

pm_pos scene_pos(const pm_world *world, pm_mob mob) {
    assert_true(pm_alive(world, mob));
    return transposed(world, mirrored_box(world, pm_get_pos(world, mob), pm_get_type(world, mob)));
}

pm_vec scene_vel(const pm_world *world, pm_mob mob) {
    assert_true(pm_alive(world, mob));
    return scene_vec(world, pm_get_vel(world, mob));
}

static pm_turf_type add_turf(pm_world *world, pm_turf_def def) {
    const pm_turf_type type = pm_add_turf_type(world, &def);
    assert_int_not_equal(type.id, 0);
    return type;
}

pm_world *open_without_pads(pm_world_def def) {
    fixture *own = calloc(1, sizeof *own);
    if (!own) abort();
    def.allocate = counting_allocate;
    def.user = own;
    pm_world *world = pm_world_create(&def, NULL);
    assert_non_null(world);
    own->wall = add_turf(world, (pm_turf_def){.dense = true});
    return world;
}

pm_world *open_world(pm_world_def def) {
    pm_world *world = open_without_pads(def);
    fixture *own = fixture_of(world);
    pm_turf_def pad = {.stepped_on = log_on, .stepped_off = log_off};
    own->pad = add_turf(world, pad);
    pad.stepping_on = log_stay;
    own->busy_pad = add_turf(world, pad);
    return world;
}

pm_world *open_field(void) {
    return open_world((pm_world_def){.width = 512, .height = 512});
}

pm_world *open_turned(uint32_t turning, int32_t tile, const char *rows) {
    const int32_t columns = (int32_t)strcspn(rows, "/");
    const int32_t lines = ((int32_t)strlen(rows) + 1) / (columns + 1);
    pm_world *world = open_world((pm_world_def){.width = turning & TRANSPOSE ? lines : columns,
                                                .height = turning & TRANSPOSE ? columns : lines,
                                                .tile_width = tile,
                                                .tile_height = tile});
    fixture *own = fixture_of(world);
    own->turning = turning;
    for (int32_t i = 0; rows[i]; i++) {
        const int32_t column = i % (columns + 1), row = i / (columns + 1);
        assert_non_null(strchr(column == columns ? "/" : ".#oO", rows[i]));
        if (rows[i] == '#') set_tile(world, own->wall, column, row);
        if (rows[i] == 'o') set_tile(world, own->pad, column, row);
        if (rows[i] == 'O') set_tile(world, own->busy_pad, column, row);
    }
    return world;
}

pm_world *open_map(const char *rows) {
    return open_turned(0, 32, rows);
}

void close_world(pm_world *world) {
    fixture *own = fixture_of(world);
    assert_valid(world);
    assert_int_equal(pm_get_stats(world).bytes, own->heap.bytes);
    assert_ok(pm_world_destroy(world));
    assert_int_equal(own->heap.bytes, 0);
    free(own);
}

pm_mob_def box_def(int32_t pwidth, int32_t pheight) {
    return (pm_mob_def){.pwidth = pwidth, .pheight = pheight, .bump = log_bump};
}

pm_mob_def crate_def(int32_t side) {
    return (pm_mob_def){.pwidth = side, .pheight = side, .dense = true, .bump = log_bump};
}

pm_mob_def visitor_def(int32_t side) {
    return (pm_mob_def){.pwidth = side, .pheight = side, .dense = true, .tracks_contacts = true};
}

void set_tile(pm_world *world, pm_turf_type type, int32_t column, int32_t row) {
    const pm_pos tile = mirrored_tile(world, transposed(world, pm_at(column, row)));
    assert_ok(pm_set_turf(world, (pm_tile){.x = tile.x, .y = tile.y}, type));
}

pm_turf_type put_turf(pm_world *world, pm_turf_def def, int32_t column, int32_t row) {
    const pm_turf_type type = add_turf(world, def);
    set_tile(world, type, column, row);
    return type;
}

pm_mob spawn_new(pm_world *world, pm_mob_def def, int32_t x, int32_t y) {
    const pm_pos size = transposed(world, pm_at(def.pwidth, def.pheight));
    def.pwidth = size.x;
    def.pheight = size.y;
    const pm_mob_type type = pm_add_mob_type(world, &def);
    const pm_pos pos = mirrored_box(world, transposed(world, pm_at(x, y)), type);
    const pm_mob mob = pm_spawn(world, type, pos);
    if (mob.slot == 0) fail_msg("%s", pm_last_error(world)->message);
    return mob;
}

void place_at(pm_world *world, pm_mob mob, int32_t x, int32_t y) {
    const pm_pos pos = mirrored_box(world, transposed(world, pm_at(x, y)), pm_get_type(world, mob));
    assert_ok(pm_set_pos(world, mob, pos));
}

pm_move_result move_by(pm_world *world, pm_mob mob, float x, float y) {
    const pm_move_result result = pm_pixel_move(world, mob, world_vec(world, x, y));
    assert_ok(result.status);
    return result;
}

void give_vel(pm_world *world, pm_mob mob, float x, float y) {
    assert_ok(pm_set_vel(world, mob, world_vec(world, x, y)));
}

uint32_t run_ticks(pm_world *world, int32_t ticks) {
    for (int32_t i = 1; i <= ticks; i++) {
        assert_ok(pm_tick(world));
        if (i == ticks || pm_get_stats(world).mobs <= MOST_MOBS_ALWAYS_VALIDATED)
            assert_valid(world);
    }
    return pm_get_stats(world).turns;
}

__attribute__((format(printf, 2, 3))) static void log_text(pm_world *world, const char *format,
                                                           ...) {
    fixture *own = fixture_of(world);
    const size_t used = strlen(own->log);
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(own->log + used, sizeof own->log - used, format, values);
    va_end(values);
    assert_true(length >= 0 && (size_t)length < sizeof own->log - used);
}

static void log_entry(pm_world *world, pm_mob mob, const char *verb, pm_atom thing,
                      uint32_t ticks) {
    log_text(world, "%s%u %s", fixture_of(world)->log[0] ? " " : "", (unsigned)mob.slot, verb);
    const pm_pos tile = transposed(world, mirrored_tile(world, pm_at(thing.tile.x, thing.tile.y)));
    if (thing.kind == PM_ATOM_EDGE) log_text(world, " edge");
    if (thing.kind == PM_ATOM_MOB) log_text(world, " m%u", (unsigned)thing.mob.slot);
    if (thing.kind == PM_ATOM_TURF) log_text(world, " t%d,%d", (int)tile.x, (int)tile.y);
    if (ticks > 0) log_text(world, " #%u", (unsigned)ticks);
    log_text(world, ";");
}

static const char *dir_name(const pm_world *world, pm_dir dir) {
    if (dir == PM_UP) return "U";
    if (dir == PM_DOWN) return "D";
    const pm_vec step = scene_vec(world, pm_xy((float)((dir == PM_EAST) - (dir == PM_WEST)),
                                               (float)((dir == PM_SOUTH) - (dir == PM_NORTH))));
    if (step.x != 0) return step.x > 0 ? "E" : "W";
    if (step.y != 0) return step.y > 0 ? "S" : "N";
    return "?";
}

void log_bump(pm_world *world, const pm_bump_event *event) {
    fixture_of(world)->last_bump = *event;
    log_entry(world, event->self, dir_name(world, event->dir), event->other, 0);
}

void log_on(pm_world *world, const pm_touch_event *event) {
    assert_int_equal(event->ticks, 1);
    log_entry(world, event->visitor, "on", event->self, 0);
}

void log_stay(pm_world *world, const pm_touch_event *event) {
    log_entry(world, event->visitor, "stay", event->self, event->ticks);
}

void log_off(pm_world *world, const pm_touch_event *event) {
    log_entry(world, event->visitor, "off", event->self, event->ticks);
}

void log_action(pm_world *world, const pm_mob_event *event) {
    log_entry(world, event->self, "acts", (pm_atom){.kind = PM_ATOM_NONE}, 0);
}

int32_t count_in_log(const pm_world *world, const char *text) {
    int32_t count = 0;
    for (const char *at = strstr(fixture_of(world)->log, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

void clear_log(pm_world *world) {
    fixture_of(world)->log[0] = '\0';
}

void check_pair(const pm_world *world, double x, double y, double want_x, double want_y,
                const char *file, int line) {
    if (x == want_x && y == want_y) return;
    print_error("(%.10g, %.10g) is not (%.10g, %.10g), in turning %u with %d px tiles\n", x, y,
                want_x, want_y, (unsigned)fixture_of(world)->turning,
                (int)pm_get_world_def(world)->tile_width);
    _fail(file, line);
}

void check_log(pm_world *world, const char *want, const char *file, int line) {
    _assert_string_equal(fixture_of(world)->log, want, file, line);
    clear_log(world);
}
