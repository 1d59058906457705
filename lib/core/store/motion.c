#include "motion.h"

#include "calls.h"
#include "error.h"
#include "memory.h"

/* One for even ticks and one for odd: the last tick is drawn while the next one's moves add up. */
typedef struct {
    struct {
        uint64_t tick;
        int32_t pixels[AXES];
    } in[2];
} motion;

static motion *motion_of(const pm_world *world, uint32_t slot) {
    return (motion *)world->motions.items + slot;
}

void pm__add_motion(pm_world *world, uint32_t slot, const int32_t pixels[AXES]) {
    motion *moved = motion_of(world, slot);
    const uint64_t tick = world->tick;
    const bool same_tick = moved->in[tick % 2].tick == tick;
    int32_t *sum = moved->in[tick % 2].pixels;
    EACH_AXIS(a) sum[a] = (same_tick ? sum[a] : 0) + pixels[a];
    moved->in[tick % 2].tick = tick;
}

void pm__clear_motion(pm_world *world, uint32_t slot) {
    if (world->interpolates) *motion_of(world, slot) = (motion){0};
}

bool pm__reserve_motions(pm_world *world, uint32_t slots) {
    list *motions = &world->motions;
    if (slots <= motions->count) return true;
    if (!pm__grow_list(world, motions, sizeof(motion), slots)) return false;
    memset(motion_of(world, motions->count), 0, (slots - motions->count) * sizeof(motion));
    motions->count = slots;
    return true;
}

void pm__free_motions(pm_world *world) {
    pm__free_list(world, &world->motions, sizeof(motion));
}

pm_status pm_set_interpolation(pm_world *world, bool on) {
    if (!may_change(world) || (on && !pm__reserve_motions(world, world->mobs.capacity)))
        return failure(world);
    if (!on) pm__free_motions(world);
    world->interpolates = on;
    world->open_slots = 0;
    return PM_OK;
}

pm_spot pm_get_draw_pos(const pm_world *world, pm_mob mob, float fraction) {
    const pm_pos now = pm_get_pos(world, mob);
    if (!is_alive(world, mob) || !world->interpolates) return pm_spot_between(now, now, 1);
    const uint64_t last_tick = world->tick - 1;
    const motion moved = *motion_of(world, mob.slot);
    int32_t from[AXES] = {XYZ_OF(now)};
    if (moved.in[last_tick % 2].tick == last_tick)
        EACH_AXIS(a) from[a] -= moved.in[last_tick % 2].pixels[a];
    return pm_spot_between(to_pos(from, now.level), now, fraction);
}
