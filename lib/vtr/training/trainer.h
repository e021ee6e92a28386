/* The fields of a trainer, and the parts of the M-step. */
#ifndef SST_VTR_TRAINING_TRAINER_H
#define SST_VTR_TRAINING_TRAINER_H

#include "vtr/training/statistics.h"

/* The search for the channel, which changes the observations and so precedes the iterations. */
typedef struct sst_channel_search {
    bool settled;
    size_t passes;
} sst_channel_search;

struct sst_trainer {
    sst_trainer_options options;
    sst_model *prior, *model;
    sst_channel_search channel;
    size_t passes;
    double frames; /* in each pass */
    bool finished;
    sst_pass pass;
};

sst_status sst_trainer_check_options(const sst_trainer_options *options);

/* Sets the `pass` of a model that the trainer is to hold after that many passes. */
sst_status sst_stamp_model(sst_model *model, const sst_trainer_options *options, size_t passes);

/* Moves the search on by a pass, and `equaliser` with it. Gives whether that has changed, which
 * makes the rest of the statistics useless. */
bool sst_search_channel(sst_channel_search *search, const sst_totals *totals, double *equaliser);

/* Makes the model that maximises the penalised bound under the statistics' posteriors, and gives
 * that bound. Free `*model` even after a failure. */
sst_status sst_maximise(const sst_trainer *trainer, const sst_statistics *statistics,
                        sst_model **model, double *bound);

/* A prior on one dimension of a Gaussian: as if there had been that many more frames. */
typedef struct sst_gaussian_prior {
    double mean, variance;
    double mean_frames, variance_frames;
    bool fixed_mean;
} sst_gaussian_prior;

/* Eq. 6 and 7 for dimension n of the sums. Gives the expected log likelihood plus the log prior. */
double sst_fit_gaussian(const double *sums, size_t dimension, size_t n, sst_gaussian_prior prior,
                        double *mean, double *precision);

/* Eq. 5 for one resonance in one state. */
typedef struct sst_dynamics {
    double target, rate, step_sd;
} sst_dynamics;

typedef struct sst_dynamics_problem {
    const sst_model *model;
    size_t k;
    const double *firm, *loose; /* sums of steps */
    sst_dynamics yielding;      /* the rate and step of the loose form */
    sst_dynamics prior;
    double target_frames, rate_frames; /* the prior's weights; the latter is the step's too */
    double anchor;                     /* the weight of each frame's distance from the target */
    bool target_only;
    double most_rate;
} sst_dynamics_problem;

/* The expected logarithm of Eq. 10. */
double sst_steps_log_probability(const sst_dynamics_problem *problem, sst_dynamics dynamics);

/* Improves `dynamics`, and gives that logarithm plus the log prior. */
double sst_fit_dynamics(const sst_dynamics_problem *problem, sst_dynamics *dynamics);

/* Sets the transitions and the cues' Gaussians, and adds their terms to `bound`. `states` gives
 * each row's state, and the model's first states are the prior's. */
sst_status sst_fit_phones(sst_model *model, const sst_model *prior,
                          const sst_statistics *statistics, const size_t *states, double *bound);

#endif
