/* Many Gaussians side by side, so that a vector holds the same cell of several, and the closed
 * forms of the distances between all their pairs. */
#ifndef SST_STRUCTURE_PAIRWISE_H
#define SST_STRUCTURE_PAIRWISE_H

#include "base/isa.h"
#include "structure/linear.h"

#include <speechstruct/mixture.h>

enum {
    SST_PAIRWISE_LANES = 8 /* Gaussians in a block: the widest vector of doubles */
};

typedef struct sst_pairwise sst_pairwise;

typedef struct sst_pairwise_kernels {
    /* Fills `derived` for the Gaussians of one block. */
    void (*derive)(const sst_pairwise *table, size_t block);
    /* The distances from Gaussian `row` to each later one, to their own places in `distances`. */
    void (*measure)(const sst_pairwise *table, size_t row, double *distances);
} sst_pairwise_kernels;
SST_DECLARE_KERNELS(sst_pairwise_kernels);

/* A Gaussian is a list of fields: its mean, then three packed matrices. */
struct sst_pairwise {
    const sst_pairwise_kernels *kernels;
    sst_distance kind;
    bool corrected; /* whether `noise` is subtracted */
    size_t count, dimension, fields;
    size_t covariance; /* where each matrix starts among the fields */
    size_t noise;      /* the sampling covariance of the mean */
    size_t derived;    /* Kullback-Leibler: the precision. Bhattacharyya: 1 / sqrt of each pivot */
    double *cells;     /* blocks x fields x SST_PAIRWISE_LANES */
    double *work;      /* fields x SST_PAIRWISE_LANES */
};

/* Field f of Gaussian `index` is at f x SST_PAIRWISE_LANES from here. */
static inline double *sst_pairwise_gaussian(const sst_pairwise *table, size_t index) {
    return table->cells + index / SST_PAIRWISE_LANES * table->fields * SST_PAIRWISE_LANES +
           index % SST_PAIRWISE_LANES;
}

sst_status sst_pairwise_start(sst_pairwise *table, size_t count, size_t dimension,
                              sst_distance kind);
void sst_pairwise_clear(sst_pairwise *table);

/* `covariance` and `noise` are packed; `noise` may be NULL. */
void sst_pairwise_set(const sst_pairwise *table, size_t index, const double *mean,
                      const double *covariance, const double *noise);

/* Fills the upper triangle of `distances`, count x count. `progress` may be NULL. */
sst_status sst_pairwise_measure(const sst_pairwise *table, double *distances, sst_progress progress,
                                void *context);

#endif
