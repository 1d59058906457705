/* Moves that are made a step at a time shift real mobs as they go. The journal remembers where each
 * began, so that the whole move can be reviewed or taken back; the trail does so for one step. */
#ifndef PM_CORE_JOURNAL_H
#define PM_CORE_JOURNAL_H

#include "../contact/contacts.h"

typedef struct {
    uint32_t slot;
    int32_t start[AXES];
    uint32_t carrier[AXES]; /* the slot of the platform that has carried it in this move */
    uint32_t round[AXES];   /* the last in which it moved: see `pixel_walk` */
} journal_entry;

typedef struct {
    uint32_t entry, carrier;
    int32_t axis, sign;
} trail_step;

/* One move that is being made a step at a time. */
typedef struct {
    pm_world *world;
    /* Counts the mover's steps on each axis. However a mob is pushed or carried, it goes only one
     * pixel in a round. */
    uint32_t round[AXES];
    uint32_t stuck_rider; /* the slot of one that stopped the last step */
    bool rising;          /* the mover is not kept on the ground */
    bool notes_passes;    /* the move is real, and the world has sensors or shots */
    bool starved;         /* out of memory: every step fails from now on */
} pixel_walk;

/* The mob's entry, made if need be; null when out of memory. The next one made may move it. */
PM_PRIVATE_HOT journal_entry *pm__journal_entry(pixel_walk *steps, uint32_t slot);

/* Moves the mob a pixel, with no test. `carrier` is a slot, or 0. */
PM_PRIVATE bool pm__shift(pixel_walk *steps, uint32_t slot, int axis, int32_t sign,
                          uint32_t carrier);

/* Takes back the shifts since the trail was `mark` long. Returns false, for a step that failed. */
PM_PRIVATE bool pm__retreat(pixel_walk *steps, uint32_t mark);

/* Makes the shifts on the trail final, and empties it. */
PM_PRIVATE void pm__keep_trail(pixel_walk *steps);

/* Puts every mob in the journal back. */
PM_PRIVATE void pm__undo_journal(pm_world *world);

/* Reviews the moves in the journal and queues their news. Out of memory it undoes them. */
PM_PRIVATE bool pm__commit_journal(pm_world *world, change *news);

#endif
