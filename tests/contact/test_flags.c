/* pm_set_flags and when the tick calls it; pm_blocked stands in where there are no flags. */
#include "../support/fixture.h"

static const char *const CELL = "###/#.#/###";

TEST(a_mob_in_a_cell_is_blocked_on_every_side) {
    pm_world *world = open_map(CELL);
    const pm_mob mob = spawn_new(world, visitor_def(32), 32, 32);
    for (pm_dir dir = PM_NORTH; dir <= PM_WEST; dir <<= 1) assert_true(pm_blocked(world, mob, dir));
    close_world(world);
}

#ifndef NO_FLAGS
#define EVERY_FLAG                                                                                 \
    .flags = 0x2, .flags_left = 0x10, .flags_right = 0x20, .flags_top = 0x40,                      \
    .flags_bottom = 0x80, .flags_ground = 0x100

static void assert_sides(pm_flags flags, uint32_t left, uint32_t right, uint32_t top,
                         uint32_t bottom) {
    assert_int_equal(flags.on_left, left);
    assert_int_equal(flags.on_right, right);
    assert_int_equal(flags.on_top, top);
    assert_int_equal(flags.on_bottom, bottom);
}

TEST(each_side_reads_the_side_that_faces_it) {
    const int32_t around[][2] = {{0, 1}, {2, 1}, {1, 0}, {1, 2}};
    for (int32_t of_mobs = 0; of_mobs < 2; of_mobs++) {
        pm_world *world = open_map(".../.../...");
        put_turf(world, (pm_turf_def){EVERY_FLAG}, 1, 1);
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            const int32_t x = around[i][0], y = around[i][1];
            if (of_mobs) spawn_new(world, (pm_mob_def){.dense = true, EVERY_FLAG}, 32 * x, 32 * y);
            if (!of_mobs) put_turf(world, (pm_turf_def){.dense = true, EVERY_FLAG}, x, y);
        }
        const pm_mob mob = spawn_new(world, box_def(32, 32), 32, 32);
        assert_int_equal(pm_set_flags(world, mob).on_ground, 0x103);
        assert_sides(pm_get_flags(world, mob), 0x23, 0x13, 0x83, 0x43);
        close_world(world);
    }
}

TEST(flags_are_the_or_of_all_blockers_and_the_edge_only_touches) {
    pm_world *world = open_map("../..");
    put_turf(world, (pm_turf_def){.dense = true, .flags = PM_FLAG(0)}, 1, 0);
    put_turf(world, (pm_turf_def){.dense = true, .flags = PM_FLAG(30)}, 1, 1);
    spawn_new(world, (pm_mob_def){.dense = true, .flags = PM_FLAG(1)}, 32, 0);
    const pm_mob mob = spawn_new(world, box_def(32, 8), 0, 28);
    assert_sides(pm_set_flags(world, mob), PM_TOUCHING, 0x80000007, 0, 0);
    close_world(world);
}

TEST(what_would_not_block_sets_no_flag) {
    pm_world *world = open_map(CELL);
    const pm_mob ghost = spawn_new(world, (pm_mob_def){.ignores = PM_GROUP_TURF}, 32, 32);
    assert_sides(pm_set_flags(world, ghost), 0, 0, 0, 0);
    assert_int_equal(pm_get_flags(world, ghost).on_ground, PM_TOUCHING);
    pm_mob_def def = box_def(8, 8);
    def.response = PM_HALT;
    assert_sides(pm_set_flags(world, spawn_new(world, def, 8, 8)), 0, 0, 0, 0);
    assert_sides(pm_set_flags(world, spawn_new(world, def, 33, 55)), 0, 0, 0, 0);
    close_world(world);
}

