/* Heapsort, since qsort may allocate. It is inlined into the few callers that give it an order. */
#ifndef PM_CORE_SORT_H
#define PM_CORE_SORT_H

#include "compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool (*before)(const void *items, size_t a, size_t b);
    void (*swap)(void *items, size_t a, size_t b);
} ordering;

/* Mends a heap, with the last in order on top, of which only item `at` is too early. */
PM_HOT void sift_down(ordering order, void *items, size_t count, size_t at) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && order.before(items, child, child + 1);
        if (!order.before(items, at, child)) return;
        order.swap(items, at, child);
    }
}

PM_HOT void make_heap(ordering order, void *items, size_t count) {
    for (size_t at = count / 2; at-- > 0;) sift_down(order, items, count, at);
}

PM_HOT void sort_items(ordering order, void *items, size_t count) {
    make_heap(order, items, count);
    while (count-- > 1) {
        order.swap(items, 0, count);
        sift_down(order, items, count, 0);
    }
}

#endif
