/* A scenario's random turf types and mob types. */
#include "scenario_run.h"

enum { FLAG_FIELDS = 6 };

/* The same lines serve both kinds of definition. */
#define DRAW_TOUCH_HOOKS(play, def)                                                                \
    ((def).stepped_on = draw_knob(play, TOUCH_HOOK) ? script_stepped_on : NULL,                    \
     (def).stepping_on =                                                                           \
         draw_knob(play, TOUCH_HOOK) && draw_chance(play, 50) ? script_stepping_on : NULL,         \
     (def).stepped_off = draw_knob(play, TOUCH_HOOK) ? script_stepped_off : NULL)

/* A bit of its own for each side, so that a wrong side shows. */
#define SET_FLAGS(def, number)                                                                     \
    ((def).flags = flag_for(number, 0), (def).flags_left = flag_for(number, 1),                    \
     (def).flags_right = flag_for(number, 2), (def).flags_top = flag_for(number, 3),               \
     (def).flags_bottom = flag_for(number, 4), (def).flags_ground = flag_for(number, 5))

#ifndef NO_FLAGS
static uint32_t flag_for(int32_t type_number, int32_t field) {
    return type_number % 6 == 5 ? 0 : PM_FLAG((type_number % 6 * FLAG_FIELDS) + field);
}
#endif

void add_random_turf_type(run *play) {
    if (play->turf_types + 1 == REF_MAX_TYPES) return;
    pm_turf_def def = {.dense = play->turf_types == 0 || draw_chance(play, 50)};
    if (draw_knob(play, FILTERING)) def.groups = draw_groups(play);
    const bool uneven = play->turf_types > 0 && draw_chance(play, 2 * play->knobs[ALOFT]);
    const int32_t depth = uneven ? draw_height(play, -16, 16) : 0;
    WITH_HEIGHT(def.pdepth = depth;)
    (void)depth;
    WITH_FLAGS(SET_FLAGS(def, play->turf_types);)
    DRAW_TOUCH_HOOKS(play, def);
    add_turf_features(play, &def);
    play->turf_types = (int32_t)play->pm->add_turf_type(play->world, &def).id;
}

static float draw_rate(run *play, int32_t most_pixels) {
    const int32_t rate = draw(play, 1, most_pixels * SUBPIXELS);
    return pixels_of(draw_chance(play, 50) ? rate : greatest(rate / SUBPIXELS, 1) * SUBPIXELS);
}

static void draw_body(run *play, pm_mob_def *def) {
    const triple size = draw_size(play);
    const bool one_tile = draw_chance(play, 10) && play->tile.on[AXIS_X] < 64;
    def->pwidth = one_tile ? 0 : size.on[AXIS_X];
    def->pheight = one_tile ? 0 : size.on[AXIS_Y];
    const float gravity = draw_knob(play, FALLING) ? draw_rate(play, 2) : 0;
    const float fall_speed = draw_chance(play, 80) ? draw_rate(play, 20) : 0;
    WITH_HEIGHT(def->pdepth = size.on[AXIS_Z]; def->gravity = gravity;
                def->fall_speed = fall_speed;)
    (void)gravity;
    (void)fall_speed;
    def->decel = draw_knob(play, SLOWING) ? draw_rate(play, 1) : 0;
    def->dense = draw_knob(play, DENSE);
    def->response = draw_knob(play, BOUNCING) ? PM_BOUNCE : (pm_response)draw(play, 0, PM_KEEP);
}

static void draw_behaviour(run *play, pm_mob_def *def) {
    def->tracks_contacts = draw_knob(play, TRACKING);
    if (draw_knob(play, FILTERING)) def->groups = draw_groups(play);
    if (draw_knob(play, FILTERING)) def->ignores = UINT32_C(1) << draw(play, 0, 3);
    if (draw_knob(play, FILTERING)) def->can_bump = script_can_bump;
    if (draw_knob(play, PUSHING))
        def->pushes = draw_chance(play, 60) ? PM_ALL_GROUPS : draw_groups(play);
    if (draw_knob(play, BUMP_HOOK)) def->bump = script_bump;
    if (draw_knob(play, ACTION_HOOK)) def->action = script_action;
    if (play->options.never_idle) def->movement = script_default_movement;
    if (draw_knob(play, MOVEMENT_HOOK)) def->movement = script_own_movement;
    DRAW_TOUCH_HOOKS(play, *def);
}

void add_random_mob_type(run *play) {
    if (play->mob_types + 1 == REF_MAX_TYPES) return;
    pm_mob_def def = {0};
    draw_body(play, &def);
    draw_behaviour(play, &def);
    add_mob_features(play, &def);
    WITH_FLAGS(SET_FLAGS(def, play->mob_types + 2);)
    play->mob_types = (int32_t)play->pm->add_mob_type(play->world, &def).id;
    play->mob_defs[play->mob_types] = def;
}
