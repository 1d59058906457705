/* The part of planning a flight that only the map decides. It changes nothing, and comes in two
 * steps, so that the tick can do each for several mobs in turn: see draft.h. */
#ifndef PM_LIB_FLIGHT_PLAN_H
#define PM_LIB_FLIGHT_PLAN_H

#include "flight.h"
#include "foresight.h"
#include "meeting.h"
#include "planes.h"
#include "room.h"

typedef struct flight_plan {
    course own;
    floats pace;
    ints corner; /* of the window that `walls` is of, from the mob */
    uint64_t walls;
    rect room;
    foresight seen;
    int32_t turns; /* NO_FLIGHT if not even one fits a room */
    uint32_t meets;
    bool is_long; /* its room may be a long one */
} flight_plan;

/* All that the box covers in that many turns. */
PM_HOT ints room_for_turns(const mob_body *body, ints turns) {
    return sides_swept(sides_of(body), whole_pixels_of(sum_after(body, to_floats(turns))));
}

/* The turns that fit a room as wide as `widest`, and a window of tiles. */
PM_HOT ints horizon_of(const tile_map *map, const mob_body *body, floats pace, int32_t widest) {
    const floats side = f_least(to_floats(all_ints(min32(widest, FARTHEST_COAST))),
                                f_scaled(to_floats(load_pair(map->side)), WINDOW_SIDE - 1));
    const floats spare = f_minus(side, to_floats(minus(load_pair(body->size), all_ints(-1))));
    const floats reach = f_most(f_least(spare, all_floats(FURTHEST_REACH)), all_floats(0));
    const floats turns = f_least(f_times(reach, f_size(pace)), all_floats(LONGEST_COAST));
    return to_ints(f_least(turns, f_axes_swapped(turns)));
}

/* Finds how far the mob could fly, and the walls beside that way. */
PM_HOT void survey_flight(const pm_world *world, const mob_body *body, flight_plan *plan) {
    const tile_map *map = &world->map;
    const index_grid *grid = &world->index.grids[grid_number_of(body)];
    const course own = course_of(body, 0, load_pair(body->pos));
    const floats pace = pace_of(load_pair(body->vel));
    const bool is_long = !(body->bits & MOB_DENSE) && has_few_dense_mobs(world);
    ints turns = horizon_of(map, body, pace, is_long ? longest_room(grid) : widest_room(grid));
    ints room = room_for_turns(body, turns);
    if (PM_RARELY(!sides_hold(load_rect(&map->bounds), room))) {
        turns = all_ints((int32_t)turns_in(body, &map->bounds, 0));
        room = room_for_turns(body, turns);
    }
    plan->turns = NO_FLIGHT;
    if (PM_RARELY(!LANE(turns, 0))) return;
    const rect area = to_rect(room), tiles = tiles_under(map, &area),
               corner = pixels_of(map, &tiles);
    plan->walls = marks_in(map, PLANE_WALLS, body->level, &tiles);
    plan->corner = minus(load_pair(corner.lo), load_pair(body->pos));
    plan->turns = LANE(turns, 0);
    plan->own = own;
    plan->pace = pace;
    plan->is_long = is_long;
    plan->seen.changes = 0;
}

/* Ends it at the first of them that it may meet. */
PM_HOT void time_walls(const pm_world *world, const mob_body *body, flight_plan *plan) {
    const int32_t horizon = plan->turns;
    if (PM_RARELY(horizon == NO_FLIGHT)) return;
    const course stride = first_stride(plan->own);
    const int32_t meeting = turn_of_meeting_tiles(
        &stride, plan->pace, plan->corner, to_floats(load_pair(world->map.side)), plan->walls);
    plan->meets = meeting <= horizon ? MEETS_WALL : 0;
    plan->turns = min32(meeting, horizon);
    plan->room = to_rect(room_for_turns(body, all_ints(min32(meeting + 1, horizon))));
}

/* Cuts the plan short for other mobs, and theirs for it. False if they are too many. */
bool pm__time_mobs(pm_world *world, uint32_t slot, flight_plan *plan);

/* Takes the plan's room, for a mob that is not coasting. Returns as pm__plan_flight does. */
PM_HOT int32_t take_flight(pm_world *world, uint32_t slot, mob_body *body, flight_plan *plan) {
    if (PM_RARELY(plan->turns == NO_FLIGHT)) return NO_FLIGHT;
    /* From here on, others may count on its flying. Its search is the quicker for not finding it.
     */
    body->bits = (body->bits & ~(uint32_t)(MOB_CLEAR | MOB_QUIET)) | MOB_FLOWN;
    if (!still_holds(world, &plan->seen)) plan->seen.changes = 0;
    unfile_mob(world, slot);
    if (world->index.dense && PM_RARELY(!pm__time_mobs(world, slot, plan))) {
        plan->room = to_rect(sides_of(body));
        plan->meets = MOB_HEMMED;
        plan->turns = NO_FLIGHT;
    }
    body->bits = (body->bits & ~(uint32_t)MEETINGS) | plan->meets;
    set_long_room(world, body, plan->is_long);
    body->room = plan->room;
    file_mob(world, slot, grid_number_of(body));
    return plan->turns;
}

#endif
