/* Reading a save: its envelope, its types and its map. */
#include "../store/calls.h"
#include "../store/error.h"
#include "../store/names.h"
#include "../store/tile_map.h"
#include "restore.h"
#include "save_format.h"

/* ---- The envelope, which every version has ---- */

static const char *switches_text(uint64_t switches) {
    static const char texts[][32] = {"no switch", "TWO_DIMENSIONAL", "NO_FLAGS",
                                     "TWO_DIMENSIONAL and NO_FLAGS"};
    return switches < sizeof texts / sizeof *texts ? texts[switches] : "unknown switches";
}

static pm_status check_length(pm_world *world, const uint8_t *bytes, size_t size) {
    uint8_t magic[8];
    store_number(magic, sizeof magic, SAVE_MAGIC);
    if (memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return pm__fail(world, PM_ERR_FORMAT,
                        "this is not a pixelmove save, or its start is damaged");
    if (size < SAVE_HEADER_SIZE + SAVE_CHECKSUM_SIZE) {
        return pm__fail(world, PM_ERR_FORMAT,
                        "the save is cut short: it has only %" PRIu64 " bytes", (uint64_t)size);
    }
    const uint64_t whole = load_number(bytes + SAVE_HEADER_SIZE - 8, 8);
    if (whole == size) return PM_OK;
    return pm__fail(world, PM_ERR_FORMAT,
                    "the save %s, or is damaged: it has %" PRIu64 " bytes and should have %" PRIu64,
                    size < whole ? "is cut short" : "has bytes after its end", (uint64_t)size,
                    whole);
}

/* Leaves the reader on what is between the header and the checksum. */
static pm_status open_envelope(pm_world *world, const uint8_t *bytes, size_t size,
                               save_reader *in) {
    if (check_length(world, bytes, size)) return PM_ERR_FORMAT;
    const size_t summed = size - SAVE_CHECKSUM_SIZE;
    const bool intact =
        pm__checksum(bytes, summed) == load_number(bytes + summed, SAVE_CHECKSUM_SIZE);
    const uint64_t version = load_number(bytes + 8, 4), switches = load_number(bytes + 12, 4);
    if (version > PM_SAVE_VERSION) {
        return pm__fail(world, PM_ERR_FORMAT,
                        "the save is %sfrom a newer version: its format is %" PRIu64
                        ", and this library reads up to %d",
                        intact ? "" : "damaged, or ", version, PM_SAVE_VERSION);
    }
    if (!intact)
        return pm__fail(world, PM_ERR_FORMAT, "the save is damaged: its checksum is wrong");
    if (switches != OWN_SWITCHES) {
        return pm__fail(
            world, PM_ERR_FORMAT,
            "the save is from other switches: it was made with %s, and this library with %s",
            switches_text(switches), switches_text(OWN_SWITCHES));
    }
    *in = (save_reader){bytes + SAVE_HEADER_SIZE, bytes + summed, version ? NULL : "version"};
    return PM_OK;
}

/* ---- Types ---- */

static const char *category_text(category sort) {
    static const char texts[CATEGORIES][12] = {"turf type", "mob type", "area"};
    return texts[sort];
}

/* The first id after `last` that has no name, or 0. */
static uint32_t next_unnamed(const pm_world *world, category sort, uint32_t last) {
    for (uint32_t id = last + 1; id <= pm__last_id(world, sort); id++) {
        if (!pm__name_of(world, sort, id)) return id;
    }
    return 0;
}

static uint32_t match_name(pm_world *world, save_reader *in, category sort, uint32_t saved_id,
                           size_t length) {
    char name[PM_MAX_NAME + 1] = "";
    blame_field(in, length > PM_MAX_NAME, "name");
    const uint8_t *bytes = in->fault ? NULL : take_bytes(in, length);
    if (!bytes) return 0;
    memcpy(name, bytes, length);
    /* Most often it has the same id, which saves a search. */
    const char *usual =
        saved_id <= pm__last_id(world, sort) ? pm__name_of(world, sort, saved_id) : NULL;
    const uint32_t id = usual && !strcmp(usual, name) ? saved_id : pm__id_named(world, sort, name);
    if (!id) {
        pm__fail(world, PM_ERR_FORMAT,
                 "the save is for other types: this world has no %s named \"%.160s\"",
                 category_text(sort), name);
    }
    return id;
}

static bool match_data_size(pm_world *world, save_reader *in, uint32_t id) {
    const uint64_t size = take_number(in, 4);
    const pm_mob_def *def = &mob_kind_of(world, id)->def;
    if (in->fault || size == def->data_size) return true;
    pm__fail(world, PM_ERR_FORMAT,
             "the save is for other types: mob type %" PRIu32
             " (%.120s) has a data_size of %" PRIu64 " there, and %" PRIu64 " in this world",
             id, def->name ? def->name : "unnamed", size, (uint64_t)def->data_size);
    return false;
}

/* Appends the world's id for each of the save's, from 0. */
static bool match_category(pm_world *world, save_reader *in, category sort, uint32_t last,
                           list *ids) {
    if (!pm__grow_list(world, ids, sizeof(uint16_t), (uint64_t)ids->count + last + 1)) return false;
    ((uint16_t *)ids->items)[ids->count++] = 0;
    for (uint32_t saved_id = 1, unnamed = 0; saved_id <= last; saved_id++) {
        const size_t length = (size_t)take_number(in, 2);
        if (length == UNNAMED && !(unnamed = next_unnamed(world, sort, unnamed))) {
            pm__fail(world, PM_ERR_FORMAT,
                     "the save is for other types: it has more %ss with no name than the %" PRIu32
                     " in this world",
                     category_text(sort), world->unnamed[sort]);
            return false;
        }
        const uint32_t id =
            length == UNNAMED ? unnamed : match_name(world, in, sort, saved_id, length);
        if (in->fault) return pm__refuse_save(world, in, 0);
        if (!id || (sort == CATEGORY_MOB && !match_data_size(world, in, id))) return false;
        ((uint16_t *)ids->items)[ids->count++] = (uint16_t)id;
    }
    return true;
}

static bool match_types(pm_world *world, save_reader *in, save_setting *setting, list *ids) {
    uint32_t first[CATEGORIES];
    for (category sort = 0; sort < CATEGORIES; sort++) {
        first[sort] = ids->count;
        setting->last_id[sort] = (uint32_t)take_number(in, 2);
        if (!match_category(world, in, sort, setting->last_id[sort], ids)) return false;
    }
    for (category sort = 0; sort < CATEGORIES; sort++)
        setting->ids[sort] = (uint16_t *)ids->items + first[sort];
    return true;
}

/* ---- The map ---- */

static bool take_map_size(pm_world *world, save_reader *in, pm_world_def *map) {
    int32_t *const sizes[] = {&map->width, &map->height, &map->levels, &map->tile_width,
                              &map->tile_height};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        *sizes[i] = take_signed(in, 4, "size of map", 1, INT32_MAX);
    blame_field(in, !in->fault && !pm__check_map_size(world, map), "size of map");
    if (in->fault) return pm__refuse_save(world, in, 0);
    const pm_world_def *own = &world->def;
    if (map->tile_width == own->tile_width && map->tile_height == own->tile_height) return true;
    pm__fail(world, PM_ERR_FORMAT,
             "the save is for tiles of %" PRId32 " by %" PRId32 " px, and this world's are %" PRId32
             " by %" PRId32,
             map->tile_width, map->tile_height, own->tile_width, own->tile_height);
    return false;
}

/* With no `target`, it only checks the layer. */
static void take_layer(save_reader *in, const save_setting *setting, category sort,
                       pm_world *target) {
    const pm_world_def *map = &setting->map;
    const uint32_t count = (uint32_t)(map->width * map->height * map->levels);
    for (uint32_t first = 0, end; first < count && !in->fault; first = end) {
        end = first + take_unsigned(in, 2, "run of tiles", 1, count - first);
        const uint16_t id = take_type(in, setting, sort, 0);
        if (target) pm__write_run(target, sort, id, first, end);
    }
}

static void take_map(save_reader *in, const save_setting *setting, pm_world *target) {
    take_layer(in, setting, CATEGORY_TURF, target);
    take_layer(in, setting, CATEGORY_AREA, target);
}

static bool load_contents(pm_world *world, save_reader in, restoration *plan, list *ids) {
    save_setting *setting = &plan->setting;
    if (!take_map_size(world, &in, &setting->map) || !match_types(world, &in, setting, ids))
        return false;
    plan->mobs = in;
    take_map(&plan->mobs, setting, NULL);
    if (plan->mobs.fault) return pm__refuse_save(world, &plan->mobs, 0);
    if (!pm__plan_restore(world, plan)) return false;
    take_map(&in, setting, world);
    pm__restore_mobs(world, plan);
    return true;
}

pm_status pm_load(pm_world *world, const void *buffer, size_t size) {
    save_reader in = {0};
    if (!world || !pm__check_outside_hooks(world, "pm_load") ||
        !pm__check_given(world, "buffer", buffer) || open_envelope(world, buffer, size, &in)) {
        return failure(world);
    }
    restoration plan = {.setting = {.world = world, .map = world->def}};
    list ids = {0};
    const bool loaded = load_contents(world, in, &plan, &ids);
    pm__free_list(world, &ids, sizeof(uint16_t));
    pm__free_list(world, &plan.routes, sizeof(route *));
    return loaded ? PM_OK : failure(world);
}
