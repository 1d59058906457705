/* Memory that is given out piece by piece and freed all at once. */
#ifndef PM_MAP_ARENA_H
#define PM_MAP_ARENA_H

#include <stddef.h>

typedef void *map_allocator(void *user, void *block, size_t old_size, size_t new_size);

/* All zero: empty, on libc. */
typedef struct {
    map_allocator *allocate;
    void *user;
    struct arena_block *blocks;
    char *next;
    size_t left;
} map_arena;

/* `count` zeroed items, aligned for any type. Null only if out of memory. */
void *pm__arena_take(map_arena *arena, size_t count, size_t size);

/* An array with room for one item after its `count`, which may have moved; null if out of memory.
 * The array must have come from this call alone, starting from null. */
void *pm__arena_grow(map_arena *arena, void *items, size_t count, size_t size);

/* Leaves the arena empty and ready for use. */
void pm__arena_free(map_arena *arena);

#endif
