#include "sleep.h"

#include "calls.h"
#include "coast.h"
#include "error.h"
#include "extras.h"
#include "index.h"
#include "memory.h"

/* Twice a box's centre, which is whole. */
typedef struct {
    int32_t twice[2], level;
} viewpoint;

typedef struct {
    uint32_t slot;
    /* No sleeper is in range of any point within `leeway` pixels of this; level -1: nowhere. */
    viewpoint searched_from;
    int32_t leeway;
} observer;

/* Each search looks this much too far, so that an observer can walk a while before its next. */
enum { MOST_LEEWAY = 64 };

static observer *observer_at(const pm_world *world, uint32_t index) {
    return (observer *)world->sleep.observers.items + index;
}

PM_HOT viewpoint viewpoint_of(const pm_world *world, uint32_t slot) {
    const extent box = present_box(world, slot);
    return (viewpoint){{box.lo[X] + box.hi[X], box.lo[Y] + box.hi[Y]}, body_in(world, slot)->level};
}

PM_HOT bool in_range(viewpoint a, viewpoint b, int32_t range) {
    return a.level == b.level && squared_length(a.twice[X] - b.twice[X], a.twice[Y] - b.twice[Y]) <=
                                     squared_length(2 * range, 0);
}

/* It starts with the observer that was near the last time, which most often still is. */
static bool is_observed(pm_world *world, uint32_t slot, int32_t range) {
    const viewpoint here = viewpoint_of(world, slot);
    const uint32_t count = world->sleep.observers.count;
    uint32_t *hint = &record_in(world, slot)->hint;
    for (uint32_t tried = 0, index = *hint; tried < count; tried++, index++) {
        if (index >= count) index = 0;
        if (in_range(here, viewpoint_of(world, observer_at(world, index)->slot), range)) {
            *hint = index;
            return true;
        }
    }
    return false;
}

/* Takes leeway away until the sleeper is out of range of all of it. */
PM_HOT void allow_for_sleeper(observer *watcher, viewpoint sleeper, int32_t range) {
    while (in_range(sleeper, watcher->searched_from, range + watcher->leeway)) {
        if (!watcher->leeway) {
            watcher->searched_from.level = -1;
            return;
        }
        watcher->leeway = watcher->leeway * 3 / 4;
    }
}

void pm__fall_asleep(pm_world *world, uint32_t slot) {
    const pm_mob_def *def = def_of(world, body_in(world, slot));
    /* With no quiet room, every move of it passes a place that wakes it. */
    mob_body *body = body_in(world, slot);
    body->bits = (body->bits & ~(uint32_t)(MOB_CLEAR | MOB_QUIET)) | MOB_ASLEEP;
    if (def->heartbeat) bitset_add(&world->mobs.beating, slot);
    sleep_table *sleep = &world->sleep;
    sleep->widest_range = max32(sleep->count++ ? sleep->widest_range : 0, def->sleep_range);
}

void pm__try_to_sleep(pm_world *world, uint32_t slot) {
    const pm_mob_def *def = def_of(world, body_in(world, slot));
    if (is_observed(world, slot, def->sleep_range)) return;
    if (def->can_sleep && !ask_about_mob(world, def->can_sleep, handle_in(world, slot))) return;
    rest(world, slot);
    pm__fall_asleep(world, slot);
    const viewpoint here = viewpoint_of(world, slot);
    for (uint32_t i = 0; i < world->sleep.observers.count; i++)
        allow_for_sleeper(observer_at(world, i), here, def->sleep_range);
}

typedef struct {
    pm_world *world;
    observer *watcher;
} sleeper_search;

PM_HOT bool is_sleepy_kind(void *context, const mob_body *body) {
    return def_of(((const sleeper_search *)context)->world, body)->sleep_range != 0;
}

PM_HOT bool wake_if_in_range(void *context, uint32_t slot) {
    const sleeper_search *search = context;
    pm_world *world = search->world;
    const mob_body *body = body_in(world, slot);
    if (!(body->bits & MOB_ASLEEP)) return true;
    const viewpoint sleeper = viewpoint_of(world, slot);
    const int32_t range = def_of(world, body)->sleep_range;
    if (in_range(sleeper, search->watcher->searched_from, range)) {
        wake(world, slot);
    } else {
        allow_for_sleeper(search->watcher, sleeper, range);
    }
    return true;
}

