/* Fast path: a plain box pushes on its short walk, with no journal.
 *
 * It equals the pixel walk because it takes the same steps, and gives way to that walk, with every
 * load put back, wherever the push could concern more than the mob, its blockers and its loads. */
#include "../contact/standing.h"
#include "../store/extras.h"
#include "flags.h"
#include "footstep.h"
#include "short_move.h"

/* Does the list alone say what the mob pushes, with none that could ride or slip aside? */
PM_HOT bool pushes_plainly(const pm_world *world, uint32_t slot) {
    const mob_extra *extra = extra_of(world, slot);
    return world->nearby.plain_ground && is_plain_box(world, body_in(world, slot)) &&
           !(extra && extra->trace) && !may_wriggle(world) && !world->index.high_standers;
}

/* For a push that has been taken by `pixels`, or tried. */
PM_HOT bool push_has_bystanders(pm_world *world, uint32_t slot, int4 pixels) {
    return (world->has_contacts | world->index.shots | world->index.floors) &&
           (pm__has_bystanders(world, slot, &world->nearby.area) ||
            pm__loads_have_bystanders(world, pixels));
}

shove_result pm__take_short_push(pm_world *world, uint32_t slot, int4 *pixels, uint32_t how,
                                 move_plan *plan) {
    if (!pushes_plainly(world, slot) || !has_space_for_bumps(world, how)) return SHOVE_UNSURE;
    if (how & MOVE_LISTS) pay_flags(world);
    const int4 asked = *pixels;
    shove job =
        start_shoves(world, slot, def_of(world, body_in(world, slot))->pushes, MOB_FLAGS_DUE);
    const shove_result walked =
        pm__walk_and_push(world, &job, (int32_t[AXES]){LANE(asked, X), LANE(asked, Y)}, how, plan);
    if (walked == SHOVE_DONE) *pixels = INT4(plan->pixels[X], plan->pixels[Y], 0, 0);
    /* A mob that ends where it began keeps the flags that it had before its loads went. */
    if (PM_RARELY(walked != SHOVE_DONE || !world->nearby.plain_ground ||
                  (world->loads.count && !pair_bits(*pixels)) ||
                  push_has_bystanders(world, slot, asked))) {
        if (world->loads.count) forget_nearby(world);
        pm__take_back_loads(world, asked, 0);
        return walked == SHOVE_STARVED ? SHOVE_STARVED : SHOVE_UNSURE;
    }
    pair_bits(*pixels) ? forgive_flags(world) : pay_flags(world);
    if (job.unsettled || world->interpolates) pm__settle_loads(world, asked);
    world->loads.count = 0;
    return SHOVE_DONE;
}
