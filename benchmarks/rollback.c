/* What rolling back costs, in ticks of the same mobs. */
#include "../demos/scenes/random.h"
#include "../demos/scenes/wanderer.h"
#include "../demos/timing/clocks.h"
#include "../demos/timing/series.h"
#include "support/give_up.h"
#include "support/table.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, TILE = 32, WALL_PERCENT = 10, WALKERS = 1000, BOX_SIDE = 24, ROUNDS = 100 };

typedef enum { TICK, TAKE, RESTORE, HASH, SAVE, LOAD, DEEDS } deed;

static pm_tile roll_tile(random_source *dice) {
    const int32_t x = (int32_t)random_below(dice, SIDE);
    return (pm_tile){x, (int32_t)random_below(dice, SIDE), 0};
}

static pm_world *open_world(random_source *dice) {
    pm_world *world = pm_world_create(&(pm_world_def){.width = SIDE, .height = SIDE}, NULL);
    const pm_turf_type wall = pm_add_turf_type(world, &(pm_turf_def){.dense = true});
    for (int32_t i = 0; i < SIDE * SIDE * WALL_PERCENT / 100; i++)
        require(world, pm_set_turf(world, roll_tile(dice), wall) == PM_OK);
    pm_mob_def def = wanderer_def();
    def.pwidth = def.pheight = BOX_SIDE;
    const pm_mob_type type = pm_add_mob_type(world, &def);
    while (pm_get_stats(world).mobs < WALKERS) {
        const pm_tile tile = roll_tile(dice);
        if (pm_get_turf(world, tile).turf.id) continue;
        const pm_mob mob = pm_spawn(world, type, pm_at(tile.x * TILE, tile.y * TILE));
        require(world, mob.slot);
        *wanderer_heading(world, mob) = mob.slot % 2 ? PM_NORTHEAST : PM_SOUTHWEST;
    }
    return world;
}

/* Adds the time since the last call. */
static void lap(series *costs, double *since) {
    series_add(costs, wall_seconds() - *since);
    *since = wall_seconds();
}

static void roll_back(pm_world *world, pm_snapshot *snapshot, series costs[DEEDS]) {
    for (int i = 0; i < 12; i++) require(world, pm_tick(world) == PM_OK);
    double since = wall_seconds();
    require(world, pm_snapshot_take(world, snapshot) == PM_OK);
    lap(&costs[TAKE], &since);
    require(world, pm_tick(world) == PM_OK);
    lap(&costs[TICK], &since);
    const uint64_t hash = pm_hash(world);
    lap(&costs[HASH], &since);
    require(world, pm_snapshot_restore(world, snapshot) == PM_OK);
    lap(&costs[RESTORE], &since);
    require(world, pm_tick(world) == PM_OK);
    require(world, pm_hash(world) == hash);
}

static size_t save_and_load(pm_world *world, series costs[DEEDS]) {
    const size_t size = pm_save(world, NULL, 0);
    void *bytes = malloc(size);
    double since = wall_seconds();
    require(world, bytes && pm_save(world, bytes, size) == size);
    lap(&costs[SAVE], &since);
    require(world, pm_load(world, bytes, size) == PM_OK);
    lap(&costs[LOAD], &since);
    free(bytes);
    return size;
}

int main(void) {
    static const char *const names[DEEDS] = {"a tick",    "taking a snapshot", "restoring it",
                                             "`pm_hash`", "`pm_save`",         "`pm_load`"};
    static series costs[DEEDS];
    random_source dice = {1};
    pm_world *world = open_world(&dice);
    pm_snapshot *snapshot = pm_snapshot_create(world);
    for (int round = 0; round < ROUNDS; round++) roll_back(world, snapshot, costs);
    size_t size = 0;
    for (int round = 0; round < 9; round++) size = save_and_load(world, costs);

    const double tick = series_median(&costs[TICK]);
    printf("%d walkers on a map of %d by %d, whose save is %zu KiB\n\n", WALKERS, SIDE, SIDE,
           size / 1024);
    table out = TABLE_START("what", "time", "in ticks");
    for (deed each = 0; each < DEEDS; each++) {
        const double cost = series_median(&costs[each]);
        table_row(&out, "%s", names[each]);
        table_cell(&out, "%.0f µs", cost * 1e6);
        table_cell(&out, "%.2f", cost / tick);
    }
    table_end(&out);
    pm_world_destroy(world);
    return 0;
}
