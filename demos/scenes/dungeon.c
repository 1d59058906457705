#include "dungeon.h"

#include "failure.h"
#include "random.h"

/* A room's west and north sides are walls, with a door in the middle. A floor is a strip of rooms
 * across all the dungeons, and holds DUNGEON_MONSTERS. */
enum { TILE = 32, ROOM = 12, MIDDLE = ROOM / 2, ROOMS_ACROSS = 4, FLOOR_ROWS = 3 };
enum { COLUMNS = DUNGEON_COUNT * ROOMS_ACROSS };
enum { BOX_SIDE = 24, HERO_SPEED = 4, MONSTER_SPEED = 3 };

typedef struct {
    pm_tile home;
    pm_mob quarry;
} monster_mind;

static void report(const pm_world *world, dungeon_event event) {
    const dungeon_options *options = &((const dungeon *)pm_world_user(world))->options;
    if (options->listen) options->listen(options->user, &event);
}

/* ---- The party ---- */

/* East with a detour north in each dungeon, then back with a detour south. */
pm_tile dungeon_waypoint(uint32_t number) {
    enum { LEGS = 6, ONE_WAY = DUNGEON_WAYPOINTS / 2 };
    static const int32_t across[LEGS] = {0, 1, 1, 2, 2, 3}, aside[LEGS] = {0, 0, 1, 1, 0, 0};
    const int32_t leg = (int32_t)(number % ONE_WAY);
    const int32_t gone = leg / LEGS * ROOMS_ACROSS + across[leg % LEGS];
    const bool back = number / ONE_WAY % 2;
    const int32_t column = back ? COLUMNS - 1 - gone : gone;
    const int32_t row = back ? 1 + aside[leg % LEGS] : 1 - aside[leg % LEGS];
    return (pm_tile){column * ROOM + MIDDLE, row * ROOM + MIDDLE, 0};
}

static void walk_on(pm_world *world, const pm_mob_event *event) {
    dungeon *scene = pm_world_user(world);
    uint32_t *waypoint = pm_data(world, event->self);
    *waypoint += 1;
    if (pm_same(event->self, scene->party[0])) scene->laps = *waypoint / DUNGEON_WAYPOINTS;
    (void)pm_move_towards(world, event->self, dungeon_waypoint(*waypoint));
}

static void enter_place(pm_world *world, const pm_touch_event *event) {
    report(world, (dungeon_event){DUNGEON_ENTERED, event->visitor, .place = event->self.area});
}

/* ---- The monsters ---- */

static bool bounds_hold(const pm_area_bounds *bounds, pm_pos pos) {
    const int32_t x = pos.x / TILE, y = pos.y / TILE;
    return x >= bounds->least.x && x <= bounds->greatest.x && y >= bounds->least.y &&
           y <= bounds->greatest.y;
}

static pm_area_bounds dungeon_round(const dungeon *scene, pm_pos pos) {
    pm_area_bounds found = {0};
    for (size_t i = 0; i < DUNGEON_COUNT; i++) {
        const pm_area_bounds bounds = pm_get_area_bounds(scene->world, scene->dungeons[i]);
        if (bounds_hold(&bounds, pos)) found = bounds;
    }
    return found;
}

/* The first hero in sight and in the monster's own dungeon. The cheap tests come before the ray. */
static pm_mob look_for_hero(const dungeon *scene, pm_mob monster) {
    const pm_pos here = pm_get_pos(scene->world, monster);
    const pm_area_bounds lair = dungeon_round(scene, here);
    for (size_t i = 0; i < DUNGEON_HEROES; i++) {
        const pm_pos there = pm_get_pos(scene->world, scene->party[i]);
        const int64_t x = there.x - here.x, y = there.y - here.y;
        if (x * x + y * y <= (int64_t)DUNGEON_SIGHT * DUNGEON_SIGHT && bounds_hold(&lair, there) &&
            pm_can_see(scene->world, monster, scene->party[i], PM_GROUP_TURF))
            return scene->party[i];
    }
    return (pm_mob){0};
}

