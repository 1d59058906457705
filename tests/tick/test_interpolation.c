/* Drawing positions, against positions noted before each tick. */
#include "../../demos/scenes/random.h"
#include "../support/fixture.h"

#include <string.h>

enum { SIDE = 24, MOST = 256, SEEDS = 24, TICKS = 300 };
typedef enum { BALL, WALKER, CRATE, RAFT, RIDER, SHOT, ROLES } role;

typedef struct {
    pm_world *world;
    random_source dice;
    pm_mob_type types[ROLES];
    pm_pos before[MOST]; /* by slot */
    uint32_t moves[ROLES];
} stage;

static int32_t roll(stage *play, uint32_t limit) {
    return (int32_t)random_below(&play->dice, limit);
}

static pm_pos any_place(stage *play) {
    const int32_t x = roll(play, (SIDE - 2) * 32);
    return pm_at(x, roll(play, (SIDE - 2) * 32));
}

static pm_vec any_vel(stage *play) {
    const float x = (float)(roll(play, 97) - 48) / 8;
    return pm_xy(x, (float)(roll(play, 97) - 48) / 8);
}

static role role_of(const stage *play, pm_mob mob) {
    return (role)(pm_get_type(play->world, mob).id - play->types[0].id);
}

static void add_types(stage *play) {
    pm_mob_def defs[ROLES] = {
        [BALL] = {.pwidth = 8, .pheight = 8, .response = PM_BOUNCE, .dense = roll(play, 2)},
        [WALKER] = pm_walker(),
        [CRATE] = {.dense = true, .groups = PM_GROUP(0)},
        [RAFT] = {.pwidth = 64, .pheight = 64, .floor = true, .response = PM_BOUNCE},
        [RIDER] = visitor_def(8),
        [SHOT] = pm_projectile()};
    defs[WALKER].pushes = PM_GROUP(0);
    defs[RAFT].ignores = PM_GROUP_MOB;
    for (int i = 0; i < ROLES; i++) play->types[i] = pm_add_mob_type(play->world, &defs[i]);
}

/* A few seeds have one lone ball, which goes longest without meeting anything. */
static void open_stage(stage *play, uint32_t seed, bool interpolates) {
    pm_world *world = play->world = open_world((pm_world_def){.width = SIDE, .height = SIDE});
    play->dice.state = seed;
    assert_ok(pm_set_interpolation(world, interpolates));
    add_types(play);
    for (int i = roll(play, 30); i > 0; i--) {
        const pm_pos pos = any_place(play);
        set_tile(world, fixture_of(world)->wall, pos.x / 32, pos.y / 32);
    }
    for (uint32_t i = 0; i < (seed % 4 ? 3 * seed : 1); i++) {
        const role part = (role)(i % RIDER);
        const pm_pos pos = any_place(play);
        const pm_mob mob = pm_spawn(world, play->types[part], pos);
        if (part != CRATE) assert_ok(pm_set_vel(world, mob, any_vel(play)));
        if (part == RAFT) pm_spawn(world, play->types[RIDER], pm_at(pos.x + 20, pos.y + 20));
    }
}

static void note_place(stage *play, pm_mob mob) {
    assert_in_range(mob.slot, 1, MOST - 1);
    play->before[mob.slot] = pm_get_pos(play->world, mob);
}

static void stir_up(stage *play, pm_mob mob, uint32_t tick) {
    pm_world *world = play->world;
    const int32_t deed = roll(play, 400);
    if (deed == 0) {
        assert_ok(pm_set_pos(world, mob, any_place(play)));
        note_place(play, mob);
    }
    if (deed == 1) assert_ok(pm_pixel_move(world, mob, any_vel(play)).status);
    if (role_of(play, mob) != WALKER) return;
    assert_ok(pm_move(world, mob, 1U << (mob.slot / 5 + tick / 40) % 4));
#ifndef TWO_DIMENSIONAL
    if (deed > 390) pm_jump(world, mob);
#endif
    if (deed % 40 != 2) return;
    const pm_launch_def shot = {.type = play->types[SHOT], .vel = any_vel(play), .lifetime = 30};
    note_place(play, pm_launch(world, mob, &shot));
}

static void play_tick(stage *play, uint32_t tick) {
    for (pm_mob mob = {0}; (mob = pm_next(play->world, mob)).slot;) note_place(play, mob);
    for (pm_mob mob = {0}; (mob = pm_next(play->world, mob)).slot;) stir_up(play, mob, tick);
    run_ticks(play->world, 1);
}

static void check_drawn(const pm_world *world, pm_mob mob, float fraction, pm_pos pos) {
    const pm_spot drawn = pm_get_draw_pos(world, mob, fraction), want = pm_spot_at(pos);
    check_pair(world, drawn.x, drawn.y, want.x, want.y, __FILE__, __LINE__);
#ifndef TWO_DIMENSIONAL
    assert_true(drawn.z == want.z);
#endif
}

