/* Seeded crowds play alike with no movement hook, where the tick may take short cuts, and with
 * pm_default_movement as that hook. They are larger and run longer than the reference model could
 * follow. Set CROWD_SEEDS to play more. */
#include "../support/arithmetic.h"
#include "../support/dice.h"
#include "../support/fixture.h"

enum { SEEDS = 60, TYPES = 4, MOBS = 80, MULTITUDE = 31000 };

typedef struct {
    pm_world *world;
    uint64_t random, trace, bumps;
    int32_t tile[2], corner[2], tiles; /* the arena: its tiles' size, first tile and side */
    int32_t fastest, grain;            /* of velocities, in subpixels */
    int32_t meddling;                  /* in 1,000 bumps and ticks */
    bool has_ledges;
} crowd;

static int32_t roll(crowd *play, int32_t low, int32_t high) {
    return roll_between(&play->random, low, high);
}

static void record(crowd *play, int64_t value) {
    add_to_trace(&play->trace, value);
}

static pm_tile roll_tile(crowd *play) {
    const int32_t x = play->corner[0] + roll(play, 0, play->tiles - 1);
    return (pm_tile){x, play->corner[1] + roll(play, 0, play->tiles - 1), 0};
}

/* A coarse grain makes mobs touch exactly, keep level with each other, and round from halves. */
static pm_vec roll_vel(crowd *play) {
    const int32_t most = greatest(play->fastest / play->grain, 1);
    const float x = pixels_of(roll(play, -most, most) * play->grain);
    return pm_xy(x, pixels_of(roll(play, -most, most) * play->grain));
}

static pm_pos roll_pos(crowd *play) {
    const pm_tile tile = roll_tile(play);
    pm_pos pos = pm_at(tile.x * play->tile[0], tile.y * play->tile[1]);
    WITH_HEIGHT(pos.z = roll(play, 0, 9) ? 0 : roll(play, 0, 3) * 4;)
    return pos;
}

/* A type with a movement hook cannot be launched, so each shot gets its real one afterwards. */
static void fire_volley(crowd *play, pm_mob launcher) {
    pm_launch_def shot = {.type = {TYPES + 1}, .vel = roll_vel(play), .lingers = true};
    const pm_mob_type type = {(uint32_t)roll(play, 1, TYPES)};
    for (int32_t left = pm_get_stats(play->world).mobs < 2 * MOBS ? 9 : 0; left > 0; left--) {
        shot.lifetime = (uint32_t)roll(play, 1, 60);
        const pm_mob mob = pm_launch(play->world, launcher, &shot);
        if (pm_set_type(play->world, mob, type)) pm_destroy(play->world, mob);
    }
}

static void meddle(crowd *play, pm_mob mob) {
    pm_world *world = play->world;
    switch (roll(play, 0, 1000) < play->meddling ? roll(play, 1, 8) : 0) {
    case 1:
        pm_set_vel(world, mob, roll(play, 0, 1) ? roll_vel(play) : pm_xy(0, 0));
        break;
    case 2:
        pm_set_pos(world, mob, roll_pos(play));
        break;
    case 3:
        pm_pixel_move(world, mob, roll_vel(play));
        break;
    case 4:
        pm_set_dense(world, mob, !pm_is_dense(world, mob));
        break;
    case 5: {
        const pm_tile tile = roll_tile(play);
        pm_set_turf(world, tile, (pm_turf_type){(uint32_t)roll(play, 0, play->has_ledges ? 2 : 1)});
        break;
    }
    case 6:
        pm_destroy(world, mob);
        break;
    case 7:
        fire_volley(play, mob);
        break;
    case 8: {
        const pm_tile tile = roll_tile(play);
        pm_paint_area(world, tile, tile, (pm_area){1});
        break;
    }
    default:
        break;
    }
}

static void note_bump(pm_world *world, const pm_bump_event *event) {
    crowd *play = pm_world_user(world);
    play->bumps++;
    record(play, event->self.slot * 64 + event->dir);
    record(play, (int64_t)event->at.x * 31 + event->at.y + subpixels_of(event->vel.x));
    record(play, (int64_t)event->other.tile.x * 31 + event->other.tile.y + event->other.mob.slot);
    record(play, (int64_t)pm_get_pos(world, event->other.mob).x + pm_get_pos(world, event->self).y);
    meddle(play, roll(play, 0, 1) ? event->self : event->other.mob);
}

