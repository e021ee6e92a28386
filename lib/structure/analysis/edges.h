/* A structure's edges as one vector: pairs i < j in row order, and the streams within each pair. */
#ifndef SST_ANALYSIS_EDGES_H
#define SST_ANALYSIS_EDGES_H

#include <speechstruct/comparison.h>

/* The caller's options over the defaults. Fails unless the structures can be compared with them. */
sst_status sst_comparison_options_read(sst_comparison_options *options,
                                       const sst_comparison_options *given,
                                       const sst_structure *const *structures, size_t count);

size_t sst_compared_streams(const sst_structure *structure, const sst_comparison_options *options);

/* Packs the edges among the `count` events at the indices `events`, equalised if the options say
 * so, and gives the size that they had. */
sst_status sst_pack_edges(const sst_structure *structure, const size_t *events, size_t count,
                          const sst_comparison_options *options, double *edges, double *size);

static inline double sst_squared_gap(const double *a, const double *b, size_t length) {
    double even = 0, odd = 0;
    size_t k = 0;
    for (; k + 1 < length; k += 2) {
        even += (a[k] - b[k]) * (a[k] - b[k]);
        odd += (a[k + 1] - b[k + 1]) * (a[k + 1] - b[k + 1]);
    }
    return even + odd + (k < length ? (a[k] - b[k]) * (a[k] - b[k]) : 0);
}

#endif
