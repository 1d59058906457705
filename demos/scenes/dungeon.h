/* Seven dungeons side by side, a party that walks a circuit through them all, and monsters that
 * chase whom they see and then go home. It plays the same way every time. */
#ifndef SCENES_DUNGEON_H
#define SCENES_DUNGEON_H

#include <pixelmove/pixelmove.h>

enum { DUNGEON_COUNT = 7, DUNGEON_PLACES = 80, DUNGEON_MONSTERS = 109, DUNGEON_HEROES = 4 };
enum { DUNGEON_SIGHT = 256, DUNGEON_SLEEP_RANGE = 540 }; /* pixels */
enum { DUNGEON_LAP_TICKS = 8400 };                       /* enough for the whole circuit */
enum { DUNGEON_MAX_SCALE = 1000 };

#define DUNGEON_PARTY_GROUP PM_GROUP(0)
#define DUNGEON_MONSTER_GROUP PM_GROUP(1)

typedef enum {
    DUNGEON_SIGHTED, /* a monster starts to chase a hero */
    DUNGEON_STRUCK,  /* it runs into one */
    DUNGEON_LOST,    /* it sees none any more */
    DUNGEON_ENTERED, /* a hero comes into a named place */
    DUNGEON_EVENT_KINDS
} dungeon_event_kind;

typedef struct {
    dungeon_event_kind kind;
    pm_mob hero;
    pm_mob monster; /* none for DUNGEON_ENTERED */
    pm_area place;  /* only for DUNGEON_ENTERED */
} dungeon_event;

typedef struct {
    bool sleep;
    uint32_t heartbeat;
    /* Times the monsters; zero: 1. The dungeons go deeper to hold the others, out of the party's
     * range, so the first DUNGEON_MONSTERS play as they do without them. */
    uint32_t scale;
    void (*listen)(void *user, const dungeon_event *event); /* optional */
    void *user;
} dungeon_options;

/* Run it with pm_tick. It must stay put while it is open, since the hooks point to it. */
typedef struct {
    pm_world *world;
    dungeon_options options;
    pm_turf_type wall;
    pm_mob_type hero_type, monster_type;
    pm_mob party[DUNGEON_HEROES]; /* the leader first */
    pm_area dungeons[DUNGEON_COUNT], places[DUNGEON_PLACES];
    uint32_t laps; /* that the leader has finished */
} dungeon;

/* False on failure, with the reason in `error` and nothing left to close. */
bool dungeon_open(dungeon *scene, dungeon_options options, pm_error *error);
void dungeon_close(dungeon *scene);

/* The hero that a monster is chasing, or no mob. */
pm_mob dungeon_quarry(const dungeon *scene, pm_mob monster);

/* The tiles that the party heads for, in order. The numbers go round and round. */
enum { DUNGEON_WAYPOINTS = 12 * DUNGEON_COUNT };
pm_tile dungeon_waypoint(uint32_t number);

#endif