static void think(pm_world *world, const pm_mob_event *event) {
    const pm_mob self = event->self, seen = look_for_hero(pm_world_user(world), self);
    monster_mind *mind = pm_data(world, self);
    if (seen.slot) {
        if (!mind->quarry.slot) report(world, (dungeon_event){DUNGEON_SIGHTED, seen, self, {0}});
        if (!pm_same(seen, mind->quarry) || !pm_has_destination(world, self))
            (void)pm_move_towards_mob(world, self, seen);
    } else if (mind->quarry.slot) {
        report(world, (dungeon_event){DUNGEON_LOST, mind->quarry, self, {0}});
        if (pm_move_to(world, self, mind->home) != PM_OK) (void)pm_stop(world, self);
    }
    mind->quarry = seen;
}

pm_mob dungeon_quarry(const dungeon *scene, pm_mob monster) {
    if (pm_get_type(scene->world, monster).id != scene->monster_type.id) return (pm_mob){0};
    return ((const monster_mind *)pm_data(scene->world, monster))->quarry;
}

static bool is_calm(const pm_world *world, const pm_mob_event *event) {
    return !dungeon_quarry(pm_world_user(world), event->self).slot;
}

static void strike(pm_world *world, const pm_mob_event *event) {
    const pm_mob hero = dungeon_quarry(pm_world_user(world), event->self);
    if (hero.slot) report(world, (dungeon_event){DUNGEON_STRUCK, hero, event->self, {0}});
}

/* ---- Building ---- */

static void add_types(dungeon *scene) {
    pm_mob_def hero = pm_walker();
    hero.pwidth = hero.pheight = BOX_SIDE;
    pm_mob_def monster = hero;

    hero.name = "hero";
    hero.groups = DUNGEON_PARTY_GROUP;
    hero.ignores = DUNGEON_PARTY_GROUP | DUNGEON_MONSTER_GROUP; /* so nothing holds the party up */
    hero.move_speed = HERO_SPEED;
    hero.data_size = sizeof(uint32_t);
    hero.arrived = walk_on;

    monster.name = "monster";
    monster.groups = DUNGEON_MONSTER_GROUP;
    monster.move_speed = MONSTER_SPEED;
    monster.data_size = sizeof(monster_mind);
    monster.action = think;
    monster.arrived = strike;
    monster.can_sleep = is_calm;
    monster.sleep_range = scene->options.sleep ? DUNGEON_SLEEP_RANGE : 0;
    monster.heartbeat = scene->options.heartbeat;

    scene->wall = pm_add_turf_type(scene->world, &(pm_turf_def){.name = "wall", .dense = true});
    scene->hero_type = pm_add_mob_type(scene->world, &hero);
    scene->monster_type = pm_add_mob_type(scene->world, &monster);
}

/* Each room has four pillars to hide behind. */
static bool is_wall(const pm_world_def *map, int32_t x, int32_t y) {
    if (x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1) return true;
    const int32_t from_x = x % ROOM - MIDDLE, from_y = y % ROOM - MIDDLE;
    if (from_x == -MIDDLE) return from_y * from_y > 1;
    if (from_y == -MIDDLE) return from_x * from_x > 1;
    return from_x * from_x == 9 && from_y * from_y == 9;
}

static void build_walls(const dungeon *scene) {
    const pm_world_def *map = pm_get_world_def(scene->world);
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++)
            if (is_wall(map, x, y))
                (void)pm_set_turf(scene->world, (pm_tile){x, y, 0}, scene->wall);
    }
}

static pm_area paint_new(pm_world *world, pm_area_def def, int32_t number, pm_tile corner,
                         pm_tile opposite) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s %d", def.name, (int)number + 1);
    def.name = name;
    const pm_area area = pm_add_area(world, &def);
    (void)pm_paint_area(world, corner, opposite, area);
    return area;
}

