/* Keys, the mouse and a virtual game controller, as far as the steering. */
#include "support/studio.h"

#include <math.h>

static void send_key(pm_sdl_input *input, Uint32 type, SDL_Scancode key, bool repeat) {
    pm_sdl_read_event(input, &(SDL_Event){.key = {type, .repeat = repeat, .keysym.scancode = key}});
}

TEST(arrows_and_wasd_steer_and_opposites_cancel) {
    const SDL_Scancode keys[] = {SDL_SCANCODE_UP,   SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT,
                                 SDL_SCANCODE_LEFT, SDL_SCANCODE_W,    SDL_SCANCODE_S,
                                 SDL_SCANCODE_D,    SDL_SCANCODE_A};
    for (unsigned i = 0; i < COUNT_OF(keys); i++) {
        pm_sdl_input input = {0};
        send_key(&input, SDL_KEYDOWN, keys[i], false);
        assert_int_equal(pm_sdl_get_dir(&input, NULL), 1U << i % 4);
        pm_sdl_press(&input, (pm_sdl_key)keys[i ^ 2U]);
        assert_int_equal(pm_sdl_get_dir(&input, NULL), 1U << i % 4 | 1U << (i ^ 2U) % 4);
        assert_float_equal(fabsf(pm_sdl_get_steering(&input, NULL).x), 0.7071, 1e-4);
        assert_int_equal(pm_sdl_get_dir(&input, &(pm_sdl_controls){.four_way = true}),
                         1U << (i ^ 2U) % 4);
        pm_sdl_press(&input, (pm_sdl_key)keys[i ^ 5U]);
        assert_int_equal(pm_sdl_get_dir(&input, NULL), 1U << (i ^ 2U) % 4);
    }
}

TEST(a_tap_counts_for_one_tick_and_a_repeat_for_none) {
    pm_sdl_input input = {0};
    send_key(&input, SDL_KEYDOWN, SDL_SCANCODE_UP, false);
    send_key(&input, SDL_KEYUP, SDL_SCANCODE_UP, false);
    assert_true(input.released[SDL_SCANCODE_UP]);
    assert_int_equal(pm_sdl_get_dir(&input, NULL), PM_NORTH);
    pm_sdl_end_tick(&input);
    send_key(&input, SDL_KEYDOWN, SDL_SCANCODE_UP, true);
    assert_int_equal(pm_sdl_get_dir(&input, NULL), 0);
    assert_int_equal(pm_sdl_take_press(&input), SDL_SCANCODE_UP);
    assert_int_equal(pm_sdl_take_press(&input), 0);
    for (pm_sdl_key key = -9; key < PM_SDL_KEY_COUNT + 9; key++) pm_sdl_press(&input, key);
    assert_int_equal(pm_sdl_take_press(&input), PM_SDL_KEY_COUNT - PM_SDL_MAX_PRESSES);
}

TEST(keys_are_rebound_unbound_and_locked) {
    pm_sdl_controls controls = {.north = {SDL_SCANCODE_I}, .east = {PM_SDL_UNBOUND}};
    pm_sdl_input input = {.held = {[SDL_SCANCODE_UP] = true, [SDL_SCANCODE_RIGHT] = true}};
    assert_int_equal(pm_sdl_get_dir(&input, &controls), 0);
    input.held[SDL_SCANCODE_I] = input.held[SDL_SCANCODE_LEFT] = true;
    assert_int_equal(pm_sdl_get_dir(&input, &controls), PM_NORTHWEST);
    controls.locked = true;
    assert_int_equal(pm_sdl_get_dir(&input, &controls), 0);
}

TEST(the_dead_zone_is_round_and_speed_rises_from_its_rim) {
    pm_sdl_input input = {.stick_x = 0.17F, .stick_y = 0.17F};
    assert_int_equal(pm_sdl_get_dir(&input, NULL), 0);
    assert_int_equal(pm_sdl_get_dir(&input, &(pm_sdl_controls){.dead_zone = -1}), PM_SOUTHEAST);
    input.stick_x = 0.375F, input.stick_y = -0.5F;
    assert_float_equal(pm_sdl_get_steering(&input, NULL).x, 0.3, 1e-5);
    assert_float_equal(pm_sdl_get_steering(&input, NULL).y, -0.4, 1e-5);
    assert_int_equal(pm_sdl_get_dir(&input, &(pm_sdl_controls){.four_way = true}), PM_NORTH);
    input.stick_x = NAN;
    assert_int_equal(pm_sdl_get_dir(&input, NULL), 0);
}