static void note_entry(pm_world *world, const pm_touch_event *event) {
    record(pm_world_user(world), event->visitor.slot);
}

static void add_types(crowd *play, bool hooked) {
    pm_add_turf_type(play->world, &(pm_turf_def){.dense = true, WITH_HEIGHT(.pdepth = 6)});
    play->has_ledges = roll(play, 0, 2) == 0;
    if (play->has_ledges)
        pm_add_turf_type(play->world, &(pm_turf_def){.no_entry = PM_EAST, .no_exit = PM_NORTH});
    pm_add_area(play->world, &(pm_area_def){.senses = roll(play, 0, 2) ? 0 : PM_GROUP(3),
                                            .entered = note_entry});
    for (int32_t i = 0; i < TYPES; i++) {
        pm_mob_def def = {.movement = hooked ? pm_default_movement : NULL,
                          WITH_HEIGHT(.pdepth = 4)};
        const int32_t most = roll(play, 0, 9) ? 1 : 3;
        def.pwidth = roll(play, 0, 3) ? roll(play, 1, most * play->tile[0]) : play->tile[0];
        def.pheight = roll(play, 0, 3) ? roll(play, 1, most * play->tile[1]) : play->tile[1];
        def.dense = roll(play, 0, 2) != 0;
        def.response = roll(play, 0, 2) ? PM_BOUNCE : (pm_response)roll(play, PM_SLIDE, PM_KEEP);
        def.bump = roll(play, 0, 1) ? note_bump : NULL;
        def.tracks_contacts = roll(play, 0, 7) == 0;
        def.ignores = roll(play, 0, 7) ? 0 : PM_GROUP(0);
        def.groups = PM_GROUP(i);
        assert_true(pm_add_mob_type(play->world, &def).id);
    }
    pm_add_mob_type(play->world, &(pm_mob_def){.pwidth = 1, .pheight = 1});
}

/* Some arenas lie at the far end of the widest map, where a float has no fraction left. */
static void open_crowd(crowd *play, uint64_t seed, int32_t mobs, bool hooked) {
    static const int32_t sides[] = {8, 16, 24, 32, 37, 64, 1024}, grains[] = {1, 16, 2048, 4096};
    *play = (crowd){.random = seed, .tiles = 4};
    play->tile[0] = sides[roll(play, 0, 6)];
    play->tile[1] = roll(play, 0, 3) ? play->tile[0] : sides[roll(play, 0, 6)];
    for (const int32_t tiles_each = roll(play, 3, 14);
         play->tiles * play->tiles < mobs * tiles_each;)
        play->tiles++;
    if (play->tile[0] == PM_MAX_TILE_SIDE)
        play->corner[0] = PM_MAX_EXTENT / PM_MAX_TILE_SIDE - play->tiles;
    play->fastest = least(play->tile[0], 200) * SUBPIXELS >> roll(play, 0, 5);
    play->grain = grains[roll(play, 0, 3)];
    play->meddling = roll(play, 0, 1) ? 0 : roll(play, 1, 400);
    const pm_world_def map = {
        play->corner[0] + play->tiles, play->tiles, 1, play->tile[0], play->tile[1], .user = play};
    play->world = must_have(pm_world_create(&map, NULL));
    assert_ok(pm_set_interpolation(play->world, seed % 4 == 0));
    add_types(play, hooked);
    for (int32_t i = play->tiles * play->tiles * roll(play, 0, 30) / 100; i > 0; i--)
        assert_ok(pm_set_turf(play->world, roll_tile(play), (pm_turf_type){1}));
    for (int32_t i = 0; i < mobs; i++) {
        const pm_mob_type type = {(uint32_t)roll(play, 1, TYPES)};
        const pm_mob mob = pm_spawn(play->world, type, roll_pos(play));
        if (roll(play, 0, 9)) pm_set_vel(play->world, mob, roll_vel(play));
    }
}

