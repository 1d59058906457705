#include "overlay.h"

#include "keys.h"
#include "palette.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { HINT_GAP = 15 }; /* with more, the keys do not fit in the least window */
enum { PADDING = 20, ROW = 19, NOTE_ROW = 12, BAR_WIDTH = 104, MAX_GRAPH_HEIGHT = 150 };

static const float text_small = 1, text_body = 1.5F, text_title = 3;

/* Draws from the top left corner, and returns the x at which the text ends. */
static int write_left(pm_sdl_canvas *page, float size, pm_sdl_color color, pm_pixel corner,
                      const char *text) {
    return corner.x +
           pm_sdl_text(page, corner, (pm_sdl_text_style){color, .size = size}, "%s", text).w;
}

static void write_right(pm_sdl_canvas *page, float size, pm_sdl_color color, pm_pixel corner,
                        const char *text) {
    pm_sdl_text(page, corner, (pm_sdl_text_style){color, .size = size, .align = PM_SDL_ALIGN_RIGHT},
                "%s", text);
}

static int width_of(const char *text) {
    return pm_sdl_measure_text((pm_sdl_text_style){.size = text_body}, text).w;
}

/* Writes down the panel. */
typedef struct {
    pm_sdl_canvas *page;
    int left, right, y;
} pen;

typedef struct {
    char text[48];
} phrase;

