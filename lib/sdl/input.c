/* From SDL's events to plain data. */
#include <pixelmove/sdl_input.h>

#include <string.h>

_Static_assert(SDL_NUM_SCANCODES <= PM_SDL_MOUSE(0), "scancodes must end before the mouse");
_Static_assert(PM_SDL_PAD(SDL_CONTROLLER_BUTTON_MAX) <= PM_SDL_KEY_COUNT, "every button must fit");

static bool is_key(pm_sdl_key key) {
    return key > 0 && key < PM_SDL_KEY_COUNT;
}

void pm_sdl_press(pm_sdl_input *input, pm_sdl_key key) {
    if (!input || !is_key(key)) return;
    input->held[key] = input->pressed[key] = true;
    input->state.order[key] = ++input->state.presses;
    if (input->state.queued >= PM_SDL_MAX_PRESSES) pm_sdl_take_press(input);
    input->state.queue[input->state.queued++] = key;
}

void pm_sdl_release(pm_sdl_input *input, pm_sdl_key key) {
    if (!input || !is_key(key) || !input->held[key]) return;
    input->held[key] = false;
    input->released[key] = true;
}

pm_sdl_key pm_sdl_take_press(pm_sdl_input *input) {
    if (!input || input->state.queued == 0) return 0;
    pm_sdl_key *queue = input->state.queue;
    const pm_sdl_key oldest = queue[0];
    memmove(queue, queue + 1, --input->state.queued * sizeof *queue);
    return oldest;
}

void pm_sdl_end_tick(pm_sdl_input *input) {
    if (!input) return;
    memset(input->pressed, 0, sizeof input->pressed);
    memset(input->released, 0, sizeof input->released);
    input->wheel = 0;
}

/* The event is for `key`, if that is under `end`: each device has its own range. */
static void set_key(pm_sdl_input *input, pm_sdl_key key, pm_sdl_key end, bool down) {
    if (key < end) (down ? pm_sdl_press : pm_sdl_release)(input, key);
}

static void read_axis(pm_sdl_input *input, const SDL_ControllerAxisEvent *event) {
    const float tilt = SDL_max((float)event->value / SDL_JOYSTICK_AXIS_MAX, -1.0F);
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTX) input->stick_x = tilt;
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTY) input->stick_y = tilt;
}

static void let_go_of_pad(pm_sdl_input *input) {
    input->stick_x = input->stick_y = 0;
    for (pm_sdl_key key = PM_SDL_PAD(0); key < PM_SDL_KEY_COUNT; key++) pm_sdl_release(input, key);
}

void pm_sdl_read_event(pm_sdl_input *input, const SDL_Event *event) {
    if (!input || !event) return;
    switch (event->type) {
    case SDL_QUIT:
        input->quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event->key.repeat) break;
        set_key(input, (pm_sdl_key)event->key.keysym.scancode, PM_SDL_MOUSE(0),
                event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->mouse = (pm_pixel){event->button.x, event->button.y};
        set_key(input, PM_SDL_MOUSE(event->button.button), PM_SDL_PAD(0),
                event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        input->mouse = (pm_pixel){event->motion.x, event->motion.y};
        break;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.y;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_key(input, PM_SDL_PAD(event->cbutton.button), PM_SDL_KEY_COUNT,
                event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION:
        read_axis(input, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        let_go_of_pad(input);
        break;
    default:
        break;
    }
}

/* The place that holds this controller, or with null, a free one. Null if there is none. */
static SDL_GameController **place_of(pm_sdl_pads *pads, const SDL_GameController *pad) {
    for (size_t i = 0; i < PM_SDL_MAX_PADS; i++) {
        if (pads->open[i] == pad) return &pads->open[i];
    }
    return NULL;
}

static void close_pad(SDL_GameController **place) {
    if (!place || !*place) return;
    SDL_GameControllerClose(*place);
    *place = NULL;
}

void pm_sdl_plug_pads(pm_sdl_pads *pads, const SDL_Event *event) {
    if (!pads || !event) return;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        close_pad(place_of(pads, SDL_GameControllerFromInstanceID(event->cdevice.which)));
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameController *pad = SDL_GameControllerOpen(event->cdevice.which);
        if (!pad) return;
        SDL_GameController **place = place_of(pads, pad) ? NULL : place_of(pads, NULL);
        if (place) *place = pad;
        if (!place) SDL_GameControllerClose(pad);
    }
}

void pm_sdl_close_pads(pm_sdl_pads *pads) {
    for (size_t i = 0; pads && i < PM_SDL_MAX_PADS; i++) close_pad(&pads->open[i]);
}
