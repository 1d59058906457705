/* The data of a Tiled layer: the input as base64, as compressed bytes, and as cells that must come
 * back as they went in. */
#include "load_and_build.h"

#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

enum { MOST_BYTES = 256, MOST_PACKED = 2 * MOST_BYTES };

static void encode(const uint8_t *bytes, size_t size, char *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
    *out = '\0';
}

static pm_map *load_layer(const char *data, const char *compression, size_t width) {
    char xml[4 * MOST_PACKED];
    snprintf(xml, sizeof xml,
             "<map width='%zu' height='1' tilewidth='8' tileheight='8'><layer>"
             "<data encoding='base64' compression='%s'>\n %s\n</data></layer></map>",
             width, compression, data);
    pm_error error = {0};
    pm_map *map = pm_map_load_memory(xml, strlen(xml), NULL, NULL, &error);
    if (!map) check_failure(&error);
    return map;
}

static pm_map *load_bytes(const uint8_t *bytes, size_t size, const char *compression,
                          size_t width) {
    char data[2 * MOST_PACKED];
    encode(bytes, size, data);
    return load_layer(data, compression, width);
}

static void check_cells(pm_map *map, const uint8_t *bytes, size_t width) {
    require(map);
    for (size_t i = 0; i < width; i++) {
        uint32_t cell = 0;
        for (size_t k = 4; k-- > 0;) cell = cell << 8 | bytes[4 * i + k];
        require(map->layers->cells[i] == (cell & PM_MAP_ID_BITS ? cell : 0)); /* flips of nothing */
    }
    pm_map_destroy(map);
}

/* Packs the cells, reads them back, and then reads them with one byte spoiled. */
static void check_round_trip(const uint8_t *bytes, size_t width, bool with_zstd) {
    uint8_t packed[MOST_PACKED];
    uLongf size = sizeof packed;
    if (with_zstd) {
        size = ZSTD_compress(packed, sizeof packed, bytes, 4 * width, 1);
    } else {
        require(compress(packed, &size, bytes, 4 * width) == Z_OK);
    }
    const char *compression = with_zstd ? "zstd" : "zlib";
    check_cells(load_bytes(packed, size, compression, width), bytes, width);
    packed[bytes[1] % size] ^= bytes[2];
    pm_map_destroy(load_bytes(packed, size - bytes[3] % 2, compression, width + bytes[3] / 2 % 2));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    if (size < 4) return 0;
    if (size > MOST_BYTES) size = MOST_BYTES;
    char text[MOST_BYTES + 1] = {0};
    memcpy(text, bytes + 1, size - 1);
    const char *compression = compressions[bytes[0] % 4];
    const size_t width = 1 + bytes[0] / 4u;
    pm_map_destroy(load_layer(text, compression, width));
    pm_map_destroy(load_bytes(bytes + 1, size - 1, compression, width));
    check_cells(load_bytes(bytes, size / 4 * 4, "", size / 4), bytes, size / 4);
    check_round_trip(bytes, size / 4, bytes[0] % 2);
    return 0;
}
