/* Reading Tiled's files. */
#define _POSIX_C_SOURCE 200809L
#include "support/tiled_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The first four hold the cells 1, 0, 2, 3x, 4xyd and 9; the others, thousands of zeros. */
#define PLAIN "AQAAAAAAAAACAAAAAwAAgAQAAOAJAAAA"
#define ZLIB "eJxjZIAAJiBmZmBoYGFgeMAJZAMACZgBdA=="
#define GZIP "H4sIAAAAAAACA2NkgAAmIGZmYGhgYWB4wAlkAwB03hllGAAAAA=="
#define ZSTD "KLUv/SAYwQAAAQAAAAAAAAACAAAAAwAAgAQAAOAJAAAA"
#define LONG_ZLIB "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3gAnDwAB"
#define LONG_ZSTD "KLUv/aA/Qg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAPsRCgA="

#define XML_DATA(attributes, text)                                                                 \
    TMX(TILESET("") "<layer name='a'><data " attributes ">" text "</data></layer>")
#define JSON_DATA(members)                                                                         \
    TMJ("`tilesets`: [{`firstgid`: 1}], `layers`: [{`type`: `tilelayer`, `name`: `a`, " members    \
        "}]")
#define BASE64(method) "encoding='base64' compression='" method "'"

static void check_layer(const char *const *files, size_t index, const char *wanted) {
    pm_map *map = map_from_files(files);
    assert_true(index < map->layer_count);
    assert_string_equal(describe_layer(map, &map->layers[index]), wanted);
    pm_map_destroy(map);
}

static void check_refused(const char *const *files, pm_status status, const char *wanted) {
    pm_error error = {0};
    if (load_files(files, &error)) fail_msg("loaded: %s", files[1]);
    if (strncmp(error.message, wanted, strlen(wanted)) != 0)
        fail_msg("wanted \"%s\", not \"%s\"", wanted, error.message);
    assert_int_equal(error.status, status);
}

/* ---- What is read ---- */

static const char yard[] =
    "5x4 of 16x16 from 0,0 orientation 0 background FF102030 {music=f:" SAMPLES
    "sounds/rain.ogg title=s:The café's\nyard wind=n:0.1}\n"
    "sky/ from 1: 1 of 56x38 in 0 columns, margin 0 spacing 0 offset 2,-3\n"
    " 0/ " SAMPLES "art/yard.png 56x38\n"
    "yard/ from 2: 6 of 16x16 in 3 columns, margin 1 spacing 2 offset 0,0 " SAMPLES
    "art/yard.png 56x38 trans FFFF00FF\n"
    " 1/ {collides=b:true}\n"
    " 2/water 2 for 200 0 for 100\n"
    " 3/\n"
    "  #1 / rectangle 0,0 4x16\n"
    " 5/door\n"
    "ground/ |3,3,3,3,3 |3,2,2,4,5x |3,2,2,4,0 |3,3,3,3,3\n"
    "outer/ opacity 0.5 offset 4,2 parallax 0.5,1 tint FFFF8000\n"
    "inner/ in outer hidden opacity 0.25 offset 5,2 parallax 0.5,1 tint FFFF8000\n"
    "mist/ in inner hidden opacity 0.25 offset 15,22 parallax 0.5,1 tint FFFF8000 "
    "repeats 1,0 " SAMPLES "art/yard.png 56x38\n"
    "things/ in order\n"
    "  #1 player/ point 24,24 0x0\n"
    "  #2 gate/door rectangle 64,48 16x16 anchor 0,1 tile 7 {key=s:brass locked=b:true}\n"
    "  #3 pond/ ellipse 40.5,20 20x10 turned 30 hidden\n"
    "  #4 bed/flowers polygon 16,32 0x0 (0,0) (8,0) (4,-6.5)\n"
    "  #5 patrol/ polyline 20,40 0x0 (0,0) (20,0)\n"
    "  #6 / label 0,0 80x16 \"Keep & out\"\n"
    "  #7 /wall rectangle 36,40 6x8";

static const char *const yards[] = {SAMPLES "yard.tmx", SAMPLES "yard.tmj"};

