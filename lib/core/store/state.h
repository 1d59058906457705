/* All that a world holds. docs/contributing.md tells how the parts work together. */
#ifndef PM_CORE_STATE_H
#define PM_CORE_STATE_H

#include "../../../include/pixelmove/pixelmove.h"
#include "../base/bitset.h"
#include "../base/lanes.h"
#include "../base/slope.h"

#ifndef NO_FLAGS
enum { HAS_FLAGS = 1 };
#else
enum { HAS_FLAGS = 0 };
#endif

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

typedef enum { CATEGORY_TURF, CATEGORY_MOB, CATEGORY_AREA, CATEGORIES } category;

/* Ids by the keys of their names; 0: a free place. Its size is 0 or a power of two. */
typedef struct {
    uint16_t *ids;
    uint32_t size;
} name_table;

/* How a turf changes the steering of a mob that is on it. */
typedef struct {
    fixed slip, drag, conveyor[2];
} surface;

/* A turf type as moves need it. */
typedef struct {
    int32_t top; /* its highest; without height, 0 for a floor and FAR_AWAY for a wall */
    uint32_t groups;
    uint32_t senses;           /* 0 unless it has a hook for them */
    uint8_t no_entry, no_exit; /* pm_dir */
    bool shaped;  /* it is a ramp or partial, or has a one-way side: `top` does not say it all */
    bool partial; /* it has a shape, or is a scaffold or a ladder */
    bool hangs, scaffold, ladder;
    bool hooked;    /* it has a stepping hook */
    bool lively;    /* it has any hook for a mob that is on it, or a surface */
    bool odd_floor; /* it is no wall, and to stand on it is not like standing on the plain floor */
    slope ramp;
    slope cut; /* the line of a sloping shape: see obstacles.h */
    /* For terrain.h: it is simple enough; it is that and no scaffold; no column of it is empty. */
    bool is_terrain, is_solid_terrain, covers;
    int32_t outline; /* see packed_outline */
    bool flagged;    /* it shows more than PM_TOUCHING */
    int32_t depth;   /* the rows of the tile that a partial turf reaches into */
    surface feel;
    fixed path_cost; /* in tiles */
    pm_turf_def *def;
    uint64_t key; /* see names.h */
} turf_kind;

typedef struct {
    fixed move_speed, accel, decel;
#ifndef TWO_DIMENSIONAL
    fixed gravity, fall_speed, jump_speed;
#endif
} mob_speeds;

/* Those speeds as cruise.h needs them. */
typedef struct {
    uint16_t doubled[4]; /* move_speed for each axis, then accel */
    int32_t squares[4]; /* of move_speed twice, and of decel; then -1 if it is too fast to cruise */
} cruise_rates;

