/* Shows the schemes of schemes.c, and the track that each leaves. */
#include "schemes.h"

#include <math.h>
#include <pixelmove/sdl.h>

enum { TRACK_LENGTH = 400 };

typedef struct {
    yard place;
    scheme chosen;
    pm_pos tracks[SCHEMES][TRACK_LENGTH]; /* rings of the latest places */
    uint32_t steps[SCHEMES];
} demo;

static void draw_vehicle(const pm_sdl_scene *scene, pm_mob mob, pm_spot at,
                         const pm_sdl_look *look);

/* In the order of the schemes. */
static const pm_sdl_look looks[] = {
    {"eight-way", .color = 0xFFC145FF, .eyes = true},
    {"four-way", .color = 0x5FD38DFF, .eyes = true},
    {"vehicle", .color = 0xFF6B6BFF, .no_shadow = true, .draw = draw_vehicle},
    {0}};

/* A rectangle given from the vehicle's middle: x is ahead of it, and y to its right. */
static void draw_part(const pm_sdl_scene *scene, pm_spot middle, double heading, SDL_Rect part,
                      pm_sdl_color color) {
    pm_pixel corners[4];
    for (int i = 0; i < 4; i++) {
        const int32_t ahead = part.x + (i == 1 || i == 2) * part.w, aside = part.y + i / 2 * part.h;
        pm_spot corner = middle;
        corner.x += ahead * cos(heading) - aside * sin(heading);
        corner.y += ahead * sin(heading) + aside * cos(heading);
        corners[i] = pm_to_screen(scene->camera, corner);
    }
    pm_sdl_fill_polygon(scene->canvas, corners, 4, color);
}

static void draw_vehicle(const pm_sdl_scene *scene, pm_mob mob, pm_spot at,
                         const pm_sdl_look *look) {
    const vehicle *own = pm_data(scene->world, mob);
    const pm_size size = pm_get_box(scene->world, mob).size;
    at.x += size.pwidth / 2.0;
    at.y += size.pheight / 2.0;
    draw_part(scene, at, own->heading, (SDL_Rect){-13, -12, 8, 24}, 0x0B0D12FF);
    draw_part(scene, at, own->heading, (SDL_Rect){5, -12, 8, 24}, 0x0B0D12FF);
    draw_part(scene, at, own->heading, (SDL_Rect){-16, -9, 32, 18}, look->color);
    draw_part(scene, at, own->heading, (SDL_Rect){1, -7, 6, 14}, 0xD8F3FFFF);
    draw_part(scene, at, own->heading, (SDL_Rect){-10, -7, 11, 14}, 0x00000040);
}

static void draw_tracks(const pm_sdl_scene *scene) {
    const demo *state = scene->user;
    for (int which = 0; which < SCHEMES; which++) {
        const uint32_t steps = state->steps[which];
        for (uint32_t age = 0; age < steps && age < TRACK_LENGTH; age++) {
            const pm_pos pos = state->tracks[which][(steps - 1 - age) % TRACK_LENGTH];
            const pm_sdl_color faded = looks[which].color - 255 * age / TRACK_LENGTH;
            pm_sdl_fill_box(scene, pm_spot_at(pos), (pm_size){.pwidth = 2, .pheight = 2}, faded);
        }
    }
}

static void draw_menu(pm_sdl_game *app) {
    const demo *state = app->user;
    for (uint32_t which = 0; which < SCHEMES; which++) {
        const bool chosen = which == state->chosen;
        const pm_sdl_text_style style = {.color = chosen ? 0x0B0D12FF : looks[which].color,
                                         .background = chosen ? looks[which].color : 0x0B0D12FF};
        pm_sdl_text(app->screen.canvas, (pm_pixel){40 + 140 * (int32_t)which, 8}, style, "%u %s",
                    which + 1, looks[which].name);
    }
}

static void choose(pm_sdl_game *app, scheme which) {
    static const char *const hints[SCHEMES] = {
        "arrows run in eight directions   1 2 3 or Tab change   Esc quit",
        "arrows walk on half-tile lines   1 2 3 or Tab change   Esc quit",
        "Up drive   Down reverse   Left Right steer   1 2 3 or Tab change   Esc quit"};
    demo *state = app->user;
    state->chosen = which;
    app->hint = hints[which];
    app->player = state->place.mobs[which];
    app->controls.four_way = which == FOUR_WAY; /* of two keys, the latest wins */
}

static void on_key(pm_sdl_game *app, pm_sdl_key key) {
    const demo *state = app->user;
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_3) choose(app, (scheme)(key - SDL_SCANCODE_1));
    if (key == SDL_SCANCODE_TAB || key == PM_SDL_PAD(SDL_CONTROLLER_BUTTON_A)) {
        choose(app, (state->chosen + 1) % SCHEMES);
    }
}

static void tick(pm_sdl_game *app) {
    demo *state = app->user;
    const pm_vec stick = pm_sdl_get_steering(&app->input, &app->controls);
    for (scheme which = 0; which < SCHEMES; which++) {
        steer_by(&state->place, which, which == state->chosen ? stick : pm_xy(0, 0));
        const pm_mob mob = state->place.mobs[which];
        if (pm_get_state(app->world, mob) != PM_MOVING) continue;
        state->tracks[which][state->steps[which]++ % TRACK_LENGTH] =
            pm_box_centre(pm_get_box(app->world, mob));
    }
    if (pm_tick(app->world) != PM_OK) app->error = *pm_last_error(app->world);
}

int main(int argc, char **argv) {
    demo state = {0};
    pm_sdl_game app = {.user = &state,
                       .out = stdout,
                       .err = stderr,
                       .about = "Three control schemes: eight-way, four-way and a vehicle.",
                       .keys = "arrows move   1 2 3 or Tab change the scheme   Esc quit",
                       .style = {.looks = looks, .decorate = draw_tracks},
                       .camera.projection = {.kind = PM_OVERHEAD, .zoom = 1},
                       .key = on_key,
                       .tick = tick,
                       .hud = draw_menu};
    open_yard(&state.place, &app.error); /* pm_sdl_run reports a failure */
    app.world = state.place.world;
    choose(&app, EIGHT_WAY);
    const int status = pm_sdl_run(&app, argc, argv);
    pm_world_destroy(app.world);
    return status;
}
