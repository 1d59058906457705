#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* Under a sanitizer each piece is a block, so that an overrun shows and each piece can fail. */
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
enum { LARGEST_PIECE = 0 };
#else
enum { LARGEST_PIECE = 1 << 12 };
#endif

enum { BLOCK_SIZE = 1 << 14, ALIGNMENT = _Alignof(max_align_t) };

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    max_align_t bytes[];
} arena_block;

static char *add_block(map_arena *arena, size_t bytes) {
    const size_t size = sizeof(arena_block) + bytes;
    arena_block *block =
        arena->allocate ? arena->allocate(arena->user, NULL, 0, size) : calloc(1, size);
    if (!block) return NULL;
    if (arena->allocate) memset(block, 0, size);
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    return (char *)block->bytes;
}

void *pm__arena_take(map_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    const size_t asked = count && size ? count * size : 1;
    const size_t bytes = (asked + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > LARGEST_PIECE) return add_block(arena, asked);
    if (bytes > arena->left) {
        char *block = add_block(arena, BLOCK_SIZE);
        if (!block) return NULL;
        arena->next = block;
        arena->left = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

/* The capacity is the count rounded up to a power of two, so it need not be stored. */
void *pm__arena_grow(map_arena *arena, void *items, size_t count, size_t size) {
    if (count & (count - 1)) return items;
    void *grown = pm__arena_take(arena, count ? 2 * count : 1, size);
    if (grown && count) memcpy(grown, items, count * size);
    return grown;
}

void pm__arena_free(map_arena *arena) {
    for (arena_block *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        if (arena->allocate) {
            arena->allocate(arena->user, block, block->size, 0);
        } else {
            free(block);
        }
    }
    *arena = (map_arena){.allocate = arena->allocate, .user = arena->user};
}
