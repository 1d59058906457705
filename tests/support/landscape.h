/* Seeded worlds of ramps, steps, stacks, lifts, rafts and crates, with plain geometry of their own
 * to tell what overlaps. */
#ifndef TESTS_SUPPORT_LANDSCAPE_H
#define TESTS_SUPPORT_LANDSCAPE_H

#include "arithmetic.h"
#include "fixture.h"

enum { LAND_COLUMNS = 7, LAND_ROWS = 6, LAND_MOBS = 28 };

typedef enum {
    ROLE_WALKER, /* steered; pushes, steps and is nudged */
    ROLE_CRATE,
    ROLE_PET, /* rides, but is not dense */
    ROLE_RAFT,
    ROLE_BALL,
    WITH_HEIGHT(ROLE_LIFT, ROLE_WEDGE, ) ROLE_COUNT
} land_role;

enum { LAND_BUMPS = 64 };

typedef struct {
    counting_heap heap; /* first, so that the allocator can share the pointer */
    pm_world *world;
    uint64_t seed, random;
    uint64_t heard; /* a hash of the hook calls so far */
    int32_t count;
    pm_mob mobs[LAND_MOBS];
    land_role roles[LAND_MOBS];
    size_t bump_count; /* since it was last zeroed; the first of them are kept */
    pm_bump_event bumps[LAND_BUMPS];
} landscape;

typedef struct {
    triple at[LAND_MOBS];
} land_places;

/* No mob starts inside a turf or a dense mob. With `never_idle` each has a `movement` hook. */
void land_open(landscape *land, uint64_t seed, bool never_idle);
void land_close(landscape *land);

int32_t land_draw(landscape *land, int32_t low, int32_t high);
pm_dir land_draw_side(landscape *land);

/* Of all that a game can read from the mobs, and of the hook calls. */
uint64_t land_hash(const landscape *land);
land_places land_look(const landscape *land);

/* landscape_shapes.c. Mobs go by their index in `mobs`. */
bool land_in_turf(const landscape *land, int32_t mob, triple at);
bool land_in_mob(const landscape *land, int32_t a, triple a_at, int32_t b, triple b_at);
bool land_on_slope(const landscape *land, int32_t mob, triple at);

#endif