TEST(a_map_is_the_same_in_xml_and_as_tiled_exports_it_to_json) {
    for (size_t i = 0; i < COUNT_OF(yards); i++) {
        pm_map *map = map_from_file(yards[i]);
        assert_string_equal(describe_map(map), yard);
        assert_int_equal(map->format, i ? PM_MAP_TILED_JSON : PM_MAP_TILED_XML);
        assert_int_equal(map->cell_count, 19);
        assert_int_equal(map->object_count, 7);
        assert_int_equal(map->warning_count, 0);
        pm_map_rect part;
        assert_ptr_equal(pm_map_picture_of(map, 7 | PM_MAP_FLIP_X, &part), &map->tilesets[1].image);
        assert_memory_equal(&part, (&(pm_map_rect){37, 19, 16, 16}), sizeof part);
        assert_ptr_equal(pm_map_picture_of(map, 1, &part), &map->tilesets[0].tiles[0].image);
        assert_memory_equal(&part, (&(pm_map_rect){0, 0, 56, 38}), sizeof part);
        assert_null(pm_map_picture_of(map, PM_MAP_FLIP_X, &part));
        assert_ptr_equal(pm_map_layer_named(map, "things"), &map->layers[4]);
        assert_true(pm_map_property_named(map->properties, "wind")->number == 0.1);
        pm_map_destroy(map);
    }
}

