/* A speaker's profile is their structure, their phones' means and their timing. A scale predicts
 * scores from profiles by kernel ridge regression on those of the speakers that it was learned
 * from.
 *
 * Below, M is the number of events, P that of their pairs, D the size of a token, L = P + M D +
 * SST_TIMINGS the length of a profile, and N the number of speakers. */
#ifndef SST_ASSESS_SCALE_H
#define SST_ASSESS_SCALE_H

#include "structure/assess/learner.h"
#include "structure/linear.h"

enum {
    SST_TIMINGS = 5,
    SST_MAX_AMOUNTS = 16
};

/* The mean squared lengths of a vector's edges, means and timing, and their sum. */
#define SST_EDGES_WEIGHT 1.0
#define SST_MEANS_WEIGHT 1.0
#define SST_TIMING_WEIGHT 0.3
#define SST_PROFILE_WEIGHT (SST_EDGES_WEIGHT + SST_MEANS_WEIGHT + SST_TIMING_WEIGHT)
/* Neighbours nearer than this count no more for it. */
#define SST_NEAREST_EDGE 0.3
/* Added to every kernel, it stands for an intercept. */
#define SST_CONSTANT_KERNEL 10.0

/* What a raw prediction is worth for one amount of speech. */
typedef struct sst_calibration {
    double log_tokens, intercept, slope, reach;
} sst_calibration;

/* The mean of a scale's speakers, with the best counting most. */
typedef struct sst_reference {
    double *values;  /* P + M D: edges and means, as in a profile */
    double *support; /* of each: the mean reliability behind it */
} sst_reference;

typedef struct sst_scale_numbers {
    double mean_score, least_score, most_score, expected_score;
    double least_event_score, most_event_score, fit_weight, event_reach;
} sst_scale_numbers;

struct sst_scale {
    sst_feature_type type;
    sst_conditions conditions;
    sst_name_table events;
    size_t speakers, amounts;
    bool scored, events_scored;
    sst_scale_accuracy accuracy;
    sst_scale_numbers numbers;
    sst_calibration calibrations[SST_MAX_AMOUNTS]; /* from the most speech to the least */
    /* One block, which starts with `factor`. */
    size_t block_size;
    double *factor;     /* D x D: the Cholesky factor of tokens' covariance within an event */
    double *log_priors; /* M */
    double *centre;     /* L: the mean profile */
    double *gains;      /* L: they give each part of a profile its weight */
    sst_reference reference;
    double *weights;          /* N: of each speaker's kernel in a score */
    double *severity_weights; /* N: the same for the root of how far events fall short in all */
    double *event_weights;    /* M x N */
    double *event_gains;      /* M x 2: of an event's edges, and of its mean */
    double *shortfalls;       /* M: below the best event score, on average */
    double *expected;         /* M: the reference's event scores */
    float *vectors;           /* N x L; only with scores */
};

static inline size_t sst_scale_pairs(const sst_scale *scale) {
    return sst_packed_size(scale->events.count - 1);
}

static inline size_t sst_scale_means_end(const sst_scale *scale) {
    return sst_scale_pairs(scale) + scale->events.count * sst_token_size(&scale->type);
}

static inline size_t sst_scale_length(const sst_scale *scale) {
    return sst_scale_means_end(scale) + SST_TIMINGS;
}

/* Where the edge between two different events is in a profile. */
static inline size_t sst_pair_index(size_t i, size_t j) {
    return i > j ? sst_packed_size(i - 1) + j : sst_packed_size(j - 1) + i;
}

/* Once the type, the events, the speakers and the two flags are set. */
sst_status sst_scale_allocate(sst_scale *scale);

/* A run of one speaker's tokens. `events` gives the scale's index for each of the speaker's events,
 * or M for one that it does not know. */
typedef struct sst_speech {
    const sst_learner *learner;
    size_t *events;
    size_t first, count;
} sst_speech;

/* All the learner's tokens. Release `events` with free(). */
sst_status sst_speech_start(sst_speech *speech, const sst_scale *scale, const sst_learner *learner);

typedef struct sst_profile {
    size_t tokens;
    double *values;      /* L: edges, means, timing */
    double *reliability; /* L: from 0, for what was not heard, toward 1 */
    double *counts;      /* M */
    double *fits;  /* M: how surely its tokens are recognised, relative to the speaker's others */
    float *vector; /* L: the values as the regression takes them */
} sst_profile;

sst_status sst_profile_start(sst_profile *profile, const sst_scale *scale);
void sst_profile_clear(sst_profile *profile);

/* Fills all but `vector`, and `fits` only if there is a `reference`. */
sst_status sst_profile_measure(sst_profile *profile, const sst_scale *scale,
                               const sst_speech *speech, const sst_reference *reference);
void sst_profile_standardise(const sst_profile *profile, const sst_scale *scale);

/* The kernel of two vectors, over their values from `first` to `end`. */
double sst_kernel(const float *a, const float *b, size_t first, size_t end, double weight);

/* Of the whole vector with each speaker's. */
void sst_kernels(const sst_scale *scale, const float *vector, double *kernels);

/* What one event's own edges and mean add to that. */
double sst_event_kernel(const sst_scale *scale, size_t event, const float *a, const float *b);

/* The correlation of a profile's edges with a reference's, times the share of them that it keeps.
 */
double sst_likeness(const sst_scale *scale, const sst_profile *profile,
                    const sst_reference *reference);

/* How far a speaker's events fall short, as a multiple of the average speaker's. */
static inline double sst_severity(double predicted) {
    return pow(fmax(1 + predicted, 0.2), 2);
}

/* How much an event's score varies about its prediction, relatively. */
static inline double sst_event_spread(double severity) {
    return pow(severity, 2.0 / 3);
}

static inline double sst_event_noise(double tokens) {
    return 1 + 2 / tokens;
}

/* An event's score from the regression's `residual`; and what `fit` adds, for a weight of 1. */
double sst_event_prediction(const sst_scale *scale, size_t event, double severity, double residual);
double sst_fit_term(const sst_scale *scale, double prediction, double fit);

#endif
