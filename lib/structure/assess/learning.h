/* The steps by which a scale is learned. */
#ifndef SST_ASSESS_LEARNING_H
#define SST_ASSESS_LEARNING_H

#include "structure/assess/scale.h"

/* Kernel ridge regression, whose errors with each speaker left out have a closed form. */
typedef struct sst_regression {
    size_t count;
    double *inverse; /* count x count: of the kernels, with the ridge on their diagonal */
    double *factor;
} sst_regression;

sst_status sst_regression_start(sst_regression *regression, size_t capacity);
void sst_regression_clear(sst_regression *regression);

/* Once `count` is set, and `factor` holds the kernels and the ridge. */
sst_status sst_regression_invert(sst_regression *regression);

/* The kernels' `weights` for `targets`, and what is predicted for each without it. */
void sst_regression_fit(const sst_regression *regression, const double *targets, double *weights,
                        double *held_out);

/* The prediction from `kernels` of the regression that never saw `speaker`. */
double sst_regression_predict_without(const sst_regression *regression, const double *weights,
                                      const double *kernels, size_t speaker);

typedef struct sst_learning {
    sst_scale *scale;
    sst_scale_options options;
    const double *scores; /* may be NULL */
    sst_speech *speeches;
    sst_profile *profiles;
    double *merits;  /* how much each speaker counts in the reference */
    double *kernels; /* N x N */
    double ridge;
    sst_regression regression;
    sst_reference others; /* room for a reference without one speaker */
} sst_learning;

/* Settles the scale's events, allocates it, and gives it its covariance, its centre, its gains and
 * its reference. Fills `speeches`, `profiles` and `merits`. */
sst_status sst_learn_corpus(sst_learning *work, const sst_learner *const *learners);

/* The reference of all the speakers but `without`, which may be N. */
void sst_learn_reference(const sst_learning *work, size_t without, const sst_reference *reference);

/* Tries the scale on each speaker, left out, with less and less of their speech. */
sst_status sst_learn_calibrations(sst_learning *work);

/* Needs `kernels` and `ridge`, and overwrites `regression`. */
sst_status sst_learn_event_scores(sst_learning *work);

#endif
