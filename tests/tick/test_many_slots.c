/* The tick reads slots in words and groups, and looks ahead to the next. Skipping and looking ahead
 * must not show, however the movers are spread and whichever mobs a hook wakes. */
#include "../../demos/scenes/random.h"
#include "../support/fixture.h"

enum { TILES = 256, SLOTS = 6 * 4096, TICKS = 120, SPACING = 37 };

static pm_mob mobs[SLOTS];
static random_source dice;

static pm_vec roll_velocity(void) {
    const float x = (float)random_below(&dice, 33) / 4 - 4;
    return pm_xy(x, (float)random_below(&dice, 33) / 4 - 4);
}

/* Starts or stops a mob in any group, ahead of this one or behind it. */
static void stir_another(pm_world *world, const pm_bump_event *event) {
    (void)event;
    const pm_mob other = mobs[random_below(&dice, SLOTS / SPACING) * (size_t)SPACING];
    assert_ok(pm_set_vel(world, other, random_below(&dice, 2) ? roll_velocity() : pm_xy(0, 0)));
    fixture_of(world)->count++;
}

/* Only every third group starts with movers. With `movement`, those that can ever move are visited
 * in every tick. */
static pm_world *open_crowd(pm_mob_hook *movement) {
    pm_world *world = open_world((pm_world_def){.width = TILES, .height = TILES});
    pm_mob_def def = {.pwidth = 24, .pheight = 24, .dense = true, .response = PM_BOUNCE};
    const pm_mob_type still = pm_add_mob_type(world, &def);
    def.bump = stir_another;
    def.movement = movement;
    const pm_mob_type lively = pm_add_mob_type(world, &def);
    dice = (random_source){1};
    for (int32_t i = 0; i < SLOTS; i++) {
        mobs[i] = pm_spawn(world, i % SPACING ? still : lively, pm_at(i % 157 * 52, i / 157 * 52));
        if (i % SPACING == 0 && i / 4096 % 3 == 0)
            assert_ok(pm_set_vel(world, mobs[i], roll_velocity()));
    }
    return world;
}

static uint64_t play(pm_mob_hook *movement) {
    pm_world *world = open_crowd(movement);
    uint64_t trace = 0;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        run_ticks(world, 1);
        for (int32_t i = 0; i < SLOTS; i += SPACING) {
            const pm_pos pos = pm_get_pos(world, mobs[i]);
            trace = (trace * 1000003 + (uint64_t)pos.x) * 1000003 + (uint64_t)pos.y;
        }
    }
    assert_true(fixture_of(world)->count > 1000);
    close_world(world);
    return trace;
}

TEST(sparse_movers_in_many_groups_play_as_if_each_were_visited) {
    assert_int_equal(play(NULL), play(pm_default_movement));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparse_movers_in_many_groups_play_as_if_each_were_visited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
