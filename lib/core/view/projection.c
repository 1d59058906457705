/* From the world to the screen and back, in integers so that every machine draws the same pixel.
 *
 *                 (0, 0)               A tile under PM_ISOMETRIC. Its diamond is diamond_width
 *                 /    \               across and diamond_height from top to bottom.
 *   (0, tile_height)  (tile_width, 0)
 *                 \    /
 */
#include "projection.h"

#include <inttypes.h>

#define FINE_REACH ((int64_t)PM_MAX_SPOT * FIXED_ONE)
/* Beyond where any spot is drawn, and small enough to hold in 1/4096 pixels. */
#define FLAT_REACH (INT64_C(1) << 46)
#define SCREEN_REACH (INT64_C(1) << 30)

pm_status pm__check_limits(pm_error *error, const char *owner, const limited_value *values,
                           size_t count) {
    for (const limited_value *it = values; it < values + count; it++) {
        if (it->value >= it->least && it->value <= it->most) continue;
        char message[sizeof error->message];
        snprintf(message, sizeof message, "%s.%s is %" PRId64 ", outside %" PRId64 " to %" PRId64,
                 owner, it->name, it->value, it->least, it->most);
        return view_failure(error, PM_ERR_RANGE, message);
    }
    return PM_OK;
}

pm_status pm__check_projection(pm_error *error, pm_projection projection) {
    const limited_value values[] = {
        {"kind", projection.kind, PM_TOP_DOWN, PM_ISOMETRIC},
        {"zoom", projection.zoom, 0, PM_MAX_ZOOM},
        {"tile_width", projection.tile_width, 0, PM_MAX_TILE_SIDE},
        {"tile_height", projection.tile_height, 0, PM_MAX_TILE_SIDE},
        {"diamond_width", projection.diamond_width, 0, PM_MAX_TILE_SIDE},
        {"diamond_height", projection.diamond_height, 0, PM_MAX_TILE_SIDE}};
    return pm__check_limits(error, "projection", values, sizeof values / sizeof *values);
}

pm_status pm__check_drawn_box(pm_error *error, const char *owner, pm_box box) {
    const int64_t reach = PM_MAX_SPOT / 2;
    const limited_value values[] = {{"x", box.pos.x, -reach, reach},
                                    {"y", box.pos.y, -reach, reach},
                                    {"z", HEIGHT_PART(box.pos.z), -reach, reach},
                                    {"pwidth", box.size.pwidth, 0, reach},
                                    {"pheight", box.size.pheight, 0, reach},
                                    {"pdepth", HEIGHT_PART(box.size.pdepth), 0, reach}};
    return pm__check_limits(error, owner, values, sizeof values / sizeof *values);
}

static int32_t given_or_usual(int32_t value, int32_t usual, int32_t most) {
    return value > 0 ? min32(value, most) : usual;
}

pm_projection pm__whole_projection(pm_projection projection) {
    return (pm_projection){
        .kind = (pm_projection_kind)held_within(projection.kind, PM_TOP_DOWN, PM_ISOMETRIC),
        .zoom = given_or_usual(projection.zoom, 1, PM_MAX_ZOOM),
        .tile_width = given_or_usual(projection.tile_width, 32, PM_MAX_TILE_SIDE),
        .tile_height = given_or_usual(projection.tile_height, 32, PM_MAX_TILE_SIDE),
        .diamond_width = given_or_usual(projection.diamond_width, 64, PM_MAX_TILE_SIDE),
        .diamond_height = given_or_usual(projection.diamond_height, 32, PM_MAX_TILE_SIDE)};
}

/* It compares bits, since -ffast-math compiles NaN tests away. */
static bool part_to_fine(double value, int64_t *fine) {
    const uint64_t bits_of_reach = UINT64_C(0x419) << 52, bits_of_infinity = UINT64_C(0x7FF) << 52;
    _Static_assert(PM_MAX_SPOT == 1 << (0x419 - 1023), "the exponent above is that of the limit");
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t magnitude = bits & INT64_MAX;
    if (magnitude > bits_of_reach) {
        const int64_t limit = bits == magnitude ? FINE_REACH : -FINE_REACH;
        *fine = magnitude > bits_of_infinity ? 0 : limit;
        return false;
    }
    const int64_t halves = (int64_t)(value * (2.0 * FIXED_ONE));
    *fine = halves - halves / 2;
    return true;
}

bool pm__to_fine(pm_spot spot, fine_spot *fine) {
    const double parts[3] = {spot.x, spot.y, HEIGHT_PART(spot.z)};
    bool within = true;
    for (int axis = 0; axis < 3; axis++) within &= part_to_fine(parts[axis], &fine->on[axis]);
    return within;
}

static pm_spot spot_of_fine(fine_spot fine, int32_t level) {
    const double unit = 1.0 / FIXED_ONE;
    return (pm_spot){(double)fine.on[0] * unit, (double)fine.on[1] * unit,
                     level AND_HEIGHT((double)fine.on[2] * unit)};
}

pm_spot pm_spot_at(pm_pos pos) {
    return (pm_spot){pos.x, pos.y, pos.level AND_HEIGHT(pos.z)};
}

pm_spot pm_spot_between(pm_pos from, pm_pos to, float share) {
    if (from.level != to.level) return pm_spot_at(to);
    int64_t part;
    part_to_fine((double)share, &part);
    part = held_within(part, 0, FIXED_ONE);
    const int64_t rest = FIXED_ONE - part;
    const fine_spot fine = {{from.x * rest + to.x * part, from.y * rest + to.y * part,
                             HEIGHT_PART(from.z * rest + to.z * part)}};
    return spot_of_fine(fine, to.level);
}

