/* Checks the index, and every other fact that a world stores twice, through the core's own headers.
 */
#include "validate.h"

#include "../../lib/core/contact/contacts.h"
#include "../../lib/core/space/index.h"
#include "../../lib/core/space/nearby.h"
#include "../../lib/core/space/push_grid.h"
#include "../../lib/core/store/extras.h"
#include "../../lib/core/store/shots.h"
#include "../../lib/core/store/tile_bits.h"

/* Leaves the function with the text unless the fact holds. */
#define REQUIRE(fact, text)                                                                        \
    do {                                                                                           \
        if (!(fact)) return text;                                                                  \
    } while (0)

static bool is_member(const bitset *set, uint32_t slot) {
    return set->tier[0][slot >> 6] & bit_in_word(slot);
}

static bool has_bit(const mob_body *body, uint32_t bit) {
    return body->bits & bit;
}

/* ---- One mob ---- */

static const char *fault_in_sets(const pm_world *world, uint32_t slot) {
    const mob_table *mobs = &world->mobs;
    const mob_body *body = body_in(world, slot);
    const bool alive = has_bit(body, MOB_ALIVE), asleep = has_bit(body, MOB_ASLEEP);
    REQUIRE(alive || !body->bits, "an empty slot has bits");
    REQUIRE(is_member(&mobs->alive, slot) == alive, "the set of living mobs is wrong");
    REQUIRE(is_member(&mobs->vacant, slot) == (!alive && body->generation != UINT32_MAX),
            "the set of vacant slots is wrong");
    REQUIRE((is_member(&mobs->awake, slot) || is_member(&mobs->newborn, slot)) ==
                has_bit(body, MOB_AWAKE),
            "the set of awake mobs is wrong");
    REQUIRE(!asleep || !has_bit(body, MOB_AWAKE), "a mob is both awake and asleep");
    REQUIRE(is_member(&mobs->beating, slot) == (asleep && def_of(world, body)->heartbeat),
            "the set of heartbeats is wrong");
    REQUIRE(asleep || !is_member(&mobs->dozing, slot), "a mob is dozing but not asleep");
    return NULL;
}

static const char *fault_in_bits(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const mob_extra *extra = extra_of(world, slot);
    const uint32_t own = MOB_DENSE | MOB_FALLS, kinds = mob_kind_of(world, body->type)->bits;
    REQUIRE((body->bits & MOB_TRAITS & ~own) ==
                ((kinds & ~own) | (extra && extra->trace ? MOB_INTRICATE : 0)),
            "a mob's traits are not its type's");
    REQUIRE((body->bits & MOB_FALLS) == falling_bit(speeds_of(world, slot)),
            "a mob's gravity is not that of its speeds");
    REQUIRE((body->bits & MOB_STANDS) == standing_role(body), "a mob's role as a stander is wrong");
    REQUIRE(has_bit(body, MOB_OBSERVES) == (extra && extra->observer),
            "a mob's role as an observer is wrong");
    REQUIRE(has_bit(body, MOB_ROUTED) == (extra && extra->route),
            "a mob's route is not as its bits say");
    REQUIRE(has_bit(body, MOB_SHOT) || world->has_owners || !record_in(world, slot)->owner.slot,
            "the world does not know of an owner");
    REQUIRE(!has_bit(body, MOB_SHOT) || record_in(world, slot)->shot < world->shots.count,
            "a shot has no state");
    const shot *state =
        has_bit(body, MOB_SHOT) && only_flies(world, slot) ? shot_of(world, slot) : NULL;
    REQUIRE(!state || !(state->struck_by.slot || state->homes || state->lingers ||
                        state->only_target || state->last_turn <= world->tick),
            "a shot that has more to do is taken to only fly");
    return NULL;
}

