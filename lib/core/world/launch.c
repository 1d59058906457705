#include "../contact/hooks.h"
#include "../move/flags.h"
#include "../store/error.h"
#include "../store/memory.h"
#include "../store/names.h"
#include "../store/shots.h"
#include "spawn.h"
#include "type_height.h"

pm_mob_def pm_projectile(void) {
    pm_mob_def def = {.pwidth = 4, .pheight = 4, .response = PM_HALT};
    give_projectile_height(&def);
    return def;
}

/* By their series, in integers, so that every machine turns alike. */
static void set_turn_rate(shot *state, fixed degrees) {
    const int64_t one = 1 << 28, pi = 843314857;
    const int64_t angle = degrees * pi / (180 * (int64_t)FIXED_ONE);
    int64_t sums[2] = {0, 0}, term = one;
    for (int32_t power = 0; term; term = term * angle / one / ++power) {
        sums[power % 2] += power % 4 < 2 ? term : -term;
    }
    state->cos = (int32_t)((sums[0] + 128) >> (28 - TURN_SHIFT));
    state->sin = max32((int32_t)((sums[1] + 128) >> (28 - TURN_SHIFT)), 0);
    state->homes = degrees != 0;
}

static bool check_shot_type(pm_world *world, pm_mob_type type) {
    if (!pm__check_mob_type(world, type)) return false;
    const mob_kind *kind = mob_kind_of(world, type.id);
    if (!kind->thinks && !kind->def.tracks_contacts) return true;
    pm__fail(world, PM_ERR_ARGUMENT,
             "type has an action or movement hook, or tracks contacts, which a projectile may not");
    return false;
}

/* A target that has just died is no error: the shot flies straight, as it would a moment later. */
static bool read_launch(pm_world *world, const pm_launch_def *def, fixed vel[AXES],
                        fixed *degrees) {
    return pm__check_given(world, "def", def) && check_shot_type(world, def->type) &&
           check_vector(world, "vel", def->vel, vel) &&
           pm__check_number(world, "turn_rate", def->turn_rate, 0, 180, degrees);
}

/* Kept on the map, and out of the ground that the launcher stands on. */
static pm_pos muzzle_of(const pm_world *world, uint32_t launcher, const int32_t size[AXES]) {
    const extent from = box_of(world, launcher);
    int32_t pos[AXES];
    EACH_AXIS(a) pos[a] = (from.lo[a] + from.hi[a] - size[a]) >> 1;
    EACH_FLAT_AXIS(a) pos[a] = clamp32(pos[a], 0, world->map.bounds.hi[a] - size[a]);
    set_z(pos, max32(z_of(pos), z_of(from.lo)));
    return to_pos(pos, body_in(world, launcher)->level);
}

pm_mob pm_launch(pm_world *world, pm_mob launcher, const pm_launch_def *def) {
    fixed degrees;
    mob_seed seed = {.owner = launcher, .bits = MOB_SHOT};
    if (!may_run_hooks(world) || !check_alive(world, "launcher", launcher) ||
        !read_launch(world, def, seed.vel, &degrees)) {
        return (pm_mob){0};
    }
    seed.data = def->data;
    shot state = {.last_turn =
                      def->lifetime ? next_tick_to_start(world) + def->lifetime - 1 : UINT64_MAX,
                  .target = def->target,
                  .only_target = def->only_target,
                  .lingers = def->lingers};
    if (degrees) set_turn_rate(&state, degrees);
    if (!draft_shot(world, state, &seed.shot)) return (pm_mob){0};
    change news = {0};
    const pm_mob mob = pm__spawn(
        world, def->type, muzzle_of(world, launcher.slot, mob_kind_of(world, def->type.id)->size),
        &seed, &news);
    if (!mob.slot) return mob;
    claim_shot(world, mob.slot);
    pm__tell_news(world, &news);
    return mob;
}

pm_mob pm_get_target(const pm_world *world, pm_mob mob) {
    const bool launched = is_alive(world, mob) && (body_in(world, mob.slot)->bits & MOB_SHOT);
    return launched ? shot_of(world, mob.slot)->target : (pm_mob){0};
}

pm_status pm_set_target(pm_world *world, pm_mob mob, pm_mob target) {
    if (!may_change_mob(world, mob) || (target.slot && !check_alive(world, "target", target)))
        return failure(world);
    if (!(body_in(world, mob.slot)->bits & MOB_SHOT)) {
        return pm__fail(world, PM_ERR_ARGUMENT,
                        "mob was not made by pm_launch, so it can have no target");
    }
    pay_flags(world);
    shot_of(world, mob.slot)->target = target;
    forget_nearby(world);
    /* It may have been lying on its old target. */
    body_in(world, mob.slot)->bits &= ~(uint32_t)MOB_GROUND_KNOWN;
    wake(world, mob.slot);
    return PM_OK;
}