TEST(the_tick_keeps_flags_only_for_mobs_that_track_contacts) {
    pm_world *world = open_map(CELL);
    const pm_mob tracking = spawn_new(world, visitor_def(8), 40, 40);
    const pm_mob plain = spawn_new(world, box_def(8, 8), 40, 50);
    give_vel(world, tracking, 16, 0);
    give_vel(world, plain, 16, 0);
    run_ticks(world, 1);
    assert_sides(pm_get_flags(world, tracking), 0, PM_TOUCHING, 0, 0);
    assert_sides(pm_get_flags(world, plain), 0, 0, 0, 0);
    close_world(world);
}

TEST(a_resting_mobs_sides_wait_for_a_wake_but_its_ground_does_not) {
    pm_world *world = open_map("...");
    const pm_mob mob = spawn_new(world, visitor_def(8), 24, 8);
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, mob).on_ground, PM_TOUCHING);
    set_tile(world, fixture_of(world)->wall, 1, 0);
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, mob).on_right, 0);
    assert_ok(pm_wake(world, mob));
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, mob).on_right, PM_TOUCHING);
    put_turf(world, (pm_turf_def){.flags_ground = 0x100}, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(pm_get_flags(world, mob).on_ground, 0x101);
    close_world(world);
}

static void note_right_side(pm_world *world, const pm_mob_event *event) {
    fixture_of(world)->count = (int32_t)pm_get_flags(world, event->self).on_right;
}

TEST(an_action_hook_sees_fresh_flags) {
    pm_world *world = open_map("..");
    spawn_new(world, (pm_mob_def){.tracks_contacts = true, .action = note_right_side}, 0, 0);
    run_ticks(world, 2);
    assert_int_equal(fixture_of(world)->count, 0);
    spawn_new(world, crate_def(8), 32, 0);
    run_ticks(world, 1);
    assert_int_equal(fixture_of(world)->count, PM_TOUCHING);
    close_world(world);
}

#ifndef TWO_DIMENSIONAL
TEST(on_ground_is_never_a_tick_late) {
    pm_world *world = open_map(".");
    const pm_mob mob = spawn_new(world, pm_walker(), 0, 0);
    assert_ok(pm_jump(world, mob));
    for (int32_t tick = 1; tick <= 17; tick++) {
        run_ticks(world, 1);
        assert_int_equal(pm_get_flags(world, mob).on_ground, tick == 17);
    }
    close_world(world);
}
#endif

/* What an action hook may do before anything has read its mob's flags. */
typedef enum {
    DO_NOTHING,
    DESTROY_NEIGHBOUR,
    MOVE_NEIGHBOUR,
    PLACE_NEIGHBOUR,
    SHRINK_NEIGHBOUR,
    THIN_NEIGHBOUR,
    RETYPE_NEIGHBOUR,
    OWN_NEIGHBOUR,
    SPAWN_NEIGHBOUR,
    LAUNCH_NEIGHBOUR,
    CLEAR_WALL,
    BUILD_WALL,
    CHANGE_FLOOR,
    MOVE_SELF,
    TRY_MOVE,
    SET_GOING,
    DEEDS
} deed;

typedef enum { READ_LATER, READ_FLAGS, READ_HASH, READINGS } reading;

typedef struct {
    deed act;
    reading read;
    bool looks_first;
    pm_mob neighbour;
    uint64_t seen;
} actor;

