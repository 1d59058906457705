/* Drawing a map's description as its editor does. */
#include "drawing.h"

#include <math.h>
#include <string.h>

enum { TALLEST_STANDING = 8 /* tiles: a taller object is scenery, and hides nobody */ };

/* One layer as it is being drawn. */
typedef struct {
    const frame *now;
    const pm_map *map;
    const pm_map_layer *layer;
    piece_list *list;        /* null: nothing in it stands among the mobs */
    double shift_x, shift_y; /* points, for its offset and parallax */
    pm_sdl_color tint;
    bool all_stand;
} sheet;

static SDL_Texture *texture_of(const frame *now, const pm_map_image *file) {
    if (!file || !file->path[0] || file->missing) return NULL;
    return pm__sdl_find_image(now->scene->canvas, file->path, file->transparent);
}

static bool has_images(const pm_map_tileset *set) {
    bool any = set->image.path[0] && !set->image.missing;
    for (size_t i = 0; !any && i < set->tile_count; i++) {
        any = set->tiles[i].image.path[0] && !set->tiles[i].image.missing;
    }
    return any;
}

bool pm__sdl_has_art(const frame *now) {
    const pm_map *map = now->scene->map;
    const pm_map_orientation wanted =
        now->eye.kind == PM_ISOMETRIC ? PM_MAP_ISOMETRIC : PM_MAP_ORTHOGONAL;
    if (!map || map->orientation != wanted || map->tile_width <= 0 || map->tile_height <= 0)
        return false;
    bool any = false;
    for (size_t i = 0; !any && i < map->tileset_count; i++) any = has_images(&map->tilesets[i]);
    for (size_t i = 0; !any && i < map->layer_count; i++)
        any = texture_of(now, &map->layers[i].image);
    return any;
}

static bool is_shown(const frame *now, const pm_map_layer *layer) {
    return layer->visible && layer->opacity > 0 && layer->level == now->scene->camera->level;
}

bool pm__sdl_art_covers(const frame *now, int32_t x, int32_t y) {
    const pm_map *map = now->scene->map;
    if (!now->has_art || x >= map->width || y >= map->height) return false;
    for (size_t i = 0; i < map->layer_count; i++) {
        const pm_map_layer *layer = &map->layers[i];
        if (layer->kind != PM_MAP_TILE_LAYER || !is_shown(now, layer)) continue;
        const uint32_t cell = layer->cells[(size_t)y * (size_t)map->width + (size_t)x];
        pm_map_rect part;
        if (cell && !texture_of(now, pm_map_picture_of(map, cell, &part))) return false;
    }
    return true;
}

static uint32_t animated(const sheet *page, uint32_t cell) {
    const pm_map_tile *tile = pm_map_tile_of(page->map, cell);
    uint64_t length = 0;
    for (size_t i = 0; tile && i < tile->frame_count; i++) length += tile->frames[i].milliseconds;
    if (length == 0) return cell;
    const uint32_t rate = page->now->scene->rate;
    uint64_t time = page->now->tick * 1000 / (rate ? rate : 60) % length;
    const pm_map_frame *shown = tile->frames;
    for (; time >= shown->milliseconds; shown++) time -= shown->milliseconds;
    return cell - tile->id + shown->id;
}

/* With no place yet. The texture is null if the cell has no picture. */
static picture picture_of(const sheet *page, uint32_t cell) {
    pm_map_rect part;
    picture art = {.texture = texture_of(
                       page->now, pm_map_picture_of(page->map, animated(page, cell), &part))};
    art.how = (stamp){.part = {part.x, part.y, part.width, part.height}, .tint = page->tint};
    if (art.texture && SDL_RectEmpty(&art.how.part)) {
        SDL_QueryTexture(art.texture, NULL, NULL, &art.how.part.w, &art.how.part.h);
    }
    /* Swapping x and y is a flip from top to bottom and then a quarter turn. */
    const bool turned = cell & PM_MAP_FLIP_DIAGONAL, across = cell & PM_MAP_FLIP_X,
               down = cell & PM_MAP_FLIP_Y;
    art.how.degrees = turned ? 90 : 0;
    art.how.flip = (SDL_RendererFlip)(((turned ? down : across) ? SDL_FLIP_HORIZONTAL : 0) |
                                      ((turned ? !across : down) ? SDL_FLIP_VERTICAL : 0));
    return art;
}

