/* Worlds as they are drawn, the debug overlay, and picking. */
#include "support/studio.h"

#include <string.h>

static const pm_sdl_look red = {.color = RED}, green = {.color = GREEN}, blue = {.color = BLUE};

static void draw_footprint(const pm_sdl_scene *scene, pm_mob mob, pm_spot at,
                           const pm_sdl_look *look) {
    pm_sdl_fill_box(scene, at, pm_get_box(scene->world, mob).size, look->color);
}

static const pm_sdl_look red_footprint = {.color = RED, .draw = draw_footprint};

STAGED(by_default_each_kind_of_thing_has_its_own_colour) {
    stage_turf(set, (pm_tile){.x = 1}, (pm_turf_def){.dense = true}, (pm_sdl_look){0});
    stage_turf(set, (pm_tile){.x = 3}, (pm_turf_def){.slip = 1}, (pm_sdl_look){0});
    for (int i = 0; i < 3; i++)
        set->scene.player =
            stage_mob(set, pm_at(140 + 32 * i, 14), (pm_mob_def){0}, (pm_sdl_look){0});
    set->scene.style = (pm_sdl_style){0};
    draw(set);
    const pm_sdl_color colors[] = {color_at(set, 16, 16),  color_at(set, 48, 16),
                                   color_at(set, 112, 16), color_at(set, 142, 16),
                                   color_at(set, 174, 16), color_at(set, 206, 16),
                                   color_at(set, 16, 220)};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        for (size_t j = 0; j < i; j++) assert_int_not_equal(colors[i], colors[j]);
    }
}

STAGED(the_camera_moves_zooms_and_clips_the_picture) {
    stage_mob(set, pm_at(50, 60), (pm_mob_def){0}, red_footprint);
    stage_mob(set, (pm_pos){.x = 70, .y = 60, .level = 1}, (pm_mob_def){0}, green);
    pm_sdl_fill(set->canvas, pm_sdl_bounds(set->canvas), YELLOW);
    set->camera = (pm_camera){.x = 100, .y = 130, .width = 200, .height = 80, .projection.zoom = 3};
    draw(set);
    assert_rect(patch_of(set, RED).rect, 50, 50, 48, 30);
    assert_int_equal(patch_of(set, YELLOW).count, 320 * 240 - 200 * 80);
    assert_false(SDL_RenderIsClipEnabled(set->screen.renderer));
    assert_int_equal(patch_of(set, GREEN).count, 0);
    set->camera.level = 1;
    draw(set);
    assert_int_equal(patch_of(set, RED).count, 0);
    assert_int_equal(color_at(set, 130, 70), GREEN);
}

STAGED(a_mob_is_drawn_between_ticks) {
    const pm_mob mob = stage_mob(set, pm_at(50, 60), (pm_mob_def){0}, red_footprint);
    assert_ok(pm_set_interpolation(set->world, true));
    assert_ok(pm_set_vel(set->world, mob, pm_xy(8, 0)));
    assert_ok(pm_tick(set->world));
    set->scene.lag = 0.75F;
    draw(set);
    assert_rect(patch_of(set, RED).rect, 52, 60, 16, 16);
}

static void turn_blue(const pm_sdl_scene *scene, pm_mob mob, pm_sdl_look *look) {
    if (pm_same(mob, *(const pm_mob *)scene->user)) look->color = BLUE;
}

static void paint_floor(const pm_sdl_scene *scene) {
    pm_sdl_fill(scene->canvas, (SDL_Rect){0, 0, 100, 100}, YELLOW);
    assert_int_equal(pm_sdl_draw_world(scene, NULL), PM_ERR_STATE);
}

STAGED(looks_go_by_name_and_hooks_change_them) {
    const pm_mob first = stage_mob(set, pm_at(10, 10), (pm_mob_def){.name = "imp"}, red);
    pm_mob second = pm_spawn(set->world, pm_get_type(set->world, first), pm_at(40, 10));
    stage_mob(set, pm_at(70, 10), (pm_mob_def){.name = "ghost"}, red);
    const pm_sdl_look looks[] = {
        {"imp", .color = GREEN}, {"ghost", .hidden = true}, {"imp", .color = RED}, {0}};
    set->scene.style = (pm_sdl_style){looks, .dress = turn_blue, .decorate = paint_floor};
    set->scene.user = &second;
    draw(set);
    assert_int_equal(color_at(set, 18, 15), GREEN);
    assert_int_equal(color_at(set, 48, 15), BLUE);
    assert_int_equal(color_at(set, 78, 15), YELLOW);
}

STAGED(an_isometric_floor_is_diamonds_with_no_gaps) {
    go_isometric(set);
    stage_turf(set, (pm_tile){.x = 1, .y = 1}, (pm_turf_def){0}, red);
    draw(set);
    assert_int_equal(patch_of(set, RED).count, 64 * 32 / 2);
    assert_rect(patch_of(set, RED).rect, 129, 72, 62, 32);
    set->camera.projection = (pm_projection){PM_ISOMETRIC, 3, 32, 32, 45, 23};
    set->camera.y = 120;
    draw(set);
    for (int i = 0; i < 200 * 150; i++)
        assert_int_not_equal(color_at(set, 100 + i % 200, i / 200), BLACK);
}

