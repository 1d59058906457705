/* Memory from the world's allocator. Each failure leaves the old memory as it was, and records
 * PM_ERR_MEMORY as the world's last error. */
#ifndef PM_CORE_MEMORY_H
#define PM_CORE_MEMORY_H

#include "state.h"

enum { CACHE_LINE = 64 };

PM_PRIVATE void *pm__libc_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* Zeroed. The size is wide so that a product too large for size_t fails rather than wraps. */
PM_PRIVATE void *pm__allocate(pm_world *world, uint64_t size);
PM_PRIVATE void pm__free(pm_world *world, void *block, size_t size);

/* Like realloc, for a size that is not 0. */
PM_PRIVATE void *pm__resize(pm_world *world, void *block, size_t old_size, uint64_t new_size);

PM_PRIVATE bool pm__allocate_aligned(pm_world *world, aligned_block *memory, uint64_t size);
PM_PRIVATE void pm__free_aligned(pm_world *world, aligned_block *memory);

PM_PRIVATE bool pm__grow_list(pm_world *world, list *items, size_t item_size, uint64_t capacity);
PM_PRIVATE void pm__free_list(pm_world *world, list *items, size_t item_size);

/* Makes space for `more` items past the count. */
PM_HOT bool list_reserve(pm_world *world, list *items, size_t item_size, uint32_t more) {
    return items->capacity - items->count >= more ||
           pm__grow_list(world, items, item_size, (uint64_t)items->count + more);
}

/* Lists of uint64_t, which sort as numbers. */
PM_HOT uint64_t *keys_of(const list *keys) {
    return keys->items;
}

PM_HOT bool push_key(pm_world *world, list *keys, uint64_t key) {
    if (!list_reserve(world, keys, sizeof key, 1)) return false;
    keys_of(keys)[keys->count++] = key;
    return true;
}

/* Sorts the keys from `first` on, and drops their repeats. */
PM_PRIVATE void pm__sort_keys(list *keys, uint32_t first);

/* A block of pool->block_size bytes, aligned for any type, with no particular content. */
PM_PRIVATE void *pm__pool_take(pm_world *world, pool *blocks);
PM_PRIVATE void pm__pool_return(pool *blocks, void *block);

/* Makes it hold that many blocks, taken or not. */
PM_PRIVATE bool pm__fit_pool(pm_world *world, pool *blocks, uint64_t count);
PM_PRIVATE void pm__free_pool(pm_world *world, pool *blocks);

#endif
