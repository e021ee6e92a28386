/* From the events' samples to the distances between them. */
#ifndef SST_STRUCTURE_ESTIMATOR_H
#define SST_STRUCTURE_ESTIMATOR_H

#include "structure/pairwise.h"
#include "structure/sample.h"

/* What the corrected estimator does to one stream of one event. It is worked out from the sample
 * itself, and held through the bootstrap. */
typedef struct sst_correction {
    double share; /* of the pooled covariance */
    double kept;  /* of its own covariance; the rest is the pooled one */
    double noise_gain;
    double widening; /* of the blended covariance */
} sst_correction;

typedef struct sst_estimate {
    sst_structure_options options;
    sst_layout layout;
    sst_sample *samples;
    size_t count;
    size_t *donors; /* the samples of two or more tokens */
    size_t donor_count;
    sst_pairwise tables[2]; /* for the streams of full width, and for a narrower last one */
    double *gaussians;      /* count + 1, the last for their mean */
    double *square;         /* room for one unpacked matrix */
    sst_correction *corrections;
} sst_estimate;

static inline sst_correction *sst_estimate_corrections(const sst_estimate *estimate,
                                                       const sst_stream *stream) {
    return estimate->corrections + (size_t)(stream - estimate->layout.streams) * estimate->count;
}

/* Whether enough events have several tokens to tell how tokens vary. */
static inline bool sst_estimate_is_repeated(const sst_estimate *estimate) {
    return 2 * estimate->donor_count >= estimate->count;
}

/* With `options` and `layout` set: makes room for `capacity` samples. */
sst_status sst_estimate_start(sst_estimate *estimate, size_t capacity);

/* Whether the next sample, `samples[count]`, has frames enough for the estimator. */
bool sst_estimate_can_use(const sst_estimate *estimate);

/* Called once all the samples are in. */
sst_status sst_estimate_prepare(sst_estimate *estimate);
void sst_estimate_clear(sst_estimate *estimate);

/* Fills the upper triangle of `distances` for one stream and one weighting of the tokens. They are
 * not yet held to zero or more. Numerical estimates add to `variances`, which may be NULL. */
sst_status sst_estimate_distances(sst_estimate *estimate, size_t trial, size_t stream,
                                  double *distances, double *variances);

/* The Gaussian of a sample, or for `count` their mean, in the stream last estimated. */
sst_gaussian sst_estimate_gaussian(const sst_estimate *estimate, size_t index);

/* Leaves the Cholesky factor of that Gaussian's covariance in `square`. False if it has none. */
bool sst_estimate_factor(const sst_estimate *estimate, size_t index, size_t size);

/* Corrects the samples' Gaussians in place. */
sst_status sst_estimate_correct(const sst_estimate *estimate, const sst_stream *stream);

/* How much of a covariance to take from the pooled one, when the tokens tell nothing better. */
double sst_shrinkage(size_t tokens);

/* The same as sst_estimate_distances() for mixtures, once `table` holds the single Gaussians. */
sst_status sst_estimate_mixtures(const sst_estimate *estimate, size_t trial,
                                 const sst_stream *stream, sst_pairwise *table, double *distances,
                                 double *variances);

/* Gives a finished structure its intervals, adding 1 to `*steps` for each matrix estimated. */
sst_status sst_estimate_intervals(sst_estimate *estimate, sst_structure *structure, size_t *steps);

#endif