STAGED(what_is_in_front_hides_what_is_behind_in_any_slot_order) {
    go_isometric(set);
    set->scene.style.wall_height = 48;
    stage_mob(set, pm_at(96, 96), (pm_mob_def){0}, green);
    stage_turf(set, (pm_tile){.x = 2, .y = 2}, (pm_turf_def){.dense = true}, blue);
    stage_mob(set, pm_at(48, 48), (pm_mob_def){0}, red);
    draw(set);
    const int front = patch_of(set, GREEN).count;
    assert_int_equal(patch_of(set, RED).count, 0);
    set->looks[1].hidden = true;
    draw(set);
    assert_true(front > 150);
    assert_int_equal(patch_of(set, GREEN).count, front);
    assert_int_equal(patch_of(set, RED).count, front);
}

STAGED(a_click_finds_the_top_of_what_is_shown) {
    go_isometric(set);
    const pm_turf_type wall =
        stage_turf(set, (pm_tile){.x = 2, .y = 2}, (pm_turf_def){.dense = true}, blue);
    const pm_mob imp = stage_mob(set, pm_at(130, 40), (pm_mob_def){0}, red);
    draw(set);
    const SDL_Rect top = patch_of(set, BLUE).rect, head = patch_of(set, RED).rect;
    const pm_sdl_picked picked = pm_sdl_pick(&set->scene, (pm_pixel){top.x + top.w / 2, top.y + 2});
    assert_int_equal(picked.atom.turf.id, wall.id);
    assert_true(picked.tile.x == 2 && picked.tile.y == 2);
    const pm_pixel on_imp = {head.x + head.w / 2, head.y + 2};
    assert_true(pm_same(pm_sdl_pick(&set->scene, on_imp).atom.mob, imp));
    set->scene.player = imp;
    assert_int_equal(pm_sdl_pick(&set->scene, on_imp).atom.kind, PM_ATOM_TURF);
    assert_int_equal(pm_sdl_pick(&set->scene, (pm_pixel){5, 5}).atom.kind, PM_ATOM_EDGE);
    set->camera = (pm_camera){.width = 320, .height = 240, .projection.zoom = 2};
    assert_int_equal(pm_sdl_pick(&set->scene, (pm_pixel){141, 51}).pos.x, 70);
    assert_int_equal(pm_sdl_pick(&set->scene, (pm_pixel){141, 51}).pos.y, 25);
}

#ifndef TWO_DIMENSIONAL
STAGED(a_mob_in_the_air_is_lifted_off_its_shadow) {
    set->scene.style.floor = blue;
    stage_mob(set, (pm_pos){72, 72, .z = 30}, (pm_mob_def){0}, red_footprint);
    draw(set);
    assert_rect(patch_of(set, RED).rect, 72, 42, 16, 16);
    assert_rect(patch_of(set, color_at(set, 80, 80)).rect, 72, 72, 16, 16);
    set->looks[0].no_shadow = true;
    draw(set);
    assert_int_equal(color_at(set, 80, 80), BLUE);
    set->camera.projection.kind = PM_OVERHEAD;
    draw(set);
    assert_rect(patch_of(set, RED).rect, 72, 72, 16, 16);
}

STAGED(a_ramp_slopes_and_comes_before_who_is_on_it) {
    go_isometric(set);
    stage_mob(set, (pm_pos){66, 72, .z = 9}, (pm_mob_def){0}, red_footprint);
    stage_turf(set, (pm_tile){.x = 2, .y = 2}, (pm_turf_def){.ramp = 16, .ramp_dir = PM_EAST},
               green);
    draw(set);
    assert_int_equal(patch_of(set, RED).count, 32 * 16 / 2);
    const pm_pixel high = pm_to_screen(&set->camera, (pm_spot){92, 68, .z = 14});
    assert_int_equal(color_at(set, high.x, high.y) >> 16 & 0xffU, 0xff);
    set->looks[0].hidden = true;
    assert_in_range(pm_sdl_pick(&set->scene, high).pos.z, 12, 14);
}

STAGED(a_bridge_hides_who_is_under_it_and_takes_the_shadow_of_who_is_over) {
    stage_mob(set, (pm_pos){100, 100, .z = 60}, (pm_mob_def){0}, red_footprint);
    stage_mob(set, (pm_pos){64, 64, .z = 20},
              (pm_mob_def){.pwidth = 96, .pheight = 96, .pdepth = 4, .dense = true}, blue);
    stage_mob(set, pm_at(130, 100), (pm_mob_def){.pdepth = 8}, green);
    draw(set);
    assert_int_equal(patch_of(set, GREEN).count, 0);
    assert_int_equal(patch_of(set, RED).count, 16 * 16);
    assert_rect(patch_of(set, color_at(set, 108, 84)).rect, 100, 76, 16, 16);
}

