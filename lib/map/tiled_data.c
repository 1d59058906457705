/* The text of a layer or a chunk, into cells: numbers, or base64 that may be compressed. */
#include "tiled_reader.h"

#include <math.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

typedef struct {
    map_reader *reader;
    const char *text;
    uint32_t line;
    uint32_t *cells;
    size_t count;
} cell_job;

typedef struct {
    uint8_t *start;
    size_t size;
} byte_span;

static bool refuse_count(const cell_job *job, size_t found) {
    return pm__map_fail(job->reader, PM_ERR_FORMAT, job->line,
                        "the data has %zu cells, but its width and height make %zu", found,
                        job->count);
}

/* ---- Numbers ---- */

bool pm__parse_cell(const char *text, size_t length, uint32_t *cell) {
    uint64_t whole = 0;
    size_t digits = 0;
    for (; digits < length && digits < 10 && is_digit(text[digits]); digits++)
        whole = whole * 10 + (uint64_t)(text[digits] - '0');
    *cell = (uint32_t)whole;
    if (digits == length) return length && whole <= UINT32_MAX;

    /* Other programs write "7.0", and a tile that is flipped in x as a signed number. */
    char word[32] = "";
    double number = 0;
    if (length >= sizeof word || !pm__parse_number(memcpy(word, text, length), &number))
        return false;
    if (number >= INT32_MIN && number < -(double)PM_MAP_TURN_HEXAGON) number += 0x1p32;
    if (number < 0 || number > UINT32_MAX || number != floor(number)) return false;
    *cell = (uint32_t)number;
    return true;
}

static bool is_separator(char c) {
    return c == ',' || c == ';' || is_blank(c);
}

static bool decode_numbers(const cell_job *job) {
    uint32_t line = job->line;
    size_t found = 0;
    for (const char *at = job->text;; found++) {
        for (; is_separator(*at); at++) line += *at == '\n';
        if (!*at) return found == job->count || refuse_count(job, found);
        size_t length = 1;
        while (at[length] && !is_separator(at[length])) length++;
        uint32_t cell = 0;
        if (!pm__parse_cell(at, length, &cell)) {
            return pm__map_fail(job->reader, PM_ERR_FORMAT, line,
                                "\"%.*s\" in the data is not a tile's number",
                                length < 24 ? (int)length : 24, at);
        }
        if (found < job->count) job->cells[found] = cell;
        at += length;
    }
}

/* ---- Base64 ---- */

static int six_bits_of(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (is_digit(c)) return c - '0' + 52;
    if (c == '+') return 62;
    return c == '/' ? 63 : -1;
}

static bool decode_base64(const cell_job *job, byte_span *bytes) {
    *bytes = (byte_span){pm__map_take(job->reader, &job->reader->scratch, strlen(job->text), 1), 0};
    if (!bytes->start) return false;
    uint32_t line = job->line, bits = 0;
    int held = 0;
    bool padded = false;
    for (const char *at = job->text; *at; at++) {
        line += *at == '\n';
        padded = padded || *at == '=';
        if (is_blank(*at) || *at == '=') continue;
        const int six = six_bits_of(*at);
        if (six < 0 || padded) {
            return pm__map_fail(job->reader, PM_ERR_FORMAT, line,
                                "the data is not base64 at \"%.12s\"", at);
        }
        bits = (bits & 0xFF) << 6 | (uint32_t)six;
        held += 6;
        if (held >= 8) held -= 8, bytes->start[bytes->size++] = (uint8_t)(bits >> held);
    }
    return true;
}

/* ---- Compression. Nothing is inflated past the room for the cells. ---- */

typedef enum { INFLATED, TOO_LONG, NO_MEMORY, DAMAGED } inflation;

/* It tells gzip from zlib by the header. */
static inflation inflate_zlib(byte_span in, byte_span *out, const char **reason) {
    z_stream stream = {.next_in = in.start,
                       .avail_in = (uInt)in.size,
                       .next_out = out->start,
                       .avail_out = (uInt)out->size};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) return NO_MEMORY;
    const int status = inflate(&stream, Z_FINISH);
    *reason = stream.msg ? stream.msg : "it ends too soon";
    out->size = stream.total_out;
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return INFLATED;
    if (status == Z_MEM_ERROR) return NO_MEMORY;
    return status == Z_BUF_ERROR && stream.avail_in ? TOO_LONG : DAMAGED;
}

static inflation inflate_zstd(byte_span in, byte_span *out, const char **reason) {
    out->size = ZSTD_decompress(out->start, out->size, in.start, in.size);
    if (!ZSTD_isError(out->size)) return INFLATED;
    *reason = ZSTD_getErrorName(out->size);
    if (ZSTD_getErrorCode(out->size) == ZSTD_error_memory_allocation) return NO_MEMORY;
    return ZSTD_getErrorCode(out->size) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
}

static bool decompress(const cell_job *job, const char *method, byte_span *bytes) {
    const byte_span in = *bytes;
    const char *reason = "";
    *bytes = (byte_span){(uint8_t *)job->cells, job->count * sizeof *job->cells};
    switch ((strcmp(method, "zstd") == 0 ? inflate_zstd : inflate_zlib)(in, bytes, &reason)) {
    case INFLATED:
        return true;
    case TOO_LONG:
        return pm__map_fail(job->reader, PM_ERR_FORMAT, job->line,
                            "the data inflates past the %zu cells that its width and height make",
                            job->count);
    case NO_MEMORY:
        return pm__map_fail(job->reader, PM_ERR_MEMORY, 0, "out of memory");
    default:
        return pm__map_fail(job->reader, PM_ERR_FORMAT, job->line, "the %s data is damaged: %s",
                            method, reason);
    }
}

/* `bytes` may be the cells themselves. */
static bool take_little_endian(const cell_job *job, byte_span bytes) {
    if (bytes.size % 4) {
        return pm__map_fail(job->reader, PM_ERR_FORMAT, job->line,
                            "the data has %zu bytes, but its %zu cells need 4 each", bytes.size,
                            job->count);
    }
    if (bytes.size / 4 != job->count) return refuse_count(job, bytes.size / 4);
    for (size_t i = 0; i < job->count; i++) {
        const uint8_t *b = bytes.start + 4 * i;
        job->cells[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return true;
}

bool pm__decode_cells(map_reader *reader, const tiled_node *data, const tiled_node *holder,
                      uint32_t *cells, size_t count) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const methods[] = {"none", "zlib", "gzip", "zstd", NULL};
    cell_job job = {reader, holder->text ? holder->text : "", holder->text_line, NULL, count};
    job.cells = cells;
    const bool is_base64 = pm__choice(reader, data, "encoding", encodings);
    const size_t method = pm__choice(reader, data, "compression", methods);
    if (!all_is_well(reader)) return false;
    if (!is_base64) return decode_numbers(&job);
    byte_span bytes;
    return decode_base64(&job, &bytes) && (!method || decompress(&job, methods[method], &bytes)) &&
           take_little_endian(&job, bytes);
}
