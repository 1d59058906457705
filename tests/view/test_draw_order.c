/* The draw order, against lines of sight. */
#include "../support/arithmetic.h"
#include "../support/fixture.h"

#include <string.h>

enum { MOST = 3000, FEW = 40 };

static const pm_projection projections[] = {
    {.kind = PM_TOP_DOWN},
    {.kind = PM_OVERHEAD},
    {.kind = PM_ISOMETRIC, .tile_width = 2, .tile_height = 2, .diamond_height = 2},
    {.kind = PM_ISOMETRIC, .tile_width = 3, .tile_height = 2, .diamond_height = 1}};
/* Toward the viewer in each. */
static const int32_t eyes[][3] = {{0, 1, 1}, {0, 0, 1}, {2, 2, 2}, {3, 2, 1}};

static uint32_t seed = 1;

static int32_t below(int32_t limit) {
    seed = seed * 1664525U + 1013904223U;
    return (int32_t)((seed >> 8) % (uint32_t)limit);
}

static pm_box box_of(int32_t x, int32_t y, int32_t z, int32_t wide, int32_t high, int32_t deep) {
    return (pm_box){to_pos((triple){{x, y, z}}, 0), to_size((triple){{wide, high, deep}})};
}

static pm_box random_box(int32_t field, int32_t longest) {
    triple at, size;
    for (int axis = 0; axis < 3; axis++) {
        at.on[axis] = below(axis == AXIS_Z ? 8 : field) - 3;
        size.on[axis] = 1 + below(below(3) ? 2 : longest);
    }
    return (pm_box){to_pos(at, 0), to_size(size)};
}

/* With no height, boxes are as tall as any test needs. */
static triple extent_of(pm_box box) {
    triple size = from_size(box.size);
    size.on[AXIS_Z] = HEIGHT_OR_ZERO(1) ? size.on[AXIS_Z] : 100000;
    return size;
}

/* Slides `back` toward the viewer, and says if it is inside `front` at some time after the start.
 * Times are in sixths, which every part of an eye divides. An eye of zero asks if they intersect.
 */
static bool runs_into(pm_box back, pm_box front, const int32_t eye[3]) {
    int32_t first = 0, last = INT32_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t gap = from_pos(front.pos).on[axis] - from_pos(back.pos).on[axis];
        const int32_t in = gap - extent_of(back).on[axis], out = gap + extent_of(front).on[axis];
        if (!eye[axis] && (in >= 0 || out <= 0)) return false;
        if (!eye[axis]) continue;
        first = greatest(first, in * 6 / eye[axis]);
        last = least(last, out * 6 / eye[axis]);
    }
    return first < last;
}

static bool is_hidden(pm_box back, pm_box front, size_t view) {
    return runs_into(back, front, eyes[view]) && !runs_into(back, front, (int32_t[3]){0});
}

/* When each box is drawn. The scratch is of the exact size, dirty, and not aligned. */
static const int32_t *turns_of(size_t view, const pm_box *boxes, size_t count) {
    static uint32_t order[MOST];
    static int32_t turns[MOST];
    const size_t bytes = pm_draw_order_bytes(count);
    char *scratch = test_malloc(bytes + 1);
    memset(scratch, below(256), bytes + 1);
    assert_ok(pm_draw_order(projections[view], boxes, count, order, scratch + 1, bytes, NULL));
    test_free(scratch);
    memset(turns, -1, count * sizeof *turns);
    for (size_t i = 0; i < count; i++) {
        assert_in_range(order[i], 0, count - 1);
        assert_int_equal(turns[order[i]], -1);
        turns[order[i]] = (int32_t)i;
    }
    return turns;
}

