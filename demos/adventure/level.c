/* The map, and the types of all that is on it. */
#include "rules.h"

static const char map[] = "################################\n"
                          "#..............##~~~~~~e~~~#...#\n"
                          "#......K.......##~~~~~~~~~~#.k.#\n"
                          "#..#........#..##~~~~~~~~~~#...#\n"
                          "#..............##iiiiiiiiii##g##\n"
                          "#..s........s..##iiiiiiiiiiiiii#\n"
                          "#..............##iii#iiiiii#iii#\n"
                          "#..#........#..##iSiiiiiiiiiiii#\n"
                          "#..............##iiiiiiiiiiiiii#\n"
                          "#~~~~......~~~~##h.............#\n"
                          "#######.###############..#######\n"
                          "#######D###############..#######\n"
                          "#cc...........c##..............#\n"
                          "#c.............##..........s...#\n"
                          "#..........._..##...~~~~~......#\n"
                          "#..............##...~~~~~......#\n"
                          "#....@...c.....g....~~~~~...s..#\n"
                          "#..............##..............#\n"
                          "#..............##......#...#...#\n"
                          "#~~~...........##........s.....#\n"
                          "#~~~~.........c##c............h#\n"
                          "################################\n";

static pm_turf_type turf(pm_world *world, pm_turf_def def) {
    return pm_add_turf_type(world, &def);
}

static pm_mob_type thing(pm_world *world, pm_mob_def def) {
    return pm_add_mob_type(world, &def);
}

static pm_mob_type pickup(pm_world *world, const char *name, pm_touch_hook *take) {
    pm_mob_def def = {.name = name, .pwidth = 12, .pheight = 12, .senses = HEROES, .crossed = take};
    return thing(world, def);
}

static pm_mob_def walker(const char *name, int32_t side, float speed, const creature *data) {
    pm_mob_def def = pm_walker();
    def.name = name;
    def.pwidth = def.pheight = side;
    def.move_speed = speed;
    def.accel = def.decel = 0.5F;
    def.data = data;
    def.data_size = sizeof *data;
    return def;
}

static pm_mob_type monster(pm_world *world, pm_mob_def def) {
    def.groups = MONSTERS;
    def.action = prowl;
    def.sleep_range = SIGHT + TILE;
    return thing(world, def);
}

static void furnish(adventure *game) {
    pm_world *world = game->world;
    pm_mob_def hero = walker("hero", 12, 1.5F, &(creature){FULL_HEALTH});
    hero.groups = HEROES;
    hero.pushes = CRATES;
    const pm_mob_type slime = monster(world, walker("slime", 12, 0.7F, &(creature){2}));
    pm_mob_def king = walker("king", 26, 1, &(creature){8});
    king.pheight = 22;
    king.destroyed = drop_crown;
    pm_mob_def crate = {.name = "crate", .pwidth = 14, .pheight = 14, .dense = true};
    crate.groups = CRATES;
    crate.tracks_contacts = true; /* so that a plate hears of it */

    pm_mob_def arrow = pm_projectile();
    arrow.name = "arrow";
    arrow.ignores = WATER;
    arrow.bump = arrow_hits;
    thing(world, arrow);
    thing(world, (pm_mob_def){.name = "shut eye", .dense = true});
    pickup(world, "crown", take_crown);

    const pm_turf_type ice = turf(world, (pm_turf_def){.name = "ice", .slip = 0.92F});
    const pm_legend_entry legend[] = {
        {'#', .turf = turf(world, (pm_turf_def){.name = "wall", .dense = true})},
        {'~', .turf = turf(world, (pm_turf_def){.name = "water", .dense = true, .groups = WATER})},
        {'i', .turf = ice},
        {'_', .turf = turf(world, (pm_turf_def){.name = "plate", .entered = press_plate})},
        {'@', .mob = thing(world, hero), .spawned = &game->hero},
        {'s', .mob = slime},
        {'S', .turf = ice, .mob = slime},
        {'K', .mob = monster(world, king)},
        {'c', .mob = thing(world, crate)},
        {'g', .mob = thing(world, (pm_mob_def){.name = "gate", .dense = true})},
        {'D', .mob = thing(world, (pm_mob_def){.name = "door", .dense = true, .bumped = try_lock})},
        {'e', .mob = thing(world, (pm_mob_def){.name = "eye", .dense = true, .bumped = poke_eye})},
        {'k', .mob = pickup(world, "key", take_key)},
        {'h', .mob = pickup(world, "heart", take_heart)},
        {0}};
    pm_place_text(world, (pm_tile){0}, map, legend);
    pm_set_observer(world, game->hero, true);
}

void adventure_start(adventure *game, pm_error *error) {
    pm_world_def def = pm_measure_text(map);
    def.tile_width = def.tile_height = TILE;
    def.user = game;
    *game = (adventure){.world = pm_world_create(&def, error)};
    if (!game->world) return;

    for (int32_t y = 0; y < def.height; y += ROOM_HEIGHT) {
        for (int32_t x = 0; x < def.width; x += ROOM_WIDTH) {
            const pm_tile last = {.x = x + ROOM_WIDTH - 1, .y = y + ROOM_HEIGHT - 1};
            const pm_area room = pm_add_area(game->world, &(pm_area_def){0});
            pm_paint_area(game->world, (pm_tile){.x = x, .y = y}, last, room);
        }
    }
    furnish(game);
    /* A call that succeeds leaves the last error alone, so one look covers them all. */
    if (pm_last_error(game->world)->status != PM_OK) *error = *pm_last_error(game->world);
}
