#include "sleep.h"

#include "../space/index.h"
#include "../store/calls.h"
#include "../store/error.h"
#include "../store/extras.h"
#include "../store/memory.h"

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
    const extent box = box_of(world, slot);
    return (viewpoint){{box.lo[X] + box.hi[X], box.lo[Y] + box.hi[Y]}, body_in(world, slot)->level};
}

PM_HOT bool in_range(viewpoint a, viewpoint b, int32_t range) {
    return a.level == b.level && squared_length(a.twice[X] - b.twice[X], a.twice[Y] - b.twice[Y]) <=
                                     squared_length(2 * range, 0);
}

/* A mob, as the observers round it see it. */
typedef struct {
    pm_world *world;
    viewpoint here;
    int32_t range;
    bool sleeps; /* observers that are out of range must allow for it */
} sighting;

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

static bool is_observer_kind(void *context, const mob_body *body) {
    (void)context;
    return body->bits & MOB_OBSERVES;
}

static bool is_out_of_range(void *context, uint32_t slot) {
    const sighting *mob = context;
    if (in_range(mob->here, viewpoint_of(mob->world, slot), mob->range)) return false;
    if (mob->sleeps)
        allow_for_sleeper(observer_at(mob->world, extra_of(mob->world, slot)->observer - 1),
                          mob->here, mob->range);
    return true;
}

static rect area_round(const pm_world *world, viewpoint from, int32_t reach) {
    const int32_t x = from.twice[X] / 2, y = from.twice[Y] / 2;
    return rect_within(rect_grown((rect){{x, y}, {x + 1, y + 1}}, reach + 1), &world->map.bounds);
}

/* It reads the observers or searches round the mob, whichever is likely to be less work. An
 * observer that has just searched is within its leeway of where it did, hence the reach for a
 * sleeper. */
static bool is_observed(pm_world *world, uint32_t slot, bool sleeps) {
    enum { FEW_OBSERVERS = 16, PIXELS_PER_OBSERVER = 32 * 32 };
    sighting mob = {world, viewpoint_of(world, slot),
                    def_of(world, body_in(world, slot))->sleep_range, sleeps};
    const rect area = area_round(world, mob.here, mob.range + (sleeps ? 2 * MOST_LEEWAY : 0));
    const int64_t pixels = (int64_t)(area.hi[X] - area.lo[X]) * (area.hi[Y] - area.lo[Y]);
    const uint32_t count = world->sleep.observers.count;
    if (count > FEW_OBSERVERS + pixels / PIXELS_PER_OBSERVER) {
        return !pm__search_index(
            world, mob.here.level, &area,
            (index_search){.wants = is_observer_kind, .visit = is_out_of_range}, &mob);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_out_of_range(&mob, observer_at(world, i)->slot)) return true;
    }
    return false;
}

void pm__fall_asleep(pm_world *world, uint32_t slot) {
    const pm_mob_def *def = def_of(world, body_in(world, slot));
    body_in(world, slot)->bits |= MOB_ASLEEP;
    bitset_add(&world->mobs.dozing, slot);
    if (def->heartbeat) bitset_add(&world->mobs.beating, slot);
    sleep_table *sleep = &world->sleep;
    sleep->widest_range = max32(sleep->count++ ? sleep->widest_range : 0, def->sleep_range);
}

void pm__try_to_sleep(pm_world *world, uint32_t slot) {
    const pm_mob_def *def = def_of(world, body_in(world, slot));
    if (is_observed(world, slot, false)) return;
    if (def->can_sleep && !ask_about_mob(world, def->can_sleep, handle_in(world, slot))) return;
    rest(world, slot);
    pm__fall_asleep(world, slot);
}

typedef struct {
    pm_world *world;
    observer *watcher;
} sleeper_search;

static bool is_sleepy_kind(void *context, const mob_body *body) {
    return def_of(((const sleeper_search *)context)->world, body)->sleep_range != 0;
}

static bool wake_if_in_range(void *context, uint32_t slot) {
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
    const rect area = area_round(world, from, world->sleep.widest_range + MOST_LEEWAY);
    sleeper_search search = {world, watcher};
    pm__search_index(world, from.level, &area,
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
    for (uint32_t slot = 0; (slot = pm__bitset_next(&world->mobs.dozing, slot)) != BITSET_END;) {
        bitset_remove(&world->mobs.dozing, slot);
        if (is_observed(world, slot, true)) wake(world, slot);
    }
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
    body_in(world, slot)->bits |= MOB_OBSERVES;
}

void pm__drop_observer(pm_world *world, uint32_t slot) {
    uint32_t *number = &extra_of(world, slot)->observer;
    if (!*number) return;
    const observer last = *observer_at(world, --world->sleep.observers.count);
    *observer_at(world, *number - 1) = last;
    extra_of(world, last.slot)->observer = *number;
    *number = 0;
    body_in(world, slot)->bits &= ~(uint32_t)MOB_OBSERVES;
}

pm_status pm_set_observer(pm_world *world, pm_mob mob, bool observes) {
    if (!may_change_mob(world, mob)) return failure(world);
    if (observes == pm_is_observer(world, mob)) return PM_OK;
    if (observes && (!pm__need_extra(world, mob.slot) ||
                     !pm__reserve_observers(world, world->sleep.observers.count + 1)))
        return PM_ERR_MEMORY;
    pm__index_remove(world, mob.slot);
    (observes ? pm__add_observer : pm__drop_observer)(world, mob.slot);
    pm__index_add(world, mob.slot);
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
