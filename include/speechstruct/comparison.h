/** @file
 * Comparing structures: the distance between them, the distortion of each event, and recognition.
 *
 * Below, S and T are the edges of two structures among the M events that are compared. With several
 * streams, |S_ij - T_ij| is the root of the squared differences summed over the streams.
 */
#ifndef SPEECHSTRUCT_COMPARISON_H
#define SPEECHSTRUCT_COMPARISON_H

#include <speechstruct/structure.h>

SST_BEGIN_DECLS

/** The most events whose order sst_comparison_find_order() searches for. */
#define SST_MAX_ORDERED_EVENTS 12

/** The most events for which distances and distortions have intervals. */
#define SST_MAX_INTERVAL_EVENTS 300
/** The parts that two unlabelled utterances are divided into when they are aligned. */
#define SST_ALIGNED_PARTS 40

/** How structures are compared. */
typedef struct sst_comparison_options {
    size_t size;            /**< Set by sst_comparison_options_init(). */
    sst_progress progress;  /**< Called by the long calls. Default NULL. */
    void *progress_context; /**< Passed to `progress`. */
    /** Non-zero to scale each structure to size 1 first, so that only shapes count. Default 0;
     * but it is always done when no structure has a size. */
    int equalise_sizes;
    /** Non-zero to compare the edges of sst_structure_distances(), and not stream by stream.
     * Default 0. */
    int pool_streams;
} sst_comparison_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_comparison_options_init(sst_comparison_options *options, size_t size);

/** N structures, cut down to the events that all of them have. It keeps its own copy and never
 * changes, so threads may share it. Calls name a structure by its index from 0 to N - 1. */
typedef struct sst_comparison sst_comparison;

/** Matches the events of `count` structures by name. Fails with #SST_ERROR_INCOMPATIBLE if their
 * settings or their numbers of segments differ, and with #SST_ERROR_DATA if they share fewer than
 * two events. Unless sizes are equalised, a structure with too few repeated tokens to measure
 * chance is incompatible with one that has enough. */
SST_API sst_status sst_comparison_new(sst_comparison **comparison,
                                      const sst_structure *const *structures, size_t count,
                                      const sst_comparison_options *options);

/** Frees a comparison. */
SST_API void sst_comparison_free(sst_comparison *comparison);

/** M, the number of events that are compared. */
SST_API size_t sst_comparison_event_count(const sst_comparison *comparison);

/** Their names, in the order of the first structure. */
SST_API const char *const *sst_comparison_events(const sst_comparison *comparison);

/** The name of the `index`-th event that was left out, in byte order, or NULL past the last.
 * `lacking`, which may be NULL, receives the first structure that does not have it. */
SST_API const char *sst_comparison_omitted(const sst_comparison *comparison, size_t index,
                                           size_t *lacking);

/** A structure's size over the M events, before any equalising. NaN if it has none, and past the
 * last structure. */
SST_API double sst_comparison_size(const sst_comparison *comparison, size_t structure);

/** The distance between two structures: sqrt(sum over i < j of |S_ij - T_ij|^2 / M). NaN past the
 * last structure. */
SST_API double sst_comparison_distance(const sst_comparison *comparison, size_t first,
                                       size_t second);

/** Pearson's correlation between the edges of two structures. NaN if those of either are all equal,
 * as with two events, and past the last structure. */
SST_API double sst_comparison_correlation(const sst_comparison *comparison, size_t first,
                                          size_t second);

/** Fills `distortions` with each event's sum over j of |S_ij - T_ij|, and `ranking`, unless it is
 * NULL, with the events' indices from the most distorted to the least. Each holds M values. */
SST_API sst_status sst_comparison_distortions(const sst_comparison *comparison, size_t first,
                                              size_t second, double *distortions, size_t *ranking);

/** The interval of the distance that all the tokens that might have been said would give, at the
 * first structure's level of confidence. Chance only lengthens a distance, so the interval lies
 * mostly below it, and reaches 0 when chance could explain it all. Both limits are NaN unless both
 * structures have intervals, their streams are single or pooled, and M is at most
 * #SST_MAX_INTERVAL_EVENTS. */
SST_API sst_status sst_comparison_distance_interval(const sst_comparison *comparison, size_t first,
                                                    size_t second, double *low, double *high);

/** The same for each event's distortion. `low` and `high` hold M values each. */
SST_API sst_status sst_comparison_distortion_intervals(const sst_comparison *comparison,
                                                       size_t first, size_t second, double *low,
                                                       double *high);

/** How much of one contrast a speaker keeps. */
typedef struct sst_contrast {
    size_t first;  /**< An index into sst_comparison_events(). */
    size_t second; /**< The other event. */
    /** The speaker's edge as a share of the reference's, once their sizes are equalised: 0 for a
     * merger, and 1 for a contrast like the reference's. NaN if the reference has no contrast. */
    double kept;
    double low;  /**< The lower limit of `kept`, from the speaker's interval; NaN without one. */
    double high; /**< Its upper limit. */
} sst_contrast;

/** Fills `contrasts`, which holds M (M - 1) / 2, with every pair of events, from the most merged in
 * `structure` to the least. A pair that few tokens leave in doubt comes later than its share alone
 * would put it, and the pairs that `reference` does not tell apart come last. */
SST_API sst_status sst_comparison_mergers(const sst_comparison *comparison, size_t structure,
                                          size_t reference, sst_contrast *contrasts);

/** 1 if sst_structure_align() takes the structure: it is the pooled estimate of one unlabelled
 * recording, whose number of segments was left to the library. Otherwise 0. */
SST_API int sst_structure_can_align(const sst_structure *structure);

/** Aligns two unlabelled utterances of any lengths to each other by dynamic time warping, and
 * divides both at the same places, into #SST_ALIGNED_PARTS parts. `aligned` receives their two new
 * structures, which are best compared with `equalise_sizes`. Each feature is a stream of its own,
 * with the variance of the whole utterance. */
SST_API sst_status sst_structure_align(const sst_structure *first, const sst_structure *second,
                                       sst_structure *aligned[2]);

/** Fills `distances`, N x N, with the distances between all the structures. sst_tree_new() makes a
 * tree of speakers from it, and sst_chart_fit() a chart. */
SST_API sst_status sst_comparison_matrix(const sst_comparison *comparison, double *distances);

/** The other structure that is nearest to `structure`; of equals, the first. To recognise an
 * utterance, compare it with one template for each word. N if there is no other. */
SST_API size_t sst_comparison_nearest(const sst_comparison *comparison, size_t structure);

/** Recognises a sequence (section 2.3): finds the order of a template's events that lies nearest to
 * a structure, whose own names are ignored. The search is exact, as if each of the M! orders were a
 * template. Both must have the same settings, and M events, at most #SST_MAX_ORDERED_EVENTS.
 * @param structure the sequence to recognise
 * @param reference the template
 * @param options   may be NULL
 * @param order     M values: event i of `structure` is event `order[i]` of `reference`
 * @param distance  if not NULL, receives the distance between them in that order */
SST_API sst_status sst_comparison_find_order(const sst_structure *structure,
                                             const sst_structure *reference,
                                             const sst_comparison_options *options, size_t *order,
                                             double *distance);

SST_END_DECLS

#endif
