#include "memory.h"

#include "../base/sort.h"
#include "error.h"

#include <stdlib.h>

void *pm__libc_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

void *pm__resize(pm_world *world, void *block, size_t old_size, uint64_t new_size) {
    void *resized = NULL;
    if (new_size <= PTRDIFF_MAX) {
        resized = world->def.allocate(world->def.user, block, old_size, (size_t)new_size);
    }
    if (resized) {
        world->bytes += (size_t)new_size - old_size;
    } else {
        pm__fail(world, PM_ERR_MEMORY, "out of memory: %" PRIu64 " bytes were needed", new_size);
    }
    return resized;
}

void *pm__allocate(pm_world *world, uint64_t size) {
    void *block = pm__resize(world, NULL, 0, size);
    return block ? memset(block, 0, (size_t)size) : NULL;
}

void pm__free(pm_world *world, void *block, size_t size) {
    if (!block) return;
    world->bytes -= size;
    world->def.allocate(world->def.user, block, size, 0);
}

bool pm__allocate_aligned(pm_world *world, aligned_block *memory, uint64_t size) {
    char *block = pm__allocate(world, size + CACHE_LINE);
    if (!block) return false;
    *memory =
        (aligned_block){block, block + -(uintptr_t)block % CACHE_LINE, (size_t)size + CACHE_LINE};
    return true;
}

void pm__free_aligned(pm_world *world, aligned_block *memory) {
    pm__free(world, memory->block, memory->size);
    *memory = (aligned_block){0};
}

bool pm__grow_list(pm_world *world, list *items, size_t item_size, uint64_t capacity) {
    if (capacity <= items->capacity) return true;
    if (capacity > INT32_MAX) {
        pm__fail(world, PM_ERR_MEMORY, "out of memory: a list would pass %d items", INT32_MAX);
        return false;
    }
    uint32_t grown = items->capacity ? items->capacity : 16;
    while (grown < capacity) grown *= 2;
    void *block =
        pm__resize(world, items->items, items->capacity * item_size, (uint64_t)grown * item_size);
    if (!block) return false;
    items->items = block;
    items->capacity = grown;
    return true;
}

void pm__free_list(pm_world *world, list *items, size_t item_size) {
    pm__free(world, items->items, items->capacity * item_size);
    *items = (list){0};
}

static bool key_before(const void *items, size_t a, size_t b) {
    const uint64_t *keys = items;
    return keys[a] < keys[b];
}

static void swap_keys(void *items, size_t a, size_t b) {
    uint64_t *keys = items;
    const uint64_t held = keys[a];
    keys[a] = keys[b];
    keys[b] = held;
}

void pm__sort_keys(list *keys, uint32_t first) {
    if (keys->count - first < 2) return;
    uint64_t *items = keys_of(keys);
    sort_items((ordering){key_before, swap_keys}, items + first, keys->count - first);
    uint32_t kept = first + 1;
    for (uint32_t i = kept; i < keys->count; i++) {
        if (items[i] != items[kept - 1]) items[kept++] = items[i];
    }
    keys->count = kept;
}

/* Its blocks follow it. */
typedef struct pool_chunk {
    _Alignas(max_align_t) struct pool_chunk *next;
    size_t size;
} pool_chunk;

static bool add_chunk(pm_world *world, pool *blocks) {
    const size_t align = _Alignof(max_align_t), largest_chunk = 1 << 20;
    const size_t stride = (blocks->block_size + align - 1) / align * align;
    size_t count = blocks->capacity / 2 + 4;
    if (count > largest_chunk / stride) count = largest_chunk / stride + 1;
    const size_t size = sizeof(pool_chunk) + count * stride;
    pool_chunk *chunk = pm__allocate(world, size);
    if (!chunk) return false;
    *chunk = (pool_chunk){blocks->chunks, size};
    blocks->chunks = chunk;
    blocks->capacity += (uint32_t)count;
    while (count-- > 0) pm__pool_return(blocks, (char *)(chunk + 1) + count * stride);
    return true;
}

bool pm__fit_pool(pm_world *world, pool *blocks, uint64_t count) {
    while (blocks->capacity < count) {
        if (!add_chunk(world, blocks)) return false;
    }
    return true;
}

void *pm__pool_take(pm_world *world, pool *blocks) {
    void *block = blocks->spare || add_chunk(world, blocks) ? blocks->spare : NULL;
    if (block) memcpy(&blocks->spare, block, sizeof blocks->spare);
    return block;
}

void pm__pool_return(pool *blocks, void *block) {
    memcpy(block, &blocks->spare, sizeof blocks->spare);
    blocks->spare = block;
}

void pm__free_pool(pm_world *world, pool *blocks) {
    while (blocks->chunks) {
        pool_chunk *chunk = blocks->chunks;
        blocks->chunks = chunk->next;
        pm__free(world, chunk, chunk->size);
    }
}
