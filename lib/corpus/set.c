#include "corpus/set.h"

#include "base/memory.h"

static size_t *slot_of(const sst_set *set, const char *name) {
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *at = name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    size_t mask = set->slot_count - 1, at = (size_t)(hash ^ hash >> 32) & mask;
    while (set->slots[at] && strcmp(set->items[set->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &set->slots[at];
}

size_t sst_set_find(const sst_set *set, const char *name) {
    size_t found = set->count ? *slot_of(set, name) : 0;
    return found ? found - 1 : set->count;
}

static sst_status grow(sst_set *set) {
    size_t slot_count = sst_max_size(16, 2 * set->slot_count);
    char **items = realloc((void *)set->items, slot_count / 2 * sizeof *items);
    set->items = items ? items : set->items;
    size_t *slots = items ? calloc(slot_count, sizeof *slots) : NULL;
    if (!slots)
        return SST_NO_MEMORY();
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (size_t i = 0; i < set->count; i++)
        *slot_of(set, items[i]) = i + 1;
    return SST_OK;
}

sst_status sst_set_add(sst_set *set, const char *name, size_t *index, bool *added) {
    if (2 * set->count == set->slot_count)
        SST_TRY(grow(set));
    size_t *slot = slot_of(set, name);
    if (added)
        *added = !*slot;
    if (!*slot) {
        set->items[set->count] = strdup(name);
        if (!set->items[set->count])
            return SST_NO_MEMORY();
        *slot = ++set->count;
    }
    if (index)
        *index = *slot - 1;
    return SST_OK;
}

void sst_set_clear(sst_set *set) {
    for (size_t i = 0; i < set->count; i++)
        free(set->items[i]);
    free((void *)set->items);
    free(set->slots);
    *set = (sst_set){0};
}
