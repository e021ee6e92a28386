/** @file
 * The structure of speech: the matrix of distances between events (Minematsu, Asakawa and Hirose,
 * section 2.2), which no affine map of the features changes.
 *
 * An edge is the square root of a distance in nats. A structure never changes once made, so any
 * number of threads may share it. Pointers that it returns last until it is freed.
 */
#ifndef SPEECHSTRUCT_STRUCTURE_H
#define SPEECHSTRUCT_STRUCTURE_H

#include <speechstruct/frontend.h>
#include <speechstruct/mixture.h>

SST_BEGIN_DECLS

/** The most events in a structure. */
#define SST_MAX_EVENTS 20000
/** An event with fewer tokens than this has uncertain edges. */
#define SST_FEW_TOKENS 5
/** A size needs at least this many more tokens than events, to show how tokens vary. */
#define SST_LEAST_REPEATS 5
/** The most bootstrap replicates, and the most permutations. */
#define SST_MAX_REPLICATES 100000

/** A matrix of edges between named events, with the settings that made it. */
typedef struct sst_structure sst_structure;

/** Tokens gathered by event; see utterance.h. */
struct sst_utterance;

/** How distances are estimated from tokens. Every way is affine-invariant. */
typedef enum sst_estimator {
    /** Shrinks each covariance toward the pooled covariance of all events, and subtracts the
     * sampling variance of the means, so that the size does not grow as the sample shrinks. Its
     * edges depend on the set of events, and chance alone leaves them well above zero. */
    SST_ESTIMATOR_CORRECTED = 0,
    /** The paper's: the sample mean, and the sample covariance divided by N - 1. */
    SST_ESTIMATOR_PLAIN = 1,
    /** Gives all events one covariance, and subtracts what chance adds to each squared edge, so
     * that identical sounds have an edge near zero. Its edges depend on the set of events. Mixtures
     * cannot share a covariance, so with several components it means #SST_ESTIMATOR_CORRECTED. */
    SST_ESTIMATOR_POOLED = 2
} sst_estimator;

/** "corrected", "plain" or "pooled"; NULL past the last. */
SST_API const char *sst_estimator_name(sst_estimator estimator);

/** How to make a structure. */
typedef struct sst_structure_options {
    size_t size;               /**< Set by sst_structure_options_init(). */
    sst_estimator estimator;   /**< Default: pooled. */
    sst_distance distance;     /**< Default: Bhattacharyya. */
    sst_covariance covariance; /**< Default: full. */
    int components;            /**< Gaussians in each event's mixture. Default: 1. */
    /** Adjacent features in each stream, which is modelled alone. Default: 0, one stream of all.
     * The last stream may be narrower. */
    int stream_width;
    /** Features from the start of one stream to the next. Default: 0, the width. */
    int stream_step;
    /** The events to use, in order. Default: NULL, all of them, in the order of
     * sst_utterance_event(). */
    const char *const *events;
    size_t event_count; /**< The length of `events`. */
    size_t min_tokens;  /**< An event with fewer tokens is omitted. Default: 1. */
    /** Use at most this many tokens of each event, drawn at random. Default: 0, all. */
    size_t max_tokens;
    /** Bootstrap replicates, 20 or more; 200 is usual. The pooled estimator's intervals have a
     * closed form, so any such number gives the same. Default: 0, no intervals. */
    size_t replicates;
    double confidence;      /**< The level of the intervals. Default: 0.95. */
    size_t draws;           /**< Points for each distance between mixtures. Default: 4000. */
    uint64_t seed;          /**< For drawing tokens, replicates and points. Default: 1. */
    sst_progress progress;  /**< May be NULL. */
    void *progress_context; /**< Passed to `progress`. */
    /** Random divisions in each edge's permutation test, which only the pooled estimator has; 499
     * is usual. Default: 0, no tests. */
    size_t permutations;
} sst_structure_options;

/** What a structure records of how it was made. The library owns it; it only grows at the end. */
typedef struct sst_structure_method {
    const char *features;      /**< The features' description; "" for a caller's own matrix. */
    double band_low;           /**< The features' band in hertz; 0 when unknown. */
    double band_high;          /**< The top of that band; 0 when unknown. */
    size_t dimension;          /**< Features in a frame; 0 for a caller's own matrix. */
    sst_estimator estimator;   /**< As in the options. */
    sst_distance distance;     /**< As in the options. */
    sst_covariance covariance; /**< As in the options. */
    int components;            /**< As in the options. */
    int stream_width;          /**< Features in a stream; `dimension` when there is one stream. */
    int stream_step;           /**< Features from the start of one stream to the next. */
} sst_structure_method;

/** Intervals, over the tokens that might have been said. The library owns it; it only grows at the
 * end. */
typedef struct sst_bootstrap {
    double confidence;  /**< The level, such as 0.95. */
    size_t replicates;  /**< The resamples asked for, or the structures averaged. */
    double size_low;    /**< The lower limit of the size. */
    double size_high;   /**< The upper limit of the size. */
    const double *low;  /**< The lower limits of the edges, events x events. */
    const double *high; /**< The upper limits of the edges, events x events. */
} sst_bootstrap;

/** How a structure's recordings sounded. The library owns it; it only grows at the end. */
typedef struct sst_conditions {
    /** Hertz, to the nearest 250 and at most 8000, above which they hold nothing; 0 when unknown.
     */
    double band;
    /** Decibels from their quietest twentieth up to their mean power; 0 when unknown. It is too low
     * for recordings that have no pauses or closures. */
    double signal_to_noise;
} sst_conditions;

/** Fills `options` with the defaults. Pass `sizeof *options` as `size`. */
SST_API void sst_structure_options_init(sst_structure_options *options, size_t size);