static int64_t rounded(double points) {
    return (int64_t)floor(fmax(-1e12, fmin(points + 0.5, 1e12)));
}

/* Where a place of the world is drawn, with the layer's shift. */
static pm_map_point on_screen(const sheet *page, double x, double y) {
    const lens *eye = &page->now->eye;
    return (pm_map_point){
        x * eye->across_x + y * eye->across_y - (double)eye->camera->x + page->shift_x,
        x * eye->down_x + y * eye->down_y - (double)eye->camera->y + page->shift_y};
}

/* Draws it about its middle, or if it has a footprint to stand on, adds it to the pieces. */
static void place(const sheet *page, picture art, pm_map_point middle, pm_map_point size,
                  const SDL_Rect *footprint) {
    const frame *now = page->now;
    const double reach = art.how.degrees == 0 ? 0 : fmax(size.x, size.y);
    const int64_t left = rounded(middle.x - size.x / 2), top = rounded(middle.y - size.y / 2);
    art.how.to = rect_between(left, top, left + rounded(size.x), top + rounded(size.y));
    if (fabs(middle.x - now->view.w / 2.0) > (now->view.w + size.x + reach) / 2 + 1 ||
        fabs(middle.y - now->view.h / 2.0) > (now->view.h + size.y + reach) / 2 + 1) {
        return;
    }
    if (!footprint || !page->list) {
        pm__sdl_stamp(now->scene->canvas, art.texture, art.how);
        return;
    }
    const solid space = pm__sdl_fixed_solid(&now->eye, *footprint, 0, size.y / now->eye.zoom);
    pm__sdl_add_piece(page->list, &(piece){PICTURE_PIECE, .art = art}, &space);
}

static void draw_cell(const sheet *page, int32_t x, int32_t y, uint32_t cell) {
    const picture art = picture_of(page, cell);
    if (!art.texture) return;
    const pm_map *map = page->map;
    const pm_map_tileset *set = pm_map_tileset_of(map, cell);
    const frame *now = page->now;
    const double zoom = now->eye.zoom;
    const SDL_Rect footprint = {x * now->map->tile_width, y * now->map->tile_height,
                                now->map->tile_width, now->map->tile_height};
    const pm_map_point size = {zoom * (set->fits_grid ? map->tile_width : art.how.part.w),
                               zoom * (set->fits_grid ? map->tile_height : art.how.part.h)};
    const pm_map_point shown = art.how.degrees == 0 ? size : (pm_map_point){size.y, size.x};
    const double left = on_screen(page, footprint.x, footprint.y + footprint.h).x;
    const double bottom = on_screen(page, footprint.x + footprint.w, footprint.y + footprint.h).y;
    const pm_map_point middle = {left + zoom * set->offset_x + shown.x / 2,
                                 bottom + zoom * set->offset_y - shown.y / 2};
    const bool stands = shown.y > zoom * map->tile_height &&
                        (page->all_stand || pm__sdl_turf_at(now, x, y).is_wall);
    place(page, art, middle, size, stands ? &footprint : NULL);
}

/* The pixels by which a tile's picture may reach past its cell. */
static int32_t overhang_of(const pm_map *map) {
    int64_t most = 0;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const pm_map_tileset *set = &map->tilesets[i];
        const int64_t reach = SDL_max(set->tile_width, set->tile_height) +
                              SDL_max(llabs(set->offset_x), llabs(set->offset_y));
        most = SDL_max(most, reach);
    }
    return clamped(most, 0, 2 * PM_MAX_TILE_SIDE);
}

