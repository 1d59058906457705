#include "room.h"

#include "areas.h"
#include "crossing.h"
#include "flight.h"
#include "index.h"
#include "kinds.h"
#include "minding.h"
#include "planes.h"
#include "shots.h"
#include "standing.h"
#include "touching.h"
#include "wall_hit.h"

/* ---- Revoking ---- */

/* Revokes a mob in a lane, or all of a run that have claimed since the last time. So each claim
 * pays for its own revoking, and a pile costs those who pass it nothing more. */
static void evict(void *context, uint32_t slot) {
    pm_world *world = context;
    if (lane_of(body_in(world, slot)) != OVERFLOW_LANE) {
        revoke_claim(world, slot);
        return;
    }
    for (; slot && record_in(world, slot)->fresh; slot = record_in(world, slot)->next) {
        record_in(world, slot)->fresh = false;
        revoke_claim(world, slot);
    }
}

void pm__revoke_rooms(pm_world *world, int32_t level, const rect *area) {
    search_index(world, level, area, (index_search){.pass = evict}, world);
}

typedef struct {
    pm_world *world;
    const mob_body *body;
    const rect *area;
    uint32_t slot, count;
    uint32_t neighbours[MOST_NEIGHBOURS];
} claimant;

void pm__evict_for(pm_world *world, const mob_body *body, const rect *area, uint32_t slot) {
    const mob_body *other = body_in(world, slot);
    if (lane_of(other) != OVERFLOW_LANE) {
        if (heights_meet(body, other)) revoke_claim(world, slot);
    } else if (may_strike(world, body, other)) {
        /* Its moves look at each of these shots anyway, so it spares those out of its reach. */
        for (; slot; slot = record_in(world, slot)->next) {
            if (rects_overlap(&body_in(world, slot)->room, area)) revoke_claim(world, slot);
        }
    } else {
        evict(world, slot);
    }
}

PM_HOT void evict_if_disturbed(void *context, uint32_t slot) {
    const claimant *claim = context;
    if (may_mind(claim->world, body_in(claim->world, slot), claim->body, MOB_STANDS))
        pm__evict_for(claim->world, claim->body, claim->area, slot);
}

/* The same for a mob that keeps to its box, which a flier can be timed against. */
PM_HOT void warn_if_disturbed(void *context, uint32_t slot) {
    const claimant *claim = context;
    const mob_body *other = body_in(claim->world, slot);
    if (!is_flying(other) || lane_of(other) == OVERFLOW_LANE) {
        evict_if_disturbed(context, slot);
    } else if (may_mind(claim->world, other, claim->body, MOB_STANDS) &&
               heights_meet(claim->body, other)) {
        pm__time_flier(claim->world, slot, claim->slot);
    }
}

void pm__occupy(pm_world *world, uint32_t slot, int32_t grid_number) {
    mob_body *body = body_in(world, slot);
    const extent box = extent_at(body->pos, body->size);
    const uint32_t roles = (body->bits & (MOB_DENSE | MOB_SHOT)) | standing_role(body);
    if (grid_number == ALREADY_FILED && roles != (body->bits & MOB_ROLES)) {
        grid_number = (int32_t)grid_number_of(body);
        pm__index_remove(world, slot);
    }
    set_long_room(world, body, false);
    body->room = footprint(&box);
    body->bits = (body->bits & ~(uint32_t)(MOB_ROLES | MOB_CLEAR | MOB_QUIET | MOB_FLOWN)) | roles;
    if (grid_number == ALREADY_FILED) {
        update_index(world, slot, &body->room);
    } else {
        pm__index_add(world, slot, (uint32_t)grid_number);
    }
    const bool may_be_on_something =
        (roles & MOB_STANDS) && (world->index.floors || (HAS_HEIGHT && world->index.dense));
    const bool may_be_struck = (roles & MOB_SHOT) && world->index.dense;
    if (!(roles & MOB_DENSE) && !may_be_on_something && !may_be_struck &&
        !mob_kind_of(world, body->type)->social)
        return;
    claimant claim;
    claim.world = world;
    claim.body = body;
    claim.area = &body->room;
    claim.slot = slot;
    search_index(world, body->level, &body->room,
                 (index_search){.pass = warn_if_disturbed,
                                .except = body,
                                .only_dense = meets_only_dense(world, body)},
                 &claim);
}

/* ---- Fitting a room between turfs ---- */

typedef struct {
    const pm_world *world;
    const uint16_t *turfs; /* of the mob's level */
    int32_t z;
    uint32_t ignores;
    const turf_kind *floor; /* where given, every turf must be to stand on as this one is */
} turf_test;

