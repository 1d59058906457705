/* Hints and bit tricks that differ between compilers. */
#ifndef PM_LIB_COMPILER_H
#define PM_LIB_COMPILER_H

#include <stdint.h>

_Static_assert((-3 >> 1) == -2, "rounding relies on >> keeping the sign");

#if defined(__GNUC__)
#define PM_HOT static inline __attribute__((always_inline, unused))
#define PM_APART __attribute__((noinline)) /* keeps a slow path out of its fast caller */
#define PM_COLD __attribute__((cold, noinline))
#define PM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define PM_RARELY(condition) __builtin_expect(!!(condition), 0)
#define PM_PREFETCH(address) __builtin_prefetch(address)
#define PM_IS_CONSTANT(value) __builtin_constant_p(value)
#else
#define PM_HOT static inline
#define PM_APART
#define PM_COLD
#define PM_PRINTF(at)
#define PM_RARELY(condition) (condition)
#define PM_PREFETCH(address) ((void)(address))
#define PM_IS_CONSTANT(value) 0
#endif

/* `bits` must not be 0. */
PM_HOT uint32_t highest_bit(uint64_t bits) {
#if defined(__GNUC__) && !defined(PM_PORTABLE)
    return 63 ^ (uint32_t)__builtin_clzll(bits);
#else
    uint32_t bit = 63;
    while (!(bits >> bit & 1)) bit--;
    return bit;
#endif
}

/* `bits` must not be 0. */
PM_HOT uint32_t lowest_bit(uint64_t bits) {
#if defined(__GNUC__) && !defined(PM_PORTABLE)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    while (!(bits >> bit & 1)) bit++;
    return bit;
#endif
}

#endif