TEST(every_encoding_gives_the_same_cells) {
    static const char *const texts[] = {
        XML_DATA("encoding='csv'", "\n1,0,2,\n2147483651,3758096388,9\n"),
        XML_DATA("encoding=' CSV'", "1; 0; 2;\n-2147483645\t3758096388.0,9,,"),
        XML_DATA("", "<tile gid='1'/><tile/><tile gid='2'/>\n<tile gid='2147483651'/>"
                     "<tile gid='3758096388'/><tile gid='9'></tile>"),
        XML_DATA("encoding='base64'", "\n   " PLAIN "\n  "),
        XML_DATA(BASE64("zlib"), ZLIB),
        XML_DATA(BASE64("gzip"), GZIP),
        XML_DATA(BASE64("zlib"), GZIP),
        XML_DATA(BASE64("Zstd"), ZSTD),
        JSON_DATA("`data`: [1, 0, 2, 2147483651, 3758096388, 9]"),
        JSON_DATA("`data`: [1, 2147483648, 2, // top\n 2147483651, 3758096388, 9,],"),
        JSON_DATA("`encoding`: `base64`, `compression`: ``, `data`: `" PLAIN "`"),
        JSON_DATA("`data`: `" ZSTD "`, `compression`: `zstd`, `encoding`: `base64`"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        check_layer(FILES("map", texts[i]), 0, "a/ |1,0,2 |3x,4xyd,9");
}

#define CHUNKS                                                                                     \
    TILESET("")                                                                                    \
    "<layer name='a'><data encoding='csv'>"                                                        \
    "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"                                    \
    "<chunk x='0' y='0' width='2' height='2'>0,2,0,0</chunk></data></layer>"                       \
    "<layer name='empty'><data encoding='csv'/></layer>"                                           \
    "<objectgroup name='b'><object x='-8' y='4'/></objectgroup><imagelayer name='c'/>"

TEST(an_infinite_map_is_as_large_as_its_cells_and_all_moves_with_them) {
    pm_map *map = map_from_files(FILES("map", TMX_WITH("infinite='1'", CHUNKS)));
    assert_int_equal(map->origin_x, -1);
    assert_int_equal(map->origin_y, -1);
    assert_non_null(strstr(describe_map(map), "a/ |1,0,0 |0,0,2\nempty/ |0,0,0 |0,0,0\n"
                                              "b/\n  #0 / rectangle 8,20 0x0\nc/ offset 16,16"));
    pm_map_destroy(map);
    check_layer(FILES("map", TMX_WITH("infinite='1' orientation='isometric'", CHUNKS)), 3,
                "c/ offset 0,16");
    map = map_from_files(FILES("map", TMX_WITH("infinite='1' orientation='staggered'", CHUNKS)));
    assert_true(map->staggers_even);
    pm_map_destroy(map);
    check_layer(FILES("map", TMJ("`infinite`: true, `layers`: [{`name`: `a`, `encoding`: `base64`,"
                                 "`chunks`: [{`x`: -16, `y`: 32, `width`: 2, `height`: 3, `data`: "
                                 "`" PLAIN "`}]}]")),
                0, "a/ |1,0 |2,3x |4xyd,9");
    check_layer(FILES("map", TMX_WITH("infinite='1'", "<layer name='a'/>")), 0, "a/ |0,0,0 |0,0,0");
}

TEST(a_template_brings_its_own_tileset_and_paths) {
    check_layer(
        FILES("maps/a.tmx",
              TMX(TILESET("") OBJECTS("o", "<object id='1' template='..\\kit\\bat.tj' x='5'/>"
                                           "<object id='2' template='../kit/./bat.tj' class='boss' "
                                           "width='40' gid='2'/>")),
              "kit/bat.tj",
              "{`tileset`: {`firstgid`: 5, `source`: `bats.tsx`}, `object`: {`gid`: 1073741831,"
              "`properties`: [{`name`: `cry`, `type`: `file`, `value`: `cry.wav`}]}}",
              "kit/bats.tsx",
              "<tileset tilewidth='8' tileheight='6' objectalignment='center'>"
              "<tile id='2' class='bat'/></tileset>"),
        0,
        "o/\n  #1 /bat rectangle 5,0 8x6 anchor 0.5,0.5 tile 12y {cry=f:kit/cry.wav}"
        "\n  #2 /boss rectangle 0,0 40x16 anchor 0,1 tile 2 {cry=f:kit/cry.wav}");
}

TEST(properties_nest_and_come_in_old_and_new_forms) {
    const char *wanted = "g/ {loot=C: {gold=n:7 rare=b:true} path=L: {=n:1 =s:up}}";
    check_layer(FILES("map", TMX("<group name='g'><properties><property name='loot' type='class'>"
                                 "<properties><property name='gold' type='int' value='7'/>"
                                 "<property name='rare' type='bool' value='True'/></properties>"
                                 "</property><property name='path' type='list'>"
                                 "<item type='int' value='1'/><item value='up'/></property>"
                                 "</properties></group>")),
                0, wanted);
    check_layer(FILES("map", TMJ("`layers`: [{`type`: `group`, `name`: `g`, `properties`: ["
                                 "{`name`: `loot`, `type`: `class`, `value`: {`gold`: 7, `rare`: "
                                 "true}}, {`name`: `path`, `type`: `list`, `value`: ["
                                 "{`type`: `int`, `value`: 1}, {`value`: `up`}]}]}]")),
                0, wanted);
    pm_map *map = map_from_files(
        FILES("map", TMJ("`layers`: [], `tilesets`: [{`tiles`: {`4`: {`type`: `ice`}},"
                         "`tileproperties`: {`4`: {`image`: `x`}, `1`: {`solid`: true}}}]")));
    assert_non_null(
        strstr(describe_tileset(map->tilesets), " 1/ {solid=b:true}\n 4/ice {image=s:x}"));
    pm_map_destroy(map);
}

TEST(a_sheet_of_unstated_size_is_measured) {
    static const char text[] = TMX("<tileset><image source='ART\\Yard.PNG'/></tileset>");
    pm_map *map = map_from_text(SAMPLES "other.tmx", text);
    assert_string_equal(describe_tileset(map->tilesets),
                        "/ from 1: 6 of 16x16 in 3 columns, margin 0 spacing 0 offset 0,0 " SAMPLES
                        "art/yard.png 56x38");
    pm_map_destroy(map);
}

/* ---- As people save it ---- */

typedef struct {
    const char *start, *line_end, *end;
    int unit; /* 1: UTF-8; 0: Windows-1252; 2 and -2: UTF-16, little- and big-endian */
} saving;

static size_t put_text(uint8_t *out, const char *text, const saving *way, const char *line_end) {
    size_t size = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at == '\n' && line_end) {
            size += put_text(out + size, line_end, way, NULL);
            continue;
        }
        if (way->unit == -2) out[size++] = 0;
        out[size++] = way->unit != 1 && *at == 0xC3 ? *++at | 0x40 : *at;
        if (way->unit == 2) out[size++] = 0;
    }
    return size;
}

