/* Sleep must not change the game: the party's circuit is played twice, side by side. */
#include "../../demos/scenes/dungeon.h"
#include "../support/fixture.h"

#include <string.h>

enum { NEAR_MOBS = DUNGEON_HEROES + DUNGEON_MONSTERS };

typedef struct {
    dungeon scene;
    uint64_t story; /* a hash of the events, in order */
    uint32_t events[DUNGEON_EVENT_KINDS];
    uint64_t asleep; /* the sum over the ticks */
} playing;

static void note_event(void *user, const dungeon_event *event) {
    playing *game = user;
    const uint32_t facts[] = {event->kind, event->hero.slot, event->monster.slot, event->place.id};
    for (size_t i = 0; i < COUNT_OF(facts); i++) game->story = game->story * 1000003 + facts[i];
    game->events[event->kind]++;
    assert_int_equal(pm_get_type(game->scene.world, event->hero).id, game->scene.hero_type.id);
}

static void start(playing *game, dungeon_options options) {
    pm_error error = {0};
    *game = (playing){0};
    options.listen = note_event;
    options.user = game;
    if (!dungeon_open(&game->scene, options, &error)) fail_msg("%s", error.message);
}

static void play_tick(playing *game) {
    assert_ok(pm_tick(game->scene.world));
    /* The dungeon is large and mostly asleep, so validating costs far more than a tick. */
    if (pm_get_stats(game->scene.world).tick % 64 == 0) assert_valid(game->scene.world);
    game->asleep += pm_get_stats(game->scene.world).asleep;
}

static bool look_alike(const dungeon *a, const dungeon *b, pm_mob mob) {
    const pm_pos here = pm_get_pos(a->world, mob), there = pm_get_pos(b->world, mob);
    return memcmp(&here, &there, sizeof here) == 0 &&
           pm_get_facing(a->world, mob) == pm_get_facing(b->world, mob) &&
           pm_same(dungeon_quarry(a, mob), dungeon_quarry(b, mob));
}

/* Returns the average number that were asleep in the second. */
static uint64_t assert_same_lap(dungeon_options first, dungeon_options second) {
    playing a, b;
    start(&a, first);
    start(&b, second);
    for (int32_t tick = 0; tick < DUNGEON_LAP_TICKS; tick++) {
        play_tick(&a);
        play_tick(&b);
        if (a.story != b.story) fail_msg("the events differ in tick %d", (int)tick);
        pm_mob mob = {0};
        for (int32_t i = 0; i < NEAR_MOBS; i++) {
            mob = pm_next(a.scene.world, mob);
            if (!look_alike(&a.scene, &b.scene, mob))
                fail_msg("mob %u differs in tick %d", (unsigned)mob.slot, (int)tick);
        }
    }
    assert_int_equal(b.scene.laps, 1);
    for (size_t kind = 0; kind < DUNGEON_EVENT_KINDS; kind++) assert_true(b.events[kind] >= 50);
    assert_int_equal(a.asleep != 0, first.sleep);
    dungeon_close(&a.scene);
    dungeon_close(&b.scene);
    return b.asleep / DUNGEON_LAP_TICKS;
}

TEST(the_party_meets_the_same_monsters_in_the_same_way_with_sleep) {
    const uint64_t asleep = assert_same_lap((dungeon_options){0}, (dungeon_options){.sleep = true});
    assert_in_range(asleep, 95, 103);
}

TEST(far_monsters_and_their_heartbeats_change_nothing) {
    const dungeon_options large = {.sleep = true, .heartbeat = 1000, .scale = 100};
    const uint64_t asleep = assert_same_lap((dungeon_options){.sleep = true}, large);
    assert_in_range(100 * (uint64_t)DUNGEON_MONSTERS - asleep, 6, 14);
}

TEST(the_scene_is_as_its_header_says) {
    playing game;
    start(&game, (dungeon_options){0});
    pm_world *world = game.scene.world;
    assert_int_equal(pm_get_stats(world).mobs, NEAR_MOBS);
    assert_int_equal(pm_area_named(world, "dungeon 7").id, game.scene.dungeons[6].id);
    assert_int_equal(pm_area_named(world, "place 80").id, game.scene.places[79].id);
    assert_int_equal(pm_get_area_bounds(world, game.scene.places[79]).tiles, 11 * 11);
    assert_int_equal(dungeon_quarry(&game.scene, game.scene.party[0]).slot, 0);
    dungeon_close(&game.scene);

    pm_error error = {0};
    assert_false(dungeon_open(&game.scene, (dungeon_options){.scale = UINT32_MAX}, &error));
    assert_int_equal(error.status, PM_ERR_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_party_meets_the_same_monsters_in_the_same_way_with_sleep),
        cmocka_unit_test(far_monsters_and_their_heartbeats_change_nothing),
        cmocka_unit_test(the_scene_is_as_its_header_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
