#include "room.h"

#include "height.h"
#include "index.h"
#include "kinds.h"
#include "tiles.h"
#include "touching.h"

enum {
    FURTHEST_REACH = 256, /* pixels; keeps a coast's sums within 32 bits */
    MOVES_AHEAD = 48,
    MOST_NEIGHBOURS = 12
};

/* ---- Revoking ---- */

static void revoke_claim(pm_world *world, uint32_t slot) {
    stop_coasting(world, slot)->bits &= ~(uint32_t)(MOB_CLEAR | MOB_QUIET);
}

/* Revokes a mob in a lane, or all of a run that have claimed since the last time. So each claim
 * pays for its own revoking, and a pile costs those who pass it nothing more. */
static void evict(void *context, uint32_t slot) {
    pm_world *world = context;
    if (lane_of(body_in(world, slot)) != OVERFLOW_LANE) {
        revoke_claim(world, slot);
        return;
    }
    for (; slot && (body_in(world, slot)->bits & MOB_FRESH); slot = record_in(world, slot)->next) {
        body_in(world, slot)->bits &= ~(uint32_t)MOB_FRESH;
        revoke_claim(world, slot);
    }
}

void pm__revoke_rooms(pm_world *world, int32_t level, const rect *area) {
    search_index(world, level, area, (index_search){.pass = evict}, world);
}

/* ---- Who minds whom ---- */

/* By types and roles alone: could `other` block `body` or, with a role in `standers`, be on it? */
PM_HOT bool may_mind(const pm_world *world, const mob_body *body, const mob_body *other,
                     uint32_t standers) {
    const pm_mob_def *mine = def_of(world, body), *theirs = def_of(world, other);
    if ((other->bits & MOB_DENSE) && !(theirs->groups & mine->ignores)) return true;
    return HAS_HEIGHT && (body->bits & MOB_DENSE) && (other->bits & standers) &&
           !(mine->groups & theirs->ignores);
}

typedef struct {
    pm_world *world;
    const mob_body *body;
    uint32_t slot, count;
    uint32_t neighbours[MOST_NEIGHBOURS];
} claimant;

PM_HOT void evict_if_disturbed(void *context, uint32_t slot) {
    const claimant *claim = context;
    const mob_body *other = body_in(claim->world, slot);
    if (!may_mind(claim->world, other, claim->body, MOB_STANDS)) return;
    if (lane_of(other) == OVERFLOW_LANE || heights_meet(claim->body, other))
        evict(claim->world, slot);
}

