/* All that a world holds. docs/internals.md tells how the parts work together. */
#ifndef PM_LIB_STATE_H
#define PM_LIB_STATE_H

#include "../include/pixelmove/pixelmove.h"
#include "bitset.h"
#include "geometry.h"
#include "slope.h"

/* ---- Memory ---- */

/* A growing array whose item size its users know. It never shrinks, so steady use is free. */
typedef struct {
    void *items;
    uint32_t count, capacity;
} list;

/* Zeroed memory that starts on a cache line. */
typedef struct {
    void *block, *start;
    size_t size;
} aligned_block;

/* Blocks of one size that never move. */
typedef struct {
    struct pool_chunk *chunks;
    void *spare;
    size_t block_size;
    uint32_t capacity;
    uint32_t wanted; /* scratch, while a load counts what it needs */
} pool;

/* ---- Types ---- */

typedef enum { FAMILY_TURF, FAMILY_MOB, FAMILY_AREA, FAMILIES } family;

/* How a turf changes the steering of a mob that is on it. */
typedef struct {
    fixed slip, drag, conveyor[2];
} surface;

/* A turf type as moves need it. */
typedef struct {
    int32_t top; /* its highest; without height, 0 for a floor and FAR_AWAY for a wall */
    uint32_t groups;
    uint32_t ground_flags;
    uint8_t no_entry, no_exit; /* pm_dir */
    bool shaped; /* it is a ramp or has a one-way side, so `top` does not say what it blocks */
    bool hooked; /* it has a stepping hook */
    bool lively; /* it has any hook for a mob that is on it, or a surface */
    bool plain;  /* to stand on it is like standing on the plain floor */
    slope ramp;
    surface feel;
    pm_turf_def *def;
    uint64_t key; /* see families.h */
} turf_kind;

typedef struct {
    fixed move_speed, accel, decel;
#ifndef TWO_DIMENSIONAL
    fixed gravity, fall_speed, jump_speed;
#endif
} mob_speeds;

typedef struct {
    pm_mob_def def;
    mob_speeds speeds;
    int32_t size[AXES];
    int32_t step_height;
    slope ramp;  /* its `low` is unused: see slope_of */
    bool hooked; /* it has a stepping hook */
    bool minded; /* it has an action or a movement hook, so it is never idle */
    bool sleepy; /* it has a sleep range, and its mind is its action hook */
    bool needs_extra;
    uint32_t bits;   /* the MOB_TRAITS that its mobs start with */
    uint32_t senses; /* 0 unless it has a hook for them */
    bool sensed;     /* some type senses it */
    bool zoned;      /* some area senses it */
    bool social;     /* it senses, is sensed or is a floor, so it minds more than dense mobs */
    uint64_t key;
    /* Types with one data_size use the first one's pool, since pm_set_type hands blocks on. */
    pool *data, own_data;
} mob_kind;

/* ---- Mobs ---- */

enum {
    /* The pose. The facing is a pm_dir, and the state a pm_state. */
    MOB_FACING = 15,
    MOB_STATE_SHIFT = 4,
    MOB_STATE = 3 << MOB_STATE_SHIFT,

    /* Roles: why another mob's move may have to find this one. */
    MOB_DENSE = 1 << 6,
    MOB_STANDS_LOW = 1 << 7,  /* it has gravity or tracks contacts, and is at height 0 */
    MOB_STANDS_HIGH = 1 << 8, /* the same at any other height */
    MOB_STANDS = MOB_STANDS_LOW | MOB_STANDS_HIGH,
    MOB_SHOT = 1 << 30, /* it was launched */
    MOB_ROLES = MOB_DENSE | MOB_STANDS | MOB_SHOT,

    MOB_ALIVE = 1 << 9,
    MOB_AWAKE = 1 << 10,  /* or spawned in this tick, and to be woken when it ends */
    MOB_FALLS = 1 << 11,  /* it has gravity */
    MOB_TRACKS = 1 << 12, /* its type tracks contacts */
    MOB_FLAGS_DUE = 1 << 13,
    MOB_STEERED = 1 << 14,      /* its steering waits for pm_accelerate */
    MOB_KEEPS_FACING = 1 << 15, /* its facing does not follow its velocity */

