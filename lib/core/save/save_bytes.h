/* Little-endian numbers, out of and into bytes. */
#ifndef PM_CORE_SAVE_BYTES_H
#define PM_CORE_SAVE_BYTES_H

#include "../base/digest.h"
#include "../base/fixed.h"

#if (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) && !defined(PM_PORTABLE)

PM_HOT void store_number(uint8_t *bytes, size_t size, uint64_t value) {
    memcpy(bytes, &value, size);
}

PM_HOT uint64_t load_number(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

#else

PM_HOT void store_number(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

PM_HOT uint64_t load_number(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

#endif

/* ---- Writing ---- */

/* One walk over a world serves for its size, its save and its hash, so the three cannot differ. */
typedef enum { WRITER_MEASURES, WRITER_STORES, WRITER_DIGESTS } writer_job;

typedef struct {
    writer_job job;
    uint8_t *bytes; /* to store: as many as were measured */
    uint64_t size, digest;
} save_writer;

PM_HOT void put_number(save_writer *out, size_t size, uint64_t value) {
    if (out->job == WRITER_STORES) store_number(out->bytes + out->size, size, value);
    if (out->job == WRITER_DIGESTS) out->digest = digest_with(out->digest, value);
    out->size += size;
}

PM_HOT void put_signed(save_writer *out, size_t size, int32_t value) {
    put_number(out, size, (uint32_t)value);
}

PM_HOT void put_handle(save_writer *out, pm_mob mob) {
    put_number(out, 8, (uint64_t)mob.generation << 32 | mob.slot);
}

PM_HOT void put_bytes(save_writer *out, const void *bytes, size_t size) {
    if (out->job == WRITER_STORES && size) memcpy(out->bytes + out->size, bytes, size);
    for (size_t i = 0; out->job == WRITER_DIGESTS && i < size; i += 8) {
        const uint8_t *word = (const uint8_t *)bytes + i;
        out->digest = digest_with(out->digest, size - i >= 8 ? load_number(word, 8)
                                                             : load_number(word, size - i));
    }
    out->size += size;
}

/* ---- Reading ---- */

/* After a fault every number is still within its range, so a caller need look only once. */
typedef struct {
    const uint8_t *at, *end;
    const char *fault; /* the first field that was out of range, or past the end */
} save_reader;

PM_HOT void blame_field(save_reader *in, bool wrong, const char *field) {
    if (PM_RARELY(wrong) && !in->fault) in->fault = field;
}

/* Null past the end. */
PM_HOT const uint8_t *take_bytes(save_reader *in, size_t size) {
    if (PM_RARELY((size_t)(in->end - in->at) < size)) {
        blame_field(in, true, "length");
        return NULL;
    }
    in->at += size;
    return in->at - size;
}

PM_HOT uint64_t take_number(save_reader *in, size_t size) {
    const uint8_t *bytes = take_bytes(in, size);
    return bytes ? load_number(bytes, size) : 0;
}

PM_HOT uint32_t take_unsigned(save_reader *in, size_t size, const char *field, uint32_t least,
                              uint32_t most) {
    const uint32_t value = (uint32_t)take_number(in, size);
    const bool wrong = value < least || value > most;
    blame_field(in, wrong, field);
    return PM_RARELY(wrong) ? least : value;
}

/* `size` is 2 or 4. */
PM_HOT int32_t take_signed(save_reader *in, size_t size, const char *field, int32_t least,
                           int32_t most) {
    const int64_t sign = INT64_C(1) << (8 * size - 1);
    const int64_t value = ((int64_t)take_number(in, size) ^ sign) - sign;
    const bool wrong = value < least || value > most;
    blame_field(in, wrong, field);
    return PM_RARELY(wrong) ? least : (int32_t)value;
}

PM_HOT pm_mob take_handle(save_reader *in) {
    const uint64_t both = take_number(in, 8);
    return (pm_mob){(uint32_t)both, (uint32_t)(both >> 32)};
}

#endif
