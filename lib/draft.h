/* Fast path: a flier's turn and its next flight, worked out ahead of time.
 *
 * They are one long chain of sums, each waiting for the last. So the tick drafts the turns of
 * the next few due mobs together, a step at a time, and the processor overlaps them. A draft
 * changes nothing, and is used only if all that it read is still so when the mob's turn comes. */
#ifndef PM_LIB_DRAFT_H
#define PM_LIB_DRAFT_H

#include "flight_plan.h"
#include "rebound.h"

enum { DRAFTS = 16 };

typedef enum {
    DRAFT_NOTHING,  /* it is no flier, or needs a real turn */
    DRAFT_NEW_ROOM, /* its turn is the first of its next coast */
    DRAFT_STRIDE    /* its turn comes before that */
} draft_kind;

typedef struct {
    mob_body body;     /* as its next coast starts */
    ints reach, solid; /* of a stride: all that it might cover, and what is in its way */
    ints whole, pixels,
        stopped; /* what it sets out to go, and goes, and the axis that is blocked */
    flight_plan plan;
    uint64_t map_stamp;
    uint32_t bits; /* the mob's, when it was drafted */
    draft_kind kind;
    way_ahead way;
} turn_draft;

/* For mobs that are due in this tick, whose slots are `base` plus each offset. */
void pm__draft_turns(const pm_world *world, uint32_t base, const uint16_t *offsets, uint32_t count,
                     turn_draft *drafts);

#endif
