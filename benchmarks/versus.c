/* The library beside a hand-written mover, and beside itself: walkers, the slowest ticks, a million
 * mobs, and other layouts. `usage` below has the arguments. */
#include "support/race.h"

#include <pixelmove/pixelmove.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOBS = 10000, MILLION = 1000000, STEADY_TICKS = 200, EXIT_USAGE = 2 };
static const double round_seconds = 0.003;

static const char usage[] =
    "usage: versus [PART...] [SETTING=NUMBER...]\n"
    "       versus SCENE ticks=NUMBER [hand=1] [SETTING=NUMBER...]\n"
    "Parts: walkers, spikes, million and layouts, which are the default, and bounce and crowd.\n"
    "Scenes: bounce, crowd and walkers. With ticks=, the library or the hand-written mover plays\n"
    "just that many, which callgrind counts with --toggle-collect='counted_ticks*'.\n"
    "Settings (layouts uses only mobs= and rounds=):";

typedef struct {
    layout_def def;
    int32_t rounds, ticks, hand;
} options;

/* Prints both costs, and returns how many times the hand-written mover's speed the library has. */
static double duel(const layout *plan, contest kind, int32_t rounds) {
    racer pair[] = {
        racer_start(&pixelmove_engine, plan, kind),
        racer_start(&hand_written_engine, plan, kind == CONTEST_WALKERS ? CONTEST_CROWD : kind)};
    race(pair, 2, rounds, round_seconds);
    for (size_t i = 0; i < 2; i++) {
        racer_finish(&pair[i]);
        printf(" %8.1f", series_median(&pair[i].nanoseconds));
    }
    return racer_cost_ratio(&pair[1], &pair[0]);
}

static void report_duel(const options *given, contest kind) {
    layout plan = layout_create(given->def);
    printf("ns a mob, for pixelmove's %s and the hand-written %s:", contest_name(kind),
           contest_name(kind == CONTEST_WALKERS ? CONTEST_CROWD : kind));
    const double speed = duel(&plan, kind, 3 * given->rounds);
    printf("\n  %.2f times its speed, %.2f times its cost\n", speed, 1 / speed);
    layout_destroy(&plan);
}

static void report_bounce(const options *given) {
    report_duel(given, CONTEST_BOUNCE);
}

static void report_crowd(const options *given) {
    report_duel(given, CONTEST_CROWD);
}

static void report_walkers(const options *given) {
    report_duel(given, CONTEST_WALKERS);
}

/* A replay does the same work in each tick, so the least of a tick's times keeps the library's own
 * spikes and drops the machine's. */
static void report_spikes_of(const layout *plan, contest kind, int32_t replays) {
    double least[STEADY_TICKS];
    for (int32_t replay = 0; replay < replays; replay++) {
        racer one = racer_start(&pixelmove_engine, plan, kind);
        for (size_t tick = 0; tick < STEADY_TICKS; tick++) {
            const double microseconds = 1e6 * racer_tick(&one, 1);
            if (replay == 0 || microseconds < least[tick]) least[tick] = microseconds;
        }
        racer_finish(&one);
    }
    sort_values(least, STEADY_TICKS);
    const double median = least[STEADY_TICKS / 2], worst = least[STEADY_TICKS - 1];
    const double high = least[STEADY_TICKS * 99 / 100 - 1];
    printf("  %-8s %10.1f %10.1f %5.2fx %10.1f %5.2fx\n", contest_name(kind), median, high,
           high / median, worst, worst / median);
}

static void report_spikes(const options *given) {
    layout plan = layout_create(given->def);
    const int32_t replays = (given->rounds + 1) / 2;
    printf("us for each of %d ticks, the least of %d replays (goal: at most 3 times the median)\n",
           STEADY_TICKS, (int)replays);
    printf("  %-8s %10s %17s %17s\n", "", "median", "99th percentile", "worst");
    report_spikes_of(&plan, CONTEST_BOUNCE, replays);
    report_spikes_of(&plan, CONTEST_CROWD, replays);
    report_spikes_of(&plan, CONTEST_WALKERS, replays);
    layout_destroy(&plan);
}

static void report_million(const options *given) {
    layout_def large = given->def;
    large.mobs = MILLION;
    layout plans[] = {layout_create(given->def), layout_create(large)};
    printf("ns a mob, few and a million (goals: at most 3 times; bounce within 16.7 ms)\n");
    for (contest kind = CONTEST_BOUNCE; kind <= CONTEST_CROWD; kind++) {
        racer pair[] = {racer_start(&pixelmove_engine, &plans[0], kind),
                        racer_start(&pixelmove_engine, &plans[1], kind)};
        /* Longer rounds, since the million empties the cache of the few. */
        race(pair, 2, given->rounds, 5 * round_seconds);
        const double each = series_median(&pair[1].nanoseconds);
        printf("  %-8s %8.1f %8.1f %5.2fx; a tick of the million takes %.1f ms\n",
               contest_name(kind), series_median(&pair[0].nanoseconds), each,
               racer_cost_ratio(&pair[1], &pair[0]), each * MILLION * 1e-6);
        for (size_t i = 0; i < 2; i++) racer_finish(&pair[i]);
    }
    for (size_t i = 0; i < 2; i++) layout_destroy(&plans[i]);
}

