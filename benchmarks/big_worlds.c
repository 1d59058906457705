/* Three ways for a big world to lose its frame rate, each with and without its remedy. */
#include "../demos/scenes/wanderer.h"
#include "../demos/timing/clocks.h"
#include "support/give_up.h"
#include "support/table.h"

#include <pixelmove/pixelmove.h>

#include <stdio.h>

enum { RATE = 120, TICK_MS = 12, DRAW_MS = 4, FRAMES = 30 };
enum { WAITERS = 100000, COOLDOWN = 1000000, CROWD = 1000000, SURVIVORS = 10 };
enum { ROW = 1000, SPACING = 32, BOX_SIDE = 16, ROUNDS = 7, QUICK_TICKS = 5000 };

/* Time is simulated, so these figures are the same on every machine. */
static void report_loop(table *out, const char *name, pm_clock clock) {
    const uint64_t ms = PM_SECOND / 1000;
    uint64_t now = 0, start = 0, ticks = 0;
    clock.rate = RATE;
    for (int frame = 0; frame < FRAMES; frame++, now += DRAW_MS * ms) {
        start = now;
        pm_clock_start_frame(&clock, now);
        for (ticks = 0; pm_clock_take_tick(&clock, now); ticks++) now += TICK_MS * ms;
    }
    const double fps = (double)PM_SECOND / (double)(now - start);
    table_row(out, "%s", name);
    table_cell(out, "%.2g", fps);
    table_cell(out, "%.0f%%", fps * (double)ticks * 100 / RATE);
}

/* Mobs of one type in rows, with slot 1 first. */
static pm_world *open_crowd(pm_mob_def def, int32_t count) {
    pm_world *world = pm_world_create(&(pm_world_def){.width = ROW, .height = ROW}, NULL);
    require(world, world != NULL);
    def.pwidth = def.pheight = BOX_SIDE;
    const pm_mob_type type = pm_add_mob_type(world, &def);
    for (int32_t i = 0; i < count; i++) {
        require(world, pm_spawn(world, type, pm_at(i % ROW * SPACING, i / ROW * SPACING)).slot);
    }
    return world;
}

/* The best of several rounds. */
static double tick_nanoseconds(pm_world *world, int ticks) {
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = wall_seconds();
        for (int i = 0; i < ticks; i++) require(world, pm_tick(world) == PM_OK);
        const double each = (wall_seconds() - start) * (double)PM_SECOND / ticks;
        if (round == 0 || each < best) best = each;
    }
    return best;
}

static void report_tick(table *out, const char *name, double nanoseconds) {
    table_row(out, "%s", name);
    table_cell(out, "%.0f ns", nanoseconds);
}

static void count_down(pm_world *world, const pm_mob_event *event) {
    uint32_t *left = pm_data(world, event->self);
    *left = *left ? *left - 1 : COOLDOWN;
}

static void report_cooldowns(void) {
    printf("%d mobs that wait\n\n", WAITERS);
    table out = TABLE_START("their cooldown", "a tick");
    pm_world *world = open_crowd((pm_mob_def){0}, WAITERS);
    report_tick(&out, "none", tick_nanoseconds(world, QUICK_TICKS));
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        require(world, pm_set_alarm(world, mob, 0, COOLDOWN + mob.slot) == PM_OK);
    }
    report_tick(&out, "an alarm each", tick_nanoseconds(world, QUICK_TICKS));
    pm_world_destroy(world);
    world = open_crowd((pm_mob_def){.action = count_down, .data_size = sizeof(uint32_t)}, WAITERS);
    report_tick(&out, "counted in `action` hooks", tick_nanoseconds(world, 1));
    table_end(&out);
    pm_world_destroy(world);
}

/* Whatever their slots, the mobs start from the same places, so each world does the same work. */
static pm_world *set_going(pm_world *world) {
    int32_t count = 0;
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot; count++) {
        require(world, pm_set_pos(world, mob, pm_at(count * 3000, count * 1700)) == PM_OK);
        require(world, pm_set_vel(world, mob, pm_xy(3, 2)) == PM_OK);
        if (pm_data(world, mob)) *wanderer_heading(world, mob) = PM_SOUTHEAST;
    }
    return world;
}

static void keep_every(pm_world *world, uint32_t stride) {
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        if (mob.slot % stride) require(world, pm_destroy(world, mob) == PM_OK);
    }
}

/* A spawn takes the lowest free slot. This saves building a second crowd, which is slow. */
static void respawn_in_lowest_slots(pm_world *world) {
    const pm_mob_type type = pm_get_type(world, pm_next(world, (pm_mob){0}));
    keep_every(world, UINT32_MAX);
    for (int i = 0; i < SURVIVORS; i++) require(world, pm_spawn(world, type, pm_at(0, 0)).slot);
}

static void report_drained(table *out, const char *name, pm_mob_def def) {
    pm_world *small = open_crowd(def, SURVIVORS), *drained = open_crowd(def, CROWD);
    keep_every(drained, CROWD / SURVIVORS);
    const double fresh = tick_nanoseconds(set_going(small), QUICK_TICKS);
    report_tick(out, name, fresh);
    table_cell(out, "%.2f times", tick_nanoseconds(set_going(drained), QUICK_TICKS) / fresh);
    respawn_in_lowest_slots(drained);
    table_cell(out, "%.2f times", tick_nanoseconds(set_going(drained), QUICK_TICKS) / fresh);
    pm_world_destroy(small);
    pm_world_destroy(drained);
}

static void report_emptied_worlds(void) {
    printf("A tick of %d mobs that are left from %d\n\n", SURVIVORS, CROWD);
    table out =
        TABLE_START("mobs", "never any more", "left in spread slots", "left in the lowest slots");
    report_drained(&out, "bouncing", (pm_mob_def){.dense = true, .response = PM_BOUNCE});
    report_drained(&out, "walkers", wanderer_def());
    table_end(&out);
}

static void report_loops(void) {
    printf("Frame %d of a simulated loop: %d ticks a second at %d ms each, %d ms to draw\n\n",
           FRAMES, RATE, TICK_MS, DRAW_MS);
    table out = TABLE_START("catching up", "frames a second", "speed of the game");
    report_loop(&out, "with no limit", (pm_clock){.max_ticks = UINT32_MAX, .budget = UINT64_MAX});
    report_loop(&out, "up to 8 ticks a frame", (pm_clock){.max_ticks = 8, .budget = UINT64_MAX});
    report_loop(&out, "by `pm_clock`'s defaults", (pm_clock){0});
    table_end(&out);
}

int main(void) {
    report_cooldowns();
    report_loops();
    report_emptied_worlds();
    return 0;
}
