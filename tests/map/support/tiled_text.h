/* Small Tiled maps written in a test. */
#ifndef TESTS_MAP_SUPPORT_TILED_TEXT_H
#define TESTS_MAP_SUPPORT_TILED_TEXT_H

#include "describe.h"
#include "outline.h"

#define SAMPLES "tests/map/samples/tiled/"

/* A map of 3 by 2 cells of 16 px. What is in it starts on line 2. */
#define TMX_WITH(attributes, inside)                                                               \
    "<map " attributes " width='3' height='2' tilewidth='16' tileheight='16'>\n" inside "</map>"
#define TMX(inside) TMX_WITH("", inside)
#define TILESET(inside) "<tileset firstgid='1' name='set' tilecount='9'>" inside "</tileset>"
#define LAYER(name, inside, cells)                                                                 \
    "<layer name='" name "'>" inside "<data encoding='csv'>" cells "</data></layer>"
#define OBJECTS(name, inside) "<objectgroup name='" name "'>" inside "</objectgroup>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"

/* The same size, with ` for each double quote. */
#define TMJ(members) "{`width`: 3, `height`: 2, `tilewidth`: 16, `tileheight`: 16,\n" members "}"

/* Loads the first of some files that are not on disk: a path, its text, and so on, ending with
 * null. Each ` becomes a double quote. */
pm_map *load_files(const char *const *files, pm_error *error);

/* Fails the test if they cannot be loaded. */
pm_map *map_from_files(const char *const *files);

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
