#include "wanderer.h"

pm_dir *wanderer_heading(const pm_world *world, pm_mob mob) {
    return pm_data(world, mob);
}

static void steer(pm_world *world, const pm_mob_event *event) {
    pm_move(world, event->self, *wanderer_heading(world, event->self));
}

static void turn_back(pm_world *world, const pm_bump_event *event) {
    pm_dir *heading = wanderer_heading(world, event->self);
    *heading = wanderer_turned_back(*heading, event->dir);
}

pm_mob_def wanderer_def(void) {
    pm_mob_def def = pm_walker();
    def.data_size = sizeof(pm_dir);
    def.action = steer;
    def.bump = turn_back;
    return def;
}
