#ifndef SST_FRONTEND_DECLIP_KERNELS_H
#define SST_FRONTEND_DECLIP_KERNELS_H

#include "base/isa.h"

#include <stddef.h>

/* A frame's lowest and highest values, and how many samples have one of the two. */
typedef struct sst_extremes {
    float lowest, highest;
    size_t count;
} sst_extremes;

/* The least step between two samples but for 0, and the greatest onto a run at each extreme. */
typedef struct sst_steps {
    float least, onto_lowest, onto_highest;
} sst_steps;

typedef struct sst_declip_kernels {
    /* `length` is more than SST_MAX_LANES + 1. */
    sst_extremes (*extremes)(const float *samples, size_t length);
    sst_steps (*steps)(const float *samples, size_t length, sst_extremes extremes);
    /* sums[lag] = the sum of a[i] b[i + lag] over i < `length`, for `lags` rounded up to a multiple
     * of SST_MAX_LANES. */
    void (*correlate)(const double *a, const double *b, size_t length, size_t lags, double *sums);
} sst_declip_kernels;

SST_DECLARE_KERNELS(sst_declip_kernels);

#endif