static const char *fault_in_place(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    const rect area = footprint_of(body);
    REQUIRE(!rect_empty(&area) && rect_holds(&world->map.bounds, &area) && body->level >= 0 &&
                body->level < world->def.levels,
            "a mob is off the map");
    EACH_AXIS(a) REQUIRE(abs32(body->carry[a]) <= FIXED_HALF, "a carry is over half a pixel");
    const pm_tile tile = centre_tile(
        &world->map, &(extent){{area.lo[X], area.lo[Y]}, {area.hi[X], area.hi[Y]}}, body->level);
    const turf_kind *turf =
        turf_kind_of(world, world->map.turfs[tile_number(&world->map, tile.x, tile.y, tile.level)]);
    for (tile_plane plane = 0; plane < PLANES; plane++) {
        const uint64_t mark =
            marks_in(&world->map, plane, tile.level, window_of(tile.x, tile.y, 0, 0));
        REQUIRE(mark == belongs_in(turf, plane), "a tile's bit is not its turf's");
    }
    return NULL;
}

static const char *fault_in_contacts(const pm_world *world, uint32_t slot) {
    atom_id last = 0;
    for (uint32_t node = record_in(world, slot)->contacts; node;
         node = contact_at(world, node)->next) {
        const contact *touch = contact_at(world, node);
        REQUIRE(touch->what > last, "a mob's contacts are out of order");
        REQUIRE(pm_same(touch->visitor, handle_in(world, slot)),
                "a contact is on another mob's list");
        last = touch->what;
    }
    return NULL;
}

/* ---- The index ---- */

static const char *fault_in_filing(const pm_world *world, uint32_t number, uint32_t cell,
                                   uint32_t lane, uint32_t slot) {
    const index_grid *grid = &world->index.grids[number];
    const mob_body *body = body_in(world, slot);
    REQUIRE(has_bit(body, MOB_ALIVE), "the index holds a dead mob");
    REQUIRE(body->grid == number && body->cell == cell && body->lane == lane,
            "a mob is not filed where it thinks");
    REQUIRE(number / INDEX_SCALES == (has_bit(body, MOB_DENSE)
                                          ? (has_bit(body, MOB_SOFT) ? LAYER_SOFT : LAYER_DENSE)
                                      : has_bit(body, MOB_SHOT) ? LAYER_SHOTS
                                                                : LAYER_REST),
            "a mob is in the wrong layer");
    REQUIRE(cell == (cell_number(grid, body->pos[X], body->pos[Y], body->level) & grid->mask),
            "a mob is in the wrong cell");
    REQUIRE(body->size[X] <= grid->widest[X] && body->size[Y] <= grid->widest[Y],
            "a mob is wider than its grid allows");
    REQUIRE(world->mobs.links[slot].likeness == likeness_of(body),
            "a mob is filed by its old type or roles");
    REQUIRE(lane == IN_A_RUN ||
                grid->cells[cell].corners.lanes[lane] == packed_point(body->pos[X], body->pos[Y]),
            "a cell has a mob's old corner");
    return NULL;
}

static const char *fault_in_cell(const pm_world *world, uint32_t number, uint32_t cell,
                                 index_grid *counted) {
    const index_grid *grid = &world->index.grids[number];
    const run_link *links = world->mobs.links;
    const char *fault = NULL;
    for (uint32_t lane = 0; grid->cells && lane < WORD_LANES && !fault; lane++) {
        const uint32_t slot = grid->cells[cell].slots.lanes[lane];
        REQUIRE(slot || !grid->runs[cell], "a cell has runs beside a free lane");
        counted->mobs += slot != 0;
        if (slot) fault = fault_in_filing(world, number, cell, lane, slot);
    }
    for (uint32_t run = grid->runs[cell]; run && !fault; run = links[run].next_run) {
        for (uint32_t slot = run, previous = 0; slot && !fault;
             previous = slot, slot = links[slot].next) {
            REQUIRE(links[slot].previous == previous && links[slot].likeness == links[run].likeness,
                    "a run is broken");
            REQUIRE(++counted->mobs <= grid->mobs, "a grid holds more mobs than it counts");
            counted->in_runs++;
            fault = fault_in_filing(world, number, cell, IN_A_RUN, slot);
        }
    }
    return fault;
}

