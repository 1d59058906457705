/* What overlaps what, worked out from the definitions alone. */
#include "landscape.h"

typedef struct {
    triple at, size; /* the box reaches to the high side's top */
    int32_t rise;
    pm_dir high_side;
} shape;

enum { FAR = 1 << 26 };

static int32_t end_of(const shape *solid, int axis) {
    return solid->at.on[axis] + solid->size.on[axis];
}

static int32_t top_under(const shape *solid, const shape *visitor) {
    const int axis = solid->high_side & (PM_EAST | PM_WEST) ? AXIS_X : AXIS_Y;
    const int32_t length = solid->size.on[axis];
    const int32_t reach = solid->high_side & (PM_EAST | PM_SOUTH)
                              ? end_of(visitor, axis) - solid->at.on[axis]
                              : end_of(solid, axis) - visitor->at.on[axis];
    return end_of(solid, AXIS_Z) - solid->rise + solid->rise * least(reach, length) / length;
}

static bool footprints_meet(const shape *a, const shape *b) {
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (a->at.on[axis] >= end_of(b, axis) || b->at.on[axis] >= end_of(a, axis)) return false;
    return true;
}

static bool shapes_meet(const shape *a, const shape *b) {
    return footprints_meet(a, b) && a->at.on[AXIS_Z] < top_under(b, a) &&
           b->at.on[AXIS_Z] < top_under(a, b);
}

static shape mob_shape(const landscape *land, int32_t mob, triple at) {
    const pm_mob_def *def = pm_get_mob_def(land->world, pm_get_type(land->world, land->mobs[mob]));
    const triple size = {{def->pwidth, def->pheight, greatest(HEIGHT_OR_ZERO(def->pdepth), 1)}};
    return (shape){at, size, HEIGHT_OR_ZERO(def->ramp), HEIGHT_OR_ZERO(def->ramp_dir)};
}

static shape turf_shape(const landscape *land, int32_t tile) {
    const pm_world_def *map = pm_get_world_def(land->world);
    const pm_tile place = {.x = tile % LAND_COLUMNS, .y = tile / LAND_COLUMNS};
    const pm_turf_def *def = pm_get_turf_def(land->world, pm_get_turf(land->world, place).turf);
    const int32_t top = def->dense ? FAR : HEIGHT_OR_ZERO(def->pdepth + def->ramp);
    return (shape){{{place.x * map->tile_width, place.y * map->tile_height, -FAR}},
                   {{map->tile_width, map->tile_height, FAR + top}},
                   HEIGHT_OR_ZERO(def->ramp),
                   HEIGHT_OR_ZERO(def->ramp_dir)};
}

/* Counts only turfs that rise by at least `min_rise`. */
static bool meets_turf(const landscape *land, const shape *box, int32_t min_rise) {
    const pm_world_def *map = pm_get_world_def(land->world);
    for (int32_t y = box->at.on[AXIS_Y] / map->tile_height;
         y * map->tile_height < end_of(box, AXIS_Y); y++)
        for (int32_t x = box->at.on[AXIS_X] / map->tile_width;
             x * map->tile_width < end_of(box, AXIS_X); x++) {
            const shape turf = turf_shape(land, y * LAND_COLUMNS + x);
            if (turf.rise >= min_rise && shapes_meet(box, &turf)) return true;
        }
    return false;
}

bool land_in_turf(const landscape *land, int32_t mob, triple at) {
    const pm_world_def *map = pm_get_world_def(land->world);
    const shape box = mob_shape(land, mob, at);
    return at.on[AXIS_X] < 0 || end_of(&box, AXIS_X) > map->width * map->tile_width ||
           at.on[AXIS_Y] < 0 || end_of(&box, AXIS_Y) > map->height * map->tile_height ||
           meets_turf(land, &box, 0);
}

bool land_on_slope(const landscape *land, int32_t mob, triple at) {
    at.on[AXIS_Z]--;
    const shape box = mob_shape(land, mob, at);
    return meets_turf(land, &box, 1);
}

bool land_in_mob(const landscape *land, int32_t a, triple a_at, int32_t b, triple b_at) {
    const shape first = mob_shape(land, a, a_at), second = mob_shape(land, b, b_at);
    return shapes_meet(&first, &second);
}