TEST(every_way_of_saving_gives_one_map) {
    static const saving ways[] = {{"\xEF\xBB\xBF", "\r\n", "\r\n\r\n", 1},
                                  {"\n\n  ", "\r", " \t\x1A", 1},
                                  {"", "\r\r\n", "", 0},
                                  {"\xFF\xFE", "\r\n", "", 2},
                                  {"\xFE\xFF", "\n", "", -2},
                                  {"", "\n", "", 2}};
    static char text[1 << 13];
    static uint8_t saved[4 * sizeof text];
    for (size_t i = 0; i < COUNT_OF(yards) * COUNT_OF(ways); i++) {
        const saving *way = &ways[i / 2];
        FILE *file = fopen(yards[i % 2], "rb");
        assert_non_null(file);
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        size_t size = strlen(way->start);
        memcpy(saved, way->start, size);
        size += put_text(saved + size, text, way, way->line_end);
        size += put_text(saved + size, way->end, way, NULL);
        pm_error error;
        pm_map *map = pm_map_load_memory(saved, size, SAMPLES "copy.txt", NULL, &error);
        if (!map) fail_msg("way %zu: %s", i, error.message);
        assert_string_equal(describe_map(map), yard);
        pm_map_destroy(map);
    }
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

TEST(paths_may_have_spaces_accents_and_another_case) {
    char folder[] = "/tmp/pixelmove forêt XXXXXX", map_path[64], set_path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(map_path, sizeof map_path, "%s/Niveau 1.TMX", folder);
    snprintf(set_path, sizeof set_path, "%s/Tuiles d'été.tsx", folder);
    write_file(map_path, TMX("<TileSet FirstGid='1' source=\".\\tuiles d'été.TSX\"/>"));
    write_file(set_path, "<tileset name='été'/>");
    pm_error error = {0};
    pm_map *map = pm_map_load(map_path, NULL, &error);
    remove(map_path), remove(set_path), rmdir(folder);
    assert_string_equal(map ? map->tilesets[0].name : error.message, "été");
    pm_map_destroy(map);
}

/* ---- Faults ---- */

TEST(what_can_be_done_without_is_a_warning) {
    pm_map *map = map_from_files(FILES(
        "a.tmx", TMX(TILESET("<image source='gone.png'/>") "\n<mystery/>\n" //
                     LAYER("high", "", "0,0,10,0,0,0") "\n"
                                                       "<layer name='wide' width='4' "
                                                       "height='1'><data>1,2,3,4</data></layer>")));
    static const char *const wanted[] = {
        "a.tmx:2: the image \"gone.png\" is missing",
        "a.tmx:3: \"mystery\" is no kind of layer, and is left out",
        "a.tmx:5: the layer \"wide\" has cells off the map, which are left out",
        "a.tmx:4: the layer \"high\" has tile 10, which is in no tileset"};
    assert_int_equal(map->warning_count, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) assert_string_equal(map->warnings[i], wanted[i]);
    assert_true(map->tilesets[0].image.missing);
    assert_string_equal(describe_layer(map, &map->layers[1]), "wide/ |1,2,3 |0,0,0");
    pm_map_destroy(map);
}

TEST(a_fault_is_named_with_its_file_and_line) {
    static const char *const cases[][2] = {
        {" \n", "m.tmx: it is empty"},
        {"\n\n<map>\n<layer>\n</map>", "m.tmx:5: bad XML: the <layer> of line 4 is not closed"},
        {"<map a=1/>", "m.tmx:1: bad XML: not well-formed"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "m.tmx:1: its DOCTYPE has declarations"},
        {"<tileset/>", "m.tmx:1: it holds a tileset, not a Tiled map"},
        {"{`name`: 1}", "m.tmx:1: it holds a JSON object of another kind, not a Tiled map"},
        {"{`a`: 1,\n`b`: tru}", "m.tmx:2: bad JSON at `tru}`"},
        {"{`a`: [1,\n", "m.tmx:2: bad JSON: it ends too soon"},
        {"<map tilewidth='8'/>", "m.tmx:1: the map has no tileheight"},
        {TMX_WITH("orientation='round'", ""),
         "m.tmx:1: the map's orientation is \"round\", but must be one of orthogonal, isometric,"},
        {TMX("<layer/>"), "m.tmx:2: the layer has no data"},
        {TMX("<group tintcolor='red'/>"), "m.tmx:2: the group's tintcolor is \"red\", but must"},
        {TMX(OBJECTS("", "\n<object x='1,5'/>")), "m.tmx:3: the object's x is \"1,5\", but must"},
        {TMX(OBJECTS("", "<object><polygon points='0,0 1'/></object>")), "m.tmx:2: point 2 of"},
        {TMX("<properties><property name='n' type='int' value='x'/></properties>"),
         "m.tmx:2: the property \"n\" is \"x\", but must be a number"},
        {TMX("<tileset source='bad.tsx'/>"), "bad.tsx:2: the tile has no id"},
        {TMX(OBJECTS("", "<object template='bad.tsx'/>")), "bad.tsx:1: it holds a tileset, not a"},
        {XML_DATA("", "1,2,3,\n4,5"),
         "m.tmx:2: the data has 5 cells, but its width and height make 6"},
        {XML_DATA("", "1,2,3,4,5,6,7"), "m.tmx:2: the data has 7 cells"},
        {XML_DATA("", "\n1,2,3,\n4,x,6"), "m.tmx:4: \"x\" in the data is not a tile's number"},
        {XML_DATA("", "1,2,3,4,5,4294967296"), "m.tmx:2: \"4294967296\" in the data"},
        {JSON_DATA("\n`data`:\n[1,2,3,\n4,-1,6]"), "m.tmx:5: \"-1\" in the data"},
        {JSON_DATA("`data`: [[1,2,3],[4,5,6]]"), "m.tmx:2: \"[...]\" in the data"},
        {TMJ("`layers`: [{`type`: `group`},\n{`type`: `group`, `opacity`: []}]"),
         "m.tmx:3: the group's opacity is \"[...]\", but must be a number"},
        {TMJ("`layers`: 3"), "m.tmx:1: the map's \"layers\" must be a list"},
        {XML_DATA("encoding='base64'", "AAAA\nA*A"), "m.tmx:3: the data is not base64 at \"*A\""},
        {XML_DATA("encoding='base64'", "AAAA"), "m.tmx:2: the data has 3 bytes"},
        {XML_DATA(BASE64("lzma"), PLAIN), "m.tmx:2: the data's compression is \"lzma\""},
        {XML_DATA(BASE64("zlib"), PLAIN), "m.tmx:2: the zlib data is damaged"},
        {XML_DATA(BASE64("zlib"), "eJxj"), "m.tmx:2: the zlib data is damaged: it ends too soon"},
        {XML_DATA(BASE64("zstd"), PLAIN), "m.tmx:2: the zstd data is damaged"},
        {XML_DATA(BASE64("zlib"), LONG_ZLIB), "m.tmx:2: the data inflates past the 6 cells"},
        {XML_DATA(BASE64("zstd"), LONG_ZSTD), "m.tmx:2: the data inflates past the 6 cells"},
        {TMX("<tileset source='loop.tsx'/>"), "loop.tsx:1: a circular reference to loop.tsx"},
        {TMX(OBJECTS("", "<object template='a.tx'/>")), "b.tx:1: a circular reference to a.tx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_refused(FILES("m.tmx", cases[i][0], "bad.tsx", "<tileset>\n<tile/></tileset>",
                            "loop.tsx", "<tileset source='x/../loop.tsx'/>", "a.tx",
                            "<template><object template='b.tx'/></template>", "b.tx",
                            "{`object`: {`template`: `a.tx`}}"),
                      PM_ERR_FORMAT, cases[i][1]);
    }
    check_refused(FILES("m.tmx", TMX("<tileset source='no.tsx'/>")), PM_ERR_FILE,
                  "m.tmx:2: cannot read \"no.tsx\"");
}

