#include "lookup.h"

typedef struct lookup_entry {
    const char *text;
    size_t length;
    uint32_t number;
} lookup_entry;

/* The entry with that text, or the free one where it belongs. The hash is FNV-1a. */
static lookup_entry *entry_for(const text_lookup *lookup, const char *text, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    for (size_t at = hash ^ hash >> 16;; at++) {
        lookup_entry *entry = &lookup->entries[at & (lookup->capacity - 1)];
        if (!entry->number || (entry->length == length && memcmp(entry->text, text, length) == 0))
            return entry;
    }
}

uint32_t pm__look_up(const text_lookup *lookup, const char *text, size_t length) {
    return lookup->count ? entry_for(lookup, text, length)->number : 0;
}

static bool enlarge(map_reader *reader, text_lookup *lookup) {
    const text_lookup old = *lookup;
    const size_t capacity = old.capacity ? 2 * old.capacity : 64;
    lookup_entry *entries = pm__map_take(reader, &reader->scratch, capacity, sizeof *entries);
    if (!entries) return false;
    *lookup = (text_lookup){entries, capacity, old.count};
    for (size_t i = 0; i < old.capacity; i++) {
        const lookup_entry *entry = &old.entries[i];
        if (entry->number) *entry_for(lookup, entry->text, entry->length) = *entry;
    }
    return true;
}

bool pm__add_to_lookup(map_reader *reader, text_lookup *lookup, const char *text, size_t length,
                       uint32_t number) {
    if (2 * lookup->count >= lookup->capacity && !enlarge(reader, lookup)) return false;
    *entry_for(lookup, text, length) = (lookup_entry){text, length, number};
    lookup->count++;
    return true;
}