static void wake_round(pm_world *world, observer *watcher) {
    const viewpoint from = viewpoint_of(world, watcher->slot);
    if (in_range(from, watcher->searched_from, watcher->leeway)) return;
    watcher->searched_from = from;
    watcher->leeway = MOST_LEEWAY;
    const int32_t x = from.twice[X] / 2, y = from.twice[Y] / 2;
    const int32_t reach = world->sleep.widest_range + MOST_LEEWAY + 1;
    const rect area =
        rect_within(rect_grown((rect){{x, y}, {x + 1, y + 1}}, reach), &world->map.bounds);
    sleeper_search search = {world, watcher};
    search_index(world, from.level, &area,
                 (index_search){.wants = is_sleepy_kind, .visit = wake_if_in_range}, &search);
}

/* A mob's beat is the tick that equals its slot, modulo the heartbeat. Each round of the loop skips
 * to the next such slot, then to the next sleeper, so it costs by the fewer of the two. */
static void beat(pm_world *world, uint64_t heartbeat) {
    const uint64_t phase = world->tick % heartbeat;
    for (uint64_t from = phase; from < world->mobs.capacity;) {
        const uint32_t slot = pm__bitset_next(&world->mobs.beating, (uint32_t)from);
        if (slot == BITSET_END) return;
        const uint64_t late = (slot - phase) % heartbeat;
        if (!late && def_of(world, body_in(world, slot))->heartbeat == heartbeat) wake(world, slot);
        from = slot - late + heartbeat;
    }
}

void pm__wake_sleepers(pm_world *world) {
    const sleep_table *sleep = &world->sleep;
    for (uint32_t i = 0; i < sleep->observers.count; i++) wake_round(world, observer_at(world, i));
    for (uint32_t i = 0; i < sleep->heartbeats.count; i++)
        beat(world, keys_of(&sleep->heartbeats)[i]);
}

bool pm__note_heartbeat(pm_world *world, uint32_t heartbeat) {
    if (!heartbeat) return true;
    const bool noted = push_key(world, &world->sleep.heartbeats, heartbeat);
    pm__sort_keys(&world->sleep.heartbeats, 0);
    return noted;
}

bool pm__reserve_observers(pm_world *world, uint32_t count) {
    return pm__grow_list(world, &world->sleep.observers, sizeof(observer), count);
}

void pm__add_observer(pm_world *world, uint32_t slot) {
    list *observers = &world->sleep.observers;
    *observer_at(world, observers->count) = (observer){.slot = slot, .searched_from.level = -1};
    extra_of(world, slot)->observer = ++observers->count;
}

void pm__drop_observer(pm_world *world, uint32_t slot) {
    uint32_t *number = &extra_of(world, slot)->observer;
    if (!*number) return;
    const observer last = *observer_at(world, --world->sleep.observers.count);
    *observer_at(world, *number - 1) = last;
    extra_of(world, last.slot)->observer = *number;
    *number = 0;
}

pm_status pm_set_observer(pm_world *world, pm_mob mob, bool observes) {
    if (!may_change_mob(world, mob)) return failure(world);
    if (observes == pm_is_observer(world, mob)) return PM_OK;
    if (!observes) {
        pm__drop_observer(world, mob.slot);
        return PM_OK;
    }
    if (!pm__need_extra(world, mob.slot) ||
        !pm__reserve_observers(world, world->sleep.observers.count + 1))
        return PM_ERR_MEMORY;
    pm__add_observer(world, mob.slot);
    return PM_OK;
}

bool pm_is_observer(const pm_world *world, pm_mob mob) {
    const mob_extra *extra = is_alive(world, mob) ? extra_of(world, mob.slot) : NULL;
    return extra && extra->observer;
}

bool pm_is_asleep(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob) && (body_in(world, mob.slot)->bits & MOB_ASLEEP);
}

void pm__free_sleep(pm_world *world) {
    pm__free_list(world, &world->sleep.observers, sizeof(observer));
    pm__free_list(world, &world->sleep.heartbeats, sizeof(uint64_t));
}
