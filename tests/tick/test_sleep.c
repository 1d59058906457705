/* Sleep: who falls asleep, all that wakes a sleeper, and seeded worlds against brute force. */
#include "../../demos/scenes/random.h"
#include "../support/terrain.h"
#include "../support/triggers.h"

enum { SIDE = 10, RANGE = 100, HOME = 1000, MANY_OBSERVERS = 250 };

static void count_turn(pm_world *world, const pm_mob_event *event) {
    ++*(int32_t *)pm_data(world, event->self);
}

/* The turns that it has had since this was last asked. */
static int32_t new_turns(pm_world *world, pm_mob mob) {
    int32_t *count = pm_data(world, mob);
    const int32_t turns = *count;
    *count = 0;
    return turns;
}

static pm_mob_def sleepy_def(void) {
    return (pm_mob_def){.pwidth = SIDE,
                        .pheight = SIDE,
                        .dense = true,
                        .groups = GHOSTS,
                        .data_size = sizeof(int32_t),
                        .action = count_turn,
                        .sleep_range = RANGE};
}

static pm_mob_def plain_def(void) {
    return (pm_mob_def){.pwidth = SIDE, .pheight = SIDE};
}

static pm_mob add_observer(pm_world *world, int32_t x, int32_t y) {
    const pm_mob mob = spawn_new(world, plain_def(), x, y);
    assert_ok(pm_set_observer(world, mob, true));
    return mob;
}

static void lull(pm_world *world, pm_mob mob) {
    run_ticks(world, 3);
    assert_true(pm_is_asleep(world, mob));
    (void)new_turns(world, mob);
}

static pm_mob add_sleeper(pm_world *world, pm_mob_def def, int32_t x, int32_t y) {
    const pm_mob mob = spawn_new(world, def, x, y);
    lull(world, mob);
    return mob;
}

static int32_t turns_in(pm_world *world, pm_mob mob, int32_t ticks) {
    run_ticks(world, ticks);
    return new_turns(world, mob);
}

/* A test that starts with `mob` asleep at HOME, HOME, on the first of three levels. */
#define ASLEEP(name)                                                                               \
    static void name##_body(pm_world *world, pm_mob mob);                                          \
    TEST(name) {                                                                                   \
        pm_world *world = open_world((pm_world_def){.width = 128, .height = 128, .levels = 3});    \
        name##_body(world, add_sleeper(world, sleepy_def(), HOME, HOME));                          \
        close_world(world);                                                                        \
    }                                                                                              \
    static void name##_body(pm_world *world, pm_mob mob)

static void put_on_level(pm_world *world, pm_mob mob, int32_t level) {
    pm_pos pos = pm_get_pos(world, mob);
    pos.level = level;
    assert_ok(pm_set_pos(world, mob, pos));
}

/* ---- Falling asleep ---- */

ASLEEP(a_sleeper_has_no_turns_and_an_action_with_no_range_has_all) {
    pm_mob_def def = sleepy_def();
    def.sleep_range = 0;
    const pm_mob tireless = spawn_new(world, def, 0, 0);
    assert_int_equal(run_ticks(world, 300), 1);
    assert_int_equal(new_turns(world, tireless), 300);
    assert_int_equal(new_turns(world, mob), 0);
}

static bool count_is_set(const pm_world *world, const pm_mob_event *event) {
    (void)event;
    return fixture_of(world)->count;
}

ASLEEP(only_a_mob_that_would_be_idle_and_agrees_sleeps) {
    give_vel(world, mob, 0.01F, 0);
    pm_mob_def def = sleepy_def();
    def.can_sleep = count_is_set;
    const pm_mob unwilling = spawn_new(world, def, 0, 200);
    def = sleepy_def();
    def.movement = pm_default_movement;
    const pm_mob own_mover = spawn_new(world, def, 0, 300);
    def = sleepy_def();
    def.tracks_contacts = true;
    set_tile(world, fixture_of(world)->busy_pad, 0, 0);
    const pm_mob on_pad = spawn_new(world, def, 0, 0);
    assert_int_equal(turns_in(world, mob, 20), 20);
    assert_int_equal(new_turns(world, unwilling), 20);
    assert_int_equal(new_turns(world, own_mover), 20);
    assert_int_equal(new_turns(world, on_pad), 20);
    fixture_of(world)->count = 1;
    assert_int_equal(turns_in(world, unwilling, 20), 1);
}