/* What a view would hold that is shifted back and grown by the overhang. */
static SDL_Rect cells_in_view(const sheet *page) {
    const frame *now = page->now;
    const int32_t margin = overhang_of(page->map) * now->eye.zoom;
    pm_camera wide = *now->scene->camera;
    wide.x = rounded((double)wide.x - page->shift_x - margin);
    wide.y = rounded((double)wide.y - page->shift_y - margin);
    wide.width = now->view.w + 2 * margin;
    wide.height = now->view.h + 2 * margin;
    const SDL_Rect tiles = pm__sdl_tiles_under(now, pm_camera_view(&wide, 0, 0));
    SDL_Rect cells = {0};
    return SDL_IntersectRect(&tiles, &(SDL_Rect){0, 0, page->map->width, page->map->height}, &cells)
               ? cells
               : (SDL_Rect){0};
}

static void draw_cells(const sheet *page) {
    const pm_map *map = page->map;
    const SDL_Rect cells = cells_in_view(page);
    const bool square = map->orientation == PM_MAP_ORTHOGONAL;
    for (int32_t i = 0; i < cells.w * cells.h; i++) {
        const int32_t column = i % cells.w, row = i / cells.w;
        const int32_t x =
            cells.x + (square && map->draws_leftwards ? cells.w - 1 - column : column);
        const int32_t y = cells.y + (square && map->draws_upwards ? cells.h - 1 - row : row);
        const uint32_t cell = page->layer->cells[(size_t)y * (size_t)map->width + (size_t)x];
        if (cell) draw_cell(page, x, y, cell);
    }
}

/* The one tile that it stands on: above its anchor on a square map, and behind it on a diamond. */
static SDL_Rect footprint_of(const sheet *page, const pm_map_object *object) {
    const int32_t depth = page->now->map->tile_height;
    const bool square = page->map->orientation == PM_MAP_ORTHOGONAL;
    const double left = object->x - (square ? object->anchor_x * object->width : depth);
    const double front = object->y + (square ? (1 - object->anchor_y) * object->height : 0);
    return (SDL_Rect){clamped(rounded(left), 0, PM_MAX_EXTENT),
                      clamped(rounded(front) - depth, -depth, PM_MAX_EXTENT),
                      square ? clamped(rounded(object->width), 1, PM_MAX_EXTENT) : depth, depth};
}

static void draw_object(const sheet *page, const pm_map_object *object) {
    if (!object->visible || !object->cell) return;
    picture art = picture_of(page, object->cell);
    if (!art.texture) return;
    const pm_map_tileset *set = pm_map_tileset_of(page->map, object->cell);
    const double zoom = page->now->eye.zoom, turn = object->rotation * 3.14159265358979323846 / 180;
    const pm_map_point size = {zoom * (object->width > 0 ? object->width : art.how.part.w),
                               zoom * (object->height > 0 ? object->height : art.how.part.h)};
    const double right = (0.5 - object->anchor_x + (double)set->offset_x / art.how.part.w) * size.x;
    const double down = (0.5 - object->anchor_y + (double)set->offset_y / art.how.part.h) * size.y;
    pm_map_point middle = on_screen(page, object->x, object->y);
    middle.x += right * cos(turn) - down * sin(turn);
    middle.y += right * sin(turn) + down * cos(turn);
    art.how.degrees += object->rotation;
    const SDL_Rect footprint = footprint_of(page, object);
    const bool stands = !page->layer->in_file_order &&
                        object->height <= (double)TALLEST_STANDING * page->map->tile_height;
    place(page, art, middle, size, stands ? &footprint : NULL);
}

/* The first of the copies that reaches into view, along an axis on which the image repeats. */
static double first_copy(double edge, double length) {
    return edge - ceil(edge / length) * length;
}