static void pump(pm_sdl_pads *pads, pm_sdl_input *input) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        pm_sdl_plug_pads(pads, &event);
        pm_sdl_read_event(input, &event);
    }
}

static size_t count_of(const pm_sdl_pads *pads) {
    size_t count = 0;
    for (size_t i = 0; i < PM_SDL_MAX_PADS; i++) count += pads->open[i] != NULL;
    return count;
}

TEST(a_controller_is_plugged_in_steers_and_is_pulled_out) {
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    pm_sdl_pads pads = {0};
    pm_sdl_input input = {0};
    pump(&pads, &input);
    const size_t real = count_of(&pads);
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    pump(&pads, &input);
    pm_sdl_plug_pads(&pads, &(SDL_Event){.cdevice = {SDL_CONTROLLERDEVICEADDED, .which = index}});
    assert_int_equal(count_of(&pads), real + 1);

    SDL_Joystick *stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    pump(&pads, &input);
    assert_float_equal(pm_sdl_get_steering(&input, NULL).x, -1, 1e-6);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    pump(&pads, &input);
    assert_int_equal(pm_sdl_get_dir(&input, NULL), PM_SOUTH);

    SDL_JoystickDetachVirtual(index);
    pump(&pads, &input);
    pm_sdl_end_tick(&input);
    assert_int_equal(pm_sdl_get_dir(&input, NULL), 0);
    assert_int_equal(count_of(&pads), real);
    pm_sdl_close_pads(&pads);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

STAGED(up_is_up_the_screen_and_steering_ends_a_path) {
    const pm_mob mob = stage_mob(set, pm_at(100, 100), pm_walker(), (pm_sdl_look){0});
    pm_sdl_input input = {0};
    assert_ok(pm_move_to(set->world, mob, (pm_tile){.x = 8, .y = 3}));
    assert_ok(pm_sdl_steer(set->world, mob, &input, NULL, PM_ISOMETRIC));
    assert_true(pm_has_destination(set->world, mob));
    pm_sdl_press(&input, SDL_SCANCODE_UP);
    assert_ok(pm_sdl_steer(set->world, mob, &input, NULL, PM_ISOMETRIC));
    assert_ok(pm_tick(set->world));
    assert_false(pm_has_destination(set->world, mob));
    assert_int_equal(pm_get_facing(set->world, mob), PM_NORTHWEST);
    assert_ok(pm_sdl_steer(set->world, mob, &input, &(pm_sdl_controls){.along_axes = true},
                           PM_ISOMETRIC));
    assert_ok(pm_tick(set->world));
    assert_int_equal(pm_get_facing(set->world, mob), PM_NORTH);
    assert_int_equal(pm_sdl_steer(set->world, (pm_mob){0}, &input, NULL, PM_TOP_DOWN),
                     PM_ERR_STALE);
#ifndef TWO_DIMENSIONAL
    pm_sdl_press(&input, SDL_SCANCODE_SPACE);
    assert_ok(
        pm_sdl_steer(set->world, mob, &input, &(pm_sdl_controls){.locked = true}, PM_TOP_DOWN));
    assert_true(pm_get_vel(set->world, mob).z == 0);
    assert_ok(pm_sdl_steer(set->world, mob, &input, NULL, PM_TOP_DOWN));
    assert_true(pm_get_vel(set->world, mob).z == 8);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_and_wasd_steer_and_opposites_cancel),
        cmocka_unit_test(a_tap_counts_for_one_tick_and_a_repeat_for_none),
        cmocka_unit_test(keys_are_rebound_unbound_and_locked),
        cmocka_unit_test(the_dead_zone_is_round_and_speed_rises_from_its_rim),
        cmocka_unit_test(a_controller_is_plugged_in_steers_and_is_pulled_out),
        STAGED_TEST(up_is_up_the_screen_and_steering_ends_a_path),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