ASLEEP(range_is_a_circle_from_centre_to_centre) {
    const pm_mob watcher = add_observer(world, HOME + 60, HOME + 81);
    assert_int_equal(turns_in(world, mob, 5), 0);
    place_at(world, watcher, HOME + 60, HOME + 80);
    assert_int_equal(turns_in(world, mob, 5), 5);
    /* Half a pixel further. */
    assert_ok(pm_set_size(world, watcher, (pm_size){.pwidth = SIDE + 1, .pheight = SIDE}));
    lull(world, mob);
    place_at(world, watcher, HOME - RANGE - 1, HOME);
    assert_int_equal(turns_in(world, mob, 5), 0);
    assert_ok(pm_set_size(world, watcher, (pm_size){.pwidth = SIDE + 2, .pheight = SIDE}));
    assert_int_equal(turns_in(world, mob, 5), 5);
}

/* ---- Observers ---- */

ASLEEP(a_passing_observer_keeps_it_awake_while_in_range) {
    assert_ok(pm_set_dense(world, mob, false));
    lull(world, mob);
    give_vel(world, add_observer(world, HOME - 300, HOME), 1, 0);
    assert_int_equal(turns_in(world, mob, 300 - RANGE), 0);
    assert_int_equal(turns_in(world, mob, 1), 1);
    assert_int_equal(turns_in(world, mob, 400), 2 * RANGE + 1);
}

ASLEEP(observers_count_only_on_their_level) {
    const pm_mob watcher = add_observer(world, HOME + 20, HOME);
    for (int32_t visit = 0; visit < 2; visit++) {
        put_on_level(world, watcher, 2);
        lull(world, mob);
        put_on_level(world, watcher, 0);
        assert_int_equal(turns_in(world, mob, 5), 5);
    }
}

ASLEEP(it_sleeps_when_the_last_of_many_observers_has_gone) {
    pm_mob watchers[60];
    for (int32_t i = 0; i < 60; i++) watchers[i] = add_observer(world, HOME + 20 + i, HOME);
    for (size_t i = 0; i < 60; i++) {
        assert_int_equal(turns_in(world, mob, 2), 2);
        const pm_mob leaver = watchers[i * 7 % 60];
        assert_ok(pm_set_observer(world, leaver, true)); /* twice is once */
        assert_ok(i % 2 ? pm_destroy(world, leaver) : pm_set_observer(world, leaver, false));
        assert_false(pm_is_observer(world, leaver));
    }
    assert_false(pm_is_observer(world, spawn_new(world, plain_def(), HOME + 20, HOME)));
    assert_int_equal(turns_in(world, mob, 5), 1);
    assert_ok(pm_set_observer(world, mob, true));
    assert_int_equal(turns_in(world, mob, 5), 5);
}

/* ---- Other ways to wake ---- */

static void stay_up_for_three_turns(pm_world *world, const pm_mob_event *event) {
    if (++*(int32_t *)pm_data(world, event->self) < 3) assert_ok(pm_wake(world, event->self));
}

TEST(a_mob_that_is_woken_in_its_own_turn_has_the_next_one) {
    pm_world *world = open_field();
    pm_mob_def def = sleepy_def();
    def.action = stay_up_for_three_turns;
    const pm_mob mob = spawn_new(world, def, HOME, HOME);
    assert_int_equal(turns_in(world, mob, 10), 3);
    assert_true(pm_is_asleep(world, mob));
    close_world(world);
}

ASLEEP(each_call_that_moves_or_wakes_it_gives_one_turn) {
    assert_ok(pm_wake(world, mob));
    assert_false(pm_is_asleep(world, mob));
    assert_int_equal(turns_in(world, mob, 5), 1);
    place_at(world, mob, HOME + 1, HOME);
    assert_int_equal(turns_in(world, mob, 5), 1);
    for (int32_t i = 0; i < 3; i++) {
        assert_true(move_by(world, mob, 1, 0).moved);
        assert_int_equal(turns_in(world, mob, 5), 1);
    }
    assert_ok(pm_set_size(world, mob, (pm_size){.pwidth = 4, .pheight = 4}));
    assert_int_equal(turns_in(world, mob, 5), 1);
    assert_ok(pm_move(world, mob, PM_EAST));
    assert_int_equal(turns_in(world, mob, 1), 1);
}