typedef struct {
    pm_mob_def def;
    mob_speeds speeds;
    cruise_rates rates;
    uint32_t driven_bit; /* MOB_DRIVEN if it has a corner nudge, or may slide along a shape */
    pm_dir first_facing;
    int32_t size[AXES];
    int32_t step_height;
    slope ramp; /* its `low` is unused: see slope_of */
    slope cut;  /* likewise, in its place in side view */
    bool scaffold;
    bool flagged;
    bool unboxed; /* it has either, or is a scaffold */
    fixed climb_speed, short_jump_speed;
    pm_bumped_hook *squished;
    surface air; /* what acts on it off the ground */
    bool hooked; /* it has a stepping hook */
    bool thinks; /* it has an action or a movement hook, so it is never idle */
    bool sleepy; /* it has a sleep range, and thinks only by its action hook */
    bool needs_extra;
    uint32_t bits;         /* the MOB_TRAITS that its mobs start with */
    uint32_t passes;       /* the groups of mobs that it ignores or jostles */
    uint32_t passed_grids; /* those of the index in which it passes through every mob */
    uint32_t senses;       /* 0 unless it has a hook for them */
    bool sensed;           /* some mob type senses it */
    bool trips_turfs;      /* some turf type does */
    bool zoned;            /* some area senses it */
    bool social;           /* it senses, is sensed or is a floor */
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

    /* Roles: why a search may be looking for it. The index keeps like roles together. */
    MOB_DENSE = 1 << 6,
    MOB_STANDS_LOW = 1 << 7,  /* it has gravity or tracks contacts, and is at height 0 */
    MOB_STANDS_HIGH = 1 << 8, /* the same at any other height */
    MOB_STANDS = MOB_STANDS_LOW | MOB_STANDS_HIGH,
    MOB_SHOT = 1 << 9, /* it was launched */
    MOB_OBSERVES = 1 << 10,
    MOB_ROLES = MOB_DENSE | MOB_STANDS | MOB_SHOT | MOB_OBSERVES,

    /* Traits, which come from its type: what its turns and moves need. */
    MOB_FALLS = 1 << 11,     /* it has gravity */
    MOB_TRACKS = 1 << 12,    /* it tracks contacts */
    MOB_STAGED = 1 << 13,    /* it thinks or slows down, so its turn is more than a move */
    MOB_INTRICATE = 1 << 14, /* it pushes, climbs, is unboxed or traced: no hit of its is plain */
    MOB_ASKS = 1 << 15,      /* it has a can_bump hook */
    MOB_HEARS = 1 << 16,     /* it has a bump hook */
    MOB_WATCHED = 1 << 17,   /* its type is social or zoned, or trips turfs */
    MOB_IN_CROWD = 1 << 29,  /* it jostles, or some type jostles it */
    MOB_SOFT = 1 << 30,      /* it jostles its own type */
    MOB_TRAITS = MOB_DENSE | MOB_FALLS | MOB_TRACKS | MOB_STAGED | MOB_INTRICATE | MOB_ASKS |
                 MOB_HEARS | MOB_WATCHED | MOB_IN_CROWD | MOB_SOFT,

    MOB_ALIVE = 1 << 18,
    MOB_AWAKE = 1 << 19, /* or spawned in this tick, and to be woken when it ends */
    MOB_ASLEEP = 1 << 20,
    MOB_FLAGS_DUE = 1 << 21,
    MOB_STEERED = 1 << 22,      /* its steering waits for pm_accelerate */
    MOB_DRIVEN = 1 << 23,       /* pm_accelerate has steered it, and pm_advance may nudge it */
    MOB_KEEPS_FACING = 1 << 24, /* its facing does not follow its velocity */
    MOB_EXTRA = 1 << 25,        /* it has a block of extras */
    MOB_ROUTED = 1 << 26,       /* it has a destination */

    MOB_GROUND_KNOWN = 1 << 27, /* clearing it changes no result */
    MOB_GROUNDED = 1 << 28      /* if that is known */
};

/* All that a plain move reads. Those that it writes come first. */
typedef struct {
    uint32_t bits;
    int32_t pos[AXES];
    int16_t carry[AXES];
    fixed vel[AXES];
    int32_t size[AXES];
    int32_t level;
    uint32_t generation;
    uint32_t cell; /* these three are its place in the index */
    uint8_t grid, lane;
    uint16_t type;
} mob_body;

/* The rest of a mob. */
typedef struct {
    uint32_t contacts; /* the first of its list */
    int16_t steer[2];  /* of length FIXED_STEER at full tilt */
#ifndef NO_FLAGS
    pm_flags flags;
#endif
    uint32_t journal_place; /* checked before use */
    uint32_t shot;          /* its place in world->shots, while MOB_SHOT */
    uint32_t flies_until;   /* see note_flight; 0 changes no result */
    pm_mob owner;
    void *data;
    struct mob_extra *extra;
} mob_record;

/* Its place in a run of the index. */
typedef struct {
    uint32_t next, previous;
    uint32_t next_run; /* kept only by the first of a run */
    uint32_t likeness; /* its type and roles */
} run_link;

/* Arrays by slot, in one block. Growing moves them, so no pointer into them outlives a hook. */
typedef struct {
    mob_body *bodies;
    mob_record *records;
    run_link *links;
    bitset awake, alive, vacant, newborn;
    bitset beating; /* sleepers with a heartbeat */
    bitset dozing;  /* sleepers that the observers have yet to allow for */
    uint32_t capacity, count, awake_count;
    bool has_newborn;
    aligned_block memory;
} mob_table;

