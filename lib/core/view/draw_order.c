/* Back to front. No sort key is right for bridges and long boxes, so after a sort by front edge
 * each box is searched depth first for those that it hides, and is written after them. The links
 * are found as they are needed and never stored, so the memory is linear whatever the scene. */
#include "../base/sort.h"
#include "projection.h"

enum { BOXES_IN_BAND = 32 };
#define NO_DRAWN_BOX UINT32_MAX

/* A box is drawn as a hexagon with sides along the three axes, which is where three strips cross.
 * Two hexagons overlap if all three pairs of strips do. */
typedef struct {
    int64_t from[3], to[3];
} drawn_outline;

/* What a band of boxes covers. A band is a row across the screen, which its strips fit badly, so
 * it also has the nearness of its hindmost corner. */
typedef struct {
    drawn_outline outline;
    int64_t rear;
} drawn_band;

typedef enum { DRAW_WAITING, DRAW_OPEN, DRAW_WRITTEN } drawn_stage;

/* Why one box should be written before another. */
typedef enum { LINK_NONE, LINK_PREFERRED, LINK_HIDDEN } drawn_link;

typedef struct {
    drawn_outline outline;
    solid_box solid;
    int32_t level;
    uint32_t index; /* the caller's */
    drawn_stage stage;
    uint32_t next;          /* the first box that it has not yet been cleared against */
    uint32_t opener;        /* the box that is waiting for this one */
    uint32_t depth;         /* of openers */
    uint32_t by_preference; /* the nearest of itself and its openers not opened as hidden */
} drawn_box;

typedef struct {
    int64_t front;
    int32_t level, height;
    uint32_t index;
} drawn_key;

typedef struct {
    drawn_box *boxes;
    fine_spot eye;
    drawn_band *bands; /* each holds BOXES_IN_BAND boxes, which the sort put close together */
    uint32_t count, written;
    uint32_t *order;
} drawn_scene;

static size_t bands_for(size_t count) {
    return (count + BOXES_IN_BAND - 1) / BOXES_IN_BAND;
}

size_t pm_draw_order_bytes(size_t count) {
    if (count > PM_MAX_MOBS) return SIZE_MAX;
    if (count == 0) return 0;
    return _Alignof(drawn_box) + count * (sizeof(drawn_box) + sizeof(drawn_key)) +
           bands_for(count) * sizeof(drawn_band);
}

/* The direction toward the viewer: what moves along it stays on one pixel. */
static fine_spot toward_viewer(pm_projection how) {
    if (how.kind == PM_ISOMETRIC)
        return (fine_spot){{how.tile_width, how.tile_height, how.diamond_height}};
    return (fine_spot){{0, how.kind == PM_TOP_DOWN, 1}};
}

static solid_box drawn_solid(pm_box box) {
    solid_box solid = solid_of(box);
#ifdef TWO_DIMENSIONAL
    solid.most[2] = INT64_C(1) << 40; /* sprites stand up, to a height that is not known */
#endif
    return solid;
}

static drawn_outline outline_of(const solid_box *solid, fine_spot eye) {
    drawn_outline outline;
    for (int a = 0; a < 3; a++) {
        const int b = (a + 1) % 3;
        outline.from[a] = solid->least[a] * eye.on[b] - solid->most[b] * eye.on[a];
        outline.to[a] = solid->most[a] * eye.on[b] - solid->least[b] * eye.on[a];
        if (!eye.on[a] && !eye.on[b]) outline.to[a] = 1; /* seen end on: it parts nothing */
    }
    return outline;
}

static bool outlines_overlap(const drawn_outline *a, const drawn_outline *b) {
    for (int s = 0; s < 3; s++)
        if ((a->from[s] >= b->to[s]) | (b->from[s] >= a->to[s])) return false;
    return true;
}