static void draw_image_layer(const sheet *page) {
    const frame *now = page->now;
    const pm_map_layer *layer = page->layer;
    const picture art = {texture_of(now, &layer->image), {.tint = page->tint}};
    SDL_Point pixels;
    if (!art.texture || SDL_QueryTexture(art.texture, NULL, NULL, &pixels.x, &pixels.y) != 0)
        return;
    const pm_map_point size = {(double)pixels.x * now->eye.zoom, (double)pixels.y * now->eye.zoom};
    pm_map_point corner = {on_screen(page, 0, (double)page->map->height * now->map->tile_height).x,
                           on_screen(page, 0, 0).y};
    if (layer->repeat_x) corner.x = first_copy(corner.x, size.x);
    if (layer->repeat_y) corner.y = first_copy(corner.y, size.y);
    const int32_t columns = layer->repeat_x ? (int32_t)(now->view.w / size.x) + 2 : 1;
    const int32_t rows = layer->repeat_y ? (int32_t)(now->view.h / size.y) + 2 : 1;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            place(
                page, art,
                (pm_map_point){corner.x + (column + 0.5) * size.x, corner.y + (row + 0.5) * size.y},
                size, NULL);
        }
    }
}

/* Does the name start with that word, in any letter case? */
static bool is_called(const pm_map_layer *layer, const char *word) {
    const size_t length = strlen(word);
    return SDL_strncasecmp(layer->name, word, length) == 0 && !SDL_islower(layer->name[length]);
}

/* By its `above` property or its name, or else as its group is. */
static bool is_above(const pm_map *map, const pm_map_layer *layer) {
    static const char *const words[] = {"above", "over", "overhead", "foreground", "roof", "roofs"};
    const pm_map_property *said = pm_map_property_named(layer->properties, "above");
    if (said) return said->number != 0;
    for (size_t i = 0; i < SDL_arraysize(words); i++) {
        if (is_called(layer, words[i])) return true;
    }
    const bool grouped = layer->group > 0 && layer->group <= (size_t)(layer - map->layers);
    return grouped && is_above(map, &map->layers[layer->group - 1]);
}

static void draw_layer(const frame *now, const pm_map_layer *layer, piece_list *list) {
    const pm_camera *camera = now->scene->camera;
    const uint32_t alpha = (uint32_t)((layer->tint >> 24U) * fmin(layer->opacity, 1));
    const pm_sdl_color tint = layer->tint << 8U | alpha;
    if (alpha == 0) return;
    const pm_map *map = now->scene->map;
    const double zoom = now->eye.zoom;
    /* From the parallax origin, which is in the picture of the whole map, to the view's middle. */
    const double left = now->eye.across_y * map->height * now->map->tile_height;
    const double across =
        (double)camera->x + now->view.w / 2.0 - left - map->parallax_origin.x * zoom;
    const double down = (double)camera->y + now->view.h / 2.0 - map->parallax_origin.y * zoom;
    const bool is_distant = layer->parallax_x != 1 || layer->parallax_y != 1;
    const sheet page = {
        now,
        map,
        layer,
        is_distant ? NULL : list,
        .shift_x = (double)rounded(layer->offset_x * zoom + (1 - layer->parallax_x) * across),
        .shift_y = (double)rounded(layer->offset_y * zoom + (1 - layer->parallax_y) * down),
        .tint = tint == 0xffffffffU ? 0 : tint,
        .all_stand = is_called(layer, "fringe")};
    if (layer->kind == PM_MAP_TILE_LAYER) draw_cells(&page);
    if (layer->kind == PM_MAP_IMAGE_LAYER) draw_image_layer(&page);
    for (size_t i = 0; i < layer->object_count; i++) draw_object(&page, &layer->objects[i]);
}

static void draw_layers(const frame *now, bool above, piece_list *list) {
    const pm_map *map = now->scene->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        const pm_map_layer *layer = &map->layers[i];
        if (is_shown(now, layer) && is_above(map, layer) == above) draw_layer(now, layer, list);
    }
}

void pm__sdl_draw_art_below(const frame *now, piece_list *list) {
    draw_layers(now, false, list);
}

void pm__sdl_draw_art_above(const frame *now) {
    draw_layers(now, true, NULL);
}
