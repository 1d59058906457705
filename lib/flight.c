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
#include "shots.h"

enum { WORTHWHILE_COAST = 8 }; /* turns; for fewer, a new room is claimed */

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

/* The box's last pixel, or its first where `back` is -1 rather than 0. */
PM_HOT int32_t leading_edge(const mob_body *body, int axis, int32_t back) {
    return body->pos[axis] + ((body->size[axis] - 1) & ~back);
}

/* The same of a column or row. */
PM_HOT int32_t last_in_line(const tile_map *map, int axis, int32_t line, int32_t back) {
    return line * map->side[axis] + ((map->side[axis] - 1) & ~back);
}

/* Of `turns` turns in the room, those before one that may meet a wall along the axis. */
PM_HOT int32_t turns_before_wall(const tile_map *map, const mob_body *body, int axis,
                                 int32_t turns) {
    const int other = !axis;
    const int32_t back = body->vel[axis] >> 31, sign = back | 1, speed = abs32(body->vel[axis]);
    const int32_t edge = leading_edge(body, axis, back);
    const int32_t stride = map->side[axis] * FIXED_ONE;
    int32_t line = tile_along(map, axis, edge);
    const int32_t tile_edge = last_in_line(map, axis, line, back);
    /* How far the mob can go with its leading edge still in `line`. */
    fixed way = sign * ((tile_edge - edge) * FIXED_ONE - body->carry[axis]) + FIXED_HALF;
    for (; speed && way < turns * speed; way += stride) {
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
    int32_t in_room = (int32_t)turns_in_room(body, 0);
    if (in_room < WORTHWHILE_COAST) {
        const stride next = stride_of(body, body->vel);
        if (!claim_airspace(world, slot, body, &next)) return 0;
        in_room = (int32_t)turns_in_room(body, 0);
    }
    int32_t turns = in_room;
    EACH_FLAT_AXIS(a) turns = turns_before_wall(&world->map, body, a, turns);
    body->bits = (body->bits & ~(uint32_t)MOB_NEARS_WALL) | (turns < in_room ? MOB_NEARS_WALL : 0);
    return (uint32_t)turns;
}

PM_HOT bool bounces_silently(const pm_world *world, const mob_body *body) {
    return def_of(world, body)->response == PM_BOUNCE && hits_silently(world, body);
}

/* Takes the turn if it is a plain bounce off what the room ends at. */
PM_HOT bool rebound(pm_world *world, uint32_t slot, mob_body *body, stride next) {
    if (!(body->bits & MOB_QUIET) || room_margin(body) || !bounces_silently(world, body))
        return false;
    const pm_dir blocked = hit_wall(world, slot, 0, next.pixels);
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

/* Takes the axis's steps up to its next column or row, where the other axis has taken `across`
 * steps, and cuts its pixels short if a wall is there. Returns the blocked direction, if any. */
PM_HOT pm_dir enter_line(const tile_map *map, const mob_body *body, int axis, int32_t free_steps,
                         int32_t across, int32_t pixels[AXES]) {
    const int other = !axis;
    const int32_t back = pixels[axis] >> 31, sign = back | 1;
    const int32_t entered = leading_edge(body, axis, back) + sign * (free_steps + 1);
    const int32_t first =
        body->pos[other] + ((pixels[other] >> 31) | 1) * min32(across, abs32(pixels[other]));
    if (free_steps >= abs32(pixels[axis]) ||
        !wall_across(map, body->level, axis, tile_along(map, axis, entered), first,
                     first + body->size[other] - 1)) {
        return 0;
    }
    pixels[axis] = sign * free_steps;
    return dir_along(axis, sign);
}

/* The sweep of a stride that enters at most one column and one row, and meets only walls. */
PM_HOT pm_dir sweep_walls(const tile_map *map, const mob_body *body, int32_t pixels[AXES]) {
    int32_t free_steps[2], across[2];
    EACH_FLAT_AXIS(a) {
        const int32_t back = pixels[a] >> 31, edge = leading_edge(body, a, back);
        free_steps[a] = abs32(last_in_line(map, a, tile_along(map, a, edge), back) - edge);
    }
    /* The other axis's steps that come before each entry; on a tie x goes first. */
    EACH_FLAT_AXIS(a) {
        const uint32_t time = (uint32_t)((2 * free_steps[a] + 1) * abs32(pixels[!a]));
        const uint32_t steps = (uint32_t)max32(abs32(pixels[a]), 1);
        across[a] = (int32_t)((time + steps - (a == X)) / (2 * steps));
    }
    if (across[X] <= free_steps[Y]) {
        const pm_dir first = enter_line(map, body, X, free_steps[X], across[X], pixels);
        return first | enter_line(map, body, Y, free_steps[Y], across[Y], pixels);
    }
    const pm_dir first = enter_line(map, body, Y, free_steps[Y], across[Y], pixels);
    return first | enter_line(map, body, X, free_steps[X], across[X], pixels);
}

/* Takes the turn if all that can come of it is a bounce off walls. */
PM_HOT bool pass_walls(pm_world *world, uint32_t slot, mob_body *body) {
    const pm_mob_def *def = def_of(world, body);
    const tile_map *map = &world->map;
    stride next = stride_of(body, body->vel);
    int fits = bounces_silently(world, body) && !world->has_shaped_turfs && z_of(body->pos) == 0 &&
               !def->ignores && stays_in_room(body, next.pixels);
    EACH_FLAT_AXIS(a) {
        fits &= (abs32(next.pixels[a]) <= map->side[a]) &
                (body->size[a] <= (WINDOW_SIDE - 1) * map->side[a]);
    }
    if (!fits) return false;
    const pm_dir blocked = sweep_walls(map, body, next.pixels);
    note_motion(world, slot, next.pixels);
    body->bits = posed_bits(body);
    EACH_FLAT_AXIS(a) {
        const bool bounces = blocked & (dir_along(a, 1) | dir_along(a, -1));
        body->pos[a] += next.pixels[a];
        body->carry[a] = (int16_t)either(bounces, 0, next.carry[a]);
        body->vel[a] = either(bounces, -body->vel[a], body->vel[a]);
    }
    return true;
}

static PM_APART coast_plan fly_alone(pm_world *world, uint32_t slot, mob_body *body) {
    const uint32_t turns = body->bits & MOB_NEARS_WALL ? 0 : plan_flight(world, slot, body);
    if (turns || !pass_walls(world, slot, body)) return (coast_plan){false, turns};
    return (coast_plan){true, plan_flight(world, slot, body)};
}

/* Where others are near, a room that stops at walls takes less of their space. */
PM_HOT coast_plan fly_in_company(pm_world *world, uint32_t slot, mob_body *body) {
    const stride next = stride_of(body, body->vel);
    const bool taken = rebound(world, slot, body, next);
    if (!taken && !pm__claim_room(world, slot, next.pixels, body->vel)) {
        body->bits |= MOB_HEMMED;
        return (coast_plan){0};
    }
    return (coast_plan){taken, body->bits & MOB_QUIET ? turns_in_room(body, room_margin(body)) : 0};
}

bool pm__fly_on(pm_world *world, uint32_t slot) {
    mob_body *body = body_in(world, slot);
    catch_up(world, slot, body, (uint8_t)(world->tick - body->since));
    /* Off for now, so that evicting the mob's own run leaves its coast alone. */
    body->bits &= ~(uint32_t)MOB_COASTING;
    world->cursor = slot;
    const bool alone = is_loner(world, body) && z_of(body->pos) >= 0;
    coast_plan plan = {0};
    if (turns_to_live(world, slot, world->tick, 1)) {
        plan = alone ? fly_alone(world, slot, body) : fly_in_company(world, slot, body);
        plan.turns = turns_to_live(world, slot, world->tick + plan.taken, plan.turns);
    }
    if (!plan.taken && !plan.turns) {
        body->bits = posed_bits(body);
        end_coast(world, slot, body);
        return false;
    }
    body->bits |= MOB_COASTING;
    set_coast(world, slot, body, world->tick + plan.taken, plan.turns);
    return true;
}