/* How far down the screen the ground under a corner is, in units of the projection's own. */
static int64_t nearness_of(const int64_t corner[3], fine_spot eye) {
    return eye.on[0] ? corner[0] * eye.on[1] + corner[1] * eye.on[0] : corner[1];
}

static bool drawn_key_before(const void *items, size_t first, size_t second) {
    const drawn_key *a = (const drawn_key *)items + first, *b = (const drawn_key *)items + second;
    if (a->level != b->level) return a->level < b->level;
    if (a->front != b->front) return a->front < b->front;
    return a->height != b->height ? a->height < b->height : a->index < b->index;
}

static void drawn_key_swap(void *items, size_t first, size_t second) {
    drawn_key *keys = items;
    const drawn_key kept = keys[first];
    keys[first] = keys[second];
    keys[second] = kept;
}

static void sort_by_front(drawn_key *keys, const pm_box *boxes, uint32_t count, fine_spot eye) {
    for (uint32_t i = 0; i < count; i++) {
        const solid_box solid = solid_of(boxes[i]);
        const int64_t front = nearness_of(solid.most, eye);
        keys[i] = (drawn_key){front, boxes[i].pos.level, (int32_t)solid.least[2], i};
    }
    sort_items((ordering){drawn_key_before, drawn_key_swap}, keys, count);
}

static void lay_out_scene(drawn_scene *scene, const drawn_key *keys, const pm_box *boxes) {
    for (uint32_t i = 0; i < scene->count; i++) {
        const solid_box solid = drawn_solid(boxes[keys[i].index]);
        const drawn_outline outline = outline_of(&solid, scene->eye);
        const int64_t rear = nearness_of(solid.least, scene->eye);
        scene->boxes[i] = (drawn_box){
            .outline = outline, .solid = solid, .level = keys[i].level, .index = keys[i].index};
        drawn_band *band = &scene->bands[i / BOXES_IN_BAND];
        if (i % BOXES_IN_BAND == 0) *band = (drawn_band){outline, rear};
        if (rear < band->rear) band->rear = rear;
        for (int s = 0; s < 3; s++) {
            if (outline.from[s] < band->outline.from[s]) band->outline.from[s] = outline.from[s];
            if (outline.to[s] > band->outline.to[s]) band->outline.to[s] = outline.to[s];
        }
    }
}

static bool ends_before(const solid_box *a, const solid_box *b) {
    return a->most[0] <= b->least[0] || a->most[1] <= b->least[1] || a->most[2] <= b->least[2];
}

/* The viewer is at the high end of every axis, so any plane between two boxes tells which hides. */
static drawn_link link_between(const drawn_box *back, const drawn_box *front) {
    if (back->stage == DRAW_WRITTEN || !outlines_overlap(&back->outline, &front->outline) ||
        back->level != front->level)
        return LINK_NONE;
    const bool behind = ends_before(&back->solid, &front->solid);
    if (behind != ends_before(&front->solid, &back->solid)) return behind ? LINK_HIDDEN : LINK_NONE;
    const int64_t rise = front->solid.least[2] - back->solid.least[2];
    return rise > 0 || (rise == 0 && back < front) ? LINK_PREFERRED : LINK_NONE;
}

/* Moves the box's `next` on to one that should come before it. All before `first` are written. */
static drawn_link find_link(const drawn_scene *scene, drawn_box *box, uint32_t first) {
    const int64_t front = nearness_of(box->solid.most, scene->eye);
    for (uint32_t at = box->next > first ? box->next : first; at < scene->count;) {
        const drawn_band *band = &scene->bands[at / BOXES_IN_BAND];
        const uint32_t end = (at / BOXES_IN_BAND + 1) * BOXES_IN_BAND;
        if (band->rear > front || !outlines_overlap(&band->outline, &box->outline)) at = end;
        for (; at < end && at < scene->count; at++) {
            const drawn_link link = link_between(&scene->boxes[at], box);
            if (link == LINK_NONE) continue;
            box->next = at;
            return link;
        }
    }
    return LINK_NONE;
}

