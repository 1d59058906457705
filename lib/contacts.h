/* What each mob stands on, and the hooks that tell of it. Only things with a stepping hook are
 * recorded, since nothing else could show a contact. */
#ifndef PM_LIB_CONTACTS_H
#define PM_LIB_CONTACTS_H

#include "things.h"

typedef enum {
    CONTACT_BEGUN,  /* on its visitor's list, and in a queue of ons */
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

static inline void enqueue(pm_world *world, contact_queue *queue, uint32_t node) {
    contact_at(world, node)->queued = 0;
    *(queue->first ? &contact_at(world, queue->last)->queued : &queue->first) = node;
    queue->last = node;
}

static inline void free_contact(pm_world *world, uint32_t node) {
    contact_at(world, node)->next = world->contacts.spare;
    world->contacts.spare = node;
    world->contacts.spare_count++;
}

/* ---- Finding the news: contacts.c ---- */

/* A slot_visitor that lists the mob in world->affected. Its context is the world. */
bool pm__note_affected(void *world, uint32_t slot);

/* The mobs in world->affected have moved or had their ground changed: searches what they stand on,
 * wakes them and queues their news. Out of memory it changes nothing and returns false. */
bool pm__review_affected(pm_world *world, change *news);

/* Ends a mob's contacts and those with it, before it is destroyed. It needs no memory. */
void pm__end_contacts_of(pm_world *world, uint32_t slot, change *news);

void pm__free_contacts(pm_world *world);

/* ---- Telling it: stepping.c ---- */

/* Calls the off hooks, then the on hooks. */
void pm__tell_contacts(pm_world *world, change *news);

/* The same, as all that a call has to tell. */
void pm__tell_news(pm_world *world, change *news);

/* Leaves the offs for when the outermost hook returns. */
void pm__defer_news(pm_world *world, const change *news);

/* Calls stepping_on for what the mob stands on. */
void pm__tell_stepping(pm_world *world, pm_mob mob);
bool pm__has_stepping_hook(const pm_world *world, uint32_t slot);

#endif
