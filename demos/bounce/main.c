/* Mobs bounce around a walled map, beside what each movement call costs. See docs/bounce.md. */
#include "loop.h"
#include "options.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static bool wants_window(const options *chosen) {
    if (chosen->headless) return false;
    if (screen_find_display()) return true;
    (void)fputs("bounce: no display found, so running headless\n", stderr);
    return false;
}

static bool play(demo *app, screen *output, const options *chosen) {
    if (wants_window(chosen)) {
        return screen_open_window(output, &app->error) &&
               loop_in_window(app, output, chosen->frames);
    }
    return loop_headless(app, chosen->frames ? chosen->frames : HEADLESS_FRAMES) &&
           (!chosen->screenshot || screen_open_picture(output, &app->error));
}

static bool run(demo *app, screen *output, const options *chosen) {
    if (!demo_start(app, chosen->mobs, chosen->seed) || !play(app, output, chosen)) return false;
    demo_print_report(app);
    return !chosen->screenshot || screen_save(output, app, chosen->screenshot);
}

int main(int argc, char **argv) {
    options chosen;
    if (!options_parse(&chosen, argc, argv)) return EXIT_USAGE;
    if (chosen.help) {
        options_print_help();
        return EXIT_SUCCESS;
    }
    demo app = {0};
    screen output = {0};
    const bool ok = run(&app, &output, &chosen);
    if (!ok) (void)fprintf(stderr, "bounce: %s\n", app.error.message);
    screen_close(&output);
    demo_stop(&app);
    SDL_Quit();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
