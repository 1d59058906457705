/* The bounce demo's horde, played by its keys and a scripted mouse. */
#include "../../demos/bounce/keys.h"
#include "../../demos/scenes/arena.h"
#include "../support/fixture.h"

#include <stdlib.h>

enum { MOBS = 100, GATHERING_TICKS = 800, CLOSE = 4 * ARENA_TILE };

/* On the rim of a plot, which is always floor. */
static const map_point corner = {8 * ARENA_TILE + 16, 8 * ARENA_TILE + 16};

static void press(demo *app, SDL_Keycode key) {
    assert_true(keys_press(app, NULL, &(SDL_KeyboardEvent){.keysym = {.sym = key}}));
}

static void play(demo *app, int32_t ticks, const map_point *pointer) {
    for (int32_t tick = 0; tick < ticks; tick++) assert_true(demo_tick(app, pointer));
}

static uint32_t count_close_to(const demo *app, map_point goal) {
    return (uint32_t)pm_find_mobs_within(app->stage.world, pm_at(goal.x, goal.y), CLOSE,
                                         PM_GROUP_MOB, NULL, 0);
}

static void assert_none_overlap(const pm_world *world) {
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        assert_int_equal(pm_find_mobs(world, pm_get_box(world, mob), PM_GROUP_MOB, NULL, 0), 1);
    }
}

TEST(h_gathers_the_mobs_round_the_mouse_and_lets_them_go_again) {
    demo app;
    assert_true(demo_start(&app, MOBS, 1, false));
    play(&app, 10, &corner);
    assert_in_range(count_close_to(&app, corner), 0, MOBS / 4);
    press(&app, SDLK_h);
    play(&app, GATHERING_TICKS, &corner);
    assert_in_range(count_close_to(&app, corner), MOBS * 3 / 4, MOBS); /* some queue further back */
    assert_none_overlap(app.stage.world);
    press(&app, SDLK_h);
    play(&app, GATHERING_TICKS, &corner);
    assert_in_range(count_close_to(&app, corner), 0, MOBS / 2);
    demo_stop(&app);
}

TEST(no_wall_traps_a_member) {
    for (uint32_t seed = 1; seed <= 4; seed++) {
        demo app;
        assert_true(demo_start(&app, MOBS, seed, true));
        press(&app, SDLK_c);
        play(&app, GATHERING_TICKS, &corner);
        assert_int_equal(count_close_to(&app, corner), MOBS - 1); /* all but the player */
        demo_stop(&app);
    }
}

TEST(without_a_mouse_the_goal_drifts_on_from_where_it_was) {
    demo app;
    assert_true(demo_start(&app, 10, 1, true));
    play(&app, 1, &corner);
    const map_point *goal = &app.stage.pack->flow.goal;
    int32_t moves = 0;
    for (int32_t tick = 0; tick < GATHERING_TICKS; tick++) {
        const map_point was = *goal;
        play(&app, 1, NULL);
        assert_true(abs(goal->x - was.x) <= 1 && abs(goal->y - was.y) <= 1);
        moves += goal->x != was.x || goal->y != was.y;
    }
    assert_in_range(moves, GATHERING_TICKS * 9 / 10, GATHERING_TICKS);
    demo_stop(&app);
}

TEST(a_mouse_off_the_map_leads_to_its_edge) {
    demo app;
    assert_true(demo_start(&app, 10, 1, true));
    play(&app, 10, &(map_point){-500, 100000});
    const flow_field *flow = &app.stage.pack->flow;
    assert_int_equal(flow->goal.x, 0);
    assert_int_equal(flow->goal.y, flow->height * ARENA_TILE - 1);
    demo_stop(&app);
}

TEST(the_other_keys_work_on_a_horde) {
    demo app;
    assert_true(demo_start(&app, MOBS, 1, false));
    press(&app, SDLK_c);
    press(&app, SDLK_h);
    const pm_mob member = pm_next(app.stage.world, app.stage.player);
    assert_false(pm_is_dense(app.stage.world, member));
    press(&app, SDLK_i);
    play(&app, 10, NULL);
    assert_in_range(demo_awake(&app), MOBS / 2 - 1, MOBS / 2);
    press(&app, SDLK_MINUS);
    play(&app, 10, NULL);
    assert_true(app.stage.def.horde);
    demo_stop(&app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(h_gathers_the_mobs_round_the_mouse_and_lets_them_go_again),
        cmocka_unit_test(no_wall_traps_a_member),
        cmocka_unit_test(without_a_mouse_the_goal_drifts_on_from_where_it_was),
        cmocka_unit_test(a_mouse_off_the_map_leads_to_its_edge),
        cmocka_unit_test(the_other_keys_work_on_a_horde)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
