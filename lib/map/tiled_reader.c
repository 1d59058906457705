/* Parsing a Tiled file, and following its references to others. */
#include "tiled_reader.h"

const tiled_node *pm__parse_tiled(map_reader *reader, map_text text, bool is_json,
                                  const char *kind) {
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
    if (first) return pm__parse_tiled(reader, text, first != '<', kind);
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
