#include "demo.h"

#include "../timing/clocks.h"

#include <inttypes.h>
#include <stdio.h>

enum { FEWEST_MOBS = 10, MOST_THAT_START_COLLIDING = 100000 };

/* Drawing empties the caches, so batches are timed several at once: the median then passes over the
 * first, cold one. */
enum { FRAMES_PER_TIMING = 15, ROUNDS_PER_TIMING = 5 };

static bool restart_timing(demo *app) {
    const scene_def *def = &app->stage.def;
    call_timer_destroy(app->timer);
    app->timer = call_timer_create(def->seed, def->collisions, &app->error);
    meters_reset(&app->gauges);
    return app->timer != NULL;
}

static bool replace_scene(demo *app, scene_def def) {
    /* One core cannot keep up with more, so that is left for the user to ask for. */
    if (def.mobs > MOST_THAT_START_COLLIDING) def.collisions = false;
    scene_destroy(&app->stage);
    return scene_create(&app->stage, def, &app->error) && restart_timing(app);
}

bool demo_start(demo *app, uint32_t mobs, uint32_t seed, bool as_horde) {
    *app = (demo){0};
    return replace_scene(
        app,
        (scene_def){
            .mobs = mobs, .seed = seed, .collisions = true, .horde = as_horde, .player = true});
}

void demo_stop(demo *app) {
    call_timer_destroy(app->timer);
    scene_destroy(&app->stage);
}

bool demo_tick(demo *app, const map_point *pointer) {
    pm_world *world = app->stage.world;
    scene_lead_horde(&app->stage, pointer); /* its search is not the library's cost */
    const double start = wall_seconds();
    const bool ok = scene_tick(&app->stage, &app->error);
    const double seconds = wall_seconds() - start;
    meters_count_tick(&app->gauges, seconds, pm_get_stats(world).turns);
    return ok;
}

bool demo_count_frame(demo *app) {
    const bool due = app->gauges.now.frames % FRAMES_PER_TIMING == 0;
    if (due && !call_timer_run(app->timer, ROUNDS_PER_TIMING, &app->error)) return false;
    meters_count_frame(&app->gauges, app->timer);
    app->frames++;
    return true;
}

static bool set_mobs(demo *app, uint32_t mobs) {
    scene_def def = app->stage.def;
    if (mobs == def.mobs) return true;
    def.mobs = mobs;
    return replace_scene(app, def);
}

bool demo_more_mobs(demo *app) {
    const uint32_t more = app->stage.def.mobs * 10;
    return set_mobs(app, more < SCENE_MAX_MOBS ? more : SCENE_MAX_MOBS);
}

bool demo_fewer_mobs(demo *app) {
    const uint32_t mobs = app->stage.def.mobs;
    return mobs <= FEWEST_MOBS || set_mobs(app, mobs / 10 > FEWEST_MOBS ? mobs / 10 : FEWEST_MOBS);
}

bool demo_toggle_collisions(demo *app) {
    return scene_set_collisions(&app->stage, !app->stage.def.collisions, &app->error) &&
           restart_timing(app);
}

bool demo_toggle_horde(demo *app) {
    const bool ok = scene_set_horde(&app->stage, !app->stage.def.horde, &app->error);
    meters_reset(&app->gauges);
    return ok;
}

bool demo_next_idle_share(demo *app) {
    static const uint32_t percents[] = {0, 50, 90, 99, 100};
    const size_t count = sizeof percents / sizeof percents[0];
    size_t next = 0;
    while (next < count && percents[next] <= app->stage.def.idle_percent) next++;
    const bool ok = scene_set_idle_percent(&app->stage, percents[next % count], &app->error);
    meters_reset(&app->gauges);
    return ok;
}

uint32_t demo_awake(const demo *app) {
    const pm_stats stats = pm_get_stats(app->stage.world);
    return stats.tick == 0 ? stats.mobs : stats.turns;
}

void demo_print_report(demo *app) {
    const pm_stats stats = pm_get_stats(app->stage.world);
    const readings *shown = &app->gauges.shown;
    const uint32_t awake = demo_awake(app);
    meters_sum_up(&app->gauges, app->timer);
    printf("switches: %s\n", PM_SWITCHES);
    printf("mode: %s\n", app->stage.def.horde ? "horde" : "bounce");
    printf("mobs: %" PRIu32 " (%" PRIu32 " awake, %" PRIu32 " idle), collisions %s\n", stats.mobs,
           awake, stats.mobs - awake, app->stage.def.collisions ? "on" : "off");
    printf("frames: %" PRIu64 ", ticks: %" PRIu64 "\n", app->frames, stats.tick);
    printf("checksum of positions: %08" PRIx32 "\n\n", scene_checksum(&app->stage));
    call_costs_print(&shown->calls);
    printf("\ntick: %.3f microseconds, %.3f per awake mob\n", shown->tick * 1e6,
           shown->tick_per_mob * 1e6);
    printf("share of one core at %d ticks a second: %.2f%%\n", TICKS_PER_SECOND,
           shown->tick_share * 100);
}
