#include "journeys.h"

#include <stdio.h>
#include <string.h>

static void log_text(pm_world *world, const char *text) {
    fixture *own = fixture_of(world);
    const size_t used = strlen(own->log);
    (void)snprintf(own->log + used, sizeof own->log - used, "%s", text);
}

static void log_arrived(pm_world *world, const pm_mob_event *event) {
    assert_false(pm_has_destination(world, event->self));
    log_text(world, "arrived;");
}

static void log_gave_up(pm_world *world, const pm_mob_event *event) {
    assert_false(pm_has_destination(world, event->self));
    log_text(world, "gave up;");
}

static void log_sideways_bump(pm_world *world, const pm_bump_event *event) {
    if (!(event->dir & (PM_UP | PM_DOWN))) log_text(world, "bump;");
}

pm_mob_def traveller_def(int32_t side) {
    pm_mob_def def = pm_walker();
    def.pwidth = def.pheight = side;
    def.corner_nudge = 0;
    def.arrived = log_arrived;
    def.gave_up = log_gave_up;
    def.bump = log_sideways_bump;
    return def;
}

pm_tile tile_at(int32_t x, int32_t y) {
    return (pm_tile){x, y, 0};
}

bool centre_is_in(const pm_world *world, pm_mob mob, pm_tile tile) {
    const pm_box box = pm_get_box(world, mob);
    const pm_world_def *map = pm_get_world_def(world);
    return (box.pos.x + box.size.pwidth / 2) / map->tile_width == tile.x &&
           (box.pos.y + box.size.pheight / 2) / map->tile_height == tile.y;
}

int32_t walk_out(pm_world *world, pm_mob mob, int32_t limit) {
    int32_t ticks = 0;
    for (; ticks < limit && pm_has_destination(world, mob); ticks++) run_ticks(world, 1);
    return ticks;
}

int32_t assert_journey(pm_world *world, pm_mob mob, int32_t x, int32_t y) {
    assert_ok(pm_move_to(world, mob, tile_at(x, y)));
    const int32_t ticks = walk_out(world, mob, 100000);
    run_ticks(world, 3);
    assert_log(world, "arrived;");
    assert_true(centre_is_in(world, mob, tile_at(x, y)));
    assert_vel(world, mob, 0, 0);
    return ticks;
}
