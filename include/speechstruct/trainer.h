/** @file
 * Training a model by expectation-maximisation (Eq. 6-7 and 12-13). It needs no reference formants.
 *
 * sst_trainer_run() trains on recordings in memory. For a corpus of any size, make passes yourself
 * until sst_trainer_finished():
 *
 * 1. Make statistics with sst_statistics_new(), and a tracker of sst_trainer_model().
 * 2. Join them with sst_tracker_set_statistics(), and track every recording, with or without
 *    labels. Threads and processes gather their own statistics, for sst_statistics_merge().
 * 3. Free the trackers, and call sst_trainer_update().
 *
 * Sums are exact, so the model does not depend on how the corpus is shared out. A trainer or a set
 * of statistics is changed by one thread at a time; calls that take it as `const` may overlap.
 */
#ifndef SPEECHSTRUCT_TRAINER_H
#define SPEECHSTRUCT_TRAINER_H

#include <speechstruct/tracker.h>

SST_BEGIN_DECLS

/** A training in progress: the starting model, which centres the priors, and the best so far. */
typedef struct sst_trainer sst_trainer;

/** The sums of one pass over recordings. Their size depends on the number of phones alone. */
typedef struct sst_statistics sst_statistics;

/** Which equations are trained. */
typedef enum sst_training_form {
    /** Eq. 6-7: a residual, targets, rates and precisions for each state, from forward-backward
     * posteriors. States come from labels, where a new phone becomes a new state. Without labels
     * they are inferred if the model was trained on phones, and are otherwise all neutral. */
    SST_TRAINING_STATES = 0,
    /** Eq. 12-13: one residual for all states, from each frame's own posterior. */
    SST_TRAINING_TIED = 1
} sst_training_form;

/** "states" or "tied"; NULL past the last. */
SST_API const char *sst_training_form_name(sst_training_form form);

/** A trainer's settings. */
typedef struct sst_trainer_options {
    size_t size;            /**< Set by sst_trainer_options_init(). */
    sst_training_form form; /**< Default #SST_TRAINING_STATES. */
    /** Non-zero to leave the channel as it is. Default 0: if the corpus is coloured, the first
     * passes estimate its channel. The paper's preset always leaves that to the residual. */
    int keep_channel;
    size_t iterations; /**< The most iterations, at least 1. Default 10. */
    /** Training has converged when the bound gains less than this for each frame. Default 0.001. */
    double tolerance;
    /** The starting model counts as this many seconds of speech in each state. Default 5. */
    double prior_seconds;
    /** It also counts as this many frames for each frame of the corpus. Default -1: none for the
     * paper's preset, and otherwise enough to keep values that were set for accuracy. */
    double stiffness;
    sst_progress progress;  /**< Called during each pass of sst_trainer_run(). Default NULL. */
    void *progress_context; /**< Passed to `progress`. */
} sst_trainer_options;

/** What became of a pass. */
typedef enum sst_pass_outcome {
    SST_PASS_CHANNEL = 0,   /**< It went to estimating the channel, and is no iteration. */
    SST_PASS_IMPROVED = 1,  /**< The iteration raised the bound. */
    SST_PASS_CONVERGED = 2, /**< It raised the bound by less than the tolerance. */
    SST_PASS_DISCARDED = 3  /**< It would have lowered the bound, so the model is unchanged. */
} sst_pass_outcome;

/** "channel", "improved", "converged" or "discarded"; NULL past the last. */
SST_API const char *sst_pass_outcome_name(sst_pass_outcome outcome);

/** The latest pass. Later releases may add fields at the end. */
typedef struct sst_pass {
    sst_pass_outcome outcome; /**< Training ends when it converges or is discarded. */
    size_t iterations;        /**< Those kept so far. */
    /** The penalised variational bound of the model that is kept, in nats a frame: a lower bound on
     * the weighted log likelihood, plus the log priors. 0 before the first iteration. */
    double bound;
    double colouring; /**< Decibels from the lowest to the highest point of the model's channel. */
} sst_pass;

/** One recording for sst_trainer_run(). */
typedef struct sst_training_recording {
    const float *samples;     /**< Mono, at any level. */
    size_t sample_count;      /**< How many. */
    double sample_rate;       /**< Hz. */
    const sst_labels *labels; /**< Its phones, or NULL. */
} sst_training_recording;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_trainer_options_init(sst_trainer_options *options, size_t size);

/** Starts training from a copy of `model`, or from the built-in one if that is NULL. Release the
 * trainer with sst_trainer_free(). */
SST_API sst_status sst_trainer_new(sst_trainer **trainer, const sst_model *model,
                                   const sst_trainer_options *options);

/** Releases a trainer and its model. */
SST_API void sst_trainer_free(sst_trainer *trainer);

/** Makes passes over `count` recordings until training has finished. */
SST_API sst_status sst_trainer_run(sst_trainer *trainer, const sst_training_recording *recordings,
                                   size_t count);

/** The best model so far. It belongs to the trainer, and lasts until the next update or run. */
SST_API const sst_model *sst_trainer_model(const sst_trainer *trainer);

/** Ends a pass: the M-step. Statistics of another pass, or of more or fewer frames than the passes
 * before, give #SST_ERROR_INCOMPATIBLE, and those of no speech #SST_ERROR_DATA. A failure changes
 * nothing. */
SST_API sst_status sst_trainer_update(sst_trainer *trainer, const sst_statistics *statistics);

/** The latest pass, owned by the trainer; NULL before the first. */
SST_API const sst_pass *sst_trainer_pass(const sst_trainer *trainer);

/** The number of frames in each pass, by which a corpus can be told from another; 0 before the
 * first. */
SST_API uint64_t sst_trainer_frame_count(const sst_trainer *trainer);

/** Non-zero once training has converged, or has had its iterations. */
SST_API int sst_trainer_finished(const sst_trainer *trainer);

/** Stores a trainer between passes, exactly, with its settings but for the progress callback.
 * Release `*bytes` with sst_free(). */
SST_API sst_status sst_trainer_encode(const sst_trainer *trainer, void **bytes, size_t *size);

/** Restores a trainer stored by this or any earlier release. */
SST_API sst_status sst_trainer_decode(sst_trainer **trainer, const void *bytes, size_t size);

/** Makes empty statistics for the trainer's next pass. Release them with sst_statistics_free(). */
SST_API sst_status sst_statistics_new(sst_statistics **statistics, const sst_trainer *trainer);

/** Releases statistics. */
SST_API void sst_statistics_free(sst_statistics *statistics);

/** Makes the tracker add every frame that it tracks to `statistics`, until they are replaced; NULL
 * ends that. This is the E-step. The tracker must have the trainer's model, and the default
 * decoder, shift, delay, rate and paths. After a failed recording, discard the statistics. */
SST_API sst_status sst_tracker_set_statistics(sst_tracker *tracker, sst_statistics *statistics);

/** Adds `more`, which are of the same pass, to `statistics`. A failure leaves the sums unchanged.
 */
SST_API sst_status sst_statistics_merge(sst_statistics *statistics, const sst_statistics *more);

/** The number of frames that have been added. */
SST_API uint64_t sst_statistics_frame_count(const sst_statistics *statistics);

/** Stores statistics, exactly, in a versioned block of memory. Release `*bytes` with sst_free(). */
SST_API sst_status sst_statistics_encode(const sst_statistics *statistics, void **bytes,
                                         size_t *size);

/** Restores statistics stored by this or any earlier release. */
SST_API sst_status sst_statistics_decode(sst_statistics **statistics, const void *bytes,
                                         size_t size);

SST_END_DECLS

#endif
