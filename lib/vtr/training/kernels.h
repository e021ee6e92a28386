/* The E-step's inner loops. Each adds up a run of a block's frames that share a state. */
#ifndef SST_VTR_TRAINING_KERNELS_H
#define SST_VTR_TRAINING_KERNELS_H

#include "vtr/block.h"

typedef struct sst_run {
    size_t first, count;
} sst_run;

/* Expectations under one resonance's posterior. x and y are as in statistics.h. */
typedef struct sst_chain_sums {
    float variances[SST_MAX_STRIDE];      /* of each cepstrum of Eq. 3, weighted */
    float from[SST_MAX_FREQUENCY_LEVELS]; /* the posterior of y */
    double x, xx, xy;
    double search; /* as in sst_totals */
} sst_chain_sums;

typedef struct sst_training_kernels {
    /* Just after resonance k has been closed. `positions` are its levels' x, or NULL to leave out
     * the steps. */
    void (*sum_chain)(const sst_block *block, size_t k, sst_run run, const float *positions,
                      sst_chain_sums *sums);
} sst_training_kernels;

SST_DECLARE_KERNELS(sst_training_kernels);

#endif
