/* A set of strings, each with the index at which it joined. */
#ifndef SST_CORPUS_SET_H
#define SST_CORPUS_SET_H

#include <speechstruct/common.h>

#include <stdbool.h>

/* Starts zeroed. */
typedef struct sst_set {
    char **items; /* copies, in order of joining */
    size_t count;
    size_t *slots; /* a hash table of index + 1, at most half full */
    size_t slot_count;
} sst_set;

/* The index of `name`, or `set->count` if it is not there. */
size_t sst_set_find(const sst_set *set, const char *name);

/* The same, adding it if it is new. Either of `index` and `added` may be NULL. */
sst_status sst_set_add(sst_set *set, const char *name, size_t *index, bool *added);

void sst_set_clear(sst_set *set);

#endif
