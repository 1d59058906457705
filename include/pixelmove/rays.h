/* Rays and line of sight. A line runs from the middle of one pixel to the middle of another, and
 * stops at what it touches, even at a corner, so it never slips between diagonal walls.
 *
 * It meets the edge, and the turfs and dense mobs in any of its groups, with their heights and
 * ramps. Other turfs keep their part below height 0. One-way sides do not stop it, and can_bump is
 * not asked. A coordinate may be up to 2 * PM_MAX_EXTENT from 0. */
#ifndef PIXELMOVE_RAYS_H
#define PIXELMOVE_RAYS_H

#include "values.h"

PM_BEGIN_DECLS

typedef struct {
    pm_pos from, to;     /* on one level */
    uint32_t groups;     /* what it can hit; zero: every group */
    pm_mob skip;         /* it passes through this mob, such as who fired it */
    bool hits_non_dense; /* mobs that are not dense stop it too */
} pm_ray;

typedef struct {
    pm_status status;
    pm_atom other; /* what it hit first; PM_ATOM_NONE if it reached `to` */
    pm_pos at;     /* its last pixel before that, or `to`; `from` if it started inside */
    /* The side of `other` that it hit: PM_WEST for a ray going east, PM_UP for a floor or a slope,
     * several for an exact corner, and 0 if it started inside. */
    pm_dir side;
} pm_ray_hit;

/* The first thing that the ray meets on its way. */
pm_ray_hit pm_cast_ray(const pm_world *world, pm_ray ray);

/* Does the line between two pixels meet nothing in `groups`? The answer is the same both ways.
 * False between levels, and on failure. */
bool pm_line_of_sight(const pm_world *world, pm_pos a, pm_pos b, uint32_t groups);

/* The same between the centres of two mobs, neither of which is in the way. Facing plays no part.
 */
bool pm_can_see(const pm_world *world, pm_mob a, pm_mob b, uint32_t groups);

PM_END_DECLS

#endif
