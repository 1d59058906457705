#include "overlay.h"

#include "keys.h"
#include "palette.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { PADDING = 20, ROW = 19, NOTE_ROW = 12, BAR_WIDTH = 104, MAX_GRAPH_HEIGHT = 150 };

/* Writes down the panel. */
typedef struct {
    canvas *page;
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

static void write_row(pen *at, const char *label, rgba color, phrase value) {
    canvas_text(at->page, TEXT_BODY, COLOR_LABEL, (SDL_Point){at->left, at->y}, label);
    canvas_text_right(at->page, TEXT_BODY, color, (SDL_Point){at->right, at->y}, value.text);
    at->y += ROW;
}

static void write_heading(pen *at, const char *title, phrase value) {
    canvas_fill(at->page, COLOR_RULE, (SDL_Rect){at->left, at->y + 2, at->right - at->left, 1});
    at->y += 14;
    canvas_text(at->page, TEXT_BODY, COLOR_SKY, (SDL_Point){at->left, at->y}, title);
    write_row(at, "", COLOR_TEXT, value);
    at->y += 2;
}

static void write_note(pen *at, const char *text) {
    canvas_text(at->page, TEXT_SMALL, COLOR_NOTE, (SDL_Point){at->left, at->y}, text);
    at->y += NOTE_ROW;
}

static void write_title(pen *at) {
    const int x =
        canvas_text(at->page, TEXT_TITLE, COLOR_TEXT, (SDL_Point){at->left, at->y}, "pixel");
    canvas_text(at->page, TEXT_TITLE, COLOR_MINT, (SDL_Point){x, at->y}, "move");
    at->y += 34;
    write_row(at, "build", COLOR_AMBER, formatted("%s", PM_SWITCHES));
}

static void write_mobs(pen *at, const demo *app) {
    const scene_def *def = &app->stage.def;
    const uint32_t awake = demo_awake(app);
    write_heading(at, "Mobs", with_commas(def->mobs));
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
    canvas_fill(at->page, COLOR_WELL, bar);
    bar.w = dearest > 0 ? 1 + (int)((BAR_WIDTH - 1) * microseconds / dearest) : 0;
    canvas_fill(at->page, whole ? COLOR_AMBER : COLOR_VIOLET, bar);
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
static void draw_bars(canvas *page, SDL_Rect well, const series *times, double top, rgba color) {
    const int width = well.w / SERIES_LENGTH;
    for (int age = 0; age < SERIES_LENGTH; age++) {
        const double share = SDL_min(series_recent(times, (size_t)age) / top, 1);
        const int height = (int)SDL_ceil(share * well.h);
        const int x = well.x + well.w - (age + 1) * width;
        canvas_fill(page, color, (SDL_Rect){x, well.y + well.h - height, width, height});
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
    canvas_fill(at->page, COLOR_WELL, well);
    draw_bars(at->page, well, &gauges->frame_times, top, COLOR_WALL_TOP);
    draw_bars(at->page, well, &gauges->tick_times, top, COLOR_MINT);
    const int line = well.y + well.h - (int)(well.h * budget / top);
    for (int x = well.x; x < at->right; x += 6) {
        canvas_fill(at->page, COLOR_AMBER, (SDL_Rect){x, line, 3, 1});
    }
    SDL_Point key = {at->left, well.y + well.h + 7};
    key.x = canvas_text(at->page, TEXT_SMALL, COLOR_NOTE, key, "whole frame   ");
    key.x = canvas_text(at->page, TEXT_SMALL, COLOR_MINT, key, "ticking");
    key.x = at->right;
    canvas_text_right(at->page, TEXT_SMALL, COLOR_AMBER, key,
                      formatted("%.1f ms", budget * 1e3).text);
}

static void draw_panel(canvas *page, const demo *app, SDL_Rect area) {
    canvas_fill(page, COLOR_PANEL, area);
    canvas_fill(page, COLOR_RULE, (SDL_Rect){area.x, area.y, 1, area.h});
    pen at = {page, area.x + PADDING, area.x + area.w - PADDING, area.y + PADDING};
    write_title(&at);
    write_mobs(&at, app);
    write_calls(&at, &app->gauges.shown.calls);
    write_load(&at, &app->gauges.shown);
    write_graph(&at, &app->gauges, area.y + area.h);
}

/* Returns the x at which it ends. */
static int draw_key_hint(canvas *page, SDL_Point corner, key_hint hint) {
    const int width = font_width(page->fonts[TEXT_BODY], hint.keys) + 11;
    canvas_fill_rounded(page, COLOR_RULE, (SDL_Rect){corner.x, corner.y, width, 22});
    canvas_text(page, TEXT_BODY, COLOR_TEXT, (SDL_Point){corner.x + 6, corner.y + 6}, hint.keys);
    const SDL_Point beside = {corner.x + width + 8, corner.y + 6};
    return canvas_text(page, TEXT_BODY, COLOR_LABEL, beside, hint.effect);
}

static void draw_key_bar(canvas *page, SDL_Rect area) {
    canvas_fill(page, COLOR_PANEL, area);
    canvas_fill(page, COLOR_RULE, (SDL_Rect){area.x, area.y, area.w, 1});
    SDL_Point corner = {area.x + PADDING, area.y + 11};
    for (size_t i = 0; i < key_hint_count; i++) {
        corner.x = draw_key_hint(page, corner, key_hints[i]) + PADDING;
    }
}

static void draw_pause_sign(canvas *page, const demo *app, int centre) {
    const phrase sign = formatted("paused at tick %" PRIu64, pm_get_stats(app->stage.world).tick);
    const int width = font_width(page->fonts[TEXT_BODY], sign.text);
    const int left = centre - width / 2;
    canvas_fill_rounded(page, COLOR_AMBER, (SDL_Rect){left - 14, PADDING, width + 28, 30});
    canvas_text(page, TEXT_BODY, COLOR_PANEL, (SDL_Point){left, PADDING + 10}, sign.text);
}

void overlay_draw(canvas *page, const demo *app) {
    const SDL_Rect all = canvas_bounds(page);
    const int split = all.w - PANEL_WIDTH;
    const int bottom = all.h - KEY_BAR_HEIGHT;
    draw_panel(page, app, (SDL_Rect){split, 0, PANEL_WIDTH, bottom});
    draw_key_bar(page, (SDL_Rect){0, bottom, all.w, KEY_BAR_HEIGHT});
    if (app->paused) draw_pause_sign(page, app, split / 2);
}