/* Returns the number of pairs drawn the wrong way round, each of which must lie on a ring. */
static int32_t check_scene(size_t view, const pm_box *boxes, size_t count) {
    uint64_t hiders[FEW] = {0}, chain[FEW];
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            hiders[a] |= (uint64_t)is_hidden(boxes[a], boxes[b], view) << b;
    memcpy(chain, hiders, sizeof chain);
    for (size_t via = 0; via < count; via++)
        for (size_t a = 0; a < count; a++) chain[a] |= chain[a] >> via & 1 ? chain[via] : 0;
    const int32_t *turns = turns_of(view, boxes, count);
    int32_t wrong = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++) {
            if (!(hiders[a] >> b & 1) || turns[a] < turns[b]) continue;
            assert_true(chain[b] >> a & 1);
            wrong++;
        }
    return wrong;
}

TEST(the_eyes_of_these_tests_look_along_one_pixel) {
#ifndef TWO_DIMENSIONAL
    for (size_t view = 0; view < COUNT_OF(eyes); view++) {
        const pm_camera camera = {.projection = projections[view]};
        const int32_t *eye = eyes[view];
        const pm_pixel far =
            pm_to_screen(&camera, (pm_spot){eye[0] * 9, eye[1] * 9, 0, eye[2] * 9});
        assert_true(far.x == 0 && far.y == 0);
    }
#endif
    assert_true(is_hidden(box_of(0, 0, 0, 4, 4, 4), box_of(0, 4, 0, 4, 4, 4), 0));
    assert_false(is_hidden(box_of(0, 4, 0, 4, 4, 4), box_of(0, 0, 0, 4, 4, 4), 0));
}

TEST(only_a_ring_puts_a_box_before_one_that_it_hides) {
    int32_t on_rings = 0;
    for (size_t scene = 0; scene < 1600; scene++) {
        pm_box boxes[FEW];
        const size_t count = 1 + (size_t)below(FEW);
        for (size_t i = 0; i < count; i++) boxes[i] = random_box(10, 12);
        on_rings += check_scene(scene % COUNT_OF(eyes), boxes, count);
    }
    assert_true(on_rings > 0);
}

TEST(a_screenful_of_stacks_is_in_order) {
    static pm_box boxes[MOST];
    const int32_t layers = HEIGHT_OR_ZERO(2) + 1;
    for (int32_t i = 0; i < MOST; i++)
        boxes[i * 7 % MOST] =
            box_of(i / layers % 40 * 6, i / layers / 40 * 6, i % layers * 6, 6, 6, 6);
    const int32_t *turns = turns_of(3, boxes, MOST);
    for (size_t a = 0; a < MOST; a += 11)
        for (size_t b = 0; b < MOST; b++)
            if (is_hidden(boxes[a], boxes[b], 3)) assert_true(turns[a] < turns[b]);
}

TEST(a_long_wall_parts_those_behind_it_from_those_in_front) {
    const pm_box boxes[] = {box_of(4, 24, 0, 8, 8, 16), box_of(0, 16, 0, 200, 8, 16),
                            box_of(180, 8, 0, 8, 8, 16)};
    const int32_t *turns = turns_of(2, boxes, 3);
    assert_true(turns[2] < turns[1] && turns[1] < turns[0]);
}

TEST(levels_come_in_order_and_equal_boxes_as_given) {
    pm_box boxes[] = {box_of(0, 0, 0, 8, 8, 8), box_of(0, 8, 0, 8, 8, 8), box_of(0, 8, 0, 8, 8, 8)};
    boxes[0].pos.level = 1;
    assert_memory_equal(turns_of(0, boxes, 3), ((int32_t[]){2, 0, 1}), sizeof(int32_t[3]));
}

#ifndef TWO_DIMENSIONAL
TEST(a_bridge_is_between_who_is_under_it_and_who_is_on_it) {
    const pm_box boxes[] = {box_of(8, 0, 24, 8, 8, 16), box_of(0, 0, 20, 96, 32, 4),
                            box_of(8, 20, 0, 8, 8, 16), box_of(0, 0, 0, 96, 96, 0)};
    for (size_t view = 0; view < 3; view++)
        assert_memory_equal(turns_of(view, boxes, 4), ((int32_t[]){3, 2, 1, 0}),
                            sizeof(int32_t[4]));
}

