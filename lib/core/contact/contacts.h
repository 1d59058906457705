/* What each mob stands on, is in and crosses, and the hooks that tell of it. Only things with a
 * hook are recorded, since nothing else could show a contact. */
#ifndef PM_CORE_CONTACTS_H
#define PM_CORE_CONTACTS_H

#include "../store/atoms.h"

typedef enum {
    CONTACT_BEGUN,  /* on its visitor's list, and in a queue of ons */
    CONTACT_PASSED, /* in a queue of ons, and over already */
    CONTACT_TOLD,   /* on its visitor's list */
    CONTACT_ENDED,  /* in a queue of offs */
    CONTACT_DROPPED /* in a queue, with nothing left to tell */
} contact_state;

typedef struct {
    atom_id what;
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

/* Can the mob have a contact, or be one? */
PM_HOT bool may_touch(const mob_body *body) {
    return body->bits & (MOB_STANDS | MOB_WATCHED | (HAS_HEIGHT ? MOB_DENSE : 0));
}

PM_HOT bool has_news(const change *news) {
    return news->offs.first | news->ons.first;
}

/* The link to the mob's contact with `what`, or to nothing. */
static inline uint32_t *link_to(const pm_world *world, uint32_t slot, atom_id what) {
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

/* Each is a slot_visitor, with the world as its context, that lists the mob in world->affected:
 * because it has moved or had its ground changed, or because a sensor or an area has changed. */
PM_PRIVATE bool pm__note_affected(void *world, uint32_t slot);
PM_PRIVATE bool pm__note_visitor(void *world, uint32_t slot);

/* Searches the contacts of those mobs, and queues their news and that of world->passes. It wakes
 * those of the first kind. Out of memory it changes nothing and returns false. */
PM_PRIVATE bool pm__review_affected(pm_world *world, change *news);

/* Ends a mob's contacts and those with it, before it is destroyed. It needs no memory. */
PM_PRIVATE void pm__end_contacts_of(pm_world *world, uint32_t slot, change *news);

/* Makes space for that many in all. */
PM_PRIVATE bool pm__fit_contacts(pm_world *world, uint64_t count);

PM_PRIVATE void pm__free_contacts(pm_world *world);

#endif