/* A place is the inside of a room. The walls and doors round it stay the dungeon's. */
static void paint_areas(dungeon *scene) {
    const int32_t width = ROOMS_ACROSS * ROOM,
                  last_row = pm_get_world_def(scene->world)->height - 1;
    for (int32_t i = 0; i < DUNGEON_COUNT; i++) {
        scene->dungeons[i] =
            paint_new(scene->world, (pm_area_def){.name = "dungeon"}, i, (pm_tile){i * width, 0, 0},
                      (pm_tile){(i + 1) * width - 1, last_row, 0});
    }
    const pm_area_def place = {"place", DUNGEON_PARTY_GROUP, .entered = enter_place};
    for (int32_t i = 0; i < DUNGEON_PLACES; i++) {
        const int32_t x = i % COLUMNS * ROOM, y = i / COLUMNS * ROOM;
        scene->places[i] = paint_new(scene->world, place, i, (pm_tile){x + 1, y + 1, 0},
                                     (pm_tile){x + ROOM - 1, y + ROOM - 1, 0});
    }
}

static pm_pos middle_of(pm_tile tile) {
    return pm_at(tile.x * TILE + (TILE - BOX_SIDE) / 2, tile.y * TILE + (TILE - BOX_SIDE) / 2);
}

static void spawn_party(dungeon *scene) {
    for (int32_t i = 0; i < DUNGEON_HEROES; i++) {
        pm_tile start = dungeon_waypoint(0);
        start.x -= i;
        scene->party[i] = pm_spawn(scene->world, scene->hero_type, middle_of(start));
        (void)pm_set_observer(scene->world, scene->party[i], true);
        (void)pm_move_towards(scene->world, scene->party[i], dungeon_waypoint(0));
    }
}

static void spawn_monsters(const dungeon *scene, int32_t floor_number, random_source *dice) {
    const pm_world_def *map = pm_get_world_def(scene->world);
    for (int32_t made = 0; made < DUNGEON_MONSTERS;) {
        pm_tile home = {.y = floor_number * FLOOR_ROWS * ROOM};
        home.x += (int32_t)random_below(dice, COLUMNS * ROOM);
        home.y += (int32_t)random_below(dice, FLOOR_ROWS * ROOM);
        const pm_box box = pm_box_of_type(scene->world, scene->monster_type, middle_of(home));
        if (is_wall(map, home.x, home.y) || pm_find_mobs(scene->world, box, PM_ALL_GROUPS, NULL, 0))
            continue;
        monster_mind *mind =
            pm_data(scene->world, pm_spawn(scene->world, scene->monster_type, box.pos));
        if (!mind) return;
        mind->home = home;
        made++;
    }
}

bool dungeon_open(dungeon *scene, dungeon_options options, pm_error *error) {
    *scene = (dungeon){.options = options};
    if (options.scale > DUNGEON_MAX_SCALE)
        return fail_with(error, PM_ERR_RANGE, "the dungeon's scale is above DUNGEON_MAX_SCALE");
    /* The second floor is left empty, to keep the deeper ones out of range. */
    const int32_t floors = options.scale > 1 ? (int32_t)options.scale + 1 : 1;
    scene->world = pm_world_create(&(pm_world_def){.width = COLUMNS * ROOM + 1,
                                                   .height = floors * FLOOR_ROWS * ROOM + 1,
                                                   .user = scene},
                                   error);
    if (!scene->world) return false;
    add_types(scene);
    build_walls(scene);
    paint_areas(scene);
    spawn_party(scene);
    random_source dice = {1};
    for (int32_t i = 0; i < floors; i++)
        if (i != 1) spawn_monsters(scene, i, &dice);
    if (pm_last_error(scene->world)->status == PM_OK) return true;
    (void)fail_from_world(error, scene->world);
    dungeon_close(scene);
    return false;
}

void dungeon_close(dungeon *scene) {
    (void)pm_world_destroy(scene->world);
    scene->world = NULL;
}
