#include "contacts.h"

#include "height.h"
#include "memory.h"
#include "touching.h"

/* Ends one mob's stretch of world->touches. It sorts after every thing. */
#define LAST_TOUCH UINT64_MAX

bool pm__note_affected(void *world, uint32_t slot) {
    return push_key(world, &((pm_world *)world)->affected, slot);
}

static bool note_touch(void *context, const obstacle *found) {
    const thing what = found->what;
    pm_world *world = context;
    if (kind_of_thing(what) == THING_EDGE) return true;
    const uint16_t type = type_of_thing(world, what);
    const bool hooked = kind_of_thing(what) == THING_TURF ? turf_kind_of(world, type)->hooked
                                                          : mob_kind_of(world, type)->hooked;
    return !hooked || push_key(world, &world->touches, what);
}

static bool list_touches(pm_world *world, uint32_t slot) {
    const uint32_t first = world->touches.count;
    const bool tracks = body_in(world, slot)->bits & MOB_TRACKS;
    if (tracks && !each_underfoot(world, slot, note_touch, world)) return false;
    pm__sort_keys(&world->touches, first);
    return push_key(world, &world->touches, LAST_TOUCH);
}

static bool reserve_contacts(pm_world *world, uint32_t count) {
    contact_table *table = &world->contacts;
    if (table->spare_count >= count) return true;
    const uint32_t first = table->nodes.count ? table->nodes.count : 1;
    const uint32_t total = first + count - table->spare_count;
    /* pm_destroy sorts contacts in `touches`, and must not run out of memory. */
    if (!pm__grow_list(world, &table->nodes, sizeof(contact), total) ||
        !pm__grow_list(world, &world->touches, sizeof(uint64_t), total)) {
        return false;
    }
    for (uint32_t node = first; node < total; node++) free_contact(world, node);
    table->nodes.count = total;
    return true;
}

static void begin_contact(pm_world *world, uint32_t *link, uint32_t slot, thing what,
                          change *news) {
    const uint32_t node = world->contacts.spare;
    world->contacts.spare = contact_at(world, node)->next;
    world->contacts.spare_count--;
    *contact_at(world, node) = (contact){.what = what,
                                         .visitor = handle_in(world, slot),
                                         .next = *link,
                                         .ticks = 1,
                                         .type = type_of_thing(world, what),
                                         .visitor_type = body_in(world, slot)->type,
                                         .state = CONTACT_BEGUN};
    *link = node;
    world->contacts.version++;
    enqueue(world, &news->ons, node);
}

static void end_contact(pm_world *world, uint32_t *link, change *news) {
    const uint32_t node = *link;
    contact *ended = contact_at(world, node);
    *link = ended->next;
    world->contacts.version++;
    if (ended->state == CONTACT_BEGUN) {
        ended->state = CONTACT_DROPPED;
    } else {
        ended->state = CONTACT_ENDED;
        enqueue(world, &news->offs, node);
    }
}

/* Makes the mob's list equal its touches, and returns where the next mob's start. */
static const thing *merge_touches(pm_world *world, uint32_t slot, const thing *touch,
                                  change *news) {
    uint32_t *link = &record_in(world, slot)->contacts;
    for (;; touch++) {
        while (*link && contact_at(world, *link)->what < *touch) end_contact(world, link, news);
        if (*touch == LAST_TOUCH) return touch + 1;
        if (!*link || contact_at(world, *link)->what != *touch) {
            begin_contact(world, link, slot, *touch, news);
        }
        link = &contact_at(world, *link)->next;
    }
}

static bool review_contacts(pm_world *world, change *news) {
    pm__sort_keys(&world->affected, 0);
    const uint64_t *slots = keys_of(&world->affected);
    const uint32_t count = world->affected.count;
    world->touches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!list_touches(world, (uint32_t)slots[i])) return false;
    }
    if (!reserve_contacts(world, world->touches.count - count)) return false;
    const thing *touch = keys_of(&world->touches);
    for (uint32_t i = 0; i < count; i++)
        touch = merge_touches(world, (uint32_t)slots[i], touch, news);
    return true;
}

static void unsettle(pm_world *world, uint32_t slot) {
    body_in(world, slot)->bits &= ~(uint32_t)MOB_GROUND_KNOWN;
    make_flags_due(world, slot);
    wake(world, slot);
}

bool pm__review_affected(pm_world *world, change *news) {
    if (world->hooked_kinds && !review_contacts(world, news)) return false;
    for (uint32_t i = 0; i < world->affected.count; i++) {
        unsettle(world, (uint32_t)keys_of(&world->affected)[i]);
    }
    return true;
}

/* The link to the mob's contact with `what`, or to nothing. */
static uint32_t *link_to(pm_world *world, uint32_t slot, thing what) {
    uint32_t *link = &record_in(world, slot)->contacts;
    while (*link && contact_at(world, *link)->what != what) link = &contact_at(world, *link)->next;
    return link;
}

typedef struct {
    pm_world *world;
    thing what;
} loss;

static bool lose_footing(void *context, uint32_t slot) {
    const loss *lost = context;
    list *visitors = &lost->world->touches;
    unsettle(lost->world, slot);
    if (*link_to(lost->world, slot, lost->what)) keys_of(visitors)[visitors->count++] = slot;
    return true;
}

void pm__end_contacts_of(pm_world *world, uint32_t slot, change *news) {
    loss lost = {world, mob_thing(world, slot)};
    list *visitors = &world->touches;
    uint32_t *own = &record_in(world, slot)->contacts;
    visitors->count = 0;
    if (*own) keys_of(visitors)[visitors->count++] = slot;
    each_stander(world, body_in(world, slot), lose_footing, &lost);
    pm__sort_keys(visitors, 0);
    for (uint32_t i = 0; i < visitors->count; i++) {
        const uint32_t visitor = (uint32_t)keys_of(visitors)[i];
        if (visitor != slot) end_contact(world, link_to(world, visitor, lost.what), news);
        while (visitor == slot && *own) end_contact(world, own, news);
    }
}

void pm__free_contacts(pm_world *world) {
    pm__free_list(world, &world->contacts.nodes, sizeof(contact));
    pm__free_list(world, &world->affected, sizeof(uint64_t));
    pm__free_list(world, &world->touches, sizeof(uint64_t));
}
