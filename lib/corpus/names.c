#include "corpus/names.h"

#include "base/memory.h"

static size_t *slot_of(const sst_names *names, const char *name) {
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *at = name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    size_t mask = names->slot_count - 1, at = (size_t)(hash ^ hash >> 32) & mask;
    while (names->slots[at] && strcmp(names->items[names->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

size_t sst_names_find(const sst_names *names, const char *name) {
    size_t found = names->count ? *slot_of(names, name) : 0;
    return found ? found - 1 : names->count;
}

static sst_status grow(sst_names *names) {
    size_t slot_count = sst_max_size(16, 2 * names->slot_count);
    char **items = realloc((void *)names->items, slot_count / 2 * sizeof *items);
    names->items = items ? items : names->items;
    size_t *slots = items ? calloc(slot_count, sizeof *slots) : NULL;
    if (!slots)
        return SST_NO_MEMORY();
    free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (size_t i = 0; i < names->count; i++)
        *slot_of(names, items[i]) = i + 1;
    return SST_OK;
}

sst_status sst_names_add(sst_names *names, const char *name, size_t *index, bool *added) {
    if (2 * names->count == names->slot_count)
        SST_TRY(grow(names));
    size_t *slot = slot_of(names, name);
    if (added)
        *added = !*slot;
    if (!*slot) {
        names->items[names->count] = strdup(name);
        if (!names->items[names->count])
            return SST_NO_MEMORY();
        *slot = ++names->count;
    }
    if (index)
        *index = *slot - 1;
    return SST_OK;
}

void sst_names_clear(sst_names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free((void *)names->items);
    free(names->slots);
    *names = (sst_names){0};
}
