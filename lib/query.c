#include "coast.h"
#include "error.h"
#include "index.h"
#include "kinds.h"
#include "sort.h"

static bool slot_before(const void *items, size_t a, size_t b) {
    const pm_mob *mobs = items;
    return mobs[a].slot < mobs[b].slot;
}

static void swap_mobs(void *items, size_t a, size_t b) {
    pm_mob *mobs = items;
    const pm_mob held = mobs[a];
    mobs[a] = mobs[b];
    mobs[b] = held;
}

#define BY_SLOT ((ordering){slot_before, swap_mobs})

typedef struct {
    const pm_world *world;
    extent box;
    uint32_t groups;
    pm_mob *found;
    size_t capacity, count;
} mob_search;

/* Once the caller's array is full it becomes a heap, which keeps the lowest slots. */
static void keep_mob(mob_search *search, pm_mob mob) {
    if (search->count < search->capacity) {
        search->found[search->count] = mob;
    } else if (search->capacity) {
        if (search->count == search->capacity) make_heap(BY_SLOT, search->found, search->capacity);
        if (mob.slot < search->found[0].slot) {
            search->found[0] = mob;
            sift_down(BY_SLOT, search->found, search->capacity, 0);
        }
    }
    search->count++;
}

PM_HOT bool is_in_groups(void *context, const mob_body *body) {
    const mob_search *search = context;
    return def_of(search->world, body)->groups & search->groups;
}

PM_HOT bool keep_if_in_box(void *context, uint32_t slot) {
    mob_search *search = context;
    const extent box = present_box(search->world, slot);
    if (extents_overlap(&box, &search->box)) keep_mob(search, handle_in(search->world, slot));
    return true;
}

static int32_t within_reach(int64_t coordinate) {
    return (int32_t)(coordinate < -FAR_AWAY  ? -FAR_AWAY
                     : coordinate > FAR_AWAY ? FAR_AWAY
                                             : coordinate);
}

static bool read_query_box(pm_world *world, pm_box box, extent *region) {
    static const char names[][16] = {"box.pwidth", "box.pheight", "box.pdepth"};
    const int32_t at[AXES] = {XYZ_OF(box.pos)}, size[AXES] = {SIDES_OF(box.size)};
    for (int a = 0; a < AXES; a++) {
        if (!pm__check_range(world, names[a], size[a], 0, INT32_MAX)) return false;
        const bool every_height = a == Z && size[a] == 0;
        region->lo[a] = every_height ? -FAR_AWAY : within_reach(at[a]);
        region->hi[a] = every_height ? FAR_AWAY : within_reach((int64_t)at[a] + size[a]);
    }
    return pm__check_range(world, "box.level", box.pos.level, 0, world->def.levels - 1);
}

size_t pm_find_mobs(pm_world *world, pm_box box, uint32_t groups, pm_mob *found, size_t capacity) {
    mob_search search = {.world = world, .groups = groups, .found = found, .capacity = capacity};
    if (!world || (capacity && !pm__check_given(world, "found", found)) ||
        !read_query_box(world, box, &search.box)) {
        return 0;
    }
    const rect area = rect_within(footprint(&search.box), &world->map.bounds);
    if (rect_empty(&area)) return 0;
    search_index(world, box.pos.level, &area,
                 (index_search){.wants = is_in_groups, .visit = keep_if_in_box}, &search);
    sort_items(BY_SLOT, found, search.count < capacity ? search.count : capacity);
    return search.count;
}
