#include "minds.h"

void change_minds(dungeon *scene, monster_minds *minds) {
    pm_world *world = scene->world;
    const pm_mob_type was = scene->monster_type;
    pm_mob_type *type = &minds->types[minds->no_sleep][minds->heartbeat];
    if (!type->id) {
        pm_mob_def def = *pm_get_mob_def(world, was);
        def.name = NULL;
        def.sleep_range = minds->no_sleep ? 0 : DUNGEON_SLEEP_RANGE;
        def.heartbeat = minds->heartbeat ? HEARTBEAT : 0;
        *type = pm_add_mob_type(world, &def);
        if (!type->id) return;
    }
    scene->monster_type = *type;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob))
        if (pm_get_type(world, mob).id == was.id) pm_set_type(world, mob, *type);
}
