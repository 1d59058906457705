/* Cost against the number of mobs, both on log scales. The picture has its own white card, so it
 * reads the same on a light page and on a dark one. */
#include "../support/race.h"
#include "results.h"

#include <math.h>

enum {
    WIDTH = 880,
    HEIGHT = 760,
    MARGIN = 28,
    HEADER = 104,
    PANEL_WIDTH = 424,
    PANEL_HEIGHT = 304
};
enum { PLOT_LEFT = 52, PLOT_TOP = 50, PLOT_WIDTH = 290, PLOT_HEIGHT = 200, LINE_HEIGHT = 12 };

/* Colours that the colour-blind can tell apart. */
static const struct {
    const char *colour, *dashes;
    int legend_x;
} pens[ENTRANTS] = {[PIXELMOVE_FLAT] = {"#0b5cad", "none", 0},
                    [PIXELMOVE_DEFAULT] = {"#2f9fe0", "none", 220},
                    [HAND_WRITTEN] = {"#57606a", "5 4", 420},
                    [CHIPMUNK] = {"#d97706", "none", 570},
                    [BOX2D] = {"#b8407f", "none", 720}};

/* The powers of ten at the foot and the head of every panel. */
typedef struct {
    int low, high;
} decades;

static decades decades_of(const results *run) {
    double least = INFINITY, most = 0;
    for (int32_t scene = 0; scene < SCENES; scene++) {
        for (int32_t i = 0; i < run->sizes * ENTRANTS; i++) {
            least = fmin(least, run->nanoseconds[scene][i / ENTRANTS][i % ENTRANTS]);
            most = fmax(most, run->nanoseconds[scene][i / ENTRANTS][i % ENTRANTS]);
        }
    }
    return (decades){(int)floor(log10(least)), (int)floor(log10(most)) + 1};
}

static double x_of(const results *run, int32_t size) {
    return run->sizes > 1 ? (double)PLOT_WIDTH * size / (run->sizes - 1) : PLOT_WIDTH;
}

static double y_of(decades range, double nanoseconds) {
    return PLOT_HEIGHT * (range.high - log10(nanoseconds)) / (range.high - range.low);
}

static void print_duration(FILE *out, double nanoseconds) {
    static const char *const units[] = {"ns", "&#181;s", "ms"};
    size_t unit = 0;
    for (; unit < 2 && nanoseconds >= 999.5; unit++) nanoseconds /= 1000;
    (void)fprintf(out, nanoseconds < 9.95 ? "%.2g %s" : "%.0f %s", nanoseconds, units[unit]);
}

static void draw_axes(FILE *out, const results *run, decades range) {
    for (int power = range.low; power <= range.high; power++) {
        const double value = pow(10, power), y = y_of(range, value);
        (void)fprintf(out, "<path d='M0 %.1fH%d' stroke='#e1e5ea'/>\n", y, PLOT_WIDTH);
        (void)fprintf(out, "<text x='-10' y='%.1f' text-anchor='end'>", y + 4);
        print_duration(out, value);
        (void)fputs("</text>\n", out);
    }
    for (int32_t size = 0; size < run->sizes; size++) {
        const int mobs = (int)run->mobs[size];
        (void)fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%d%s%s</text>\n",
                      x_of(run, size), PLOT_HEIGHT + 18, mobs < 1000 ? mobs : mobs / 1000,
                      mobs < 1000 ? "" : ",000", size == run->sizes - 1 ? " mobs" : "");
    }
}

static void start_line(FILE *out, int32_t entrant) {
    (void)fprintf(out, "<polyline fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s' ",
                  pens[entrant].colour, pens[entrant].dashes);
}

static void draw_line(FILE *out, const results *run, decades range, contest scene,
                      int32_t entrant) {
    start_line(out, entrant);
    (void)fputs("points='", out);
    for (int32_t size = 0; size < run->sizes; size++) {
        (void)fprintf(out, "%.1f,%.1f ", x_of(run, size),
                      y_of(range, run->nanoseconds[scene][size][entrant]));
    }
    (void)fputs("'/>\n", out);
    for (int32_t size = 0; size < run->sizes; size++) {
        (void)fprintf(out, "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", x_of(run, size),
                      y_of(range, run->nanoseconds[scene][size][entrant]), pens[entrant].colour);
    }
}

/* Each line's last value, from the highest down, and moved down where two would overlap. */
static void label_ends(FILE *out, decades range, const double costs[ENTRANTS]) {
    bool done[ENTRANTS] = {0};
    double y = -INFINITY;
    for (int32_t count = 0; count < ENTRANTS; count++) {
        int32_t next = -1;
        for (int32_t i = 0; i < ENTRANTS; i++) {
            if (!done[i] && (next < 0 || costs[i] > costs[next])) next = i;
        }
        done[next] = true;
        y = fmax(y + LINE_HEIGHT, y_of(range, costs[next]) + 4);
        (void)fprintf(out, "<text x='%d' y='%.1f' fill='%s' font-weight='bold'>", PLOT_WIDTH + 9, y,
                      pens[next].colour);
        print_duration(out, costs[next]);
        (void)fputs("</text>\n", out);
    }
}

static void draw_panel(FILE *out, const results *run, decades range, contest scene) {
    const int left = MARGIN + (int)scene % 2 * PANEL_WIDTH;
    const int top = HEADER + (int)scene / 2 * PANEL_HEIGHT;
    (void)fprintf(out,
                  "<text x='%d' y='%d' font-size='14' fill='#1f2328' font-weight='bold'>%s: %s"
                  "</text>\n<text x='%d' y='%d'>time %s</text>\n<g transform='translate(%d %d)'>\n",
                  left, top + 16, contest_name(scene), run->about[scene], left, top + 33,
                  run->unit[scene], left + PLOT_LEFT, top + PLOT_TOP);
    draw_axes(out, run, range);
    for (int32_t i = ENTRANTS - 1; i >= 0; i--) draw_line(out, run, range, scene, i);
    label_ends(out, range, run->nanoseconds[scene][run->sizes - 1]);
    (void)fputs("</g>\n", out);
}

static void draw_legend(FILE *out, const results *run) {
    for (int32_t i = 0; i < ENTRANTS; i++) {
        const int x = MARGIN + pens[i].legend_x;
        start_line(out, i);
        (void)fprintf(out, "points='%d,72 %d,72'/>\n", x, x + 23);
        (void)fprintf(out, "<text x='%d' y='76' font-size='13' fill='#1f2328'>%s</text>\n", x + 30,
                      run->entrants[i]);
    }
}

void draw_chart(FILE *out, const results *run) {
    static const char title[] = "Boxes on a tile map: lower is faster";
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
    const decades range = decades_of(run);
    for (contest scene = CONTEST_BOUNCE; scene <= CONTEST_CHURN; scene++) {
        draw_panel(out, run, range, scene);
    }
    (void)fprintf(out,
                  "<text x='%d' y='%d'>Log scales, one core. Chipmunk2D and Box2D also solve "
                  "impulses, and Debian builds both with assertions on.</text>\n</svg>\n",
                  MARGIN, HEIGHT - MARGIN);
}
