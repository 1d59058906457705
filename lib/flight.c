/* A mob that does not care what it stands on needs only its line to be free of walls, not its whole
 * room. So its room is claimed from other mobs alone, and it coasts until the turn in which its
 * leading edge enters a column or row with a wall beside the box:
 *
 *     +-----------------+
 *     |[ ]-.      ##    |     the walls in the room are not met,
 *     |     `-.   ##    |     so they cost nothing
 *     | ##     `-.      |
 *     +-----------------+
 *
 * It equals the plain rule because a box comes to overlap a tile only by such an entry, and the box
 * of a coasting mob overlaps no blocker to begin with. A turf or mob that turns up in the room
 * stops the coast, as it would revoke a claim. */
#include "flight.h"

#include "index.h"
#include "move.h"
#include "planes.h"

/* Is there a wall in column or row `line`, from pixel `first` to `last` across it? */
PM_HOT bool wall_across(const tile_map *map, int32_t level, int axis, int32_t line, int32_t first,
                        int32_t last) {
    const int32_t from = tile_along(map, !axis, first),
                  count = tile_along(map, !axis, last) - from + 1;
    if (PM_RARELY(count > WINDOW_SIDE)) return true;
    if (axis == X) {
        const uint64_t rows =
            eight_rows(map->planes[PLANE_WALLS] + strip_start(map, line, level) + from);
        return (rows >> (line & 7) & EVERY_ROW) << (64 - 8 * count);
    }
    const uint8_t *row = map->planes[PLANE_WALLS] + strip_start(map, from, level) + line;
    return (row[0] | row[map->tiles[Y]] << 8) >> (from & 7) & ((1 << count) - 1);
}

/* Of `turns` turns in the room, those before one that may meet a wall along the axis. */
PM_HOT int32_t turns_before_wall(const tile_map *map, const mob_body *body, int axis,
                                 int32_t turns) {
    const int other = !axis;
    const int32_t back = body->vel[axis] >> 31, sign = back | 1, speed = abs32(body->vel[axis]);
    const int32_t edge = body->pos[axis] + ((body->size[axis] - 1) & ~back);
    const int32_t stride = map->side[axis] * FIXED_ONE;
    int32_t line = tile_along(map, axis, edge);
    const int32_t tile_edge = line * map->side[axis] + ((map->side[axis] - 1) & ~back);
    /* How far the mob can go with its leading edge still in `line`. */
    fixed way = sign * ((tile_edge - edge) * FIXED_ONE - body->carry[axis]) + FIXED_HALF;
    for (; way < turns * speed; way += stride) {
        line += sign;
        const int32_t safe = (int32_t)((uint32_t)way / (uint32_t)speed);
        const fixed sum = body->carry[other] + safe * body->vel[other];
        const int32_t from = whole_pixels(sum), to = whole_pixels(sum + body->vel[other]);
        if (wall_across(map, body->level, axis, line, body->pos[other] + min32(from, to),
                        body->pos[other] + max32(from, to) + body->size[other] - 1)) {
            return safe;
        }
    }
    return turns;
}

/* A room that other mobs keep out of, whatever turfs are in it. */
PM_HOT bool claim_airspace(pm_world *world, uint32_t slot, mob_body *body, const stride *next) {
    rect needed, room;
    if (!room_ahead(world, body, next->pixels, body->vel, &needed, &room)) return false;
    if (!fit_between_mobs(world, slot, &needed, &room, body->vel)) return false;
    take_room(world, slot, &room, 0);
    return true;
}

/* The turns that the mob can coast for from where it is. */
static PM_APART uint32_t plan_flight(pm_world *world, uint32_t slot, mob_body *body) {
    const stride next = stride_of(body, body->vel);
    if (!claim_airspace(world, slot, body, &next)) return 0;
    const int32_t in_room = (int32_t)turns_in_room(body, 0);
    int32_t turns = in_room;
    EACH_FLAT_AXIS(a) turns = turns_before_wall(&world->map, body, a, turns);
    body->bits = (body->bits & ~(uint32_t)MOB_NEARS_WALL) | (turns < in_room ? MOB_NEARS_WALL : 0);
    return (uint32_t)turns;
}

/* Takes the turn if it is a plain bounce off a wall, where nothing in `open` can block. */
PM_HOT bool rebound(pm_world *world, uint32_t slot, mob_body *body, const rect *open, stride next) {
    const pm_mob_def *def = def_of(world, body);
    if (def->response != PM_BOUNCE || def->bump || def->can_bump || room_margin(body)) return false;
    const pm_dir blocked = hit_wall(world, slot, open, next.pixels);
    if (!blocked) return false;
    body->bits = posed_bits(body);
    finish_wall_hit(world, slot, &next, blocked);
    return true;
}

/* A coast of `turns` turns that starts with this one, or with the next if this one is `taken`. */
typedef struct {
    bool taken;
    uint32_t turns;
} coast_plan;

static PM_APART coast_plan fly_alone(pm_world *world, uint32_t slot, mob_body *body) {
    const uint32_t turns = body->bits & MOB_NEARS_WALL ? 0 : plan_flight(world, slot, body);
    if (turns) return (coast_plan){false, turns};
    const extent box = extent_at(body->pos, body->size);
    const rect area = footprint(&box), tiles = tiles_under(&world->map, &area);
    const rect open = rect_within(pixels_of(&world->map, &tiles), &body->room);
    if (!rebound(world, slot, body, &open, stride_of(body, body->vel))) return (coast_plan){0};
    return (coast_plan){true, plan_flight(world, slot, body)};
}

/* Where others are near, a room that stops at walls takes less of their space. */
PM_HOT coast_plan fly_in_company(pm_world *world, uint32_t slot, mob_body *body) {
    const stride next = stride_of(body, body->vel);
    const bool taken = (body->bits & MOB_QUIET) && rebound(world, slot, body, &body->room, next);
    if (!taken && !pm__claim_room(world, slot, next.pixels, body->vel)) {
        body->bits |= MOB_HEMMED;
        return (coast_plan){0};
    }
    return (coast_plan){taken, body->bits & MOB_QUIET ? turns_in_room(body, room_margin(body)) : 0};
}

bool pm__fly_on(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    catch_up(body, (uint8_t)(world->tick - body->since));
    /* Off for now, so that evicting the mob's own run leaves its coast alone. */
    body->bits &= ~(uint32_t)MOB_COASTING;
    world->cursor = slot;
    const bool alone = is_loner(world, body) && z_of(body->pos) == 0;
    const coast_plan plan =
        alone ? fly_alone(world, slot, body) : fly_in_company(world, slot, body);
    if (!plan.taken && !plan.turns) {
        body->bits = posed_bits(body);
        end_coast(world, slot, body);
        return false;
    }
    body->bits |= MOB_COASTING;
    set_coast(world, slot, body, world->tick + plan.taken, plan.turns);
    return true;
}
