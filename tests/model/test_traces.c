/* What must not show in a trace: idle skipping, and in a flat scene the switches. */
#include "scenario.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { IDLE_SEEDS = 300, FLAT_SEEDS = 100 };

/* Taken from the reference model. It changes whenever the scenarios do; the new value is right if
 * all four builds give it. */
static const uint64_t flat_hash = UINT64_C(0x85ce36f19afd0c4c);

static void idle_skipping_on_and_off_give_one_trace(void **state) {
    (void)state;
    scenario_tally visiting = {0};
    scenario_tally skipping = {0};
    assert_true(scenario_agree_on_seeds(
        IDLE_SEEDS,
        (scenario_options){.engine = &library_engine, .never_idle = true, .tally = &visiting},
        (scenario_options){.engine = &library_engine, .tally = &skipping}));
    if (scenario_seeds_are_usual()) assert_true(skipping.turns < visiting.turns);
}

static uint64_t hash_of_flat_scenes(const engine *pm) {
    scenario_tally tally = {0};
    uint64_t hash = 0;
    for (uint32_t seed = 1; seed <= FLAT_SEEDS; seed++) {
        const trace log =
            scenario_play(seed, (scenario_options){.engine = pm, .flat = true, .tally = &tally});
        hash = trace_hash(&log, hash);
        free(log.items);
    }
    return hash;
}

static void flat_scenes_match_the_pixel_walk(void **state) {
    (void)state;
    scenario_tally tally = {0};
    assert_true(scenario_agree_on_seeds(
        FLAT_SEEDS, (scenario_options){.engine = &reference_engine, .flat = true, .tally = &tally},
        (scenario_options){.engine = &library_engine, .flat = true, .tally = &tally}));
}

static void flat_scenes_give_one_trace_in_all_four_builds(void **state) {
    (void)state;
    assert_int_equal(hash_of_flat_scenes(&library_engine), flat_hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_skipping_on_and_off_give_one_trace),
        cmocka_unit_test(flat_scenes_match_the_pixel_walk),
        cmocka_unit_test(flat_scenes_give_one_trace_in_all_four_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
