/* Sprite sheets, tilesets, and the art of maps. */
#include "support/studio.h"

#include <pixelmove/map.h>
#include <string.h>

STAGED(a_sprite_goes_by_facing_state_and_tick) {
    const pm_sdl_sprite sheet = {write_sheet("walk.png", 4, 8, 24, 1, 2),
                                 .width = 24,
                                 .height = 24,
                                 .margin = 1,
                                 .spacing = 2,
                                 .moving = {1, 2, 3},
                                 .jumping = {.first = 3},
                                 .facings = 8};
    const pm_mob mob = stage_mob(set, pm_at(100, 100), pm_walker(), (pm_sdl_look){.sprite = sheet});
    const pm_dir rows[] = {PM_SOUTH,     PM_NORTH,     PM_EAST,      PM_WEST,
                           PM_SOUTHEAST, PM_SOUTHWEST, PM_NORTHEAST, PM_NORTHWEST};
    for (int row = 0; row < 8; row++) {
        assert_ok(pm_set_facing(set->world, mob, rows[row]));
        draw(set);
        assert_rect(patch_of(set, cell_color(4 * row)).rect, 96, 92, 24, 24);
    }
    set->looks[0].sprite.facings = 4; /* northwest shows as west */
    draw(set);
    assert_int_equal(color_at(set, 108, 108), cell_color(12));
    for (int tick = 1; tick <= 7; tick++) {
        assert_ok(pm_move(set->world, mob, PM_NORTH));
        assert_ok(pm_tick(set->world));
        draw(set);
        assert_int_equal(patch_of(set, cell_color(5 + tick / 3 % 2)).count, 24 * 24);
    }
#ifndef TWO_DIMENSIONAL
    assert_ok(pm_jump(set->world, mob));
    assert_ok(pm_tick(set->world));
    draw(set);
    assert_int_equal(patch_of(set, cell_color(7)).count, 24 * 24);
#endif
}

STAGED(a_tall_tile_hides_who_is_behind_it) {
    const char *tiles = write_sheet("tiles.png", 2, 2, 32, 0, 0);
    set->scene.style.floor.sprite = (pm_sdl_sprite){tiles, .width = 32, .height = 32};
    stage_turf(set, (pm_tile){.x = 2, .y = 2}, (pm_turf_def){.dense = true},
               (pm_sdl_look){.sprite = {tiles, .width = 32, .standing = {.first = 1}}});
    stage_mob(set, pm_at(70, 40), (pm_mob_def){0}, (pm_sdl_look){.color = RED});
    draw(set);
    assert_rect(patch_of(set, cell_color(1)).rect, 64, 32, 32, 32);
    assert_rect(patch_of(set, cell_color(3)).rect, 64, 64, 32, 32);
    assert_int_equal(patch_of(set, cell_color(0)).count, 58 * 32 * 32);
}

STAGED(a_missing_image_is_told_once_and_leaves_the_box) {
    stage_mob(set, pm_at(70, 40), (pm_mob_def){0},
              (pm_sdl_look){.color = RED, .sprite.image = "lost.png"});
    pm_error error;
    assert_int_equal(pm_sdl_draw_world(&set->scene, &error), PM_ERR_FILE);
    assert_non_null(strstr(error.message, "lost.png"));
    assert_int_equal(color_at(set, 78, 45), RED);
    draw(set);
}

#define SQUARE "orientation='orthogonal' tilewidth='32' tileheight='32'"
#define SHEET                                                                                      \
    "<tileset firstgid='1' tilewidth='32' tileheight='32' columns='2' tilecount='4'><image "       \
    "source='art.png' width='64' height='64'/>"
#define QUARTERS                                                                                   \
    "<tileset firstgid='9' tilewidth='64' tileheight='64' columns='1' tilecount='1'><image "       \
    "source='art.png' width='64' height='64'/></tileset>"
#define LAYER(attributes, cells)                                                                   \
    "<layer width='2' height='2' " attributes "><data encoding='csv'>" cells "</data></layer>"

