/* Seeded random worlds give the same trace in the library as in the reference model.
 *
 * For a long run, or to repeat a failure, choose the seeds: PM_SEEDS=1-5000 or PM_SEEDS=42. */
#include "scenario.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SEEDS = 400, RELOADED_SEEDS = 150 };

static void random_worlds_match_the_pixel_walk(void **state) {
    (void)state;
    scenario_tally model = {0};
    scenario_tally library = {0};
    assert_true(scenario_agree_on_seeds(
        SEEDS, (scenario_options){.engine = &reference_engine, .tally = &model},
        (scenario_options){.engine = &library_engine, .tally = &library}));
    if (scenario_seeds_are_usual()) assert_true(scenario_saw_everything(&model));
}

static void saving_and_loading_on_every_tick_changes_no_trace(void **state) {
    (void)state;
    scenario_tally tally = {0};
    const scenario_options plain = {.engine = &library_engine, .hashes = true, .tally = &tally};
    scenario_options reloading = plain;
    reloading.reloads = true;
    assert_true(scenario_agree_on_seeds(RELOADED_SEEDS, plain, reloading));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_match_the_pixel_walk),
        cmocka_unit_test(saving_and_loading_on_every_tick_changes_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
