/* The dungeon demo's keys, against a dungeon that is left alone. */
#include "../../demos/dungeon/minds.h"
#include "../support/fixture.h"

/* Returns the turns taken in `changed`. */
static uint32_t play_alike(const dungeon *changed, const dungeon *plain) {
    uint32_t turns = 0;
    for (int32_t tick = 0; tick < HEARTBEAT; tick++) {
        assert_ok(pm_tick(changed->world));
        assert_ok(pm_tick(plain->world));
        turns += pm_get_stats(changed->world).turns;
    }
    const pm_world *world = plain->world;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        const pm_pos want = pm_get_pos(world, mob), got = pm_get_pos(changed->world, mob);
        assert_memory_equal(&got, &want, sizeof want);
    }
    return turns;
}

TEST(changing_minds_in_play_changes_only_the_turns) {
    dungeon changed, plain;
    pm_error error;
    assert_true(dungeon_open(&changed, (dungeon_options){0}, &error));
    assert_true(dungeon_open(&plain, (dungeon_options){0}, &error));
    monster_minds minds = {0};
    for (int32_t round = 0; round < 8; round++) {
        minds.no_sleep = round & 1;
        minds.heartbeat = round & 2;
        change_minds(&changed, &minds);
        const uint32_t turns = play_alike(&changed, &plain) / HEARTBEAT;
        if (minds.no_sleep) {
            assert_int_equal(turns, DUNGEON_MONSTERS + DUNGEON_HEROES);
        } else {
            assert_in_range(turns, DUNGEON_HEROES, DUNGEON_MONSTERS / 3);
        }
        const pm_mob_def *def = pm_get_mob_def(changed.world, changed.monster_type);
        assert_int_equal(def->heartbeat, minds.heartbeat ? HEARTBEAT : 0);
    }
    dungeon_close(&changed);
    dungeon_close(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_minds_in_play_changes_only_the_turns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