/* ---- The map and the index ---- */

typedef enum {
    PLANE_WALLS, /* turfs that reach above height 0, or are shaped */
    PLANE_ODD_FLOORS,
    PLANES
} tile_plane;

typedef struct {
    uint16_t *turfs; /* type ids by level, row and column */
    uint16_t *areas; /* likewise; null until there is an area */
    int32_t tiles[2], side[2];
    uint64_t reciprocal[2];  /* of the sides, to divide by multiplying */
    rect bounds;             /* in pixels */
    int32_t side_shift;      /* of square tiles whose side is a power of two; else 0 */
    rect window_limits;      /* the bounds, as far as tile_bits.h can be used */
    uint8_t *planes[PLANES]; /* see tile_bits.h */
    int32_t strips;
    uint64_t digest;         /* a sum over the tiles, for pm_hash */
    uint64_t *stamps, stamp; /* of each stretch, and of the whole; 0: blank. See tile_map.h */
} tile_map;

/* Each layer has a grid for each doubling of size: see index.h. */
typedef enum { LAYER_DENSE, LAYER_SOFT, LAYER_SHOTS, LAYER_REST, LAYERS } index_layer;
enum { INDEX_SCALES = 16, INDEX_GRIDS = LAYERS * INDEX_SCALES };

/* One cache line. */
typedef struct {
    word_lanes corners, slots; /* slot 0: a free lane */
} dense_cell;

typedef struct {
    dense_cell *cells;   /* in the dense and soft layers alone */
    uint32_t *runs;      /* by cell: the first mob of its first run */
    uint32_t size, mask; /* of the table, which cell numbers wrap round */
    uint32_t row_pitch, level_pitch;
    int64_t reciprocal; /* of a cell's side, to divide by multiplying */
    int32_t side;
    int32_t block_span[2]; /* corners this far apart lie in 2 by 2 cells */
    int32_t widest[2];     /* no mob in it is larger */
    uint32_t mobs, in_runs;
    uint64_t wide_cell_bits; /* those of an x and a y that say which wide cell they are in */
    aligned_block memory;
    uint8_t unused[24]; /* makes it 128 bytes, which is quicker to find by number */
} index_grid;

typedef struct {
    index_grid grids[INDEX_GRIDS];
    uint64_t in_use; /* a bit for each grid that holds a mob */
    uint32_t dense, shots, dense_shots, low_standers, high_standers, floors, jostlers;
    uint32_t loose_standers; /* those that are not dense */
    uint32_t wary_bits;      /* a mob with none of these has no bystanders: see standing.h */
} mob_index;

/* The members of a horde that push each other: see push_grid.h. */
typedef struct {
    uint64_t corner; /* see corner_key */
    uint32_t slot;   /* 0: none */
    uint32_t alerts;
} push_cell;

typedef struct {
    push_cell *cells; /* null while there is no grid */
    uint32_t *places; /* by slot: the cell of its corner */
    uint32_t mask, pitch, slots;
    int32_t size[2], level;
    uint64_t reciprocal[2]; /* of the size, as a tile_map's */
    uint64_t map_stamp;     /* as it was started */
    uint32_t pushes, index_grid;
    int32_t credit, most_credit; /* in loads */
    uint32_t demand;             /* likewise, in that tick */
    uint64_t demand_tick;
    aligned_block memory;
} push_grid;

/* What could block one mob inside an area: see nearby.h. */
enum { MOST_NEARBY = BYTE_LANES, MASK_SIDE = 8 };
typedef struct {
    uint32_t slot; /* whose it is; 0: out of date */
    uint32_t count;
    rect area;
    int32_t origin[2];
    bool plain_ground; /* all over the area it would stand on the plain floor, floor mobs aside */
    uint32_t walls;    /* how many, from the first on, are turfs */
    rect shadows[MOST_NEARBY];
    int8_t lo[2][MOST_NEARBY], hi[2][MOST_NEARBY]; /* the same, by side */
    uint32_t places[MOST_NEARBY];                  /* tile numbers, then slots */
} nearby_list;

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

/* ---- Jostling ---- */

