/* Each mover's speed in each game scene, as a bar from the hand-written mover's, on a log scale.
 * The picture has its own white card, so it reads the same on a light page and on a dark one. */
#include "results.h"

#include <math.h>

enum { WIDTH = 880, MARGIN = 28, NAMES_WIDTH = 72, PLOT_TOP = 128, PLOT_WIDTH = 350, GUTTER = 40 };
enum { BAR = 9, ROW = BAR * (ENTRANTS - 1) + 16, PLOT_HEIGHT = ROW * GAME_CONTESTS };
enum { HEIGHT = PLOT_TOP + PLOT_HEIGHT + 72 };

/* Colours that the colour-blind can tell apart. */
static const struct {
    const char *colour;
    int legend_x;
} pens[ENTRANTS] = {[PIXELMOVE_FLAT] = {"#0b5cad", 0},
                    [PIXELMOVE_DEFAULT] = {"#2f9fe0", 220},
                    [CHIPMUNK] = {"#d97706", 400},
                    [BOX2D] = {"#b8407f", 550}};

/* The powers of ten at the two sides of every panel. */
typedef struct {
    int low, high;
} decades;

static decades decades_of(const results *run) {
    double least = 1, most = 1;
    for (int size = 0; size < TILE_SIZES; size++) {
        for (int i = 0; i < GAME_CONTESTS * ENTRANTS; i++) {
            const double speed = run->of[size][i / ENTRANTS][i % ENTRANTS].speed;
            if (speed > 0) least = fmin(least, speed);
            most = fmax(most, speed);
        }
    }
    return (decades){(int)floor(log10(least)), (int)floor(log10(most)) + 1};
}

static double x_of(decades range, double speed) {
    return PLOT_WIDTH * (log10(speed) - range.low) / (range.high - range.low);
}

static void draw_axis(FILE *out, decades range) {
    for (int power = range.low; power <= range.high; power++) {
        const double speed = pow(10, power), x = x_of(range, speed);
        (void)fprintf(out, "<path d='M%.1f 0V%d' stroke='%s'/>\n", x, PLOT_HEIGHT,
                      power ? "#e1e5ea" : "#57606a");
        (void)fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%g&#215;</text>\n", x,
                      PLOT_HEIGHT + 18, speed);
    }
}

static void draw_bars(FILE *out, decades range, const result row[ENTRANTS], int y) {
    for (int i = 0; i < ENTRANTS; i++) {
        if (i == HAND_WRITTEN || row[i].speed == 0) continue;
        const double from = x_of(range, 1), to = x_of(range, row[i].speed);
        (void)fprintf(out, "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n",
                      fmin(from, to), y, fmax(fabs(to - from), 1), BAR - 1, pens[i].colour);
        y += BAR;
    }
}

static void draw_panel(FILE *out, const results *run, decades range, int size) {
    (void)fprintf(out,
                  "<g transform='translate(%d %d)'>\n<text y='-12' font-size='14' fill='#1f2328' "
                  "font-weight='bold'>%d px tiles</text>\n",
                  MARGIN + NAMES_WIDTH + size * (PLOT_WIDTH + GUTTER), PLOT_TOP,
                  (int)run->tiles[size]);
    draw_axis(out, range);
    for (int kind = 0; kind < GAME_CONTESTS; kind++) {
        draw_bars(out, range, run->of[size][kind], kind * ROW + 8);
    }
    (void)fputs("</g>\n", out);
}

static void draw_name(FILE *out, int x, int y, const char *name) {
    (void)fprintf(out, "<text x='%d' y='%d' font-size='13' fill='#1f2328'>%s</text>\n", x, y, name);
}

static void draw_legend(FILE *out, const results *run) {
    for (int i = 0; i < ENTRANTS; i++) {
        if (i == HAND_WRITTEN) continue;
        const int x = MARGIN + pens[i].legend_x;
        (void)fprintf(out, "<rect x='%d' y='67' width='23' height='%d' fill='%s'/>\n", x, BAR,
                      pens[i].colour);
        draw_name(out, x + 30, 76, run->entrants[i]);
    }
}

void draw_chart(FILE *out, const results *run) {
    static const char title[] = "Times the speed of a hand-written mover: right is faster";
    (void)fprintf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
        "viewBox='0 0 %d %d' font-family='Helvetica, Arial, sans-serif' font-size='11' "
        "fill='#57606a'>\n<title>%s</title>\n"
        "<rect x='0.5' y='0.5' width='%d' height='%d' rx='10' fill='#fff' "
        "stroke='#d0d7de'/>\n"
        "<text x='%d' y='44' font-size='20' font-weight='bold' fill='#1f2328'>%s</text>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT, title, WIDTH - 1, HEIGHT - 1, MARGIN, title);
    draw_legend(out, run);
    for (contest kind = CONTEST_WANDER; (int)kind < GAME_CONTESTS; kind++) {
        draw_name(out, MARGIN, PLOT_TOP + (int)kind * ROW + ROW / 2 + 4, contest_name(kind));
    }
    const decades range = decades_of(run);
    for (int size = 0; size < TILE_SIZES; size++) draw_panel(out, run, range, size);
    (void)fprintf(
        out,
        "<text x='%d' y='%d'>%d mobs, one core, log scale. Chipmunk2D and Box2D also solve "
        "impulses, and Debian builds both with assertions on.</text>\n</svg>\n",
        MARGIN, HEIGHT - MARGIN + 4, (int)run->mobs);
}
