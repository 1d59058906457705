/* Every query against brute force over a list of all the turfs and mobs of a seeded world. The mobs
 * are moving, and no query may allocate. */
#include "../support/fixture.h"

#include <stdlib.h>

enum { COLUMNS = 12, ROWS = 9, MOBS = 30, PIECES = COLUMNS * ROWS + MOBS, DEEP = 1 << 20 };

/* A turf or a mob. Without height all is one pixel deep, and a floor is below that. */
typedef struct {
    int32_t lo[3], hi[3];
    int32_t low, rise;
    pm_dir uphill;
    uint32_t groups;
    bool dense;
    pm_atom atom;
} piece;

static struct {
    pm_world *world;
    uint32_t seed;
    int32_t width, height;
    piece pieces[PIECES];
} scene;

static int32_t roll(int32_t least, int32_t most) {
    scene.seed = scene.seed * 1664525 + 1013904223;
    return least + (int32_t)((scene.seed >> 8) % (uint32_t)(most - least + 1));
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static uint32_t roll_groups(void) {
    return (uint32_t)roll(1, 7);
}
static pm_mob roll_mob(void) {
    return scene.pieces[PIECES - roll(1, MOBS)].atom.mob;
}

#ifndef TWO_DIMENSIONAL
#define Z_OF(pos) ((pos).z)
#define DEPTH_OF(size) ((size).pdepth)
#define GIVE_HEIGHT(statement) statement
#else
#define Z_OF(pos) 0
#define DEPTH_OF(size) 1
#define GIVE_HEIGHT(statement)
#endif

static pm_pos roll_pos(int32_t margin) {
    pm_pos pos = pm_at(roll(-margin, scene.width + margin - 1), 0);
    pos.y = roll(-margin, scene.height + margin - 1);
    GIVE_HEIGHT(pos.z = roll(-3, 24));
    return pos;
}

static pm_box roll_box(int32_t largest) {
    pm_box box = {.pos = roll_pos(10)};
    box.size.pwidth = roll(1, largest), box.size.pheight = roll(1, largest);
    GIVE_HEIGHT(box.size.pdepth = roll(1, 12));
    return box;
}

static piece piece_of_box(pm_box box) {
    return (piece){.lo = {box.pos.x, box.pos.y, Z_OF(box.pos)},
                   .hi = {box.pos.x + box.size.pwidth, box.pos.y + box.size.pheight,
                          Z_OF(box.pos) + DEPTH_OF(box.size)}};
}

static piece add_turf(pm_tile tile) {
    const pm_world_def *map = pm_get_world_def(scene.world);
    const int32_t shape = roll(0, 15), x = tile.x * map->tile_width, y = tile.y * map->tile_height;
    pm_turf_def def = {.dense = shape < 2, .groups = shape % 3 ? PM_GROUP_TURF : PM_GROUP(0)};
    piece turf = {.lo = {x, y, -DEEP},
                  .hi = {x + map->tile_width, y + map->tile_height, def.dense ? DEEP : 0},
                  .groups = def.groups,
                  .dense = true};
#ifndef TWO_DIMENSIONAL
    if (shape >= 11) {
        turf.low = def.pdepth = roll(-8, 10);
        turf.rise = def.ramp = shape >= 13 ? roll(1, 20) : 0;
        turf.uphill = def.ramp_dir = 1U << roll(0, 3);
        turf.hi[2] = turf.low + turf.rise;
    }
#endif
    put_turf(scene.world, def, tile.x, tile.y);
    turf.atom = pm_get_turf(scene.world, tile);
    return turf;
}

static void add_mob(void) {
    pm_mob_def def = {.response = PM_BOUNCE, .groups = roll(0, 1) ? PM_GROUP_MOB : PM_GROUP(0)};
    def.dense = roll(0, 1), def.pwidth = roll(1, scene.width / 8),
    def.pheight = roll(1, scene.height / 8);
    pm_pos pos = roll_pos(0);
    pos.x = lesser(pos.x, scene.width - def.pwidth),
    pos.y = lesser(pos.y, scene.height - def.pheight);
    GIVE_HEIGHT(def.pdepth = roll(1, 16));
    GIVE_HEIGHT(def.ramp = roll(0, 2) == 0 ? roll(1, def.pdepth) : 0);
    GIVE_HEIGHT(def.ramp_dir = 1U << roll(0, 3));
    const pm_mob mob = pm_spawn(scene.world, pm_add_mob_type(scene.world, &def), pos);
    const float x = (float)roll(-9, 9) / 8;
    give_vel(scene.world, mob, x, (float)roll(-9, 9) / 8);
}

static piece piece_of_mob(pm_mob mob) {
    const pm_mob_def *def = pm_get_mob_def(scene.world, pm_get_type(scene.world, mob));
    piece body = piece_of_box(pm_get_box(scene.world, mob));
    body.groups = def->groups, body.dense = def->dense;
    body.atom = (pm_atom){.kind = PM_ATOM_MOB, .mob = mob};
    GIVE_HEIGHT(
        (body.rise = def->ramp, body.low = body.hi[2] - def->ramp, body.uphill = def->ramp_dir));
    return body;
}

static void in_each_world(void (*check)(void), int32_t times) {
    for (uint32_t seed = 1; seed <= 40; seed++) {
        scene.seed = seed;
        pm_world_def def = {.width = COLUMNS, .height = ROWS};
        def.tile_width = roll(3, 32), def.tile_height = seed % 2 ? def.tile_width : roll(3, 32);
        scene.world = open_world(def);
        scene.width = COLUMNS * def.tile_width, scene.height = ROWS * def.tile_height;
        piece *next = scene.pieces;
        for (int32_t i = 0; i < COLUMNS * ROWS; i++)
            *next++ = add_turf((pm_tile){i % COLUMNS, i / COLUMNS, 0});
        for (int32_t i = 0; i < MOBS; i++) add_mob();
        run_ticks(scene.world, 12);
        for (pm_mob mob = {0}; (mob = pm_next(scene.world, mob)).slot;) *next++ = piece_of_mob(mob);
        const size_t requests = fixture_of(scene.world)->heap.requests;
        for (int32_t i = 0; i < times; i++) check();
        assert_int_equal(fixture_of(scene.world)->heap.requests, requests);
        close_world(scene.world);
    }
}

static bool same_atom(pm_atom a, pm_atom b) {
    return a.kind == b.kind && pm_same(a.mob, b.mob) && a.tile.x == b.tile.x &&
           a.tile.y == b.tile.y;
}

static bool overlap(const piece *a, const piece *b, int axes) {
    for (int i = 0; i < axes; i++) {
        if (a->lo[i] >= b->hi[i] || b->lo[i] >= a->hi[i]) return false;
    }
    return true;
}

/* ---- Lists ---- */

static bool in_circle(const piece *thing, const piece *centre, int32_t radius, int axes) {
    int32_t square = 0;
    for (int i = 0; i < axes; i++) {
        const int32_t nearest = greater(thing->lo[i], lesser(centre->lo[i], thing->hi[i] - 1));
        square += (nearest - centre->lo[i]) * (nearest - centre->lo[i]);
    }
    return square <= radius * radius;
}

enum { MOBS_IN_BOX, MOBS_IN_CIRCLE, NEARBY, IN_FRONT, TURFS_IN_BOX, TURFS_IN_CIRCLE };
typedef struct {
    int32_t kind, radius;
    pm_box box;
    pm_mob self;
    uint32_t groups;
} list_query;

static size_t ask(const list_query *q, pm_mob *mobs, pm_tile *tiles, size_t room) {
    pm_world *world = scene.world;
    switch (q->kind) {
    case MOBS_IN_BOX:
        return pm_find_mobs(world, q->box, q->groups, mobs, room);
    case MOBS_IN_CIRCLE:
        return pm_find_mobs_within(world, q->box.pos, q->radius, q->groups, mobs, room);
    case NEARBY:
        return pm_find_nearby(world, q->self, q->radius, q->groups, mobs, room);
    case IN_FRONT:
        return pm_find_in_front(world, q->self, 30, q->radius, q->groups, mobs, room);
    case TURFS_IN_BOX:
        return pm_find_turfs(world, q->box, q->groups, tiles, room);
    default:
        return pm_find_turfs_within(world, q->box.pos, q->radius, q->groups, tiles, room);
    }
}

static bool belongs(const list_query *q, const piece *thing) {
    const bool turfs = q->kind >= TURFS_IN_BOX, other = !pm_same(thing->atom.mob, q->self);
    if (turfs != (thing->atom.kind == PM_ATOM_TURF) || !(thing->groups & q->groups)) return false;
    const piece box = piece_of_box(
        q->kind == IN_FRONT ? pm_box_in_front(scene.world, q->self, 30, q->radius) : q->box);
    switch (q->kind) {
    case MOBS_IN_CIRCLE:
    case TURFS_IN_CIRCLE:
        return in_circle(thing, &box, q->radius, turfs ? 2 : 3);
    case NEARBY:
        return other && pm_gap(scene.world, q->self, thing->atom.mob, PM_EUCLIDEAN) <= q->radius;
    default:
        return (other || q->kind != IN_FRONT) && overlap(thing, &box, turfs ? 2 : 3);
    }
}

static void check_list(void) {
    list_query query = {.kind = roll(MOBS_IN_BOX, TURFS_IN_CIRCLE)};
    query.radius = roll(0, 60), query.box = roll_box(90), query.self = roll_mob(),
    query.groups = roll_groups();
    pm_mob mobs[9] = {{0}};
    pm_tile tiles[9] = {{0}};
    const size_t room = (size_t)roll(0, 8), count = ask(&query, mobs, tiles, room);
    size_t wanted = 0;
    for (const piece *thing = scene.pieces; thing < scene.pieces + PIECES; thing++) {
        if (!belongs(&query, thing)) continue;
        if (wanted < room) {
            assert_true(same_atom(
                thing->atom,
                (pm_atom){.kind = thing->atom.kind, .mob = mobs[wanted], .tile = tiles[wanted]}));
        }
        wanted++;
    }
    assert_int_equal(count, wanted);
    assert_true(!mobs[room].slot && !tiles[room].x && !tiles[room].y);
}

/* ---- Places ---- */

/* The thing as a query for those groups meets it; false if it does not. */
static bool as_solid(const piece *thing, uint32_t groups, pm_mob skip, piece *solid) {
    *solid = *thing;
    if (thing->atom.kind == PM_ATOM_MOB) {
        return thing->dense && (thing->groups & groups) && !pm_same(thing->atom.mob, skip);
    }
    if (!(thing->groups & groups)) solid->hi[2] = lesser(solid->hi[2], 0);
    return true;
}

static int ramp_axis(const piece *solid) {
    return solid->uphill & (PM_EAST | PM_WEST) ? 0 : 1;
}
static bool rises_forwards(const piece *solid) {
    return solid->uphill & (PM_EAST | PM_SOUTH);
}

static int32_t top_under(const piece *solid, const piece *box) {
    if (!solid->rise) return solid->hi[2];
    const int a = ramp_axis(solid);
    const int32_t length = solid->hi[a] - solid->lo[a];
    const int32_t along =
        rises_forwards(solid) ? box->hi[a] - solid->lo[a] : solid->hi[a] - box->lo[a];
    return lesser(solid->low + solid->rise * lesser(along, length) / length, solid->hi[2]);
}

static bool is_free(pm_box tried, uint32_t groups, pm_mob skip) {
    const piece box = piece_of_box(tried);
    if (box.lo[0] < 0 || box.lo[1] < 0 || box.hi[0] > scene.width || box.hi[1] > scene.height)
        return false;
    for (const piece *thing = scene.pieces; thing < scene.pieces + PIECES; thing++) {
        piece solid;
        if (overlap(thing, &box, 3) && as_solid(thing, groups, skip, &solid) &&
            box.lo[2] < top_under(&solid, &box))
            return false;
    }
    return true;
}

static void check_place(void) {
    const pm_box box = roll_box(30);
    const int32_t range = roll(0, 40);
    const uint32_t groups = roll_groups();
    const pm_mob skip = roll_mob();
    pm_place best = {.pos = box.pos};
    int32_t best_square = range * range + 1;
    for (int32_t y = -range; y <= range; y++) {
        for (int32_t x = -range; x <= range; x++) {
            pm_box tried = box;
            tried.pos.x += x, tried.pos.y += y;
            if (x * x + y * y >= best_square || !is_free(tried, groups, skip)) continue;
            best = (pm_place){.found = true, .pos = tried.pos}, best_square = x * x + y * y;
        }
    }
    const pm_place place = pm_nearest_free(scene.world, box, range, groups, skip);
    assert_true(place.found == best.found && place.pos.x == best.pos.x &&
                place.pos.y == best.pos.y);
}

#ifndef TWO_DIMENSIONAL
/* The rule of movement is the measure: a mob is lowered from there until a step down is blocked. */
static void check_ground(void) {
    const pm_mob mob = roll_mob();
    pm_box box = pm_get_box(scene.world, mob);
    if (pm_get_mob_def(scene.world, pm_get_type(scene.world, mob))->ramp) return;
    box.pos.z = roll(-3, 40);
    assert_ok(pm_set_pos(scene.world, mob, box.pos));
    const pm_ground ground = pm_ground_under(scene.world, box, PM_ALL_GROUPS);
    assert_true(ground.z <= box.pos.z);
    for (; box.pos.z >= ground.z; box.pos.z--) {
        assert_ok(pm_set_pos(scene.world, mob, box.pos));
        assert_int_equal(pm_blocked(scene.world, mob, PM_DOWN), box.pos.z == ground.z);
    }
}
#endif

/* ---- Rays ---- */

typedef struct {
    int64_t over, under;
} share;

static bool earlier(share a, share b) {
    return a.over * b.under < b.over * a.under;
}

/* How far a point, in pixels times `scale` from the middle of pixel 0, is outside one of the six
 * faces or the slope. */
static int64_t outside(const piece *solid, int face, const int64_t point[3], int64_t scale) {
    if (face < 3) return (2 * solid->lo[face] - 1) * scale - 2 * point[face];
    if (face < 6) return 2 * point[face - 3] - (2 * solid->hi[face - 3] - 1) * scale;
    if (!solid->rise) return -1;
    const int a = ramp_axis(solid);
    const int64_t along = rises_forwards(solid) ? point[a] + (1 - solid->lo[a]) * scale
                                                : solid->hi[a] * scale - point[a];
    return (point[2] + (1 - solid->low) * scale) * (solid->hi[a] - solid->lo[a]) -
           solid->rise * along;
}

/* Tries the start and each time at which the line crosses a face's plane. */
static share first_touch(const piece *solid, const int64_t from[3], const int64_t to[3]) {
    share first = {2, 1};
    for (int face = 0; face < 7; face++) {
        const int64_t before = outside(solid, face, from, 1), after = outside(solid, face, to, 1);
        if (before > 0 && after > 0) return (share){2, 1};
        const share time = before > 0 ? (share){before, before - after} : (share){0, 1};
        int64_t point[3];
        for (int a = 0; a < 3; a++) point[a] = from[a] * time.under + (to[a] - from[a]) * time.over;
        bool inside = true;
        for (int other = 0; other < 7; other++)
            inside &= outside(solid, other, point, time.under) <= 0;
        if (inside && earlier(time, first)) first = time;
    }
    return first;
}

static void check_ray(void) {
    pm_ray ray = {.from = roll_pos(0)};
    ray.to = roll_pos(0), ray.groups = roll_groups(), ray.skip = roll_mob();
    if (roll(0, 2) == 0) { /* diagonals meet corners */
        const int32_t y = ray.from.y + (roll(0, 1) ? 1 : -1) * (ray.to.x - ray.from.x);
        ray.to.y = greater(0, lesser(y, scene.height - 1));
    }
    const int64_t from[3] = {ray.from.x, ray.from.y, Z_OF(ray.from)},
                  to[3] = {ray.to.x, ray.to.y, Z_OF(ray.to)};
    const pm_ray_hit hit = pm_cast_ray(scene.world, ray);
    share first = {2, 1}, reported = {2, 1};
    for (const piece *thing = scene.pieces; thing < scene.pieces + PIECES; thing++) {
        piece solid;
        if (!as_solid(thing, ray.groups, ray.skip, &solid)) continue;
        const share time = first_touch(&solid, from, to);
        if (earlier(time, first)) first = time;
        if (same_atom(thing->atom, hit.other)) reported = time;
    }
    assert_false(earlier(first, reported));
    assert_int_equal(hit.other.kind == PM_ATOM_NONE, first.over > first.under);
    if (first.over > first.under) first = (share){1, 1};
    const int64_t at[2] = {hit.at.x, hit.at.y};
    for (int a = 0; a < 2; a++) {
        assert_true(2 * llabs((at[a] - from[a]) * first.under - (to[a] - from[a]) * first.over) <=
                    first.under);
    }
    ray.skip = (pm_mob){0};
    const bool clear = pm_cast_ray(scene.world, ray).other.kind == PM_ATOM_NONE;
    assert_int_equal(pm_line_of_sight(scene.world, ray.from, ray.to, ray.groups), clear);
    assert_int_equal(pm_line_of_sight(scene.world, ray.to, ray.from, ray.groups), clear);
}

TEST(lists_agree_with_brute_force) {
    in_each_world(check_list, 400);
}
TEST(free_places_agree_with_brute_force) {
    in_each_world(check_place, 40);
}
TEST(rays_and_sight_agree_with_brute_force) {
    in_each_world(check_ray, 600);
}

#ifndef TWO_DIMENSIONAL
TEST(the_ground_is_where_a_step_down_is_blocked) {
    in_each_world(check_ground, 100);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_agree_with_brute_force),
        cmocka_unit_test(free_places_agree_with_brute_force),
        cmocka_unit_test(rays_and_sight_agree_with_brute_force),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(the_ground_is_where_a_step_down_is_blocked),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
