/** @file
 * A scale of pronunciation, learned from scored speakers or from a group of reference speakers.
 * assessment.h places a speaker on it.
 *
 * Higher scores are better. Events are phones without their stress or tone, so `AH1` is `AH`.
 */
#ifndef SPEECHSTRUCT_SCALE_H
#define SPEECHSTRUCT_SCALE_H

#include <speechstruct/frames.h>
#include <speechstruct/labels.h>
#include <speechstruct/structure.h>

SST_BEGIN_DECLS

#define SST_MAX_SCALE_EVENTS 200    /**< The most events in a scale. */
#define SST_MAX_SCALE_SPEAKERS 2000 /**< The most speakers that one is learned from. */
#define SST_MAX_SCALE_FEATURES 64   /**< The most features in their frames. */
#define SST_LEAST_SCORED_SPEAKERS 8 /**< The fewest speakers with scores; without, it is 2. */
#define SST_LEAST_LEARNER_TOKENS 10 /**< The fewest phones that a speaker must have said. */

/** One speaker's phones, each reduced to a few numbers. It belongs to one thread while it changes.
 */
typedef struct sst_learner sst_learner;

/** Makes a speaker who has said nothing. */
SST_API sst_status sst_learner_new(sst_learner **learner);

/** Frees a speaker. */
SST_API void sst_learner_free(sst_learner *learner);

/** Adds the phones of one recording. The first frames settle the features, for which
 * #SST_CEPSTRUM_AUDITORY is best; others then give #SST_ERROR_INCOMPATIBLE. */
SST_API sst_status sst_learner_add(sst_learner *learner, const sst_frames *frames,
                                   const sst_labels *phones);

/** Adds all the phones of `other`, as if its recordings had been added in turn. */
SST_API sst_status sst_learner_merge(sst_learner *learner, const sst_learner *other);

/** How many phones the speaker has said. */
SST_API size_t sst_learner_tokens(const sst_learner *learner);

/** 1 if the speaker has said this phone, with any stress or tone; otherwise 0. */
SST_API int sst_learner_has_said(const sst_learner *learner, const char *phone);

/** The listeners' score for one speaker's tokens of one event. */
typedef struct sst_event_score {
    size_t speaker; /**< An index into the learners. */
    const char
        *event;   /**< The phone. Scores of one event are averaged; of one not said, ignored. */
    double score; /**< On any scale, which need not be the speakers'. */
} sst_event_score;

/** How a scale is learned. */
typedef struct sst_scale_options {
    size_t size; /**< Set by sst_scale_options_init(). */
    /** Default: NULL, and events are then scored by their contrasts. They need speakers' scores. */
    const sst_event_score *event_scores;
    size_t event_score_count; /**< The length of `event_scores`. */
    sst_progress progress;    /**< May be NULL. */
    void *progress_context;   /**< Passed to `progress`. */
} sst_scale_options;

/** Fills `options` with the defaults. Pass `sizeof *options` as `size`. */
SST_API void sst_scale_options_init(sst_scale_options *options, size_t size);

/** A scale. It never changes once made, so any number of threads may share it. */
typedef struct sst_scale sst_scale;

/** Learns a scale from `count` speakers. With their `scores`, it predicts such scores. If that is
 * NULL the speakers are a reference group, and a score is the likeness of a speaker's structure to
 * theirs, as a percentage of the likeness that they have to each other. */
SST_API sst_status sst_scale_learn(sst_scale **scale, const sst_learner *const *learners,
                                   const double *scores, size_t count,
                                   const sst_scale_options *options);

/** Frees a scale. */
SST_API void sst_scale_free(sst_scale *scale);

/** How well a scale did on its own speakers, each left out in turn. The correlations are Pearson's,
 * and NaN without the scores that they need. The library owns it; it only grows at the end. */
typedef struct sst_scale_accuracy {
    size_t speakers; /**< How many it was learned from. */
    size_t events;   /**< How many events it knows: those that two speakers said. */
    /** The root-mean-square error of a score. For a reference group, how far its speakers lie from
     * 100. */
    double error;
    double correlation;           /**< Between its scores and the listeners'. */
    double structure_correlation; /**< The same from the edges alone. */
    double means_correlation;     /**< From the phones' means alone, with no structure. */
    double rate_correlation;      /**< From the speaking rate alone. */
    double event_correlation;     /**< For events' scores, less each speaker's mean. */
    double event_baseline;        /**< The same from each event's mean score alone. */
} sst_scale_accuracy;

/** The scale's cross-validated accuracy. It lasts as long as the scale. */
SST_API const sst_scale_accuracy *sst_scale_cross_validation(const sst_scale *scale);

/** The band and the noise of the recordings that it was learned from. */
SST_API const sst_conditions *sst_scale_conditions(const sst_scale *scale);

/** How to analyse recordings for this scale, as sst_structure_analysis() says it. */
SST_API sst_status sst_scale_analysis(const sst_scale *scale, sst_frontend_options *cepstra,
                                      size_t *formants);

/** Stores a scale, exactly. It holds each speaker's structure and phone means, but no names and no
 * sound. Release `*bytes` with sst_free(). */
SST_API sst_status sst_scale_encode(const sst_scale *scale, void **bytes, size_t *size);

/** Restores a scale that this or any earlier release stored. */
SST_API sst_status sst_scale_decode(sst_scale **scale, const void *bytes, size_t size);

SST_END_DECLS

#endif
