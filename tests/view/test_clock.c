/* The fixed-step clock, on made-up time. */
#include "../../demos/scenes/random.h"
#include "../support/fixture.h"

#define MS (PM_SECOND / 1000)

/* Returns the ticks of a frame in which each costs `cost`. */
static uint64_t play_frame(pm_clock *clock, uint64_t *now, uint64_t cost) {
    uint64_t ticks = 0;
    pm_clock_start_frame(clock, *now);
    for (; pm_clock_take_tick(clock, *now); ticks++) *now += cost;
    return ticks;
}

static uint64_t frame_at(pm_clock *clock, uint64_t now) {
    return play_frame(clock, &now, 0);
}

TEST(uneven_frames_do_not_drift_in_three_days) {
    const uint32_t rates[] = {0, 7, 60, 120};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const uint64_t rate = rates[i] ? rates[i] : 60, end = PM_SECOND * 3 * 24 * 3600;
        random_source dice = {i};
        pm_clock clock = {.rate = rates[i]};
        for (uint64_t now = 0; now < end; now += random_below(&dice, 240 * MS)) {
            frame_at(&clock, now);
            if (clock.ticks != now * rate / PM_SECOND) fail_msg("drift at rate %u", rates[i]);
        }
        frame_at(&clock, end);
        assert_int_equal(clock.ticks, rate * 3 * 24 * 3600);
        assert_int_equal(clock.dropped, 0);
        assert_true(pm_clock_fraction(&clock) == 0);
    }
}

TEST(the_fraction_and_the_wait_lead_to_the_next_tick) {
    pm_clock clock = {.rate = 1};
    frame_at(&clock, 0);
    assert_int_equal(frame_at(&clock, 250 * MS), 0);
    assert_true(pm_clock_fraction(&clock) == 0.25F);
    assert_int_equal(frame_at(&clock, PM_SECOND - 1), 0);
    assert_true(pm_clock_fraction(&clock) < 1);
    assert_int_equal(frame_at(&clock, PM_SECOND), 1);
    clock.rate = 60;
    assert_int_equal(pm_clock_time_to_tick(&clock, PM_SECOND + 7), 16666660);
    assert_int_equal(pm_clock_time_to_tick(&clock, 2 * PM_SECOND), 0);
    assert_int_equal(frame_at(&clock, PM_SECOND + 16666666), 0);
    assert_int_equal(frame_at(&clock, PM_SECOND + 16666667), 1);
}

TEST(catching_up_is_capped_and_the_rest_counted) {
    pm_clock clock = {0};
    frame_at(&clock, 0);
    assert_int_equal(frame_at(&clock, 10 * PM_SECOND), 15);
    assert_int_equal(clock.dropped, 585);
    clock.max_ticks = 2;
    assert_int_equal(frame_at(&clock, 11 * PM_SECOND), 2);
    pm_clock_start_frame(&clock, 12 * PM_SECOND); /* whose ticks are left untaken */
    assert_int_equal(frame_at(&clock, 12 * PM_SECOND), 0);
    assert_int_equal(clock.dropped, 12 * 60 - 17);
}

TEST(slow_ticks_cannot_spiral) {
    for (uint32_t rate = 30; rate <= 240; rate *= 2) {
        for (uint64_t percent = 90; percent < 3000; percent += percent / 8) {
            const uint64_t cost = PM_SECOND / rate * percent / 100;
            pm_clock clock = {.rate = rate};
            uint64_t now = 0, start = 0;
            for (int frame = 0; frame < 200; frame++, now += 5 * MS) {
                start = now;
                play_frame(&clock, &now, cost);
                assert_true(now - start < PM_SECOND / 60 + cost);
            }
            assert_true(clock.ticks > 100);
            assert_int_equal(clock.ticks + clock.dropped, start * rate / PM_SECOND);
        }
    }
}

TEST(a_spent_budget_still_allows_one_tick) {
    pm_clock clock = {.rate = 100, .budget = MS};
    frame_at(&clock, 0);
    pm_clock_start_frame(&clock, 50 * MS);
    assert_true(pm_clock_take_tick(&clock, 60 * MS));
    assert_false(pm_clock_take_tick(&clock, 60 * MS));
    assert_int_equal(clock.dropped, 4);
}

TEST(still_backward_and_paused_time_gives_no_ticks) {
    pm_clock clock = {.rate = 10};
    assert_int_equal(frame_at(&clock, 9000 * MS), 0);
    assert_int_equal(frame_at(&clock, 9050 * MS), 0);
    assert_int_equal(frame_at(&clock, 9050 * MS), 0);
    assert_int_equal(frame_at(&clock, 0), 0);
    assert_int_equal(frame_at(&clock, 100 * MS), 1);
    pm_clock_pause(&clock);
    assert_int_equal(frame_at(&clock, 5000 * MS), 0);
    assert_true(pm_clock_fraction(&clock) == 0.5F);
    assert_int_equal(frame_at(&clock, 5050 * MS), 1);
    assert_int_equal(clock.dropped, 0);
}

TEST(huge_time_is_exact_or_saturates) {
    pm_clock clock = {0};
    frame_at(&clock, 0);
    assert_int_equal(frame_at(&clock, UINT64_MAX), 15);
    assert_int_equal(clock.dropped, UINT64_C(1106804644422) - 15);
    clock = (pm_clock){.rate = UINT32_MAX, .max_ticks = 1};
    for (int lap = 0; lap < 2; lap++) {
        frame_at(&clock, 0);
        assert_int_equal(frame_at(&clock, UINT64_MAX), 1);
    }
    assert_int_equal(clock.dropped, UINT64_MAX);
}

TEST(a_null_clock_gives_zeros) {
    pm_clock_pause(NULL);
    assert_int_equal(frame_at(NULL, 1), 0);
    assert_true(pm_clock_fraction(NULL) == 0);
    assert_int_equal(pm_clock_time_to_tick(NULL, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_frames_do_not_drift_in_three_days),
        cmocka_unit_test(the_fraction_and_the_wait_lead_to_the_next_tick),
        cmocka_unit_test(catching_up_is_capped_and_the_rest_counted),
        cmocka_unit_test(slow_ticks_cannot_spiral),
        cmocka_unit_test(a_spent_budget_still_allows_one_tick),
        cmocka_unit_test(still_backward_and_paused_time_gives_no_ticks),
        cmocka_unit_test(huge_time_is_exact_or_saturates),
        cmocka_unit_test(a_null_clock_gives_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
