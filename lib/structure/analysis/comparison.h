#ifndef SST_ANALYSIS_COMPARISON_H
#define SST_ANALYSIS_COMPARISON_H

#include "structure/analysis/edges.h"
#include "structure/analysis/matching.h"

#include <stdbool.h>

/* One structure over the shared events. */
typedef struct sst_compared {
    double size, unit; /* the edges that are compared are its own divided by `unit` */
    bool has_size;
    double *low, *high; /* its edges' intervals, pair by pair, also divided; may be NULL */
    double *rarity;     /* of each event: 1 / tokens */
    double z;           /* the intervals' half-width, in deviations */
    double scale_error; /* the relative deviation of its size */
} sst_compared;

struct sst_comparison {
    sst_comparison_options options;
    sst_matching matching;
    size_t count, streams, length;
    double *edges; /* count x length */
    sst_compared *structures;
};

static inline bool sst_comparison_holds(const sst_comparison *c, size_t first, size_t second) {
    return c && first < c->count && second < c->count;
}

static inline const double *sst_comparison_edges(const sst_comparison *c, size_t structure) {
    return c->edges + structure * c->length;
}

/* Copies the intervals of `structure`, if it has any, among the `count` events at `events`. */
sst_status sst_compared_take_intervals(sst_compared *compared, const sst_structure *structure,
                                       const size_t *events, size_t count);

#endif
