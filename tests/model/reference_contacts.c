/* What each mob stands on in the reference model, and the stepping hooks. */
#include "reference_world.h"

#include <string.h>

typedef struct {
    pm_touch_hook *on, *during, *off;
} touch_hooks;

static touch_hooks hooks_of(const pm_world *world, pm_atom thing) {
    if (thing.kind == PM_ATOM_MOB) {
        const pm_mob_def *def = &world->mob_defs[thing.type.id];
        return (touch_hooks){def->stepped_on, def->stepping_on, def->stepped_off};
    }
    const pm_turf_def *def = &world->turf_defs[thing.turf.id];
    return (touch_hooks){def->stepped_on, def->stepping_on, def->stepped_off};
}

/* The same mob, or the same tile whatever its turf. */
static bool same_place(pm_atom a, pm_atom b) {
    return a.kind == b.kind && ref_same(a.mob, b.mob) && a.tile.x == b.tile.x &&
           a.tile.y == b.tile.y && a.tile.level == b.tile.level;
}

static const ref_contact *contact_with(ref_contacts contacts, pm_atom thing) {
    for (size_t i = 0; i < contacts.count; i++) {
        const ref_contact *contact = &contacts.items[i];
        if (same_place(contact->thing, thing) && contact->thing.turf.id == thing.turf.id) {
            return contact;
        }
    }
    return NULL;
}

/* Null once the contact has ended. */
static ref_contact *living_contact(const pm_world *world, pm_mob visitor, uint64_t id) {
    const ref_contacts contacts = ref_find(world, visitor)->contacts;
    for (size_t i = 0; i < contacts.count; i++) {
        if (contacts.items[i].id == id) return &contacts.items[i];
    }
    return NULL;
}

static pm_touch_event event_of(const ref_mob *visitor, const ref_contact *contact) {
    return (pm_touch_event){contact->thing, visitor->handle, visitor->type, contact->ticks};
}

static void post(pm_world *world, const ref_mob *visitor, const ref_contact *contact, bool is_on) {
    const ref_notice notice = {event_of(visitor, contact), contact->id, is_on, false};
    APPEND(world->notices, notice);
}

static void deliver_off(pm_world *world, size_t index) {
    const ref_notice notice = world->notices.items[index];
    if (notice.is_on || notice.delivered) return;
    world->notices.items[index].delivered = true;
    pm_touch_hook *hook = hooks_of(world, notice.event.self).off;
    if (hook) hook(world, &notice.event);
}

static void deliver_on(pm_world *world, size_t index) {
    const ref_notice notice = world->notices.items[index];
    const pm_touch_event *event = &notice.event;
    if (!notice.is_on || !living_contact(world, event->visitor, notice.contact)) return;
    /* An outer call may still owe this pair an off, which must not follow the new contact's hooks.
     * With no such hooks it keeps its place. */
    const touch_hooks hooks = hooks_of(world, event->self);
    const bool hooked = hooks.on || hooks.during || hooks.off;
    for (size_t i = 0; hooked && i < index; i++) {
        const pm_touch_event *owed = &world->notices.items[i].event;
        if (ref_same(owed->visitor, event->visitor) && same_place(owed->self, event->self)) {
            deliver_off(world, i);
        }
    }
    ref_contact *contact = living_contact(world, event->visitor, notice.contact);
    if (!contact) return;
    contact->told = true;
    if (hooks.on) hooks.on(world, event);
}

/* The notices are a stack: a call owns those from `first` up. */
static void deliver_from(pm_world *world, size_t first) {
    for (size_t i = first; i < world->notices.count; i++) deliver_off(world, i);
    for (size_t i = first; i < world->notices.count; i++) deliver_on(world, i);
    world->notices.count = first;
}

static void replace_contacts(pm_world *world, ref_mob *mob, ref_contacts now) {
    for (size_t i = 0; i < mob->contacts.count; i++) {
        const ref_contact *old = &mob->contacts.items[i];
        if (old->told && !contact_with(now, old->thing)) post(world, mob, old, false);
    }
    free(mob->contacts.items);
    mob->contacts = now;
}

static void search(pm_world *world, ref_mob *mob) {
    const ref_atoms ground = ref_blockers(world, mob, &mob->box, PM_DOWN, false);
    ref_contacts now = {0};
    for (size_t i = 0; i < ground.count; i++) {
        if (ground.items[i].kind == PM_ATOM_EDGE) continue;
        const ref_contact *old = contact_with(mob->contacts, ground.items[i]);
        const ref_contact fresh = {ground.items[i], ++world->last_contact, 1, false};
        APPEND(now, old ? *old : fresh);
        if (!old) post(world, mob, &fresh, true);
    }
    free(ground.items);
    replace_contacts(world, mob, now);
}

void ref_disturb(ref_mob *mob) {
    mob->flags_due = mob->search_due = mob->def->tracks_contacts;
}

void ref_disturb_riders(pm_world *world, const ref_mob *platform) {
    for (uint32_t slot = 1; platform->dense && slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        if (!mob->alive || !ref_is_on_top(&mob->box, &platform->box)) continue;
        if (!(mob->def->ignores & platform->def->groups)) ref_disturb(mob);
    }
}

void ref_settle(pm_world *world) {
    const size_t first = world->notices.count;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        if (!mob->search_due) continue;
        mob->search_due = false;
        search(world, mob);
    }
    deliver_from(world, first);
}

void ref_reshape(pm_world *world, ref_mob *mob, ref_box box) {
    if (memcmp(&box, &mob->box, sizeof box) == 0) return;
    ref_disturb_riders(world, mob);
    mob->box = box;
    ref_disturb_riders(world, mob);
    ref_disturb(mob);
    ref_settle(world);
}

void ref_end_contacts(pm_world *world, pm_mob destroyed) {
    const size_t first = world->notices.count;
    for (uint32_t slot = 1; slot <= world->last_slot; slot++) {
        ref_mob *mob = &world->mobs[slot];
        ref_contacts kept = {0};
        for (size_t i = 0; mob->alive && i < mob->contacts.count; i++) {
            const ref_contact contact = mob->contacts.items[i];
            if (!ref_same(contact.thing.mob, destroyed)) APPEND(kept, contact);
        }
        mob->search_due = false;
        replace_contacts(world, mob, kept);
    }
    deliver_from(world, first);
}

void ref_keep_stepping(pm_world *world, pm_mob mob) {
    const ref_mob *self = ref_find(world, mob);
    ref_contacts at_start = {0};
    for (size_t i = 0; i < self->contacts.count; i++) APPEND(at_start, self->contacts.items[i]);
    for (size_t i = 0; i < at_start.count; i++) {
        ref_contact *contact = living_contact(world, mob, at_start.items[i].id);
        pm_touch_hook *hook = hooks_of(world, at_start.items[i].thing).during;
        if (!contact || !hook) continue;
        contact->ticks++;
        const pm_touch_event event = event_of(self, contact);
        hook(world, &event);
    }
    free(at_start.items);
}