static uint32_t open_drawn_box(drawn_box *boxes, uint32_t at, uint32_t opener, drawn_link link) {
    const bool is_root = opener == NO_DRAWN_BOX;
    boxes[at].stage = DRAW_OPEN;
    boxes[at].opener = opener;
    boxes[at].depth = is_root ? 0 : boxes[opener].depth + 1;
    boxes[at].by_preference = link == LINK_HIDDEN ? boxes[opener].by_preference : at;
    return at;
}

/* The link from `at` has closed a ring, so one link of the ring must go: a mere preference if there
 * is one, else this last. Returns the box to go on with. */
static uint32_t break_ring(drawn_box *boxes, uint32_t at, drawn_link link) {
    const uint32_t weak = boxes[at].by_preference;
    if (link == LINK_HIDDEN && boxes[weak].depth > boxes[boxes[at].next].depth)
        for (; at != boxes[weak].opener; at = boxes[at].opener) boxes[at].stage = DRAW_WAITING;
    boxes[at].next++;
    return at;
}

static void write_after_hidden(drawn_scene *scene, uint32_t root) {
    drawn_box *boxes = scene->boxes;
    uint32_t at = open_drawn_box(boxes, root, NO_DRAWN_BOX, LINK_NONE);
    while (at != NO_DRAWN_BOX) {
        const drawn_link link = find_link(scene, &boxes[at], root);
        if (link == LINK_NONE) {
            boxes[at].stage = DRAW_WRITTEN;
            scene->order[scene->written++] = boxes[at].index;
            at = boxes[at].opener;
        } else if (boxes[boxes[at].next].stage == DRAW_WAITING) {
            at = open_drawn_box(boxes, boxes[at].next, at, link);
        } else {
            at = break_ring(boxes, at, link);
        }
    }
}

static pm_status check_drawn_boxes(pm_error *error, const pm_box *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pm__check_drawn_box(NULL, "", boxes[i]) == PM_OK) continue;
        char name[32];
        snprintf(name, sizeof name, "boxes[%zu]", i);
        return pm__check_drawn_box(error, name, boxes[i]);
    }
    return PM_OK;
}

pm_status pm_draw_order(pm_projection projection, const pm_box *boxes, size_t count,
                        uint32_t *order, void *scratch, size_t scratch_bytes, pm_error *error) {
    pm_status status = pm__check_projection(error, projection);
    if (status || count == 0) return status;
    if (count > PM_MAX_MOBS) return view_failure(error, PM_ERR_RANGE, "count is over PM_MAX_MOBS");
    if (!boxes) return view_failure(error, PM_ERR_ARGUMENT, "boxes is null");
    if (!order) return view_failure(error, PM_ERR_ARGUMENT, "order is null");
    if (!scratch) return view_failure(error, PM_ERR_ARGUMENT, "scratch is null");
    if (scratch_bytes < pm_draw_order_bytes(count))
        return view_failure(error, PM_ERR_MEMORY, "scratch_bytes is under pm_draw_order_bytes");
    status = check_drawn_boxes(error, boxes, count);
    if (status) return status;

    void *aligned = (char *)scratch + (0 - (uintptr_t)scratch) % _Alignof(drawn_box);
    drawn_scene scene = {.boxes = aligned, .count = (uint32_t)count};
    scene.order = order;
    scene.bands = (drawn_band *)(scene.boxes + count);
    drawn_key *keys = (drawn_key *)(scene.bands + bands_for(count));
    scene.eye = toward_viewer(pm__whole_projection(projection));
    sort_by_front(keys, boxes, scene.count, scene.eye);
    lay_out_scene(&scene, keys, boxes);
    for (uint32_t at = 0; at < scene.count; at++)
        if (scene.boxes[at].stage == DRAW_WAITING) write_after_hidden(&scene, at);
    return PM_OK;
}
