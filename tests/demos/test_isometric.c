/* Plays the isometric demo by its input alone. */
#include "../../demos/isometric/hill.h"
#include "../support/fixture.h"

#include <stdlib.h>

enum { PATIENCE = 1200 }; /* ticks */

typedef struct {
    hill scene;
    int32_t climbed;                           /* pixels gained while standing on a ramp */
    int32_t lifted;                            /* pixels gained while standing on the lift */
    int32_t over_bridge, under_bridge, in_air; /* ticks */
} playing;

static int start(void **state) {
    static playing play;
    play = (playing){0};
    *state = &play;
    if (!hill_open(&play.scene)) return 1;
    return (int)pm_sdl_step(&play.scene.game); /* which places the camera */
}

static int finish(void **state) {
    return (int)pm_world_destroy(((playing *)*state)->scene.game.world);
}

static pm_box hero_box(const playing *play) {
    return pm_get_box(play->scene.game.world, play->scene.game.player);
}

static bool is_bridge(const pm_world *world, pm_atom atom) {
    return atom.type.id == pm_mob_type_named(world, "bridge").id;
}

/* One tick with these keys down; zero is no key. */
static void tick(playing *play, pm_sdl_key key, pm_sdl_key other) {
    pm_sdl_game *game = &play->scene.game;
    pm_world *world = play->scene.game.world;
    const int32_t z_before = hero_box(play).pos.z;
    pm_sdl_press(&game->input, key);
    pm_sdl_press(&game->input, other);
    assert_ok(pm_sdl_step(game));
    pm_sdl_release(&game->input, key);
    pm_sdl_release(&game->input, other);

    const pm_box box = hero_box(play);
    const pm_ground ground = pm_ground_under(world, box, PM_ALL_GROUPS);
    if (ground.z != box.pos.z) {
        play->in_air++;
        return;
    }
    if (pm_get_turf_def(world, ground.other.turf)->ramp) play->climbed += box.pos.z - z_before;
    if (pm_same(ground.other.mob, play->scene.lift)) play->lifted += box.pos.z - z_before;
    play->over_bridge += is_bridge(world, ground.other);
    pm_ray up = {.from = box.pos, .to = box.pos, .skip = play->scene.game.player};
    up.to.z = SUMMIT;
    play->under_bridge += is_bridge(world, pm_cast_ray(world, up).other);
}

/* The key that brings the hero nearer to the middle of the tile on one axis, if any. */
static pm_sdl_key key_towards(int32_t tile, int32_t centre, pm_sdl_key less, pm_sdl_key more) {
    const int32_t ahead = tile * TILE + TILE / 2 - centre;
    if (abs(ahead) <= 5) return 0;
    return ahead < 0 ? less : more;
}

