/** @file
 * How far two vowels have merged: Pillai's trace and the Bhattacharyya affinity, with intervals.
 *
 * Both are the same in hertz as after Lobanov's normalisation. Neither uses random numbers.
 */
#ifndef SPEECHSTRUCT_MERGER_H
#define SPEECHSTRUCT_MERGER_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

#define SST_MAX_MERGER_DIMENSION 8 /**< The most values of one token. */

/** An estimate and its confidence interval, which always holds it. NaN if the tokens are too few,
 * or lie on a line. */
typedef struct sst_merger_score {
    double value; /**< From 0 to 1. */
    double low;   /**< The lower limit. */
    double high;  /**< The upper limit. */
} sst_merger_score;

/** Two vowels, compared. */
typedef struct sst_merger {
    /** As R's `manova(tokens ~ vowel)` gives it: 0 if they are merged, and 1 if they are far apart.
     * The limits are L / (L + N) for the noncentralities L at which the observed F statistic of the
     * N tokens lies at each end of the noncentral F distribution. */
    sst_merger_score pillai;
    double p_value; /**< The chance of so high a trace if the vowels had one mean. */
    /** exp(-D), for the Bhattacharyya distance D between Gaussians with each vowel's mean and
     * unbiased covariance: 1 if they are merged. The limits come from the jackknife. */
    sst_merger_score affinity;
} sst_merger;

/** Compares two sets of tokens, each a row of `dimension` finite values, such as F1 and F2.
 * `confidence` is above 0 and below 1, such as 0.95. It takes time in proportion to the tokens. */
SST_API sst_status sst_merger_of(const double *first, size_t first_count, const double *second,
                                 size_t second_count, size_t dimension, double confidence,
                                 sst_merger *merger);

SST_END_DECLS

#endif
