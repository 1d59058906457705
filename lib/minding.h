/* Which mobs have to know of each other. */
#ifndef PM_LIB_MINDING_H
#define PM_LIB_MINDING_H

#include "shots.h"
#include "standing.h"

enum { MOST_NEIGHBOURS = 12 }; /* among more, a mob takes no room and searches for each move */

/* By types and roles alone: could `other` block `body`, cross it, be under it, or with a role in
 * `standers` be on it? */
PM_HOT bool may_mind(const pm_world *world, const mob_body *body, const mob_body *other,
                     uint32_t standers) {
    const mob_kind *mine = mob_kind_of(world, body->type),
                   *theirs = mob_kind_of(world, other->type);
    const bool heeded = !(theirs->def.groups & mine->def.ignores);
    if ((other->bits & MOB_DENSE) && heeded) return true;
    if (theirs->def.floor && heeded && (body->bits & MOB_STANDS)) return true;
    if ((mine->senses & theirs->def.groups) || (theirs->senses & mine->def.groups)) return true;
    if (may_strike(world, body, other)) return true;
    const bool supports = (HAS_HEIGHT && (body->bits & MOB_DENSE)) || mine->def.floor;
    return supports && (other->bits & standers) && !(mine->def.groups & theirs->def.ignores);
}

#endif