ASLEEP(a_bump_wakes_it_whatever_the_response) {
    for (int32_t response = PM_SLIDE; response <= PM_HALT; response++) {
        pm_mob_def def = plain_def();
        def.response = (pm_response)response;
        const pm_mob ball = spawn_new(world, def, HOME - 200, HOME);
        give_vel(world, ball, 5, 0);
        assert_int_equal(turns_in(world, mob, 38), 0);
        assert_int_equal(turns_in(world, mob, 2), 1);
        assert_ok(pm_destroy(world, ball));
    }
}

ASLEEP(a_push_wakes_the_whole_row) {
    const pm_mob next = add_sleeper(world, sleepy_def(), HOME + SIDE, HOME);
    pm_mob_def def = pusher_def(SIDE);
    def.pushes = GHOSTS;
    assert_true(move_by(world, spawn_new(world, def, HOME - SIDE, HOME), 3, 0).moved);
    assert_at(world, next, HOME + SIDE + 3, HOME);
    assert_int_equal(turns_in(world, mob, 1), 1);
    assert_int_equal(new_turns(world, next), 1);
}

ASLEEP(a_change_of_ground_wakes_it) {
    pm_mob_def def = sleepy_def();
    def.tracks_contacts = true;
    const pm_mob stander = add_sleeper(world, def, 4, 4);
    put_turf(world, (pm_turf_def){.conveyor_x = 1}, 0, 0);
    assert_int_equal(turns_in(world, stander, 5), 5);
    assert_at(world, stander, 9, 4);
    assert_int_equal(new_turns(world, mob), 0);
}

#ifndef TWO_DIMENSIONAL
ASLEEP(height_is_ignored_and_losing_the_ground_wakes_it) {
    const pm_mob high = spawn_raised(world, plain_def(), HOME, HOME, 5000);
    assert_ok(pm_set_observer(world, high, true));
    assert_int_equal(turns_in(world, mob, 5), 5);

    pm_mob_def def = sleepy_def();
    def.gravity = 1;
    const pm_mob slab = spawn_new(world, slab_def(32, 20), 0, 0);
    const pm_mob rider = spawn_raised(world, def, 4, 4, 20);
    lull(world, rider);
    assert_true(move_by(world, slab, 2, 0).moved);
    assert_int_equal(turns_in(world, rider, 5), 1);
    assert_ok(pm_destroy(world, slab));
    assert_int_equal(turns_in(world, rider, 1), 1);
    run_ticks(world, 10);
    assert_xyz(world, rider, 6, 4, 0);
    assert_true(pm_is_asleep(world, rider));
}
#endif

ASLEEP(heartbeats_come_once_in_n_ticks_spread_evenly) {
    enum { EACH = 140 };
    const uint32_t beats[] = {1, 7, 70};
    pm_mob mobs[3][EACH];
    for (size_t kind = 0; kind < 3; kind++) {
        pm_mob_def def = sleepy_def();
        def.heartbeat = beats[kind];
        const pm_mob_type type = add_type(world, def);
        for (int32_t i = 0; i < EACH; i++) mobs[kind][i] = pm_spawn(world, type, pm_at(i * 20, 0));
    }
    run_ticks(world, 1);
    for (int32_t tick = 0; tick < 70; tick++) assert_int_equal(run_ticks(world, 1), EACH + 20 + 2);
    for (size_t kind = 0; kind < 3; kind++) {
        for (size_t i = 0; i < EACH; i++)
            assert_int_equal(new_turns(world, mobs[kind][i]), 1 + 70 / beats[kind]);
    }
    assert_int_equal(new_turns(world, mob), 0);
    assert_ok(pm_destroy(world, mobs[0][0]));
    assert_int_equal(run_ticks(world, 1), EACH - 1 + 20 + 2);
}

static pm_box square(int32_t x, int32_t y, int32_t side) {
    return (pm_box){pm_at(x, y), {.pwidth = side, .pheight = side}};
}

ASLEEP(a_box_wakes_those_of_its_groups_that_overlap_it) {
    pm_box upstairs = square(HOME, HOME, SIDE);
    upstairs.pos.level = 1;
    assert_ok(pm_wake_box(world, upstairs, GHOSTS));
    assert_ok(pm_wake_box(world, square(HOME, HOME, SIDE), HEROES));
    assert_ok(pm_wake_box(world, square(-50, -50, 20), GHOSTS));
    assert_ok(pm_wake_box(world, square(-50, -50, HOME + 50), GHOSTS));
    assert_true(pm_is_asleep(world, mob));
    assert_ok(pm_wake_box(world, square(-50, -50, HOME + 51), GHOSTS | HEROES));
    assert_int_equal(turns_in(world, mob, 5), 1);
}

