#include "pieces.h"

#include <math.h>

static int32_t whole(double pixels, int32_t least) {
    return clamped((int64_t)floor(pixels + 0.5), least, PM_MAX_EXTENT);
}

void pm__sdl_add_piece(piece_list *list, const piece *item, const solid *space) {
    buffer *buffers = list->canvas->buffers;
    piece *pieces = pm__sdl_reserve(&buffers[PIECES], list->count + 1, sizeof *pieces);
    pm_box *boxes = pm__sdl_reserve(&buffers[PIECE_BOXES], list->count + 1, sizeof *boxes);
    if (!pieces || !boxes) {
        list->overflowed = true;
        return;
    }
    pm_box box = {pm_at(whole(space->x, -PM_MAX_EXTENT), whole(space->y, -PM_MAX_EXTENT)),
                  {.pwidth = whole(space->width, 1), .pheight = whole(space->height, 1)}};
    SET_HEIGHT(box.pos.z, whole(space->z, -PM_MAX_EXTENT));
    SET_HEIGHT(box.size.pdepth, whole(highest_of(space) - space->z, 0));
    pieces[list->count] = *item;
    boxes[list->count++] = box;
}