static void report_layouts(const options *given) {
    /* mobs, seed, tile, box, wall_percent, types, hooked */
    static const layout_def rows[] = {
        {0, 1, 32, 24, 10, 1, 0}, {0, 2, 32, 24, 10, 1, 0}, {0, 3, 32, 24, 10, 1, 0},
        {0, 1, 16, 12, 10, 1, 0}, {0, 1, 24, 18, 10, 1, 0}, {0, 1, 48, 36, 10, 1, 0},
        {0, 1, 32, 8, 10, 1, 0},  {0, 1, 32, 30, 10, 1, 0}, {0, 1, 32, 48, 10, 1, 0},
        {0, 1, 32, 24, 0, 1, 0},  {0, 1, 32, 24, 30, 1, 0}, {0, 1, 32, 24, 10, 8, 0},
        {0, 1, 32, 24, 10, 8, 2}};
    printf("ns a mob, for pixelmove and the hand-written mover, and the times faster\n");
    printf("  seed tile box walls types hooked %24s %25s\n", "bounce", "crowd");
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        layout_def def = rows[row];
        def.mobs = given->def.mobs;
        layout plan = layout_create(def);
        printf("  %4d %4d %3d %4d%% %5d %6d", (int)def.seed, (int)def.tile, (int)def.box,
               (int)def.wall_percent, (int)def.types, (int)def.hooked);
        printf(" %5.2fx ", duel(&plan, CONTEST_BOUNCE, given->rounds));
        printf(" %5.2fx\n", duel(&plan, CONTEST_CROWD, given->rounds));
        layout_destroy(&plan);
    }
}

static __attribute__((noinline)) void counted_ticks(const racer *one, int32_t ticks) {
    const double seconds = racer_tick(one, ticks);
    printf("%s, %s: %.1f ns a mob\n", one->mover->name, contest_name(one->kind),
           1e9 * seconds / ticks / one->plan->def.mobs);
}

/* The warm-up is of a fixed length here, so that a count does not depend on the clock. */
static void play_fixed(const options *given, contest kind) {
    layout plan = layout_create(given->def);
    const engine *mover = given->hand ? &hand_written_engine : &pixelmove_engine;
    racer one = {.mover = mover, .plan = &plan, .kind = kind, .state = mover->open(&plan, kind)};
    racer_tick(&one, RACE_WARM_UP_TICKS);
    counted_ticks(&one, given->ticks);
    racer_finish(&one);
    layout_destroy(&plan);
}

static const struct {
    const char *name;
    void (*report)(const options *);
    bool by_default;
    contest scene; /* CONTEST_COUNT: it is not one scene */
} parts[] = {
    {"bounce", report_bounce, false, CONTEST_BOUNCE},
    {"crowd", report_crowd, false, CONTEST_CROWD},
    {"walkers", report_walkers, true, CONTEST_WALKERS},
    {"spikes", report_spikes, true, CONTEST_COUNT},
    {"million", report_million, true, CONTEST_COUNT},
    {"layouts", report_layouts, true, CONTEST_COUNT},
};
enum { PARTS = sizeof parts / sizeof parts[0] };

/* False, once it has printed the usage, if the argument is not a setting with a value in range. */
static bool take_setting(options *given, const char *argument) {
    const struct {
        const char *prefix;
        int32_t *value, least, most;
    } settings[] = {{"mobs=", &given->def.mobs, 100, MILLION},
                    {"seed=", &given->def.seed, 0, MILLION},
                    {"tile=", &given->def.tile, 16, 48},
                    {"box=", &given->def.box, 8, 48},
                    {"walls=", &given->def.wall_percent, 0, 50},
                    {"types=", &given->def.types, 1, LAYOUT_MAX_TYPES},
                    {"hooked=", &given->def.hooked, 0, LAYOUT_MAX_TYPES},
                    {"rounds=", &given->rounds, 1, SERIES_LENGTH / 3},
                    {"ticks=", &given->ticks, 1, MILLION},
                    {"hand=", &given->hand, 0, 1}};
    const size_t count = sizeof settings / sizeof settings[0];
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(settings[i].prefix);
        if (strncmp(argument, settings[i].prefix, length) != 0) continue;
        char *end = NULL;
        const long value = strtol(argument + length, &end, 10);
        if (end == argument + length || *end) break;
        if (value < settings[i].least || value > settings[i].most) break;
        *settings[i].value = (int32_t)value;
        return true;
    }
    (void)fprintf(stderr, "versus: cannot use \"%s\"\n%s", argument, usage);
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(stderr, "\n  %s%d to %d", settings[i].prefix, (int)settings[i].least,
                      (int)settings[i].most);
    }
    (void)fputc('\n', stderr);
    return false;
}

static bool run_part(const options *given, size_t part) {
    const contest scene = parts[part].scene;
    if (!given->ticks) {
        parts[part].report(given);
    } else if (scene == CONTEST_COUNT || (given->hand && scene == CONTEST_WALKERS)) {
        (void)fprintf(stderr, "versus: ticks= needs bounce, crowd or, without hand=1, walkers\n");
        return false;
    } else {
        play_fixed(given, scene);
    }
    return true;
}

int main(int argc, char **argv) {
    options given = {.def = layout_standard(MOBS), .rounds = 5};
    bool named[PARTS] = {0}, any_named = false;
    for (int i = 1; i < argc; i++) {
        size_t part = 0;
        while (part < PARTS && strcmp(argv[i], parts[part].name) != 0) part++;
        if (part < PARTS) {
            named[part] = any_named = true;
        } else if (!take_setting(&given, argv[i])) {
            return EXIT_USAGE;
        }
    }
    printf("versus (%s): %d mobs\n", PM_SWITCHES, (int)given.def.mobs);
    for (size_t part = 0; part < PARTS; part++) {
        const bool wanted = any_named ? named[part] : parts[part].by_default;
        if (wanted && !run_part(&given, part)) return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}
