/* Shapes, text, images and scale, by the pixels that they leave. */
#include "support/studio.h"

#include <SDL_image.h>
#include <math.h>
#include <string.h>

STAGED(rectangles_cover_just_their_points) {
    pm_sdl_fill(set->canvas, (SDL_Rect){10, 20, 30, 40}, RED);
    pm_sdl_outline(set->canvas, (SDL_Rect){50, 20, 10, 8}, GREEN);
    pm_sdl_fill_rounded(set->canvas, (SDL_Rect){70, 20, 10, 8}, BLUE);
    assert_rect(patch_of(set, RED).rect, 10, 20, 30, 40);
    assert_rect(patch_of(set, GREEN).rect, 50, 20, 10, 8);
    assert_int_equal(patch_of(set, GREEN).count, 32);
    assert_int_equal(patch_of(set, BLUE).count, 76);
}

STAGED(more_rectangles_than_a_batch_are_all_drawn) {
    for (int i = 0; i < 3000; i++)
        pm_sdl_fill(set->canvas, (SDL_Rect){i % 300, i / 300, 1, 1}, RED);
    assert_int_equal(patch_of(set, RED).count, 3000);
}

STAGED(translucent_shapes_blend_each_pixel_once) {
    const pm_sdl_color half = 0xff000080U;
    pm_sdl_fill_polygon(set->canvas, (pm_pixel[]){{10, 10}, {47, 10}, {47, 33}}, 3, half);
    pm_sdl_fill_polygon(set->canvas, (pm_pixel[]){{47, 33}, {10, 33}, {10, 10}}, 3, half);
    const pm_sdl_color once = color_at(set, 40, 12);
    assert_in_range(once >> 24, 127, 128);
    assert_rect(patch_of(set, once).rect, 10, 10, 37, 23);
    pm_sdl_fill_rounded(set->canvas, (SDL_Rect){70, 20, 10, 8}, half);
    pm_sdl_outline(set->canvas, (SDL_Rect){90, 20, 10, 8}, half);
    assert_int_equal(patch_of(set, once).count, 37 * 23 + 76 + 32);
}

STAGED(lines_have_both_ends_and_ellipses_fit) {
    pm_sdl_line(set->canvas, (pm_pixel){30, 15}, (pm_pixel){10, 10}, RED);
    pm_sdl_line(set->canvas, (pm_pixel){50, 40}, (pm_pixel){53, 10}, GREEN);
    pm_sdl_fill_ellipse(set->canvas, (SDL_Rect){100, 100, 80, 40}, BLUE);
    assert_rect(patch_of(set, RED).rect, 10, 10, 21, 6);
    assert_int_equal(patch_of(set, RED).count, 21);
    assert_int_equal(patch_of(set, GREEN).count, 31);
    assert_int_equal(color_at(set, 53, 10), GREEN);
    assert_rect(patch_of(set, BLUE).rect, 100, 100, 80, 40);
    assert_in_range(patch_of(set, BLUE).count, 2490, 2540); /* pi * 40 * 20 */
}

STAGED(shapes_of_any_size_are_cut_to_the_screen) {
    const pm_pixel least = {INT32_MIN, INT32_MIN}, most = {INT32_MAX, INT32_MAX};
    pm_sdl_fill(set->canvas, (SDL_Rect){-5, -5, INT32_MAX, INT32_MAX}, RED);
    pm_sdl_outline(set->canvas, (SDL_Rect){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN}, BLUE);
    pm_sdl_text(set->canvas, most, (pm_sdl_text_style){BLUE, BLUE, NAN, PM_SDL_ALIGN_RIGHT}, "far");
    assert_int_equal(patch_of(set, RED).count, 320 * 240);
    pm_sdl_fill_polygon(set->canvas,
                        (pm_pixel[]){least, {INT32_MAX, INT32_MIN}, most, {INT32_MIN, INT32_MAX}},
                        4, GREEN);
    pm_sdl_line(set->canvas, least, most, BLUE);
    assert_int_equal(patch_of(set, BLUE).count, 240);
    assert_int_equal(patch_of(set, GREEN).count, 319 * 240);
}

STAGED(text_is_laid_out_as_it_is_measured) {
    const pm_sdl_text_style style = {RED, BLUE, 2, PM_SDL_ALIGN_RIGHT};
    assert_rect(pm_sdl_measure_text(style, "caf\xc3\xa9\r\nab\n"), -48, 0, 48, 48);
    assert_rect(pm_sdl_text(set->canvas, (pm_pixel){200, 50}, style, "H%dH\nH", 8), 164, 50, 36,
                48);
    assert_rect(patch_of(set, BLUE).rect, 154, 40, 56, 58);
    assert_rect(patch_of(set, RED).rect, 165, 50, 33, 37);
    assert_int_equal(pm_sdl_text(set->canvas, (pm_pixel){0}, style, "%400s", "long").w, 400 * 12);
}

