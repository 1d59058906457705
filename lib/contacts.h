/* What each mob stands on, is in and crosses, and the hooks that tell of it. Only things with a
 * hook are recorded, since nothing else could show a contact. */
#ifndef PM_LIB_CONTACTS_H
#define PM_LIB_CONTACTS_H

#include "things.h"

typedef enum {
    CONTACT_BEGUN,  /* on its visitor's list, and in a queue of ons */
    CONTACT_PASSED, /* in a queue of ons, and over already */
    CONTACT_TOLD,   /* on its visitor's list */
    CONTACT_ENDED,  /* in a queue of offs */
    CONTACT_DROPPED /* in a queue, with nothing left to tell */
} contact_state;

typedef struct {
    thing what;
    pm_mob visitor;
    uint32_t next;   /* on the visitor's list, which is sorted by `what`, or among the spares */
    uint32_t queued; /* the next in its queue */
    uint32_t ticks;
    uint16_t type, visitor_type;
    uint8_t state; /* contact_state */
    bool due;      /* for stepping_on in this turn */
} contact;

/* One call's news, from the change that it makes until its hooks have run. */
typedef struct change {
    contact_queue offs, ons;
    struct change *outer;
    uint32_t mover; /* the slot whose bump calls are pending */
    bool displaced; /* a hook has placed that mob elsewhere */
} change;

PM_HOT contact *contact_at(const pm_world *world, uint32_t node) {
    return (contact *)world->contacts.nodes.items + node;
}

PM_HOT bool has_news(const change *news) {
    return news->offs.first | news->ons.first;
}

/* The link to the mob's contact with `what`, or to nothing. */
static inline uint32_t *link_to(const pm_world *world, uint32_t slot, thing what) {
    uint32_t *link = &record_in(world, slot)->contacts;
    while (*link && contact_at(world, *link)->what != what) link = &contact_at(world, *link)->next;
    return link;
}

static inline void enqueue(pm_world *world, contact_queue *queue, uint32_t node) {
    contact_at(world, node)->queued = 0;
    *(queue->first ? &contact_at(world, queue->last)->queued : &queue->first) = node;
    queue->last = node;
}

/* There must be a spare one. */
static inline uint32_t take_contact(pm_world *world) {
    const uint32_t node = world->contacts.spare;
    world->contacts.spare = contact_at(world, node)->next;
    world->contacts.spare_count--;
    return node;
}

static inline void free_contact(pm_world *world, uint32_t node) {
    contact_at(world, node)->next = world->contacts.spare;
    world->contacts.spare = node;
    world->contacts.spare_count++;
}

/* ---- Finding the news: contacts.c ---- */

/* Each is a slot_visitor, with the world as its context, that lists the mob in world->affected:
 * because it has moved or had its ground changed, or because a sensor or an area has changed. */
bool pm__note_affected(void *world, uint32_t slot);
bool pm__note_visitor(void *world, uint32_t slot);

/* Searches the contacts of those mobs, and queues their news and that of world->passes. It wakes
 * those of the first kind. Out of memory it changes nothing and returns false. */
bool pm__review_affected(pm_world *world, change *news);

/* Ends a mob's contacts and those with it, before it is destroyed. It needs no memory. */
void pm__end_contacts_of(pm_world *world, uint32_t slot, change *news);

/* Makes space for that many in all. */
bool pm__fit_contacts(pm_world *world, uint64_t count);

void pm__free_contacts(pm_world *world);

/* ---- Telling it: stepping.c ---- */

/* Calls the off hooks, then the on hooks. */
void pm__tell_contacts(pm_world *world, change *news);

/* The same, as all that a call has to tell. */
void pm__tell_news(pm_world *world, change *news);

void pm__tell_offs(pm_world *world, contact_queue *offs);

/* Leaves the offs for when the outermost hook returns. */
void pm__defer_news(pm_world *world, const change *news);

/* Calls stepping_on for what the mob stands on. */
void pm__tell_stepping(pm_world *world, pm_mob mob);
bool pm__has_stepping_hook(const pm_world *world, uint32_t slot);

#endif
