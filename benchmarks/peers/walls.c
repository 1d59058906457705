#include "walls.h"

#include "../support/give_up.h"

#include <string.h>

static int32_t run_length(const bool *uncovered, int32_t most) {
    int32_t length = 0;
    while (length < most && uncovered[length]) length++;
    return length;
}

/* Each rectangle grows to the right as far as it can, and then down. */
void merge_walls(const layout *plan, void (*add)(void *state, rectangle block), void *state) {
    const int32_t side = plan->side, tile = plan->def.tile;
    const size_t tiles = (size_t)side * (size_t)side;
    bool *uncovered = zeroed(tiles, sizeof *uncovered);
    memcpy(uncovered, plan->walls, tiles * sizeof *uncovered);
    for (int32_t first = 0; first < side * side; first++) {
        if (!uncovered[first]) continue;
        const int32_t x = first % side, y = first / side;
        const int32_t width = run_length(&uncovered[first], side - x);
        int32_t height = 0;
        for (; y + height < side; height++) {
            bool *row = &uncovered[first + height * side];
            if (run_length(row, width) < width) break;
            memset(row, 0, (size_t)width * sizeof *row);
        }
        add(state, (rectangle){x * tile, y * tile, width * tile, height * tile});
    }
    free(uncovered);
}
