/* game.c again, with its wall from the map layer. */
#include <pixelmove/map.h>

#include <stdio.h>

int main(void) {
    static const char text[] = "@.#.\n";
    pm_map *map = pm_map_load_memory(text, sizeof text - 1, "level.txt", NULL, NULL);
    const pm_mob_def box = {.pwidth = 16, .pheight = 16};
    const pm_map_world level = pm_map_build(map, &(pm_map_build_def){.player = &box}, NULL);
    pm_map_destroy(map);
    pm_pixel_move(level.world, level.player, pm_xy(100, 0));

    printf("%s: stopped at %d\n", PM_SWITCHES, (int)pm_get_pos(level.world, level.player).x);
    return pm_world_destroy(level.world) != PM_OK;
}
