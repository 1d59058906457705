/* Fast path: finds which of 4,096 mobs have come to the end of their coast, with one vector
 * comparison for each word of 64 that may hold one. The others have had their turn as soon as the
 * cursor passes them. Knowing who comes next also lets their cache misses overlap.
 *
 * It misses none because a coast that is cut short to end in this tick is shown as not coasting. */
#ifndef PM_LIB_AGENDA_H
#define PM_LIB_AGENDA_H

#include "slots.h"
#include "vector.h"

enum { GROUP_SLOTS = 1 << AGENDA_SHIFT, USUALLY_DUE = 4 };

typedef struct {
    uint32_t base, count;
    uint16_t offsets[GROUP_SLOTS + USUALLY_DUE]; /* ends with GROUP_SLOTS */
} due_mobs;

PM_HOT void prefetch_due(const pm_world *world, const due_mobs *mobs, uint32_t first,
                         uint32_t count) {
    for (uint32_t i = first; i < first + count && i < mobs->count; i++) {
        PM_PREFETCH(body_in(world, mobs->base + mobs->offsets[i]));
        if (world->index.dense) PM_PREFETCH(&record_in(world, mobs->base + mobs->offsets[i])->hint);
    }
}

PM_HOT void find_due_mobs(const pm_world *world, uint32_t group, due_mobs *mobs) {
    const mob_table *table = &world->mobs;
    const uint8_t now = (uint8_t)world->tick;
    const uint32_t base = group << AGENDA_SHIFT;
    uint32_t count = 0;
    for (uint64_t words = table->agendas[group].due[now]; words; words &= words - 1) {
        const uint32_t first = lowest_bit(words) * 64;
        uint64_t due =
            equal_bytes(table->due + base + first, now) & table->coasting[(base + first) / 64];
        /* A few at a time, wanted or not, since their number cannot be predicted. */
        do {
            EACH_OF(i, USUALLY_DUE) {
                mobs->offsets[count] = (uint16_t)(first + lowest_bit(due | UINT64_C(1) << 63));
                count += due != 0;
                due &= due - 1;
            }
        } while (due);
    }
    mobs->offsets[count] = GROUP_SLOTS;
    mobs->base = base;
    mobs->count = count;
}

/* The first offset in the group, from `from` on, of a mob that is awake and not coasting; or
 * GROUP_SLOTS. */
PM_HOT uint32_t next_stirring(const mob_table *mobs, uint32_t group, uint32_t from) {
    uint64_t *stirring = &mobs->agendas[group].stirring;
    while (from < GROUP_SLOTS && *stirring >> (from >> 6)) {
        const uint32_t word = (from >> 6) + lowest_bit(*stirring >> (from >> 6));
        const uint64_t all =
            mobs->awake.tier[0][group * 64 + word] & ~mobs->coasting[group * 64 + word];
        const uint64_t to_come = word == from >> 6 ? all & UINT64_MAX << (from & 63) : all;
        if (to_come) return word * 64 + lowest_bit(to_come);
        if (!all) *stirring &= ~bit_in_word(word);
        from = word * 64 + 64;
    }
    return GROUP_SLOTS;
}

#endif
