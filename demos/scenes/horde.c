#include "horde.h"

#include "arena.h"

enum { MEMBER_SPEED = 2, DRIFT_RANGE = 8 * ARENA_TILE };

/* By the field's steps alone, small mobs would queue in single file down the middle of the tiles.
 */
static void follow(pm_world *world, const pm_mob_event *event) {
    const flow_field *flow = &((const horde *)pm_world_user(world))->flow;
    const pm_pos centre = pm_box_centre(pm_get_box(world, event->self));
    const map_point from = {centre.x, centre.y};
    const pm_vec way =
        flow_allows_straight(flow, from) ? way_between(from, flow->goal) : flow_way(flow, from);
    pm_steer(world, event->self, way.x, way.y);
}

pm_mob_def horde_member_def(void) {
    pm_mob_def def = pm_walker();
    def.move_speed = MEMBER_SPEED;
    def.action = follow;
    return def;
}

bool horde_open(horde *pack, const pm_world *world, map_point goal) {
    if (pack->flow.walls) return true;
    const pm_world_def *map = pm_get_world_def(world);
    if (!flow_create(&pack->flow, map->width, map->height, ARENA_TILE)) return false;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            pack->flow.walls[y * map->width + x] = arena_is_wall(world, x, y);
        }
    }
    horde_lead(pack, goal);
    return true;
}

void horde_close(horde *pack) {
    flow_destroy(&pack->flow);
}

void horde_lead(horde *pack, map_point goal) {
    flow_aim(&pack->flow, goal);
    pack->waypoint = pack->flow.goal;
}

static int32_t near(int32_t home, random_source *dice) {
    return home - DRIFT_RANGE + (int32_t)random_below(dice, 2 * DRIFT_RANGE + 1);
}

static int32_t a_pixel_towards(int32_t from, int32_t to) {
    return from + (to > from) - (to < from);
}

void horde_drift(horde *pack, map_point home, random_source *dice) {
    const map_point was = pack->flow.goal;
    flow_aim(&pack->flow, (map_point){a_pixel_towards(was.x, pack->waypoint.x),
                                      a_pixel_towards(was.y, pack->waypoint.y)});
    if (pack->flow.goal.x != was.x || pack->flow.goal.y != was.y) return;
    /* It has arrived, or the map's edge is in the way. */
    pack->waypoint.x = near(home.x, dice);
    pack->waypoint.y = near(home.y, dice);
}