ASLEEP(an_area_wakes_those_of_its_groups_whose_centre_is_in_it) {
    const pm_mob between = add_sleeper(world, sleepy_def(), 64 - SIDE / 2, 40);
    const pm_mob inside = add_sleeper(world, sleepy_def(), 64 - SIDE / 2 - 1, 32);
    const pm_mob upstairs = spawn_new(world, sleepy_def(), 200, 200);
    put_on_level(world, upstairs, 2);
    lull(world, upstairs);
    const pm_area hall = add_room(world, (pm_area_def){0});
    assert_ok(pm_wake_area(world, hall, GHOSTS));
    assert_ok(pm_paint_area(world, (pm_tile){0, 0, 0}, (pm_tile){1, 1, 0}, hall));
    assert_ok(pm_paint_area(world, (pm_tile){6, 6, 2}, (pm_tile){40, 40, 2}, hall));
    assert_ok(pm_wake_area(world, hall, HEROES));
    assert_int_equal(pm_get_stats(world).asleep, 4);
    assert_ok(pm_wake_area(world, hall, GHOSTS));
    assert_int_equal(turns_in(world, inside, 5), 1);
    assert_int_equal(new_turns(world, upstairs), 1);
    assert_int_equal(new_turns(world, between) + new_turns(world, mob), 0);
}

/* ---- Counts and failures ---- */

#define assert_counts(world, want_awake, want_idle, want_asleep)                                   \
    (assert_int_equal(pm_get_stats(world).awake, want_awake),                                      \
     assert_int_equal(pm_get_stats(world).idle, want_idle),                                        \
     assert_int_equal(pm_get_stats(world).asleep, want_asleep))

ASLEEP(stats_count_the_awake_the_idle_and_the_sleeping) {
    const pm_mob crate = spawn_new(world, plain_def(), 0, 0);
    give_vel(world, spawn_new(world, plain_def(), 0, 100), 1, 0);
    assert_counts(world, 2, 0, 1);
    run_ticks(world, 3);
    assert_counts(world, 1, 1, 1);
    assert_ok(pm_set_type(world, crate, pm_get_type(world, mob)));
    assert_ok(pm_wake(world, mob));
    assert_counts(world, 3, 0, 0);
    run_ticks(world, 1);
    assert_counts(world, 1, 0, 2);
    assert_ok(pm_destroy(world, mob));
    assert_counts(world, 1, 0, 1);
}

ASLEEP(bad_input_is_refused) {
    pm_mob_def def = sleepy_def();
    def.sleep_range = -1;
    assert_fails(world, made_status(world, pm_add_mob_type(world, &def).id), PM_ERR_RANGE,
                 "sleep_range");
    assert_fails(world, pm_wake_area(world, (pm_area){0}, GHOSTS), PM_ERR_ARGUMENT, "area 0");
    assert_fails(world, pm_wake_area(world, (pm_area){9}, GHOSTS), PM_ERR_ARGUMENT, "area 9");
    assert_fails(world, pm_wake_box(world, square(HOME, HOME, -1), GHOSTS), PM_ERR_RANGE, "pwidth");
    assert_true(pm_is_asleep(world, mob));
    assert_int_equal(pm_set_observer(NULL, mob, true), PM_ERR_ARGUMENT);
    assert_int_equal(pm_wake_box(NULL, square(0, 0, 1), GHOSTS), PM_ERR_ARGUMENT);
    assert_int_equal(pm_wake_area(NULL, (pm_area){1}, GHOSTS), PM_ERR_ARGUMENT);
    assert_false(pm_is_asleep(NULL, mob) || pm_is_observer(NULL, mob));
    assert_ok(pm_destroy(world, mob));
    assert_fails(world, pm_set_observer(world, mob, true), PM_ERR_STALE, "stale");
    assert_false(pm_is_asleep(world, mob) || pm_is_observer(world, mob));
}

