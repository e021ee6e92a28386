/* The pooled estimator. Every event has the same covariance W, so a squared edge is d' inv(W) d / 8
 * for the difference d of two means, less what chance alone would give. Tokens count alike whatever
 * their lengths, and so do all but the rarest events, so the text matters little. Every step
 * commutes with an affine map. */
#ifndef SST_STRUCTURE_POOLED_POOL_H
#define SST_STRUCTURE_POOLED_POOL_H

#include "structure/sample.h"

/* The tokens of all the events, each reduced to its mean. */
typedef struct sst_pool {
    size_t size, count, tokens;
    size_t *first;     /* count + 1: where each event's tokens start */
    double *means;     /* count x size: the means of the tokens' means */
    double *residuals; /* tokens x size: each token's mean less its event's */
    double *within;    /* the covariance of frames within a token */
    double *between;   /* that of tokens within an event; W is the sum of the two */
    double within_freedom;
    double *weights; /* of each event's tokens in `between` */
} sst_pool;

static inline size_t sst_pool_tokens(const sst_pool *pool, size_t event) {
    return pool->first[event + 1] - pool->first[event];
}

/* The degrees of freedom of `between`. */
static inline double sst_pool_freedom(const sst_pool *pool) {
    return (double)(pool->tokens - pool->count);
}

/* Fills a zeroed pool, which must be cleared even after a failure. */
sst_status sst_pool_start(sst_pool *pool, const sst_sample *samples, size_t count,
                          const sst_layout *layout);
void sst_pool_clear(sst_pool *pool);

/* The events of a pool as points, in a space where squared distances are Mahalanobis distances. */
typedef struct sst_metric {
    size_t size, count;
    double *map;      /* size x size: a row of features times this is a point */
    double *points;   /* count x size, centred */
    double *chance;   /* the expected squared error of each point */
    double *pulls;    /* each point times the covariance of those errors, scaled to a trace of 1 */
    double evenness;  /* the effective number of directions in which the errors lie */
    double inflation; /* how much too large the inverse of the estimated W was */
    double roughness; /* the relative variance that its error leaves in a squared distance */
    double size_roughness; /* the same in the squared size */
} sst_metric;

/* Fills a zeroed metric with the sum over `streams`, each of which has a covariance of its own. It
 * must be cleared even after a failure. */
sst_status sst_metric_start(sst_metric *metric, const sst_pool *pool, const sst_stream *streams,
                            size_t stream_count, sst_covariance covariance);
void sst_metric_clear(sst_metric *metric);

/* Writes `count` rows of features as points. */
void sst_metric_apply(const sst_metric *metric, const double *rows, size_t count, double *points);

/* Fills `p_values`, count x count, by shuffling each two events' tokens between them. */
sst_status sst_permutation_tests(const sst_pool *pool, const sst_metric *metric,
                                 const sst_structure_options *options, double *p_values);

/* Gives `structure`, whose events are the samples', its edges and any intervals and tests. */
sst_status sst_estimate_pooled(sst_structure *structure, const sst_sample *samples,
                               const sst_layout *layout, const sst_structure_options *options);

#endif
