/* The reference model's map and types. */
#include "reference_world.h"

static pm_world *create_world(const pm_world_def *def, pm_error *error) {
    (void)error;
    pm_world *world = must_have(calloc(1, sizeof *world));
    world->def = *def;
    world->tiles = must_have(calloc((size_t)def->width * (size_t)def->height, (size_t)def->levels));
    world->mobs = must_have(calloc(REF_MAX_SLOTS, sizeof *world->mobs));
    world->turf_defs[0].groups = PM_GROUP_TURF;
    return world;
}

pm_status ref_world_destroy(pm_world *world) {
    for (uint32_t slot = 1; slot <= world->last_slot; slot++)
        free(world->mobs[slot].contacts.items);
    free(world->notices.items);
    free(world->mobs);
    free(world->tiles);
    free(world);
    return PM_OK;
}

pm_stats ref_get_stats(const pm_world *world) {
    return world->stats;
}

ref_feats ref_get_feats(const pm_world *world) {
    return world->feats;
}

pm_turf_type ref_add_turf_type(pm_world *world, const pm_turf_def *def) {
    pm_turf_def *copy = &world->turf_defs[++world->last_turf_type];
    *copy = *def;
    if (!copy->groups) copy->groups = PM_GROUP_TURF;
    return (pm_turf_type){world->last_turf_type};
}

pm_mob_type ref_add_mob_type(pm_world *world, const pm_mob_def *def) {
    pm_mob_def *copy = &world->mob_defs[++world->last_mob_type];
    *copy = *def;
    if (!copy->groups) copy->groups = PM_GROUP_MOB;
    return (pm_mob_type){world->last_mob_type};
}

bool ref_on_map(const pm_world *world, const ref_box *box) {
    const pm_world_def *def = &world->def;
    const triple low = {{0, 0, -PM_MAX_EXTENT}};
    const triple high = {
        {def->width * def->tile_width, def->height * def->tile_height, PM_MAX_EXTENT}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (box->at.on[axis] < low.on[axis]) return false;
        if (box->at.on[axis] + box->size.on[axis] > high.on[axis]) return false;
    }
    return box->level >= 0 && box->level < def->levels;
}

bool ref_within_speed_limit(triple vec) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (abs(vec.on[axis]) > PM_MAX_SPEED * SUBPIXELS) return false;
    }
    return true;
}

static uint8_t *cell_of(const pm_world *world, pm_tile tile) {
    return &world->tiles[(((tile.level * world->def.height) + tile.y) * world->def.width) + tile.x];
}

pm_atom ref_turf_at(const pm_world *world, pm_tile tile) {
    return (pm_atom){.kind = PM_ATOM_TURF, .tile = tile, .turf = {*cell_of(world, tile)}};
}

ref_box ref_column(const pm_world *world, pm_tile tile, int32_t top) {
    const int32_t bottom = -2 * PM_MAX_EXTENT;
    const int32_t width = world->def.tile_width;
    const int32_t height = world->def.tile_height;
    return (ref_box){
        {{tile.x * width, tile.y * height, bottom}}, {{width, height, top - bottom}}, tile.level};
}

pm_status ref_set_turf(pm_world *world, pm_tile tile, pm_turf_type type) {
    ref_box square = ref_column(world, tile, 0);
    square.at.on[AXIS_Z] = 0;
    square.size.on[AXIS_Z] = 1;
    if (!ref_on_map(world, &square)) return PM_ERR_RANGE;
    if (*cell_of(world, tile) == type.id) return PM_OK;
    *cell_of(world, tile) = (uint8_t)type.id;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        if (mob->alive && ref_footprints_overlap(&mob->box, &square)) ref_disturb(mob);
    }
    ref_settle(world);
    return PM_OK;
}

#define REFERENCE_ENTRY(result, name, ...) .name = ref_##name,
const engine reference_engine = {.world_create = create_world, ENGINE_CALLS(REFERENCE_ENTRY)};
