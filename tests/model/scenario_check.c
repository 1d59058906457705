/* Comparing scenarios, and saying what went wrong. */
#include "scenario_run.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MISMATCHES_SHOWN = 3 };

bool scenario_agree(uint32_t seed, scenario_options expected, scenario_options actual) {
    const trace first = scenario_play(seed, expected);
    const trace second = scenario_play(seed, actual);
    const bool equal = trace_equal(&first, &second);
    if (!equal) {
        fprintf(stderr, "That was the scene \"%s\" in the %s build. Repeat it with ",
                scene_for(seed, expected.scene)->name, PM_SWITCHES);
        fprintf(stderr, "PM_SEEDS=%" PRIu32 "\n", seed);
    }
    free(first.items);
    free(second.items);
    return equal;
}

bool scenario_seeds_are_usual(void) {
    return !getenv("PM_SEEDS");
}

static bool parse_seeds(const char *text, span *seeds) {
    char *end = NULL;
    const long first = strtol(text, &end, 10);
    const long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
    if (*end || first < 1 || first > last || last >= INT32_MAX) {
        fprintf(stderr, "PM_SEEDS is \"%s\": give N or FIRST-LAST, from 1 up.\n", text);
        return false;
    }
    *seeds = (span){(int32_t)first, (int32_t)last};
    return true;
}

bool scenario_agree_on_seeds(uint32_t usual_last, scenario_options expected,
                             scenario_options actual) {
    span seeds = {1, (int32_t)usual_last};
    const char *chosen = getenv("PM_SEEDS");
    if (chosen && !parse_seeds(chosen, &seeds)) return false;
    int mismatches = 0;
    for (int32_t seed = seeds.low; seed <= seeds.high && mismatches < MOST_MISMATCHES_SHOWN;
         seed++) {
        mismatches += !scenario_agree((uint32_t)seed, expected, actual);
    }
    return mismatches == 0;
}

#define EVENT_NAME(name) #name,

bool scenario_saw(const scenario_tally *tally, ref_feat feat, uint64_t fewest) {
    static const char *const names[FEAT_COUNT] = {REF_FEATS(EVENT_NAME)};
    const uint64_t count = tally->feats.of[feat];
    if (count < fewest || getenv("PM_SHOW_FEATS"))
        fprintf(stderr, "%s took effect %" PRIu64 " times, and must %" PRIu64 ".\n", names[feat],
                count, fewest);
    return count >= fewest;
}

bool scenario_saw_everything(const scenario_tally *tally) {
    static const char *const names[SEEN_COUNT] = {SCENARIO_EVENTS(EVENT_NAME)};
    bool all = true;
    for (int event = 0; event < SEEN_COUNT; event++) {
        if (tally->seen[event]) continue;
        fprintf(stderr, "No scenario brought about %s.\n", names[event]);
        all = false;
    }
    return all;
}
