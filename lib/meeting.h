/* The first turn in which a box that keeps its velocity may run into another.
 *
 * On one axis the boxes overlap while their centres are within a distance, which is a span of turns
 * round the one in which the centres pass. They meet where the two axes' spans do:
 *
 *     x      |-------+-------|
 *     y            |----+----|
 *     meeting      |---------|
 *
 * Each box is widened by its stride, by the half pixel that rounding can add, and by more than any
 * error of the floats. So an answer can be early but never late, and no result depends on one. */
#ifndef PM_LIB_MEETING_H
#define PM_LIB_MEETING_H

#include "quad.h"
#include "state.h"

enum { NO_MEETING = 256 }; /* later than any coast ends */

/* A box in pixels from some origin near it. Two overlap while their centres are no further apart
 * than their halves together. */
typedef struct {
    floats centre, half, vel;
} course;

PM_HOT floats in_pixels(ints value) {
    return f_scaled(to_floats(value), 1.0F / FIXED_ONE);
}

/* The body's, once it has taken that many more turns. */
PM_HOT course course_of(const mob_body *body, int32_t turns, ints origin) {
    const float float_error = 1.0F / 64;
    const ints vel = load_pair(body->vel), still = is_same(vel, all_ints(0));
    const floats half = f_scaled(to_floats(load_pair(body->size)), 0.5F);
    const floats corner = f_plus(to_floats(minus(load_pair(body->pos), origin)),
                                 in_pixels(cleared(load_short_pair(body->carry), still)));
    course way = {f_plus(corner, half),
                  f_plus(f_plus(half, all_floats(float_error)), f_masked(all_floats(-0.5F), still)),
                  in_pixels(vel)};
    if (!PM_IS_CONSTANT(turns) || turns)
        way.centre = f_plus(way.centre, f_scaled(way.vel, (float)turns));
    return way;
}

/* Turns for each pixel at that velocity, negated in the high lanes. At rest it is as if very slow,
 * which needs no case of its own. It takes integers, since -ffast-math could reorder a difference
 * of floats with that small speed, and divide by 0. */
PM_HOT floats pace_of(ints vel) {
    const floats crawl = f_masked(all_floats(1.0F / 1024), is_same(vel, all_ints(0)));
    return f_over(floats_of(FIXED_ONE, FIXED_ONE, -FIXED_ONE, -FIXED_ONE),
                  f_plus(to_floats(vel), crawl));
}

/* The box of a course's first stride. */
PM_HOT course first_stride(course way) {
    const floats half_stride = f_scaled(way.vel, 0.5F);
    return (course){f_plus(way.centre, half_stride), f_plus(way.half, f_size(half_stride)),
                    way.vel};
}

/* For each axis the turn in which the overlap starts, then minus that in which it ends. */
PM_HOT floats spans_of(const course *stride, floats pace, floats centre, floats half) {
    return f_minus(f_times(f_minus(centre, stride->centre), pace),
                   f_times(f_plus(half, stride->half), f_size(pace)));
}

/* In the low lanes: the start, from turn 0 on, unless `ends` has the meeting end before it. A miss
 * is moved far off, since a branch here could not be predicted. */
PM_HOT floats start_unless_missed(floats starts, floats ends) {
    starts = f_most(starts, all_floats(0));
    return f_most(starts, f_scaled(f_plus(starts, ends), 0x1p30F));
}

PM_HOT floats start_of_meeting(floats spans) {
    const floats latest = f_most(spans, f_axes_swapped(spans));
    return start_unless_missed(latest, f_halves_swapped(latest));
}

/* Rounded up, to at most NO_MEETING. */
PM_HOT ints whole_turns(floats turns) {
    const floats spare = f_most(f_minus(all_floats(NO_MEETING), turns), all_floats(0));
    return minus(all_ints(NO_MEETING), to_ints(spare));
}

/* With a box that stays where it is. Only its part in the mover's room counts, which keeps the
 * numbers small. */
PM_HOT int32_t turn_of_meeting_box(const course *stride, floats pace, ints origin, ints box,
                                   ints room) {
    if (!sides_overlap(box, room)) return NO_MEETING;
    const floats sides = f_scaled(to_floats(minus(sides_within(box, room), origin)), 0.5F);
    const floats half = f_minus(f_size(f_minus(sides, f_halves_swapped(sides))), all_floats(0.5F));
    const floats spans = spans_of(stride, pace, f_plus(sides, f_halves_swapped(sides)), half);
    return LANE(whole_turns(start_of_meeting(spans)), 0);
}

/* Of two that take turns, for each the first of its turns in which it may run into the other: in
 * lanes 0 and 1. `closing` is the first one's velocity less the other's. */
PM_HOT ints turns_of_meeting(const course *own, const course *other, ints closing,
                             bool other_first) {
    const floats pace = pace_of(closing);
    const floats lead = f_masked(other->vel, all_ints(-other_first));
    const floats lag = f_masked(own->vel, all_ints(other_first - 1));
    const course onward = first_stride(*own), oncoming = first_stride(*other);
    const floats mine = spans_of(&onward, pace, f_plus(other->centre, lead), other->half);
    const floats theirs =
        spans_of(&oncoming, f_halves_swapped(pace), f_plus(own->centre, lag), own->half);
    const floats low = SHUFFLED(floats, mine, theirs, 0, 4, 1, 5),
                 high = SHUFFLED(floats, mine, theirs, 2, 6, 3, 7);
    return whole_turns(start_unless_missed(f_most(low, f_halves_swapped(low)),
                                           f_most(high, f_halves_swapped(high))));
}

/* With any tile of a window (see planes.h) whose bit is set. `corner` is that of its first tile. */
PM_HOT int32_t turn_of_meeting_tiles(const course *stride, floats pace, ints corner, floats side,
                                     uint64_t tiles) {
    const floats half = f_scaled(side, 0.5F), step = f_times(side, pace);
    const floats first =
        spans_of(stride, pace, f_plus(to_floats(corner), half), f_minus(half, all_floats(0.5F)));
    /* A tile's bit is its column plus 8 times its row. */
    const floats step_for_bit = f_times(step, floats_of(1, 0.125F, 1, 0.125F));
    floats earliest = all_floats(NO_MEETING);
    for (; tiles; tiles &= tiles - 1) {
        const ints place = masked(all_ints((int32_t)lowest_bit(tiles)), ints_of(7, 56, 7, 56));
        earliest = f_least(
            earliest, start_of_meeting(f_plus(first, f_times(to_floats(place), step_for_bit))));
    }
    return LANE(whole_turns(earliest), 0);
}

#endif
