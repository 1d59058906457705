#include "twins.h"

int32_t roll(twin *play, int32_t low, int32_t high) {
    return roll_between(&play->random, low, high);
}

pm_pos roll_place(twin *play) {
    pm_pos pos = play->from;
    pos.x = roll(play, play->from.x, play->to.x);
    pos.y = roll(play, play->from.y, play->to.y);
    pos.level = roll(play, play->from.level, play->to.level);
    return pos;
}

pm_vec roll_vel(twin *play, int32_t fastest) {
    const int32_t grain = roll(play, 0, 1) ? SUBPIXELS / 2 : 1, most = fastest * SUBPIXELS / grain;
    const float x = pixels_of(roll(play, -most, most) * grain);
    return pm_xy(x, pixels_of(roll(play, -most, most) * grain));
}

pm_mob roll_mob(twin *play) {
    const int32_t after = roll(play, 0, (int32_t)pm_get_stats(play->world).mobs);
    return pm_next(play->world, (pm_mob){.slot = (uint32_t)after});
}

void open_twin(twin *play, pm_world_def def) {
    def.user = play;
    play->world = must_have(pm_world_create(&def, NULL));
    def = *pm_get_world_def(play->world);
    play->to = pm_at(def.width * def.tile_width - 1, def.height * def.tile_height - 1);
    play->to.level = def.levels - 1;
    assert_int_equal(pm_add_turf_type(play->world, &(pm_turf_def){.dense = true}).id, 1);
}

void scatter_walls(twin *play, int32_t count) {
    const pm_world_def *map = pm_get_world_def(play->world);
    for (; count > 0; count--) {
        const pm_pos pos = roll_place(play);
        const pm_tile tile = {pos.x / map->tile_width, pos.y / map->tile_height, pos.level};
        assert_ok(pm_set_turf(play->world, tile, (pm_turf_type){1}));
    }
}

int32_t open_tiles(twin *play, int32_t tiles) {
    static const int32_t sides[][2] = {{16, 16}, {32, 32}, {8, 8}, {24, 24}, {37, 37}, {16, 40}};
    const int32_t *side = sides[play->seed % COUNT_OF(sides)];
    const int32_t levels = play->seed % 5 ? 1 : 3;
    open_twin(play, (pm_world_def){tiles, tiles, levels, side[0], side[1], .user = NULL});
    scatter_walls(play, tiles * tiles * levels / 12);
    return side[0];
}

static bool always_blocks(const pm_world *world, const pm_bump_event *event) {
    (void)world, (void)event;
    return true;
}

bool blocks_going_east(const pm_world *world, const pm_bump_event *event) {
    (void)world;
    return event->dir == PM_EAST;
}

pm_mob_type add_twin_type(twin *play, pm_mob_def def) {
    if (play->is_slow) def.movement = pm_default_movement, def.can_bump = always_blocks;
    const pm_mob_type type = pm_add_mob_type(play->world, &def);
    if (!type.id) fail_msg("%s", pm_last_error(play->world)->message);
    return type;
}

pm_mob spawn_anywhere(twin *play, pm_mob_type type) {
    const pm_world_def *map = pm_get_world_def(play->world);
    const pm_mob_def *def = pm_get_mob_def(play->world, type);
    pm_pos pos = roll_place(play);
    pos.x = least(pos.x, map->width * map->tile_width - def->pwidth);
    pos.y = least(pos.y, map->height * map->tile_height - def->pheight);
    const pm_mob mob = pm_spawn(play->world, type, pos);
    if (!mob.slot) fail_msg("%s", pm_last_error(play->world)->message);
    return mob;
}

static void trace_pair(twin *play, int64_t first, int64_t second) {
    add_to_trace(&play->trace, first);
    add_to_trace(&play->trace, second);
}

void trace_bump(pm_world *world, const pm_bump_event *event) {
    twin *play = pm_world_user(world);
    const pm_pos other = pm_get_pos(world, event->other.mob);
    play->bumps++;
    trace_pair(play, event->self.slot, event->dir);
    trace_pair(play, event->at.x, event->at.y);
    trace_pair(play, subpixels_of(event->vel.x), subpixels_of(event->vel.y));
    trace_pair(play, event->other.kind, event->other.mob.slot);
    trace_pair(play, event->other.tile.x, event->other.tile.y);
    trace_pair(play, other.x, other.y);
}

void trace_bumped(pm_world *world, const pm_bumped_event *event) {
    twin *play = pm_world_user(world);
    add_to_trace(&play->trace, event->mover.slot);
    add_to_trace(&play->trace, event->at.x);
}

static uint64_t digest_of(const pm_world *world, pm_mob mob) {
    const pm_placement now = pm_get_placement(world, mob);
    const pm_spot drawn = pm_get_draw_pos(world, mob, 0);
    const int64_t values[] = {mob.slot,
                              now.pos.x,
                              now.pos.y,
                              now.pos.level,
                              HEIGHT_OR_ZERO(now.pos.z),
                              subpixels_of(now.vel.x),
                              subpixels_of(now.vel.y),
                              subpixels_of(now.carry.x),
                              subpixels_of(now.carry.y),
                              (int64_t)drawn.x,
                              (int64_t)drawn.y,
                              pm_get_facing(world, mob),
                              pm_get_state(world, mob),
                              pm_is_asleep(world, mob)};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(values); i++) add_to_trace(&digest, values[i]);
    return digest;
}

static void assert_alike(const twin *fast, const twin *slow, int32_t tick) {
    assert_int_equal(pm_get_stats(fast->world).mobs, pm_get_stats(slow->world).mobs);
    for (pm_mob mob = {0}; (mob = pm_next(slow->world, mob)).slot;) {
        if (digest_of(fast->world, mob) == digest_of(slow->world, mob)) continue;
        const pm_pos got = pm_get_pos(fast->world, mob), want = pm_get_pos(slow->world, mob);
        fail_msg("seed %u, tick %d: mob %u differs, at %d,%d and at %d,%d the slow way",
                 (unsigned)fast->seed, (int)tick, (unsigned)mob.slot, (int)got.x, (int)got.y,
                 (int)want.x, (int)want.y);
    }
    if (fast->trace != slow->trace)
        fail_msg("seed %u, tick %d: the hooks differ", (unsigned)fast->seed, (int)tick);
}

uint32_t play_twins(twin_game game) {
    const char *times = getenv("TWIN_SEEDS");
    const uint64_t last = game.seeds * (times ? strtoull(times, NULL, 10) : 1);
    uint32_t bumps = 0;
    for (uint64_t seed = 1; seed <= last; seed++) {
        twin pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = (twin){.is_slow = i == 1, .seed = seed, .random = seed};
            game.open(&pair[i]);
        }
        for (int32_t tick = 0; tick < game.ticks; tick++) {
            for (int i = 0; i < 2; i++) {
                if (game.before_tick) game.before_tick(&pair[i]);
                assert_ok(pm_tick(pair[i].world));
            }
            assert_valid(pair[0].world);
            assert_alike(&pair[0], &pair[1], tick);
        }
        bumps += pair[0].bumps;
        for (int i = 0; i < 2; i++) assert_ok(pm_world_destroy(pair[i].world));
    }
    return bumps;
}
