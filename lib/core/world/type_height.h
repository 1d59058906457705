/* The fields of a definition that TWO_DIMENSIONAL removes, and what stands in for them. */
#ifndef PM_CORE_TYPE_HEIGHT_H
#define PM_CORE_TYPE_HEIGHT_H

#include "../store/state.h"

#ifndef TWO_DIMENSIONAL

/* Each reads and checks the fields of a definition that concern height. */
PM_PRIVATE bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind);
PM_PRIVATE bool pm__read_mob_height(pm_world *world, mob_kind *kind, pm_speeds *speeds);
PM_PRIVATE bool pm__read_height_speeds(pm_world *world, const pm_speeds *given, mob_speeds *speeds);

PM_HOT void give_height_speeds(const mob_speeds *own, pm_speeds *speeds) {
    speeds->gravity = to_float(own->gravity);
    speeds->fall_speed = to_float(own->fall_speed);
    speeds->jump_speed = to_float(own->jump_speed);
}

PM_HOT void give_projectile_height(pm_mob_def *def) {
    def->pdepth = def->pwidth;
}

PM_HOT void give_walker_height(pm_mob_def *def) {
    def->gravity = 1;
    def->fall_speed = 20;
    def->jump_speed = 8;
}

#else

PM_HOT bool pm__read_turf_height(pm_world *world, const pm_turf_def *def, turf_kind *kind) {
    (void)world;
    kind->top = def->dense ? FAR_AWAY : 0;
    return true;
}

PM_HOT bool pm__read_mob_height(pm_world *world, mob_kind *kind, pm_speeds *speeds) {
    (void)world, (void)kind, (void)speeds;
    return true;
}

PM_HOT bool pm__read_height_speeds(pm_world *world, const pm_speeds *given, mob_speeds *speeds) {
    (void)world, (void)given, (void)speeds;
    return true;
}

PM_HOT void give_height_speeds(const mob_speeds *own, pm_speeds *speeds) {
    (void)own, (void)speeds;
}

PM_HOT void give_projectile_height(pm_mob_def *def) {
    (void)def;
}

PM_HOT void give_walker_height(pm_mob_def *def) {
    (void)def;
}

#endif

#endif