STAGED(a_point_is_whole_pixels_at_high_dpi) {
    assert_int_equal(pm_sdl_get_scale(set->canvas), 1);
    assert_int_equal(pm_sdl_set_scale(set->canvas, 9), PM_ERR_RANGE);
    assert_ok(pm_sdl_set_scale(set->canvas, 2));
    assert_rect(pm_sdl_bounds(set->canvas), 0, 0, 160, 120);
    assert_int_equal(pm_sdl_from_window(set->canvas, 101, 0).x, 50);
    stage_mob(set, pm_at(40, 50), (pm_mob_def){.floor = true}, (pm_sdl_look){.color = 0x00ff00feU});
    draw(set);
    assert_rect(patch_of(set, color_at(set, 90, 110)).rect, 80, 100, 32, 32);
    pm_sdl_text(set->canvas, (pm_pixel){10, 10}, (pm_sdl_text_style){RED, .size = 1}, "H");
    assert_rect(patch_of(set, RED).rect, 21, 20, 9, 13); /* as size 2 is at scale 1 */
}

STAGED(an_image_is_read_once_and_drawn_sharp) {
    const char *path = write_sheet("pair.png", 2, 1, 2, 0, 0);
    SDL_Texture *pair = pm_sdl_image(set->canvas, path, NULL);
    assert_non_null(pair);
    remove(path);
    assert_ptr_equal(pm_sdl_image(set->canvas, path, NULL), pair);
    pm_sdl_draw_image(set->canvas, pair, (SDL_Rect){0}, (SDL_Rect){10, 10, 40, 20});
    assert_rect(patch_of(set, cell_color(1)).rect, 30, 10, 20, 20);
    pm_error error;
    assert_null(pm_sdl_image(set->canvas, "no such.png", &error));
    assert_int_equal(error.status, PM_ERR_FILE);
    assert_non_null(strstr(error.message, "no such.png"));
}

STAGED(a_picture_is_saved_in_the_format_of_its_name) {
    pm_sdl_fill(set->canvas, (SDL_Rect){5, 6, 1, 1}, 0x123456ffU);
    const char *const names[] = {"a.png", "b.BMP"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = path_to(names[i]);
        assert_ok(pm_sdl_save_picture(set->canvas, path, NULL));
        SDL_RWops *file = SDL_RWFromFile(path, "rb");
        assert_true(i ? IMG_isBMP(file) : IMG_isPNG(file));
        SDL_Surface *saved = IMG_Load_RW(file, 1);
        assert_int_equal(saved->w, 320);
        assert_int_equal(color_in(saved, 5, 6), 0x123456ffU);
        SDL_FreeSurface(saved);
    }
    pm_error error;
    assert_int_equal(pm_sdl_save_picture(set->canvas, path_to("no/c.png"), &error), PM_ERR_FILE);
    assert_non_null(strstr(error.message, "no/c.png"));
}

TEST(what_is_missing_is_refused_by_name) {
    pm_error error;
    pm_sdl_screen screen;
    assert_null(pm_sdl_canvas_create(NULL, &error));
    assert_string_equal(error.message, "renderer is null");
    assert_int_equal(pm_sdl_open_picture(&screen, (pm_sdl_screen_def){.width = -1}, &error),
                     PM_ERR_RANGE);
    assert_string_equal(error.message, "a screen's sides are 1 to 16384 points, not -1 by 640");
    assert_null(screen.canvas);
    pm_sdl_fill_rounded(NULL, (SDL_Rect){0, 0, 9, 9}, RED);
    pm_sdl_line(NULL, (pm_pixel){0}, (pm_pixel){9, 9}, RED);
    assert_int_equal(pm_sdl_text(NULL, (pm_pixel){0}, (pm_sdl_text_style){0}, "a").w, 0);
    assert_int_equal(pm_sdl_save_picture(NULL, "a.png", NULL), PM_ERR_ARGUMENT);
    assert_int_equal(pm_sdl_draw_world(&(pm_sdl_scene){0}, &error), PM_ERR_ARGUMENT);
    assert_string_equal(error.message, "the scene has no canvas");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED_TEST(rectangles_cover_just_their_points),
        STAGED_TEST(more_rectangles_than_a_batch_are_all_drawn),
        STAGED_TEST(translucent_shapes_blend_each_pixel_once),
        STAGED_TEST(lines_have_both_ends_and_ellipses_fit),
        STAGED_TEST(shapes_of_any_size_are_cut_to_the_screen),
        STAGED_TEST(text_is_laid_out_as_it_is_measured),
        STAGED_TEST(a_point_is_whole_pixels_at_high_dpi),
        STAGED_TEST(an_image_is_read_once_and_drawn_sharp),
        STAGED_TEST(a_picture_is_saved_in_the_format_of_its_name),
        cmocka_unit_test(what_is_missing_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