/* Makes the studio's world of a map of 2 by 2 cells, and draws it. */
static pm_map *show_map(studio *set, const char *attributes, const char *contents) {
    static const char *path;
    if (!path) path = write_sheet("art.png", 2, 2, 32, 0, 0);
    char text[2048];
    snprintf(text, sizeof text, "<map width='2' height='2' %s>%s</map>", attributes, contents);
    pm_error error;
    pm_map *map = pm_map_load_memory(text, strlen(text), path,
                                     &(pm_map_load_def){.format = PM_MAP_TILED_XML}, &error);
    pm_world_destroy(set->world);
    set->scene.world = set->world = pm_map_build(map, NULL, &error).world;
    if (!set->world) fail_msg("%s", error.message);
    set->scene.map = map;
    set->camera.projection = pm_map_projection(map);
    draw(set);
    return map;
}

STAGED(a_map_s_art_stands_for_its_walls) {
    pm_map *map = show_map(set, SQUARE,
                           SHEET "</tileset>" LAYER("name='ground'", "1,2,3,0")
                               LAYER("name='collision' visible='0'", "0,4,0,0")
                                   LAYER("name='decals' offsetx='100' offsety='-8'", "0,0,4,0"));
    assert_true(
        pm_get_turf_def(set->world, pm_get_turf(set->world, (pm_tile){.x = 1}).turf)->dense);
    assert_rect(patch_of(set, cell_color(0)).rect, 0, 0, 32, 32);
    assert_int_equal(patch_of(set, cell_color(1)).count, 32 * 32);
    assert_rect(patch_of(set, cell_color(3)).rect, 100, 24, 32, 32);
    assert_int_equal(color_at(set, 48, 48), BLACK);
    map->layers[0].opacity = 0.5;
    draw(set);
    assert_in_range(color_at(set, 8, 8) >> 16 & 0xffU, 98, 101);
    pm_map_destroy(map);
}

STAGED(walls_whose_image_is_missing_are_boxes) {
    pm_map *map = show_map(
        set, SQUARE,
        SHEET "</tileset><tileset firstgid='5' tilewidth='32' tileheight='32' columns='1' "
              "tilecount='1'><image source='gone.png' width='32' height='32'/></tileset>" LAYER(
                  "name='ground'", "1,1,1,1") LAYER("name='walls'", "0,0,0,5"));
    assert_int_equal(patch_of(set, cell_color(0)).count, 3 * 32 * 32);
    assert_int_not_equal(color_at(set, 48, 44), BLACK);
    pm_map_destroy(map);
}

STAGED(all_eight_flips_put_each_corner_in_its_place) {
    pm_map *map = show_map(set, SQUARE, QUARTERS LAYER("name='ground'", "0,0,9,0"));
    for (uint32_t flips = 0; flips < 8; flips++) {
        const uint32_t cell = map->layers[0].cells[2] = 9 | flips << 29;
        draw(set);
        for (int corner = 0; corner < 4; corner++) {
            const int x = corner % 2 ^ !!(cell & PM_MAP_FLIP_X),
                      y = corner / 2 ^ !!(cell & PM_MAP_FLIP_Y);
            const int shown = cell & PM_MAP_FLIP_DIAGONAL ? 2 * x + y : 2 * y + x;
            assert_rect(patch_of(set, cell_color(shown)).rect, corner % 2 * 32, corner / 2 * 32, 32,
                        32);
        }
    }
    pm_map_destroy(map);
}

STAGED(a_tile_s_animation_follows_the_ticks) {
    pm_map *map = show_map(
        set, SQUARE,
        SHEET "<tile id='0'><animation><frame tileid='2' duration='100'/><frame tileid='3' "
              "duration='50'/></animation></tile></tileset>" LAYER("name='water'", "1,0,0,0"));
    for (int tick = 0; tick < 11; tick++) {
        draw(set);
        assert_int_equal(color_at(set, 8, 8), cell_color(tick % 9 < 6 ? 2 : 3));
        assert_ok(pm_tick(set->world));
    }
    pm_map_destroy(map);
}