    MOB_EXTRA = 1 << 19,     /* it has a block of extras */
    MOB_ROUTED = 1 << 27,    /* it has a destination */
    MOB_INTRICATE = 1 << 28, /* it pushes, climbs, is a ramp or is traced: no hit of its is plain */
    MOB_DRIVEN = 1 << 29,    /* pm_accelerate has steered it, and pm_advance may nudge it */
    MOB_TRAITS = MOB_DENSE | MOB_TRACKS | MOB_FALLS | MOB_INTRICATE,

    /* Caches: clearing one changes no result. */
    MOB_CLEAR = 1 << 16,    /* nothing in its room can block it or stand on it */
    MOB_QUIET = 1 << 17,    /* and what it stands on makes no difference anywhere in the room */
    MOB_COASTING = 1 << 18, /* pos, carry and pose are as of tick `since`: see coast.h */
    MOB_GROUND_KNOWN = 1 << 20,
    MOB_GROUNDED = 1 << 21,
    MOB_LONG_ROOM = 1 << 22, /* counted in its grid's long_rooms */
    MOB_HEMMED = 1 << 23,    /* a claim for this turn would fail */
    MOB_FENCED = 1 << 24,    /* its room ends at the mob in `hint` */
    MOB_WALLED = 1 << 25,    /* turfs cut its room short */
    MOB_FLOWN = 1 << 26      /* its room is a flier's, and others count on its line: see flight.h */
};

#define MOB_ASLEEP (UINT32_C(1) << 31) /* too large for an enum */

/* All that a plain move reads: one cache line when there is no height. */
typedef struct {
    rect room; /* holds the box; the index files the mob by it: see room.h */
    int32_t pos[AXES], size[AXES];
    fixed vel[AXES];
    int32_t level;
    uint32_t generation;
    uint32_t bits;
    uint32_t home; /* the number of its cell in the index */
    int16_t carry[AXES];
    uint16_t type;
    uint8_t since;
    uint8_t shelf; /* its grid and its lane in the index */
} mob_body;

/* The rest of a mob. */
typedef struct {
    uint32_t contacts; /* the first of its list */
    int16_t steer[2];  /* of length FIXED_STEER at full tilt */
#ifndef NO_FLAGS
    pm_flags flags;
    uint32_t room_ground; /* on_ground anywhere in a quiet room */
#endif
    uint32_t hint; /* a slot that fences it, or its place in the journal; checked before use */
    uint32_t shot; /* its place in world->shots, while MOB_SHOT */
    uint32_t next, previous, next_run; /* in an overflow run of the index */
    bool fresh;                        /* filed in its run since that run was last evicted */
    pm_mob owner;
    void *data;
    struct mob_extra *extra;
} mob_record;

/* Which of 64 words of slots the tick has to look at, with a bit for each word. */
enum { AGENDA_SHIFT = 12 };
typedef struct {
    uint64_t stirring; /* may hold a mob that is awake and not coasting */
    uint64_t due[256]; /* by tick: may hold a mob whose coast ends then */
} agenda;

/* Arrays by slot, in one block. Growing moves them, so no pointer into them outlives a hook. */
typedef struct {
    mob_body *bodies;
    mob_record *records;
    uint8_t *due;       /* the tick, modulo 256, in which a coasting mob next needs a real turn */
    uint64_t *coasting; /* a bit for each slot */
    agenda *agendas;
    bitset awake, alive, vacant, newborn;
    bitset beating; /* sleepers with a heartbeat */
    uint32_t capacity, count, awake_count;
    bool has_newborn;
    aligned_block memory;
} mob_table;

/* ---- The map and the index ---- */

typedef enum {
    PLANE_WALLS,   /* turfs that reach above height 0, or are shaped */
    PLANE_UNUSUAL, /* turfs that are not plain */
    PLANES
} tile_plane;