/* The screen pixels that one pixel of height lifts a thing by. */
static int64_t lift_of(const pm_projection *projection) {
    return projection->kind == PM_OVERHEAD ? 0 : projection->zoom;
}

flat_spot pm__project(const pm_projection *projection, fine_spot spot) {
    const int64_t zoom = projection->zoom;
    int64_t right = spot.on[0] * zoom, down = spot.on[1] * zoom;
    if (projection->kind == PM_ISOMETRIC) {
        const int64_t x = spot.on[0] * projection->tile_height;
        const int64_t y = spot.on[1] * projection->tile_width;
        const int64_t two_tiles = INT64_C(2) * projection->tile_width * projection->tile_height;
        right = ratio_below(x - y, zoom * projection->diamond_width, two_tiles);
        down = ratio_below(x + y, zoom * projection->diamond_height, two_tiles);
    }
    down -= spot.on[2] * lift_of(projection);
    return (flat_spot){{quotient_below(right, FIXED_ONE), quotient_below(down, FIXED_ONE)}};
}

/* A length on the screen as pixels along a side of the tile, given the diamond's length that way.
 */
static int64_t along_tile(int64_t length, int64_t diamond, int32_t side) {
    return ratio_below(held_within(length, -2 * FINE_REACH * diamond, 2 * FINE_REACH * diamond),
                       side, diamond);
}

static const pm_camera *camera_or_blank(const pm_camera *camera) {
    static const pm_camera blank = {0};
    return camera ? camera : &blank;
}

static int64_t within_picture(int64_t length) {
    return held_within(length, -FLAT_REACH, FLAT_REACH);
}

/* `right` and `down` are 1/4096 pixels from the corner of the view. */
static fine_spot unproject(const pm_camera *camera, int64_t right, int64_t down, int32_t height) {
    const pm_projection how = pm__whole_projection(camera->projection);
    const int64_t zoom = how.zoom, z = held_within(height, -PM_MAX_SPOT, PM_MAX_SPOT) * FIXED_ONE;
    right += within_picture(camera->x) * FIXED_ONE;
    down += within_picture(camera->y) * FIXED_ONE + z * lift_of(&how);
    int64_t x = quotient_below(right, zoom), y = quotient_below(down, zoom);
    if (how.kind == PM_ISOMETRIC) {
        const int64_t wide = zoom * how.diamond_width, high = zoom * how.diamond_height;
        x = along_tile(down, high, how.tile_width) + along_tile(right, wide, how.tile_width);
        y = along_tile(down, high, how.tile_height) - along_tile(right, wide, how.tile_height);
    }
    return (fine_spot){
        {held_within(x, -FINE_REACH, FINE_REACH), held_within(y, -FINE_REACH, FINE_REACH), z}};
}

static fine_spot under_pixel(const pm_camera *camera, pm_pixel pixel, int32_t height) {
    return unproject(camera, (int64_t)pixel.x * FIXED_ONE + FIXED_HALF,
                     (int64_t)pixel.y * FIXED_ONE + FIXED_HALF, height);
}

static int32_t pixel_holding(int64_t fine) {
    return (int32_t)quotient_below(fine, FIXED_ONE);
}

pm_pixel pm_to_screen(const pm_camera *camera, pm_spot spot) {
    camera = camera_or_blank(camera);
    const pm_projection how = pm__whole_projection(camera->projection);
    fine_spot fine;
    pm__to_fine(spot, &fine);
    const flat_spot flat = pm__project(&how, fine);
    return (pm_pixel){
        (int32_t)held_within(flat.on[0] - within_picture(camera->x), -SCREEN_REACH, SCREEN_REACH),
        (int32_t)held_within(flat.on[1] - within_picture(camera->y), -SCREEN_REACH, SCREEN_REACH)};
}

pm_spot pm_from_screen(const pm_camera *camera, pm_pixel pixel, int32_t height) {
    camera = camera_or_blank(camera);
    return spot_of_fine(under_pixel(camera, pixel, height), camera->level);
}

pm_pos pm_pick(const pm_camera *camera, pm_pixel pixel, int32_t height) {
    camera = camera_or_blank(camera);
    const fine_spot fine = under_pixel(camera, pixel, height);
    return (pm_pos){pixel_holding(fine.on[0]), pixel_holding(fine.on[1]),
                    camera->level AND_HEIGHT(pixel_holding(fine.on[2]))};
}

pm_box pm_camera_view(const pm_camera *camera, int32_t lowest, int32_t highest) {
    camera = camera_or_blank(camera);
    const int64_t width = held_within(camera->width, 0, PM_MAX_EXTENT) * FIXED_ONE;
    const int64_t height = held_within(camera->height, 0, PM_MAX_EXTENT) * FIXED_ONE;
    int32_t least[3] = {INT32_MAX, INT32_MAX, INT32_MAX};
    int32_t most[3] = {INT32_MIN, INT32_MIN, INT32_MIN};
    for (int corner = 0; corner < 8; corner++) {
        const fine_spot seen = unproject(camera, corner & 1 ? width : 0, corner & 2 ? height : 0,
                                         corner & 4 ? highest : lowest);
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = min32(least[axis], pixel_holding(seen.on[axis]));
            most[axis] = max32(most[axis], pixel_holding(seen.on[axis]) + 1);
        }
    }
    return (pm_box){{least[0], least[1], camera->level AND_HEIGHT(least[2])},
                    {most[0] - least[0], most[1] - least[1] AND_HEIGHT(most[2] - least[2])}};
}
