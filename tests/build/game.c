/* The least game: it runs a mob into a wall, and prints its switches and where the mob stopped. */
#include <pixelmove/pixelmove.h>

#include <stdio.h>

int main(void) {
    pm_world *world = pm_world_create(&(pm_world_def){.width = 4, .height = 1}, NULL);
    if (!world) return 1;

    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    pm_set_turf(world, (pm_tile){.x = 2}, wall);
    const pm_mob_type box = pm_add_mob_type(world, &(pm_mob_def){.pwidth = 16, .pheight = 16});
    const pm_mob mob = pm_spawn(world, box, pm_at(0, 0));
    pm_pixel_move(world, mob, pm_xy(100, 0));

    printf("%s: stopped at %d\n", PM_SWITCHES, (int)pm_get_pos(world, mob).x);
    return pm_world_destroy(world) != PM_OK;
}
