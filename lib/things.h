/* A turf, a mob or the edge as one number. Numbers sort in the order that hooks are called in: the
 * edge, turfs by row and column, then mobs by slot. */
#ifndef PM_LIB_THINGS_H
#define PM_LIB_THINGS_H

#include "slots.h"
#include "tiles.h"

typedef uint64_t thing;

typedef enum {
    THING_EDGE,
    THING_TURF,
    THING_MOB,
    /* Only in contacts: */
    THING_CENTRE, /* a turf, as the one under a mob's centre */
    THING_AREA,
    THING_SENSOR /* a mob, as one that is crossed */
} thing_kind;

enum { THING_KIND_SHIFT = 58 };

/* The place is a tile's number or a slot; the version, the turf's type or the generation. */
PM_HOT thing make_thing(thing_kind kind, uint32_t place, uint32_t version) {
    const int place_shift = kind == THING_TURF || kind == THING_CENTRE ? 16 : 32;
    return (uint64_t)kind << THING_KIND_SHIFT | (uint64_t)place << place_shift | version;
}

PM_HOT thing_kind kind_of_thing(thing what) {
    return (thing_kind)(what >> THING_KIND_SHIFT);
}

PM_HOT thing turf_thing(const pm_world *world, uint32_t tile) {
    return make_thing(THING_TURF, tile, world->map.turfs[tile]);
}

PM_HOT thing mob_thing(const pm_world *world, uint32_t slot) {
    return make_thing(THING_MOB, slot, body_in(world, slot)->generation);
}

PM_HOT thing sensor_thing(const pm_world *world, uint32_t slot) {
    return make_thing(THING_SENSOR, slot, body_in(world, slot)->generation);
}

PM_HOT bool is_mob_thing(thing what) {
    return kind_of_thing(what) == THING_MOB || kind_of_thing(what) == THING_SENSOR;
}

PM_HOT uint32_t tile_of_thing(thing what) {
    return (uint32_t)(what >> 16);
}

PM_HOT pm_mob mob_of_thing(thing what) {
    return (pm_mob){(uint32_t)(what >> 32) & ((1U << (THING_KIND_SHIFT - 32)) - 1), (uint32_t)what};
}

/* The same mob, or the same tile whatever its turf. */
static inline bool same_place(thing a, thing b) {
    const bool on_tile = kind_of_thing(a) == THING_TURF || kind_of_thing(a) == THING_CENTRE;
    return on_tile ? a >> 16 == b >> 16 : a == b;
}

/* The id of its type. A mob must be alive. */
PM_HOT uint16_t type_of_thing(const pm_world *world, thing what) {
    if (!is_mob_thing(what)) return (uint16_t)what;
    return body_in(world, mob_of_thing(what).slot)->type;
}

/* Has it been neither destroyed nor replaced? */
static inline bool thing_remains(const pm_world *world, thing what) {
    if (kind_of_thing(what) == THING_MOB) return is_alive(world, mob_of_thing(what));
    return kind_of_thing(what) == THING_EDGE || turf_thing(world, tile_of_thing(what)) == what;
}

PM_HOT pm_atom atom_of_thing(const pm_world *world, thing what, uint16_t type) {
    if (kind_of_thing(what) == THING_AREA) return (pm_atom){.kind = PM_ATOM_AREA, .area = {type}};
    if (is_mob_thing(what)) {
        return (pm_atom){.kind = PM_ATOM_MOB, .mob = mob_of_thing(what), .type = {type}};
    }
    if (kind_of_thing(what) == THING_EDGE) return (pm_atom){.kind = PM_ATOM_EDGE};
    const pm_tile tile = numbered_tile(&world->map, tile_of_thing(what));
    return (pm_atom){.kind = PM_ATOM_TURF, .tile = tile, .turf = {type}};
}

#endif