/* Only the coasts outlast a tick: see store/crowd.h and store/coasts.h. */
typedef struct {
    uint32_t jostled_groups; /* by any type */
    uint32_t capacity;       /* in slots */
    uint32_t round;        /* changes at the start and at the end of each tick that has jostlers */
    struct crush *crushes; /* by slot */
    struct coast *coasts;  /* likewise */
    aligned_block memory;
} crowd_table;

/* ---- The world ---- */

struct pm_world {
    mob_table mobs;
    uint64_t tick;
    uint32_t cursor;       /* in a tick, the slots below it have had their turn */
    uint32_t depth;        /* hooks that are running */
    uint32_t asking;       /* how many of them are questions */
    uint32_t nested_calls; /* that have run hooks under this outermost call or turn */
    uint32_t edits;        /* calls that could change the world, modulo 2^32 */
    uint32_t steerings;    /* those of them that only steered a mob */
    uint32_t flags_owed;   /* the slot of a mob whose flags have yet to be set: see flags.h */
    uint32_t sinker;       /* the slot of a mob whose move is being planned through scaffolds */
    const struct rehearsal *rehearsal; /* while a runner's turns are tried out */
    uint32_t turns, last_turns;
    uint32_t open_slots; /* at most the mobs' capacity; 0 unless move_in_open may be used */
    bool ticking, tick_starved, interpolates;
    enum { TUNED_UNKNOWN, TUNED_RUNS, TUNED_FAILS } tuned; /* see machine.h */
    bool just_loaded;       /* the next tick must hold its mobs to the present definitions */
    bool woken_in_turn;     /* the mob whose turn it is has had pm_wake since that began */
    struct change *telling; /* the innermost call that is running its hooks */

    tile_map map;
    list turf_kinds; /* turf_kind, by id */
    list profiles;   /* in side view, for each of those: see terrain.h */
    list mob_kinds;  /* mob_kind *, by id; the first is null */
    list area_kinds; /* area_kind, by id - 1 */
    name_table names[CATEGORIES];
    uint32_t unnamed[CATEGORIES];
    /* What any type or area asks for, so that a world pays only for the features that it has. */
    bool has_contacts, has_shaped_turfs, has_odd_floors, has_surfaces, has_side_flags, hears_bumps;
    bool has_turf_surfaces; /* has_surfaces counts the air too */
    bool has_path_costs;
    bool side_view;
    uint32_t turf_groups; /* of any turf type */
    int32_t steepest;     /* the most rows that any terrain's slope rises in a column */
    bool has_slopes;      /* sloping shapes */
    bool has_stairs;      /* sloping scaffolds */
    bool has_squishes;    /* `squished` hooks */
    bool has_sunk;        /* some mob has been below height 0 */
    bool has_owners;      /* some mob that is no shot may have one */
    uint32_t sensed_groups, zoned_groups, tripping_groups; /* by mobs, areas and turfs */
    const struct painting *painting; /* while pm_paint_area reviews its mobs */
    mob_index index;
    push_grid push_grid;
    nearby_list nearby;
    uint64_t lines[MASK_SIDE * MASK_SIDE]; /* the steps to each offset: see short_move.c */
    contact_table contacts;
    pool extras;
    sleep_table sleep;
    list alarms; /* a heap of alarm_node pointers */
    pool alarm_nodes;
    list shots;
    uint32_t spare_shot; /* the place of a spare one plus 1, or 0 */
    list motions;        /* by slot, while `interpolates` */
    bool has_deferred;   /* hooks wait for the outermost one to return */
    struct mob_extra *unburied, *last_unburied;
    struct planner *planner; /* the memory that path searches share; null until the first */
    pm_snapshot *snapshots;  /* the first of a list */
    uint64_t last_stamp;
    pm_stand_in_hook *stand_in;
    uint32_t stand_in_tag;

    /* Scratch. Only `bumps` is in use while a hook may change the world, as a stack. */
    list obstacles, bumps, journal, trail, loads, affected, touches, passes, strikes;

    crowd_table crowd;
    pm_world_def def;
    size_t bytes;
    pm_error error;
};

#endif