static pm_status take_sleepy_step(pm_world *world, int32_t step) {
    if (step == 0) {
        pm_mob_def def = sleepy_def();
        def.action = log_action;
        def.heartbeat = 3;
        return made_status(world, pm_add_mob_type(world, &def).id);
    }
    if (step <= 3)
        return made_status(world, pm_spawn(world, (pm_mob_type){1}, pm_at(step * 90, 0)).slot);
    if (step != 6) return pm_tick(world);
    const pm_mob first = pm_next(world, (pm_mob){0});
    const pm_status status = pm_set_observer(world, first, true);
    assert_int_equal(pm_is_observer(world, first), status == PM_OK);
    return status;
}

TEST(running_out_of_memory_loses_nothing) {
    refuse_each_allocation(take_sleepy_step, 12);
}

/* ---- Seeded worlds ---- */

enum { CROWD = 40, SPAN = 900 };

static int32_t draw(random_source *dice, int32_t low, int32_t high) {
    return low + (int32_t)random_below(dice, (uint32_t)(high - low + 1));
}

static pm_pos draw_spot(random_source *dice) {
    pm_pos pos = pm_at(0, 0);
    pos.x = draw(dice, 0, SPAN);
    pos.y = draw(dice, 0, SPAN);
    pos.level = draw(dice, 0, 4) == 0;
    return pos;
}

/* Types 1 and 2 have no hook to think with, so they keep their velocity; 3 to 6 sleep. */
static void add_crowd_types(pm_world *world, random_source *dice) {
    for (int32_t id = 1; id <= 6; id++) {
        pm_mob_def def = id <= 2 ? (pm_mob_def){.response = PM_BOUNCE} : sleepy_def();
        def.pwidth = draw(dice, 1, 70);
        def.pheight = draw(dice, 1, 70);
        def.sleep_range = draw(dice, 1, 300);
        def.heartbeat = id == 6 ? 13 : 0;
        def.decel = id <= 2 ? 0 : 1;
        def.pushes = id == 2 ? GHOSTS : 0;
        add_type(world, def);
    }
}

static void meddle(pm_world *world, random_source *dice, pm_mob *mob) {
    const int32_t deed = pm_alive(world, *mob) ? draw(dice, 0, 7) : 0;
    const float x = (float)draw(dice, -24, 24) / 4, y = (float)draw(dice, -24, 24) / 4;
    if (deed == 0) {
        if (mob->slot) assert_ok(pm_destroy(world, *mob));
        const pm_mob_type type = {(uint32_t)draw(dice, 1, 6)};
        *mob = pm_spawn(world, type, draw_spot(dice));
        assert_ok(pm_set_observer(world, *mob, type.id <= 2 && x > 0));
    }
    if (deed == 1) assert_ok(pm_set_pos(world, *mob, draw_spot(dice)));
    if (deed == 2) assert_ok(pm_set_observer(world, *mob, x > 3));
    if (deed == 3 || deed == 4) assert_ok(pm_pixel_move(world, *mob, pm_xy(x, y)).status);
    if (deed == 0 || deed >= 5) give_vel(world, *mob, x, y);
}

static bool is_watched(const pm_world *world, const pm_mob *crowd, size_t count, pm_mob mob) {
    const int64_t range = pm_get_mob_def(world, pm_get_type(world, mob))->sleep_range;
    const pm_box a = pm_get_box(world, mob);
    for (size_t i = 0; i < count; i++) {
        if (!pm_is_observer(world, crowd[i])) continue;
        const pm_box b = pm_get_box(world, crowd[i]);
        const int64_t x = 2 * (a.pos.x - b.pos.x) + a.size.pwidth - b.size.pwidth;
        const int64_t y = 2 * (a.pos.y - b.pos.y) + a.size.pheight - b.size.pheight;
        if (a.pos.level == b.pos.level && x * x + y * y <= 4 * range * range) return true;
    }
    return false;
}

/* Returns how many sleepers an observer had come near. */
static int32_t check_tick(pm_world *world, const pm_mob crowd[CROWD]) {
    bool due[CROWD];
    int32_t asleep = 0, woken = 0;
    for (size_t i = 0; i < CROWD; i++) {
        asleep += pm_is_asleep(world, crowd[i]);
        due[i] = pm_is_asleep(world, crowd[i]) && is_watched(world, crowd, CROWD, crowd[i]);
        if (due[i]) (void)new_turns(world, crowd[i]);
        woken += due[i];
    }
    assert_int_equal(pm_get_stats(world).asleep, asleep);
    run_ticks(world, 1);
    for (size_t i = 0; i < CROWD; i++)
        if (due[i]) assert_int_equal(new_turns(world, crowd[i]), 1);
    return woken;
}