static const char *fault_in_index(const pm_world *world) {
    uint32_t filed = 0;
    for (uint32_t number = 0; number < INDEX_GRIDS; number++) {
        const index_grid *grid = &world->index.grids[number];
        index_grid counted = {0};
        for (uint32_t cell = 0; cell < grid->size; cell++) {
            const char *fault = fault_in_cell(world, number, cell, &counted);
            if (fault) return fault;
        }
        REQUIRE(counted.mobs == grid->mobs && counted.in_runs == grid->in_runs,
                "a grid's counts are wrong");
        REQUIRE((world->index.in_use >> number & 1) == (grid->mobs != 0),
                "the set of grids in use is wrong");
        filed += grid->mobs;
    }
    REQUIRE(filed == world->mobs.count, "the index has lost a mob");
    return NULL;
}

/* ---- What is kept to save a search ---- */

/* A question to can_bump could be heard, so mobs that ask are left out. */
static const char *fault_in_ground(const pm_world *world, uint32_t slot) {
    const mob_body *body = body_in(world, slot);
    if (!HAS_HEIGHT || (body->bits & (MOB_GROUND_KNOWN | MOB_ASKS)) != MOB_GROUND_KNOWN)
        return NULL;
    REQUIRE(has_bit(body, MOB_GROUNDED) ==
                pm_blocked(world, handle_in(world, slot), dir_along(AXES - 1, -1)),
            "a mob is wrong about the ground");
    return NULL;
}

static const char *fault_in_nearby(const pm_world *world) {
    const nearby_list *near = &world->nearby;
    if (!near->slot) return NULL;
    const mob_body *body = body_in(world, near->slot);
    const rect ring = rect_grown(footprint_of(body), 1);
    REQUIRE(has_bit(body, MOB_ALIVE), "the nearby list is a dead mob's");
    if (!rect_holds(&near->area, &ring) || !is_plain_box(world, body)) return NULL;
    for (int side = 0; side < 4; side++) {
        const int32_t sign = side % 2 ? 1 : -1;
        REQUIRE((near->count && nearby_blockers(near, body->pos, side / 2, sign)) ==
                    pm_blocked(world, handle_in(world, near->slot), dir_along(side / 2, sign)),
                "the nearby list is out of date");
    }
    return NULL;
}

/* ---- The push grid ---- */

static const char *fault_in_member(const pm_world *world, uint32_t slot, const push_cell *cell) {
    const mob_body *body = body_in(world, slot);
    REQUIRE(suits_push_grid(world, slot) && (def_of(world, body)->groups & world->push_grid.pushes),
            "a mob that does not suit the push grid is a member");
    REQUIRE(cell->corner == corner_key(load_pair(body->pos)), "the push grid has an old corner");
    const int4 ring = sides_grown(sides_of(body), 1);
    REQUIRE((cell->alerts & BY_WALL) || world->push_grid.map_stamp != world->map.stamp ||
                !may_hold_wall(&world->map, body->level, ring),
            "a member of the push grid does not know of a wall");
    return NULL;
}

/* Every member that touches it must be alerted. */
static const char *fault_in_stranger(const pm_world *world, uint32_t slot) {
    const push_grid *grid = &world->push_grid;
    const int4 ring = sides_grown(sides_of(body_in(world, slot)), 1);
    for (uint32_t other = 1; other < grid->slots; other++) {
        if (!is_on_push_grid(grid, other) || !sides_overlap(sides_of(body_in(world, other)), ring))
            continue;
        const uint32_t alerts = grid->cells[grid->places[other]].alerts;
        REQUIRE(alerts >= 2 * ONE_STRANGER || alerts / 2 == ONE_STRANGER / 2 + slot,
                "a member of the push grid does not know of a stranger");
    }
    return NULL;
}

