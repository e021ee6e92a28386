/* Indices in the order of their keys. */
#ifndef SST_ANALYSIS_RANKING_H
#define SST_ANALYSIS_RANKING_H

#include <stdlib.h>

typedef struct sst_ranked {
    double key;
    size_t index;
} sst_ranked;

static inline int sst_compare_ranked(const void *left, const void *right) {
    const sst_ranked *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* The least key first; of equal keys, the least index. */
static inline void sst_rank(sst_ranked *items, size_t count) {
    qsort(items, count, sizeof *items, sst_compare_ranked);
}

#endif