void pm__occupy(pm_world *world, uint32_t slot, int32_t grid_number) {
    mob_body *body = body_in(world, slot);
    const extent box = extent_at(body->pos, body->size);
    const uint32_t roles = (body->bits & MOB_DENSE) | standing_role(world, body);
    if (grid_number == ALREADY_FILED && roles != (body->bits & MOB_ROLES)) {
        grid_number = (int32_t)grid_number_of(body);
        pm__index_remove(world, slot);
    }
    body->room = footprint(&box);
    body->bits = (body->bits & ~(uint32_t)(MOB_ROLES | MOB_CLEAR | MOB_QUIET)) | roles;
    if (grid_number == ALREADY_FILED) {
        pm__index_update(world, slot);
    } else {
        pm__index_add(world, slot, (uint32_t)grid_number);
    }
    if (!(roles & (HAS_HEIGHT ? MOB_ROLES : MOB_DENSE)) || !world->index.dense) return;
    claimant claim;
    claim.world = world;
    claim.body = body;
    search_index(world, body->level, &body->room, (index_search){.pass = evict_if_disturbed},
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
               !kind->hooked && !(kind->top > 0 && (kind->groups & test->ignores));
    }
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

/* Cuts `room` back to open tiles round `needed`. Returns the bits that it earns; 0: it is shut. */
PM_HOT uint32_t fit_between_turfs(pm_world *world, uint32_t slot, const rect *needed, rect *room) {
    const tile_map *map = &world->map;
    const mob_body *body = body_in(world, slot);
    const pm_mob_def *def = def_of(world, body);
    turf_test test = {world, map->turfs + tile_number(map, 0, 0, body->level), z_of(body->pos),
                      def->ignores, NULL};
    rect tiles = tiles_under(map, needed), wanted = tiles_under(map, room);
    if (!turfs_pass(&test, &tiles)) return 0;

    uint32_t bits = MOB_CLEAR | MOB_QUIET;
    if (body->bits & MOB_STANDS) {
        test.floor = turf_kind_of(world, test.turfs[tile_number(map, tiles.lo[X], tiles.lo[Y], 0)]);
        const bool surely_on_it = test.floor->top == test.z && (test.z <= 0 || !def->can_bump);
        if (!surely_on_it || !turfs_pass(&test, &tiles)) {
            test.floor = NULL;
            bits = MOB_CLEAR;
        }
    }
    while (!rect_holds(&tiles, &wanted)) EACH_FLAT_AXIS(a) grow_along(&test, &tiles, &wanted, a);
    const rect open = pixels_of(map, &tiles);
    *room = rect_within(*room, &open);
    /* The box was in the old room too, so this is its value if that one was quiet. */
    if (test.floor) keep_room_ground(world, slot, test.floor);
    return bits;
}

/* ---- Sharing space with other mobs ---- */

PM_HOT bool is_minded_kind(void *context, const mob_body *other) {
    const claimant *claim = context;
    return may_mind(claim->world, claim->body, other, stander_role(top_of(claim->body)));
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
    bool ahead;     /* the other is on the high side */
    int64_t mine, both;
} gap;

PM_HOT gap gap_along(const rect *needed, const extent *box, int axis, fixed my_move,
                     fixed its_vel) {
    const int32_t ahead = box->lo[axis] - needed->hi[axis],
                  behind = needed->lo[axis] - box->hi[axis];
    const int32_t sign = ahead > behind ? 1 : -1;
    const int32_t mine = max32(sign * my_move, 0) + 1, theirs = max32(-sign * its_vel, 0) + 1;
    return (gap){max32(ahead, behind), ahead > behind, mine, mine + theirs};
}

/* Puts a fence between the two rooms where the mobs would reach it together, on the axis where
 * that is latest. False if the other's box is in what the claimant needs. */
PM_HOT bool share_space(pm_world *world, const rect *needed, rect *room, const fixed move[AXES],
                        uint32_t slot) {
    mob_body *other = body_in(world, slot);
    if (!rects_overlap(room, &other->room)) return true;
    const extent box = present_box(world, slot);
    const gap across = gap_along(needed, &box, X, move[X], other->vel[X]);
    const gap down = gap_along(needed, &box, Y, move[Y], other->vel[Y]);
    const int axis = (2 * down.pixels + 1) * across.both > (2 * across.pixels + 1) * down.both;
    const gap space = axis == Y ? down : across;
    if (space.pixels < 0) return false;

    const int32_t share = (int32_t)((space.pixels * space.mine + space.both / 2) / space.both);
    int32_t *my_side = space.ahead ? &room->hi[axis] : &room->lo[axis];
    int32_t *its_side = space.ahead ? &other->room.lo[axis] : &other->room.hi[axis];
    const int32_t fair = space.ahead ? needed->hi[axis] + share : needed->lo[axis] - share;
    const int32_t fence = clamp32(fair, min32(*my_side, *its_side), max32(*my_side, *its_side));
    const bool approaching = space.both - space.mine > 1;
    if (fence != *its_side && (approaching || room_margin(other))) stop_coasting(world, slot);
    *my_side = *its_side = fence;
    return true;
}

static bool fit_between_mobs(pm_world *world, uint32_t slot, const rect *needed, rect *room,
                             const fixed move[AXES]) {
    claimant claim;
    claim.world = world;
    claim.body = body_in(world, slot);
    claim.slot = slot;
    claim.count = 0;
    const index_search search = {is_minded_kind, note_neighbour, evict_if_disturbed};
    if (!search_index(world, claim.body->level, room, search, &claim)) return false;
    for (uint32_t i = 0; i < claim.count; i++) {
        if (!share_space(world, needed, room, move, claim.neighbours[i])) return false;
    }
    return true;
}

/* ---- Claiming ---- */

bool pm__claim_room(pm_world *world, uint32_t slot, const int32_t pixels[AXES],
                    const fixed move[AXES]) {
    mob_body *body = body_in(world, slot);
    const extent box = extent_at(body->pos, body->size), path = swept(box, pixels);
    const rect needed = footprint(&path);
    const int32_t margin = room_margin(body);
    const int32_t widest = widest_room(&world->index.grids[grid_number_of(body)]);
    const int32_t reach =
        min32(widest - max32(body->size[X], body->size[Y]) - 2 * margin, FURTHEST_REACH);
    if (max32(abs32(pixels[X]), abs32(pixels[Y])) > reach) return false;
    if (!rect_holds(&world->map.bounds, &needed)) return false;

    const fixed fastest = max32(abs32(move[X]), abs32(move[Y])) + 1;
    const int32_t moves = min32(reach * FIXED_ONE / fastest, MOVES_AHEAD);
    rect room = footprint(&box);
    EACH_FLAT_AXIS(a) {
        const int32_t ahead = (abs32(move[a]) * moves + FIXED_ONE - 1) >> FIXED_SHIFT;
        const int32_t signed_ahead = move[a] < 0 ? -ahead : ahead;
        room.lo[a] += min32(min32(signed_ahead, pixels[a]), 0) - margin;
        room.hi[a] += max32(max32(signed_ahead, pixels[a]), 0) + margin;
    }
    room = rect_within(room, &world->map.bounds);

    const uint32_t bits = fit_between_turfs(world, slot, &needed, &room);
    if (!bits) return false;
    if (world->index.dense && !fit_between_mobs(world, slot, &needed, &room, move)) return false;
    body->room = room;
    body->bits = (body->bits & ~(uint32_t)MOB_QUIET) | bits;
    pm__index_update(world, slot);
    return true;
}