PM_HOT bool turf_passes(const turf_test *test, const turf_kind *kind) {
    if (test->floor) {
        return kind->top == test->floor->top && kind->ground_flags == test->floor->ground_flags &&
               !kind->lively && !kind->shaped && !(kind->top > 0 && (kind->groups & test->ignores));
    }
    if (kind->shaped && (kind->no_entry || kind->no_exit || kind->top >= test->z))
        return test->z > 0 && (kind->groups & test->ignores);
    return kind->top <= test->z || (test->z >= 0 && (kind->groups & test->ignores));
}

PM_HOT bool turfs_pass(const turf_test *test, const rect *tiles) {
    const int32_t width = test->world->map.tiles[X];
    for (int32_t y = tiles->lo[Y]; y < tiles->hi[Y]; y++) {
        for (int32_t x = tiles->lo[X]; x < tiles->hi[X]; x++) {
            const turf_kind *kind = turf_kind_of(test->world, test->turfs[y * width + x]);
            if (!turf_passes(test, kind)) return false;
        }
    }
    return true;
}

/* Adds one column or row of the wanted tiles on each side of an axis, or stops wanting it. */
PM_HOT void grow_along(const turf_test *test, rect *tiles, rect *wanted, int axis) {
    rect strip = *tiles;
    if (tiles->hi[axis] < wanted->hi[axis]) {
        strip.lo[axis] = tiles->hi[axis], strip.hi[axis] = tiles->hi[axis] + 1;
        if (turfs_pass(test, &strip))
            tiles->hi[axis]++;
        else
            wanted->hi[axis] = tiles->hi[axis];
    }
    if (tiles->lo[axis] > wanted->lo[axis]) {
        strip.lo[axis] = tiles->lo[axis] - 1, strip.hi[axis] = tiles->lo[axis];
        if (turfs_pass(test, &strip))
            tiles->lo[axis]--;
        else
            wanted->lo[axis] = tiles->lo[axis];
    }
}

/* Grows `tiles` within `wanted`. Returns the bits that such a room earns; 0: it is shut. */
static PM_APART uint32_t spread_over_turfs(pm_world *world, uint32_t slot, rect wanted,
                                           rect *tiles) {
    const tile_map *map = &world->map;
    const mob_body *body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    turf_test test = {world, map->turfs + tile_number(map, 0, 0, body->level), z_of(body->pos),
                      def->ignores, NULL};
    if (!turfs_pass(&test, tiles)) return 0;

    uint32_t bits = MOB_CLEAR | MOB_QUIET;
    if (body->bits & MOB_STANDS) {
        test.floor =
            turf_kind_of(world, test.turfs[tile_number(map, tiles->lo[X], tiles->lo[Y], 0)]);
        const bool surely_on_it = test.floor->top == test.z && (test.z <= 0 || !def->can_bump);
        if (!surely_on_it || !turfs_pass(&test, tiles)) {
            test.floor = NULL;
            bits = MOB_CLEAR;
        }
    }
    while (!rect_holds(tiles, &wanted)) EACH_FLAT_AXIS(a) grow_along(&test, tiles, &wanted, a);
    /* The box was in the old room too, so this is its value if that one was quiet. */
    if (test.floor) keep_room_ground(world, slot, test.floor);
    return bits;
}

/* Cuts `room` back to open tiles round `needed`, keeping most of it along `axis`. */
PM_HOT uint32_t fit_between_turfs(pm_world *world, uint32_t slot, const rect *needed, int axis,
                                  rect *room) {
    const tile_map *map = &world->map;
    const mob_body *body = body_in(world, slot);
    const bool stands = body->bits & MOB_STANDS;
    const tile_plane plane = plane_for(world, body);
    rect wanted = tiles_under(map, room);
    /* Above height 0 a set bit may be a wall that the mob clears, but a blank one is still open. */
    const bool planes_apply = stands ? z_of(body->pos) == 0 : z_of(body->pos) >= 0;
    if (planes_apply && plane_is_blank(map, plane, body->level, &wanted)) {
        if (stands) keep_room_ground(world, slot, turf_kind_of(world, 0));
        return MOB_CLEAR | MOB_QUIET;
    }
    rect tiles = tiles_under(map, needed);
    const bool in_window = planes_apply && clip_to_window(&wanted, &tiles);
    uint32_t bits = MOB_CLEAR | MOB_QUIET;
    if (in_window && spread_in_plane(map, plane, body->level, axis, &wanted, &tiles)) {
        if (stands) keep_room_ground(world, slot, turf_kind_of(world, 0));
    } else if (in_window && !stands && marks_are_walls(world, body)) {
        return 0;
    } else {
        rect spread = tiles;
        bits = spread_over_turfs(world, slot, wanted, &spread);
        tiles = spread;
    }
    const rect open = pixels_of(map, &tiles);
    *room = rect_within(*room, &open);
    return bits ? bits | MOB_WALLED : 0;
}

/* ---- Sharing space with other mobs ---- */

