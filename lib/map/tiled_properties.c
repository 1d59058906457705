/* Custom properties. */
#include "tiled_reader.h"

static bool read_members(tiled_reader *tiled, const tiled_node *list, const char *name,
                         pm_map_properties *properties);

static pm_map_value_kind kind_of(const tiled_node *node) {
    static const char *const types[] = {"int",    "float", "bool", "color", "file",
                                        "object", "class", "list", NULL};
    static const pm_map_value_kind kinds[] = {PM_MAP_STRING,    PM_MAP_NUMBER, PM_MAP_NUMBER,
                                              PM_MAP_BOOL,      PM_MAP_COLOR,  PM_MAP_FILE,
                                              PM_MAP_OBJECT_ID, PM_MAP_CLASS,  PM_MAP_LIST};
    const char *type = pm__attribute(node, "type");
    return kinds[type ? pm__find_word(type, types) : 0];
}

/* A value with line breaks is the element's text. */
static const char *text_of(map_reader *reader, const tiled_node *node, pm_map_value_kind kind) {
    if (kind == PM_MAP_CLASS || kind == PM_MAP_LIST) return "";
    if (pm__attribute(node, "value")) return pm__kept_text(reader, node, "value", "");
    return pm__map_copy(reader, &reader->kept, node->text, node->text_size);
}

static bool read_value(tiled_reader *tiled, const tiled_node *node, pm_map_property *property) {
    map_reader *reader = tiled->reader;
    switch (property->kind) {
    case PM_MAP_BOOL:
        property->number = pm__flag(reader, node, "value", false);
        property->text = property->number != 0 ? "true" : "false";
        break;
    case PM_MAP_COLOR:
        property->number = pm__colour(reader, node, "value", 0);
        break;
    case PM_MAP_FILE:
        if (*property->text) property->text = pm__resolve_path(reader, property->text);
        break;
    case PM_MAP_CLASS:
        return read_members(tiled, child_of(node, "properties"), "property", &property->members);
    case PM_MAP_LIST:
        return read_members(tiled, node, "item", &property->members);
    default: /* Before Tiled had types, numbers were strings. */
        if (pm__parse_number(property->text, &property->number) || property->kind == PM_MAP_STRING)
            break;
        return pm__map_fail(reader, PM_ERR_FORMAT, node->line,
                            "the property \"%.40s\" is \"%.40s\", but must be a number",
                            property->name, property->text);
    }
    return all_is_well(reader);
}

static pm_map_property *add(tiled_reader *tiled, pm_map_properties *properties) {
    if (++tiled->property_count <= PM_MAP_MAX_PROPERTIES)
        return pm__add_property(tiled->reader, properties);
    pm__map_fail(tiled->reader, PM_ERR_RANGE, 0, "it has more than the limit of %d properties",
                 PM_MAP_MAX_PROPERTIES);
    return NULL;
}

static bool copy_all(tiled_reader *tiled, pm_map_properties *properties) {
    const pm_map_properties shared = *properties;
    *properties = (pm_map_properties){0};
    for (size_t i = 0; i < shared.count; i++) {
        pm_map_property *copy = add(tiled, properties);
        if (!copy) return false;
        *copy = shared.items[i];
    }
    return true;
}

static bool read_members(tiled_reader *tiled, const tiled_node *list, const char *name,
                         pm_map_properties *properties) {
    const size_t inherited = properties->count;
    if (!copy_all(tiled, properties)) return false;
    EACH_CHILD(node, list, name) {
        pm_map_property read = {.name = pm__kept_text(tiled->reader, node, "name", ""),
                                .kind = kind_of(node)};
        const pm_map_property *old =
            pm_map_property_named((pm_map_properties){properties->items, inherited}, read.name);
        if (old && old->kind == PM_MAP_CLASS && read.kind == old->kind) read.members = old->members;
        read.text = text_of(tiled->reader, node, read.kind);
        if (!read.text || !read_value(tiled, node, &read)) return false;
        pm_map_property *place =
            old ? &properties->items[old - properties->items] : add(tiled, properties);
        if (!place) return false;
        *place = read;
    }
    return all_is_well(tiled->reader);
}

bool pm__read_properties(tiled_reader *tiled, const tiled_node *owner,
                         pm_map_properties *properties) {
    return read_members(tiled, child_of(owner, "properties"), "property", properties);
}
