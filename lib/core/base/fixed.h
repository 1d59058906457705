/* Integer arithmetic in 1/4096 pixels, so that results are the same on every machine. */
#ifndef PM_CORE_FIXED_H
#define PM_CORE_FIXED_H

#include "../../../include/pixelmove/values.h"
#include "compiler.h"

#include <string.h>

typedef int32_t fixed;

enum {
    FIXED_SHIFT = 12,
    FIXED_ONE = 1 << FIXED_SHIFT,
    FIXED_HALF = FIXED_ONE / 2,
    FIXED_MAX_SPEED = PM_MAX_SPEED * FIXED_ONE
};

PM_HOT int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

PM_HOT int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* With no branch, for a condition that cannot be predicted. */
PM_HOT int32_t either(bool condition, int32_t yes, int32_t no) {
    return no ^ ((yes ^ no) & -(int32_t)condition);
}

PM_HOT int32_t clamp32(int32_t value, int32_t least, int32_t most) {
    return min32(max32(value, least), most);
}

PM_HOT int32_t abs32(int32_t value) {
    return value < 0 ? -value : value;
}

PM_HOT int32_t sign32(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Is it within PM_MAX_SPEED of 0? It compares bits, since -ffast-math compiles NaN tests away. */
PM_HOT bool is_speed(float value) {
    const uint32_t bits_of_4096 = 0x45800000;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & INT32_MAX) <= bits_of_4096;
}

/* Rounds halves away from zero. Scaling by a power of two is exact in any float mode. */
PM_HOT fixed to_fixed(float value) {
    const int32_t halves = (int32_t)(value * (2.0F * FIXED_ONE));
    return (halves + 1 + (halves >> 31)) >> 1;
}

PM_HOT float to_float(fixed value) {
    return (float)value * (1.0F / FIXED_ONE);
}

/* The nearest whole pixel, halves toward zero. */
PM_HOT int32_t whole_pixels(fixed value) {
    return (value + (FIXED_HALF - 1) - (value >> 31)) >> FIXED_SHIFT;
}

/* value * over / under, toward zero, so that neither sign is favoured. */
PM_HOT fixed scaled(fixed value, int64_t over, int64_t under) {
    return (fixed)(value * over / under);
}

PM_HOT int64_t squared_length(int32_t x, int32_t y) {
    return (int64_t)x * x + (int64_t)y * y;
}

/* Rounded down. The machine's root is only a first guess, so no float mode can change the result.
 */
PM_HOT int32_t length_of(int32_t x, int32_t y) {
    const int64_t square = squared_length(x, y);
#if defined(PM_SSE2) && defined(__x86_64__)
    const __m128d wide = _mm_set_sd((double)square);
    int64_t root = (int64_t)_mm_cvtsd_f64(_mm_sqrt_sd(wide, wide));
    root += (root + 1) * (root + 1) <= square;
#else
    int64_t root = (int64_t)max32(abs32(x), abs32(y)) + min32(abs32(x), abs32(y)) / 2;
#endif
    while (PM_RARELY(root * root > square)) root = (root + square / root) / 2;
    return (int32_t)root;
}

#endif
