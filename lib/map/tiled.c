/* A Tiled map as a whole, and the files that it refers to. */
#include "tiled.h"

/* ---- Files ---- */

static const tiled_node *parse(map_reader *reader, map_text text, bool is_json, const char *kind) {
    const tiled_node *root = is_json ? pm__parse_json(reader, text) : pm__parse_xml(reader, text);
    if (!root || is_named(root, kind)) return root;
    pm__map_fail(reader, PM_ERR_FORMAT, root->line, "it holds a %.40s, not a Tiled %s", root->name,
                 kind);
    return NULL;
}

const char *pm__path_in(map_reader *reader, const tiled_node *node, const char *name) {
    bool found = false;
    if (!pm__require(reader, node, name)) return NULL;
    const char *given = pm__attribute(node, name);
    if (reader->def.read_file) return pm__resolve_path(reader, given);
    return pm__find_file(reader, given, &found);
}

static bool may_enter(const tiled_reader *tiled, const char *path, uint32_t line) {
    map_reader *reader = tiled->reader;
    for (size_t i = 0; i <= tiled->depth; i++) {
        if (strcmp(path, i < tiled->depth ? tiled->chain[i] : reader->file) == 0)
            return pm__map_fail(reader, PM_ERR_FORMAT, line, "a circular reference to %s", path);
    }
    return tiled->depth < PM_MAP_MAX_REFERENCES ||
           pm__map_fail(reader, PM_ERR_RANGE, line,
                        "files refer to each other past the limit of %d deep",
                        PM_MAP_MAX_REFERENCES);
}

const tiled_node *pm__enter_file(tiled_reader *tiled, const char *path, uint32_t line,
                                 const char *kind) {
    map_reader *reader = tiled->reader;
    map_text text;
    if (!may_enter(tiled, path, line) || !pm__read_text(reader, path, line, &text)) return NULL;
    tiled->chain[tiled->depth++] = reader->file;
    reader->file = path;
    const char first = *skip_blanks(text.bytes);
    if (first) return parse(reader, text, first != '<', kind);
    pm__map_fail(reader, PM_ERR_FORMAT, 0, "it is empty");
    return NULL;
}

void pm__leave_file(tiled_reader *tiled) {
    tiled->reader->file = tiled->chain[--tiled->depth];
}

known_file *pm__known_file(known_file *list, const char *path) {
    while (list && strcmp(list->path, path) != 0) list = list->next;
    return list;
}

known_file *pm__remember_file(map_reader *reader, known_file **list, const char *path) {
    known_file *file = pm__map_take(reader, &reader->scratch, 1, sizeof *file);
    if (!file) return NULL;
    *file = (known_file){.path = path, .next = *list};
    *list = file;
    return file;
}

/* ---- The map ---- */

static void read_layout(map_reader *reader, const tiled_node *root) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};
    pm_map *map = reader->map;
    const size_t order = pm__choice(reader, root, "renderorder", orders);
    map->orientation = (pm_map_orientation)pm__choice(reader, root, "orientation", orientations);
    map->draws_leftwards = order & 1;
    map->draws_upwards = order & 2;
    map->staggers_x = pm__choice(reader, root, "staggeraxis", axes);
    map->staggers_even = pm__choice(reader, root, "staggerindex", indices);
    map->hexagon_side = pm__whole(reader, root, "hexsidelength", -PM_MAX_EXTENT, PM_MAX_EXTENT, 0);
    map->parallax_origin.x = pm__number(reader, root, "parallaxoriginx", 0);
    map->parallax_origin.y = pm__number(reader, root, "parallaxoriginy", 0);
}

static bool read_header(map_reader *reader, const tiled_node *root) {
    pm_map *map = reader->map;
    read_layout(reader, root);
    map->type = pm__kept_text(reader, root, "class", "");
    map->background = pm__colour(reader, root, "backgroundcolor", 0);
    map->infinite = pm__flag(reader, root, "infinite", false);
    if (!pm__require(reader, root, "tilewidth") || !pm__require(reader, root, "tileheight"))
        return false;
    map->tile_width = pm__whole(reader, root, "tilewidth", 1, PM_MAX_EXTENT, 1);
    map->tile_height = pm__whole(reader, root, "tileheight", 1, PM_MAX_EXTENT, 1);
    const int32_t least = map->infinite ? 0 : 1;
    map->width = pm__whole(reader, root, "width", least, FURTHEST, 1);
    map->height = pm__whole(reader, root, "height", least, FURTHEST, 1);
    return all_is_well(reader) &&
           (map->infinite ||
            (pm__require(reader, root, "width") && pm__require(reader, root, "height") &&
             pm__set_map_size(reader, root->line, map->width, map->height, 1)));
}

bool pm__read_tiled(map_reader *reader, map_text text) {
    tiled_reader tiled = {.reader = reader};
    const tiled_node *root = parse(reader, text, reader->map->format == PM_MAP_TILED_JSON, "map");
    return root && read_header(reader, root) &&
           pm__read_properties(&tiled, root, &reader->map->properties) &&
           pm__read_tilesets(&tiled, root) && pm__read_layers(&tiled, root, 0) &&
           pm__place_cells(&tiled, root->line);
}
