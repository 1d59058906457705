/* From the bytes that an editor saved to one form of text. */
#include "reader.h"

typedef enum { UTF_8, UTF_16_LITTLE, UTF_16_BIG, WINDOWS_1252 } text_encoding;

enum { NO_CHARACTER = 0x110000, REPLACEMENT = 0xFFFD };

typedef struct {
    const uint8_t *next, *end;
    text_encoding encoding;
} byte_cursor;

static uint32_t take_utf_8(byte_cursor *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = *at->next++;
    if (lead < 0x80) return lead;
    const int more = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (!more || lead >= 0xF8 || at->end - at->next < more) return NO_CHARACTER;
    uint32_t code = lead & (0x3Fu >> more);
    for (int i = 0; i < more; i++) {
        if ((at->next[i] & 0xC0) != 0x80) return NO_CHARACTER;
        code = code << 6 | (at->next[i] & 0x3Fu);
    }
    at->next += more;
    return code < least[more] || code >> 11 == 0x1B ? NO_CHARACTER : code;
}

static uint32_t take_pair(byte_cursor *at) {
    const uint32_t first = *at->next++;
    if (at->next == at->end) return REPLACEMENT;
    const uint32_t second = *at->next++;
    return at->encoding == UTF_16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t take_utf_16(byte_cursor *at) {
    const uint32_t high = take_pair(at);
    if (high >> 11 != 0x1B) return high;
    if (high >= 0xDC00 || at->next == at->end) return REPLACEMENT;
    const uint32_t low = take_pair(at);
    return low >> 10 == 0x37 ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : REPLACEMENT;
}

static uint32_t take_windows_1252(byte_cursor *at) {
    static const uint16_t from_0x80[] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    const uint8_t byte = *at->next++;
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

static uint32_t take_character(byte_cursor *at) {
    if (at->encoding == UTF_8) return take_utf_8(at);
    return at->encoding == WINDOWS_1252 ? take_windows_1252(at) : take_utf_16(at);
}

/* Returns its length. With no `out` it only measures. */
static size_t put_character(char *out, uint32_t code) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (!out) return more + 1;
    for (size_t i = more; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(lead[more] | code);
    return more + 1;
}

static bool is_utf_8(byte_cursor at) {
    while (at.next < at.end) {
        if (take_utf_8(&at) >= NO_CHARACTER) return false;
    }
    return true;
}

static byte_cursor start_of(const uint8_t *bytes, size_t size) {
    byte_cursor at = {bytes, bytes + size, UTF_8};
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))) {
        at.encoding = UTF_16_LITTLE;
    } else if (size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]))) {
        at.encoding = UTF_16_BIG;
    } else {
        if (size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) at.next += 3;
        if (!is_utf_8(at)) at.encoding = WINDOWS_1252;
    }
    return at;
}

/* With no `out` it only measures. Zero bytes and Ctrl-Z may pad the end, but stand nowhere else. */
static bool convert(map_reader *reader, byte_cursor at, char *out, size_t *size) {
    uint32_t line = 1;
    size_t returns = 0;
    bool ended = false;
    for (*size = 0; at.next < at.end;) {
        const uint32_t code = take_character(&at);
        if (code == '\r') {
            returns++;
            continue;
        }
        /* A file that was converted twice has "\r\r\n". */
        for (returns = code == '\n' ? 1 : returns; returns; returns--, line++)
            *size += put_character(out ? out + *size : NULL, '\n');
        if (!code || code == 0x1A) {
            ended = true;
        } else if (code != '\n' && ended) {
            return pm__map_fail(reader, PM_ERR_FORMAT, line, "it is not text: it has a zero byte");
        } else if (code != '\n' && (code != 0xFEFF || *size)) {
            *size += put_character(out ? out + *size : NULL, code);
        }
    }
    if (returns) *size += put_character(out ? out + *size : NULL, '\n');
    return true;
}

bool pm__decode_text(map_reader *reader, const void *bytes, size_t size, map_text *text) {
    if (size > PM_MAP_MAX_FILE_SIZE - reader->bytes_read) {
        return pm__map_fail(reader, PM_ERR_RANGE, 0, "it is past the limit of %d bytes",
                            PM_MAP_MAX_FILE_SIZE);
    }
    reader->bytes_read += size;
    const byte_cursor start = start_of(size ? bytes : "", size);
    if (!convert(reader, start, NULL, &text->size)) return false;
    text->bytes = pm__map_take(reader, &reader->scratch, text->size + 1, 1);
    return text->bytes && convert(reader, start, text->bytes, &text->size);
}
