/* The rewind demo, played by its keys. */
#include "../../demos/rewind/court.h"
#include "../support/fixture.h"

static int32_t count_bricks(const pm_world *world) {
    int32_t bricks = 0;
    for (int32_t i = 0; i < COURT_WIDTH * COURT_HEIGHT; i++) {
        const pm_atom turf = pm_get_turf(world, (pm_tile){i % COURT_WIDTH, i / COURT_WIDTH, 0});
        bricks += turf.turf.id == pm_turf_type_named(world, "brick").id;
    }
    return bricks;
}

static void hold(pm_sdl_game *game, pm_sdl_key key, int32_t ticks) {
    pm_sdl_press(&game->input, key);
    for (int32_t i = 0; i < ticks; i++) assert_ok(pm_sdl_step(game));
    pm_sdl_release(&game->input, key);
}

TEST(holding_r_undoes_up_to_ten_seconds_bricks_and_all) {
    history past = {0};
    pm_sdl_game game = {.user = &past, .tick = court_tick};
    court_start(&game);
    hold(&game, SDL_SCANCODE_LEFT, 50);
    const uint64_t hash = pm_hash(game.world);
    const int32_t bricks = count_bricks(game.world);
    hold(&game, SDL_SCANCODE_RIGHT, HISTORY_TICKS);
    const uint64_t later_hash = pm_hash(game.world);
    assert_true(count_bricks(game.world) < bricks - 10);

    hold(&game, SDL_SCANCODE_R, HISTORY_TICKS + 30);
    assert_int_equal(pm_get_stats(game.world).tick, 50);
    assert_int_equal(count_bricks(game.world), bricks);
    assert_int_equal(pm_hash(game.world), hash);
    hold(&game, SDL_SCANCODE_RIGHT, HISTORY_TICKS);
    assert_int_equal(pm_hash(game.world), later_hash);
    pm_world_destroy(game.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_r_undoes_up_to_ten_seconds_bricks_and_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
