/* Maps from strings. */
#include "../support/fixture.h"

#include <string.h>

enum { WIDTH = 5, HEIGHT = 3, LEVELS = 2 };

typedef struct {
    pm_world *world;
    pm_mob player;
    pm_legend_entry legend[6];
} scene;

static void open_scene(scene *made) {
    pm_world *world =
        open_world((pm_world_def){.width = WIDTH, .height = HEIGHT, .levels = LEVELS});
    const pm_mob_def small = {.name = "small", .pwidth = 20, .pheight = 11, .data_size = 4};
    const pm_mob_def wide = {.pwidth = 40};
    const pm_turf_type grass = pm_add_turf_type(world, &(pm_turf_def){.name = "grass"});
    *made = (scene){
        .world = world,
        .legend = {{.symbol = '#', .turf = fixture_of(world)->wall},
                   {.symbol = ',', .turf = grass, .area = pm_add_area(world, &(pm_area_def){0})},
                   {'@', grass, pm_add_mob_type(world, &small), {0}, &made->player},
                   {.symbol = 'W', .mob = pm_add_mob_type(world, &wide)}}};
}

static pm_status place(scene *made, const char *text) {
    return pm_place_text(made->world, (pm_tile){0}, text, made->legend);
}

static void assert_turfs(const scene *made, const char *want) {
    char got[WIDTH * HEIGHT * LEVELS + 1] = {0};
    for (int32_t i = 0; i < WIDTH * HEIGHT * LEVELS; i++) {
        const pm_tile tile = {i % WIDTH, i / WIDTH % HEIGHT, i / (WIDTH * HEIGHT)};
        const uint32_t id = pm_get_turf(made->world, tile).turf.id;
        got[i] = ".#,"[(id != 0) + (id == made->legend[1].turf.id)];
    }
    assert_string_equal(got, want);
}

static void assert_untouched(const scene *made) {
    assert_turfs(made, "..............................");
    assert_int_equal(pm_get_stats(made->world).mobs, 0);
    assert_int_equal(pm_get_area_bounds(made->world, made->legend[1].area).tiles, 0);
    assert_int_equal(made->player.slot, 0);
}

TEST(every_way_of_saving_a_text_gives_one_map) {
    const char *const texts[] = {"####\n#@,\n\n.W#", "\n\n####\n#@,\n\n\n.W#\n\n",
                                 "\xEF\xBB\xBF####\r\n#@,\r\n\r\n.W#\r\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const pm_world_def size = pm_measure_text(texts[i]);
        assert_true(size.width == 4 && size.height == 2 && size.levels == 2);
        scene made;
        open_scene(&made);
        assert_ok(place(&made, texts[i]));
        assert_turfs(&made, "####.#,,.........#............");
        assert_at(made.world, made.player, 38, 42);
        const pm_mob wide = pm_next(made.world, made.player);
        assert_at(made.world, wide, 32, 0);
        assert_int_equal(pm_get_pos(made.world, wide).level, 1);
        assert_int_equal(pm_get_area(made.world, (pm_tile){2, 1, 0}).id, 1);
        assert_int_equal(pm_get_area_bounds(made.world, made.legend[1].area).tiles, 1);
        close_world(made.world);
    }
    assert_int_equal(pm_measure_text(NULL).width, 0);
}

TEST(a_space_keeps_its_tile_and_a_dot_clears_it) {
    scene made;
    open_scene(&made);
    assert_ok(place(&made, "#####\n#####"));
    assert_ok(pm_place_text(made.world, (pm_tile){1, 1, 0}, ". .      \n,", made.legend));
    assert_turfs(&made, "######.#.#.,..................");
    made.legend[4] = (pm_legend_entry){.symbol = ' ', .turf = made.legend[1].turf};
    assert_ok(place(&made, " "));
    assert_turfs(&made, ",#####.#.#.,..................");
    close_world(made.world);
}

static void assert_refused(scene *made, const char *text, pm_status status, const char *cause) {
    assert_int_equal(place(made, text), status);
    assert_non_null(strstr(pm_last_error(made->world)->message, cause));
    assert_untouched(made);
}

TEST(a_fault_is_named_and_changes_nothing) {
    scene made;
    open_scene(&made);
    assert_refused(&made, "\n#@\n,x", PM_ERR_FORMAT, "line 3, column 2: 'x' is not in the legend");
    assert_refused(&made, "#\xC3\xA9", PM_ERR_FORMAT, "line 1, column 2: byte 0xC3");
    assert_refused(&made, "@#####", PM_ERR_RANGE, "line 1, column 6: tile.x is 5");
    assert_refused(&made, "#\n\n#\n\n#", PM_ERR_RANGE, "line 5, column 1: tile.level is 2");
    assert_refused(&made, "####W", PM_ERR_RANGE, "line 1, column 5: pos.x is 128");
    assert_refused(&made, NULL, PM_ERR_ARGUMENT, "text is null");
    made.legend[4] = (pm_legend_entry){.symbol = '#'};
    assert_refused(&made, "#", PM_ERR_ARGUMENT, "legend '#': it is there twice");
    made.legend[4] = (pm_legend_entry){.symbol = 'm', .mob = {99}};
    assert_refused(&made, "#", PM_ERR_ARGUMENT, "legend 'm': type 99 is unknown");
    made.legend[4] = (pm_legend_entry){.symbol = '\t'};
    assert_refused(&made, "#", PM_ERR_RANGE, "symbol is 9");
    assert_int_equal(pm_place_text(NULL, (pm_tile){0}, "", made.legend), PM_ERR_ARGUMENT);
    close_world(made.world);
}

TEST(running_out_of_memory_takes_it_all_back) {
    size_t failures = 0;
    for (bool placed = false; !placed; failures += !placed) {
        scene made;
        open_scene(&made);
        counting_heap *heap = &fixture_of(made.world)->heap;
        heap->fail_at = heap->requests + failures + 1;
        heap->stays_out = true;
        const pm_status status = place(&made, "#,W\n@,#");
        placed = status == PM_OK;
        if (!placed) {
            assert_int_equal(status, PM_ERR_MEMORY);
            assert_untouched(&made);
        }
        close_world(made.world);
    }
    assert_in_range(failures, 3, 20);
}

TEST(types_are_found_by_name) {
    scene made;
    open_scene(&made);
    assert_int_equal(pm_turf_type_named(made.world, "grass").id, made.legend[1].turf.id);
    assert_int_equal(pm_mob_type_named(made.world, "small").id, made.legend[2].mob.id);
    assert_int_equal(pm_mob_type_named(made.world, "grass").id, 0);
    assert_int_equal(pm_turf_type_named(made.world, NULL).id, 0);
    assert_int_equal(pm_mob_type_named(NULL, "small").id, 0);
    close_world(made.world);
}

#ifndef TWO_DIMENSIONAL
TEST(a_mob_starts_on_top_of_its_turf) {
    scene made;
    open_scene(&made);
    made.legend[2].turf = pm_add_turf_type(made.world, &(pm_turf_def){.pdepth = 12});
    assert_ok(place(&made, "@"));
    assert_int_equal(pm_get_pos(made.world, made.player).z, 12);
    made.legend[2].turf = made.legend[0].turf;
    assert_ok(place(&made, "@"));
    assert_int_equal(pm_get_pos(made.world, made.player).z, 0);
    close_world(made.world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_text_gives_one_map),
        cmocka_unit_test(a_space_keeps_its_tile_and_a_dot_clears_it),
        cmocka_unit_test(a_fault_is_named_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_takes_it_all_back),
        cmocka_unit_test(types_are_found_by_name),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_mob_starts_on_top_of_its_turf),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