TEST(a_bad_call_is_refused) {
    pm_error error;
    assert_null(pm_map_load(SAMPLES "gone.tmx", NULL, &error));
    assert_string_equal(error.message,
                        SAMPLES "gone.tmx: cannot read it: No such file or directory");
    assert_null(pm_map_build(NULL, NULL, &error).world);
    assert_non_null(strstr(error.message, "gone.tmx"));
    assert_int_equal(error.status, PM_ERR_FILE);
    assert_null(pm_map_load(SAMPLES "art", NULL, &error));
    assert_non_null(strstr(error.message, "it is a folder"));
    assert_null(pm_map_load(SAMPLES "art/yard.png", NULL, &error));
    assert_non_null(strstr(error.message, "it is not text"));
    assert_null(pm_map_load(NULL, NULL, NULL));
    assert_null(pm_map_load_memory(NULL, 1, NULL, NULL, &error));
    assert_string_equal(error.message, "(memory): bytes is null");
    assert_null(pm_map_load(yards[0], &(pm_map_load_def){.tile_width = -1}, &error));
    assert_int_equal(error.status, PM_ERR_RANGE);

    char path[600] = "";
    for (size_t i = 0; i + 6 < sizeof path; i += 3) memcpy(path + i, "é/", sizeof "é/");
    assert_null(pm_map_load_memory("", 0, path, NULL, &error));
    assert_memory_equal(error.message, "...", 3);
    assert_non_null(strstr(error.message, "é/: it is empty"));
}

