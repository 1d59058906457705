/* Alarms, against a table of countdowns that is scanned in every tick. */
#include "../../demos/scenes/random.h"
#include "../support/fixture.h"

#include <string.h>

enum { SLOTS = 13, TAGS = 4, SEEDS = 150, TICKS = 150 };
static const uint32_t tags[TAGS] = {0, 1, 70000, UINT32_MAX};

typedef struct {
    pm_mob mob;
    bool set[TAGS];
    uint32_t left[TAGS]; /* ticks yet to start; zero and set: it rings in this one */
} countdowns;

static struct {
    random_source dice;
    pm_mob_type types[2];
    countdowns slots[SLOTS];
    uint32_t rung, rung_asleep, refused;
} model;

static uint32_t roll(uint32_t limit) {
    return random_below(&model.dice, limit);
}

static void spawn_one(pm_world *world) {
    const pm_mob mob = pm_spawn(world, model.types[roll(2)], pm_at(64, 64));
    if (mob.slot) model.slots[mob.slot] = (countdowns){.mob = mob};
}

/* Memory is refused for one call in four. */
static void set_one(pm_world *world, countdowns *own, uint32_t tag) {
    counting_heap *heap = &fixture_of(world)->heap;
    const size_t refusals = heap->refusals;
    const uint32_t ticks = 1 + roll(roll(2) ? 3 : 40);
    heap->fail_at = roll(4) ? 0 : heap->requests + 1 + roll(3);
    const pm_status status = pm_set_alarm(world, own->mob, tags[tag], ticks);
    heap->fail_at = 0;
    assert_int_equal(status, heap->refusals > refusals ? PM_ERR_MEMORY : PM_OK);
    model.refused += status != PM_OK;
    if (status != PM_OK) return;
    own->set[tag] = true;
    own->left[tag] = ticks;
}

static void do_something(pm_world *world) {
    countdowns *own = &model.slots[1 + roll(SLOTS - 1)];
    const uint32_t tag = roll(TAGS), deed = roll(16);
    if (!pm_alive(world, own->mob)) {
        assert_int_equal(pm_set_alarm(world, own->mob, tags[tag], 1), PM_ERR_STALE);
        spawn_one(world);
    } else if (deed == 0) {
        assert_ok(pm_destroy(world, own->mob));
        *own = (countdowns){.mob = own->mob};
    } else if (deed < 4) {
        assert_ok(pm_cancel_alarm(world, own->mob, tags[tag]));
        own->set[tag] = false;
        own->left[tag] = 0;
    } else {
        set_one(world, own, tag);
    }
}

/* Also returns the first alarm that has yet to ring in this tick, or SLOTS * TAGS. */
static uint32_t check_countdowns(const pm_world *world) {
    uint32_t first = SLOTS * TAGS;
    for (uint32_t i = SLOTS * TAGS; i-- > 0;) {
        const countdowns *own = &model.slots[i / TAGS];
        assert_int_equal(pm_alarm_ticks(world, own->mob, tags[i % TAGS]), own->left[i % TAGS]);
        if (own->set[i % TAGS] && !own->left[i % TAGS]) first = i;
    }
    return first;
}

static void ring_in_model(pm_world *world, const pm_alarm_event *event) {
    const uint32_t first = check_countdowns(world);
    assert_true(first < SLOTS * TAGS);
    assert_true(pm_same(event->self, model.slots[first / TAGS].mob));
    assert_int_equal(event->tag, tags[first % TAGS]);
    model.slots[first / TAGS].set[first % TAGS] = false;
    model.rung++;
    model.rung_asleep += pm_is_asleep(world, event->self);
    while (roll(2)) do_something(world);
}

static void meddle(pm_world *world, const pm_mob_event *event) {
    (void)event;
    assert_int_equal(check_countdowns(world), SLOTS * TAGS); /* all ring before any turn */
    if (!roll(8)) do_something(world);
}

static void play_script(uint32_t seed) {
    pm_world *world = open_map("..../..../..../....");
    model.dice.state = seed;
    memset(model.slots, 0, sizeof model.slots);
    pm_mob_def def = {.alarm = ring_in_model, .action = meddle};
    model.types[0] = pm_add_mob_type(world, &def);
    def.sleep_range = 100;
    model.types[1] = pm_add_mob_type(world, &def);
    for (int tick = 0; tick < TICKS; tick++) {
        while (roll(4)) do_something(world);
        for (uint32_t i = 0; i < SLOTS * TAGS; i++) {
            model.slots[i / TAGS].left[i % TAGS] -= model.slots[i / TAGS].set[i % TAGS];
        }
        run_ticks(world, 1);
        assert_int_equal(check_countdowns(world), SLOTS * TAGS);
    }
    close_world(world);
}

TEST(seeded_scripts_agree_with_the_model) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) play_script(seed);
    assert_true(model.rung > 10000 && model.rung_asleep > 1000 && model.refused > 20);
}

TEST(waiting_and_ringing_give_no_turn) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0); /* with no hook to ring */
    run_ticks(world, 2);
    assert_ok(pm_set_alarm(world, mob, 1, 2));
    assert_ok(pm_set_alarm(world, mob, 2, UINT32_MAX));
    for (int tick = 0; tick < 3; tick++) assert_int_equal(run_ticks(world, 1), 0);
    assert_int_equal(pm_alarm_ticks(world, mob, 1), 0);
    assert_int_equal(pm_alarm_ticks(world, mob, 2), UINT32_MAX - 3);
    close_world(world);
}

TEST(bad_input_keeps_the_alarm) {
    pm_world *world = open_field();
    const pm_mob mob = spawn_new(world, box_def(8, 8), 0, 0);
    assert_ok(pm_set_alarm(world, mob, 1, 5));
    assert_int_equal(pm_set_alarm(world, mob, 1, 0), PM_ERR_RANGE);
    assert_non_null(strstr(pm_last_error(world)->message, "ticks"));
    assert_int_equal(pm_set_alarm(NULL, mob, 1, 1), PM_ERR_ARGUMENT);
    assert_int_equal(pm_cancel_alarm(NULL, mob, 1), PM_ERR_ARGUMENT);
    assert_int_equal(pm_cancel_alarm(world, (pm_mob){0}, 1), PM_ERR_STALE);
    assert_int_equal(pm_alarm_ticks(NULL, mob, 1), 0);
    assert_int_equal(pm_alarm_ticks(world, mob, 1), 5);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_scripts_agree_with_the_model),
        cmocka_unit_test(waiting_and_ringing_give_no_turn),
        cmocka_unit_test(bad_input_keeps_the_alarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