STAGED(mobs_go_under_roofs_and_behind_objects) {
    pm_map *map =
        show_map(set, SQUARE,
                 SHEET "</tileset>" LAYER("name='Over 2'", "2,0,0,0")
                     LAYER("name='Overgrowth'",
                           "0,3,0,0") "<objectgroup name='trees'><object id='1' gid='4' x='0' "
                                      "y='64' width='16' height='40'/></objectgroup>");
    const pm_mob mob = stage_mob(set, pm_at(8, 8), (pm_mob_def){0}, (pm_sdl_look){.color = RED});
    draw(set);
    assert_int_equal(patch_of(set, RED).count, 0);
    assert_ok(pm_set_pos(set->world, mob, pm_at(40, 8)));
    draw(set);
    assert_int_equal(color_at(set, 48, 14), RED);
    map->layers[0].visible = false;
    assert_ok(pm_set_pos(set->world, mob, pm_at(0, 16)));
    draw(set);
    assert_rect(patch_of(set, cell_color(3)).rect, 0, 24, 16, 40);
    assert_int_equal(patch_of(set, cell_color(3)).count, 16 * 40);
    assert_int_equal(color_at(set, 8, 20), RED);
    map->layers[2].parallax_x = 0.999; /* now it is a backdrop */
    draw(set);
    assert_true(patch_of(set, cell_color(3)).count < 16 * 40);
    pm_map_destroy(map);
}

STAGED(an_image_layer_repeats_with_parallax_and_a_clear_colour) {
    set->camera.x = 40;
    pm_map *map = show_map(set, SQUARE " parallaxoriginx='20'",
                           "<imagelayer name='sky' repeatx='1' parallaxx='0.5' offsety='10'><image "
                           "source='art.png' trans='02c832'/></imagelayer>");
    /* The middle of the view is 180 past the origin, so the image starts at 90 - 40. */
    assert_int_equal(color_at(set, 50, 10), cell_color(0));
    assert_int_equal(color_at(set, 49, 10), BLACK);
    assert_rect(patch_of(set, cell_color(0)).rect, 0, 10, 320, 32);
    assert_int_equal(patch_of(set, cell_color(1)).count, 0);
    pm_map_destroy(map);
}

STAGED(an_isometric_tile_stands_on_its_diamond) {
    set->camera.x = -160, set->camera.y = -40;
    pm_map *map = show_map(set, "orientation='isometric' tilewidth='64' tileheight='32'",
                           QUARTERS LAYER("name='ground'", "0,9,0,0"));
    assert_rect(patch_of(set, cell_color(2)).rect, 160, 56, 32, 32);
    pm_map_destroy(map);
}

STAGED(the_tutorial_s_map_shows_its_art) {
    pm_map *map = pm_map_load("docs/tutorial/meadow.tmx", NULL, NULL);
    assert_non_null(map);
    assert_int_equal(map->warning_count, 0);
    pm_world_destroy(set->world);
    set->scene.world = set->world = pm_map_build(map, NULL, NULL).world;
    set->scene.map = map;
    draw(set);
    assert_true(patch_of(set, 0x5da85aff).count > 320 * 240 / 3); /* grass */
    pm_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED_TEST(a_sprite_goes_by_facing_state_and_tick),
        STAGED_TEST(a_tall_tile_hides_who_is_behind_it),
        STAGED_TEST(a_missing_image_is_told_once_and_leaves_the_box),
        STAGED_TEST(a_map_s_art_stands_for_its_walls),
        STAGED_TEST(walls_whose_image_is_missing_are_boxes),
        STAGED_TEST(all_eight_flips_put_each_corner_in_its_place),
        STAGED_TEST(a_tile_s_animation_follows_the_ticks),
        STAGED_TEST(mobs_go_under_roofs_and_behind_objects),
        STAGED_TEST(an_image_layer_repeats_with_parallax_and_a_clear_colour),
        STAGED_TEST(an_isometric_tile_stands_on_its_diamond),
        STAGED_TEST(the_tutorial_s_map_shows_its_art),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