static const char *repeated(const char *start, const char *part, size_t times) {
    static char text[1 << 14];
    size_t size = (size_t)snprintf(text, sizeof text, "%s", start);
    while (times--) size += (size_t)snprintf(text + size, sizeof text - size, "%s", part);
    return text;
}

static const void *read_endless_chain(void *user, const char *path, size_t *size) {
    const char *text =
        strstr(path, ".tsx") ? "<tileset source='more/a.tsx'/>" : TMX("<tileset source='a.tsx'/>");
    ++*(int *)user;
    *size = strlen(text);
    return text;
}

TEST(each_limit_is_refused_by_name) {
    check_refused(FILES("m", repeated("<map>", "<group>", PM_MAP_MAX_NESTING)), PM_ERR_RANGE,
                  "m:1: it is nested past the limit of 128");
    check_refused(FILES("m", repeated("{`a`:", "[", PM_MAP_MAX_NESTING)), PM_ERR_RANGE,
                  "m:1: it is nested past the limit of 128");
    check_refused(FILES("m", "<map width='99999' height='99999' tilewidth='1' tileheight='1'/>"),
                  PM_ERR_RANGE, "m:1: a map of 99999 by 99999 by 1 is past the limit");
    check_refused(FILES("m", XML_DATA("", "<chunk width='99999' height='99999'/>")), PM_ERR_RANGE,
                  "m:2: its layers together are past the limit");
    check_refused(
        FILES("m", TMX_WITH("infinite='1'",
                            "<layer><data><chunk width='1' height='1'>1</chunk><chunk "
                            "x='-999999999' width='1' height='1'>1</chunk></data></layer>")),
        PM_ERR_RANGE, "m:1: a map of 1000000000 by 1 by 1 is past the limit");
    check_refused(FILES("m", TMX(OBJECTS("", "<object x='1e300'/>"))), PM_ERR_RANGE,
                  "m:2: the object's x is \"1e300\", but must be within 2^30");
    pm_error error;
    assert_null(pm_map_load_memory("", PM_MAP_MAX_FILE_SIZE + 1, "m", NULL, &error));
    assert_string_equal(error.message, "m: it is past the limit of 536870912 bytes");
    int reads = 0;
    assert_null(pm_map_load(
        "m", &(pm_map_load_def){.read_file = read_endless_chain, .user = &reads}, &error));
    assert_non_null(strstr(error.message, "files refer to each other past the limit of 8"));
    assert_int_equal(reads, 1 + PM_MAP_MAX_REFERENCES);
}

TEST(warnings_stop_at_their_limit) {
    char text[1 << 12];
    snprintf(text, sizeof text, TMX("%.2000s"), repeated("", "<odd/>\n", 200));
    pm_map *map = map_from_text("m", text);
    assert_int_equal(map->warning_count, PM_MAP_MAX_WARNINGS + 1);
    assert_string_equal(map->warnings[PM_MAP_MAX_WARNINGS], "m:102: further warnings are left out");
    pm_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_the_same_in_xml_and_as_tiled_exports_it_to_json),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(an_infinite_map_is_as_large_as_its_cells_and_all_moves_with_them),
        cmocka_unit_test(a_template_brings_its_own_tileset_and_paths),
        cmocka_unit_test(properties_nest_and_come_in_old_and_new_forms),
        cmocka_unit_test(a_sheet_of_unstated_size_is_measured),
        cmocka_unit_test(every_way_of_saving_gives_one_map),
        cmocka_unit_test(paths_may_have_spaces_accents_and_another_case),
        cmocka_unit_test(what_can_be_done_without_is_a_warning),
        cmocka_unit_test(a_fault_is_named_with_its_file_and_line),
        cmocka_unit_test(a_bad_call_is_refused),
        cmocka_unit_test(each_limit_is_refused_by_name),
        cmocka_unit_test(warnings_stop_at_their_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