static void check_stage(stage *play, const pm_world *plain) {
    assert_int_equal(pm_get_stats(play->world).mobs, pm_get_stats(plain).mobs);
    for (pm_mob mob = {0}; (mob = pm_next(play->world, mob)).slot;) {
        const pm_pos now = pm_get_pos(plain, mob), before = play->before[mob.slot];
        const pm_vec vel = pm_get_vel(play->world, mob), plain_vel = pm_get_vel(plain, mob);
        check_drawn(play->world, mob, 0, before);
        check_drawn(play->world, mob, 1, now);
        check_drawn(plain, mob, 0, now);
        assert_true(vel.x == plain_vel.x && vel.y == plain_vel.y);
        play->moves[role_of(play, mob)] += memcmp(&now, &before, sizeof now) != 0;
    }
}

TEST(seeded_worlds_are_drawn_from_before_to_now_and_do_not_change) {
    stage with = {0}, without = {0};
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        open_stage(&with, seed, true);
        open_stage(&without, seed, false);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            play_tick(&with, tick);
            play_tick(&without, tick);
            check_stage(&with, without.world);
        }
        close_world(with.world);
        close_world(without.world);
    }
    for (int i = 0; i < ROLES; i++) assert_in_range(with.moves[i], 1000, UINT32_MAX);
}

static pm_mob run_east(pm_world *world, pm_mob_def def) {
    const pm_mob mob = spawn_new(world, def, 100, 100);
    assert_ok(pm_set_interpolation(world, true));
    give_vel(world, mob, 4, 0);
    run_ticks(world, 5);
    return mob;
}

TEST(fractions_lie_between_and_are_held_there) {
    pm_world *world = open_field();
    const pm_mob mob = run_east(world, box_def(8, 8));
    check_drawn(world, mob, 0.25F, pm_at(117, 100));
    check_drawn(world, mob, -3, pm_at(116, 100));
    check_drawn(world, mob, 3, pm_at(120, 100));
    assert_ok(pm_set_interpolation(world, false));
    check_drawn(world, mob, 0, pm_at(120, 100));
    close_world(world);
}

TEST(teleports_and_spawns_do_not_smear) {
    pm_world *world = open_field();
    const pm_mob mob = run_east(world, box_def(8, 8));
    place_at(world, mob, 900, 900);
    check_drawn(world, mob, 0, pm_at(900, 900));
    run_ticks(world, 3);
    assert_ok(pm_destroy(world, mob));
    const pm_mob heir = spawn_new(world, box_def(8, 8), 50, 50);
    assert_int_equal(heir.slot, mob.slot);
    check_drawn(world, heir, 0, pm_at(50, 50));
    check_drawn(world, mob, 0, pm_at(0, 0));
    close_world(world);
}

static void warp(pm_world *world, const pm_bump_event *event) {
    place_at(world, event->self, 900, 900);
}

TEST(a_teleport_from_a_hook_does_not_smear) {
    pm_world *world = open_field();
    spawn_new(world, crate_def(8), 126, 100);
    const pm_mob mob = run_east(world, (pm_mob_def){.pwidth = 8, .pheight = 8, .bump = warp});
    check_drawn(world, mob, 0, pm_at(900, 900));
    close_world(world);
}

TEST(out_of_memory_leaves_it_off) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    fixture_of(world)->heap.fail_at = fixture_of(world)->heap.requests + 1;
    assert_int_equal(pm_set_interpolation(world, true), PM_ERR_MEMORY);
    assert_int_equal(pm_set_interpolation(NULL, true), PM_ERR_ARGUMENT);
    give_vel(world, mob, 4, 0);
    run_ticks(world, 1);
    check_drawn(world, mob, 0, pm_at(4, 0));
    close_world(world);
}

TEST(no_motion_counts_from_before_it_was_turned_on) {
    for (int32_t earlier = 1; earlier <= 20; earlier++) {
        pm_world *world = open_field();
        pm_mob gliders[9];
        for (int32_t i = 0; i < 9; i++) {
            gliders[i] = spawn_new(world, (pm_mob_def){.pwidth = 8, .pheight = 8}, 0, 40 * i);
            give_vel(world, gliders[i], 3, 1);
        }
        run_ticks(world, earlier);
        assert_ok(pm_set_interpolation(world, true));
        for (int32_t since = 0; since < 4; since++) {
            const int32_t now = earlier + since, before = since ? now - 1 : now;
            for (int32_t i = 0; i < 9; i++) {
                check_drawn(world, gliders[i], 0, pm_at(3 * before, 40 * i + before));
                check_drawn(world, gliders[i], 1, pm_at(3 * now, 40 * i + now));
            }
            run_ticks(world, 1);
        }
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_worlds_are_drawn_from_before_to_now_and_do_not_change),
        cmocka_unit_test(fractions_lie_between_and_are_held_there),
        cmocka_unit_test(teleports_and_spawns_do_not_smear),
        cmocka_unit_test(a_teleport_from_a_hook_does_not_smear),
        cmocka_unit_test(out_of_memory_leaves_it_off),
        cmocka_unit_test(no_motion_counts_from_before_it_was_turned_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