__attribute__((format(printf, 1, 2))) static phrase formatted(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static phrase with_commas(uint32_t number) {
    if (number < 1000) return formatted("%" PRIu32, number);
    if (number < 1000000) return formatted("%" PRIu32 ",%03" PRIu32, number / 1000, number % 1000);
    return formatted("%" PRIu32 ",%03" PRIu32 ",%03" PRIu32, number / 1000000, number / 1000 % 1000,
                     number % 1000);
}

static void write_row(pen *at, const char *label, pm_sdl_color color, phrase value) {
    write_left(at->page, text_body, COLOR_LABEL, (pm_pixel){at->left, at->y}, label);
    write_right(at->page, text_body, color, (pm_pixel){at->right, at->y}, value.text);
    at->y += ROW;
}

static void write_heading(pen *at, const char *title, phrase value) {
    pm_sdl_fill(at->page, (SDL_Rect){at->left, at->y + 2, at->right - at->left, 1}, COLOR_RULE);
    at->y += 14;
    write_left(at->page, text_body, COLOR_SKY, (pm_pixel){at->left, at->y}, title);
    write_row(at, "", COLOR_TEXT, value);
    at->y += 2;
}

static void write_note(pen *at, const char *text) {
    write_left(at->page, text_small, COLOR_NOTE, (pm_pixel){at->left, at->y}, text);
    at->y += NOTE_ROW;
}

static void write_title(pen *at) {
    const int x =
        write_left(at->page, text_title, COLOR_TEXT, (pm_pixel){at->left, at->y}, "pixel");
    write_left(at->page, text_title, COLOR_MINT, (pm_pixel){x, at->y}, "move");
    at->y += 34;
    write_row(at, "build", COLOR_AMBER, formatted("%s", PM_SWITCHES));
}

static void write_mobs(pen *at, const demo *app) {
    const scene_def *def = &app->stage.def;
    const uint32_t awake = demo_awake(app);
    write_heading(at, def->horde ? "Horde of walkers" : "Mobs", with_commas(def->mobs));
    write_row(at, "awake", COLOR_TEXT, with_commas(awake));
    const phrase idle = formatted("idle (%" PRIu32 "%%)", def->idle_percent);
    write_row(at, idle.text, COLOR_TEXT, with_commas(def->mobs - awake));
    write_row(at, "collisions", def->collisions ? COLOR_MINT : COLOR_NOTE,
              formatted("%s", def->collisions ? "on" : "off"));
}

static void write_call(pen *at, call_id call, double microseconds, double dearest) {
    if (call_is_removed(call)) {
        write_row(at, call_name(call), COLOR_IDLE, formatted("removed"));
        return;
    }
    const bool whole = call == CALL_MOVEMENT;
    SDL_Rect bar = {at->left + 108, at->y + 3, BAR_WIDTH, 6};
    pm_sdl_fill(at->page, bar, COLOR_WELL);
    bar.w = dearest > 0 ? 1 + (int)((BAR_WIDTH - 1) * microseconds / dearest) : 0;
    pm_sdl_fill(at->page, bar, whole ? COLOR_AMBER : COLOR_VIOLET);
    write_row(at, call_name(call), whole ? COLOR_AMBER : COLOR_TEXT,
              formatted("%.3f", microseconds));
}

static void write_calls(pen *at, const call_costs *costs) {
    double dearest = 0;
    for (call_id call = 0; call < CALL_COUNT; call++) {
        dearest = SDL_max(dearest, costs->microseconds[call]);
    }
    write_heading(at, "Microseconds per call", (phrase){""});
    for (call_id call = 0; call < CALL_COUNT; call++) {
        write_call(at, call, costs->microseconds[call], dearest);
    }
    write_note(at, "A call is shorter than reading a clock, so we");
    write_note(at, "time batches of real calls, on a sample world");
    write_note(at, formatted("of %d walkers that track contacts.", CALL_BATCH).text);
    at->y += 4;
}

static void write_load(pen *at, const readings *shown) {
    const double microseconds = shown->tick * 1e6;
    const phrase tick =
        microseconds < 1000 ? formatted("%.1f", microseconds) : with_commas((uint32_t)microseconds);
    write_heading(at, "Microseconds per tick", tick);
    write_row(at, "per awake mob", COLOR_TEXT,
              shown->tick_per_mob > 0 ? formatted("%.3f", shown->tick_per_mob * 1e6)
                                      : (phrase){"-"});
    write_row(at, "ticks a second", COLOR_TEXT, formatted("%.0f", shown->ticks_per_second));
    write_heading(at, "Share of one core", (phrase){""});
    write_row(at, formatted("for %d ticks a second", TICKS_PER_SECOND).text,
              shown->tick_share > 1 ? COLOR_CORAL : COLOR_MINT,
              formatted("%.*f%%", shown->tick_share > 1 ? 0 : 2, shown->tick_share * 100));
    write_row(at, "used, with drawing", COLOR_TEXT,
              formatted("%.0f%%", shown->process_share * 100));
}

/* The newest value is on the right, and `top` seconds fill the height. */
static void draw_bars(pm_sdl_canvas *page, SDL_Rect well, const series *times, double top,
                      pm_sdl_color color) {
    const int width = well.w / SERIES_LENGTH;
    for (int age = 0; age < SERIES_LENGTH; age++) {
        const double share = SDL_min(series_recent(times, (size_t)age) / top, 1);
        const int height = (int)SDL_ceil(share * well.h);
        const int x = well.x + well.w - (age + 1) * width;
        pm_sdl_fill(page, (SDL_Rect){x, well.y + well.h - height, width, height}, color);
    }
}

static void write_graph(pen *at, const meters *gauges, int bottom) {
    const double budget = 1.0 / TICKS_PER_SECOND;
    const double usual = series_median(&gauges->frame_times);
    double top = 2 * budget;
    while (top < usual * 1.25) top *= 2;
    write_heading(at, "Frame time", formatted("%.1f ms", gauges->shown.frame * 1e3));
    const int height = SDL_max(0, SDL_min(bottom - at->y - 2 * NOTE_ROW, MAX_GRAPH_HEIGHT));
    const SDL_Rect well = {at->left, at->y, at->right - at->left, height};
    pm_sdl_fill(at->page, well, COLOR_WELL);
    draw_bars(at->page, well, &gauges->frame_times, top, COLOR_WALL_TOP);
    draw_bars(at->page, well, &gauges->tick_times, top, COLOR_MINT);
    const int line = well.y + well.h - (int)(well.h * budget / top);
    for (int x = well.x; x < at->right; x += 6) {
        pm_sdl_fill(at->page, (SDL_Rect){x, line, 3, 1}, COLOR_AMBER);
    }
    pm_pixel key = {at->left, well.y + well.h + 7};
    key.x = write_left(at->page, text_small, COLOR_NOTE, key, "whole frame   ");
    key.x = write_left(at->page, text_small, COLOR_MINT, key, "ticking");
    key.x = at->right;
    write_right(at->page, text_small, COLOR_AMBER, key, formatted("%.1f ms", budget * 1e3).text);
}

static void draw_panel(pm_sdl_canvas *page, const demo *app, SDL_Rect area) {
    pm_sdl_fill(page, area, COLOR_PANEL);
    pm_sdl_fill(page, (SDL_Rect){area.x, area.y, 1, area.h}, COLOR_RULE);
    pen at = {page, area.x + PADDING, area.x + area.w - PADDING, area.y + PADDING};
    write_title(&at);
    write_mobs(&at, app);
    write_calls(&at, &app->gauges.shown.calls);
    write_load(&at, &app->gauges.shown);
    write_graph(&at, &app->gauges, area.y + area.h);
}

/* Returns the x at which it ends. */
static int draw_key_hint(pm_sdl_canvas *page, pm_pixel corner, key_hint hint) {
    const int width = width_of(hint.keys) + 11;
    pm_sdl_fill_rounded(page, (SDL_Rect){corner.x, corner.y, width, 22}, COLOR_RULE);
    write_left(page, text_body, COLOR_TEXT, (pm_pixel){corner.x + 6, corner.y + 6}, hint.keys);
    const pm_pixel beside = {corner.x + width + 8, corner.y + 6};
    return write_left(page, text_body, COLOR_LABEL, beside, hint.effect);
}

static void draw_key_bar(pm_sdl_canvas *page, SDL_Rect area) {
    pm_sdl_fill(page, area, COLOR_PANEL);
    pm_sdl_fill(page, (SDL_Rect){area.x, area.y, area.w, 1}, COLOR_RULE);
    pm_pixel corner = {area.x + PADDING, area.y + 11};
    for (size_t i = 0; i < key_hint_count; i++) {
        corner.x = draw_key_hint(page, corner, key_hints[i]) + HINT_GAP;
    }
}

static void draw_pause_sign(pm_sdl_canvas *page, const demo *app, int centre) {
    const phrase sign = formatted("paused at tick %" PRIu64, pm_get_stats(app->stage.world).tick);
    const int width = width_of(sign.text);
    const int left = centre - width / 2;
    pm_sdl_fill_rounded(page, (SDL_Rect){left - 14, PADDING, width + 28, 30}, COLOR_AMBER);
    write_left(page, text_body, COLOR_PANEL, (pm_pixel){left, PADDING + 10}, sign.text);
}

void overlay_draw(pm_sdl_canvas *page, const demo *app, bool paused) {
    const SDL_Rect all = pm_sdl_bounds(page);
    const int split = all.w - PANEL_WIDTH;
    const int bottom = all.h - KEY_BAR_HEIGHT;
    draw_panel(page, app, (SDL_Rect){split, 0, PANEL_WIDTH, bottom});
    draw_key_bar(page, (SDL_Rect){0, bottom, all.w, KEY_BAR_HEIGHT});
    if (paused) draw_pause_sign(page, app, split / 2);
}
