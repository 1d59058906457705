#include <pixelmove/sdl.h>

int main(int argc, char **argv) {
    const char *map = "##########\n"
                      "#@...#...#\n"
                      "#..#...#.#\n"
                      "#..###...#\n"
                      "#........#\n"
                      "##########\n";
    pm_world *world = pm_world_create(&(pm_world_def){.width = 10, .height = 6}, NULL);
    pm_sdl_game game = {.world = world, .out = stdout, .err = stderr};
    pm_mob_def walker = pm_walker();
    pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    pm_mob_type hero = pm_add_mob_type(world, &walker);
    pm_legend_entry key[] = {{'#', .turf = wall}, {'@', .mob = hero, .spawned = &game.player}, {0}};
    pm_place_text(world, (pm_tile){0}, map, key);
    int status = pm_sdl_run(&game, argc, argv);
    pm_world_destroy(world);
    return status;
}