STAGED(the_floor_hides_the_near_part_of_a_pit) {
    set->scene.style.floor = blue;
    stage_turf(set, (pm_tile){.x = 2, .y = 2}, (pm_turf_def){.pdepth = -12}, green);
    stage_mob(set, (pm_pos){72, 76, .z = -12}, (pm_mob_def){0}, red_footprint);
    draw(set);
    assert_rect(patch_of(set, GREEN).rect, 64, 76, 32, 20);
    assert_rect(patch_of(set, RED).rect, 72, 88, 16, 8);
    assert_rect(patch_of(set, color_at(set, 80, 70)).rect, 64, 64, 32, 12);
}
#endif

/* Where the overlay changes the picture. */
static SDL_Rect overlay_of(studio *set, uint32_t what) {
    pm_sdl_fill(set->canvas, pm_sdl_bounds(set->canvas), BLUE);
    assert_ok(pm_sdl_draw_debug(&set->scene, what, NULL));
    SDL_Rect changed = {0};
    color_at(set, 0, 0);
    const Uint32 *pixels = set->screen.picture->pixels;
    for (int i = 0; i < 320 * 240; i++) {
        if ((pixels[i] & 0xffffffU) != BLUE >> 8)
            SDL_UnionRect(&changed, &(SDL_Rect){i % 320, i / 320, 1, 1}, &changed);
    }
    return changed;
}

static void think(pm_world *world, const pm_mob_event *event) {
    (void)world, (void)event;
}

STAGED(each_part_of_the_overlay_marks_its_own_thing) {
    const pm_mob walker = stage_mob(set, pm_at(0, 40), pm_walker(), red);
    stage_mob(set, pm_at(200, 100), (pm_mob_def){.action = think, .sleep_range = 10}, red);
    assert_ok(pm_paint_area(set->world, (pm_tile){.x = 2, .y = 3}, (pm_tile){.x = 4, .y = 4},
                            pm_add_area(set->world, &(pm_area_def){.name = "hall"})));
    for (int i = 0; i < 3; i++) assert_ok(pm_tick(set->world));
    assert_ok(pm_move_to(set->world, walker, (pm_tile){.x = 5, .y = 1}));
    assert_rect(overlay_of(set, 0), 0, 0, 0, 0);
    assert_rect(overlay_of(set, PM_SDL_DEBUG_BOXES), 0, 40, 216, 76);
    assert_rect(overlay_of(set, PM_SDL_DEBUG_AREAS), 64, 96, 96, 64);
    assert_rect(overlay_of(set, PM_SDL_DEBUG_SLEEP), 200, 100, 16, 16);
    assert_rect(overlay_of(set, PM_SDL_DEBUG_PATHS), 8, 46, 171, 5);
    assert_true(overlay_of(set, PM_SDL_DEBUG_COUNTS).x > 240);
#ifndef NO_FLAGS
    assert_int_equal(overlay_of(set, PM_SDL_DEBUG_FLAGS).h, 16); /* against the map's west edge */
    assert_int_not_equal(color_at(set, 1, 42), BLUE);
#else
    assert_rect(overlay_of(set, PM_SDL_DEBUG_FLAGS), 0, 0, 0, 0);
#endif
}

STAGED(a_camera_far_off_the_map_shows_only_background) {
    stage_mob(set, pm_at(10, 10), (pm_mob_def){0}, red);
    const pm_camera cameras[] = {
        {.x = INT64_MIN, .y = INT64_MAX},
        {.level = 7},
        {.x = INT64_MAX, .projection = {PM_ISOMETRIC, 999, -1, 9999, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        set->camera = cameras[i];
        set->camera.width = 320, set->camera.height = 240;
        pm_sdl_fill(set->canvas, pm_sdl_bounds(set->canvas), BLUE);
        draw(set);
        assert_int_equal(patch_of(set, BLACK).count, 320 * 240);
    }
    pm_error error;
    set->camera.width = 0;
    assert_int_equal(pm_sdl_draw_world(&set->scene, &error), PM_ERR_ARGUMENT);
    assert_non_null(strstr(error.message, "width"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED_TEST(by_default_each_kind_of_thing_has_its_own_colour),
        STAGED_TEST(the_camera_moves_zooms_and_clips_the_picture),
        STAGED_TEST(a_mob_is_drawn_between_ticks),
        STAGED_TEST(looks_go_by_name_and_hooks_change_them),
        STAGED_TEST(an_isometric_floor_is_diamonds_with_no_gaps),
        STAGED_TEST(what_is_in_front_hides_what_is_behind_in_any_slot_order),
        STAGED_TEST(a_click_finds_the_top_of_what_is_shown),
#ifndef TWO_DIMENSIONAL
        STAGED_TEST(a_mob_in_the_air_is_lifted_off_its_shadow),
        STAGED_TEST(a_ramp_slopes_and_comes_before_who_is_on_it),
        STAGED_TEST(a_bridge_hides_who_is_under_it_and_takes_the_shadow_of_who_is_over),
        STAGED_TEST(the_floor_hides_the_near_part_of_a_pit),
#endif
        STAGED_TEST(each_part_of_the_overlay_marks_its_own_thing),
        STAGED_TEST(a_camera_far_off_the_map_shows_only_background),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
