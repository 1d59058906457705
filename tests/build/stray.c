/* A second file of a game. It makes no world, but would read a struct wrongly if its switches were
 * not the library's. */
#include <pixelmove/pixelmove.h>

int32_t width_of(const pm_world *world, pm_mob mob) {
    return pm_get_box(world, mob).size.pwidth;
}
