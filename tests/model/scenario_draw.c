/* A scenario's random choices. */
#include "scenario_run.h"

/* A counter, scrambled as in SplitMix64, so that neighbouring seeds have nothing in common. */
int32_t draw(run *play, int32_t low, int32_t high) {
    uint64_t bits = play->random += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    const uint64_t choices = (uint64_t)greatest(high - low, 0) + 1;
    return low + (int32_t)(((bits >> 32) * choices) >> 32);
}

bool draw_chance(run *play, int32_t percent) {
    return draw(play, 0, 99) < percent;
}

bool draw_knob(run *play, knob percentage) {
    return draw_chance(play, play->knobs[percentage]);
}

bool draw_feature(run *play, knob percentage) {
    return play->knobs[percentage] && draw_knob(play, percentage);
}

int32_t draw_from(run *play, span range) {
    const int32_t choice = draw(play, 0, 3);
    if (choice < 2) return choice ? range.high : range.low;
    return draw(play, range.low, range.high);
}

int32_t draw_height(run *play, int32_t low, int32_t high) {
    const int32_t height = draw(play, low, high);
    return play->flat ? 0 : height;
}

uint32_t draw_groups(run *play) {
    return (uint32_t)draw(play, 0, 15);
}

pm_mob draw_mob(run *play) {
    const uint32_t slot = (uint32_t)draw(play, 1, play->slots);
    const pm_mob living = play->pm->next(play->world, (pm_mob){slot - 1, 0});
    if (living.slot && draw_chance(play, 90)) return living;
    const slot_history *history = &play->history[slot];
    if (!history->count) return (pm_mob){0};
    const size_t age = history->count > 1 && draw_chance(play, 3) ? 2 : 1;
    return (pm_mob){slot, history->items[history->count - age]};
}

/* On top of another mob or touching a side of it, give or take a pixel now and then. */
static pm_pos draw_place_by(run *play, pm_box other, triple size) {
    const triple other_size = from_size(other.size);
    const bool on_top = draw_chance(play, 50) && !play->flat;
    const int touching = on_top ? AXIS_Z : draw(play, AXIS_X, AXIS_Y);
    triple at = from_pos(other.pos);
    for (int axis = 0; axis < AXIS_Z; axis++) {
        const int32_t gap = draw_chance(play, 20) ? draw(play, -1, 1) : 0;
        const span reach = {-size.on[axis], other_size.on[axis]};
        if (axis == touching) {
            at.on[axis] += draw_chance(play, 50) ? reach.low - gap : reach.high + gap;
        } else {
            at.on[axis] += draw(play, reach.low, reach.high);
        }
    }
    if (on_top) at.on[AXIS_Z] += other_size.on[AXIS_Z];
    return to_pos(at, other.pos.level);
}

static int32_t draw_altitude(run *play) {
    if (!draw_knob(play, ALOFT)) return 0;
    if (draw_chance(play, 2)) return draw_height(play, PM_MAX_EXTENT - 60, PM_MAX_EXTENT);
    return draw_height(play, -6, 40);
}

static pm_pos draw_any_place(run *play, triple size) {
    triple at = play->arena_at;
    if (draw_knob(play, PILED)) {
        for (int axis = 0; axis < AXIS_Z; axis++) at.on[axis] += play->arena_size.on[axis] / 2;
        return to_pos(at, 0);
    }
    if (draw_knob(play, ADJACENT)) {
        return draw_place_by(play, play->pm->get_box(play->world, draw_mob(play)), size);
    }
    for (int axis = 0; axis < AXIS_Z; axis++) {
        at.on[axis] += draw(play, 0, play->arena_size.on[axis] - size.on[axis] + 1);
        if (draw_chance(play, 20)) at.on[axis] -= at.on[axis] % play->tile.on[axis];
    }
    at.on[AXIS_Z] = draw_altitude(play);
    return to_pos(at, draw(play, 0, play->knobs[LEVELS] - 1));
}

/* Now and then it is left partly off the map. */
pm_pos draw_place(run *play, triple size) {
    pm_pos pos = draw_any_place(play, size);
    if (draw_chance(play, 5)) return pos;
    pos.x = greatest(0, least(pos.x, play->map.on[AXIS_X] - size.on[AXIS_X]));
    pos.y = greatest(0, least(pos.y, play->map.on[AXIS_Y] - size.on[AXIS_Y]));
    return pos;
}

/* The depth may be 0, which asks for a default. */
triple draw_size(run *play) {
    const bool huge = draw_knob(play, HUGE_BOX);
    triple size;
    for (int axis = 0; axis < AXIS_Z; axis++) {
        const int32_t largest = huge ? play->map.on[axis] / 2 : play->knobs[BOX_SIDE];
        size.on[axis] = draw(play, 1, least(largest, play->map.on[axis]));
    }
    size.on[AXIS_Z] = draw_chance(play, 30) ? 0 : draw(play, 1, 12);
    return size;
}

/* Whole and half pixels are common, as they make the ties. */
static int32_t draw_component(run *play, int32_t speed) {
    static const int32_t grains[] = {1, 1, SUBPIXELS / 4, SUBPIXELS / 2, SUBPIXELS};
    const int32_t grain = grains[draw(play, 0, 4)];
    const int32_t most = speed * SUBPIXELS / grain;
    if (draw_chance(play, 10)) return 0;
    if (draw_chance(play, 5)) return draw_chance(play, 50) ? most * grain : -most * grain;
    return draw(play, -most, most) * grain;
}

triple draw_vector(run *play) {
    const int32_t speed = draw_knob(play, FAST) ? PM_MAX_SPEED : play->knobs[SPEED];
    triple vec = {{0}};
    vec.on[AXIS_X] = draw_component(play, speed);
    vec.on[AXIS_Y] = draw_chance(play, 10) ? -vec.on[AXIS_X] : draw_component(play, speed);
    if (draw_knob(play, ALOFT) && !play->flat) vec.on[AXIS_Z] = draw_component(play, speed);
    return vec;
}