static const char *fault_in_push_grid(const pm_world *world) {
    const push_grid *grid = &world->push_grid;
    const char *fault = NULL;
    uint32_t members = 0;
    for (uint32_t slot = 1; grid->cells && !fault && slot < world->mobs.capacity; slot++) {
        const mob_body *body = body_in(world, slot);
        if (!has_bit(body, MOB_DENSE) || body->level != grid->level) continue;
        REQUIRE(slot < grid->slots && grid->places[slot] == push_cell_at(grid, body->pos),
                "a mob is in the wrong cell of the push grid");
        members += is_on_push_grid(grid, slot);
        fault = is_on_push_grid(grid, slot)
                    ? fault_in_member(world, slot, grid->cells + grid->places[slot])
                    : fault_in_stranger(world, slot);
    }
    for (uint32_t i = 0; grid->cells && i <= grid->mask; i++) members -= grid->cells[i].corner != 0;
    REQUIRE(fault || !members, "the push grid has a member that is gone");
    return fault;
}

bool has_push_grid(const pm_world *world) {
    return world->push_grid.cells;
}

/* ---- The world ---- */

static uint32_t count_with(const pm_world *world, uint32_t bits) {
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < world->mobs.capacity; slot++)
        count += (body_in(world, slot)->bits & bits) == bits;
    return count;
}

static const char *fault_in_counts(const pm_world *world) {
    const mob_index *index = &world->index;
    const uint32_t counts[][2] = {{world->mobs.count, MOB_ALIVE},
                                  {world->mobs.awake_count, MOB_AWAKE},
                                  {world->sleep.count, MOB_ASLEEP},
                                  {world->sleep.observers.count, MOB_OBSERVES},
                                  {world->index.shots, MOB_SHOT},
                                  {index->dense, MOB_DENSE},
                                  {index->dense_shots, MOB_DENSE | MOB_SHOT},
                                  {index->low_standers, MOB_STANDS_LOW},
                                  {index->high_standers, MOB_STANDS_HIGH}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        REQUIRE(counts[i][0] == count_with(world, counts[i][1]), "a count of mobs is wrong");
    return NULL;
}

static const char *fault_in_slot(const pm_world *world, uint32_t slot) {
    const char *fault = fault_in_sets(world, slot);
    if (fault || !has_bit(body_in(world, slot), MOB_ALIVE)) return fault;
    fault = fault_in_bits(world, slot);
    if (!fault) fault = fault_in_place(world, slot);
    if (!fault) fault = fault_in_contacts(world, slot);
    return fault ? fault : fault_in_ground(world, slot);
}

const char *find_fault(const pm_world *world) {
    const char *fault = fault_in_index(world);
    uint32_t floors = 0, jostlers = 0;
    for (uint32_t slot = 1; !fault && slot < world->mobs.capacity && slot <= PM_MAX_MOBS; slot++) {
        fault = fault_in_slot(world, slot);
        floors +=
            has_bit(body_in(world, slot), MOB_ALIVE) && def_of(world, body_in(world, slot))->floor;
        jostlers += has_bit(body_in(world, slot), MOB_ALIVE) &&
                    def_of(world, body_in(world, slot))->jostles;
    }
    if (!fault) fault = fault_in_counts(world);
    if (!fault) fault = fault_in_nearby(world);
    if (!fault) fault = fault_in_push_grid(world);
    if (fault) return fault;
    REQUIRE(jostlers == world->index.jostlers, "the count of jostlers is wrong");
    REQUIRE(!jostlers || world->crowd.capacity > world->mobs.capacity,
            "a crowd has too little memory");
    REQUIRE(floors == world->index.floors, "the count of floors is wrong");
    REQUIRE(!world->open_slots || (world->open_slots <= world->mobs.capacity &&
                                   !world->index.dense && !world->interpolates),
            "moves are wrongly allowed in the open");
    REQUIRE(world->depth || !(world->bumps.count | world->strikes.count | world->loads.count |
                              world->flags_owed),
            "a scratch list was left in use");
    return NULL;
}

void forbid_avx2(pm_world *world) {
    world->tuned = TUNED_FAILS;
}