static uint64_t tick_crowd(crowd *play) {
    pm_world *world = play->world;
    meddle(play, pm_next(world, (pm_mob){.slot = (uint32_t)roll(play, 0, 50)}));
    assert_valid(world);
    run_ticks(world, 1);
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        const pm_placement now = pm_get_placement(world, mob);
        record(play, (int64_t)now.pos.x * PM_MAX_EXTENT + now.pos.y);
        record(play, subpixels_of(now.carry.x) + (int64_t)subpixels_of(now.vel.y) * SUBPIXELS);
        record(play, (int64_t)pm_get_draw_pos(world, mob, 0).x);
        record(play, pm_get_facing(world, mob) * 4 + pm_get_state(world, mob));
    }
    return play->trace;
}

/* Returns the bumps that were told. */
static uint64_t compare(uint64_t seed, int32_t mobs, int32_t ticks) {
    crowd unhooked, hooked;
    open_crowd(&unhooked, seed, mobs, false);
    open_crowd(&hooked, seed, mobs, true);
    for (int32_t tick = 0; tick < ticks; tick++) {
        if (tick_crowd(&unhooked) != tick_crowd(&hooked))
            fail_msg("seed %u parts in tick %d", (unsigned)seed, (int)tick);
    }
    pm_world_destroy(unhooked.world);
    pm_world_destroy(hooked.world);
    return unhooked.bumps;
}

static uint64_t last_seed(void) {
    const char *asked = getenv("CROWD_SEEDS");
    return asked ? strtoull(asked, NULL, 10) : SEEDS;
}

TEST(crowds_play_alike) {
    const uint64_t last = last_seed();
    uint64_t bumps = 0;
    for (uint64_t seed = 1; seed <= last; seed++) bumps += compare(seed, MOBS, 200);
    assert_true(bumps > 100 * last);
}

TEST(and_so_do_those_of_many_thousands) {
    uint64_t bumps = 0;
    for (uint64_t seed = 3; seed <= 3 + last_seed() / 100; seed++)
        bumps += compare(seed, MULTITUDE, 8);
    assert_true(bumps > 0);
}

/* The game's own sequence of the stages does not take the tick's short cut through two of them. */
static void move_by_stages(pm_world *world, const pm_mob_event *event) {
    pm_slow_down(world, event->self);
    pm_accelerate(world, event->self);
    pm_set_state(world, event->self);
    pm_advance(world, event->self);
}

TEST(steering_is_the_same_as_by_its_stages) {
    crowd dice = {.random = 1, .grain = 1};
    for (int32_t round = 0; round < 300; round++) {
        pm_world *world = open_field();
        dice.fastest = SUBPIXELS << roll(&dice, 0, 7);
        pm_mob_def def = {.move_speed = pixels_of(roll(&dice, 0, dice.fastest))};
        def.accel = roll(&dice, 0, 3) ? pixels_of(roll(&dice, 0, dice.fastest / 4)) : 0;
        def.decel = roll(&dice, 0, 3) ? pixels_of(roll(&dice, 0, dice.fastest / 4)) : 0;
        const pm_mob quick = spawn_new(world, def, 8000, 8000);
        def.movement = move_by_stages;
        const pm_mob staged = spawn_new(world, def, 8000, 8000);
        pm_vec stick = {0};
        for (int32_t tick = 0; tick < 60; tick++) {
            if (!roll(&dice, 0, 7)) stick = roll_vel(&dice);
            if (!roll(&dice, 0, 7)) stick.y = stick.x * (float)roll(&dice, -1, 1);
            assert_ok(pm_steer(world, quick, stick.x, stick.y));
            assert_ok(pm_steer(world, staged, stick.x, stick.y));
            run_ticks(world, 1);
            const pm_placement got = pm_get_placement(world, quick),
                               want = pm_get_placement(world, staged);
            assert_memory_equal(&got, &want, sizeof got);
            assert_int_equal(pm_get_facing(world, quick), pm_get_facing(world, staged));
        }
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowds_play_alike),
        cmocka_unit_test(and_so_do_those_of_many_thousands),
        cmocka_unit_test(steering_is_the_same_as_by_its_stages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