static void walk_to(playing *play, int32_t x, int32_t y) {
    const pm_sdl_game *game = &play->scene.game;
    for (int32_t i = 0; i < PATIENCE; i++) {
        const pm_pos at = pm_box_centre(hero_box(play));
        const pm_sdl_key across = key_towards(x, at.x, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
        const pm_sdl_key along = key_towards(y, at.y, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN);
        if (!across && !along && pm_get_state(game->world, game->player) == PM_STANDING) return;
        tick(play, across, along);
    }
    fail_msg("the hero never got to tile (%d, %d)", (int)x, (int)y);
}

/* Until it has just come to that height, so that there is time to step on or off. */
static void wait_for_lift(playing *play, int32_t height) {
    for (int32_t i = 0; i < PATIENCE; i++) {
        const pm_box was = pm_get_box(play->scene.game.world, play->scene.lift);
        tick(play, 0, 0);
        const int32_t z = pm_get_pos(play->scene.game.world, play->scene.lift).z;
        if (z != was.pos.z && z + was.size.pdepth == height) return;
    }
    fail_msg("the lift never came to height %d", (int)height);
}

static void click_at(playing *play, pm_pos pos) {
    play->scene.game.input.mouse = pm_to_screen(&play->scene.game.camera, pm_spot_at(pos));
    tick(play, PM_SDL_MOUSE(SDL_BUTTON_LEFT), 0);
}

static void click(playing *play, int32_t x, int32_t y, int32_t z) {
    click_at(play, (pm_pos){x * TILE + TILE / 2, y * TILE + TILE / 2, .z = z});
}

static bool is_walking(const playing *play) {
    return pm_has_destination(play->scene.game.world, play->scene.game.player);
}

static void assert_in_tile(const playing *play, int32_t x, int32_t y, int32_t z) {
    const pm_pos centre = pm_box_centre(hero_box(play));
    assert_int_equal(centre.x / TILE, x);
    assert_int_equal(centre.y / TILE, y);
    assert_int_equal(hero_box(play).pos.z, z);
}

static void arrive(playing *play, int32_t x, int32_t y, int32_t z) {
    for (int32_t i = 0; i < PATIENCE && is_walking(play); i++) tick(play, 0, 0);
    assert_in_tile(play, x, y, z);
}

static void click_and_arrive(playing *play, int32_t x, int32_t y, int32_t z) {
    click(play, x, y, z);
    arrive(play, x, y, z);
}

static void climb_to_the_ledge(playing *play) {
    walk_to(play, 10, 4);
    walk_to(play, 4, 4);
    walk_to(play, 4, 3);
    wait_for_lift(play, TERRACE);
    walk_to(play, 4, 2);
    wait_for_lift(play, LEDGE);
    walk_to(play, 4, 0);
    assert_in_tile(play, 4, 0, LEDGE);
}

static void run_west(playing *play, bool jumps) {
    for (int32_t i = 0; i < 100; i++) {
        const bool at_brink = hero_box(play).pos.x <= 3 * TILE;
        tick(play, SDL_SCANCODE_LEFT, jumps && at_brink && !play->in_air ? SDL_SCANCODE_SPACE : 0);
    }
}

static void keys_reach_the_flag_by_ramp_bridge_lift_and_jump(void **state) {
    playing *play = *state;
    climb_to_the_ledge(play);
    assert_in_range(play->climbed, TERRACE - 2, TERRACE); /* the last step may be the terrace's */
    assert_true(play->over_bridge > 30);
    assert_in_range(play->lifted, LEDGE - TERRACE - 1, LEDGE - TERRACE);
    assert_int_equal(play->in_air, 0);
    assert_false(play->scene.at_top);

    run_west(play, true);
    assert_true(play->in_air > 10);
    assert_in_tile(play, 0, 0, SUMMIT);
    assert_true(play->scene.at_top);
}

static void with_no_jump_the_hero_falls_into_the_gap(void **state) {
    playing *play = *state;
    climb_to_the_ledge(play);
    run_west(play, false);
    assert_in_tile(play, 2, 0, TERRACE);
    assert_false(play->scene.at_top);
}

static void a_click_leads_to_what_is_drawn_there(void **state) {
    playing *play = *state;
    click_and_arrive(play, 12, 11, 0);
    click_and_arrive(play, 7, 6, STREAM_BED);
    click_and_arrive(play, 7, 0, STREAM_BED);
    assert_true(play->under_bridge > 0);
    assert_int_equal(play->over_bridge, 0);
    click_and_arrive(play, 7, 4, TERRACE); /* on the bridge */
    click_and_arrive(play, 2, 5, TERRACE);

    const pm_pos foot_of_cliff = {11 * TILE + TILE / 2, 6 * TILE, .z = 8};
    click_at(play, foot_of_cliff);
    arrive(play, 11, 5, TERRACE);
}

static void a_click_with_no_way_there_says_so_and_a_key_ends_a_walk(void **state) {
    playing *play = *state;
    click(play, 20, 20, 0);
    assert_false(is_walking(play) || play->scene.no_way);
    click(play, 1, 1, SUMMIT);
    assert_true(play->scene.no_way && !is_walking(play));
    click(play, 10, 4, TERRACE);
    assert_true(is_walking(play) && !play->scene.no_way);
    tick(play, SDL_SCANCODE_D, 0);
    assert_false(is_walking(play));
}

static void a_hero_under_the_lift_is_not_trapped(void **state) {
    playing *play = *state;
    click_and_arrive(play, 4, 3, TERRACE);
    wait_for_lift(play, LEDGE);
    walk_to(play, 4, 2);
    for (int32_t i = 0; i < 120; i++) tick(play, 0, 0);
    assert_true(pm_blocked(play->scene.game.world, play->scene.game.player, PM_UP));
    walk_to(play, 4, 3);
    assert_in_tile(play, 4, 3, TERRACE);
}

static uint32_t brightness_at(const SDL_Surface *picture, const pm_camera *camera, pm_pos pos) {
    const pm_pixel at = pm_to_screen(camera, pm_spot_at(pos));
    const uint8_t *bytes =
        (const uint8_t *)picture->pixels + (ptrdiff_t)at.y * picture->pitch + (ptrdiff_t)at.x * 4;
    return (uint32_t)bytes[0] + bytes[1] + bytes[2];
}

static void the_bridge_shades_the_bank_and_the_stream(void **state) {
    pm_sdl_screen screen = {0};
    assert_ok(pm_sdl_open_picture(&screen, (pm_sdl_screen_def){0}, NULL));
    pm_sdl_scene view = pm_sdl_get_scene(&((playing *)*state)->scene.game);
    view.canvas = screen.canvas;
    assert_ok(pm_sdl_draw_world(&view, NULL));
    const pm_pos shaded[] = {{6 * TILE + 16, 4 * TILE + 24, .z = 0},
                             {7 * TILE + 6, 4 * TILE + 24, .z = STREAM_BED}};
    for (size_t i = 0; i < COUNT_OF(shaded); i++) {
        pm_pos sunny = shaded[i];
        sunny.y += 2 * TILE;
        assert_true(brightness_at(screen.picture, view.camera, shaded[i]) <
                    brightness_at(screen.picture, view.camera, sunny) * 9 / 10);
    }
    pm_sdl_close_screen(&screen);
}

#define PLAY(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY(keys_reach_the_flag_by_ramp_bridge_lift_and_jump),
        PLAY(with_no_jump_the_hero_falls_into_the_gap),
        PLAY(a_click_leads_to_what_is_drawn_there),
        PLAY(a_click_with_no_way_there_says_so_and_a_key_ends_a_walk),
        PLAY(a_hero_under_the_lift_is_not_trapped),
        PLAY(the_bridge_shades_the_bank_and_the_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