TEST(no_sleeper_is_left_in_range_for_more_than_a_tick) {
    int32_t woken = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        pm_world *world = open_world((pm_world_def){.width = 32, .height = 32, .levels = 2});
        random_source dice = {seed};
        pm_mob crowd[CROWD] = {{0}};
        add_crowd_types(world, &dice);
        for (size_t i = 0; i < CROWD; i++) meddle(world, &dice, &crowd[i]);
        for (int32_t tick = 0; tick < 400; tick++) {
            meddle(world, &dice, &crowd[draw(&dice, 0, CROWD - 1)]);
            assert_valid(world);
            woken += check_tick(world, crowd);
        }
        close_world(world);
    }
    assert_true(woken > 1000);
}

/* So many observers, and so short a range, that a mob searches for them. */
TEST(among_many_observers_just_those_out_of_range_sleep) {
    pm_world *world = open_world((pm_world_def){.width = 32, .height = 32, .levels = 2});
    random_source dice = {7};
    pm_mob watchers[MANY_OBSERVERS], minds[CROWD];
    for (size_t i = 0; i < MANY_OBSERVERS; i++) {
        watchers[i] = add_observer(world, 0, 0);
        assert_ok(pm_set_pos(world, watchers[i], draw_spot(&dice)));
    }
    for (size_t i = 0; i < CROWD; i++) {
        pm_mob_def def = sleepy_def();
        def.dense = false, def.pwidth = draw(&dice, 1, 40), def.sleep_range = draw(&dice, 10, 70);
        minds[i] = pm_spawn(world, add_type(world, def), draw_spot(&dice));
    }
    int32_t changes = 0;
    for (int32_t tick = 0; tick < 300; tick++) {
        for (size_t i = 0; i < MANY_OBSERVERS; i++) {
            const float x = (float)draw(&dice, -9, 9);
            move_by(world, watchers[i], x, (float)draw(&dice, -9, 9));
        }
        bool was_asleep[CROWD];
        for (size_t i = 0; i < CROWD; i++) was_asleep[i] = pm_is_asleep(world, minds[i]);
        run_ticks(world, 1);
        for (size_t i = 0; i < CROWD; i++) {
            const bool watched = is_watched(world, watchers, MANY_OBSERVERS, minds[i]);
            assert_int_equal(pm_is_asleep(world, minds[i]), !watched);
            assert_int_equal(new_turns(world, minds[i]), watched || !was_asleep[i]);
            changes += was_asleep[i] == watched;
        }
    }
    assert_true(changes > 200);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_has_no_turns_and_an_action_with_no_range_has_all),
        cmocka_unit_test(a_mob_that_is_woken_in_its_own_turn_has_the_next_one),
        cmocka_unit_test(only_a_mob_that_would_be_idle_and_agrees_sleeps),
        cmocka_unit_test(range_is_a_circle_from_centre_to_centre),
        cmocka_unit_test(a_passing_observer_keeps_it_awake_while_in_range),
        cmocka_unit_test(observers_count_only_on_their_level),
        cmocka_unit_test(it_sleeps_when_the_last_of_many_observers_has_gone),
        cmocka_unit_test(each_call_that_moves_or_wakes_it_gives_one_turn),
        cmocka_unit_test(a_bump_wakes_it_whatever_the_response),
        cmocka_unit_test(a_push_wakes_the_whole_row),
        cmocka_unit_test(a_change_of_ground_wakes_it),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(height_is_ignored_and_losing_the_ground_wakes_it),
#endif
        cmocka_unit_test(heartbeats_come_once_in_n_ticks_spread_evenly),
        cmocka_unit_test(a_box_wakes_those_of_its_groups_that_overlap_it),
        cmocka_unit_test(an_area_wakes_those_of_its_groups_whose_centre_is_in_it),
        cmocka_unit_test(stats_count_the_awake_the_idle_and_the_sleeping),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(running_out_of_memory_loses_nothing),
        cmocka_unit_test(no_sleeper_is_left_in_range_for_more_than_a_tick),
        cmocka_unit_test(among_many_observers_just_those_out_of_range_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
