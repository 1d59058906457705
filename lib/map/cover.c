#include "cover.h"

#include <math.h>
#include <stdlib.h>

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static map_corner after(const map_outline *outline, size_t i) {
    return outline->corners[i + 1 < outline->count ? i + 1 : 0];
}

pm_map_rect pm__bounds_of(const map_outline *outline) {
    map_corner low = outline->corners[0], high = low;
    for (size_t i = 1; i < outline->count; i++) {
        const map_corner corner = outline->corners[i];
        low = (map_corner){least(low.x, corner.x), least(low.y, corner.y)};
        high = (map_corner){most(high.x, corner.x), most(high.y, corner.y)};
    }
    return (pm_map_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

bool pm__is_made_of_boxes(const map_outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        const map_corner from = outline->corners[i], to = after(outline, i);
        if (from.x != to.x && from.y != to.y) return false;
    }
    return outline->closed || outline->count < 2;
}

/* ---- Lines ---- */

static int32_t part_way(int32_t from, int32_t to, int32_t part, int32_t parts) {
    return from + (int32_t)lround((double)(to - from) * part / parts);
}

/* Each box holds both ends of its piece, so the pieces overlap and nothing slips between. */
static bool cover_segment(map_corner from, map_corner to, int32_t step, box_taker *take,
                          void *user) {
    const int32_t parts =
        most(1, (least(abs(to.x - from.x), abs(to.y - from.y)) + step - 1) / step);
    map_corner a = from;
    for (int32_t part = 1; part <= parts; part++) {
        const map_corner b = {part_way(from.x, to.x, part, parts),
                              part_way(from.y, to.y, part, parts)};
        const pm_map_rect box = {least(a.x, b.x), least(a.y, b.y), abs(b.x - a.x) + 1,
                                 abs(b.y - a.y) + 1};
        if (!take(user, box)) return false;
        a = b;
    }
    return true;
}

/* ---- Polygons, in bands that no corner is inside of ---- */

static bool crosses(map_corner from, map_corner to, int32_t top) {
    return (from.y <= top) != (to.y <= top);
}

static double x_at(map_corner from, map_corner to, int32_t y) {
    return from.x + (double)(to.x - from.x) * (y - from.y) / (to.y - from.y);
}

static int32_t bottom_of_band(const map_outline *outline, int32_t top, int32_t step) {
    int32_t height = INT32_MAX;
    for (size_t i = 0; i < outline->count; i++) {
        const map_corner from = outline->corners[i], to = after(outline, i);
        if (from.y > top) height = least(height, from.y - top);
        if (!crosses(from, to, top) || from.x == to.x) continue;
        /* Along a steep edge a band can be taller, and still stray only a step from it. */
        const double steepness = fabs((double)(to.y - from.y) / (to.x - from.x));
        height = (int32_t)fmin(height, step * fmax(steepness, 1));
    }
    return top + height;
}

static int by_middle(const void *a, const void *b) {
    const edge_cut *first = a, *second = b;
    const double difference = first->top + first->bottom - second->top - second->bottom;
    return (difference > 0) - (difference < 0);
}

static bool cover_band(map_outline *outline, int32_t top, int32_t bottom, box_taker *take,
                       void *user) {
    edge_cut *cuts = outline->cuts;
    size_t count = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const map_corner from = outline->corners[i], to = after(outline, i);
        if (crosses(from, to, top))
            cuts[count++] = (edge_cut){x_at(from, to, top), x_at(from, to, bottom)};
    }
    qsort(cuts, count, sizeof *cuts, by_middle);
    for (size_t i = 0; i + 1 < count; i += 2) {
        const edge_cut a = cuts[i], b = cuts[i + 1];
        const int32_t left = (int32_t)floor(fmin(fmin(a.top, a.bottom), fmin(b.top, b.bottom)));
        const int32_t right = (int32_t)ceil(fmax(fmax(a.top, a.bottom), fmax(b.top, b.bottom)));
        if (right > left && !take(user, (pm_map_rect){left, top, right - left, bottom - top}))
            return false;
    }
    return true;
}

bool pm__cover(map_outline *outline, int32_t step, box_taker *take, void *user) {
    const pm_map_rect bounds = pm__bounds_of(outline);
    step = most(most(step, 1), least(bounds.width, bounds.height) / 64);
    if (!outline->closed) {
        for (size_t i = 0; i + 1 < outline->count; i++) {
            if (!cover_segment(outline->corners[i], after(outline, i), step, take, user))
                return false;
        }
        return true;
    }
    for (int32_t top = bounds.y, bottom; top < bounds.y + bounds.height; top = bottom) {
        bottom = bottom_of_band(outline, top, step);
        if (!cover_band(outline, top, bottom, take, user)) return false;
    }
    return true;
}
