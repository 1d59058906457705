// game.c again, as C++17 would have it: no designated initializers, and a lambda for a hook.
#include <pixelmove/pixelmove.h>

#include <cstdio>
#include <memory>
#include <vector>

int main() {
    int bumps = 0;
    pm_world_def map{};
    map.width = 4;
    map.height = 1;
    map.user = &bumps;
    const std::unique_ptr<pm_world, decltype(&pm_world_destroy)> owner(
        pm_world_create(&map, nullptr), pm_world_destroy);
    pm_world *world = owner.get();

    pm_turf_def wall{};
    wall.dense = true;
    pm_set_turf(world, {2, 0, 0}, pm_add_turf_type(world, &wall));
    pm_mob_def box{};
    box.pwidth = box.pheight = 16;
    box.bump = [](pm_world *bumped, const pm_bump_event *) {
        ++*static_cast<int *>(pm_world_user(bumped));
    };
    const pm_mob mob = pm_spawn(world, pm_add_mob_type(world, &box), pm_at(0, 0));
    pm_pixel_move(world, mob, pm_xy(100, 0));

    std::vector<char> save(pm_save(world, nullptr, 0));
    pm_save(world, save.data(), save.size());
    pm_destroy(world, mob);
    pm_load(world, save.data(), save.size());
    std::printf("%s: stopped at %d\n", PM_SWITCHES, static_cast<int>(pm_get_pos(world, mob).x));
    return bumps == 1 ? 0 : 1;
}