static void do_deed(pm_world *world, pm_mob self, deed act, pm_mob other) {
    const pm_mob_def ghost = {0};
    if (act == DESTROY_NEIGHBOUR) assert_ok(pm_destroy(world, other));
    if (act == MOVE_NEIGHBOUR) move_by(world, other, 3, 0);
    if (act == PLACE_NEIGHBOUR) place_at(world, other, 32, 64);
    if (act == SHRINK_NEIGHBOUR)
        assert_ok(pm_set_size(world, other, (pm_size){.pwidth = 1, .pheight = 1}));
    if (act == THIN_NEIGHBOUR) assert_ok(pm_set_dense(world, other, false));
    if (act == RETYPE_NEIGHBOUR)
        assert_ok(pm_set_type(world, other, pm_add_mob_type(world, &ghost)));
    if (act == OWN_NEIGHBOUR) assert_ok(pm_set_owner(world, self, other));
    if (act == SPAWN_NEIGHBOUR) spawn_new(world, crate_def(32), 32, 0);
    if (act == LAUNCH_NEIGHBOUR) {
        const pm_mob_def shot = {.pwidth = 32, .pheight = 32, .dense = true};
        const pm_mob launcher = pm_next(world, other);
        const pm_launch_def def = {.type = pm_add_mob_type(world, &shot)};
        assert_true(pm_launch(world, launcher, &def).slot);
    }
    if (act == CLEAR_WALL) set_tile(world, (pm_turf_type){0}, 0, 1);
    if (act == BUILD_WALL) set_tile(world, fixture_of(world)->wall, 1, 0);
    if (act == CHANGE_FLOOR) put_turf(world, (pm_turf_def){EVERY_FLAG}, 1, 1);
    if (act == MOVE_SELF) move_by(world, self, 0, 40);
    if (act == TRY_MOVE) assert_ok(pm_try_move(world, self, pm_xy(0, 40), NULL, 0).status);
    if (act == SET_GOING) give_vel(world, self, 0, 20);
}

static void act_then_read(pm_world *world, const pm_mob_event *event) {
    actor *role = pm_get_mob_def(world, pm_get_type(world, event->self))->user;
    if (role->looks_first) assert_sides(pm_get_flags(world, event->self), 1, 0x13, 0, 0);
    do_deed(world, event->self, role->act, role->neighbour);
    if (role->read == READ_FLAGS && role->act != MOVE_SELF) {
        assert_sides(pm_get_flags(world, event->self), 1, 0x13, 0, 0);
    } else if (role->read == READ_HASH) {
        role->seen = pm_hash(world);
    }
}

/* A wall is to its west, and a neighbour to its east. Returns the world's hash after the turn. */
static uint64_t play_actor(actor *role) {
    pm_world *world = open_map("..../#.../..../....");
    pm_mob_def def = visitor_def(32);
    def.action = act_then_read, def.user = role;
    const pm_mob mob = spawn_new(world, def, 32, 32);
    role->neighbour = spawn_new(world, (pm_mob_def){.dense = true, EVERY_FLAG}, 64, 20);
    spawn_new(world, (pm_mob_def){0}, 32, 0);
    run_ticks(world, 1);
    if (role->act == DO_NOTHING) assert_sides(pm_get_flags(world, mob), 1, 0x13, 0, 0);
    const uint64_t hash = pm_hash(world);
    close_world(world);
    return hash;
}

TEST(flags_are_as_if_set_before_the_action_hook_whatever_that_does) {
    for (deed act = DO_NOTHING; act < DEEDS; act++) {
        for (reading read = READ_LATER; read < READINGS; read++) {
            actor early = {.act = act, .read = read, .looks_first = true};
            actor late = {.act = act, .read = read};
            if (play_actor(&early) != play_actor(&late) || early.seen != late.seen)
                fail_msg("deed %d, reading %d", (int)act, (int)read);
        }
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mob_in_a_cell_is_blocked_on_every_side),
#ifndef NO_FLAGS
        cmocka_unit_test(each_side_reads_the_side_that_faces_it),
        cmocka_unit_test(flags_are_the_or_of_all_blockers_and_the_edge_only_touches),
        cmocka_unit_test(what_would_not_block_sets_no_flag),
        cmocka_unit_test(the_tick_keeps_flags_only_for_mobs_that_track_contacts),
        cmocka_unit_test(a_resting_mobs_sides_wait_for_a_wake_but_its_ground_does_not),
        cmocka_unit_test(an_action_hook_sees_fresh_flags),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(on_ground_is_never_a_tick_late),
#endif
        cmocka_unit_test(flags_are_as_if_set_before_the_action_hook_whatever_that_does),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