/** Models each event of `utterance` and measures every pair (Eq. 1).
 *
 * An event with too little data is left out and named by sst_structure_omitted(). Fails with
 * #SST_ERROR_DATA, naming such events, when fewer than two are left. Every edge is finite. */
SST_API sst_status sst_structure_new(sst_structure **structure,
                                     const struct sst_utterance *utterance,
                                     const sst_structure_options *options);

/** The structure of `count` given distributions, with distinct `names`. Of the options it reads
 * the distance, the draws, the seed and the progress callback. */
SST_API sst_status sst_structure_from_mixtures(sst_structure **structure, const char *const *names,
                                               const sst_mixture *const *mixtures, size_t count,
                                               const sst_structure_options *options);

/** A structure from the caller's own `count` distinct names and `count` x `count` edges, which
 * must be finite, not negative, symmetric and zero on the diagonal. Both are copied. */
SST_API sst_status sst_structure_from_distances(sst_structure **structure, const char *const *names,
                                                const double *distances, size_t count);

/** The edge-by-edge mean of `count` compatible structures (section 4.2), over the events that all
 * of them have, in the order of the first. The others are named by sst_structure_omitted().
 * The mean of three or more has 95% intervals, from how they differ. Structures that have a size
 * and those that lack one give #SST_ERROR_INCOMPATIBLE. */
SST_API sst_status sst_structure_average(sst_structure **average,
                                         const sst_structure *const *structures, size_t count);

/** Frees a structure. */
SST_API void sst_structure_free(sst_structure *structure);

/** The number of events, M: at least 2. */
SST_API size_t sst_structure_count(const sst_structure *structure);

/** The names of the M events. */
SST_API const char *const *sst_structure_events(const sst_structure *structure);

/** The index of the event called `name`, or M when there is none. Takes logarithmic time. */
SST_API size_t sst_structure_find(const sst_structure *structure, const char *name);

/** How many tokens each of the M events was estimated from; zeros when none were given. */
SST_API const size_t *sst_structure_tokens(const sst_structure *structure);

/** The M x M edges. With several streams, each is the root of the streams' summed squares. */
SST_API const double *sst_structure_distances(const sst_structure *structure);

/** The number of streams: at least 1. */
SST_API size_t sst_structure_stream_count(const sst_structure *structure);

/** The M x M edges of one stream, or NULL when there is no such stream. */
SST_API const double *sst_structure_stream(const sst_structure *structure, size_t stream);

/** The M x M standard errors of numerically estimated edges, or NULL when all are closed forms. */
SST_API const double *sst_structure_errors(const sst_structure *structure);

/** The size (section 3.3): the root of the sum of squared edges over all pairs, divided by M.
 *
 * The pooled estimator gives NaN for labelled events with fewer than #SST_LEAST_REPEATS tokens
 * beyond the first of each, since nothing then tells contrast from chance. The edges are then only
 * a shape, scaled as if the size were 1. */
SST_API double sst_structure_size(const sst_structure *structure);

/** The index of the most central event (section 3.2): the least sum of squared edges. An event with
 * fewer than #SST_FEW_TOKENS tokens is passed over if another has more, as chance could put it
 * there. */
SST_API size_t sst_structure_centre(const sst_structure *structure);

/** The intervals, or NULL when none were asked for or too few tokens are repeated. */
SST_API const sst_bootstrap *sst_structure_bootstrap(const sst_structure *structure);

/** For each of the M x M edges, the chance of as great a difference if the two events were one
 * sound. NULL when no permutations were asked for or too few tokens are repeated. */
SST_API const double *sst_structure_p_values(const sst_structure *structure);

/** How many segments unlabelled speech was divided into; 0 if the events came from labels. */
SST_API size_t sst_structure_segments(const sst_structure *structure);

/** The band and the noise of the recordings. */
SST_API const sst_conditions *sst_structure_conditions(const sst_structure *structure);

/** Returns 1 if two structures' recordings differ enough, in band or in noise, to explain some of
 * the distance between them, and says how in at most `size` bytes at `text`. Otherwise 0. */
SST_API int sst_structure_conditions_differ(const sst_structure *first, const sst_structure *second,
                                            char *text, size_t size);

/** How to analyse recordings so that their structure can be compared with this one. It sets
 * `cepstra`, or else `*formants` for sst_frames_from_tracks(), which is 0 for cepstra, and the
 * method in `options`. Both structs must have been initialised. A caller's own features give
 * #SST_ERROR_INCOMPATIBLE. */
SST_API sst_status sst_structure_analysis(const sst_structure *structure,
                                          sst_frontend_options *cepstra, size_t *formants,
                                          sst_structure_options *options);

/** How the structure was made. */
SST_API const sst_structure_method *sst_structure_settings(const sst_structure *structure);

/** The name of the `index`-th event that was left out, or NULL past the last. `reason`, which may
 * be NULL, receives a phrase such as "no tokens". */
SST_API const char *sst_structure_omitted(const sst_structure *structure, size_t index,
                                          const char **reason);

/** Fails with #SST_ERROR_INCOMPATIBLE, naming the setting, unless both structures were made with
 * the same settings. Their events may differ. */
SST_API sst_status sst_structure_check_compatible(const sst_structure *first,
                                                  const sst_structure *second);

/** Stores everything in a structure, exactly. Release `*bytes` with free(). */
SST_API sst_status sst_structure_encode(const sst_structure *structure, void **bytes, size_t *size);

/** Restores a structure that this or any earlier release stored. */
SST_API sst_status sst_structure_decode(sst_structure **structure, const void *bytes, size_t size);

SST_END_DECLS

#endif
