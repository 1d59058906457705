/* Three integer axes in every build, and other small things that seeded tests need. Under
 * TWO_DIMENSIONAL z is dropped on the way out and is 0 on the way in. */
#ifndef TESTS_ARITHMETIC_H
#define TESTS_ARITHMETIC_H

#include <pixelmove/pixelmove.h>

#include <stdlib.h>

#ifdef TWO_DIMENSIONAL
#define WITH_HEIGHT(...)
#define HEIGHT_OR_ZERO(value) 0
#else
#define WITH_HEIGHT(...) __VA_ARGS__
#define HEIGHT_OR_ZERO(value) (value)
#endif

#ifdef NO_FLAGS
#define WITH_FLAGS(...)
#else
#define WITH_FLAGS(...) __VA_ARGS__
#endif

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };
enum { SUBPIXELS = 4096 };

/* Whole pixels for a position or a size; subpixels for a velocity, a move or a carry. */
typedef struct {
    int32_t on[AXIS_COUNT];
} triple;

/* Exact, as every float in these tests is a multiple of one subpixel. */
static inline int32_t subpixels_of(float pixels) {
    return (int32_t)(pixels * (float)SUBPIXELS);
}

static inline float pixels_of(int32_t subpixels) {
    return (float)subpixels / (float)SUBPIXELS;
}

static inline triple from_pos(pm_pos pos) {
    return (triple){{pos.x, pos.y, HEIGHT_OR_ZERO(pos.z)}};
}

static inline pm_pos to_pos(triple at, int32_t level) {
    return (pm_pos){at.on[AXIS_X], at.on[AXIS_Y], level, WITH_HEIGHT(at.on[AXIS_Z])};
}

static inline triple from_size(pm_size size) {
    return (triple){{size.pwidth, size.pheight, HEIGHT_OR_ZERO(size.pdepth)}};
}

static inline pm_size to_size(triple size) {
    return (pm_size){size.on[AXIS_X], size.on[AXIS_Y], WITH_HEIGHT(size.on[AXIS_Z])};
}

static inline triple from_vec(pm_vec vec) {
    return (triple){
        {subpixels_of(vec.x), subpixels_of(vec.y), HEIGHT_OR_ZERO(subpixels_of(vec.z))}};
}

static inline pm_vec to_vec(triple vec) {
    return (pm_vec){pixels_of(vec.on[AXIS_X]), pixels_of(vec.on[AXIS_Y]),
                    WITH_HEIGHT(pixels_of(vec.on[AXIS_Z]))};
}

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t greatest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* A test cannot go on without memory. */
static inline void *must_have(void *block) {
    if (!block) abort();
    return block;
}

/* Makes room for one more item in an array that starts null and is grown only by this. */
static inline void *room_for_one_more(void *items, size_t count, size_t item_size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? must_have(realloc(items, (count ? 2 * count : 1) * item_size)) : items;
}

/* For a struct with the fields `items` and `count`. */
#define APPEND(list, item)                                                                         \
    ((list).items = room_for_one_more((list).items, (list).count, sizeof *(list).items),           \
     (list).items[(list).count++] = (item))

#endif
