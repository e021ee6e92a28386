/* A set of strings, each with the index at which it joined. */
#ifndef SST_CORPUS_NAMES_H
#define SST_CORPUS_NAMES_H

#include <speechstruct/common.h>

#include <stdbool.h>

/* Starts zeroed. */
typedef struct sst_names {
    char **items; /* copies, in order of joining */
    size_t count;
    size_t *slots; /* a hash table of index + 1, at most half full */
    size_t slot_count;
} sst_names;

/* The index of `name`, or `names->count` if it is not there. */
size_t sst_names_find(const sst_names *names, const char *name);

/* The same, adding it if it is new. Either of `index` and `added` may be NULL. */
sst_status sst_names_add(sst_names *names, const char *name, size_t *index, bool *added);

void sst_names_clear(sst_names *names);

#endif