PM_HOT bool is_minded_kind(void *context, const mob_body *other) {
    const claimant *claim = context;
    return may_mind(claim->world, claim->body, other, roles_on_top(claim->world, claim->body));
}

PM_HOT bool note_neighbour(void *context, uint32_t slot) {
    claimant *claim = context;
    if (slot == claim->slot || !heights_meet(claim->body, body_in(claim->world, slot))) return true;
    if (claim->count == MOST_NEIGHBOURS) return false;
    claim->neighbours[claim->count++] = slot;
    return true;
}

/* The space between two boxes on one axis, and how fast each is using it up. */
typedef struct {
    int32_t pixels; /* negative: they overlap on this axis */
    int32_t sign;   /* 1 if the other is on the high side */
    int32_t mine, theirs;
} gap;

PM_HOT gap gap_along(const rect *needed, const extent *box, int axis, fixed my_move,
                     fixed its_vel) {
    const int32_t ahead = box->lo[axis] - needed->hi[axis],
                  behind = needed->lo[axis] - box->hi[axis];
    const int32_t sign = (ahead - behind) >> 31 | 1;
    return (gap){max32(ahead, behind), sign, max32(sign * my_move, 0) + 1,
                 max32(-sign * its_vel, 0) + 1};
}

/* Is the gap `a` closed later than `b`? An overlap counts as closed in the past. */
PM_HOT bool closes_later(gap a, gap b) {
    return (int64_t)(2 * a.pixels + 1) * (b.mine + b.theirs) >
           (int64_t)(2 * b.pixels + 1) * (a.mine + a.theirs);
}

/* Puts a fence between the two rooms where the mobs would reach it together, on the axis where
 * that is latest. False if the other's box is in what the claimant needs. */
PM_HOT bool share_space(pm_world *world, uint32_t my_slot, const rect *needed, rect *room,
                        const fixed move[AXES], uint32_t slot) {
    mob_body *other = body_in(world, slot);
    if (!rects_overlap(room, &other->room)) return true;
    const extent box = present_box(world, slot);
    const gap gaps[2] = {gap_along(needed, &box, X, move[X], other->vel[X]),
                         gap_along(needed, &box, Y, move[Y], other->vel[Y])};
    const int axis = closes_later(gaps[Y], gaps[X]);
    const gap *space = &gaps[axis];
    if (space->pixels < 0) return false;

    const int64_t both = space->mine + space->theirs;
    const int32_t share = (int32_t)(((int64_t)space->pixels * space->mine + both / 2) / both);
    const bool high = space->sign > 0;
    int32_t *my_side = side_of(room, axis, high), *its_side = side_of(&other->room, axis, !high);
    const int32_t fair = either(high, needed->hi[axis], needed->lo[axis]) + space->sign * share;
    *my_side = *its_side = clamp32(fair, min32(*my_side, *its_side), max32(*my_side, *its_side));
    if (share == space->pixels) {
        record_in(world, my_slot)->hint = slot;
        body_in(world, my_slot)->bits |= MOB_FENCED;
    }
    shorten_coast(world, slot, room_margin(other));
    return true;
}

bool pm__share_space(pm_world *world, uint32_t my_slot, const rect *needed, rect *room,
                     const fixed move[AXES], uint32_t slot) {
    return share_space(world, my_slot, needed, room, move, slot);
}

bool pm__fit_between_mobs(pm_world *world, uint32_t slot, const rect *needed, rect *room,
                          const fixed move[AXES]) {
    claimant claim;
    claim.world = world;
    claim.body = body_in(world, slot);
    claim.area = room;
    claim.slot = slot;
    claim.count = 0;
    body_in(world, slot)->bits &= ~(uint32_t)MOB_FENCED;
    const index_search search = {is_minded_kind, note_neighbour, evict_if_disturbed, claim.body,
                                 meets_only_dense(world, claim.body)};
    if (!search_index(world, claim.body->level, room, search, &claim)) return false;
    for (uint32_t i = 0; i < claim.count; i++) {
        if (!share_space(world, slot, needed, room, move, claim.neighbours[i])) return false;
    }
    return true;
}

/* ---- Claiming ---- */

bool pm__claim_room(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                    const fixed move[AXES]) {
    mob_body *body = body_in(world, slot);
    rect needed, room;
    if (!room_ahead(world, body, pixels, move, &needed, &room)) return false;
    uint32_t bits = fit_between_turfs(world, slot, &needed, abs32(move[Y]) > abs32(move[X]), &room);
    if (!bits || !fit_between_mobs(world, slot, &needed, &room, move)) return false;
    if (PM_RARELY(mob_kind_of(world, body->type)->zoned)) {
        const rect tiles = tiles_under(&world->map, &room);
        if (!pm__is_one_area(world, body->level, &tiles)) bits &= ~(uint32_t)MOB_QUIET;
    }
    take_room(world, slot, &room, bits);
    return true;
}
