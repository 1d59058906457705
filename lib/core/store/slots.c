#include "slots.h"

#include "crowd.h"
#include "error.h"
#include "extras.h"
#include "memory.h"
#include "motion.h"

enum { SLOT_SETS = 6 };

/* Takes `size` bytes from the front of a block, and copies the old array there. */
static void *carve(char **block, size_t size, const void *old, size_t old_size) {
    void *array = *block;
    *block += size;
    return old ? memcpy(array, old, old_size) : array;
}

static bool grow_table(pm_world *world, size_t least) {
    mob_table *mobs = &world->mobs;
    if (mobs->capacity > PM_MAX_MOBS) {
        pm__fail(world, PM_ERR_RANGE, "the world is full: it holds at most %d mobs", PM_MAX_MOBS);
        return false;
    }
    /* Growing by a quarter keeps the spare bytes per mob low. The tick reads whole words of slots.
     */
    const size_t old = mobs->capacity;
    const size_t wanted = ((least > old + old / 4 ? least : old + old / 4) + 64) / 64 * 64;
    const size_t count = wanted < PM_MAX_MOBS + 64 ? wanted : PM_MAX_MOBS + 64;
    const size_t set_size = pm__bitset_words((uint32_t)count) * sizeof(uint64_t);
    const uint64_t size =
        (uint64_t)count * (sizeof(mob_body) + sizeof(mob_record) + sizeof(run_link)) +
        SLOT_SETS * set_size;
    if (world->interpolates && !pm__reserve_motions(world, (uint32_t)count)) return false;
    if (world->crowd.jostled_groups && !pm__reserve_crowd(world, (uint32_t)count)) return false;
    aligned_block memory;
    if (!pm__allocate_aligned(world, &memory, size)) return false;

    char *block = memory.start;
    mobs->bodies = carve(&block, count * sizeof(mob_body), mobs->bodies, old * sizeof(mob_body));
    mobs->records =
        carve(&block, count * sizeof(mob_record), mobs->records, old * sizeof(mob_record));
    mobs->links = carve(&block, count * sizeof(run_link), mobs->links, old * sizeof(run_link));
    bitset *const sets[SLOT_SETS] = {&mobs->awake,   &mobs->alive,   &mobs->vacant,
                                     &mobs->newborn, &mobs->beating, &mobs->dozing};
    for (int i = 0; i < SLOT_SETS; i++) {
        pm__bitset_move(sets[i], carve(&block, set_size, NULL, 0), (uint32_t)count);
    }
    pm__free_aligned(world, &mobs->memory);
    mobs->memory = memory;
    mobs->capacity = (uint32_t)count;
    for (size_t slot = old ? old : 1; slot < count && slot <= PM_MAX_MOBS; slot++) {
        bitset_add(&mobs->vacant, (uint32_t)slot);
    }
    return true;
}

uint32_t pm__free_slot(pm_world *world) {
    uint32_t slot;
    while ((slot = bitset_first(&world->mobs.vacant)) == BITSET_END) {
        if (!grow_table(world, 0)) return 0;
    }
    return slot;
}

bool pm__reserve_slots(pm_world *world, uint32_t last) {
    return !last || last < world->mobs.capacity || grow_table(world, last);
}

/* The lowest free slot is always taken, so those that have been used are all at the start. */
uint32_t pm__last_used_slot(const pm_world *world) {
    uint32_t used = 0, unused = world->mobs.capacity;
    while (used + 1 < unused) {
        const uint32_t middle = used + (unused - used) / 2;
        *(body_in(world, middle)->generation ? &used : &unused) = middle;
    }
    return used;
}

void pm__clear_slots(pm_world *world) {
    mob_table *mobs = &world->mobs;
    if (!mobs->capacity) return;
    char *const first = (char *)mobs->awake.tier[0];
    const uint64_t *const end = mobs->dozing.tier[0] + pm__bitset_words(mobs->capacity);
    memset(first, 0, (size_t)((const char *)end - first));
    mobs->count = mobs->awake_count = 0;
}

void pm__take_slot(pm_world *world, uint32_t slot) {
    mob_table *mobs = &world->mobs;
    mobs->count++;
    bitset_remove(&mobs->vacant, slot);
    bitset_add(&mobs->alive, slot);
    body_in(world, slot)->bits |= MOB_ALIVE | MOB_AWAKE;
    bitset_add(world->ticking ? &mobs->newborn : &mobs->awake, slot);
    mobs->has_newborn |= world->ticking;
    mobs->awake_count++;
}

void pm__end_sleep(pm_world *world, uint32_t slot) {
    body_in(world, slot)->bits &= ~(uint32_t)MOB_ASLEEP;
    bitset_remove(&world->mobs.beating, slot);
    bitset_remove(&world->mobs.dozing, slot);
    world->sleep.count--;
}

void pm__release_slot(pm_world *world, uint32_t slot) {
    mob_table *mobs = &world->mobs;
    mob_body *body = body_in(world, slot);
    mobs->count--;
    if (body->bits & MOB_ASLEEP) pm__end_sleep(world, slot);
    mobs->awake_count -= (body->bits & MOB_AWAKE) != 0;
    bitset_remove(&mobs->awake, slot);
    if (mobs->has_newborn) bitset_remove(&mobs->newborn, slot);
    bitset_remove(&mobs->alive, slot);
    body->bits = 0;
    /* A slot whose generations have run out is never used again, so no handle comes back. */
    if (body->generation != UINT32_MAX) bitset_add(&mobs->vacant, slot);
}

mob_extra *pm__need_extra(pm_world *world, uint32_t slot) {
    mob_extra *extra = extra_of(world, slot);
    if (extra) return extra;
    extra = pm__pool_take(world, &world->extras);
    if (!extra) return NULL;
    *extra = (mob_extra){.speeds = *speeds_of(world, slot)};
    record_in(world, slot)->extra = extra;
    body_in(world, slot)->bits |= MOB_EXTRA;
    return extra;
}

void pm__refuse_handle(pm_world *world, const char *name, pm_mob mob) {
    if (!world) return;
    pm__fail(world, PM_ERR_STALE,
             "%s is stale: no living mob has slot %" PRIu32 " and generation %" PRIu32, name,
             mob.slot, mob.generation);
}

bool pm_alive(const pm_world *world, pm_mob mob) {
    return is_alive(world, mob);
}

bool pm_same(pm_mob a, pm_mob b) {
    return a.slot == b.slot && a.generation == b.generation;
}

pm_mob pm_next(const pm_world *world, pm_mob after) {
    if (!world || after.slot >= world->mobs.capacity) return (pm_mob){0};
    const uint32_t slot = pm__bitset_next(&world->mobs.alive, after.slot + 1);
    return slot == BITSET_END ? (pm_mob){0} : handle_in(world, slot);
}