TEST(a_mob_on_a_ramp_comes_after_the_box_of_the_ramp) {
    const pm_box boxes[] = {box_of(2, 2, 5, 8, 8, 16), box_of(0, 0, 0, 32, 32, 16)};
    for (size_t view = 0; view < COUNT_OF(eyes); view++)
        assert_int_equal(turns_of(view, boxes, 2)[0], 1);
}

TEST(a_ring_breaks_at_one_link_however_the_boxes_are_given) {
    const pm_box ring[] = {box_of(0, 2, 0, 6, 2, 2), box_of(2, 0, 0, 2, 2, 6),
                           box_of(0, 0, 2, 2, 6, 2)};
    int32_t first[3];
    memcpy(first, turns_of(2, ring, 3), sizeof first);
    for (size_t shift = 0; shift < 3; shift++) {
        const pm_box boxes[] = {ring[shift], ring[(shift + 1) % 3], ring[(shift + 2) % 3]};
        assert_int_equal(check_scene(2, boxes, 3), 1);
        const int32_t *turns = turns_of(2, boxes, 3);
        for (size_t i = 0; i < 3; i++) assert_int_equal(turns[i], first[(shift + i) % 3]);
    }
}
#endif

TEST(bad_input_is_named_and_leaves_the_order_alone) {
    const pm_projection plain = {0};
    pm_box boxes[] = {box_of(0, 0, 0, 1, 1, 1), box_of(0, 0, 0, 1, -1, 1)};
    uint32_t order[2] = {7, 7};
    int64_t room[128];
    pm_error error;
    assert_ok(pm_draw_order(plain, NULL, 0, NULL, NULL, 0, NULL));
    assert_int_equal(pm_draw_order(plain, NULL, 1, order, room, 999, NULL), PM_ERR_ARGUMENT);
    assert_int_equal(pm_draw_order(plain, boxes, 1, NULL, room, 999, NULL), PM_ERR_ARGUMENT);
    assert_int_equal(pm_draw_order(plain, boxes, 1, order, NULL, 999, NULL), PM_ERR_ARGUMENT);
    assert_int_equal(pm_draw_order(plain, boxes, 1, order, room, 9, NULL), PM_ERR_MEMORY);
    assert_int_equal(pm_draw_order(plain, boxes, SIZE_MAX, order, room, 9, NULL), PM_ERR_RANGE);
    assert_int_equal(pm_draw_order((pm_projection){.zoom = -1}, boxes, 1, order, room, 999, NULL),
                     PM_ERR_RANGE);
    assert_int_equal(pm_draw_order(plain, boxes, 2, order, room, 999, &error), PM_ERR_RANGE);
    assert_string_equal(error.message, "boxes[1].pheight is -1, outside 0 to 33554432");
    assert_true(order[0] == 7 && order[1] == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_eyes_of_these_tests_look_along_one_pixel),
        cmocka_unit_test(only_a_ring_puts_a_box_before_one_that_it_hides),
        cmocka_unit_test(a_screenful_of_stacks_is_in_order),
        cmocka_unit_test(a_long_wall_parts_those_behind_it_from_those_in_front),
        cmocka_unit_test(levels_come_in_order_and_equal_boxes_as_given),
#ifndef TWO_DIMENSIONAL
        cmocka_unit_test(a_bridge_is_between_who_is_under_it_and_who_is_on_it),
        cmocka_unit_test(a_mob_on_a_ramp_comes_after_the_box_of_the_ramp),
        cmocka_unit_test(a_ring_breaks_at_one_link_however_the_boxes_are_given),
#endif
        cmocka_unit_test(bad_input_is_named_and_leaves_the_order_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