typedef struct {
    uint16_t *turfs; /* type ids by level, row and column */
    uint16_t *areas; /* likewise; null until there is an area */
    int32_t tiles[2], side[2];
    uint64_t reciprocal[2];  /* of the sides, to divide by multiplying */
    rect bounds;             /* in pixels */
    uint8_t *planes[PLANES]; /* see planes.h */
    int32_t strips;
    uint64_t digest;         /* a sum over the tiles, for pm_hash */
    uint64_t *stamps, stamp; /* of each stretch, and of the whole; 0: blank. See tile_map.h */
} tile_map;

enum { INDEX_SCALES = 16, INDEX_GRIDS = 2 * INDEX_SCALES }; /* for dense mobs, and for the rest */

typedef struct {
    struct index_cell *cells;
    uint32_t size, mask; /* cell numbers wrap round a table smaller than the map */
    uint32_t pitch, rows;
    uint32_t mobs, dense, long_rooms;
    int32_t shift, unit_shift; /* log2 of a cell's side, and of the unit of its entries */
    aligned_block memory;
} index_grid;

enum { INDEX_STAMPS = 1024 };

typedef struct {
    index_grid grids[INDEX_GRIDS];
    uint32_t in_use;                             /* a bit for each grid that holds a mob */
    uint32_t with_dense;                         /* and for each that holds a dense one */
    uint32_t dense, low_standers, high_standers; /* mobs with each role */
    uint32_t floors;
    /* A count of all changes to cells, and by cell number modulo its size, that of the last. */
    uint64_t changes, changed[INDEX_STAMPS];
} mob_index;

/* ---- Contacts ---- */

typedef struct {
    uint32_t first, last;
} contact_queue;

typedef struct {
    list nodes; /* contact; node 0 is none */
    uint32_t spare, spare_count;
    uint32_t version;       /* changes when any mob's list does */
    contact_queue deferred; /* offs from pm_destroy past the limits on hooks */
} contact_table;

/* ---- Sleep ---- */

typedef struct {
    list observers;
    list heartbeats;      /* each that a type has, as keys */
    uint32_t count;       /* of sleepers */
    int32_t widest_range; /* no sleeper's is wider */
} sleep_table;

/* ---- The world ---- */

struct pm_world {
    mob_table mobs;
    uint64_t tick;
    uint32_t cursor;       /* in a tick, the slots below it have had their turn */
    uint32_t depth;        /* hooks that are running */
    uint32_t asking;       /* how many of them are questions */
    uint32_t nested_calls; /* that have run hooks under this outermost call or turn */
    uint32_t coasters;     /* mobs that are coasting */
    uint32_t turns, last_turns;
    bool ticking, tick_starved, interpolates;
    bool woken_in_turn;     /* the mob whose turn it is has had pm_wake since that began */
    struct change *telling; /* the innermost call that is running its hooks */

    tile_map map;
    list turf_kinds; /* turf_kind, by id */
    list mob_kinds;  /* mob_kind *, by id; the first is null */
    list area_kinds; /* area_kind, by id - 1 */
    uint32_t unnamed[FAMILIES];
    /* What any type or area asks for, so that a world pays only for the features that it has. */
    bool has_contacts, has_shaped_turfs, has_unusual_floors, has_surfaces, hears_bumps;
    uint32_t sensed_groups, zoned_groups;
    const struct painting *painting; /* while pm_paint_area reviews its mobs */
    mob_index index;
    contact_table contacts;
    pool extras;
    sleep_table sleep;
    list alarms; /* a heap of alarm_node pointers */
    pool alarm_nodes;
    list shots;
    uint32_t live_shots, spare_shot; /* the place of a spare one plus 1, or 0 */
    list motions;                    /* by slot, while `interpolates` */
    bool has_deferred;               /* hooks wait for the outermost one to return */
    struct mob_extra *unburied, *last_unburied;
    struct planner *planner; /* the memory that path searches share; null until the first */
    pm_snapshot *snapshots;  /* the first of a list */
    uint64_t last_stamp;

    /* Scratch. Only `bumps` is in use while a hook may change the world, as a stack. */
    list obstacles, bumps, journal, trail, loads, affected, touches, passes, strikes;

    pm_world_def def;
    size_t bytes;
    pm_error error;
};

#endif
